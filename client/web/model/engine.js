// Questions for the server's engine. They have a connection of their own, opened when it is first
// needed, because a search holds up the commands behind it. One is asked at a time, and none is
// queued: each answer has the page drawn again, and that asks for whatever it still lacks.
import { Part } from "./part.js";
import { errorText } from "./phrases.js";
import { rulesOptions, rulesWords } from "./rules.js";

const MOST_ANSWERS = 1000;
const RETRY_MS = 2000;

export class Engine extends Part {
  #link;
  /** @type {Map<string, Message>} by command */
  #answers = new Map();
  #isWanted = false;
  #isAsking = false;
  #failure = { text: "", untilMs: 0 };

  /** @param {Model} model @param {Connection} link */
  constructor(model, link) {
    super(model);
    this.#link = link;
    link.onChange = () => model.onChange();
  }

  /** Why no help may be shown just now, if so. */
  get obstacle() {
    const { seat, link } = this.model;
    const { phase, vs } = seat.game;
    if (seat.isPlayer && phase === "playing" && (vs === "friend" || vs === "anyone"))
      return "No help during a round against a person.";
    return !link.isUp || link.has("analyse") ? "" : "This server gives no analysis.";
  }

  /** Why an answer is not coming, if so. */
  get trouble() {
    const isOffline = this.#link.hasFailed;
    return this.obstacle || (isOffline ? errorText({ word: "OFFLINE" }) : this.#failure.text);
  }

  close() {
    this.#link.close();
  }

  tick() {
    if (this.#isWanted) this.#link.tick();
    if (!this.#failure.text || this.model.now() < this.#failure.untilMs) return;
    this.#failure.untilMs = Infinity;
    this.model.onChange();
  }

  /**
   * @param {"SOLVE" | "ANALYSE"} verb
   * @param {string} board
   * @param {Fields} rules
   * @param {string} [last] the latest move
   */
  answer(verb, board, rules, last) {
    return this.#answerTo(`${verb} ${board} ${rulesOptions(rules, last)}`);
  }

  /** @param {Fields} rules @param {string[]} moves @param {string} option `result=` or `skip=` */
  review(rules, moves, option) {
    return this.#answerTo(`REVIEW ${rulesWords(rules)} moves="${moves.join(" ")}" ${option}`);
  }

  /** @param {string} command */
  #answerTo(command) {
    if (this.obstacle) return undefined;
    if (!this.#answers.has(command)) void this.#ask(command);
    return this.#answers.get(command);
  }

  /** @param {string} command */
  async #ask(command) {
    const { player, now } = this.model;
    const isResting = this.#failure.untilMs !== Infinity && now() < this.#failure.untilMs;
    this.#isWanted = true;
    if (!this.#link.isUp || this.#isAsking || isResting) return;
    this.#isAsking = true;
    // The server gives no help to a player who is in a rated round, in whichever tab or device.
    if (player.key) void this.#link.ask(`LOGIN ${player.key}`);
    const reply = await this.#link.ask(command);
    this.#isAsking = false;
    if (this.#answers.size >= MOST_ANSWERS) this.#answers.clear();
    if (reply.ok) this.#answers.set(command, reply);
    this.#failure = reply.ok
      ? { text: "", untilMs: 0 }
      : { text: errorText(reply), untilMs: now() + RETRY_MS };
    this.model.onChange();
  }
}
