// One tournament: taking part, its standings, and its crosstable.
import { labelOf, tournamentState, tournamentTerms, tournamentTitle } from "../model/phrases.js";
import * as dom from "./dom.js";

const { make, setText } = dom;

const MOST_CROSSTABLE_ENTRANTS = 40; // with more, only the row that is chosen is drawn

/** @param {string} text @param {string} href @param {string} label */
function link(text, href, label) {
  const anchor = dom.link(href, "", text);
  anchor.setAttribute("aria-label", label);
  return anchor;
}

/** @param {Model} model */
export function tournamentPage(model) {
  const { player, entry, listings, dialogue } = model;
  let chosenRow = "";

  /** @param {string} command @param {string} text @param {string} verb */
  async function organise(command, text, verb) {
    const { code } = model.route;
    const { phase } = listings.standings(code).fields;
    const isStillAsked = () => listings.standings(code).fields.phase === phase;
    if (await dialogue.confirm(() => (isStillAsked() ? { text, verb } : undefined)))
      await model.command(`${command} ${code}`);
  }

  dom.onPress({
    "t-copy": () => dom.copyFrom(model, "t-link"),
    "t-enter": async () => {
      const { code } = model.route;
      const name = dom.input("t-name").value.trim();
      if (!name || (await player.rename(name))) await entry.join(code);
    },
    "t-begin": () => organise("BEGIN", "Start now, with those who have entered?", "Start"),
    "t-cancel": () => organise("CANCEL", "End the tournament now, for everyone?", "End it"),
    "t-withdraw": () => entry.withdraw(model.route.code),
  });

  /** @param {Fields[]} standings */
  function drawCrosstable(standings) {
    const results = resultsOf(listings.pairings(model.route.code).rows);
    const isLarge = standings.length > MOST_CROSSTABLE_ENTRANTS;
    dom.show({ "t-cross": results.size > 0 });
    const headings = ["Player", ...standings.map((_row, index) => `${index + 1}`)];
    dom.showList("t-columns", headings, (text) => make("th", "", text));
    dom.showList("t-rows", standings, (row, index) => {
      const name = make(
        isLarge ? "button" : "bdi",
        "",
        `${index + 1}. ${labelOf(row, standings, player.id)}`,
      );
      name.onclick = () => ((chosenRow = row.entrant ?? ""), model.onChange());
      const columns = !isLarge || row.entrant === chosenRow ? standings : [];
      return make(
        "tr",
        row.player === player.id ? "own-row" : "",
        make("th", "", name),
        ...columns.map((column) => drawCell(row, column, results)),
      );
    });
  }

  return () => {
    const { code } = model.route;
    const { isReady, trouble, fields, rows } = listings.standings(code);
    setText("t-heading", tournamentTitle({ tournament: code, ...fields }));
    setText("t-about", trouble || tournamentTerms(fields));
    dom.show({ "t-body": isReady, "t-nobody": rows.length === 0 });
    if (!isReady) return;
    setText("t-state", tournamentState(listings, code));
    dom.showList(
      "t-podium",
      fields.phase === "done"
        ? rows.filter((row) => Number(row.rank) <= 3 && row.points !== "0")
        : [],
      (row) =>
        make(
          "li",
          `place-${row.rank}`,
          dom.nameLink(row.name ?? "", row.player),
          make("span", "", make("b", "", row.rank ?? ""), `${row.points} points`),
        ),
    );
    drawTakingPart(model, fields, rows);
    drawCrosstable(rows);
    dom.showTable(
      "t-standings",
      rows.map((row) => {
        const name = labelOf(row, rows, player.id);
        const state = row.game
          ? link(row.state ?? "", `#/watch/${row.game}`, `${row.state}: watch ${name}`)
          : make("span", "faint", row.state === "waiting" ? "" : (row.state ?? ""));
        const who = make("span", "", dom.nameLink(name, row.player), " ", state);
        return [row.rank, who, row.points, `${row.wins}–${row.draws}–${row.losses}`, row.tiebreak];
      }),
      rows.findIndex((row) => row.player === player.id),
    );
  };
}

/** @param {Model} model @param {Fields} tournament @param {Fields[]} standings */
function drawTakingPart(model, { tournament: code, phase, format, organiser }, standings) {
  const { player, entry } = model;
  const { members_only } = model.link.hello;
  const own = standings.find((row) => row.player === player.id);
  const isIn = own !== undefined && own.state !== "withdrawn" && phase !== "done";
  const isHere = isIn && entry.codes.includes(code ?? "") && own.state !== "absent";
  const isOpen = phase === "open" || (phase === "running" && format === "arena");
  const isOrganiser = organiser === player.id && phase !== "done";
  dom.show({
    "t-entering": !isHere && (isIn || isOpen),
    "t-name-label": !player.id && !members_only,
    "t-waiting": isHere,
    "t-withdraw": isIn,
    "t-begin": isOrganiser && phase === "open",
    "t-cancel": isOrganiser,
    "t-wall": phase !== "done",
  });
  setText("t-enter", isIn ? "Play on here" : "Enter");
  dom.setValue("t-name", player.name);
  dom.element("t-wall").setAttribute("href", `#/wall/${code}`);
  const address = dom.publicLink(model, `#/tournament/${code}`);
  const server = dom.publicLink(model, members_only && phase !== "done" ? "#/login" : ".");
  dom.setValue("t-link", address);
  setText(
    "t-command",
    `ttt-client ${server} ${phase === "done" ? "--standings" : "--enter"} ${code}`,
  );
}

/** @typedef {Map<string, {pairing: Fields, points: number}[]>} Results by two entrants' numbers */

/** @param {Fields[]} pairings @returns {Results} */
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
  const cell = make("td", row === column ? "own" : "");
  for (const { pairing, points } of results.get(`${row.entrant} ${column.entrant}`) ?? []) {
    const isOver = pairing.phase === "closed";
    const text = isOver ? `${points}`.replace(/(^0)?\.5$/, "½") : "…";
    const label = `${row.name} against ${column.name}: ${isOver ? text : "playing…"}`;
    const href = `#/${isOver ? "replay" : "watch"}/${pairing.game}`;
    const lead =
      2 * points - Number(pairing.x_wins) - Number(pairing.o_wins) - Number(pairing.draws);
    const outcome = !isOver || lead === 0 ? "" : lead > 0 ? "won" : "lost";
    cell.append(
      make(
        "span",
        outcome,
        isOver && pairing.round === "0" ? text : link(text, href, `${label} ${outcome}`.trim()),
      ),
      " ",
    );
  }
  return cell;
}
