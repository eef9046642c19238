// The live board on the home page. A connection is in one game at a time, so this has its own.
import { Part } from "./part.js";

export class Preview extends Part {
  #code = "";
  /** @type {Connection | undefined} */
  #link;
  /** @type {Fields} */
  #game = {};

  /** @param {string} code empty to stop @returns {Fields} the game, once it has come */
  watch(code) {
    if (code === this.#code) return this.#game;
    this.#link?.close();
    [this.#code, this.#game] = [code, {}];
    const link = (this.#link = code ? this.model.connect() : undefined);
    if (!link) return this.#game;
    link.prepare = async () => (this.#take((await link.askEarly(`WATCH ${code}`)).fields), true);
    link.onEvent = ({ fields }) => this.#take(fields);
    return this.#game;
  }

  tick() {
    if (this.model.route.page !== "home") this.close();
    this.#link?.tick();
  }

  close() {
    this.watch("");
  }

  /** @param {Fields} fields */
  #take(fields) {
    if (!fields.board || fields.game !== this.#code) return;
    this.#game = { ...this.#game, line: undefined, at: undefined, ...fields };
    this.model.onChange();
  }
}
