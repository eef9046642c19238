// All that this tab knows of one game. Turning to another game starts a new Place.
import { movesOf } from "./rules.js";

// How many parts of a condition say which round it is, which position, and which offer stands.
export const [ROUND, POSITION, OFFER] = [3, 5, 6];

export class Place {
  /** @type {Fields} the latest snapshot, with later events; `left` is set once the series is over */
  game = {};
  /** @type {{at: string, condition: string, isSent: boolean} | undefined} not yet confirmed */
  move;
  feed = new Feed();
  trouble = ""; // why the game cannot be read just now
  isUnknown = false;
  hasLapsed = false; // a seat of ours in this game is gone
  wantsToWatch = false;
  deadDrawCondition = ""; // the state in which a draw was offered because nobody can win
  hintedPosition = "";
  movedMs = 0;
  answer = { text: "", condition: "" }; // to our latest offer, and the position that it was given in
  /** @type {Record<string, number | undefined>} by mark: what the round that has just ended did to the ratings */
  ratingChanges = {};
  #readMs = 0;

  /** @param {string} code @param {string} token or the code again, for a seat that was taken by it */
  constructor(code, token) {
    this.code = code;
    this.token = token;
  }

  /** A tournament seats its players by itself, and gives them no token. */
  get isPlayer() {
    const { tournament, you, left } = this.game;
    return this.token !== "" || (Boolean(tournament) && you !== "none" && !left);
  }

  get isYourTurn() {
    const { phase, you, turn } = this.game;
    return this.isPlayer && phase === "playing" && (you === turn || you === "both");
  }

  /** Leaving an unrated round is free until its first move. */
  get leavingResigns() {
    const { rated, tournament, moves, from = "" } = this.game;
    return Boolean(rated || tournament) || moves !== from;
  }

  /** The game's state, as `if=` names it. @param {number} parts */
  condition(parts) {
    const { round, phase, takebacks, offer = "none" } = this.game;
    const all = [this.code, round, phase, takebacks, movesOf(this.game).length, offer];
    return all.slice(0, phase ? parts : 1).join("/");
  }

  /** @param {string} mark @param {number} nowMs @returns {number} */
  clockMs(mark, nowMs) {
    const { turn, away, vs, you } = this.game;
    const isRunning = turn === mark && away !== "both" && (vs !== "computer" || you === mark);
    const passedMs = isRunning ? nowMs - this.#readMs : 0;
    return Math.max(Number(this.game[`${mark.toLowerCase()}_ms`]) - passedMs, 0);
  }

  /** Until an absent player can be claimed against, or else loses the seat. @param {number} nowMs */
  waitMs(nowMs) {
    return Math.max(
      1000 * Number(this.game.claim ?? this.game.grace ?? 0) - (nowMs - this.#readMs),
      0,
    );
  }

  /** @param {Fields} fields @param {number} nowMs */
  takeMove(fields, nowMs) {
    const { offer, offer_by, moves } = this.game;
    const changes = {
      dead: fields.dead,
      offer: offer === "draw" && offer_by === fields.mark ? offer : undefined,
      moves: `${moves} ${fields.at}`.trim(),
    };
    this.update({ ...this.game, ...fields, ...changes }, nowMs);
  }

  /** @param {Fields} game @param {number} nowMs */
  update(game, nowMs) {
    const before = this.condition(POSITION);
    /** @param {string} key */
    const change = (key) => Number(game[key]) - Number(this.game[key]);
    if (game.round !== this.game.round) this.ratingChanges = {};
    else if (game.rated && game.phase === "over" && this.game.phase === "playing")
      this.ratingChanges = { X: change("x_rating"), O: change("o_rating") };
    this.game = game;
    this.#readMs = nowMs;
    if (before !== this.condition(POSITION)) this.movedMs = nowMs;
    // If the game has moved on, our move either got through or no longer applies.
    if (this.move?.condition !== this.condition(POSITION) || !this.isPlayer) this.move = undefined;
  }
}

// A game's news and chat.

/** @typedef {{id: number, text: string, speaker?: string, note?: string, seq?: string}} Line */

const MOST_LINES = 200;
const IN_DOUBT = "perhaps not sent";

class Feed {
  /** @type {Line[]} */
  lines = [];
  static #lastId = 0;

  /** @param {Omit<Line, "id">} content @returns {Line} */
  add(content) {
    const line = { id: ++Feed.#lastId, ...content };
    this.lines = [...this.lines.slice(1 - MOST_LINES), line];
    return line;
  }

  /** @param {Fields} fields of a SAY or a SAID */
  addMessage({ seq, name, text = "" }) {
    // Our own message may have got through although its reply was lost.
    const known =
      this.lines.find((line) => line.seq === seq) ??
      this.lines.find(
        (line) => line.note === IN_DOUBT && line.speaker === name && line.text === text,
      );
    Object.assign(known ?? this.add({ text }), { seq, speaker: name, note: undefined });
  }

  /** @param {string} text @param {string} speaker @param {Connection} link */
  async say(text, speaker, link) {
    const line = this.add({ text, speaker, note: "sending" });
    const wasUp = link.isUp;
    const reply = await link.ask(`SAY ${text}`);
    line.seq = reply.fields.seq;
    line.note = reply.ok ? undefined : wasUp && reply.word === "OFFLINE" ? IN_DOUBT : "not sent";
    return reply;
  }
}
