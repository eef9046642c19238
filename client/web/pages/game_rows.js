// A row in a list of games or people.
import { callOf, dateText, nameOf, other, recordText, terms } from "../model/phrases.js";
import { opponentOf } from "../model/rules.js";
import { button, linkItem, make } from "./dom.js";

/** @param {Model} model @param {Fields} row of GAMES */
export function ownGame({ player, people }, row) {
  const { game = "" } = row;
  if (row.invited)
    return make(
      "div",
      "entry",
      linkItem(`${row.x_name} challenges you`, terms(row), "", `#${game}`),
      button("Accept", () => people.accept(game), "primary"),
      button("Decline", () => people.decline(game), "quiet"),
    );
  const call = callOf(row, player.id);
  const [own, theirs] = row.you === "O" ? [row.o_wins, row.x_wins] : [row.x_wins, row.o_wins];
  let title = row.you === "both" ? "On one screen" : nameOf(row, other(row.you));
  let state = `${own}–${theirs}${row.draws === "0" ? "" : `, ${row.draws} drawn`}`;
  if (row.phase === "playing" && !call) state = `their turn · ${state}`;
  if (row.phase === "waiting") {
    title = call
      ? `${row.o_name} is waiting for you`
      : row.o_name
        ? `${row.x_name}`
        : row.invite
          ? "Your challenge"
          : "Invitation";
    state = "not started";
  }
  const about = `${row.from && row.vs === "computer" ? "practice · " : ""}${state} · ${dateText(row.updated)} · ${terms(row)}`;
  if (row.phase !== "closed" && !(row.phase === "over" && row.vs === "computer"))
    return linkItem(title, about, call || "Open", `#${game}`, call !== "");
  const opponent = opponentOf(row);
  const replay = linkItem(title, about, "Replay", `#/replay/${game}`);
  return opponent
    ? make(
        "div",
        "entry",
        replay,
        button("Play again", () => people.challenge(opponent, row)),
      )
    : replay;
}

/** @param {Fields} row of LIST */
export const publicGame = (row) =>
  row.phase === "waiting"
    ? linkItem(row.name ?? "", terms(row), "Join", `#${row.game}`, true)
    : linkItem(
        `${nameOf(row, "X")} vs ${nameOf(row, "O")}`,
        terms(row),
        "Watch",
        `#/watch/${row.game}`,
      );

/** @param {Model} model @param {Fields} row of PLAYERS */
export function person({ people, choices }, row) {
  const { name = "", player = "", online } = row;
  const profile = linkItem(
    name,
    `${online === "yes" ? "here now" : "away"} · ${recordText(row)}`,
    "",
    `#/player/${player}`,
  );
  const challenge = button("Challenge", () => people.challenge(player, choices.all));
  challenge.setAttribute("aria-label", `Challenge ${name}`);
  return make("div", online === "yes" ? "entry online" : "entry", profile, challenge);
}
