// Words for the small boards of Ultimate, which are numbered row by row. The server's `boards` and
// `legal` say how they stand, so the only rule here is where a move would send the opponent.

const NAMES =
  "top left,top middle,top right,middle left,centre,middle right,bottom left,bottom middle,bottom right".split(
    ",",
  );
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];

export const EXPLANATION =
  "Three in a row wins a small board, and three small boards in a row win the round (failing that, most boards win). " +
  "Where you play in a small board sends your opponent to the small board in the same place. " +
  "If that one is won or full, they may play in any open one.";

/** @param {string} at "r,c" */
export const smallBoardOf = (at) =>
  3 * Math.floor(Number(at[0]) / 3) + Math.floor(Number(at[2]) / 3);

/** @param {number | undefined} smallBoard nothing for any */
export const boardText = (smallBoard) =>
  smallBoard === undefined ? "any open board" : `the ${NAMES[smallBoard]} board`;

/** @param {Fields} position */
export function targetText({ legal = "" }) {
  const boards = new Set(legal.split(" ").map(smallBoardOf));
  return boardText(boards.size === 1 ? [...boards][0] : undefined);
}

/** The small board that a legal move sends the opponent to, or nothing for any.
 * @param {Fields} position @param {string} at */
export function destinationOf({ board = "", boards = "", turn }, at) {
  const place = 3 * (Number(at[0]) % 3) + (Number(at[2]) % 3);
  const corner = 27 * Math.floor(place / 3) + 3 * (place % 3);
  const marks = [0, 1, 2, 9, 10, 11, 18, 19, 20].map((step) => board[corner + step]);
  if (smallBoardOf(at) === place) marks[place] = turn ?? "";
  const isWon = LINES.some((line) => [...line].every((each) => marks[Number(each)] === turn));
  return boards[place] === "B" && marks.includes("B") && !isWon ? place : undefined;
}
