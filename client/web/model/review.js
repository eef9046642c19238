// Where a finished round was lost. It asks about the round's positions one at a time, and touches
// no document. A "ply" is the position after so many moves.
import { boardAfter } from "./history.js";
import { errorText, outcomeText, other } from "./phrases.js";
import { rulesOptions } from "./rules.js";

/** @typedef {import("./connection.js").Fields} Fields */
/** @typedef {import("./connection.js").Message} Message */

const QUICK_SIZE = 4;

/** @param {number} ply */
export const moverAt = (ply) => (ply % 2 ? "O" : "X");

/** @param {Fields | undefined} finding */
const isProven = (finding) => finding !== undefined && finding.value !== "UNKNOWN";

/** @param {string | undefined} value @param {string} mover */
const valueWord = (value, mover) =>
  ({ DRAW: "draw", UNKNOWN: "unproven", [`${mover}_WIN`]: "win" })[value ?? ""] ?? "loss";

export class Review {
  onChange = () => {};
  /** @type {(Fields | undefined)[]} by ply: `value`, `plies` and `best` */
  findings = [];
  /** @type {(Fields[] | undefined)[]} by ply: the rows of ANALYSE */
  cells = [];
  error = "";

  #ask;
  #round;
  /** @type {number | undefined} */
  #shownPly;
  #isAsking = false;

  /**
   * @param {(command: string) => Promise<Message>} ask
   * @param {{game: import("./connection.js").Fields, moves: string[]}} round
   */
  constructor(ask, round) {
    this.#ask = ask;
    this.#round = round;
  }

  /** Goes on until all is known, or it is paused. The shown position's cells come first.
   * @param {number} shownPly */
  async run(shownPly) {
    this.#shownPly = shownPly;
    if (this.#isAsking) return;
    this.#isAsking = true;
    this.error = "";
    while (this.#shownPly !== undefined && (await this.#askOne(this.#shownPly))) this.onChange();
    this.#isAsking = false;
    this.onChange();
  }

  pause() {
    this.#shownPly = undefined;
  }

  /** Works back from the end, where proofs are quickest. @param {number} shownPly */
  async #askOne(shownPly) {
    const { game, moves } = this.#round;
    const n = Number(game.n);
    let unknown = moves.length;
    while (unknown >= 0 && this.findings[unknown]) unknown--;
    // A large empty board takes long and tells little, so it can wait.
    const wantsCells = !this.cells[shownPly] && (shownPly > 0 || n <= QUICK_SIZE || unknown < 0);
    const ply = wantsCells ? shownPly : unknown;
    if (ply < 0) return false;
    const board = boardAfter(n, moves.slice(0, ply));
    const reply = await this.#ask(
      `${wantsCells ? "ANALYSE" : "SOLVE"} ${board} ${rulesOptions(game)}`,
    );
    if (!reply.ok) this.error = errorText(reply);
    if (reply.ok && wantsCells) this.cells[ply] = reply.rows;
    if (reply.ok) this.#record(ply, reply.fields);
    return reply.ok;
  }

  /**
   * A proof is kept even if a later search misses it. A move that wins proves the ply before it.
   * @param {number} ply
   * @param {Fields} finding
   */
  #record(ply, finding) {
    if (isProven(finding) || !isProven(this.findings[ply])) this.findings[ply] = finding;
    if (ply === 0 || finding.value !== `${moverAt(ply - 1)}_WIN`) return;
    if (isProven(this.findings[ply - 1])) return;
    const plies = `${Number(finding.plies) + 1}`;
    this.findings[ply - 1] = { value: finding.value, plies, best: this.#round.moves[ply - 1] };
  }

  /**
   * Describes a move that changed the proven value, or turned an unproven position into a loss.
   * @param {number} ply before the move
   * @returns {{change: string, advice: string} | undefined}
   */
  mistakeAt(ply) {
    const [before, after] = [this.findings[ply], this.findings[ply + 1]];
    const mover = moverAt(ply);
    if (!before || !after || before.value === after.value) return undefined;
    const hasLost = after.value === `${other(mover)}_WIN`;
    if (!hasLost && (after.value !== "DRAW" || before.value !== `${mover}_WIN`)) return undefined;
    const verb = isProven(before) ? "Better" : "Try";
    return {
      change: `${valueWord(before.value, mover)} → ${valueWord(after.value, mover)}`,
      advice: before.best === this.#round.moves[ply] ? "" : `${verb}: ${before.best}`,
    };
  }

  /** Wraps around to the first mistake. @param {number} ply @returns {number | undefined} */
  nextMistake(ply) {
    const all = [...this.#round.moves.keys()].filter((each) => this.mistakeAt(each));
    return all.find((each) => each > ply) ?? all[0];
  }

  /** @param {number} ply @returns {string} */
  positionText(ply) {
    const finding = this.findings[ply];
    if (!finding) return this.error ? "" : "Searching…";
    if (finding.best === "none") return "";
    return `Best for ${moverAt(ply)}: ${finding.best}, ${outcomeText(finding, moverAt(ply))}.`;
  }

  /** @returns {string} what is left to check, or was left unproven */
  progressText() {
    const known = this.findings.filter(Boolean);
    const left = this.#round.moves.length + 1 - known.length;
    const unproven = known.filter((finding) => !isProven(finding)).length;
    if (this.error || left > 0) return this.error || `Positions left to check: ${left}.`;
    const isClean = this.nextMistake(0) === undefined;
    if (unproven === 0) return isClean ? "No move changed the value." : "";
    return `${isClean ? "No proven mistake. " : ""}Positions unproven: ${unproven}.`;
  }
}
