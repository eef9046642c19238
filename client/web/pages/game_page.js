// Shows the seat's game. Every control keeps its place and its meaning whatever happens, and is
// only turned on or off, so that no click lands on something that it was not meant for.
import { hasFeature, publicLink } from "./app.js";
import { Board } from "./board.js";
import { Door } from "./door.js";
import * as dom from "./dom.js";
import { movesOf } from "../model/history.js";
import * as phrases from "../model/phrases.js";
import { routeOf } from "../model/routes.js";
import { rulesOptions } from "../model/rules.js";

const { element, enable, find, make, setText } = dom;

const LOW_TIME_MS = 10000;

export class GamePage {
  #app;
  #seat;
  #door;
  #board = new Board(element("board"), (at) => void this.#seat.play(at));
  #clockTimer = 0;
  #isOpening = false;
  #address = ""; // the fragment that this page is showing
  #hint = { board: "", at: "", text: "" };
  #shown = { screen: "", offer: "", position: "" };

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    const seat = (this.#seat = app.seat);
    this.#door = new Door(app);
    /** @type {Record<string, () => unknown>} */
    const actions = {
      again: () => seat.act("AGAIN"),
      undo: () => {
        dom.ignoreClicksBriefly(element("undo")); // or a double tap could undo twice
        return seat.act("UNDO");
      },
      draw: () => seat.act("DRAW"),
      claim: () => seat.act("CLAIM"),
      decline: () => seat.act("DECLINE"),
      accept: () =>
        seat.act(
          seat.game.offer === "draw" ? "DRAW" : seat.game.offer === "undo" ? "UNDO" : "AGAIN",
        ),
      resign: () => this.#resign(),
      later: async () => (await seat.close()) && this.#goHome(false),
      standings: () => app.go(`#/tournament/${seat.game.tournament}`),
      leave: () => this.#leave(),
      review: () => app.go(`#/${seat.game.phase === "over" ? "review" : "replay"}/${seat.code}`),
      hint: () => this.#askForHint(),
      copy: () => dom.copyFrom(find("invitation-link", HTMLInputElement)),
    };
    for (const [id, action] of Object.entries(actions)) dom.onPress(id, action);
    dom.onSubmit("chat-form", () => void this.#say(find("chat", HTMLInputElement)));
  }

  /** @param {import("../model/routes.js").Route} route */
  async open({ code, page }) {
    this.#address = location.hash;
    this.#isOpening = true;
    const mayOpen = code === this.#seat.code || (await this.#mayTurnTo(code));
    if (mayOpen) await this.#seat.open(code, page === "watch");
    this.#isOpening = false;
    if (!element("game").hidden) this.draw();
  }

  /** A mistyped code must not cost the game that we are in. @param {string} code */
  async #mayTurnTo(code) {
    if (!this.#seat.isAtStake) return true;
    const reply = await this.#app.connection.ask(`REPLAY ${code}`); // unlike WATCH, it keeps the seat
    if (reply.ok && reply.fields.phase !== "closed") return this.#app.mayTurnAway();
    if (reply.ok) this.#app.go(`#/replay/${code}`, true);
    else
      dom.toast(
        reply.word === "NO_SUCH_GAME"
          ? `There is no game ${code}, so you are still in this one.`
          : phrases.errorText(reply),
      );
    return false;
  }

  /** A seat stays ours while other pages are shown, but not a place in the queue for a stranger. */
  close() {
    const { isPlayer, game } = this.#seat;
    this.#shown.screen = "";
    const isBetweenRounds = game.tournament && game.phase !== "playing";
    if (!isPlayer || isBetweenRounds || (game.phase === "waiting" && game.vs === "anyone"))
      void this.#seat.leave();
  }

  draw() {
    const seat = this.#seat;
    const { game, stage } = seat;
    // A link changes the address before we hear of it, and news in between must not undo that.
    if (location.hash !== this.#address) return;
    if (!this.#isOpening && stage === "ended") return this.#app.go(`#/replay/${seat.code}`, true);
    if (!this.#isOpening && stage === "tournament")
      return this.#app.go(`#/tournament/${seat.code}`, true);
    if (!this.#isOpening && seat.isPlayer && this.#address !== `#${seat.code}`) {
      this.#address = `#${seat.code}`;
      history.replaceState(null, "", this.#address);
    }
    element("door").hidden = stage === "table";
    element("table").hidden = stage !== "table";
    if (stage === "table") this.#drawTable();
    else this.#door.draw();

    const screen = `${seat.code} ${stage} ${game.phase === "waiting"}`;
    const position = `${game.round} ${game.phase} ${game.moves}`;
    if (screen !== this.#shown.screen && stage !== "loading" && stage !== "none")
      dom.changeScreen(element(stage === "table" ? "status" : "door-heading"));
    else if (position !== this.#shown.position) dom.clearToast();
    Object.assign(this.#shown, { screen, position });
  }

  #drawTable() {
    const seat = this.#seat;
    const { game, move, rivalry } = seat;
    const isWaiting = game.phase === "waiting";
    const isQueued = move && (!this.#app.connection.isUp || !move.isSent);
    setText(element("status"), isQueued ? "Your move will be sent…" : phrases.stateOfPlay(game));
    setText(
      element("terms"),
      [
        phrases.terms(game),
        !isWaiting && `round ${game.round}`,
        game.draws !== "0" && `draws ${game.draws}`,
        `game ${game.game}`,
      ]
        .filter(Boolean)
        .join(" · "),
    );
    setText(
      element("rivalry"),
      rivalry.your_wins
        ? `All time against ${rivalry.name}: ${rivalry.your_wins} won, ${rivalry.your_losses} lost, ${rivalry.your_draws} drawn`
        : "",
    );
    const isInviting = seat.isPlayer && isWaiting && game.vs === "friend" && !game.o_name;
    element("invitation").hidden = !isInviting;
    element("board").hidden = isInviting;
    if (isInviting) this.#drawInvitation();
    this.#board.show(game.board ?? "", {
      last: game.moves?.slice(-3),
      line: game.line,
      best: this.#currentHint()?.at,
      pending: move?.at,
      turn: game.turn,
      isLocked: !seat.isYourTurn,
    });
    this.#drawControls();
    this.#drawSides();
    this.#drawFeed();
  }

  #drawInvitation() {
    const { code, game } = this.#seat;
    const link = publicLink(this.#app, `#${code}`);
    const { hostname } = new URL(link);
    find("invitation-link", HTMLInputElement).value = link;
    setText(element("invitation-code"), code);
    setText(
      element("invitation-command"),
      `ttt-client ${hostname}:${this.#app.connection.hello.port} --join ${code}`,
    );
    setText(
      element("invitation-hold"),
      game.hold
        ? `It stays open for ${phrases.duration(Number(game.hold))}, even if you close this page. Once a round has begun, choose Finish later before you go, or your friend may claim it.`
        : "",
    );
    element("only-here").hidden =
      !/^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(hostname);
    const source = `qr.svg?${encodeURIComponent(link)}`;
    if (element("qr").getAttribute("src") !== source) element("qr").setAttribute("src", source);
  }

  #drawControls() {
    const { game, isPlayer, isYourTurn } = this.#seat;
    const { isUp } = this.#app.connection;
    const canAct = isPlayer && isUp;
    const isPlaying = canAct && game.phase === "playing";
    const isOwnOffer = game.offer_by === game.you;
    const ownMoves = movesOf(game).length - movesOf({ moves: game.from }).length;
    const hasMoved = ownMoves > (game.turn === game.you ? 1 : 0);
    const mayClaim = game.hold ? game.away && !game.adjourned : game.vs === "anyone" && !game.clock;
    enable(
      "again",
      canAct &&
        !game.tournament &&
        game.phase === "over" &&
        !(game.offer && isOwnOffer) &&
        !game.agreed,
    );
    enable("undo", isPlaying && hasMoved && !game.rated && !game.tournament && !game.offer);
    enable("draw", isPlaying && !game.offer);
    enable("resign", isPlaying);
    enable("claim", isPlaying && !isYourTurn && Boolean(mayClaim));
    element("claim").hidden = game.vs === "computer";
    element("hint").hidden = game.vs !== "computer";
    enable("hint", isPlaying && isYourTurn && hasFeature(this.#app, "solve"));
    element("later").hidden = Boolean(game.tournament);
    element("standings").hidden = !game.tournament;
    enable("later", canAct && Boolean(game.hold));
    enable("review", game.phase === "over" || Number(game.round) > 1);
    enable("leave", isUp || !isPlayer);

    const offer = canAct && game.offer ? `${game.offer} ${game.offer_by}` : "";
    if (offer !== this.#shown.offer) dom.ignoreClicksBriefly(element("offer"));
    this.#shown.offer = offer;
    setText(element("advice"), phrases.advice(game) || (this.#currentHint()?.text ?? ""));
    setText(element("decline"), isOwnOffer ? "Withdraw" : "Decline");
    element("offer").classList.toggle("standing", offer !== "");
    enable("accept", offer !== "" && !isOwnOffer && !game.agreed);
    enable("decline", offer !== "");
    const hasChat = hasFeature(this.#app, "chat");
    element("chat-form").hidden =
      !hasChat ||
      (game.you === "none" && game.phase !== "waiting") ||
      game.vs === "computer" ||
      game.vs === "self";
    enable("send", canAct);
  }

  #drawSides() {
    const seat = this.#seat;
    const { game } = seat;
    clearTimeout(this.#clockTimer);
    for (const mark of ["X", "O"]) {
      const side = element(`side-${mark}`);
      const prefix = mark.toLowerCase();
      const isToMove = side.classList.toggle("to-move", game.turn === mark);
      const isAway = game.away === mark || game.away === "both";
      const notes = [game.you === mark && "you", isAway && "away"];
      const rating = game[`${prefix}_rating`];
      side.classList.toggle("undecided", game.phase === "waiting");
      side.classList.toggle("low", Boolean(game.clock) && seat.clockMs(mark) <= LOW_TIME_MS);
      setText(
        side.querySelector(".name"),
        (phrases.nameOf(game, mark) || "…") + (rating ? ` (${rating})` : ""),
      );
      setText(side.querySelector(".wins"), game[`${prefix}_wins`] ?? "0");
      setText(side.querySelector(".note"), notes.filter(Boolean).join(" · "));
      setText(side.querySelector(".time"), game.clock ? phrases.clockFace(seat.clockMs(mark)) : "");
      if (isToMove && game.clock) this.#clockTimer = setTimeout(() => this.#drawSides(), 200);
    }
  }

  #drawFeed() {
    const feed = element("feed");
    const isAtEnd = feed.scrollHeight - feed.scrollTop - feed.clientHeight < 8;
    dom.showList(
      feed,
      this.#seat.feed.lines,
      ({ text, speaker, note }) => {
        const line = make("p", "", speaker ? "" : "faint");
        if (speaker) line.append(make("bdi", speaker, "strong"), ": ");
        line.append(make("bdi", text), make("span", note ? ` (${note})` : "", "faint"));
        return line;
      },
      (line) => `${line.id}`,
    );
    if (isAtEnd) feed.scrollTop = feed.scrollHeight;
  }

  /** @param {HTMLInputElement} input */
  async #say(input) {
    const text = input.value.trim();
    input.value = "";
    const reply = text ? await this.#seat.say(text) : undefined;
    if (!reply || reply.ok) return;
    dom.toast(phrases.errorText(reply));
    input.value ||= text;
  }

  #currentHint() {
    const { game, isYourTurn } = this.#seat;
    return isYourTurn && this.#hint.board === game.board ? this.#hint : undefined;
  }

  async #askForHint() {
    const { board = "", turn = "" } = this.#seat.game;
    this.#hint = { board, at: "", text: "Looking for a hint…" };
    this.draw();
    const reply = await this.#app.engine.ask(`SOLVE ${board} ${rulesOptions(this.#seat.game)}`);
    const at = reply.fields.best ?? "";
    const text = reply.ok
      ? `Hint: ${at}, ${phrases.outcomeText(reply.fields, turn)}.`
      : phrases.errorText(reply);
    this.#hint = { board, at, text };
    if (this.#currentHint()) dom.announce(text);
    if (!element("game").hidden) this.draw();
  }

  async #resign() {
    const { round } = this.#seat.game;
    if ((await dom.confirm("Resign this round?", "Resign")) && this.#seat.game.round === round)
      await this.#seat.act("RESIGN");
  }

  async #leave() {
    const { isPlayer, game } = this.#seat;
    const resigns = game.phase === "playing" && (game.moves !== (game.from ?? "") || game.rated);
    const question = resigns
      ? "Leaving resigns this round, and ends the series. Leave?"
      : game.phase === "waiting"
        ? "Stop waiting for this game?"
        : "Leaving ends the series. Leave?";
    if (game.tournament) return this.#leavePairing(game.tournament);
    if (isPlayer && !(await dom.confirm(question, "Leave"))) return;
    if (await this.#seat.leave()) this.#goHome(true);
  }

  /** @param {string} tournament */
  async #leavePairing(tournament) {
    const question = "Leaving resigns this round. You stay in the tournament. Leave?";
    if (this.#seat.isAtStake && !(await dom.confirm(question, "Leave"))) return;
    if (await this.#seat.leave()) this.#app.go(`#/tournament/${tournament}`, true);
  }

  /** Does nothing if the person has already left this page. @param {boolean} replaces */
  #goHome(replaces) {
    const { page } = routeOf(location.hash);
    if (page === "game" || page === "watch") this.#app.go("", replaces);
  }
}
