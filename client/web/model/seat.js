// This tab's place in a game: entering it, following it, and getting it back.
//
// A game is first looked at as a watcher, which changes nothing. What is seen decides the stage:
// a seat that is ours and free is retaken at once, and anything else is the person's choice.
//
// Whatever takes or gives up a place runs in one queue. What is known of the game is in place.js,
// and what the person does in it is in actions.js.
import { Queue } from "./connection.js";
import { Part } from "./part.js";
import { errorText, leavingText, leftText, moveText, newsText, stateOfPlay } from "./phrases.js";
import { Place, POSITION, ROUND } from "./place.js";
import { opponentOf, sameTerms } from "./rules.js";

/** @typedef {"loading" | "invited" | "full" | "yours" | "table" | "unknown"} Stage */

const RETRY_MS = 1000;

export class Seat extends Part {
  place = new Place("", "");
  #saved;
  #queue = new Queue();
  #askedMs = 0;

  /** @param {Model} model */
  constructor(model) {
    super(model);
    this.#saved = {
      code: model.slot("tab", "code"),
      token: model.slot("tab", "token"),
      ended: model.slot("tab", "ended"),
      guest: model.slot("browser", "guest seat"),
    };
    // Loading the page with another game's link means that this tab has turned from its old seat.
    const { page, code } = model.route;
    if (page === "game" && code !== this.#saved.code.get()) this.forget();
    else this.place = new Place(this.#saved.code.get(), this.#saved.token.get());
  }

  get code() {
    return this.place.code;
  }

  get game() {
    return this.place.game;
  }

  get isPlayer() {
    return this.place.isPlayer;
  }

  get isYourTurn() {
    return this.place.isYourTurn;
  }

  /** @returns {Stage} */
  get stage() {
    const { game, isUnknown, wantsToWatch } = this.place;
    if (!game.board) return isUnknown ? "unknown" : "loading";
    const isEntrant = this.model.entry.codes.includes(game.tournament ?? "");
    if (this.isPlayer || wantsToWatch || isEntrant) return "table";
    if (this.#ourMarks().length > 0 || this.#guestToken()) return "yours";
    return game.o_name ? "full" : "invited";
  }

  /** Whether this tab has seen the game come to an end. */
  get hasEnded() {
    return this.place.hasLapsed || this.#saved.ended.get() === this.code;
  }

  /** Whether one of the seats is ours, and no connection has it. */
  get isOursAndFree() {
    const { game } = this;
    const away = game.away ?? { owner: "X", guest: "O", both: "both" }[game.absent ?? ""];
    if (this.#guestToken()) return away !== undefined;
    return this.#ourMarks().some((mark) => away === mark || away === "both");
  }

  /** The reply to PLAYER about the opponent. @returns {Fields} */
  get rivalry() {
    const id = opponentOf(this.game);
    const { player, listings } = this.model;
    return id && player.id && id !== player.id ? listings.rivalry(id).fields : {};
  }

  // ---- Taking and giving up a place

  /** @param {string} code @param {boolean} wantsToWatch @returns {Promise<boolean>} false if we stay */
  async open(code, wantsToWatch) {
    if (code !== this.code) {
      // A mistyped code must not cost the game that we are in. Unlike WATCH, this keeps the seat.
      const reply = this.isPlayer ? await this.model.link.ask(`REPLAY ${code}`) : undefined;
      if (reply?.word === "NO_SUCH_GAME" || reply?.fields.phase === "closed")
        return this.#followLead(code);
      if (!(await this.close()) || this.model.route.code !== code) return false;
      if (!this.code) this.#enter(code, "");
    }
    if (this.stage !== "table") this.place.wantsToWatch = wantsToWatch;
    await this.#queue.run(() => this.#read(true));
    return true;
  }

  /** @param {string} options as for NEW */
  async start(options) {
    if (this.isQueueing && this.model.player.id && options.includes("vs=computer"))
      await this.#queue.run(() => this.#searchOn());
    if ((await this.close()) && (await this.#sitDown(`NEW ${options}`)))
      this.model.go(`#${this.code}`);
  }

  /** Opens our own waiting game instead, if there is one, or we would be paired with ourselves.
   * @param {string} options as for NEW, in the form of `sameTerms` */
  async startQuickMatch(options) {
    const { rows } = await this.model.link.ask("GAMES");
    const own = rows.find(
      (row) => row.vs === "anyone" && row.phase === "waiting" && sameTerms(row) === options,
    );
    if (own) this.model.go(`#${own.game}`);
    else await this.start(options);
  }

  /** Goes from this game straight to a new one. @param {string} options as for NEW */
  async replaceGame(options) {
    await this.#sitDown(`NEW ${options}`);
  }

  join() {
    return this.#sitDown(`JOIN ${this.code}`);
  }

  /** @param {string} code of a game that we have not looked at */
  async joinByCode(code) {
    if (await this.#sitDown(`JOIN ${code}`)) this.model.go(`#${code}`);
  }

  watch() {
    this.place.wantsToWatch = true;
    this.model.onChange();
  }

  /** Takes our seat, even from another tab. */
  takeOver() {
    const { place } = this;
    return this.#queue.run(async () => place === this.place && this.#takeOver());
  }

  /** Adjourns the game if its seats are held, and otherwise leaves it. It asks if that costs anything. */
  close() {
    return this.#exit(false);
  }

  async leave() {
    const { tournament } = this.game;
    const { route } = this.model;
    if ((await this.#exit(true)) && this.model.route.code === route.code)
      this.model.go(tournament ? `#/tournament/${tournament}` : "", true);
  }

  /** A seat stays ours while other pages are shown, unless nothing is left to do in it. */
  async release() {
    await this.#exit(false, () => this.model.route.page !== "game" && !this.#isWorthKeeping);
  }

  /** Call this as the page closes. If the friend has adjourned, we do too, and do not drop out. */
  followFriendAway() {
    if (this.isPlayer && this.game.adjourned) void this.model.link.ask("ADJOURN");
  }

  /** Gives the seat up, or adjourns a held game, without waiting to hear that it worked. */
  abandon() {
    if (this.isPlayer) void this.model.link.ask(this.game.hold ? "ADJOURN" : "LEAVE");
  }

  forget() {
    this.#enter("", "");
  }

  /** A finished round against the computer, or on one screen, holds nobody up and is not kept. */
  get #isSpent() {
    return this.game.phase === "over" && (this.game.vs === "computer" || this.game.vs === "self");
  }

  get isQueueing() {
    return this.isPlayer && this.game.phase === "waiting" && this.game.vs === "anyone";
  }

  get #isWorthKeeping() {
    const { tournament, phase } = this.game;
    const isDone = this.#isSpent && !["game", "replay"].includes(this.model.route.page);
    return this.isPlayer && !isDone && !(tournament && phase !== "playing");
  }

  /** @param {boolean} isForGood @returns {Promise<boolean>} false if we are still in the game */
  async #exit(isForGood, isStillWanted = () => true) {
    const { place } = this;
    const { link, dialogue } = this.model;
    const stakes = () => {
      const { game, leavingResigns: resigns } = place;
      const isHeld = this.isPlayer && Boolean(game.hold) && !isForGood && !this.#isSpent;
      const condition = this.place.condition(resigns || isHeld ? ROUND : POSITION);
      const isFree = this.isQueueing || this.#isSpent || (isForGood && game.phase === "over");
      const isAsked = this.#isWorthKeeping && !isHeld && !isFree;
      const text = isAsked ? leavingText(game, resigns) : "";
      return { text, verb: "Leave", condition, command: isHeld ? "ADJOURN" : "LEAVE" };
    };
    while (place.code && place === this.place && isStillWanted()) {
      const wasPlayer = this.isPlayer;
      const agreed = stakes().text
        ? await dialogue.confirm(() =>
            place === this.place && stakes().text ? stakes() : undefined,
          )
        : stakes();
      if (!agreed) return false;
      const outcome = await this.#queue.run(async () => {
        const { command, condition } = stakes();
        if (place !== this.place || wasPlayer !== this.isPlayer || condition !== agreed.condition)
          return "STALE";
        // A watcher just turns away. A tournament may be seating us, and then LEAVE would resign.
        if (!wasPlayer) return this.forget();
        const reply = await link.ask(`${command} if=${condition}`);
        if (reply.word === "STALE") await this.#read();
        else if (reply.ok || reply.word === "NO_GAME") this.forget();
        else dialogue.toast(errorText(reply));
        return reply.word;
      });
      if (outcome !== "STALE") break;
    }
    return !this.code;
  }

  /** @param {string} command NEW or JOIN @returns {Promise<boolean>} */
  #sitDown(command) {
    const { place } = this;
    const condition = this.place.condition(ROUND);
    const { link, player, dialogue } = this.model;
    return this.#queue.run(async () => {
      if (!(await player.ensure()) || place !== this.place) return false;
      if (this.isPlayer && this.place.condition(ROUND) !== condition) return false;
      const reply = await link.ask(command);
      const cause = reply.word === "NOT_LOGGED_IN" ? player.refusal : errorText(reply);
      if (!reply.ok && !(this.isPlayer && reply.word === "IN_GAME")) dialogue.toast(cause);
      if (!reply.ok) return false;
      const { game = "", token = "" } = reply.fields;
      const wasShown = this.model.showsSeat;
      this.#enter(game, token);
      if (!player.id) this.#saved.guest.set(`${game} ${token}`);
      if (wasShown) this.model.go(`#${game}`, true);
      else void this.read();
      return true;
    });
  }

  async #searchOn() {
    const { code } = this;
    if (!(await this.model.link.ask(`ADJOURN if=${code}/0/waiting`)).ok) return;
    if (this.model.showsSeat) this.model.go("", true);
    this.forget();
    this.model.meanwhile.keep(code);
  }

  /** A pairing's seat is retaken by entering again, so that this tab also gets the next round. */
  async #takeOver() {
    const { tournament } = this.game;
    if (tournament) return this.model.entry.enter(tournament);
    this.#keepToken(this.#guestToken() || this.code);
    await this.#comeBack();
  }

  /** @param {string} code @param {string} token */
  #enter(code, token) {
    this.place = new Place(code, token);
    this.#keepToken(token);
  }

  /** @param {string} token */
  #keepToken(token) {
    this.place.token = token;
    this.#saved.code.set(token && this.code);
    this.#saved.token.set(token);
    this.model.onChange();
  }

  /** Returns the seat's saved token, which only an unregistered guest has. */
  #guestToken() {
    const [code, token = ""] = this.#saved.guest.get().split(" ");
    return code === this.code ? token : "";
  }

  /** Until marks are dealt, X means the owner. */
  #ourMarks() {
    const { id } = this.model.player;
    return ["X", "O"].filter((mark) => id && this.game[`${mark.toLowerCase()}_player`] === id);
  }

  // ---- Following the game

  /** Only what the server has refused for now, as when it cannot save, is tried again. */
  tick() {
    const { move, trouble } = this.place;
    const isPending = trouble || (move && !move.isSent);
    if (!isPending || this.#queue.length > 0 || this.model.now() - this.#askedMs < RETRY_MS) return;
    void this.read().then(() => this.model.actions.sendMove());
  }

  /** Reads the game again, and gets back into it if this connection is not. */
  read() {
    return this.#queue.run(() => this.#read());
  }

  /** @param {boolean} isOpening whether the person has just asked for this game */
  async #read(isOpening = false) {
    const { place } = this;
    if (!place.code || place.game.left || (place.isUnknown && !isOpening)) return;
    this.#askedMs = this.model.now();
    const { fields, word } = await this.model.link.askEarly("STATE");
    if (place !== this.place || place.game.left || word === "OFFLINE") return;
    if (fields.game === place.code && (place.token || place.game.board)) this.#update(fields);
    else await this.#comeBack();
    // If the tab that had our seat has closed, the round would be lost to its absence.
    const { tournament, phase, adjourned } = this.game;
    const isNeeded = tournament ? phase === "playing" : isOpening || !adjourned;
    const isLookingOn = place === this.place && this.stage === "yours" && this.model.showsSeat;
    if (isLookingOn && this.isOursAndFree && isNeeded && this.model.link.isUp)
      await this.#takeOver();
  }

  /** @returns {Promise<void>} */
  async #comeBack() {
    const { place } = this;
    const { link, dialogue } = this.model;
    const reply = await link.askEarly(
      place.token ? `RESUME ${place.token}` : `WATCH ${place.code}`,
    );
    if (place !== this.place || reply.word === "OFFLINE") return;
    if (place.token && (reply.word === "BAD_TOKEN" || reply.word === "NOT_ALLOWED")) {
      place.hasLapsed = true;
      if (place.token === this.#guestToken()) this.#saved.guest.set("");
      this.#keepToken("");
      return this.#comeBack();
    }
    // Nothing tells a tournament's players that their pairing is over. Its last board stays on show.
    if (reply.word === "NO_SUCH_GAME" && link.isUp && place.game.tournament) return this.#end({});
    if (reply.word === "NO_SUCH_GAME") return void (await this.#followLead(place.code));
    place.trouble = reply.ok ? "" : errorText(reply);
    if (!reply.ok) return this.model.onChange();
    if (reply.fields.game !== place.code) return this.#moveOver(reply.fields);
    const before = place.game.board && this.place.condition(POSITION);
    this.#update(reply.fields);
    if (before && before !== this.place.condition(POSITION) && this.stage === "table")
      dialogue.announce(this.game.moves ? moveText(this.game) : stateOfPlay(this.game));
    await this.#readChat();
  }

  /** Somebody waited for the same game, and the server has seated us in theirs. @param {Fields} snapshot */
  #moveOver(snapshot) {
    const { code, token } = this.place;
    const { game = "" } = snapshot;
    const wasShown = this.model.showsSeat;
    this.#enter(game, token === code ? game : token);
    if (!this.model.player.id) this.#saved.guest.set(`${game} ${token}`);
    this.#update(snapshot);
    if (wasShown) this.model.go(`#${game}`, true);
    void this.#readChat();
  }

  /** A series that has ended sends no events, but one of its players may have been forgotten. */
  async #hideForgotten() {
    const { place } = this;
    for (const side of ["x", "o"]) {
      const id = place.game[`${side}_player`];
      if (!id || (await this.model.link.ask(`PLAYER ${id}`)).word !== "NO_SUCH_PLAYER") continue;
      const changes = { [`${side}_name`]: "Anonymous", [`${side}_player`]: undefined };
      Object.assign(place.game, changes, { left: leftText({}, place.game) });
      place.feed.lines = [];
      this.model.onChange();
    }
  }

  async #readChat() {
    const { feed } = this.place;
    for (const row of (await this.model.link.askEarly("CHAT")).rows) feed.addMessage(row);
    this.model.onChange();
  }

  /** A code that is no live game's may be a finished one's, or a tournament's. @param {string} code */
  async #followLead(code) {
    const { link, dialogue } = this.model;
    const replay = await link.askEarly(`REPLAY ${code}`);
    const other = replay.ok ? replay : await link.askEarly(`PAIRINGS ${code} running=yes`);
    const { page, code: shownCode } = this.model.route;
    if (other.word === "OFFLINE") return false;
    if (code === this.code) Object.assign(this.place, { game: {}, isUnknown: true });
    else if (!other.ok) dialogue.toast(`There is no game ${code}, so you stay in this one.`);
    if (other.ok && page === "game" && shownCode === code)
      this.model.go(`#/${replay.ok ? "replay" : "tournament"}/${code}`, true);
    this.model.onChange();
    return false;
  }

  /** @param {Message} event */
  hear({ word, fields }) {
    const { dialogue } = this.model;
    if (word === "BYE" && fields.reason === "replaced") return this.#enter(this.code, "");
    // Nothing else tells of a pairing's end, or that a seat which we look at is ours no more.
    const isUnsure = this.game.tournament ? this.game.phase !== "playing" : this.stage === "yours";
    if (fields.topic === "me")
      void (this.game.left ? this.#hideForgotten() : isUnsure && this.read());
    const isCalled = word === "START" && fields.tournament && fields.you !== "none";
    const wasInGame = this.model.route.page === "game";
    if (isCalled && fields.game !== this.code) this.#enter(fields.game ?? "", "");
    if (!this.code || fields.game !== this.code || word === "PAIRED" || word === "RESULT") return;
    if (word === "MOVE") return this.takeMove(fields);
    if (word === "START" || word === "UNDONE") this.#update(fields);
    if (word === "END") this.#update({ ...this.game, ...fields, phase: "over", offer: undefined });
    if (isCalled || (word === "START" && this.isPlayer && !wasInGame))
      this.model.go(`#${this.code}`, wasInGame);
    // A tournament sends a running round's START again on each new connection.
    const isRepeat = word === "START" && fields.moves !== (fields.from ?? "");
    const news = this.stage === "table" && !isRepeat ? newsText(word, fields, this.game) : "";
    if (word === "SAY") this.place.feed.addMessage(fields);
    else if (news) this.place.feed.add({ text: news });
    if (news) dialogue.announce(word === "START" ? `${news} ${stateOfPlay(this.game)}` : news);
    if (news && this.isPlayer && ["END", "OFFER", "SAY", "LEFT"].includes(word))
      dialogue.alert(news);
    if (word === "DECLINED" || word === "CANCELLED")
      this.place.answer = { text: news, condition: this.place.condition(POSITION) };
    if (word === "LEFT") this.#end(fields);
    else if (word !== "SAY" && !fields.board) void this.read();
    this.model.onChange();
  }

  /** @param {Fields} fields of a MOVE event, or of the reply to our own move */
  takeMove(fields) {
    if (this.game.moves === undefined) return; // its first snapshot is on the way
    this.place.takeMove(fields, this.model.now());
    if (this.game.away) void this.read(); // for how long we must wait
    this.#noteChange();
    if (this.stage === "table") this.model.dialogue.announce(moveText(this.game));
  }

  /** @param {Fields} fields of LEFT */
  #end(fields) {
    this.#saved.ended.set(this.code);
    if (this.stage !== "table") return void this.#queue.run(() => this.#followLead(this.code));
    const left = leftText(fields, this.game);
    this.place.wantsToWatch = true;
    this.#keepToken("");
    this.#update({
      ...this.game,
      ...fields,
      left,
      turn: "none",
      offer: undefined,
      away: undefined,
    });
  }

  /** @param {Fields} game */
  #update(game) {
    this.place.update(game, this.model.now());
    this.#noteChange();
  }

  #noteChange() {
    this.model.onChange();
    this.model.actions.drawIfDead();
  }
}
