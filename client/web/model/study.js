// The board that is typed or clicked together on the study page. It outlasts a reload, and only
// the person ever changes it: neither an error nor a lost connection does.
import { Part } from "./part.js";
import { rulesOptions, ULTIMATE } from "./rules.js";

const TYPED_K = /(^|\s)k\s*=\s*\S*/i;
const TYPED_LAST = /(?:^|\s)last\s*=\s*\(?(\d)[\s,]+(\d)/i;

export class Study extends Part {
  #saved = {
    text: this.model.slot("tab", "study"),
    cells: this.model.slot("tab", "study cells"), // the latest text that was a board
    variant: this.model.slot("tab", "study rules"),
    k: this.model.slot("tab", "study k"), // kept while a text that is being typed passes smaller boards
  };

  get text() {
    return this.#saved.text.get();
  }

  get view() {
    const { listings, engine } = this.model;
    const text = this.text.trim();
    // The chosen k must fit the size, so the server first says which board the text is.
    const typed = text ? listings.judgement(text) : undefined;
    if (typed?.isReady) this.#saved.cells.set(typed.fields.board ?? "");
    if (typed?.isReady && TYPED_K.test(text)) this.#saved.k.set(typed.fields.k ?? "");
    if (typed?.fields.rules || (typed?.isReady && TYPED_K.test(text)))
      this.#saved.variant.set(typed.fields.rules ?? "");
    const saved = this.#saved.cells.get() || "B".repeat(9);
    const isRefused = typed && !typed.isReady && typed.readMs > 0 && text !== saved;
    const cells = text && !isRefused ? saved : "B".repeat(saved.length);
    const n = Math.sqrt(cells.length);
    const k = Math.min(Number(this.#saved.k.get() || n), n);
    /** @type {Fields} */
    const rules =
      n === 9 && this.#saved.variant.get() === ULTIMATE.rules ? ULTIMATE : { n: `${n}`, k: `${k}` };
    const last = rules.rules && TYPED_LAST.exec(text)?.slice(1).join();
    const judgement = typed?.isReady ? listings.judgement(cells, rules, last) : typed;
    const { turn = "none", why } = judgement?.fields ?? {};
    const isOpen = turn !== "none" && !why;
    const analysis = isOpen ? engine.answer("ANALYSE", cells, rules, last) : undefined;
    return { cells, rules, last, judgement, isOpen, analysis };
  }

  /** @param {string} text */
  type(text) {
    this.#saved.text.set(text);
    this.model.onChange();
  }

  /** The marks stay if they fit. @param {string} board a size, or the word for a variant */
  chooseBoard(board) {
    const { cells } = this.view;
    const isUltimate = board === ULTIMATE.rules;
    const count = Number(isUltimate ? ULTIMATE.n : board) ** 2;
    this.#saved.variant.set(isUltimate ? board : "");
    this.#setCells(cells.length === count ? cells : "B".repeat(count), "");
  }

  /** Changes an empty cell to the mark of the side to move, then to the other mark, and then back.
   * In Ultimate, the first of these counts as the latest move.
   * @param {string} at "r,c" @param {number} index */
  cycle(at, index) {
    const { cells, rules } = this.view;
    const others = [...cells].filter((_mark, each) => each !== index);
    const [xCount, oCount] = ["X", "O"].map(
      (mark) => others.filter((each) => each === mark).length,
    );
    const order = xCount > oCount ? "BOXB" : "BXOB";
    const marks =
      cells.slice(0, index) + order[order.indexOf(cells[index]) + 1] + cells.slice(index + 1);
    const isLatest = rules.rules && cells[index] === "B" && [0, 1].includes(xCount - oCount);
    this.#setCells(marks, isLatest ? rulesOptions(rules, at) : "");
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
