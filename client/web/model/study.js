// The board that is typed or clicked together on the study page. It outlasts a reload, and only
// the person ever changes it: neither an error nor a lost connection does.
import { rulesOptions, ULTIMATE } from "./rules.js";
/** @import { Model } from "./model.js" */

const TYPED_K = /(^|\s)k\s*=\s*\S*/i;
const TYPED_RULES = /(^|\s)rules\s*=\s*ultimate/i;
const TYPED_LAST = /(?:^|\s)last\s*=\s*\(?(\d)[\s,]+(\d)/i;

export class Study {
  #model;
  #saved;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    this.#saved = {
      text: model.slot("tab", "study"),
      cells: model.slot("tab", "study cells"), // the latest text that was a board
      k: model.slot("tab", "study k"), // kept while a text that is being typed passes smaller boards
    };
  }

  get text() {
    return this.#saved.text.get();
  }

  get view() {
    const { listings, engine } = this.#model;
    const text = this.text.trim();
    // The chosen k must fit the size, so the server first says which board the text is.
    const typed = text ? listings.judgement(text) : undefined;
    if (typed?.isReady) this.#saved.cells.set(typed.fields.board ?? "");
    if (typed?.isReady && TYPED_K.test(text)) this.#saved.k.set(typed.fields.k ?? "");
    const saved = this.#saved.cells.get() || "B".repeat(9);
    const cells = text ? saved : "B".repeat(saved.length);
    const n = Math.sqrt(cells.length);
    const k = Math.min(Number(this.#saved.k.get() || n), n);
    /** @type {import("./connection.js").Fields} */
    const rules = n === 9 && TYPED_RULES.test(text) ? ULTIMATE : { n: `${n}`, k: `${k}` };
    const last = rules.rules && TYPED_LAST.exec(text)?.slice(1).join();
    const judgement = typed?.isReady ? listings.judgement(cells, rules, last) : typed;
    const { turn = "none", why } = judgement?.fields ?? {};
    const isOpen = turn !== "none" && !why;
    const analysis = isOpen ? engine.answer("ANALYSE", cells, rules, true, last) : undefined;
    return { cells, rules, last, judgement, isOpen, analysis };
  }

  /** @param {string} text */
  type(text) {
    this.#saved.text.set(text);
    this.#model.onChange();
  }

  /** @param {string} board a size, or the word for a variant */
  clear(board) {
    const isUltimate = board === ULTIMATE.rules;
    const n = Number(isUltimate ? ULTIMATE.n : board);
    this.#setCells("B".repeat(n * n), isUltimate ? rulesOptions(ULTIMATE) : "");
  }

  /** Changes a cell from empty to X to O. In Ultimate it also becomes `last=`, if its mark is
   * that of the side which moved last.
   * @param {string} at "r,c" @param {number} index */
  cycle(at, index) {
    const { cells, rules } = this.view;
    const marks = [...cells];
    marks[index] = "XOB"["BXO".indexOf(cells[index])];
    const [xCount, oCount] = ["X", "O"].map((mark) => marks.filter((each) => each === mark).length);
    const isLatest = marks[index] === ["O", "X"][xCount - oCount];
    this.#setCells(marks.join(""), rules.rules ? rulesOptions(rules, isLatest ? at : "") : "");
  }

  /** @param {string} cells @param {string} options */
  #setCells(cells, options) {
    this.#saved.cells.set(cells);
    this.type(`${cells} ${options}`.trim());
  }

  /** @param {string} k */
  chooseK(k) {
    this.#saved.k.set(k);
    this.type(this.text.replace(TYPED_K, ""));
  }
}
