// A board of buttons. It is one stop for Tab, and the arrows move within it.
/** @import { Fields } from "../model/connection.js" */
import { make, setText } from "./dom.js";
import { outcomeSign, outcomeText } from "../model/phrases.js";

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  #root;
  #onChoose;
  /** @type {HTMLElement[]} */
  #cells = [];
  #n = 0;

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
   * @param {string} marks X, O or B for each cell
   * @param {{last?: string, line?: string, best?: string, pending?: string, turn?: string, isLocked?: boolean, outcomes?: Fields[]}} [extras] cells as "r,c"
   */
  show(
    marks,
    { last, line = "", best, pending, turn = "", outcomes, isLocked = !this.#onChoose } = {},
  ) {
    if (marks.length !== this.#cells.length) this.#build(Math.sqrt(marks.length));
    this.#root.classList.toggle("locked", isLocked);
    this.#cells.forEach((cell, index) => {
      const at = cell.dataset.at ?? "";
      const [row, column] = at.split(",");
      cell.dataset.mark = at === pending ? turn : marks[index];
      const outcome = outcomes?.find((each) => each.at === at);
      setText(cell.firstElementChild, outcome ? outcomeSign(outcome, turn) : "");
      cell.dataset.outcome = cell.textContent?.[0] ?? "";
      const words = [
        `row ${row}, column ${column}`,
        marks[index] === "B" ? "empty" : marks[index],
        cell.classList.toggle("last", at === last) && "last move",
        cell.classList.toggle("winning", line.includes(at)) && "winning line",
        cell.classList.toggle("pending", at === pending) && "your move, not yet confirmed",
        cell.classList.toggle("best", at === best) && "best move",
        outcome && outcomeText(outcome, turn),
      ];
      cell.setAttribute("aria-label", words.filter(Boolean).join(", "));
    });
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
        cell.onfocus = () =>
          this.#cells.forEach((each) => (each.tabIndex = each === cell ? 0 : -1));
        this.#cells.push(cell);
      }
    }
  }
}
