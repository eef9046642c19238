// Stepping through a game's finished rounds. The place outlasts a reload.
import { Part } from "./part.js";
import { costOf, isBlamed, nameOf, other } from "./phrases.js";
import { boardAfter, movesOf, objectionTo, rulesWords, WEEK_S } from "./rules.js";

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

/** @param {Fields} round @param {string} id @returns {string | undefined} that player's mark */
const markIn = (round, id) =>
  round.x_player === id ? "X" : round.o_player === id ? "O" : undefined;

/** @param {Fields} round @param {string} id */
const isLostBy = (round, id) =>
  round.result === `${other(markIn(round, id))}_WIN` && Boolean(markIn(round, id));

/** @param {Fields[]} judged @param {string | undefined} mark @returns {Fields | undefined} */
const worstOf = (judged, mark) =>
  judged
    .filter((row) => row.mark === mark && isBlamed(row))
    .sort((a, b) => costOf(b) - costOf(a))[0];

const WORST = "worst"; // in place of a ply, until the review has come

export class Replay extends Part {
  #place = this.model.slot("tab", "replay");
  #bookmark = this.model.slot("tab", "replay bookmark");
  /** What the person is doing at the shown move. */
  #aside = { tried: "", lineLength: 0, hidesBest: false };

  /** A replay starts at the end of the latest round, and a review at the worst move of the latest lost one. */
  get view() {
    const { listings, engine, route, player } = this.model;
    const { game, rounds, trouble } = historyOf(listings, route.code);
    const isReviewing = route.mode === "review" && !engine.obstacle;
    const savedIndex = () => {
      const [code, number] = this.#place.get().split(" ");
      return code === route.code ? rounds.findIndex((each) => each.round === number) : -1;
    };
    if (savedIndex() < 0 && rounds.length > 0) {
      const lost = isReviewing ? rounds.filter((round) => isLostBy(round, player.id)) : [];
      this.#save(lost.at(-1) ?? rounds[rounds.length - 1], isReviewing ? WORST : Infinity);
    }
    const index = savedIndex();
    const round = rounds[index] ?? {};
    const moves = movesOf(round);
    const review =
      isReviewing && moves.length > 0
        ? engine.review(game, moves, `result=${round.result}`)
        : undefined;
    if (review && this.#place.get().endsWith(WORST)) this.#openOnWorst(round, review.rows);
    const savedPly = this.#place.get().split(" ")[2];
    const ply = Math.max(
      0,
      Math.min(savedPly === WORST ? Infinity : Number(savedPly ?? 0), moves.length),
    );
    const judged = review?.rows[ply];
    const { tried, lineLength, hidesBest } = this.#aside;
    const line = !judged
      ? []
      : tried
        ? [tried]
        : movesOf({ moves: judged.pv }).slice(0, lineLength);
    const shown = [...moves.slice(0, ply), ...line];
    const attempt =
      judged && tried ? engine.review(game, shown, `skip=${ply}`)?.rows[0] : undefined;
    return {
      game,
      rounds,
      trouble,
      index,
      moves,
      ply,
      isReviewing,
      review,
      judged,
      shown,
      line,
      tried,
      attempt,
      hidesBest,
    };
  }

  /** @param {Fields} round @param {number | string} ply */
  #save(round, ply) {
    this.#place.set(`${this.model.route.code} ${round.round} ${ply}`);
    this.#aside = { tried: "", lineLength: 0, hidesBest: false };
  }

  /** @param {Fields} round @param {Fields[]} judged */
  #openOnWorst(round, judged) {
    const mark = markIn(round, this.model.player.id) ?? other(round.result?.[0]);
    const own = worstOf(judged, mark);
    const worst = own ?? worstOf(judged, other(mark));
    this.#save(round, worst ? Number(worst.ply) - 1 : Infinity);
    this.#aside.hidesBest = Boolean(own);
  }

  /** Someone who has played on from a position comes back to it. */
  forgetPlace() {
    const { page, code } = this.model.route;
    const isBack = page === "replay" && code === this.bookmarkedCode;
    this.#place.set(isBack ? this.#bookmark.get() : "");
    if (isBack) this.#bookmark.set("");
    this.#aside = { tried: "", lineLength: 0, hidesBest: false };
  }

  get bookmarkedCode() {
    return this.#bookmark.get().split(" ")[0];
  }

  /** @param {number} index of the round @param {number | string} ply */
  show(index, ply = this.view.isReviewing ? WORST : Infinity) {
    const round = this.view.rounds[index];
    if (round) this.#save(round, ply);
    this.model.onChange();
  }

  /** The first call starts the review. */
  showMistake() {
    const { engine, dialogue, route } = this.model;
    const { index, ply, isReviewing, review } = this.view;
    if (engine.obstacle) return dialogue.toast(engine.obstacle);
    if (!isReviewing) this.model.go(`#/review/${route.code}`, true);
    if (!review) return this.show(index, WORST);
    const plies = review.rows.filter(isBlamed).map((row) => Number(row.ply) - 1);
    if (plies.every((each) => each === ply))
      dialogue.toast(`There is no ${plies.length > 0 ? "other " : ""}mistake.`);
    else this.show(index, plies.find((each) => each > ply) ?? plies[0]);
  }

  /** Has that move judged in place of the next one. @param {string} at */
  tryMove(at) {
    const { listings, dialogue } = this.model;
    const { game, moves, ply, judged, line, tried } = this.view;
    // A click on the tried move, or while the better line is on the board, only clears it.
    const clears = tried ? at === tried : line.length > 0;
    const objection =
      judged &&
      !clears &&
      objectionTo({ ...game, ...positionAfter(listings, game, moves.slice(0, ply)) }, at);
    if (objection) return dialogue.toast(objection);
    if (judged) Object.assign(this.#aside, { tried: clears ? "" : at, lineLength: 0 });
    this.model.onChange();
  }

  /** The first call shows the better move, and each further one plays a move of its line. */
  showBetter() {
    const { hidesBest, lineLength } = this.#aside;
    const length = movesOf({ moves: this.view.judged?.pv }).length;
    this.#aside = {
      tried: "",
      hidesBest: false,
      lineLength: hidesBest ? 0 : (lineLength + 1) % (length + 1),
    };
    this.model.onChange();
  }

  /** Starts a game against the computer from the board on show, as the side whose move is judged. */
  async playOn() {
    const { seat, dialogue, choices } = this.model;
    const { game, shown, ply } = this.view;
    const place = this.#place.get();
    const text = `That puts your game against ${nameOf(seat.game, other(seat.game.you))} aside. It is kept in My games. Play from here?`;
    if (seat.isPlayer && seat.game.hold && seat.game.phase === "playing")
      if (!(await dialogue.confirm(() => ({ text, verb: "Play" })))) return;
    const side = `first=${ply % 2 ? "them" : "me"} from="${shown.join(" ")}"`;
    const computer = `vs=computer level=${seat.game.level ?? choices.all.level ?? "best"}`;
    this.#bookmark.set(place);
    await seat.start(`${rulesWords(game)} ${computer} hold=${WEEK_S} ${side}`);
  }
}
