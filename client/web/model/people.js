// Challenges, sent and received. The server lists them with the player's games.
import { Part } from "./part.js";
import { callOf, terms } from "./phrases.js";
import { heldTerms } from "./rules.js";

export class People extends Part {
  /** A game in which somebody waits for us to begin, if there is one. @returns {{code: string, text: string} | undefined} */
  get call() {
    const { listings, player, route, meanwhile } = this.model;
    if (meanwhile.code) return { code: meanwhile.code, text: "Searching…" };
    const { rows } = listings.ownGames();
    const waiting = rows.filter((row) => row.phase === "waiting" && row.game !== route.code);
    const { game, invited, x_name, o_name } = waiting.find((row) => callOf(row, player.id)) ?? {};
    const text = invited ? `${x_name} challenges you` : `${o_name} is ready`;
    return game ? { code: game, text } : undefined;
  }

  /** @param {string} id @param {Fields} game its terms */
  challenge(id, game) {
    return this.model.seat.start(`${heldTerms(game)} invite=${id}`);
  }

  /** @param {string} code */
  async accept(code) {
    if (await this.model.seat.close()) await this.model.seat.joinByCode(code);
  }

  /** @param {string} code */
  async decline(code) {
    const { ok } = await this.model.command(`DECLINE ${code}`);
    if (ok && this.model.route.code === code) this.model.go("", true);
    this.model.listings.expire("me");
  }

  /** @param {Message} event */
  hear({ word, fields }) {
    const { dialogue } = this.model;
    if (word === "REFUSED") dialogue.post(`${fields.name} declines your challenge.`);
    if (word !== "CHALLENGED") return;
    const text = `${fields.name} challenges you to ${terms(fields)}.`;
    dialogue.announce(text);
    dialogue.alert(text);
  }
}
