// Starting a game, and the lists: your own games, and the public ones.
import { dateText, nameOf, other, terms } from "../model/phrases.js";
import { codeIn, fragmentIn, routeOf } from "../model/routes.js";
import { describeRules, PRESETS, sameTerms, variantOf, WEEK_S } from "../model/rules.js";
import * as dom from "./dom.js";
/** @import { Fields } from "../model/connection.js" */
/** @import { Model } from "../model/model.js" */

const { element, input, linkItem, make, menu } = dom;

/** A small picture of the board, with a winning line on it. @param {Fields} rules @param {number} index */
function boardChoice(rules, index) {
  const [n, k] = [variantOf(rules)?.hasSmallBoards ? 3 : Number(rules.n), Number(rules.k)];
  const cells = Array.from({ length: n * n }, (_cell, at) => {
    const step = at / (n + 1) - ((n - k) >> 1);
    return make("i", Number.isInteger(step) && step >= 0 && step < k ? "on" : "");
  });
  const picture = make("span", `picture ${rules.rules ?? ""}`, ...cells);
  picture.style.setProperty("--n", `${n}`);
  const radio = { type: "radio", name: "board", value: `${index}`, checked: index === 0 };
  const caption = describeRules(rules).replace(", ", "\n");
  return make("label", "", Object.assign(make("input", "unseen"), radio), picture, caption);
}

/** @param {Fields} row of GAMES @param {string} ownId @returns {string} what waits for you, if anything */
function callOf(row, ownId) {
  if (row.phase === "waiting") return row.o_name && row.x_player === ownId ? "Start now" : "";
  if (row.phase === "playing" && (row.turn === row.you || row.you === "both")) return "Your turn";
  return row.offer && row.offer_by !== row.you ? "An offer waits" : "";
}

/** @param {Fields} row of GAMES @param {string} ownId */
function ownGame(row, ownId) {
  const call = callOf(row, ownId);
  const [own, theirs] = row.you === "O" ? [row.o_wins, row.x_wins] : [row.x_wins, row.o_wins];
  let title = row.you === "both" ? "On one screen" : nameOf(row, other(row.you));
  let state = `${own}–${theirs}${row.draws === "0" ? "" : `, ${row.draws} drawn`}`;
  if (row.phase === "playing" && !call) state = `their turn · ${state}`;
  if (row.phase === "waiting") {
    title = call ? `${row.o_name} is waiting for you` : row.o_name ? `${row.x_name}` : "Invitation";
    state = "not started";
  }
  const about = `${state} · ${dateText(row.updated)} · ${terms(row)}`;
  return row.phase === "closed"
    ? linkItem(title, about, "Replay", `#/replay/${row.game}`)
    : linkItem(title, about, call || "Open", `#${row.game}`, call !== "");
}

/** @param {Fields} row of LIST */
const publicGame = (row) =>
  row.phase === "waiting"
    ? linkItem(row.name ?? "", terms(row), "Join", `#${row.game}`)
    : linkItem(
        `${nameOf(row, "X")} vs ${nameOf(row, "O")}`,
        terms(row),
        "Watch",
        `#/watch/${row.game}`,
      );

/** @param {Model} model */
export function homePage(model) {
  const { seat, player, listings } = model;
  let pages = 1;
  const preset = () =>
    PRESETS[Number(document.querySelector("#boards :checked")?.getAttribute("value"))];

  /** @param {"anyone" | "friend" | "computer" | "self"} vs */
  function start(vs) {
    const clock = menu("clock").value;
    const isRated = input("rated").checked && (vs === "anyone" || vs === "friend");
    const rules = preset() ?? { n: menu("size").value, k: menu("k").value };
    const wanted = sameTerms({ ...rules, clock, rated: isRated ? "yes" : "no" });
    const options = [
      `${wanted} vs=${vs}`,
      !clock && !isRated && `hold=${WEEK_S}`,
      vs === "computer" && `level=${menu("level").value}`,
      vs === "self" && 'first=me other="Player 2"',
    ];
    return vs === "anyone"
      ? seat.startQuickMatch(wanted)
      : seat.start(options.filter(Boolean).join(" "));
  }

  function openCode() {
    const text = input("code").value;
    const { page, mode, key } = routeOf(fragmentIn(text));
    if (key || mode || (page !== "home" && page !== "game")) model.go(fragmentIn(text));
    else if (codeIn(text).length === 6) model.go(`#${codeIn(text)}`);
    else model.dialogue.toast("A game’s code is six letters and digits, like K7QM3X.");
  }

  element("boards").prepend(...PRESETS.map(boardChoice));
  element("boards").onchange = () => dom.show({ custom: !preset() });
  dom.showSizes("size", "k", { n: "4", k: "3" });
  menu("size").onchange = () =>
    dom.showSizes("size", "k", { n: menu("size").value, k: menu("k").value });
  dom.onPress({
    quick: () => start("anyone"),
    invite: () => start("friend"),
    computer: () => start("computer"),
    self: () => start("self"),
    older: () => (pages++, model.onChange()),
    "join-form": openCode,
  });

  return () => {
    const own = listings.ownGames(pages);
    const waiting = own.rows.filter((row) => callOf(row, player.id));
    const rows = [...waiting, ...own.rows.filter((row) => !waiting.includes(row))];
    dom.setText("waiting-count", waiting.length > 0 ? `${waiting.length} waiting for you` : "");
    dom.explainGap("no-own-games", own, "Your games will be here, also tomorrow.");
    dom.showList(
      "own-games",
      rows,
      (row) => ownGame(row, player.id),
      (row) => row.game,
    );
    dom.show({
      older: own.fields.earlier,
      "keep-link-at-home": rows.length > 0 && player.isAtRisk,
    });
    const games = listings.publicGames();
    dom.explainGap("no-games", games, "None just now. A quick match opens one.");
    dom.showList("games", games.rows, publicGame, (row) => row.game);
  };
}
