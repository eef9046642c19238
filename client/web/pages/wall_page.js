// Every running board of a tournament at once, beside its leaders, to fill a projector.
import { Board } from "./board.js";
import { element, make, setText, showList } from "./dom.js";
import {
  clockFace,
  errorText,
  labelOf,
  nameOf,
  tournamentState,
  tournamentTitle,
} from "../model/phrases.js";

/** @typedef {import("../model/connection.js").Fields} Fields */

const REFRESH_MS = 400;
const LEADERS = 12;
const CAPTION_PX = 52;

class Tile {
  root = make("a", "", "tile");
  #names = [make("p", ""), make("p", "")];
  #grid = make("div", "", "board");
  #board = new Board(this.#grid);

  constructor() {
    this.#grid.inert = true;
    this.root.append(this.#names[0], this.#grid, this.#names[1]);
  }

  /** @param {Fields} pairing */
  show(pairing) {
    this.root.setAttribute("href", `#/watch/${pairing.game}`);
    this.#board.show(pairing.board ?? "", { last: pairing.at, line: pairing.line });
    ["X", "O"].forEach((mark, index) => {
      const key = mark.toLowerCase();
      const figures = `${pairing[`${key}_wins`]} · ${clockFace(Number(pairing[`${key}_ms`]))}`;
      this.#names[index].className = `side-${key}${pairing.turn === mark ? " to-move" : ""}`;
      this.#names[index].replaceChildren(
        make("bdi", `${mark} ${nameOf(pairing, mark)}`),
        make("span", figures),
      );
    });
  }
}

export class WallPage {
  #app;
  #code = "";
  #timer = 0;
  /** @type {Map<string, Tile>} by the game's code */
  #tiles = new Map();

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {import("../model/routes.js").Route} route */
  async open({ code }) {
    this.#code = code;
    element("wall-back").setAttribute("href", `#/tournament/${code}`);
    await this.#refresh();
  }

  close() {
    this.#code = "";
  }

  async #refresh() {
    const code = this.#code;
    if (!code) return;
    const { connection } = this.#app;
    const [running, standings] = await Promise.all([
      connection.ask(`PAIRINGS ${code} running=yes`),
      connection.ask(`STANDINGS ${code}`),
    ]);
    if (code !== this.#code) return;
    if (running.ok && standings.ok) this.#draw(standings.fields, standings.rows, running.rows);
    else setText(element("wall-state"), errorText(running.ok ? standings : running));
    clearTimeout(this.#timer);
    if (standings.fields.phase !== "done" && standings.word !== "NO_SUCH_TOURNAMENT")
      this.#timer = setTimeout(() => void this.#refresh(), REFRESH_MS);
  }

  /** @param {Fields} tournament @param {Fields[]} standings @param {Fields[]} pairings */
  #draw(tournament, standings, pairings) {
    setText(element("wall-heading"), tournamentTitle(tournament));
    setText(
      element("wall-state"),
      `${tournamentState(tournament)} · code ${tournament.tournament}`,
    );
    const leaders = tournament.phase === "running" ? standings.slice(0, LEADERS) : standings;
    showList(
      element("wall-leaders"),
      leaders,
      (row) => {
        const line = make("li", "");
        line.append(
          make("bdi", `${row.rank}. ${labelOf(row, standings, "")}`),
          make("span", row.points ?? "", "strong"),
        );
        return line;
      },
      (row) => `${leaders.indexOf(row)}`,
    );
    element("wall").classList.toggle("no-boards", tournament.phase !== "running");
    this.#drawTiles(pairings, Math.floor(standings.length / 2));
  }

  /**
   * A new game takes the place of one that has ended, so that the others stay where they are.
   * @param {Fields[]} pairings
   * @param {number} most how many games can run at once
   */
  #drawTiles(pairings, most) {
    const wall = element("wall-boards");
    const ended = [...this.#tiles].filter(([code]) => !pairings.some((row) => row.game === code));
    for (const pairing of pairings) {
      const code = pairing.game ?? "";
      const [old, tile] = this.#tiles.has(code)
        ? [code, this.#tiles.get(code)]
        : (ended.shift() ?? []);
      const shown = tile ?? new Tile();
      if (!tile) wall.append(shown.root);
      this.#tiles.delete(old ?? "");
      this.#tiles.set(code, shown);
      shown.root.classList.remove("ended");
      shown.show(pairing);
    }
    for (const [, tile] of ended) tile.root.classList.add("ended");
    // The number of columns that makes the boards largest.
    const count = Math.max(most, this.#tiles.size, 1);
    const sizes = Array.from({ length: count }, (_each, index) =>
      Math.min(
        wall.clientWidth / (index + 1),
        wall.clientHeight / Math.ceil(count / (index + 1)) - CAPTION_PX,
      ),
    );
    wall.style.setProperty("--tile", `${Math.max(Math.floor(Math.max(...sizes)), 90)}px`);
  }
}
