// Questions for the server's engine. They have a connection of their own, opened when it is first
// needed, because a search holds up the commands behind it.
import { Connection } from "./connection.js";

export class Engine {
  #connection = new Connection();
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    // Log in as the player, so that the server gives no help during their rated rounds.
    this.#connection.prepare = async (ask) =>
      !player.key || (await ask(`LOGIN ${player.key}`)).word !== "OFFLINE";
    this.#connection.onChange = () => {
      for (const resume of this.#waiting.splice(0)) resume();
    };
  }

  /** @param {string} command @returns {Promise<import("./connection.js").Message>} */
  async ask(command) {
    if (!this.#connection.isUp) {
      this.#connection.wake();
      await new Promise((resolve) => this.#waiting.push(() => resolve(undefined)));
    }
    return this.#connection.ask(command);
  }
}
