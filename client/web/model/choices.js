// The board, clock and level that the person last chose. They are kept for the next visit.
import { Part } from "./part.js";

export class Choices extends Part {
  #saved = this.model.slot("browser", "choices");

  /** @returns {Fields} `n`, `k`, and perhaps `rules`, `clock`, `rated` and `level` */
  get all() {
    return { n: "3", k: "3", ...Object.fromEntries(new URLSearchParams(this.#saved.get())) };
  }

  /** @param {Fields} changes an empty value is taken out */
  change(changes) {
    const kept = Object.entries({ ...this.all, ...changes }).flatMap(([key, value]) =>
      value ? [[key, value]] : [],
    );
    this.#saved.set(`${new URLSearchParams(kept)}`);
    this.model.onChange();
  }
}
