// The pages about players: logging in, the profiles, and the rankings.
import { labelOf, ratingText, recordText, terms } from "../model/phrases.js";
import { describeRules, PRESETS, rulesWords } from "../model/rules.js";
import * as dom from "./dom.js";
import { ownGame } from "./game_rows.js";

const RECENT_GAMES = 5;

/** @param {Model} model */
export function loginPage(model) {
  const [form, key] = [dom.find("login-form", HTMLFormElement), dom.input("login-key")];
  dom.onPress({ "login-form": () => model.player.logInByForm(key.value) });
  dom.input("login-show").onchange = () =>
    (key.type = dom.input("login-show").checked ? "text" : "password");
  // The key does not stay in the form once the page has turned, by a link or by logging in.
  new MutationObserver(() => {
    form.reset();
    key.type = "password";
  }).observe(dom.element("login"), { attributeFilter: ["hidden"] });
  return () =>
    dom.setText(
      "login-who",
      model.player.id
        ? `This browser is logged in as ${model.player.name}. To log out, go to Profile.`
        : "",
    );
}

/** @param {Model} model */
export function profilePage(model) {
  const { player, listings } = model;
  const details = dom.find("key-details", HTMLDetailsElement);
  const menu = dom.menu("person-board");
  menu.append(...PRESETS.map((rules) => new Option(describeRules(rules))));
  dom.onPress({
    "person-challenge": () => model.people.challenge(model.route.code, PRESETS[menu.selectedIndex]),
    "copy-key": () => (player.noteKeyIsKept(), dom.copyFrom(model, "key", "Key")),
    rekey: () => player.replaceKey(),
    forget: () => player.forget(),
    "log-out": () => player.logOut(),
  });
  details.ontoggle = () => model.onChange();

  return () => {
    const { code } = model.route;
    const isOwn = !code || code === player.id;
    const { fields, rows, trouble } = isOwn ? listings.profile() : listings.rivalry(code);
    const { player: id, name, wins, losses, draws } = fields;
    // The key is not left on show for whoever looks over a shoulder later.
    if (dom.hasChanged(dom.element("profile"), code + player.id)) details.open = false;
    dom.show({
      "no-profile": !id,
      "profile-body": id,
      "person-play": !isOwn,
      "own-profile": isOwn,
      "key-details": player.key,
      "log-out": player.key || player.name,
      forget: id,
      "log-in": !player.key,
    });
    dom.setText("profile-heading", id ? `${name} (${id})` : isOwn ? "Your profile" : "A player");
    dom.setText(
      "person-record",
      fields.your_wins ? `You against them: ${recordText(fields)}.` : "",
    );
    dom.setText(
      "no-profile",
      trouble ||
        player.refusal ||
        "You become a player with your first game. There is nothing to fill in.",
    );
    dom.setText("totals", `Against other players: ${wins} won, ${losses} lost, ${draws} drawn.`);
    dom.showTable(
      "ratings",
      rows.map((row) => [terms(row), ratingText(row), row.rounds]),
    );
    const recent = listings.ownGames().rows.slice(0, RECENT_GAMES);
    dom.showList("recent-games", recent, (row) => ownGame(model, row), "game");
    dom.find("key", HTMLTextAreaElement).value = details.open
      ? player.key.toUpperCase().replace(/.{4}(?=.)/g, "$&-")
      : "";
  };
}

/** @param {Model} model */
export function rankingsPage(model) {
  const menu = dom.menu("ranked-board");
  const all = [...PRESETS];
  for (let n = 3; n <= 9; n++) for (let k = 3; k <= n; k++) all.push({ n: `${n}`, k: `${k}` });
  const boards = new Map(all.map((rules) => [rulesWords(rules), describeRules(rules)]));
  for (const [value, text] of boards) menu.append(new Option(text, value));
  let isChosen = false;
  menu.onchange = () => ((isChosen = true), model.onChange());

  return () => {
    const [ownRating] = model.listings.profile().rows;
    const rated = isChosen
      ? undefined
      : (ownRating ??
        PRESETS.find((rules) => model.listings.ranking(rulesWords(rules)).rows.length > 0));
    if (rated) menu.value = rulesWords(rated);
    const ranking = model.listings.ranking(menu.value);
    const { rows } = ranking;
    dom.explainGap("no-ranks", ranking, "No rated round has been played on this board.");
    dom.showTable(
      "ranks",
      rows.map((row) => [
        row.rank,
        dom.nameLink(labelOf(row, rows, model.player.id), row.player),
        ratingText(row),
        row.rounds,
      ]),
      rows.findIndex((row) => row.player === model.player.id),
    );
  };
}
