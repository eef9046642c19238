// This tab's place in a game: entering it, following its events, and getting it back. It is the
// page's model, and touches no document, socket or clock, so tests drive it without a browser.
//
// A game is first looked at as a watcher, which changes nothing. What is seen decides the stage:
// a seat that is ours and free is retaken at once, and anything else is the person's choice.
import { Feed } from "./feed.js";
import { errorText, moveText, nameOf, newsText, stateOfPlay } from "./phrases.js";
import { mayPlayAt, sameTerms } from "./rules.js";

/** @typedef {import("./connection.js").Fields} Fields */
/** @typedef {import("./connection.js").Message} Message */
/** @typedef {{get: () => string, set: (value: string) => void}} Slot */
/** @typedef {"none" | "loading" | "invited" | "full" | "yours" | "table" | "ended" | "tournament" | "unknown"} Stage */
/**
 * @typedef {object} Surroundings
 * @property {{isUp: boolean, ask: (command: string) => Promise<Message>}} link
 * @property {{id: string, ensure: () => Promise<void>}} player
 * @property {{code: Slot, token: Slot, guest: Slot}} saved the last one outlasts the tab
 * @property {() => number} now monotonic milliseconds
 */

// The clocks are read each second. With no answer for this long they stop, as the server's do.
const MOST_GUESSED_MS = 2000;

export class Seat {
  onChange = () => {};
  /** @type {(text: string) => void} for a screen reader */
  onNews = () => {};
  /** @type {(text: string) => void} */
  onError = () => {};

  onCalled = () => {}; // a tournament has started a round for us
  /** @type {(tournament: string) => Promise<void>} */
  onPairingRetaken = async () => {};

  /** @type {Stage} */
  stage = "none";
  code;
  /** @type {Fields} the latest snapshot, with later events; `left` is set once the series is over */
  game = {};
  /** @type {{at: string, position: string, isSent: boolean} | undefined} */
  move;
  /** @type {Fields} the reply to PLAYER about the opponent */
  rivalry = {};
  hasLapsed = false; // a seat of ours in this game is gone
  feed = new Feed(() => this.onChange());

  #with;
  #token; // or the code, for a seat that was taken by it
  #wantsToWatch = false;
  #isEntering = false;
  #mustComeBack = false;
  #clocksReadMs = 0;
  #areClocksStill = false;
  #drawnPosition = "";

  /** @param {Surroundings} surroundings */
  constructor(surroundings) {
    this.#with = surroundings;
    this.code = surroundings.saved.code.get();
    this.#token = surroundings.saved.token.get();
    if (this.code) this.stage = "loading";
  }

  get isPlayer() {
    return this.#token !== "";
  }

  get isYourTurn() {
    const { phase, you, turn } = this.game;
    return this.isPlayer && phase === "playing" && (you === turn || you === "both");
  }

  /** Whether switching to another game would end this one. */
  get isAtStake() {
    const { phase, hold, vs, tournament } = this.game;
    if (tournament) return this.isPlayer && phase === "playing";
    return this.isPlayer && !hold && (phase !== "waiting" || vs === "friend");
  }

  /** @param {string} mark @returns {number} */
  clockMs(mark) {
    const isRunning = this.game.turn === mark && !this.#areClocksStill;
    const passedMs = Math.min(this.#with.now() - this.#clocksReadMs, MOST_GUESSED_MS);
    return Math.max(Number(this.game[`${mark.toLowerCase()}_ms`]) - (isRunning ? passedMs : 0), 0);
  }

  /** @param {string} code @param {boolean} [wantsToWatch] */
  async open(code, wantsToWatch = false) {
    const isOpen = code === this.code && (this.stage === "table" || this.stage === "loading");
    this.#wantsToWatch = wantsToWatch;
    if (isOpen || !(await this.close())) return;
    this.#enter(code, "");
    await this.comeBack();
  }

  /** @param {string} options as for NEW @returns {Promise<boolean>} */
  start(options) {
    return this.#sitDown(`NEW ${options}`, () => this.close());
  }

  join() {
    return this.#sitDown(`JOIN ${this.code}`, async () => true);
  }

  watch() {
    this.#wantsToWatch = true;
    this.#show("table");
  }

  /** Takes our seat, even from another tab. */
  async takeOver() {
    this.#keep(this.code, this.#guestToken() || this.code);
    await this.comeBack();
    if (this.isPlayer && this.game.tournament) await this.onPairingRetaken(this.game.tournament);
  }

  /** Adjourns the game if its seats are held, and otherwise leaves it. */
  close() {
    return this.#exit(this.isPlayer && this.game.hold ? "ADJOURN" : "LEAVE");
  }

  /** Call this as the page closes. If the friend has adjourned, we do too, and do not drop out. */
  followFriendAway() {
    if (this.isPlayer && this.game.hold && this.game.adjourned) void this.#with.link.ask("ADJOURN");
  }

  leave() {
    return this.#exit("LEAVE");
  }

  /** Resumes or watches the game again. Call this on each new connection. */
  async comeBack() {
    const code = this.code;
    this.#mustComeBack = false;
    if (!code || this.game.left) return;
    const reply = await this.#with.link.ask(
      this.#token ? `RESUME ${this.#token}` : `WATCH ${code}`,
    );
    if (code !== this.code || reply.word === "OFFLINE") return;
    if (reply.word === "BAD_TOKEN" || (reply.word === "NOT_ALLOWED" && this.#token)) {
      this.hasLapsed = true;
      if (this.#token === this.#guestToken()) this.#with.saved.guest.set("");
      this.#keep(code, "");
      await this.comeBack();
    } else if (reply.word === "NO_SUCH_GAME") {
      await this.#findWhatBecameOfIt();
    } else if (!reply.ok) {
      this.#mustComeBack = true;
      this.onError(errorText(reply));
    } else {
      await this.#catchUp(reply.fields);
    }
  }

  /** Call this once a second. */
  async tick() {
    if (!this.#with.link.isUp || !this.code) return;
    if (this.#mustComeBack) return this.comeBack();
    // The tab that had our seat has closed, and the round would be lost to its absence.
    if (this.stage === "yours" && !this.game.adjourned && this.#isOursAndFree(this.game))
      return this.takeOver();
    if (this.move && !this.move.isSent) return this.#sendMove();
    if (this.game.clock && this.game.phase === "playing" && !this.game.left) await this.refresh();
  }

  async refresh() {
    const { ok, fields } = await this.#with.link.ask("STATE");
    if (!ok || fields.game !== this.code) return;
    const { x_ms, o_ms } = this.game;
    const isStill = x_ms === fields.x_ms && o_ms === fields.o_ms && this.#readLongAgo();
    this.#takeSnapshot(fields);
    this.#areClocksStill = isStill;
  }

  /** @param {string} at "r,c" */
  async play(at) {
    if (!this.isPlayer || this.game.phase !== "playing" || this.move?.isSent) return;
    if (!this.isYourTurn) return this.onError("It is not your turn.");
    if (!mayPlayAt(this.game, at)) return this.onError("That space is already taken!");
    this.move = { at, position: this.#position(), isSent: false };
    this.onChange();
    await this.#sendMove();
  }

  /** @param {"DRAW" | "AGAIN" | "UNDO" | "DECLINE" | "RESIGN" | "CLAIM"} command */
  async act(command) {
    const reply = await this.#with.link.ask(command);
    if (reply.ok) await this.refresh();
    else this.onError(errorText(reply));
  }

  /** @param {string} text */
  say(text) {
    return this.feed.say(text, this.#with.link);
  }

  /** @param {Message} event */
  hear({ word, fields }) {
    if (word === "BYE" && fields.reason === "replaced" && this.isPlayer) {
      this.#keep(this.code, "");
      this.#wantsToWatch = false;
      return this.#show("yours");
    }
    if (word === "BYE" && (fields.reason === "kicked" || fields.reason === "banned")) {
      this.onError(`The server's operator has ${fields.reason} you.`);
      return this.#enter("", "");
    }
    if (word === "START" && fields.tournament && fields.you !== "none") this.#beSeated(fields);
    if (!this.code || fields.game !== this.code || word === "PAIRED" || word === "RESULT") return;
    if (word === "SAY") return this.feed.addMessage(fields);
    if (word === "MOVE") return this.#takeMove(fields);
    if (word === "START" || word === "UNDONE") this.#takeSnapshot(fields);
    if (word === "END") this.#update({ ...fields, phase: "over", offer: undefined });
    if (word === "START" && fields.tournament && this.isPlayer) this.onCalled();
    if (word === "START" || word === "END") void this.#readRivalry();
    this.#tell(newsText(word, fields, this.game));
    if (word === "LEFT") this.#end(fields);
    else if (!fields.board) void this.refresh();
  }

  /** A tournament seats us by itself, and the game's code retakes that seat. @param {Fields} start */
  #beSeated({ game = "" }) {
    if (game === this.code) this.#keep(game, game);
    else this.#enter(game, game);
  }

  /** @param {string} text */
  #tell(text) {
    if (!text || this.stage !== "table") return;
    this.feed.addNews(text);
    this.onNews(text);
  }

  /** @param {Stage} stage */
  #show(stage) {
    this.stage = stage;
    this.onChange();
  }

  /** @param {string} code @param {string} token */
  #keep(code, token) {
    const { saved } = this.#with;
    this.code = code;
    this.#token = token;
    saved.code.set(token && code);
    saved.token.set(token);
  }

  /** @param {string} code @param {string} token */
  #enter(code, token) {
    this.#keep(code, token);
    this.game = {};
    this.rivalry = {};
    this.move = undefined;
    this.hasLapsed = false;
    this.feed.clear();
    this.#show(code ? "loading" : "none");
  }

  /** Returns the seat's saved token, which only an unregistered guest has. */
  #guestToken() {
    const [code, token] = this.#with.saved.guest.get().split(" ");
    return code === this.code ? token : "";
  }

  /** @param {string} command @returns {Promise<boolean>} false if the seat is still ours */
  async #exit(command) {
    const wasPlayer = this.isPlayer;
    const reply = this.code ? await this.#with.link.ask(command) : undefined;
    if (reply && wasPlayer && !reply.ok && reply.word !== "NO_GAME") {
      this.onError(errorText(reply));
      return false;
    }
    this.#enter("", "");
    return true;
  }

  /** @param {string} command @param {() => Promise<boolean>} makeWay @returns {Promise<boolean>} */
  async #sitDown(command, makeWay) {
    if (this.#isEntering) return false;
    this.#isEntering = true;
    const { link, player, saved } = this.#with;
    const isFree = await makeWay();
    if (isFree) await player.ensure();
    const reply = isFree ? await link.ask(command) : undefined;
    this.#isEntering = false;
    if (reply && !reply.ok) this.onError(errorText(reply));
    if (!reply?.ok) return false;
    const { game = "", token = "" } = reply.fields;
    this.#enter(game, token);
    if (!player.id) saved.guest.set(`${game} ${token}`);
    void this.refresh();
    void this.feed.catchUp(link);
    return true;
  }

  async #findWhatBecameOfIt() {
    const code = this.code;
    const { word, ok } = await this.#with.link.ask(`REPLAY ${code}`);
    const isTournament = !ok && (await this.#with.link.ask(`PAIRINGS ${code} running=yes`)).ok;
    if (code === this.code && word !== "OFFLINE")
      this.#show(ok ? "ended" : isTournament ? "tournament" : "unknown");
  }

  /** @param {Fields} snapshot */
  async #catchUp(snapshot) {
    const before = this.game.board ? this.#position() : "";
    const { phase, vs, moves } = snapshot;
    if (!this.isPlayer && !this.#wantsToWatch && this.#isOursAndFree(snapshot))
      return this.takeOver();
    this.#takeSnapshot(snapshot);
    if (before && before !== this.#position())
      this.onNews(moves && phase === "playing" ? moveText(this.game) : stateOfPlay(this.game));
    // Only NEW pairs strangers, so two who came back to games of their own would wait for ever.
    if (this.isPlayer && phase === "waiting" && vs === "anyone")
      return void (await this.#sitDown(`NEW ${sameTerms(snapshot)}`, async () => true));
    void this.feed.catchUp(this.#with.link);
    void this.#readRivalry();
    await this.#sendMove();
  }

  /** Until marks are dealt, X means the owner. @param {Fields} game @returns {string[]} */
  #ourMarks(game) {
    const { id } = this.#with.player;
    return ["X", "O"].filter((mark) => id && game[`${mark.toLowerCase()}_player`] === id);
  }

  /** @param {Fields} game */
  #isOursAndFree(game) {
    const away = game.away ?? { owner: "X", guest: "O", both: "both" }[game.absent ?? ""];
    if (this.#guestToken()) return away !== undefined;
    return this.#ourMarks(game).some((mark) => away === mark || away === "both");
  }

  /** @returns {Stage} */
  #stageForGame() {
    if (this.isPlayer || this.#wantsToWatch) return "table";
    if (this.#ourMarks(this.game).length > 0 || this.#guestToken()) return "yours";
    return this.game.o_name ? "full" : "invited";
  }

  /** @param {Fields} fields */
  #update(fields) {
    Object.assign(this.game, fields);
    if (fields.board) this.#clocksReadMs = this.#with.now();
    if (fields.board) this.#areClocksStill = false;
    // If the game has moved on, our move either got through or no longer applies.
    if (this.move?.position !== this.#position()) this.move = undefined;
    this.#show(this.#stageForGame());
    this.#drawIfDead();
  }

  /** @param {Fields} fields */
  #takeSnapshot(fields) {
    this.game = {};
    this.#update(fields);
  }

  /** @param {Fields} fields */
  #takeMove(fields) {
    const { offer, offer_by, moves } = this.game;
    if (moves === undefined) return; // its first snapshot is on the way
    this.#update({
      ...fields,
      dead: fields.dead,
      offer: offer === "draw" && offer_by === fields.mark ? offer : undefined,
      moves: `${moves} ${fields.at}`.trim(),
    });
    if (this.stage === "table") this.onNews(moveText(this.game));
  }

  /** @param {Fields} fields */
  #end(fields) {
    if (this.stage !== "table") return void this.#findWhatBecameOfIt();
    const left = fields.mark === "none" ? "The other player" : nameOf(this.game, fields.mark);
    this.#keep(this.code, "");
    this.#wantsToWatch = true;
    this.#update({ ...fields, left, turn: "none", offer: undefined, away: undefined });
  }

  #readLongAgo() {
    return this.#with.now() - this.#clocksReadMs > 500;
  }

  #position() {
    const { round, takebacks, moves } = this.game;
    return `${round} ${takebacks} ${moves} ${this.game.phase}`;
  }

  /** The move is sent again after a lost connection or a failed save, until the game moves on. */
  async #sendMove() {
    const move = this.move;
    if (!move || !this.#with.link.isUp) return;
    move.isSent = true;
    const reply = await this.#with.link.ask(`MOVE ${move.at}`);
    if (reply.ok) return this.#takeMove(reply.fields);
    if (reply.word === "OFFLINE") return;
    move.isSent = false;
    if (reply.word !== "STORAGE") this.move = undefined;
    this.onChange();
    this.onError(errorText(reply));
  }

  /** Offers a draw once nobody can win, as filling the rest of a large board would be a chore. */
  #drawIfDead() {
    const { dead, phase, n } = this.game;
    if (!dead || phase !== "playing" || n === "3" || !this.isPlayer) return;
    if (this.#drawnPosition === this.code + this.#position()) return;
    this.#drawnPosition = this.code + this.#position();
    void this.#with.link.ask("DRAW");
  }

  async #readRivalry() {
    const { you, x_player, o_player, game } = this.game;
    if (!x_player || !o_player || x_player === o_player || (you !== "X" && you !== "O")) return;
    const { fields } = await this.#with.link.ask(`PLAYER ${you === "X" ? o_player : x_player}`);
    if (game === this.code) this.rivalry = fields;
    this.onChange();
  }
}
