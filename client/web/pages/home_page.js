// Starting a game, and the lists: your own games, and the public ones.
import { WEEK_S } from "./app.js";
import { element, find, linkItem, onSubmit, setText, showList, showSizes, toast } from "./dom.js";
import { dateText, nameOf, other, terms } from "../model/phrases.js";
import { codeIn, fragmentIn, routeOf } from "../model/routes.js";

/** @typedef {import("../model/connection.js").Fields} Fields */

const REFRESH_EVERY_TICKS = 2;

/** @param {string} id @returns {HTMLSelectElement} */
const menu = (id) => find(id, HTMLSelectElement);

/** @param {Fields} row */
const codeOf = (row) => row.game ?? "";

/** @param {Fields} row */
const awaitsYou = (row) =>
  (row.phase === "playing" && (row.turn === row.you || row.you === "both")) ||
  (row.offer !== undefined && row.offer_by !== row.you);

/** @param {Fields} row @returns {string} */
function opponentText(row) {
  if (row.phase === "waiting") return row.o_name ? `${row.x_name} and ${row.o_name}` : "Invitation";
  return row.you === "both" ? "On one screen" : nameOf(row, other(row.you));
}

/** @param {Fields} row @returns {string} */
function standingText(row) {
  const [own, theirs] = row.you === "O" ? [row.o_wins, row.x_wins] : [row.x_wins, row.o_wins];
  const state = row.phase === "playing" && !awaitsYou(row) ? "their turn · " : "";
  const draws = row.draws === "0" ? "" : `, ${row.draws} drawn`;
  const score = row.phase === "waiting" ? "not started" : `${own}–${theirs}${draws}`;
  return `${state}${score} · ${dateText(row.updated)} · ${terms(row)}`;
}

export class HomePage {
  #app;
  #ticks = 0;
  #pages = 1;

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    showSizes(menu("size"), menu("k"), 4, 3);
    menu("size").onchange = () =>
      showSizes(menu("size"), menu("k"), Number(menu("size").value), Number(menu("k").value));
    menu("preset").onchange = () => void (element("custom").hidden = menu("preset").value !== "");
    element("quick").onclick = () => void this.#start("anyone");
    element("invite").onclick = () => void this.#start("friend");
    element("computer").onclick = () => void this.#start("computer");
    element("self").onclick = () => void this.#start("self");
    element("older").onclick = () => void (this.#pages++, this.open());
    onSubmit("join-form", () => {
      const text = find("code", HTMLInputElement).value;
      const { page, key } = routeOf(fragmentIn(text));
      const code = codeIn(text);
      if (key || (page !== "home" && page !== "game")) app.go(fragmentIn(text));
      else if (code.length === 6) app.go(`#${code}`);
      else toast("A game’s code is six letters and digits, like K7QM3X.");
    });
  }

  async open() {
    await Promise.all([this.#showOwnGames(), this.#showPublicGames()]);
  }

  tick() {
    if (++this.#ticks % REFRESH_EVERY_TICKS === 0) void this.open();
  }

  /** @param {"anyone" | "friend" | "computer" | "self"} vs */
  async #start(vs) {
    const clock = menu("clock").value;
    const isRated = find("rated", HTMLInputElement).checked && (vs === "anyone" || vs === "friend");
    const options = [
      menu("preset").value || `${menu("size").value} k=${menu("k").value}`,
      `vs=${vs}`,
      clock && `clock=${clock}`,
      isRated && "rated=yes",
      !clock && !isRated && vs !== "anyone" && `hold=${WEEK_S}`,
      vs === "computer" && `level=${menu("level").value}`,
      vs === "self" && 'first=me other="Player 2"',
    ];
    const { seat, go, mayTurnAway } = this.#app;
    if ((await mayTurnAway()) && (await seat.start(options.filter(Boolean).join(" "))))
      go(`#${seat.code}`);
  }

  async #showOwnGames() {
    /** @type {Fields[]} */
    const rows = [];
    let earlier;
    for (let page = 0; this.#app.player.id && page < this.#pages; page++) {
      const reply = await this.#app.connection.ask(`GAMES ${earlier ? `earlier=${earlier}` : ""}`);
      if (!reply.ok) return;
      rows.push(...reply.rows);
      earlier = reply.fields.earlier;
      if (!earlier) break;
    }
    element("older").hidden = !earlier;
    element("no-own-games").hidden = rows.length > 0;
    const waiting = rows.filter(awaitsYou);
    setText(
      element("waiting-count"),
      waiting.length > 0 ? `${waiting.length} waiting for you` : "",
    );
    showList(
      element("own-games"),
      [...waiting, ...rows.filter((row) => !awaitsYou(row))],
      (row) =>
        row.phase === "closed"
          ? linkItem(opponentText(row), standingText(row), "Replay", `#/replay/${row.game}`)
          : linkItem(
              opponentText(row),
              standingText(row),
              awaitsYou(row) ? "Your turn" : "Open",
              `#${row.game}`,
            ),
      codeOf,
    );
  }

  async #showPublicGames() {
    const { ok, rows } = await this.#app.connection.ask("LIST");
    if (!ok) return;
    element("no-games").hidden = rows.length > 0;
    showList(
      element("games"),
      rows,
      (row) =>
        row.phase === "waiting"
          ? linkItem(row.name ?? "", terms(row), "Join", `#${row.game}`)
          : linkItem(
              `${nameOf(row, "X")} vs ${nameOf(row, "O")}`,
              terms(row),
              "Watch",
              `#/watch/${row.game}`,
            ),
      codeOf,
    );
  }
}
