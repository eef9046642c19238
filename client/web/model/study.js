// The board that is typed or clicked together on the study page. It outlasts a reload, and only
// the person ever changes it: neither an error nor a lost connection does.
/** @import { Model } from "./model.js" */

const TYPED_K = /(^|\s)k\s*=\s*\S*/i;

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
    const rules = { n: `${n}`, k: `${Math.min(Number(this.#saved.k.get() || n), n)}` };
    const judgement = typed?.isReady ? listings.judgement(cells, rules) : typed;
    const { turn = "none", why } = judgement?.fields ?? {};
    const isOpen = turn !== "none" && !why;
    const analysis = isOpen ? engine.answer("ANALYSE", cells, rules) : undefined;
    return { cells, rules, judgement, isOpen, analysis };
  }

  /** @param {string} text */
  type(text) {
    this.#saved.text.set(text);
    this.#model.onChange();
  }

  /** @param {string} cells */
  setCells(cells) {
    this.#saved.cells.set(cells);
    this.type(cells);
  }

  /** @param {number} index */
  cycle(index) {
    const { cells } = this.view;
    this.setCells(
      cells.slice(0, index) + "XOB"["BXO".indexOf(cells[index])] + cells.slice(index + 1),
    );
  }

  /** @param {string} k */
  chooseK(k) {
    this.#saved.k.set(k);
    this.type(this.text.replace(TYPED_K, ""));
  }
}
