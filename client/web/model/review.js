// Where a finished round was lost, worked out from what is known of each of its positions.
import { outcomeText, other } from "./phrases.js";
import { boardAfter, moverAt } from "./rules.js";
/** @import { Fields } from "./connection.js" */
/** @import { Engine } from "./engine.js" */

const QUICK_SIZE = 4;
const MOST_UNPROVEN_IN_A_ROW = 4;

/** @param {Fields | undefined} finding */
const isProven = (finding) => finding !== undefined && finding.value !== "UNKNOWN";

/** @param {string | undefined} value @param {string} mover */
const valueWord = (value, mover) =>
  ({ DRAW: "draw", UNKNOWN: "unproven", [`${mover}_WIN`]: "win" })[value ?? ""] ?? "loss";

export class Review {
  /** @type {(Fields | undefined)[]} by ply: `value`, `plies` and `best` */
  findings = [];
  /** @type {Map<number, string>} by the ply before the move */
  mistakes = new Map();
  /** @type {Fields[] | undefined} the rows of ANALYSE for the ply that is shown */
  cells;

  /**
   * Takes the engine's answers so far, and asks it for the next. The shown position's cells come
   * first. The rest are searched from the end, where proofs are quickest.
   * @param {Pick<Engine, "answer">} engine
   * @param {Fields} game
   * @param {string[]} moves
   * @param {number} shownPly
   */
  constructor(engine, game, moves, shownPly) {
    /** @param {"SOLVE" | "ANALYSE"} verb @param {number} ply @param {boolean} mayAsk */
    const answer = (verb, ply, mayAsk) =>
      engine.answer(verb, boardAfter(game, moves.slice(0, ply)), game, mayAsk, moves[ply - 1]);
    // A large empty board takes long and tells little, so it can wait.
    if (shownPly > 0 || Number(game.n) <= QUICK_SIZE) answer("ANALYSE", shownPly, true);
    for (let ply = moves.length; ply >= 0; ply--) {
      const next = this.findings[ply + 1];
      const known = [
        answer("ANALYSE", ply, false)?.fields,
        answer("SOLVE", ply, false)?.fields,
        next?.value === `${moverAt(ply)}_WIN` // a move that wins proves the ply before it
          ? { value: next.value, plies: `${Number(next.plies) + 1}`, best: moves[ply] }
          : undefined,
      ];
      // In Ultimate only the late game can be proven. Once a few positions in a row are not, each
      // earlier one would take its full time for nothing. A standard board is searched in full,
      // because an early position may have a provable win although later ones do not.
      const later = this.findings.slice(ply + 1, ply + 1 + MOST_UNPROVEN_IN_A_ROW);
      const isOutOfReach =
        game.rules &&
        later.filter((each) => each && !isProven(each)).length === MOST_UNPROVEN_IN_A_ROW;
      this.findings[ply] =
        known.find(isProven) ??
        known.find(Boolean) ??
        (isOutOfReach ? { value: "UNKNOWN" } : answer("SOLVE", ply, true)?.fields);
    }
    this.cells = answer("ANALYSE", shownPly, true)?.rows;
    this.#findMistakes(moves);
  }

  /**
   * Each proven value is compared with the proven one before it. Whoever is worse off has erred in
   * between, and their last move there is marked. An unproven position alone never shows an error.
   * @param {string[]} moves
   */
  #findMistakes(moves) {
    let earlier = "DRAW"; // so the first proof counts if it is a win for either side
    this.findings.forEach((finding, ply) => {
      if (!finding || !isProven(finding) || finding.value === earlier) return;
      const side = finding.value === "DRAW" ? earlier[0] : other(finding.value?.[0]);
      const at = moverAt(ply - 1) === side ? ply - 1 : ply - 2;
      const before = this.findings[at];
      earlier = finding.value ?? "";
      if (!before || ply === 0) return;
      const change = `${valueWord(before.value, side)} → ${valueWord(finding.value, side)}`;
      const advice = isProven(before) ? ` Better: ${before.best}` : "";
      this.mistakes.set(at, `${at + 1}. ${side} ${moves[at]}: ${change}.${advice}`);
    });
  }

  get uncheckedCount() {
    return [...this.findings].filter((finding) => !finding).length;
  }

  /** Only a proven move is named, as any other may lose. @param {number} ply */
  bestAt(ply) {
    return isProven(this.findings[ply]) ? this.findings[ply]?.best : undefined;
  }

  /** Wraps around to the first mistake. @param {number} ply @returns {number | undefined} */
  nextMistake(ply) {
    const all = [...this.mistakes.keys()];
    return all.find((each) => each > ply) ?? all[0];
  }

  /** @param {number} ply @returns {string} */
  positionText(ply) {
    const mistake = this.mistakes.get(ply);
    const finding = this.findings[ply];
    if (mistake && !isProven(finding)) return `The next move was the turning point: ${mistake}`;
    if (!finding || !isProven(finding)) return finding ? "Nothing is proven here." : "";
    if (finding.best === "none") return "";
    return `Best for ${moverAt(ply)}: ${finding.best}, ${outcomeText(finding, moverAt(ply))}.`;
  }

  /** @returns {string} what is left to check, or was left unproven */
  progressText() {
    const unproven = this.findings.filter((finding) => !isProven(finding)).length;
    const isClean = this.mistakes.size === 0;
    if (this.uncheckedCount > 0) return `Positions left to check: ${this.uncheckedCount}.`;
    if (unproven === 0) return isClean ? "No move changed the value." : "";
    return `${isClean ? "No proven mistake. " : ""}Positions unproven: ${unproven}.`;
  }
}
