// Stepping through a game's finished rounds. The place outlasts a reload.
import { Review } from "./review.js";
import { boardAfter, movesOf, rulesWords, WEEK_S } from "./rules.js";
/** @import { Fields } from "./connection.js" */
/** @import { Listings } from "./listings.js" */
/** @import { Model } from "./model.js" */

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

/** @param {Listings} listings @param {string} code */
export function historyOf(listings, code) {
  const { fields, rows, trouble } = listings.rounds(code);
  const rounds = [...rows].sort((a, b) => Number(a.round) - Number(b.round));
  return { game: fields, rounds, trouble };
}

/** @param {Listings} listings @param {Fields} game @param {string[]} moves @returns {Fields} */
export function positionAfter(listings, game, moves) {
  const board = boardAfter(game, moves);
  const at = moves.at(-1);
  return { rules: game.rules, ...listings.judgement(board, game, at).fields, board, at };
}

export class Replay {
  #model;
  #place;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    this.#place = model.slot("tab", "replay");
  }

  /** What is to be shown. It starts at the end of the latest round, and stays there if more come. */
  get view() {
    const { listings, engine, route } = this.#model;
    const { game, rounds, trouble } = historyOf(listings, route.code);
    const [code, number, savedPly] = this.#place.get().split(" ");
    const found = code === route.code ? rounds.findIndex((each) => each.round === number) : -1;
    const index = found < 0 ? rounds.length - 1 : found;
    const moves = movesOf(rounds[index] ?? {});
    const ply = found < 0 ? moves.length : Math.max(0, Math.min(Number(savedPly), moves.length));
    if (found < 0 && index >= 0) this.#place.set(`${route.code} ${rounds[index].round} ${ply}`);
    const isReviewing = route.mode === "review" && index >= 0 && !engine.obstacle;
    const review = isReviewing ? new Review(engine, game, moves, ply) : undefined;
    return { game, rounds, trouble, index, moves, ply, review };
  }

  forgetPlace() {
    this.#place.set("");
  }

  /** @param {number} index of the round @param {number} ply */
  show(index, ply = Infinity) {
    const round = this.view.rounds[index];
    if (round) this.#place.set(`${this.#model.route.code} ${round.round} ${ply}`);
    this.#model.onChange();
  }

  /** The first call starts the review. */
  showMistake() {
    const { engine, dialogue, route } = this.#model;
    const { index, ply, review } = this.view;
    const next = review?.nextMistake(ply);
    if (engine.obstacle) return dialogue.toast(engine.obstacle);
    if (!review) this.#model.go(`#/review/${route.code}`, true);
    else if (next === undefined) dialogue.toast(engine.trouble || review.progressText());
    this.show(index, next ?? ply);
  }

  /** Starts a game from the shown position, as the side to move. Someone who is playing the computer
   * keeps their level, and anyone else meets the best. */
  playOn() {
    const { seat } = this.#model;
    const { game, moves, ply } = this.view;
    const side = `first=${ply % 2 ? "them" : "me"} from="${moves.slice(0, ply).join(" ")}"`;
    const computer = `vs=computer level=${seat.game.level ?? "best"}`;
    return seat.start(`${rulesWords(game)} ${computer} hold=${WEEK_S} ${side}`);
  }
}
