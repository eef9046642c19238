// The pages about players: logging in, your own profile, and the rankings.
import { labelOf, ratingText, terms } from "../model/phrases.js";
import { describeRules, PRESETS, rulesWords } from "../model/rules.js";
import * as dom from "./dom.js";
/** @import { Model } from "../model/model.js" */

/** @param {Model} model */
export function loginPage(model) {
  const [form, key] = [dom.find("login-form", HTMLFormElement), dom.input("login-key")];
  dom.onPress({ "login-form": () => model.player.logInByForm(key.value) });
  dom.input("login-show").onchange = () => (key.type = dom.input("login-show").checked ? "text" : "password");
  // The key does not stay in the form once the page has turned, by a link or by logging in.
  new MutationObserver(() => {
    form.reset();
    key.type = "password";
  }).observe(dom.element("login"), { attributeFilter: ["hidden"] });
  return () => {};
}

/** @param {Model} model */
export function profilePage(model) {
  const { player, listings } = model;
  const details = dom.find("key-details", HTMLDetailsElement);
  dom.onPress({
    "copy-key": () => (player.noteKeyIsKept(), dom.copyFrom(model, "key", "Key")),
    rekey: () => player.replaceKey(),
    forget: () => player.forget(),
    "log-out": () => player.logOut(),
  });
  details.ontoggle = () => model.onChange();

  return () => {
    const { fields, rows, trouble } = listings.profile();
    const { player: id, name, wins, losses, draws } = fields;
    // The key is not left on show for whoever looks over a shoulder later.
    if (dom.hasChanged(dom.element("profile"), player.id)) details.open = false;
    dom.show({ "no-profile": !id, "profile-body": id, "key-details": player.key, "log-out": player.key || player.name, forget: id, "log-in": !player.key });
    dom.setText("profile-heading", id ? `${name} (${id})` : "Your profile");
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
    dom.find("key", HTMLTextAreaElement).value = details.open ? player.key.toUpperCase().replace(/.{4}(?=.)/g, "$&-") : "";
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
    if (!isChosen && ownRating) menu.value = rulesWords(ownRating);
    const ranking = model.listings.ranking(menu.value);
    const { rows } = ranking;
    dom.explainGap("no-ranks", ranking, "No rated round has been played on this board.");
    dom.showTable(
      "ranks",
      rows.map((row) => [
        row.rank,
        labelOf(row, rows, model.player.id),
        ratingText(row),
        row.rounds,
      ]),
    );
  };
}
