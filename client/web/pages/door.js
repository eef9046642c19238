// What someone sees of a game before they are in it, and their choices.
import { nameOf, terms } from "../model/phrases.js";
import { variantOf } from "../model/rules.js";
import { input, onPress, setText, setValue, show } from "./dom.js";
/** @import { Model } from "../model/model.js" */

/** @param {Model} model */
export function door(model) {
  const { seat, player } = model;
  onPress({
    "door-watch": () => seat.watch(),
    "door-resume": () => seat.takeOver(),
    "door-other": () => seat.join(),
    "door-form": async () => {
      const name = input("door-name").value.trim();
      if (!name || (await player.rename(name))) await seat.join();
    },
  });

  return () => {
    const { game, code, hasLapsed, trouble } = seat.place;
    const stage = model.showsSeat ? seat.stage : "loading";
    /** @type {Record<string, string[] | undefined>} */
    const texts = {
      invited: [
        `${game.x_name} ${game.vs === "anyone" ? "is looking for an opponent" : "invites you to play"}`,
        `${hasLapsed ? "You were away too long, but the seat is still free. " : ""}${terms(game)}.` +
          ` ${variantOf(game)?.explanation ?? ""}`.trimEnd() +
          (game.absent ? " They are away just now, so the game starts when they are back." : ""),
      ],
      full: [
        "This game is full",
        `${nameOf(game, "X")} is playing ${nameOf(game, "O")}: ${terms(game)}.`,
      ],
      yours: [
        "This game is yours",
        seat.isOursAndFree
          ? "Your seat is kept."
          : "It is open in another tab, or on another device.",
      ],
      unknown: hasLapsed
        ? ["That game has closed", "It ended before any round was finished."]
        : [
            `There is no game ${code}`,
            "Check the code. An invitation that was withdrawn or has run out leaves no trace.",
          ],
    };
    const [heading, text] = texts[stage] ?? [
      trouble ? "The game cannot be opened" : "Opening the game…",
      trouble,
    ];
    setText("door-heading", heading);
    setText("door-text", text);
    setValue("door-name", player.name);
    show({
      "door-form": stage === "invited",
      "door-resume": stage === "yours",
      "door-other": stage === "yours" && !game.o_name && !game.rated,
      "door-watch": stage === "full" || stage === "yours",
    });
  };
}
