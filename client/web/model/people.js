// Challenges, sent and received. The server lists them with the player's games.
import { terms } from "./phrases.js";
import { heldTerms } from "./rules.js";

/** @import { Fields, Message } from "./connection.js" */
/** @import { Model } from "./model.js" */

export class People {
  #model;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
  }

  /** A game in which somebody waits for us to begin, if there is one. @returns {{code: string, text: string} | undefined} */
  get call() {
    const { listings, player, route, meanwhile } = this.#model;
    if (meanwhile.code) return { code: meanwhile.code, text: "Searching…" };
    const row = listings
      .ownGames()
      .rows.find(
        (each) =>
          each.game !== route.code &&
          each.phase === "waiting" &&
          (each.invited || (each.o_name && each.x_player === player.id)),
      );
    return (
      row && {
        code: row.game ?? "",
        text: row.invited ? `${row.x_name} challenges you` : `${row.o_name} is ready`,
      }
    );
  }

  /** @param {string} id @param {Fields} game its terms */
  challenge(id, game) {
    return this.#model.seat.start(`${heldTerms(game)} invite=${id}`);
  }

  /** @param {string} code */
  async accept(code) {
    if (await this.#model.seat.close()) await this.#model.seat.joinByCode(code);
  }

  /** @param {string} code */
  async decline(code) {
    const { ok } = await this.#model.command(`DECLINE ${code}`);
    if (ok && this.#model.route.code === code) this.#model.go("", true);
    this.#model.listings.expire("me");
  }

  /** @param {Message} event */
  hear({ word, fields }) {
    const { dialogue } = this.#model;
    if (word === "REFUSED") dialogue.post(`${fields.name} declines your challenge.`);
    if (word !== "CHALLENGED") return;
    const text = `${fields.name} challenges you to ${terms(fields)}.`;
    dialogue.announce(text);
    dialogue.alert(text);
  }
}
