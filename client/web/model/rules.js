// Which game is played. The server names it in the fields `n`, `k` and, for any but the standard
// game, `rules`. Only this file knows which fields those are, so the rest pass a game's fields whole.
import { EXPLANATION, targetText } from "./ultimate.js";

export const WEEK_S = 7 * 86400; // for which the page's untimed games are held

export const ULTIMATE = { n: "9", k: "3", rules: "ultimate" };

/** @type {Record<string, {title: string, explanation: string, hasSmallBoards: boolean} | undefined>} */
const VARIANTS = {
  ultimate: { title: "Ultimate", explanation: EXPLANATION, hasSmallBoards: true },
};

/** Nothing for the standard game, or for rules that this page does not know. @param {Fields} game */
export const variantOf = ({ rules = "" }) => VARIANTS[rules];

/** The boards that are offered first. @type {Fields[]} */
export const PRESETS = [
  { n: "3", k: "3" },
  { n: "5", k: "4" },
  { n: "7", k: "5" },
  { n: "9", k: "5" },
  ULTIMATE,
];

/** The options that follow a board string. @param {Fields} game @param {string} [last] move */
export const rulesOptions = ({ k, rules }, last) =>
  rules ? `rules=${rules}${last ? ` last=${last}` : ""}` : `k=${k}`;

/** How NEW, TOURNAMENT and RANKING name the game. @param {Fields} game @returns {string} */
export const rulesWords = ({ n, k, rules }) => rules ?? `${n} k=${k}`;

/** What follows NEW to ask for a game on the same terms. @param {Fields} game @returns {string} */
export function sameTerms(game) {
  const { rated = "no", clock } = game;
  return `${rulesWords(game)} rated=${rated}${clock ? ` clock=${clock}` : ""}`;
}

/** What follows NEW for a game on those terms that waits for its players, if it can. @param {Fields} game */
export const heldTerms = (game) =>
  `${sameTerms(game)}${game.clock || game.rated === "yes" ? "" : ` hold=${WEEK_S}`}`;

/** @param {Fields} game @returns {string} such as "4×4, 3 in a row" */
export function describeRules({ n, k, rules }) {
  return variantOf({ rules })?.title ?? rules ?? `${n}×${n}, ${k} in a row`;
}

/**
 * The server judges every move. This only saves sending one that it is sure to refuse.
 * @param {Fields} game
 * @param {string} at "r,c"
 * @returns {string} why the cell cannot be played, if so
 */
export function objectionTo(game, at) {
  const [row, column] = at.split(",").map(Number);
  if (game.board?.[row * Number(game.n) + column] !== "B") return "That space is already taken!";
  return game.legal === undefined || game.legal.includes(at) ? "" : `Play in ${targetText(game)}.`;
}

/** The id of the player against whom you play, if there is one. @param {Fields} game */
export const opponentOf = ({ you, x_player, o_player }) =>
  you === "X" ? o_player : you === "O" ? x_player : undefined;

/** @param {Fields} round @returns {string[]} */
export const movesOf = (round) => (round.moves ? round.moves.split(" ") : []);

/** A "ply" is the position after so many moves. @param {number} ply */
export const moverAt = (ply) => (ply % 2 ? "O" : "X");

/** @param {Fields} game @param {string[]} moves @returns {string} X, O or B for each cell */
export function boardAfter({ n }, moves) {
  const cells = Array(Number(n) ** 2).fill("B");
  moves.forEach((at, ply) => {
    const [row, column] = at.split(",").map(Number);
    cells[row * Number(n) + column] = moverAt(ply);
  });
  return cells.join("");
}
