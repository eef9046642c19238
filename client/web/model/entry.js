// This tab's entry in a tournament. It outlasts a reload, and is renewed on each new connection.
// The rounds themselves are handled by seat.js.
/** @import { Fields, Message } from "./connection.js" */
/** @import { Model } from "./model.js" */

const REST_MS = 3000;

export class Entry {
  #model;
  #restUntilMs = 0;
  #saved;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    this.#saved = { code: model.slot("tab", "tournament"), mark: model.slot("tab", "entry") };
  }

  /** The server seats the connection that entered last. So does this, among the browser's tabs. */
  get code() {
    const code = this.#saved.code.get();
    return code && this.#latestMark(code).get() === this.#saved.mark.get() ? code : "";
  }

  /** What an entrant who is not in their pairing must be told on any page, if anything. */
  get summons() {
    const { state, grace } = this.#standing;
    if (state === "absent") return "You count as absent from your tournament. Play on";
    return grace ? `Your tournament has begun. Go within ${grace} s` : "";
  }

  /** Our row in the standings, if the tournament is running without us. @returns {Fields} */
  get #standing() {
    const { seat, listings, player } = this.#model;
    if (!this.code || (seat.isPlayer && seat.game.tournament === this.code)) return {};
    const { fields, rows } = listings.standings(this.code);
    return (fields.phase === "running" && rows.find((row) => row.player === player.id)) || {};
  }

  /** A connection that entered after ours may have closed, and then the server has nobody to seat. */
  tick() {
    const { seat, now } = this.#model;
    const isInRound = seat.isPlayer && seat.game.phase === "playing";
    if (isInRound || !this.#standing.grace || now() < this.#restUntilMs) return;
    this.#restUntilMs = now() + REST_MS;
    void this.renew();
  }

  /** Leaves the game that keeps us from the tournament, and enters it again. */
  async answerSummons() {
    const { code } = this;
    if (!(await this.#model.seat.close())) return;
    this.#model.go(`#/tournament/${code}`);
    await this.enter(code);
  }

  /** @param {string} code */
  async enter(code) {
    if (!(await this.#model.player.ensure())) return;
    if (!(await this.#model.command(`ENTER ${code}`)).ok) return;
    this.#saved.code.set(code);
    this.#saved.mark.set(`${Math.random()}`);
    this.#latestMark(code).set(this.#saved.mark.get());
  }

  /** @param {string} code */
  async withdraw(code) {
    const question = { text: "Withdraw? You forfeit whatever is left.", verb: "Withdraw" };
    if (!(await this.#model.dialogue.confirm(() => question))) return;
    if ((await this.#model.command(`WITHDRAW ${code}`)).ok) this.#latestMark(code).set("none");
  }

  async renew() {
    const reply = this.code ? await this.#model.link.askEarly(`ENTER ${this.code}`) : undefined;
    if (reply && reply.word !== "OFFLINE" && !reply.ok) this.forget();
  }

  forget() {
    this.#saved.code.set("");
  }

  /** @param {Message} event */
  hear({ word, fields }) {
    // Another device has entered, and the two must not take turns at replacing each other.
    if (word === "BYE" && fields.reason === "replaced") this.forget();
    if (word === "FINISHED" && fields.tournament === this.code) this.forget();
  }

  /** @param {string} code */
  #latestMark(code) {
    return this.#model.slot("browser", `entry ${code}`);
  }
}
