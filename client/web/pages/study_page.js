// The page on which a board string is typed or clicked together, and analysed.
import { Board } from "./board.js";
import { element, find, remembered, setText, showSizes } from "./dom.js";
import { errorText, outcomeText } from "../model/phrases.js";

/** @typedef {import("../model/connection.js").Fields} Fields */

/** @type {Fields} */
const NEXT_MARK = { B: "X", X: "O", O: "B" };

/** @type {Fields} */
const VERDICTS = {
  X_WIN: "X can force a win.",
  O_WIN: "O can force a win.",
  DRAW: "With best play it is a draw.",
  UNKNOWN: "Nothing was proven in time.",
  counts: "No game reaches this board: X must have as many marks as O, or one more.",
  played_on: "No game reaches this board: play went on after a win.",
};

const savedMarks = remembered("sessionStorage", "study"); // so that a reload keeps the board
const TYPED_K = /(^|\s)k\s*=\s*\S*/i;

export class StudyPage {
  #engine;
  #input = find("marks", HTMLInputElement);
  #size = find("study-size", HTMLSelectElement);
  #k = find("study-k", HTMLSelectElement);
  #board = new Board(element("study-board"), (_at, index) => this.#cycle(index));
  #cells = "BBBBBBBBB";
  #chosenK = 9; // kept while a string that is being typed passes through smaller boards
  #changes = 0;

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#show(this.#cells, {});
    this.#engine = app.engine;
    this.#input.oninput = () => void this.#judge();
    this.#k.onchange = () => {
      this.#chosenK = Number(this.#k.value);
      this.#input.value = this.#input.value.replace(TYPED_K, "");
      void this.#judge();
    };
    this.#size.onchange = () => this.#set("B".repeat(Number(this.#size.value) ** 2));
  }

  open() {
    this.#input.value ||= savedMarks.get();
    void this.#judge();
  }

  /** @param {number} index */
  #cycle(index) {
    const cells = this.#cells;
    this.#set(cells.slice(0, index) + NEXT_MARK[cells[index]] + cells.slice(index + 1));
  }

  /** @param {string} cells */
  #set(cells) {
    this.#input.value = cells;
    this.#show(cells, {});
    void this.#judge();
  }

  /** @param {string} cells @param {Parameters<Board["show"]>[1]} extras */
  #show(cells, extras) {
    this.#cells = cells;
    showSizes(this.#size, this.#k, Math.sqrt(cells.length), this.#chosenK);
    this.#board.show(cells, extras);
  }

  /** @param {string} status @param {string} [verdict] */
  #say(status, verdict = "") {
    setText(element("study-status"), status);
    setText(element("study-verdict"), verdict);
  }

  /** @param {string} status */
  #showNoBoard(status) {
    this.#show("B".repeat(this.#cells.length), {});
    this.#say(status);
  }

  async #judge() {
    const change = ++this.#changes;
    const marks = this.#input.value.trim();
    savedMarks.set(marks);
    if (!marks) return this.#showNoBoard("Type a board, or click the cells.");
    this.#show(this.#cells, {});
    this.#say("…");

    // The chosen k must fit the size, so first ask the server for the board's size.
    let reply = await this.#engine.ask(`STATE ${marks}`);
    if (change !== this.#changes) return;
    if (reply.ok && TYPED_K.test(marks)) this.#chosenK = Number(reply.fields.k);
    if (this.#chosenK < Number(reply.fields.k))
      reply = await this.#engine.ask(`STATE ${reply.fields.board} k=${this.#chosenK}`);
    if (change !== this.#changes) return;
    const { board, text, turn, line, why, k } = reply.fields;
    if (!reply.ok || !board) return this.#showNoBoard(errorText(reply));
    this.#show(board, { line });
    if (why || turn === "none") return this.#say(`${text}`, VERDICTS[why ?? ""]);
    this.#say(`${text}, ${turn} to move`, "Searching…");

    const solved = await this.#engine.ask(`ANALYSE ${board} k=${k}`);
    if (change !== this.#changes) return;
    const { value = "", best } = solved.fields;
    const [row, column] = best?.split(",") ?? [];
    this.#show(board, { best, turn, outcomes: solved.rows });
    setText(
      element("study-verdict"),
      solved.ok
        ? `${VERDICTS[value]} Best move: row ${row}, column ${column}${value === "UNKNOWN" ? "" : `, ${outcomeText(solved.fields, turn ?? "")}`}.`
        : errorText(solved),
    );
  }
}
