// What someone sees of a game before they are in it, and their choices.
import { nameOf, terms } from "../model/phrases.js";
import { variantOf } from "../model/rules.js";
import { input, onPress, setText, setValue, show } from "./dom.js";

/** @param {Model} model */
export function door(model) {
  const { seat, player } = model;
  onPress({
    "door-watch": () => seat.watch(),
    "door-resume": () => seat.takeOver(),
    "door-decline": () => model.people.decline(seat.code),
    "door-other": () => seat.join(),
    "door-form": async () => {
      const name = input("door-name").value.trim();
      if (!name || (await player.rename(name))) await seat.join();
    },
  });

  return () => {
    const { game, code, hasLapsed, trouble } = seat.place;
    const isForAnother = game.invite && game.invite !== player.id;
    const stage = model.showsSeat ? seat.stage : "loading";
    /** @type {Record<string, string[] | undefined>} */
    const texts = {
      invited: [
        `${game.x_name} ${game.vs === "anyone" ? "is looking for an opponent" : isForAnother ? "has challenged somebody else" : game.invite ? "challenges you" : "invites you to play"}`,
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
      unknown: seat.hasEnded
        ? ["That game has closed", "It ended before any round was finished."]
        : [
            `There is no game ${code}`,
            "A game that was left before its first move leaves no trace, nor does an invitation that has run out. Or the code may be mistyped.",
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
      "door-form": stage === "invited" && !isForAnother,
      "door-decline": stage === "invited" && game.invite && !isForAnother,
      "door-name-label": player.isNameless,
      "door-learn": stage === "invited" && variantOf(game),
      "door-resume": stage === "yours",
      "door-other": stage === "yours" && !game.o_name && !game.rated && !game.invite,
      "door-watch": stage === "full" || stage === "yours",
    });
  };
}
