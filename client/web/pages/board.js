// A board of buttons. It is one stop for Tab, and the arrows move within it.
import { hasChanged, make, setText, shape } from "./dom.js";
import { outcomeSign, outcomeText } from "../model/phrases.js";
import { variantOf } from "../model/rules.js";
import { boardText, destinationOf, smallBoardOf } from "../model/ultimate.js";

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  #root;
  #onChoose;
  /** @type {HTMLElement[]} */
  #cells = [];
  #n = 0;
  #struck = "";
  #strike = shape("svg", { class: "strike", "aria-hidden": "true" });
  /** @type {HTMLElement[]} what lies over each small board of Ultimate */
  #covers = [];
  /** @type {Fields} */
  #position = {};

  /**
   * @param {HTMLElement} root
   * @param {(at: string, index: number) => void} [onChoose] gets the cell as "r,c", and its number
   */
  constructor(root, onChoose) {
    this.#root = root;
    this.#onChoose = onChoose;
    root.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (!step || !onChoose) return;
      event.preventDefault();
      const n = this.#n;
      const from = this.#cells.findIndex((cell) => cell.tabIndex === 0);
      this.#cells[
        ((Math.floor(from / n) + step[0] + n) % n) * n + ((from + step[1] + n) % n)
      ].focus();
    });
  }

  /**
   * @param {Fields} position
   * @param {{last?: string, best?: string, played?: string, playedSign?: string, pending?: string, turn?: string, isLocked?: boolean, outcomes?: Fields[]}} [extras] cells as "r,c"
   */
  show(
    position,
    {
      last,
      best,
      played,
      playedSign = "",
      pending,
      turn = "",
      outcomes,
      isLocked = !this.#onChoose,
    } = {},
  ) {
    const { board: marks = "", line = "", boards = "", legal = "" } = (this.#position = position);
    const hasSmallBoards = Boolean(variantOf(position)?.hasSmallBoards);
    if (marks.length !== this.#cells.length) this.#build(Math.sqrt(marks.length));
    this.#root.classList.toggle("locked", isLocked);
    this.#root.classList.toggle("ultimate", hasSmallBoards);
    if (hasChanged(this.#covers[0], marks)) this.#preview();
    this.#strikeThrough(line, hasSmallBoards ? 3 : this.#n);
    const playable = position.turn === "none" ? [] : legal.split(" ").map(smallBoardOf);
    this.#covers.forEach((cover, index) => {
      cover.dataset.mark = boards[index] ?? "B";
      cover.classList.toggle("playable", playable.includes(index));
      cover.classList.toggle("winning", line.includes(`${Math.floor(index / 3)},${index % 3}`));
    });
    this.#cells.forEach((cell, index) => {
      const at = cell.dataset.at ?? "";
      const [row, column] = at.split(",");
      cell.dataset.mark = at === pending ? turn : marks[index];
      const outcome = outcomes?.find((each) => each.at === at);
      const sign = at === played ? `${turn}${playedSign}` : at === best && played ? `${turn}!` : "";
      setText(cell.firstElementChild, outcome ? outcomeSign(outcome, turn, this.#n) : sign);
      cell.dataset.outcome = cell.textContent?.[0] ?? "";
      const words = [
        `row ${row}, column ${column}`,
        marks[index] === "B" ? "empty" : marks[index],
        cell.classList.toggle("last", at === last) && "last move",
        cell.classList.toggle("winning", !hasSmallBoards && line.includes(at)) && "winning line",
        boards && this.#describeInUltimate(at),
        cell.classList.toggle("pending", at === pending) && "your move, not yet confirmed",
        cell.classList.toggle("best", at === best) && "best move",
        cell.classList.toggle("played", at === played) && "the move that was played",
        sign,
        outcome && outcomeText(outcome, turn, this.#n),
      ];
      cell.setAttribute("aria-label", words.filter(Boolean).join(", "));
    });
  }

  /** @param {string} line its cells, or its small boards @param {number} across how many of those fit */
  #strikeThrough(line, across) {
    if (this.#struck === `${line} ${across}`) return;
    this.#struck = `${line} ${across}`;
    const cells = line
      .split(" ")
      .map((at) => at.split(",").map((each) => `${(100 * (Number(each) + 0.5)) / across}%`));
    const [[y1, x1], [y2, x2]] = [cells[0], cells[cells.length - 1]];
    this.#strike.replaceChildren(
      ...(line ? [shape("line", { x1, y1, x2, y2, pathLength: 1 })] : []),
    );
  }

  /** @param {string} at */
  #describeInUltimate(at) {
    const { boards = "", legal = "" } = this.#position;
    const state = { X: "won by X", O: "won by O", D: "drawn" }[boards[smallBoardOf(at)]];
    if (state) return `${boardText(smallBoardOf(at))} is ${state}`;
    return legal.includes(at)
      ? `sends the opponent to ${boardText(destinationOf(this.#position, at))}`
      : "not playable";
  }

  /** Shows where that cell would send the opponent. @param {string} [at] */
  #preview(at) {
    const isLegal =
      at && this.#position.legal?.includes(at) && !this.#root.classList.contains("locked");
    const destination = isLegal ? destinationOf(this.#position, at) : -1;
    this.#covers.forEach((cover, index) =>
      cover.classList.toggle(
        "next",
        index === destination || (destination === undefined && cover.dataset.mark === "B"),
      ),
    );
  }

  /** @param {number} n */
  #build(n) {
    this.#n = n;
    this.#cells = [];
    this.#root.replaceChildren();
    this.#root.style.setProperty("--n", `${n}`);
    for (let row = 0; row < n; row++) {
      const line = this.#root.appendChild(make("div", ""));
      line.setAttribute("role", "row");
      for (let column = 0; column < n; column++) {
        const holder = line.appendChild(make("div", ""));
        const cell = holder.appendChild(make("button", "cell"));
        cell.append(make("span", ""));
        holder.setAttribute("role", "gridcell");
        cell.dataset.at = `${row},${column}`;
        cell.tabIndex = this.#onChoose && row === n >> 1 && column === n >> 1 ? 0 : -1;
        cell.onclick = () => this.#onChoose?.(`${row},${column}`, row * n + column);
        cell.onpointerenter = () => this.#preview(cell.dataset.at);
        cell.onpointerleave = cell.onblur = () => this.#preview();
        cell.onfocus = () => {
          this.#cells.forEach((each) => (each.tabIndex = each === cell ? 0 : -1));
          this.#preview(cell.dataset.at);
        };
        this.#cells.push(cell);
      }
    }
    this.#covers = Array.from({ length: 9 }, () => make("div", "cover"));
    this.#root
      .appendChild(make("div", "covers", ...this.#covers))
      .setAttribute("aria-hidden", "true");
    this.#root.append(this.#strike);
  }
}
