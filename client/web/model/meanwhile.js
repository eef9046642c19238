// A search for an opponent that goes on while the person plays the computer. A connection is in one
// game at a time, so the search moves to a connection of its own, and comes back when it succeeds.
import { Part } from "./part.js";

export class Meanwhile extends Part {
  #saved = this.model.slot("tab", "search");
  /** @type {Connection | undefined} */
  #link;

  /** Of the waiting game, if there is one. It outlasts a reload. */
  get code() {
    return this.#saved.get();
  }

  /** @param {string} code of a waiting game of our player, which this tab has adjourned */
  keep(code) {
    const link = (this.#link = this.model.connect());
    this.#saved.set(code);
    link.prepare = async () => {
      await link.askEarly(`LOGIN ${this.model.player.key}`);
      const reply = await link.askEarly(`RESUME ${this.code}`);
      if (reply.ok) this.#look(reply.fields);
      else if (reply.word === "BAD_TOKEN") this.close();
      return reply.ok;
    };
    link.onEvent = ({ fields }) =>
      fields.reason === "replaced" ? this.close() : this.#look(fields);
    link.tick();
  }

  /** Showing the waiting game takes its seat back. A game against a person ends the search. */
  tick() {
    const { route, seat } = this.model;
    if (!this.#link) return this.code ? this.keep(this.code) : undefined;
    const isBusy =
      seat.isPlayer &&
      (seat.game.vs === "friend" || seat.game.vs === "anyone") &&
      seat.code !== this.code;
    if (isBusy) void this.#link.ask(`LEAVE if=${this.code}/0/waiting`);
    if (isBusy || route.code === this.code) this.close();
    else this.#link.tick();
  }

  close() {
    this.#link?.close();
    this.#link = undefined;
    this.#saved.set("");
    this.model.onChange();
  }

  /** @param {Fields} snapshot */
  #look({ phase, game }) {
    if (phase !== "playing") return;
    this.close();
    this.model.go(`#${game}`);
  }
}
