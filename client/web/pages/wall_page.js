// Every running board of a tournament at once, beside its leaders, to fill a projector.
import { clockFace, labelOf, nameOf, tournamentState, tournamentTitle } from "../model/phrases.js";
import { historyOf, positionAfter, scoreOf } from "../model/replay.js";
import { movesOf } from "../model/rules.js";
import { Board } from "./board.js";
import { element, hasChanged, make, publicLink, setText, show, showList, showQr } from "./dom.js";

const LEADERS = 12;
const CAPTION_PX = 64;
const LINGER_MS = 3000; // for which a finished pairing keeps its place, at the least

/** A place on the wall. It remembers only which game it shows, and since when that is over. */
class Tile {
  code = "";
  endedMs = Infinity;
  #names = [make("p", ""), make("p", "")];
  #grid = Object.assign(make("div", "board bare"), { inert: true });
  #board = new Board(this.#grid);
  root = element("wall-boards").appendChild(
    make("a", "tile", this.#names[0], this.#grid, this.#names[1]),
  );

  /** @param {Fields} pairing @param {(givenMs: number) => number} countDown */
  show(pairing, countDown) {
    const isOver = this.root.classList.toggle("ended", this.endedMs !== Infinity);
    this.root.setAttribute("href", `#/${isOver ? "replay" : "watch"}/${this.code}`);
    this.#board.show(pairing, { last: pairing.at });
    ["X", "O"].forEach((mark, index) => {
      const key = mark.toLowerCase();
      const givenMs = Number(pairing[`${key}_ms`]);
      const time = isOver
        ? ""
        : ` · ${clockFace(pairing.turn === mark ? countDown(givenMs) : givenMs)}`;
      const points = Number(pairing[`${key}_wins`]) + Number(pairing.draws) / 2;
      this.#names[index].className =
        `side-${key}${!isOver && pairing.turn === mark ? " to-move" : ""}`;
      this.#names[index].replaceChildren(
        make("bdi", "", `${mark} ${nameOf(pairing, mark)}`),
        make("span", "", `${points}${time}`),
      );
    });
  }
}

/** @param {Model} model */
export function wallPage(model) {
  const { listings, now } = model;
  const wall = element("wall-boards");
  /** @type {Tile[]} */
  let tiles = [];

  /** A new game takes the place of one that has ended, so that the others stay where they are.
   * @param {Listing} listing of the running pairings @param {number} most how many can run at once */
  function drawTiles(listing, most) {
    const [running, { rules }] = [listing.rows, listing.fields];
    for (const tile of tiles)
      if (!running.some((row) => row.game === tile.code))
        tile.endedMs = Math.min(tile.endedMs, now());
    for (const { game = "" } of running) {
      if (tiles.some((tile) => tile.code === game)) continue;
      if (tiles.length < Math.max(most, running.length))
        tiles.push(Object.assign(new Tile(), { endedMs: -Infinity }));
      const free = tiles.find((tile) => now() - tile.endedMs >= LINGER_MS);
      if (free) Object.assign(free, { code: game, endedMs: Infinity });
      else listings.countDown(listing, LINGER_MS); // so that it is drawn once a place is free
    }
    for (const tile of tiles) {
      const live = running.find((row) => row.game === tile.code);
      const { game, rounds } = live ? { game: {}, rounds: [] } : historyOf(listings, tile.code);
      const last = rounds.length > 0 ? scoreOf(rounds) : undefined;
      const pairing =
        live ?? (last && { ...last, ...positionAfter(listings, game, movesOf(last)) });
      tile.root.classList.toggle("blank", !pairing);
      if (pairing) tile.show({ rules, ...pairing }, (ms) => listings.countDown(listing, ms));
    }
    // The number of columns that makes the boards largest.
    const count = Math.max(most, tiles.length, 1);
    const sizes = Array.from({ length: count }, (_each, index) =>
      Math.min(
        wall.clientWidth / (index + 1),
        wall.clientHeight / Math.ceil(count / (index + 1)) - CAPTION_PX,
      ),
    );
    wall.style.setProperty("--tile", `${Math.max(Math.floor(Math.max(...sizes)), 90)}px`);
  }

  return () => {
    const { code } = model.route;
    const { trouble, fields, rows } = listings.standings(code);
    const running = listings.runningPairings(code);
    if (hasChanged(element("wall"), code)) {
      tiles = [];
      wall.replaceChildren();
    }
    element("wall-back").setAttribute("href", `#/tournament/${code}`);
    setText("wall-heading", tournamentTitle({ tournament: code, ...fields }));
    setText("wall-state", trouble || `${tournamentState(listings, code)} · code ${code}`);
    showList("wall-leaders", fields.phase === "running" ? rows.slice(0, LEADERS) : rows, (row) =>
      make(
        "li",
        "",
        make("bdi", "", `${row.rank}. ${labelOf(row, rows, "")}`),
        make("span", "strong", row.points ?? ""),
      ),
    );
    const address = publicLink(model, `#/tournament/${code}`);
    show({
      "wall-join":
        fields.phase === "open" || (fields.phase === "running" && fields.format === "arena"),
    });
    showQr("wall-qr", address);
    setText("wall-link", address);
    element("wall").classList.toggle("no-boards", tiles.length + running.rows.length === 0);
    if (running.isReady) drawTiles(running, Math.floor(rows.length / 2));
  };
}
