// This tab's entry in a tournament. It outlasts a reload, and is renewed on each new connection.
// The rounds themselves are handled by seat.js.
import { errorText } from "./phrases.js";

/** @typedef {import("./connection.js").Message} Message */

export class Entry {
  /** @type {(text: string) => void} */
  onError = () => {};
  #ask;
  #player;
  #saved;

  /**
   * @param {(command: string) => Promise<Message>} ask
   * @param {{ensure: () => Promise<void>}} player
   * @param {import("./seat.js").Slot} saved
   */
  constructor(ask, player, saved) {
    this.#ask = ask;
    this.#player = player;
    this.#saved = saved;
  }

  get code() {
    return this.#saved.get();
  }

  /** @param {string} code */
  async enter(code) {
    await this.#player.ensure();
    const reply = await this.#ask(`ENTER ${code}`);
    if (!reply.ok) this.onError(errorText(reply));
    if (reply.ok) this.#keep(reply.fields.phase === "done" ? "" : code);
  }

  /** @param {string} code */
  async withdraw(code) {
    const reply = await this.#ask(`WITHDRAW ${code}`);
    if (!reply.ok) this.onError(errorText(reply));
    if (reply.ok && code === this.code) this.#keep("");
  }

  async comeBack() {
    const reply = this.code ? await this.#ask(`ENTER ${this.code}`) : undefined;
    if (reply && reply.word !== "OFFLINE" && (!reply.ok || reply.fields.phase === "done"))
      this.#keep("");
  }

  /** @param {Message} event */
  hear({ word, fields }) {
    // Another tab has entered, and the two must not take turns at replacing each other.
    const isDismissed = word === "BYE" && fields.reason !== "shutdown" && fields.reason !== "slow";
    if (isDismissed || (word === "FINISHED" && fields.tournament === this.code)) this.#keep("");
    if (word === "ABSENT") this.onError("You count as absent. Enter again to play on.");
  }

  /** @param {string} code */
  #keep(code) {
    this.#saved.set(code);
  }
}
