// What someone sees of a game before they are in it, and their choices.
import { element, find, onPress, onSubmit, setText } from "./dom.js";
import { nameOf, terms } from "../model/phrases.js";

export class Door {
  #app;

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    const { seat, player } = app;
    onPress("door-watch", () => seat.watch());
    onPress("door-resume", () => seat.takeOver());
    onPress("door-other", () => seat.join());
    onSubmit("door-form", async () => {
      const name = find("door-name", HTMLInputElement).value.trim();
      if (!name || (await player.rename(name))) await seat.join();
    });
  }

  draw() {
    const { stage, game, code, hasLapsed } = this.#app.seat;
    const about = `${terms(game)}.`;
    /** @type {Record<string, string[] | undefined>} */
    const texts = {
      invited: [
        `${game.x_name} ${game.vs === "anyone" ? "is looking for an opponent" : "invites you to play"}`,
        `${hasLapsed ? "You were away too long, but the seat is still free. " : ""}${about}` +
          (game.absent ? " They are away just now, so the game starts when they are back." : ""),
      ],
      full: ["This game is full", `${nameOf(game, "X")} is playing ${nameOf(game, "O")}: ${about}`],
      yours: ["This game is yours", "It is open in another tab, or on another device."],
      unknown: hasLapsed
        ? ["That game has closed", "It ended before any round was finished."]
        : [
            `There is no game ${code}`,
            "Check the code. An invitation that was withdrawn or has run out leaves no trace.",
          ],
    };
    const [heading, text] = texts[stage] ?? ["Opening the game…", ""];
    setText(element("door-heading"), heading);
    setText(element("door-text"), text);
    if (stage === "invited" && element("door-form").hidden)
      find("door-name", HTMLInputElement).value = this.#app.player.name;
    element("door-form").hidden = stage !== "invited";
    element("door-resume").hidden = stage !== "yours";
    element("door-other").hidden = stage !== "yours" || Boolean(game.o_name || game.rated);
    element("door-watch").hidden = stage !== "full" && stage !== "yours";
  }
}
