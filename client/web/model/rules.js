// Which game is played. The server names it in the fields `n`, `k` and, for any but the standard
// game, `rules`. Only this file knows which fields those are, so the rest pass a game's fields whole.

/** @typedef {import("./connection.js").Fields} Fields */

/** The options that follow a size or board string. @param {Fields} game @returns {string} */
export function rulesOptions({ k, rules }) {
  return rules ? `k=${k} rules=${rules}` : `k=${k}`;
}

/** What follows NEW to ask for a game on the same terms. @param {Fields} game @returns {string} */
export function sameTerms(game) {
  const { n, rated = "no", clock } = game;
  return `${n} ${rulesOptions(game)} rated=${rated}${clock ? ` clock=${clock}` : ""}`;
}

/** @param {Fields} game @returns {string} such as "4×4, 3 in a row" */
export function describeRules({ n, k, rules }) {
  return `${n}×${n}, ${k} in a row${rules ? `, ${rules}` : ""}`;
}

/**
 * The server judges every move. This only saves sending one that it is sure to refuse.
 * @param {Fields} game
 * @param {string} at "r,c"
 * @returns {boolean}
 */
export function mayPlayAt({ board, n }, at) {
  const [row, column] = at.split(",").map(Number);
  return board?.[row * Number(n) + column] === "B";
}
