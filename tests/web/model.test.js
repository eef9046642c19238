// The page's model, with no browser: the test is its server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { parse } from "../../client/web/model/connection.js";
import { scoreOf } from "../../client/web/model/history.js";
import { Player } from "../../client/web/model/player.js";
import { Review } from "../../client/web/model/review.js";
import { codeIn, routeOf } from "../../client/web/model/routes.js";
import { Seat } from "../../client/web/model/seat.js";

const slot = (value = "") => ({ get: () => value, set: (next) => (value = next) });
const PLAYING = `game=AAAAAA n=3 k=3 vs=friend round=1 takebacks=0 phase=playing you=X turn=X board=BBBBBBBBB moves="" x_name=Ann o_name=Bob`;

async function seated(snapshot = PLAYING) {
  const replies = { RESUME: `OK RESUME ${snapshot}`, STATE: `OK STATE ${snapshot}` };
  const world = { replies, sent: [], news: [], errors: [], nowMs: 0 };
  world.link = {
    isUp: true,
    async ask(command) {
      if (world.link.isUp) world.sent.push(command);
      return parse((world.link.isUp && replies[command.split(" ")[0]]) || "ERR OFFLINE");
    },
  };
  world.seat = new Seat({
    link: world.link,
    player: { id: "p1", ensure: async () => {} },
    saved: { code: slot("AAAAAA"), token: slot("t"), guest: slot() },
    now: () => world.nowMs,
  });
  world.seat.onNews = (text) => world.news.push(text);
  world.seat.onError = (text) => world.errors.push(text);
  world.moves = () => world.sent.filter((command) => command.startsWith("MOVE"));
  await world.seat.comeBack();
  return world;
}

test("offline, only a legal move is kept, and an illegal one does not cancel it", async () => {
  const { seat, link, moves, errors } = await seated(PLAYING.replace("board=B", "board=O"));
  link.isUp = false;
  await seat.play("1,1");
  await seat.play("0,0");
  assert.equal(await seat.leave(), false);
  assert.deepEqual([seat.move.at, seat.isPlayer, errors.length], ["1,1", true, 2]);
  link.isUp = true;
  await seat.comeBack();
  assert.deepEqual(moves(), ["MOVE 1,1"]);
});

test("a move whose reply was lost is not sent again after a takeback", async () => {
  const { seat, replies, moves } = await seated();
  await seat.play("1,1");
  replies.RESUME = replies.RESUME.replace("takebacks=0", "takebacks=1");
  await seat.comeBack();
  assert.deepEqual([moves().length, seat.move], [1, undefined]);
});

test("a move that could not be stored is tried again", async () => {
  const { seat, replies } = await seated();
  replies.MOVE = "ERR STORAGE The server cannot save.";
  await seat.play("1,1");
  replies.MOVE = "OK MOVE mark=X at=1,1 board=BBBBXBBBB turn=O";
  await seat.tick();
  assert.deepEqual([seat.game.moves, seat.move], ["1,1", undefined]);
});

test("the clock stops when the server is silent, or says that it stands still", async () => {
  const world = await seated(`${PLAYING} clock=60 x_ms=60000 o_ms=60000`);
  world.nowMs = 50000;
  assert.equal(world.seat.clockMs("X"), 58000);
  await world.seat.tick();
  world.nowMs += 900;
  assert.equal(world.seat.clockMs("X"), 60000);
});

test("a move made during a reconnect is announced", async () => {
  const { seat, replies, news } = await seated();
  replies.RESUME = replies.RESUME.replace('moves=""', 'moves="1,1 0,2"');
  await seat.comeBack();
  assert.deepEqual(news, ["Bob played row 0, column 2. Your turn"]);
});

test("a lapsed seat leads to the invitation, the result or nothing", async () => {
  const waiting = "OK WATCH game=AAAAAA phase=waiting you=none board=B x_name=Bob o_name=";
  for (const [watch, replay, stage] of [
    [waiting, "", "invited"],
    ["ERR NO_SUCH_GAME", "OK REPLAY", "ended"],
    ["ERR NO_SUCH_GAME", "ERR NO_SUCH_GAME", "unknown"],
  ]) {
    const { seat, replies } = await seated();
    Object.assign(replies, { RESUME: "ERR BAD_TOKEN", WATCH: watch, REPLAY: replay });
    await seat.comeBack();
    assert.deepEqual([seat.stage, seat.hasLapsed, seat.isPlayer], [stage, true, false]);
  }
});

test("a dead round is offered drawn once, and only on a larger board", async () => {
  for (const n of [3, 4]) {
    const { seat, sent } = await seated(`${PLAYING.replace("n=3", `n=${n}`)} dead=yes`);
    await seat.refresh();
    await settle();
    assert.equal(sent.filter((command) => command === "DRAW").length, n - 3);
  }
});

test("a displaced tab takes its seat back when the other closes, unless that one adjourned", async () => {
  for (const [extra, isBack] of [
    ["", true],
    [" adjourned=X", false],
  ]) {
    const world = await seated(`${PLAYING} x_player=p1`);
    world.seat.hear(parse("* BYE reason=replaced"));
    await world.seat.tick();
    assert.equal(world.seat.stage, "yours");
    world.replies.STATE += ` away=X${extra}`;
    await world.seat.refresh();
    await world.seat.tick();
    assert.equal(world.seat.isPlayer, isBack);
  }
});

test("a name corrected just before the first game is the one that registers", async () => {
  let name = "Ann";
  const ask = async (command) => {
    const [verb, text] = command.split(" ");
    if (verb === "NAME") name = text;
    const reply = parse(`OK ${verb} player=p1 key=k name=${name}`);
    await settle();
    return reply;
  };
  const player = new Player(ask, { key: slot(), name: slot("Ann") });
  await Promise.all([player.rename("Anna"), player.ensure()]);
  assert.equal(player.name, "Anna");
});

test("codes and links are read as people paste them", () => {
  const pasted = [
    "k7qm3x.",
    "(K7Q M3X)",
    "K7Q\u00a0M3X",
    "http://a:1/#K7QM3X).",
    "#K7QM3X%C2%A0",
    "Play me: http://a:1/#K7QM3X see you",
    "Game K7QM3X.",
    "ttt-client 127.0.0.1:7333 --join K7QM3X",
    "http://a:1/#k7qm3x?utm=1",
    "#K7QM3X%20thanks",
  ];
  for (const text of pasted) assert.equal(codeIn(text), "K7QM3X");
  assert.deepEqual(routeOf("#/replay/k7qm3x"), { page: "replay", code: "K7QM3X" });
});

test("a series' score follows the players as the marks swap", () => {
  const rounds = ["X_WIN", "O_WIN", "DRAW", "X_WIN"].map((result, i) => ({ result, round: i + 1 }));
  const { x_wins, o_wins, draws } = scoreOf(rounds);
  assert.deepEqual([x_wins, o_wins, draws], ["1", "2", "1"]);
});

test("a review says what is unproven, and asks nothing that it can infer", async () => {
  const values = ["UNKNOWN", "UNKNOWN", "X_WIN", "X_WIN"];
  const asked = [];
  const ask = async (command) => {
    const ply = command.split(" ")[1].replace(/B/g, "").length;
    asked.push(ply);
    return { ok: true, rows: [], fields: { value: values[ply], plies: "4", best: "4,4" } };
  };
  const review = new Review(ask, { game: { n: "9", k: "5" }, moves: ["0,0", "0,1", "0,2"] });
  await review.run(3);
  assert.deepEqual(asked, [3, 1, 0]);
  assert.deepEqual(review.mistakeAt(1), { change: "unproven → loss", advice: "Try: 4,4" });
  assert.equal(review.nextMistake(2), 1);
  assert.equal(review.progressText(), "Positions unproven: 2.");
});
