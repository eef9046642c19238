// Starting a game, and what is going on: your games, the people you know, and the public games.
import { callOf, nameOf } from "../model/phrases.js";
import { codeIn, fragmentIn, routeOf } from "../model/routes.js";
import {
  describeRules,
  heldTerms,
  PRESETS,
  rulesWords,
  sameTerms,
  variantOf,
} from "../model/rules.js";
import { Board } from "./board.js";
import * as dom from "./dom.js";
import { ownGame, person, publicGame } from "./game_rows.js";

const { element, input, make, menu } = dom;

/** A small picture of the board, with a winning line on it. @param {Fields} rules @param {number} index */
function boardChoice(rules, index) {
  const [n, k] = [variantOf(rules)?.hasSmallBoards ? 3 : Number(rules.n), Number(rules.k)];
  const cells = Array.from({ length: n * n }, (_cell, at) => {
    const step = at / (n + 1) - ((n - k) >> 1);
    return make("i", Number.isInteger(step) && step >= 0 && step < k ? "on" : "");
  });
  const picture = make("span", `picture ${rules.rules ?? ""}`, ...cells);
  picture.style.setProperty("--n", `${n}`);
  const radio = { type: "radio", name: "board", value: `${index}` };
  const caption = describeRules(rules).replace(", ", "\n");
  return make("label", "", Object.assign(make("input", "unseen"), radio), picture, caption);
}

/** @param {Model} model */
export function homePage(model) {
  const { seat, player, listings, choices } = model;
  const preview = new Board(element("live-board"));

  /** @param {"anyone" | "friend" | "computer" | "self"} vs */
  function start(vs) {
    const wanted = { ...choices.all, ...((vs === "computer" || vs === "self") && { rated: "no" }) };
    const more = { computer: `level=${menu("level").value}`, self: 'first=me other="Player 2"' };
    if (vs === "anyone") return seat.startQuickMatch(sameTerms(wanted));
    return seat.start(`${heldTerms(wanted)} vs=${vs} ${vs === "friend" ? "" : more[vs]}`);
  }

  function saveChoices() {
    const preset =
      PRESETS[Number(document.querySelector("#boards :checked")?.getAttribute("value"))];
    const n = menu("size").value;
    choices.change({
      rules: "",
      ...(preset ?? { n, k: `${Math.min(Number(menu("k").value), Number(n))}` }),
      custom: preset ? "" : "yes",
      clock: menu("clock").value,
      rated: input("rated").checked ? "yes" : "",
      level: menu("level").value,
    });
  }

  function drawChoices() {
    const { all } = choices;
    const index = all.custom
      ? -1
      : PRESETS.findIndex((each) => rulesWords(each) === rulesWords(all));
    for (const radio of element("boards").querySelectorAll("input"))
      radio.checked = radio.value === (index < 0 ? "other" : `${index}`);
    dom.showSizes("size", "k", index < 0 ? all : { n: "4", k: "3" });
    dom.show({ custom: index < 0 });
    menu("clock").value = all.clock ?? "";
    menu("level").value = all.level ?? "easy";
    input("rated").checked = all.rated === "yes";
  }

  function openCode() {
    const text = input("code").value;
    const { page, mode, key } = routeOf(fragmentIn(text));
    if (key || mode || (page !== "home" && page !== "game")) model.go(fragmentIn(text));
    else if (codeIn(text).length === 6) model.go(`#${codeIn(text)}`);
    else model.dialogue.toast("A game’s code is six letters and digits, like K7QM3X.");
  }

  element("boards").prepend(...PRESETS.map(boardChoice));
  for (const id of ["boards", "custom", "clock", "rated", "level"])
    element(id).onchange = saveChoices;
  dom.onPress({
    quick: () => start("anyone"),
    invite: () => start("friend"),
    computer: () => start("computer"),
    self: () => start("self"),
    older: () => (listings.ownPages++, model.onChange()),
    "join-form": openCode,
  });

  return () => {
    if (dom.hasChanged(element("boards"), JSON.stringify(choices.all))) drawChoices();
    const own = listings.ownGames();
    const waiting = own.rows.filter((row) => callOf(row, player.id));
    const rows = [...waiting, ...own.rows.filter((row) => !waiting.includes(row))];
    dom.setText("waiting-count", waiting.length > 0 ? `${waiting.length} waiting for you` : "");
    dom.explainGap("no-own-games", own, "Your games will be here, also tomorrow.");
    dom.showList("own-games", rows, (row) => ownGame(model, row), "game");
    dom.show({
      older: own.fields.earlier,
      "keep-link-at-home": rows.length > 0 && player.isAtRisk,
    });
    const games = listings.publicGames();
    dom.explainGap("no-games", games, "None just now. A quick match opens one.");
    dom.showList("games", games.rows, publicGame, "game");
    const live = model.preview.watch(
      games.rows.find((row) => row.phase !== "waiting" && row.game !== seat.code)?.game ?? "",
    );
    if (live.board) preview.show(live, { last: live.at });
    element("live").setAttribute("href", `#/watch/${live.game}`);
    dom.setText("live-names", `${nameOf(live, "X")} vs ${nameOf(live, "O")}`);
    const people = listings.people().rows;
    dom.showList("people", people, (row) => person(model, row), "player");
    dom.show({
      live: live.board,
      "people-card": people.length > 0,
      "members-only": model.link.hello.members_only && !player.key,
    });
  };
}
