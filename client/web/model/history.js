// Reading finished rounds: a position at any move, and the score of a series.

/** @typedef {import("./connection.js").Fields} Fields */

/** @param {Fields} round @returns {string[]} */
export const movesOf = (round) => (round.moves ? round.moves.split(" ") : []);

/** @param {number} n @param {string[]} moves @returns {string} X, O or B for each cell */
export function boardAfter(n, moves) {
  const cells = Array(n * n).fill("B");
  moves.forEach((at, ply) => {
    const [row, column] = at.split(",").map(Number);
    cells[row * n + column] = ply % 2 ? "O" : "X";
  });
  return cells.join("");
}

/**
 * Counts wins by the marks of the last round, as marks swap each round and names may change.
 * @param {Fields[]} rounds
 * @returns {Fields}
 */
export function scoreOf(rounds) {
  const last = rounds[rounds.length - 1];
  const score = { x_wins: 0, o_wins: 0, draws: 0 };
  for (const { result, round } of rounds) {
    const isSwapped = (Number(last.round) - Number(round)) % 2 === 1;
    score[result === "DRAW" ? "draws" : (result === "X_WIN") === isSwapped ? "o_wins" : "x_wins"]++;
  }
  return { ...last, x_wins: `${score.x_wins}`, o_wins: `${score.o_wins}`, draws: `${score.draws}` };
}
