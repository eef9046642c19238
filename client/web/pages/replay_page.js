// Stepping through a game's finished rounds, and reviewing them.
import { hasFeature, WEEK_S } from "./app.js";
import { Board } from "./board.js";
import { element, enable, find, make, onPress, setText, showList, toast } from "./dom.js";
import { boardAfter, movesOf, scoreOf } from "../model/history.js";
import { dateText, errorText, nameOf, result, score, terms } from "../model/phrases.js";
import { moverAt, Review } from "../model/review.js";
import { rulesOptions } from "../model/rules.js";

/** @typedef {import("../model/connection.js").Fields} Fields */

export class ReplayPage {
  #app;
  #board = new Board(element("replay-board"));
  #menu = find("replay-round", HTMLSelectElement);
  /** @type {Fields} */
  #game = {};
  /** @type {Fields[]} */
  #rounds = [];
  #ply = 0;
  #line = "";
  #wanted = "";
  #isReviewing = false;
  /** @type {Review | undefined} of the round that is shown */
  #review;

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      Home: () => this.#showMove(0),
      ArrowLeft: () => this.#showMove(this.#ply - 1),
      ArrowRight: () => this.#showMove(this.#ply + 1),
      n: () => this.#showMistake(),
      N: () => this.#showMistake(),
      End: () => this.#showMove(Infinity),
      PageUp: () => void this.#showRound(this.#menu.selectedIndex - 1),
      PageDown: () => void this.#showRound(this.#menu.selectedIndex + 1),
    };
    const buttons = {
      first: "Home",
      previous: "ArrowLeft",
      next: "ArrowRight",
      last: "End",
      mistake: "n",
    };
    for (const [id, key] of Object.entries(buttons)) onPress(id, () => keys[key]?.());
    onPress("play-on", () => this.#playOn());
    this.#menu.onchange = () => void this.#showRound(this.#menu.selectedIndex);
    document.addEventListener("keydown", (event) => {
      const isInField = event.target instanceof Element && event.target.matches("input, select");
      const action =
        element("replay").hidden || isInField || event.altKey || event.ctrlKey || event.metaKey
          ? undefined
          : keys[event.key];
      if (!action || this.#rounds.length === 0) return;
      event.preventDefault();
      action();
    });
  }

  /** @param {import("../model/routes.js").Route} route */
  async open({ code, page }) {
    this.#isReviewing = page === "review" || (this.#isReviewing && code === this.#game.game);
    this.#wanted = code;
    if (code !== this.#game.game) this.#showNothing(`Game ${code}`, "");
    /** @type {Fields[]} */
    let rounds = [];
    let reply;
    do {
      const page = reply ? `earlier=${reply.fields.earlier}` : "";
      reply = await this.#app.connection.ask(`REPLAY ${code} ${page}`);
      rounds = reply.rows.concat(rounds);
    } while (reply.fields.earlier && code === this.#wanted);
    if (code !== this.#wanted || reply.word === "OFFLINE") return;
    if (rounds.length > 0) return this.#showGame(reply.fields, rounds);
    const isUnknown = reply.ok || reply.word === "NO_SUCH_GAME" || reply.word === "BAD_ARGUMENT";
    this.#showNothing(
      `Game ${code}`,
      isUnknown ? "No finished round of it is on record." : errorText(reply),
    );
  }

  close() {
    this.#review?.pause();
  }

  /** @returns {string} why there can be no review just now, if so */
  #obstacle() {
    const { isPlayer, game } = this.#app.seat;
    if (isPlayer && game.phase === "playing" && (game.vs === "friend" || game.vs === "anyone"))
      return "No help during a round against a person.";
    return hasFeature(this.#app, "analyse") ? "" : "This server gives no analysis.";
  }

  /** The first press starts the review. */
  #showMistake() {
    if (this.#obstacle()) return toast(this.#obstacle());
    const ply = this.#review?.nextMistake(this.#ply);
    if (this.#isReviewing && ply === undefined) toast("No mistake has been proven.");
    this.#isReviewing = true;
    this.#showMove(ply ?? this.#ply);
  }

  /** Starts a game from the shown position, as the side to move, against the best level. */
  async #playOn() {
    const rules = `${this.#game.n} ${rulesOptions(this.#game)}`;
    const from = this.#moves().slice(0, this.#ply).join(" ");
    const options = `${rules} vs=computer first=${this.#ply % 2 ? "them" : "me"} hold=${WEEK_S}`;
    const { seat, go, mayTurnAway } = this.#app;
    if ((await mayTurnAway()) && (await seat.start(`${options} from="${from}"`)))
      go(`#${seat.code}`);
  }

  #moves() {
    return movesOf(this.#rounds[this.#menu.selectedIndex] ?? {});
  }

  /** @param {string} heading @param {string} text */
  #showNothing(heading, text) {
    this.#game = {};
    this.#rounds = [];
    element("replay-tournament").hidden = true;
    element("replay-body").hidden = true;
    setText(element("replay-heading"), heading);
    setText(element("replay-about"), text);
  }

  /** @param {Fields} game @param {Fields[]} rounds */
  async #showGame(game, rounds) {
    const isSame = game.game === this.#game.game && rounds.length === this.#rounds.length;
    const last = scoreOf(rounds);
    this.#game = game;
    this.#rounds = rounds;
    element("replay-body").hidden = false;
    setText(
      element("replay-heading"),
      `${game.phase === "closed" ? "Final score" : "So far"}: ${score(last)}`,
    );
    setText(
      element("replay-about"),
      `${terms({ ...last, ...game })} · ${dateText(last.ended_at)} · game ${game.game}`,
    );
    element("replay-tournament").hidden = !last.tournament;
    element("replay-tournament").setAttribute("href", `#/tournament/${last.tournament}`);
    if (isSame) return this.#showMove(this.#ply);
    this.#menu.replaceChildren(
      ...rounds.map((round) => new Option(`Round ${round.round} of ${last.round}`)),
    );
    await this.#showRound(rounds.length - 1);
  }

  /** @param {number} index */
  async #showRound(index) {
    const round = this.#rounds[index];
    if (!round) return;
    const moves = movesOf(round);
    this.#menu.selectedIndex = index;
    this.#line = "";
    setText(
      element("replay-result"),
      `X: ${nameOf(round, "X")}, O: ${nameOf(round, "O")}. ${result(round)}`,
    );
    this.#review?.pause();
    const review = new Review((command) => this.#app.engine.ask(command), {
      game: this.#game,
      moves,
    });
    review.onChange = () => review === this.#review && this.#draw();
    this.#review = review;
    this.#showMove(Infinity);
    const board = boardAfter(Number(this.#game.n), moves);
    const { fields } = await this.#app.connection.ask(`STATE ${board} ${rulesOptions(this.#game)}`);
    if (round !== this.#rounds[this.#menu.selectedIndex]) return;
    this.#line = fields.line ?? "";
    this.#showMove(this.#ply);
  }

  /** @param {number} ply */
  #showMove(ply) {
    this.#ply = Math.max(0, Math.min(ply, this.#moves().length));
    if (this.#obstacle()) this.#isReviewing = false;
    if (this.#isReviewing && !element("replay").hidden) void this.#review?.run(this.#ply);
    this.#draw();
  }

  #draw() {
    const moves = this.#moves();
    const ply = this.#ply;
    const review = this.#isReviewing ? this.#review : undefined;
    const { reason } = this.#rounds[this.#menu.selectedIndex] ?? {};
    this.#board.show(boardAfter(Number(this.#game.n ?? 3), moves.slice(0, ply)), {
      last: moves[ply - 1],
      line: ply === moves.length ? this.#line : "",
      turn: moverAt(ply),
      best: review?.findings[ply]?.best,
      outcomes: review?.cells[ply],
    });
    setText(
      element("replay-step"),
      `Move ${ply} of ${moves.length}${ply ? `: ${moverAt(ply - 1)} ${moves[ply - 1]}` : ""}`,
    );
    showList(
      element("moves"),
      [...moves.entries()],
      ([index, at]) => this.#drawMove(index, at, review),
      ([index]) => `${index}`,
    );
    element("study-notes").hidden = element("legend").hidden = !review;
    setText(element("mistake"), review ? "Next mistake" : "Review");
    setText(element("position-value"), review?.positionText(ply) ?? "");
    setText(element("review-progress"), review?.progressText() ?? "");
    for (const id of ["first", "previous"]) enable(id, ply > 0);
    for (const id of ["next", "last"]) enable(id, ply < moves.length);
    enable("play-on", ply < moves.length || (reason !== "line" && reason !== "full"));
  }

  /** Clicking a mistake shows the position before it, where the better move can be seen.
   * @param {number} index @param {string} at @param {Review} [review] */
  #drawMove(index, at, review) {
    const mistake = review?.mistakeAt(index);
    const note = mistake ? `: ${mistake.change}. ${mistake.advice}` : "";
    const button = make(
      "button",
      `${index + 1}. ${moverAt(index)} ${at}${note}`,
      mistake ? "mistake" : "",
    );
    button.setAttribute("aria-current", `${index + 1 === this.#ply}`);
    button.onclick = () => this.#showMove(mistake ? index : index + 1);
    return button;
  }
}
