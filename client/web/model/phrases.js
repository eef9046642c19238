// What the page says about a game, from the protocol's fields.
import { describeRules, movesOf } from "./rules.js";
import { smallBoardOf, targetText } from "./ultimate.js";

/** @param {string | undefined} mark @returns {string} */
export const other = (mark) => (mark === "X" ? "O" : "X");

/**
 * Returns a player's name, with their id if the other player has the same name.
 * @param {Fields} game
 * @param {string | undefined} mark
 * @returns {string}
 */
export function nameOf(game, mark) {
  const [name = "", id] =
    mark === "X" ? [game.x_name, game.x_player] : [game.o_name, game.o_player];
  return id && game.x_name === game.o_name && game.x_player !== game.o_player
    ? `${name} (${id})`
    : name;
}

/** @param {number} seconds @returns {string} */
export function duration(seconds) {
  const [size, unit] =
    seconds >= 172800
      ? [86400, "day"]
      : seconds >= 7200
        ? [3600, "hour"]
        : seconds >= 60 && (seconds >= 600 || seconds % 60 === 0)
          ? [60, "minute"]
          : [1, "second"];
  const count = Math.round(seconds / size);
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}

/** @param {Fields} game @returns {string} */
export function terms(game) {
  const { clock, rated } = game;
  const [base, increment] = clock?.split("+") ?? [];
  return [
    describeRules(game),
    base && `${duration(Number(base))} each${increment ? ` + ${increment} s a move` : ""}`,
    rated === "yes" && "rated",
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {Fields} game @returns {string} */
export function score(game) {
  return `${game.x_wins} for ${nameOf(game, "X")}, ${game.o_wins} for ${nameOf(game, "O")}, ${game.draws} drawn`;
}

/** @param {Fields} game @param {string | undefined} winner @returns {string} said of the loser */
function tallyText({ boards }, winner) {
  const [fewer, more] = [other(winner), winner].map(
    (mark) => [...(boards ?? "")].filter((each) => each === mark).length,
  );
  return `won fewer small boards${boards ? `, ${fewer} to ${more}` : ""}`;
}

/** @param {Fields} game @returns {string} */
export function result(game) {
  const status = game.result ?? game.status;
  if (status === "DRAW") {
    if (game.reason !== "agreed") return "A draw.";
    return game.dead ? "A draw: nobody could win any more." : "A draw, by agreement.";
  }
  const winner = status?.[0];
  /** @type {Fields} */
  const causes = {
    resign: "resigned",
    time: "ran out of time",
    abandoned: "did not come back",
    no_start: "could not be started",
    crashed: "crashed",
    too_slow: "was too slow",
    illegal: "made no legal move",
  };
  const cause =
    game.reason === "count" ? tallyText(game, winner) : causes[game.fault ?? game.reason ?? ""];
  const loser = game.you === other(winner) ? "You" : nameOf(game, other(winner));
  const victor = game.x_name === game.o_name && game.you === "both" ? winner : nameOf(game, winner);
  return (
    (cause ? `${loser} ${cause}. ` : "") + (game.you === winner ? "You win!" : `${victor} wins!`)
  );
}

/** @param {Fields} game @returns {string} */
export function stateOfPlay(game) {
  if (game.phase === "over") return result(game);
  if (game.left) return "The game is over.";
  if (game.phase === "waiting") {
    if (game.tournament) return "The first round is about to start…";
    if (game.o_name)
      return `Waiting for ${game.absent === "guest" ? game.o_name : game.x_name} to come back…`;
    if (game.invite) return "Waiting for an answer…";
    return game.vs === "anyone" ? "Waiting for an opponent…" : "Waiting for a friend to join…";
  }
  if (game.turn === "none") return "";
  if (game.you === "both") return `${game.turn}’s turn`;
  return game.turn === game.you ? "Your turn" : `${nameOf(game, game.turn)}’s turn`;
}

/** @param {Fields} game @returns {string} about its latest move */
export function moveText(game) {
  const moves = game.moves?.split(" ") ?? [];
  const mark = moves.length % 2 ? "X" : "O";
  const [row, column] = moves[moves.length - 1].split(",");
  const who = mark === game.you ? "You" : nameOf(game, mark);
  const where = game.legal && game.turn !== "none" ? `, in ${targetText(game)}` : "";
  const captured =
    game.boards && game.boards[smallBoardOf(`${row},${column}`)] === mark
      ? ", and won that small board"
      : "";
  return `${who} played row ${row}, column ${column}${captured}. ${stateOfPlay(game)}${where}`.trim();
}

/** @type {Fields} */
const OFFERS = { draw: "a draw", again: "another round", undo: "to take a move back" };

/** @param {string} name @param {string | undefined} kind */
const offerText = (name, kind) =>
  `${name} ${kind === "undo" ? "asks" : "offers"} ${OFFERS[kind ?? ""]}.`;

/** On a small phone the rules are out of view, so the first moves come with the main one. @param {Fields} game */
function whereToPlay(game) {
  const isNew = game.round === "1" && movesOf(game).length < 4;
  return `Play is in ${targetText(game)}.${isNew ? " A move’s place in its small board picks the next board." : ""}`;
}

/** A name that leaves room for the rest of a sentence on a phone. @param {Fields} game @param {string | undefined} mark */
const briefName = (game, mark) => nameOf(game, mark).replace(/^(.{11}).{2,}$/su, "$1…");

/** @param {Fields} game @param {number} waitMs until the round can be claimed, or the seat is lost */
function absenceText(game, waitMs) {
  const away = `${briefName(game, game.away)} is away.`;
  if (!game.hold)
    return game.tournament ? away : `${away} The seat is kept for ${clockFace(waitMs)}.`;
  if (game.claim)
    return `${away} You can claim the round${waitMs > 0 ? ` in ${clockFace(waitMs)}` : ""}.`;
  return `${away} The game is kept${game.adjourned || game.phase !== "playing" ? ", and you can leave too" : ""}.`;
}

/** @param {Fields} game @param {number} waitMs @returns {string} */
export function advice(game, waitMs) {
  const isDead = game.dead && game.phase === "playing";
  if (game.tournament && game.phase === "over")
    return game.left ? "The pairing is over." : "The next round starts by itself.";
  if (game.left)
    return game.left + (game.phase === "waiting" ? "" : ` Final score: ${score(game)}.`);
  if (game.you === "none") return game.phase === "waiting" ? "" : "You are watching.";
  if (game.agreed) return `The next round starts when ${briefName(game, game.away)} is back.`;
  if (isDead && game.offer === "draw") return "Nobody can win any more, so a draw is proposed.";
  if (game.offer && game.offer_by === game.you)
    return `You have ${game.offer === "undo" ? "asked" : "offered"} ${OFFERS[game.offer]}.`;
  if (game.offer) return offerText(briefName(game, game.offer_by), game.offer);
  if (isDead) return "Nobody can win any more.";
  if (game.away) return absenceText(game, waitMs);
  return game.legal && game.phase === "playing" ? whereToPlay(game) : "";
}

/** @param {Fields} game @param {boolean} resigns if a round is running @returns {string} */
export function leavingText({ phase, tournament, rated }, resigns) {
  if (tournament) return "Leaving resigns this round. You stay in the tournament. Leave?";
  if (phase === "waiting") return "Withdraw from this game?";
  if (phase !== "playing" || !resigns) return "Leaving ends the game that you are in. Leave?";
  return `Leaving resigns this ${rated ? "rated " : ""}round, and ends the series. Leave?`;
}

/** @param {Fields} event LEFT @param {Fields} game @returns {string} */
export const leftText = ({ mark = "none" }, game) =>
  mark === "none" || mark === game.you ? "The game has ended." : `${nameOf(game, mark)} has left.`;

/** @param {string} word @param {Fields} event @param {Fields} game @returns {string} */
export function newsText(word, event, game) {
  const name = event.mark === "none" ? "The other player" : nameOf(game, event.mark);
  /** @type {Record<string, (() => string) | undefined>} */
  const texts = {
    START: () => `Round ${game.round}: ${nameOf(game, "X")} is X${game.from ? "" : " and starts"}.`,
    END: () => result(game),
    UNDONE: () => "A move was taken back.",
    OFFER: () => offerText(name, event.kind),
    DECLINED: () => `${name} declines the draw.`,
    CANCELLED: () =>
      `${name} ${game.offer_by === event.mark ? "withdraws" : "declines"} the offer.`,
    AWAY: () => `${name} is away.`,
    BACK: () => `${name} is back.`,
    RENAMED: () => `${name} is now called ${event.name}.`,
    VACATED: () => "Your guest has gone, and the seat is free again.",
    LEFT: () => leftText(event, game),
    CLOSED: () => "The pairing was ended, and this round does not count.",
    SAY: () => `${event.name}: ${event.text}`,
  };
  return texts[word]?.() ?? "";
}

/** These replace server errors that mention commands, which web users never see. @type {Fields} */
const ERRORS = {
  OFFLINE: "That needs the server, which is not connected just now.",
  STORAGE: "The server cannot save just now. Nothing is lost, and the clocks stand still.",
  NO_GAME: "You are no longer in that game.",
  NO_SUCH_GAME: "That game is no longer open, or the code is wrong.",
  GAME_FULL: "Someone else has taken the seat.",
  GAME_OVER: "This round is over.",
  NOT_OVER: "This round is not over yet.",
  IN_GAME: "Not while you are in the middle of a round against a person.",
  HOLDS_SEATS: "Leave all of your unfinished games first.",
  NOT_LOGGED_IN: "This browser is not logged in as a player.",
  STALE: "The game has just changed, so that was not done.",
  BAD_KEY: "No player has that key. Check it, or ask the server’s operator for a new one.",
};

/** @param {{word: string, sentence?: string}} reply @returns {string} */
export const errorText = ({ word, sentence = "" }) => ERRORS[word] ?? sentence;

/** @param {number} ms @returns {string} */
export function clockFace(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {string | undefined} unixTime @returns {string} */
export const dateText = (unixTime) =>
  new Date(Number(unixTime) * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });

/** @param {Fields} row @returns {string} */
export const ratingText = (row) => `${row.rating}${row.uncertain ? "?" : ""}`;

/** @param {string | undefined} chance X's @param {string | undefined} mark */
const chanceFor = (chance, mark) => (mark === "X" ? Number(chance) : 100 - Number(chance));

/** A search may find a long win before a shorter one, except for the shortest and on 3×3.
 * @param {string} plies @param {number} n */
const isExact = (plies, n) => Number(plies) <= 4 || n === 3;

/**
 * Describes a move for the side that makes it. The number counts only the winner's moves.
 * @param {Fields} outcome `value`, `plies` and `chance`
 * @param {string} mover
 * @param {number} n the board's size
 * @returns {string}
 */
export function outcomeText({ value, plies, chance }, mover, n) {
  if (!plies)
    return value === "DRAW"
      ? "holds the draw"
      : `an estimated chance of ${chanceFor(chance, mover)}%`;
  return `${value === `${mover}_WIN` ? "wins" : "lost"} in ${isExact(plies, n) ? "" : "at most "}${Math.ceil(Number(plies) / 2)}`;
}

/** @param {Fields} answer to SOLVE @param {Fields} game @returns {string} */
export const hintText = (answer, { turn = "", n }) =>
  `Hint: ${answer.best}, ${outcomeText(answer, turn, Number(n))}.`;

/** A cell-sized outcomeText. @param {Fields} outcome @param {string} mover @param {number} n @returns {string} */
export function outcomeSign({ value, plies, chance }, mover, n) {
  if (!plies) return value === "DRAW" ? "=" : `${chanceFor(chance, mover)}%`;
  return `${value === `${mover}_WIN` ? "W" : "L"}${isExact(plies, n) ? Math.ceil(Number(plies) / 2) : ""}`;
}

/** @type {Fields} */
export const VERDICT_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Fields} judged a JUDGED row */
export const isBlamed = ({ verdict = "" }) => verdict in VERDICT_SIGNS;

/** @param {Fields} judged */
export const costOf = ({ before, after, mark }) => chanceFor(before, mark) - chanceFor(after, mark);

/** @param {Fields} judged @returns {string} */
export function verdictText({ ply, mark, at, verdict = "" }) {
  const phrase =
    { best: "the best move", good: "good", inaccuracy: "an inaccuracy" }[verdict] ?? `a ${verdict}`;
  return `${ply}. ${mark} at ${at} was ${phrase}.`;
}

/** @param {Fields} judged @param {boolean} hidesBest @returns {string} */
export function reasonText(judged, hidesBest) {
  const { mark, before, after, proven, best = "", text = "" } = judged;
  const change = `${isBlamed(judged) ? `${proven || Number(before) % 100 === 0 ? "" : "about "}${chanceFor(before, mark)}% → ` : ""}${chanceFor(after, mark)}%`;
  return [
    hidesBest ? text.replace(best, "another cell") : text,
    isBlamed(judged) && !hidesBest && `Better: ${best}.`,
    `${mark}’s chance: ${change} (${proven ? "proven" : Number(after) % 100 ? "an estimate" : "the result is proven"}).`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Fields} row with `your_wins` and so on @returns {string} */
export const recordText = (row) =>
  `${row.your_wins} won, ${row.your_losses} lost, ${row.your_draws} drawn`;

/**
 * A name in a table, with the id if another row has the same.
 * @param {Fields} row
 * @param {Fields[]} rows
 * @param {string} ownId
 * @returns {string}
 */
export function labelOf(row, rows, ownId) {
  const isShared = rows.some((each) => each !== row && each.name === row.name);
  const note = row.player === ownId ? "you" : isShared && row.player !== "none" && row.player;
  return note ? `${row.name} (${note})` : (row.name ?? "");
}

/** @param {Fields} tournament @returns {string} */
export const tournamentTitle = ({ title, tournament }) => title || `Tournament ${tournament}`;

/** @param {Fields} tournament @returns {string} */
export function tournamentTerms(tournament) {
  const { format, minutes, rounds, opening } = tournament;
  return [
    format === "arena" ? `Arena of ${duration(60 * Number(minutes))}` : "Round robin",
    terms(tournament),
    `${rounds} round${rounds === "1" ? "" : "s"} a pairing`,
    opening !== "0" && "random openings",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Listings} listings @param {string} code @returns {string} */
export function tournamentState(listings, code) {
  const standings = listings.standings(code);
  const { phase, seconds_left, pairings, count } = standings.fields;
  if (phase !== "running") return phase === "open" ? "Not yet begun" : "Finished";
  if (seconds_left)
    return `${clockFace(listings.countDown(standings, 1000 * Number(seconds_left)))} left`;
  return `Pairing ${pairings} of ${(Number(count) * (Number(count) - 1)) / 2}`;
}

/** @param {Fields} row of GAMES @param {string} ownId @returns {string} what waits for you, if anything */
export function callOf(row, ownId) {
  if (row.invited) return "A challenge";
  if (row.phase === "waiting") return row.o_name && row.x_player === ownId ? "Start now" : "";
  if (row.phase === "playing" && (row.turn === row.you || row.you === "both")) return "Your turn";
  return row.offer && row.offer_by !== row.you ? "An offer waits" : "";
}
