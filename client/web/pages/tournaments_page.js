// The list of tournaments, and opening one.
import { tournamentTerms, tournamentTitle } from "../model/phrases.js";
import { describeRules, PRESETS, rulesWords } from "../model/rules.js";
import { explainGap, input, linkItem, menu, onPress, showList } from "./dom.js";

/** @type {Fields} */
const VERBS = { open: "Open", running: "Running", done: "Results" };

/** @param {Fields} row @param {boolean} isEntered */
function item(row, isEntered) {
  const about = `${tournamentTerms(row)} · entrants: ${row.entrants}`;
  return linkItem(
    tournamentTitle(row),
    about,
    isEntered && row.phase !== "done" ? "You are in" : (VERBS[row.phase ?? ""] ?? ""),
    `#/tournament/${row.tournament}`,
  );
}

/** @param {Model} model */
async function create(model) {
  const options = [
    `${menu("t-board").value} ${menu("t-format").value} clock=${menu("t-clock").value}`,
    `title="${input("t-title").value.trim().replace(/["\\]/g, "\\$&")}"`,
    ...["rounds", "pause", "opening"].map((key) => `${key}=${input(`t-${key}`).value}`),
    ...["rated", "listed"].map((key) => `${key}=${input(`t-${key}`).checked ? "yes" : "no"}`),
  ];
  if (!(await model.player.ensure())) return;
  const { ok, fields } = await model.command(`TOURNAMENT ${options.join(" ")}`);
  if (ok) model.go(`#/tournament/${fields.tournament}`);
}

/** @param {Model} model */
export function tournamentsPage(model) {
  menu("t-board").append(
    ...PRESETS.map((rules) => new Option(describeRules(rules), rulesWords(rules))),
  );
  onPress({ "t-form": () => create(model) });

  return () => {
    const listing = model.listings.tournaments();
    explainGap("no-tournaments", listing, "None yet.");
    showList(
      "tournament-list",
      listing.rows,
      (row) => item(row, model.entry.codes.includes(row.tournament ?? "")),
      "tournament",
    );
  };
}
