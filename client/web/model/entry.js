// This tab's entries in tournaments. They outlast a reload, and are renewed on each new connection.
// The rounds themselves are handled by seat.js.
import { Part } from "./part.js";
import { tournamentTitle } from "./phrases.js";

const REST_MS = 3000;
const PASSING_ERRORS = ["OFFLINE", "STORAGE", "BUSY"];

export class Entry extends Part {
  #restUntilMs = 0;
  #saved = {
    codes: this.model.slot("tab", "tournament"),
    entryId: this.model.slot("tab", "entry"),
    ofBrowser: this.model.slot("browser", "tournaments"),
  };

  /** The tournaments that this tab entered later than any other tab. The server, too, seats only
   * the connection that entered last. */
  get codes() {
    const codes = this.#saved.codes.get().split(" ");
    return codes.filter(
      (code) => code && this.#latestEntryId(code).get() === this.#saved.entryId.get(),
    );
  }

  /** What an entrant who is not in their pairing must be told on any page, if anything. */
  get summons() {
    const { state, grace, title } = this.#missedStanding;
    if (state === "absent") return `You count as absent from ${title}. Play on`;
    return grace ? `Your tournament has begun: ${title}. Go within ${grace} s` : "";
  }

  /** Our row in the standings of a tournament that is running without us, and its code. @returns {Fields} */
  get #missedStanding() {
    const { seat, listings, player } = this.model;
    // The tab that entered may have been closed.
    const entered = this.#saved.ofBrowser.get();
    for (const code of entered.match(/\S+/g) ?? []) {
      if (seat.isPlayer && seat.game.tournament === code) continue;
      const standings = listings.standings(code);
      const { fields, rows } = standings;
      if (fields.phase === "done" || standings.trouble.includes(code))
        this.#saved.ofBrowser.set(entered.replace(code, "").trim());
      const own = fields.phase === "running" && rows.find((row) => row.player === player.id);
      if (!own || !(own.grace || own.state === "absent")) continue;
      const grace =
        own.grace && `${Math.ceil(listings.countDown(standings, 1000 * Number(own.grace)) / 1000)}`;
      return { ...own, grace, code, title: tournamentTitle(fields) };
    }
    return {};
  }

  /** A connection that entered after ours may have closed, and then the server has nobody to seat. */
  tick() {
    const { seat, now } = this.model;
    const isInRound = seat.isPlayer && seat.game.phase === "playing";
    if (isInRound || !this.#missedStanding.grace || now() < this.#restUntilMs) return;
    this.#restUntilMs = now() + REST_MS;
    void this.renew();
  }

  /** Leaves the game that keeps us from the tournament, and enters it again. */
  async answerSummons() {
    const { code } = this.#missedStanding;
    if (!code || !(await this.model.seat.close())) return;
    this.model.go(`#/tournament/${code}`);
    await this.enter(code);
  }

  /** For the person's own press of Enter, as against taking a seat back. @param {string} code */
  async join(code) {
    const text =
      "You are in another tournament too. If both run at once, a round in one counts as being away from the other, and you may forfeit there. Enter both?";
    const isSecond = this.codes.length > 0 && !this.codes.includes(code);
    if (isSecond && !(await this.model.dialogue.confirm(() => ({ text, verb: "Enter" })))) return;
    await this.enter(code);
  }

  /** @param {string} code */
  async enter(code) {
    if (!(await this.model.player.ensure())) return;
    if (!(await this.model.command(`ENTER ${code}`)).ok) return;
    // A duplicated tab starts with this one's id, so each entry draws a new one.
    const codes = [...new Set([...this.codes, code])];
    this.#saved.codes.set(codes.join(" "));
    this.#saved.ofBrowser.set(`${this.#saved.ofBrowser.get().replace(code, "")} ${code}`);
    this.#saved.entryId.set(`${Math.random()}`);
    for (const each of codes) this.#latestEntryId(each).set(this.#saved.entryId.get());
  }

  /** @param {string} code */
  async withdraw(code) {
    const question = { text: "Withdraw? You forfeit whatever is left.", verb: "Withdraw" };
    if (!(await this.model.dialogue.confirm(() => question))) return;
    if ((await this.model.command(`WITHDRAW ${code}`)).ok) this.#latestEntryId(code).set("none");
  }

  async renew() {
    for (const code of this.codes) {
      const reply = await this.model.link.askEarly(`ENTER ${code}`);
      if (!reply.ok && !PASSING_ERRORS.includes(reply.word)) this.#drop(code);
    }
  }

  forget() {
    this.#saved.codes.set("");
  }

  /** @param {string | undefined} code */
  #drop(code) {
    this.#saved.codes.set(this.codes.filter((each) => each !== code).join(" "));
  }

  /** @param {Message} event */
  hear({ word, fields }) {
    // Another device has entered, and the two must not take turns at replacing each other.
    if (word === "BYE" && fields.reason === "replaced") this.forget();
    if (word === "FINISHED") this.#drop(fields.tournament);
  }

  /** @param {string} code */
  #latestEntryId(code) {
    return this.model.slot("browser", `entry ${code}`);
  }
}
