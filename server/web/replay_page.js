// Stepping through a game's finished rounds.
import { Board } from "./board.js";
import { element, enable, find, make, onPress, setText } from "./dom.js";
import { boardAfter, movesOf, scoreOf } from "./history.js";
import { dateText, errorText, nameOf, result, score, terms } from "./phrases.js";

/** @typedef {import("./connection.js").Fields} Fields */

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

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      Home: () => this.#showMove(0),
      ArrowLeft: () => this.#showMove(this.#ply - 1),
      ArrowRight: () => this.#showMove(this.#ply + 1),
      End: () => this.#showMove(Infinity),
      PageUp: () => void this.#showRound(this.#menu.selectedIndex - 1),
      PageDown: () => void this.#showRound(this.#menu.selectedIndex + 1),
    };
    const buttons = { first: "Home", previous: "ArrowLeft", next: "ArrowRight", last: "End" };
    for (const [id, key] of Object.entries(buttons)) onPress(id, () => keys[key]?.());
    this.#menu.onchange = () => void this.#showRound(this.#menu.selectedIndex);
    document.addEventListener("keydown", (event) => {
      const isInField = event.target instanceof Element && event.target.matches("input, select");
      const action =
        element("replay").hidden || isInField || event.altKey ? undefined : keys[event.key];
      if (!action || this.#rounds.length === 0) return;
      event.preventDefault();
      action();
    });
  }

  /** @param {import("./routes.js").Route} route */
  async open({ code }) {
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

  /** @param {string} heading @param {string} text */
  #showNothing(heading, text) {
    this.#game = {};
    this.#rounds = [];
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
    if (isSame) return;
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
    element("moves").replaceChildren(
      ...moves.map((at, ply) => {
        const button = make("button", `${ply + 1}. ${ply % 2 ? "O" : "X"} ${at}`);
        button.onclick = () => this.#showMove(ply + 1);
        return button;
      }),
    );
    this.#showMove(Infinity);
    const board = boardAfter(Number(this.#game.n), moves);
    const { fields } = await this.#app.connection.ask(`STATE ${board} k=${this.#game.k}`);
    if (round !== this.#rounds[this.#menu.selectedIndex]) return;
    this.#line = fields.line ?? "";
    this.#showMove(this.#ply);
  }

  /** @param {number} ply */
  #showMove(ply) {
    const moves = movesOf(this.#rounds[this.#menu.selectedIndex]);
    this.#ply = ply = Math.max(0, Math.min(ply, moves.length));
    this.#board.show(boardAfter(Number(this.#game.n), moves.slice(0, ply)), {
      last: moves[ply - 1],
      line: ply === moves.length ? this.#line : "",
    });
    setText(
      element("replay-step"),
      `Move ${ply} of ${moves.length}${ply ? `: ${ply % 2 ? "X" : "O"} ${moves[ply - 1]}` : ""}`,
    );
    [...element("moves").children].forEach((button, index) =>
      button.setAttribute("aria-current", `${index + 1 === ply}`),
    );
    for (const id of ["first", "previous"]) enable(id, ply > 0);
    for (const id of ["next", "last"]) enable(id, ply < moves.length);
  }
}
