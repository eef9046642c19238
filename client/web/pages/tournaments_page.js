// The list of tournaments, and opening one.
import { element, find, linkItem, onSubmit, showList, toast } from "./dom.js";
import { errorText, tournamentTerms, tournamentTitle } from "../model/phrases.js";

/** @param {string} id @returns {string} */
const valueOf = (id) => /** @type {HTMLInputElement} */ (element(id)).value.trim();

/** @type {import("../model/connection.js").Fields} */
const VERBS = { open: "Open", running: "Running", done: "Results" };

export class TournamentsPage {
  #app;
  #isOpening = false;

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    const boards = find("t-board", HTMLSelectElement);
    for (const option of find("preset", HTMLSelectElement).options)
      if (option.value) boards.append(option.cloneNode(true));
    onSubmit("t-form", () => void this.#create());
  }

  async open() {
    const { ok, rows } = await this.#app.connection.ask("TOURNAMENTS");
    if (!ok) return;
    element("no-tournaments").hidden = rows.length > 0;
    showList(
      element("tournament-list"),
      rows,
      (row) =>
        linkItem(
          tournamentTitle(row),
          `${tournamentTerms(row)} · entrants: ${row.entrants}`,
          VERBS[row.phase ?? ""] ?? "",
          `#/tournament/${row.tournament}`,
        ),
      (row) => row.tournament ?? "",
    );
  }

  tick() {
    void this.open();
  }

  async #create() {
    if (this.#isOpening) return;
    this.#isOpening = true;
    const options = [
      valueOf("t-board"),
      valueOf("t-format"),
      `title="${valueOf("t-title").replace(/["\\]/g, "\\$&")}"`,
      ...["clock", "rounds", "pause", "opening"].map((key) => `${key}=${valueOf(`t-${key}`)}`),
      `rated=${find("t-rated", HTMLInputElement).checked ? "yes" : "no"}`,
      `listed=${find("t-listed", HTMLInputElement).checked ? "yes" : "no"}`,
    ];
    await this.#app.player.ensure();
    const reply = await this.#app.connection.ask(`TOURNAMENT ${options.join(" ")}`);
    this.#isOpening = false;
    if (reply.ok) this.#app.go(`#/tournament/${reply.fields.tournament}`);
    else toast(errorText(reply));
  }
}
