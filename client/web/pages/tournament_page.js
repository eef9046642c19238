// One tournament: taking part, its standings, and its crosstable.
import { publicLink } from "./app.js";
import {
  confirm,
  copyFrom,
  element,
  find,
  make,
  onPress,
  setText,
  showList,
  toast,
} from "./dom.js";
import {
  errorText,
  labelOf,
  tournamentState,
  tournamentTerms,
  tournamentTitle,
} from "../model/phrases.js";

/** @typedef {import("../model/connection.js").Fields} Fields */

const MOST_CROSSTABLE_ENTRANTS = 40; // with more, only the row that is chosen is drawn

/** @param {string} text @param {string} href @param {string} label */
function link(text, href, label) {
  const anchor = make("a", text);
  anchor.setAttribute("href", href);
  anchor.setAttribute("aria-label", label);
  return anchor;
}

/** @param {string} tag @param {(Node | string)[]} contents */
function holding(tag, ...contents) {
  const node = make(tag, "");
  node.append(...contents);
  return node;
}

/** @param {number} points */
const pointsText = (points) => `${points}`.replace(/(^0)?\.5$/, "½");

export class TournamentPage {
  #app;
  #code = "";
  /** @type {Map<string, Fields>} by number */
  #pairings = new Map();
  #chosenRow = "";
  #isAsking = false;
  #isComplete = false;

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    onPress("t-copy", () => copyFrom(find("t-link", HTMLInputElement)));
    onPress("t-enter", () => this.#enter());
    onPress("t-begin", () =>
      this.#organise("BEGIN", "Start now, with those who have entered?", "Start"),
    );
    onPress("t-cancel", () =>
      this.#organise("CANCEL", "End the tournament now, for everyone?", "End it"),
    );
    onPress("t-withdraw", async () => {
      if (await confirm("Withdraw? You forfeit whatever is left.", "Withdraw"))
        await app.entry.withdraw(this.#code);
      await this.#refresh();
    });
  }

  /** @param {import("../model/routes.js").Route} route */
  async open({ code }) {
    if (code !== this.#code) {
      this.#code = code;
      this.#pairings = new Map();
      this.#isComplete = this.#isAsking = false;
      element("t-body").hidden = true;
      setText(element("t-heading"), `Tournament ${code}`);
      setText(element("t-about"), "");
    }
    find("t-name", HTMLInputElement).value = this.#app.player.name;
    await this.#refresh();
  }

  tick() {
    if (!this.#isComplete) void this.#refresh();
  }

  async #enter() {
    const { player, entry } = this.#app;
    const name = find("t-name", HTMLInputElement).value.trim();
    if (name && !(await player.rename(name))) return;
    await entry.enter(this.#code);
    await this.#refresh();
  }

  /** @param {string} command @param {string} question @param {string} verb */
  async #organise(command, question, verb) {
    if (!(await confirm(question, verb))) return;
    const reply = await this.#app.connection.ask(`${command} ${this.#code}`);
    if (!reply.ok) toast(errorText(reply));
    await this.#refresh();
  }

  async #refresh() {
    if (this.#isAsking) return;
    const code = this.#code;
    this.#isAsking = true;
    const reply = await this.#app.connection.ask(`STANDINGS ${code}`);
    const hasPairings = reply.ok && (await this.#readPairings(code));
    if (code !== this.#code) return;
    this.#isAsking = false;
    this.#isComplete =
      reply.word === "NO_SUCH_TOURNAMENT" || (hasPairings && reply.fields.phase === "done");
    if (!reply.ok && reply.word !== "OFFLINE") setText(element("t-about"), errorText(reply));
    if (!reply.ok) return;
    this.#drawHead(reply.fields, reply.rows);
    this.#drawStandings(reply.rows);
    this.#drawCrosstable(reply.rows);
  }

  /** Reads pairings back to the oldest that is unread or was unfinished. @param {string} code */
  async #readPairings(code) {
    const known = this.#pairings;
    let oldest = 1;
    while (known.get(`${oldest}`)?.phase === "closed") oldest++;
    for (let page = ""; ;) {
      const { ok, rows, fields } = await this.#app.connection.ask(`PAIRINGS ${code} ${page}`);
      for (const row of rows) known.set(row.number ?? "", row);
      if (!ok || !(Number(fields.earlier) > oldest)) return ok;
      page = `earlier=${fields.earlier}`;
    }
  }

  /** @param {Fields} tournament @param {Fields[]} standings */
  #drawHead(tournament, standings) {
    const { player, entry, connection } = this.#app;
    const { phase, format, organiser } = tournament;
    const own = standings.find((row) => row.player === player.id);
    const isIn = own !== undefined && own.state !== "withdrawn";
    const isHere = isIn && entry.code === this.#code && own.state !== "absent";
    const isOpen = phase === "open" || (phase === "running" && format === "arena");
    const isOrganiser = Boolean(organiser) && organiser === player.id && phase !== "done";
    element("t-body").hidden = false;
    setText(element("t-heading"), tournamentTitle(tournament));
    setText(element("t-about"), `${tournamentTerms(tournament)} · ${tournamentState(tournament)}`);
    element("t-entering").hidden = phase === "done" || isHere || !(isIn || isOpen);
    element("t-name-label").hidden = player.id !== "" && player.name !== "";
    setText(element("t-enter"), isIn ? "Play on here" : "Enter");
    element("t-waiting").hidden = !isHere || phase === "done";
    element("t-withdraw").hidden = !isIn || phase === "done";
    element("t-begin").hidden = !isOrganiser || phase !== "open";
    element("t-cancel").hidden = !isOrganiser;
    element("t-wall").hidden = phase === "done";
    element("t-wall").setAttribute("href", `#/wall/${this.#code}`);
    const address = publicLink(this.#app, `#/tournament/${this.#code}`);
    if (find("t-link", HTMLInputElement).value !== address)
      find("t-link", HTMLInputElement).value = address;
    const server = `${new URL(address).hostname}:${connection.hello.port}`;
    const entering = connection.hello.members_only ? "--key YOUR_KEY --enter" : "--enter";
    const flags = phase === "done" ? "--standings" : entering;
    setText(element("t-command"), `ttt-client ${server} ${flags} ${this.#code}`);
  }

  /** @param {Fields[]} standings */
  #drawStandings(standings) {
    element("t-nobody").hidden = standings.length > 0;
    element("t-standings").parentElement?.toggleAttribute("hidden", standings.length === 0);
    showList(
      element("t-standings"),
      standings,
      (row) => {
        const name = labelOf(row, standings, this.#app.player.id);
        const state = row.game
          ? link(row.state ?? "", `#/watch/${row.game}`, `Watch ${name}`)
          : make("span", row.state === "waiting" ? "" : (row.state ?? ""), "faint");
        const cells = [row.points, `${row.wins}–${row.draws}–${row.losses}`, row.tiebreak];
        return holding(
          "tr",
          make("td", row.rank ?? ""),
          holding("td", make("bdi", name), " ", state),
          ...cells.map((text) => make("td", text ?? "")),
        );
      },
      (row) => `${standings.indexOf(row)}`,
    );
  }

  /** @param {Fields[]} standings */
  #drawCrosstable(standings) {
    const results = resultsOf(this.#pairings.values());
    const isLarge = standings.length > MOST_CROSSTABLE_ENTRANTS;
    element("t-cross").hidden = results.size === 0;
    const numbers = standings.map((_row, index) => `${index + 1}`);
    showList(
      element("t-columns"),
      [["Player", ...numbers]],
      (texts) => holding("tr", ...texts.map((text) => make("th", text))),
      () => "head",
    );
    showList(
      element("t-rows"),
      standings,
      (row) => {
        const label = `${standings.indexOf(row) + 1}. ${labelOf(row, standings, this.#app.player.id)}`;
        const name = make(isLarge ? "button" : "bdi", label);
        name.onclick = () => (
          (this.#chosenRow = row.entrant ?? ""),
          this.#drawCrosstable(standings)
        );
        const columns = !isLarge || row.entrant === this.#chosenRow ? standings : [];
        const cells = columns.map((column) => drawCell(row, column, results));
        return holding("tr", holding("th", name), ...cells);
      },
      (row) => `${standings.indexOf(row)}`,
    );
  }
}

/** @typedef {Map<string, {pairing: Fields, points: number}[]>} Results by two entrants' numbers */

/** @param {Iterable<Fields>} pairings @returns {Results} */
function resultsOf(pairings) {
  /** @type {Results} */
  const results = new Map();
  for (const pairing of pairings) {
    for (const [own, other] of ["xo", "ox"]) {
      const key = `${pairing[`${own}_entrant`]} ${pairing[`${other}_entrant`]}`;
      const points = Number(pairing[`${own}_wins`]) + Number(pairing.draws) / 2;
      if (!results.has(key)) results.set(key, []);
      results.get(key)?.push({ pairing, points });
    }
  }
  return results;
}

/** @param {Fields} row @param {Fields} column @param {Results} results */
function drawCell(row, column, results) {
  const cell = make("td", "", row === column ? "own" : "");
  for (const { pairing, points } of results.get(`${row.entrant} ${column.entrant}`) ?? []) {
    const isOver = pairing.phase === "closed";
    const text = isOver ? pointsText(points) : "…";
    const label = `${row.name} against ${column.name}: ${isOver ? text : "playing"}`;
    cell.append(link(text, `#/${isOver ? "replay" : "watch"}/${pairing.game}`, label), " ");
  }
  return cell;
}
