// Shows the seat's game. Buttons come and go only as a round begins or ends, and are then deaf for
// a moment, so that no tap lands on something that it was not meant for.
import * as phrases from "../model/phrases.js";
import { POSITION } from "../model/place.js";
import { heldTerms, movesOf, opponentOf, sameTerms, variantOf } from "../model/rules.js";
import { Board } from "./board.js";
import * as dom from "./dom.js";
import { door } from "./door.js";
import { publicGame } from "./game_rows.js";

const { element, make, setText, show } = dom;

const LOW_TIME_MS = 10000;
const STALLING_MS = 60000; // after which a claim is offered against a stranger who does not move

/** @param {Model} model */
export function gamePage(model) {
  const { seat, actions } = model;
  const drawDoor = door(model);
  const board = new Board(element("board"), (at) => void actions.play(at));
  dom.onPress({
    again: () => actions.act("AGAIN"),
    undo: () => {
      dom.ignoreClicksBriefly(element("undo")); // or a double tap could undo twice
      return actions.act("UNDO");
    },
    draw: () => actions.act("DRAW"),
    claim: () => actions.act("CLAIM"),
    decline: () => actions.act("DECLINE"),
    accept: () => actions.accept(),
    resign: () => actions.resign(),
    later: async () => (await seat.close()) && model.route.page === "game" && model.go(""),
    standings: () => model.go(`#/tournament/${seat.game.tournament}`),
    leave: () => seat.leave(),
    review: () => model.go(`#/review/${seat.code}`),
    another: async () => {
      const options = sameTerms(seat.game);
      await seat.leave();
      if (!seat.code) await seat.startQuickMatch(options);
    },
    "other-board": () => model.go(`#/player/${opponentOf(seat.game)}`),
    "back-to-review": () => model.go(`#/review/${model.replay.bookmarkedCode}`),
    rules: () => model.dialogue.post(variantOf(seat.game)?.explanation ?? ""),
    meanwhile: () =>
      seat.start(
        `${heldTerms({ ...seat.game, clock: "", rated: "no" })} vs=computer level=${model.choices.all.level ?? "easy"}`,
      ),
    cancel: () => seat.leave(),
    share: () => navigator.share({ url: dom.input("invitation-link").value }).catch(() => {}),
    hint: () => actions.askForHint(),
    copy: () => dom.copyFrom(model, "invitation-link"),
    "chat-form": () => void say(model),
  });
  // The clocks run, and a stranger who stalls can in time be claimed against.
  setInterval(
    () => model.showsSeat && seat.stage === "table" && (drawSides(model), drawStatus(model)),
    200,
  );

  return () => {
    const { game, move } = seat.place;
    const stage = model.showsSeat ? seat.stage : "loading";
    show({ door: stage !== "table", table: stage === "table" });
    if (dom.hasChanged(element("game"), `${seat.code} ${stage} ${game.phase === "waiting"}`))
      if (stage !== "loading")
        dom.changeScreen(element(stage === "table" ? "status" : "door-heading"));
    if (stage !== "table") return drawDoor();

    if (dom.hasChanged(element("board"), `${game.round} ${game.moves}`)) setText("toast", "");
    const isWaiting = seat.isPlayer && game.phase === "waiting" && !game.tournament;
    const isInviting = isWaiting && game.vs === "friend" && !game.o_name && !game.invite;
    show({
      waiting: isWaiting,
      invitation: isInviting,
      search: !isInviting,
      board: !isWaiting,
      "waiting-name-label": model.player.isNameless,
    });
    element("table").dataset.phase = game.phase;
    element("table").dataset.result = game.status === `${game.you}_WIN` ? "won" : "";
    element("board").classList.toggle(
      "pausing",
      game.vs === "computer" && movesOf(game).length % 2 === (game.you === "X" ? 0 : 1),
    );
    if (isInviting) drawInvitation(model);
    else if (isWaiting) drawSearch(model);
    board.show(game, {
      last: movesOf(game).at(-1),
      best: actions.hint?.fields?.best,
      pending: move?.at,
      turn: game.turn,
      isLocked: !seat.isYourTurn,
    });
    drawStatus(model);
    drawControls(model);
    drawSides(model);
    drawFeed(model);
    drawFootnotes(model);
  };
}

/** @param {Model} model */
async function say({ actions }) {
  const field = dom.input("chat");
  const text = field.value.trim();
  field.value = "";
  if (text && !(await actions.say(text))) field.value ||= text;
}

/** @param {Model} model */
function drawInvitation(model) {
  const { code, game } = model.seat;
  const link = dom.publicLink(model, `#${code}`);
  dom.setValue("invitation-link", link);
  setText("invitation-code", code);
  setText("invitation-command", `ttt-client ${link}`);
  setText(
    "invitation-hold",
    game.hold
      ? `It stays open for ${phrases.duration(Number(game.hold))}, even if you close this page. Once a round has begun, choose Finish later before you go, or your friend may claim it.`
      : "",
  );
  show({ "only-here": dom.isOnlyHere(link), share: "share" in navigator });
  dom.showQr("qr", link);
}

/** @param {Model} model */
function drawSearch({ seat, listings, player }) {
  const { game, code } = seat;
  const invitee = game.invite && listings.rivalry(game.invite).fields.name;
  const others = seat.isQueueing
    ? listings.publicGames().rows.filter((row) => row.phase === "waiting" && row.game !== code)
    : [];
  const what = game.o_name
    ? "It starts when you are both here"
    : game.invite
      ? `You have challenged ${invitee ?? "them"}`
      : "Looking for an opponent";
  setText("search-text", `${what}: ${phrases.terms(game)}.`);
  show({ meanwhile: seat.isQueueing && player.id });
  dom.showList("others-waiting", others, publicGame, "game");
}

/** The strip above the board, which is in view even on the smallest phone. @param {Model} model */
function drawStatus({ seat, actions, link, engine, dialogue, player, now }) {
  const { game, move, feed, movedMs } = seat.place;
  const { isPlayer } = seat;
  const { hint } = actions;
  setText("status", move && !move.isSent ? "Your move will be sent…" : phrases.stateOfPlay(game));

  const hintText = hint?.fields
    ? phrases.hintText(hint.fields, game)
    : hint && (engine.trouble || "Looking for a hint…");
  if (dom.hasChanged(element("hint"), hintText ?? "") && hintText) dialogue.announce(hintText);
  const last = feed.lines.at(-1);
  const isChatInView = element("feed").getBoundingClientRect().bottom <= innerHeight;
  const isUnseen = last?.seq && last.speaker !== player.name && !isChatInView;
  const chat = isUnseen ? `\u2068${last.speaker}\u2069: ${last.text}` : "";
  const answer =
    seat.place.answer.condition === seat.place.condition(POSITION) ? seat.place.answer.text : "";
  const waitMs = seat.place.waitMs(now());
  setText(
    "advice",
    hintText ||
      (game.offer || game.away || game.left ? "" : answer || chat) ||
      phrases.advice(game, waitMs),
  );
  dom.enable({ claim: !game.hold || waitMs === 0 });

  const hasOffer = isPlayer && link.isUp && game.offer;
  const isOwnOffer = game.offer_by === game.you;
  const isStalling = game.vs === "anyone" && !game.clock && now() - movedMs > STALLING_MS;
  const isWaitedFor = isPlayer && game.phase === "playing" && !seat.isYourTurn;
  const buttons = {
    accept: hasOffer && !isOwnOffer && !game.agreed,
    decline: hasOffer && !(isOwnOffer && game.dead && game.offer === "draw"),
    claim: !hasOffer && isWaitedFor && (game.hold ? game.claim : isStalling),
  };
  show(buttons);
  setText("decline", isOwnOffer ? "Withdraw" : "Decline");
  element("offer").classList.toggle("standing", Boolean(hasOffer));
  if (dom.hasChanged(element("offer"), `${game.offer} ${game.offer_by} ${Boolean(buttons.claim)}`))
    dom.ignoreClicksBriefly(element("offer"));
}

/** @param {Model} model */
function drawControls({ seat, link, replay }) {
  const { game, isPlayer, isYourTurn } = seat;
  const isPlaying = isPlayer && game.phase === "playing";
  const wanted = {
    again: isPlayer && game.phase === "over" && !game.tournament,
    review: game.phase === "over",
    another: game.phase === "over" && game.you !== "none" && !game.tournament && game.vs !== "self",
    "other-board": game.phase === "over" && !game.tournament && opponentOf(game),
    "back-to-review": game.from && replay.bookmarkedCode,
    rules: variantOf(game),
    undo: isPlaying && !game.rated && !game.tournament,
    hint: isPlaying && game.vs === "computer" && link.has("solve"),
    draw: isPlaying,
    resign: isPlaying,
    later: isPlayer && game.hold && !(game.phase === "over" && game.vs !== "friend"),
    standings: game.tournament,
    leave: !isPlayer || game.phase !== "waiting" || game.tournament, // or else there is Cancel
  };
  const focused = document.activeElement;
  show(wanted);
  if (focused instanceof HTMLElement && focused.hidden)
    element("status").focus({ preventScroll: true });
  if (dom.hasChanged(element("controls"), Object.values(wanted).map(Boolean).join()))
    dom.ignoreClicksBriefly(element("controls"));

  const ownMoves = movesOf(game).length - movesOf({ moves: game.from }).length;
  dom.enable({
    again: link.isUp && !(game.offer && game.offer_by === game.you) && !game.agreed,
    undo: link.isUp && !game.offer && ownMoves > (game.turn === game.you ? 1 : 0),
    hint: link.isUp && isYourTurn,
    draw: link.isUp && !game.offer,
    resign: link.isUp,
    later: link.isUp,
    leave: link.isUp || !isPlayer,
  });
  const isBetweenPeople = game.vs === "friend" || game.vs === "anyone";
  show({ "chat-form": isPlayer && isBetweenPeople && link.has("chat") });
}

/** @param {Model} model */
function drawSides({ seat, now }) {
  const { game } = seat;
  for (const mark of ["X", "O"]) {
    const side = element(`side-${mark}`);
    const prefix = mark.toLowerCase();
    const rating = game[`${prefix}_rating`];
    const [change, id, wins] = [
      seat.place.ratingChanges[mark],
      game[`${prefix}_player`],
      game[`${prefix}_wins`] ?? "0",
    ];
    const notes = [
      change !== undefined && `${change < 0 ? "−" : "+"}${Math.abs(change)}`,
      game.you === mark && "you",
      (game.away === mark || game.away === "both") && "away",
    ];
    side.classList.toggle("to-move", game.turn === mark);
    side.classList.toggle("undecided", game.phase === "waiting");
    side.classList.toggle(
      "low",
      Boolean(game.clock) && seat.place.clockMs(mark, now()) <= LOW_TIME_MS,
    );
    setText(
      side.querySelector(".name"),
      (phrases.nameOf(game, mark) || "…") + (rating ? ` (${rating})` : ""),
    );
    if (id) side.querySelector("a")?.setAttribute("href", `#/player/${id}`);
    else side.querySelector("a")?.removeAttribute("href");
    setText(side.querySelector(".wins"), `${wins} ${wins === "1" ? "win" : "wins"}`);
    setText(side.querySelector(".note"), notes.filter(Boolean).join(" · "));
    setText(
      side.querySelector(".time"),
      game.clock ? phrases.clockFace(seat.place.clockMs(mark, now())) : "",
    );
  }
}

/** @param {Model} model */
function drawFeed({ seat }) {
  const feed = element("feed");
  const isAtEnd = feed.scrollHeight - feed.scrollTop - feed.clientHeight < 8;
  dom.showList(
    "feed",
    seat.place.feed.lines,
    ({ text, speaker, note }) =>
      speaker === undefined
        ? make("p", "faint", text)
        : make(
            "p",
            "",
            make("bdi", "strong", speaker),
            ": ",
            make("bdi", "", text),
            make("span", "faint", note ? ` (${note})` : ""),
          ),
    "id",
  );
  if (isAtEnd) feed.scrollTop = feed.scrollHeight;
}

/** @param {Model} model */
function drawFootnotes({ seat, player }) {
  const { game, rivalry } = seat;
  const parts = [
    phrases.terms(game),
    game.phase !== "waiting" && `round ${game.round}`,
    game.draws !== "0" && `draws ${game.draws}`,
    `game ${game.game}`,
  ];
  setText("rules-help", (Number(game.round) <= 1 && variantOf(game)?.explanation) || "");
  setText("terms", parts.filter(Boolean).join(" · "));
  setText(
    "rivalry",
    rivalry.your_wins ? `All time against ${rivalry.name}: ${phrases.recordText(rivalry)}` : "",
  );
  element("earlier").setAttribute("href", `#/replay/${seat.code}`);
  show({ earlier: Number(game.round) > 1, "keep-link": game.phase === "over" && player.isAtRisk });
}
