// Parts of the page's model that the stories and the convergence test do not reach.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { parse } from "../../client/web/model/connection.js";
import { hintText, result } from "../../client/web/model/phrases.js";
import { scoreOf } from "../../client/web/model/replay.js";
import { Review } from "../../client/web/model/review.js";
import { codeIn, routeOf } from "../../client/web/model/routes.js";
import { ULTIMATE } from "../../client/web/model/rules.js";
import { Tab } from "./clients.js";
import { Wire, World } from "./world.js";

const FRIENDLY = { n: "3", k: "3", vs: "friend" };

/** Ann's tab has started a game, and Bob has a bare connection. */
function withGame(title, terms, script) {
  test(title, async () => {
    const world = await new World().serve();
    const bob = new Wire(world.address);
    const ann = new Tab(world).load();
    try {
      await world.settle();
      ann.start(terms);
      await world.settle();
      if (terms.vs === "friend") await bob.ask(`JOIN ${ann.game.game}`);
      await world.settle();
      await script({ world, ann, bob });
    } finally {
      bob.close();
      await world.end();
    }
  });
}

async function mend(world, tab) {
  tab.isCut = false;
  await world.pass(5);
}

withGame("an idle page sends only its keep-alive", { ...FRIENDLY, clock: "600" }, async ({ world, ann }) => {
  await world.hearHints();
  await world.hearHints();
  world.sent = [];
  await world.pass(60);
  assert.deepEqual([...new Set(world.sent)], ["PING"]);
  assert.equal(ann.game.phase, "playing");
});

withGame("a forgotten opponent's name leaves the table", { ...FRIENDLY, vs: "anyone" }, async ({ world, ann, bob }) => {
  for (const command of ["NAME Bob", "REGISTER", "NEW 3", "RESIGN", "LEAVE"]) await bob.ask(command);
  await world.hearHints();
  assert.match(JSON.stringify(ann.model.seat.place), /Bob/);
  await bob.ask("FORGET");
  await world.hearHints();
  assert.doesNotMatch(JSON.stringify(ann.model.seat.place), /Bob/);
});

withGame("the notice of a ban goes with the ban, and not with a mute", FRIENDLY, async ({ world, ann }) => {
  const { id } = ann;
  for (const verb of ["mute", "ban", "unmute"]) await world.operate(verb, id);
  await world.pass(5);
  await world.hearHints();
  assert.match(ann.model.dialogue.notice, /banned/);
  await world.operate("unban", id);
  await world.hearHints();
  assert.deepEqual([ann.model.dialogue.notice, ann.id], ["", id]);
});

withGame(
  "an open question names the stakes of the round that has begun",
  { ...FRIENDLY, vs: "anyone", rated: "yes" },
  async ({ world, ann, bob }) => {
    ann.leave();
    assert.equal(ann.shown().question, "Stop waiting for this game?");
    await bob.ask("REGISTER");
    await bob.ask("NEW 3 rated=yes");
    await world.settle();
    assert.match(ann.shown().question, /resigns this rated round/);
  },
);

withGame(
  "a second tab is not paired with the first",
  { ...FRIENDLY, vs: "anyone" },
  async ({ world, ann }) => {
    const second = new Tab(world, ann.saved).load();
    await world.settle();
    second.start({ ...FRIENDLY, vs: "anyone" });
    await world.pass(1);
    assert.deepEqual([second.game.game, second.game.phase], [ann.game.game, "waiting"]);
  },
);

withGame(
  "a line that was not sent does not swallow the opponent's same words",
  FRIENDLY,
  async ({ world, ann, bob }) => {
    world.cut(ann);
    await world.settle();
    ann.say("hi");
    await bob.ask("SAY hi");
    await mend(world, ann);
    const said = ann.model.seat.place.feed.lines.filter(({ speaker }) => speaker);
    assert.deepEqual(
      said.map(({ note }) => note),
      ["not sent", undefined],
    );
  },
);

withGame("a move made during an outage is announced", FRIENDLY, async ({ world, ann, bob }) => {
  ann.act("MOVE", "1,1");
  await world.settle();
  world.cut(ann);
  await bob.ask("MOVE 0,2");
  await mend(world, ann);
  assert.match(ann.told.at(-1), /played row 0, column 2. Your turn$/);
});

withGame(
  "offline, an illegal move does not cancel the one that waits",
  FRIENDLY,
  async ({ world, ann, bob }) => {
    ann.act("MOVE", "1,1");
    await world.settle();
    await bob.ask("MOVE 0,0");
    await world.settle();
    world.cut(ann);
    await world.settle();
    ann.act("MOVE", "2,2");
    ann.act("MOVE", "0,0");
    await mend(world, ann);
    assert.equal(ann.game.moves, "1,1 0,0 2,2");
  },
);

withGame(
  "the clock runs on with no word from the server",
  { ...FRIENDLY, clock: "60" },
  ({ world, ann }) => {
    const before = ann.model.seat.place.clockMs("X", world.nowMs);
    world.nowMs += 50000;
    assert.equal(ann.model.seat.place.clockMs("X", world.nowMs), before - 50000);
  },
);

withGame(
  "a start and a result are each announced once, and a rematch says whose turn it is",
  FRIENDLY,
  async ({ world, ann, bob }) => {
    for (let round = 0; round < 2; round++) {
      await bob.ask("RESIGN");
      await bob.ask("AGAIN");
      await world.settle();
      ann.act("AGAIN");
      await world.pass(4);
    }
    assert.equal(ann.told.filter((text) => text.includes("You win!")).length, 2);
    assert.equal(ann.told.filter((text) => /^Round 3.*Your turn$/.test(text)).length, 1);
  },
);

withGame(
  "a browser whose key is renewed elsewhere says so, and keeps nothing",
  FRIENDLY,
  async ({ world, ann }) => {
    await world.operate("rekey", ann.id);
    await world.pass(5);
    const { player, name, seated, lists } = ann.shown();
    assert.deepEqual([player, name, seated, lists[0].rows], ["", "", false, []]);
    assert.match(ann.model.dialogue.notice, /^This browser is no longer/);
  },
);

withGame(
  "a kick says what it cost, and the opponent hears why",
  FRIENDLY,
  async ({ world, ann, bob }) => {
    ann.act("MOVE", "1,1");
    await world.settle();
    await world.operate("kick", ann.id);
    await world.settle();
    assert.match(ann.model.dialogue.notice, /kicked you. Your round counts as resigned.$/);
    await bob.ask("PING");
    assert.match(bob.down.join("\n"), /ANNOUNCE text="X is removed from game/);
  },
);

for (const isReplyLost of [true, false])
  withGame(`a new key whose ${isReplyLost ? "reply" : "request"} is lost locks nobody out`, FRIENDLY, async ({ world, ann }) => {
  const { id, key } = ann;
  void ann.model.player.replaceKey();
  ann.answer(true);
  await setImmediate();
  const [wire] = (await world.sendAll()).filter((each) => each.client === ann);
  while (wire.down.length > 0) wire.on.heard(wire.down.shift());
  await setImmediate();
  assert.match(wire.up.join(), /^REKEY key=\w{20}$/);
  if (isReplyLost) await world.sendAll();
  world.cut(ann);
  await mend(world, ann);
  assert.equal(ann.id, id);
  assert.notEqual(ann.key, key);
  assert.equal(ann.shown().seated, true);
});

withGame(
  "a tab stays in two tournaments through a reload",
  { ...FRIENDLY, vs: "self" },
  async ({ world, ann, bob }) => {
    await bob.ask("REGISTER");
    ann.leave();
    ann.answer(true);
    const codes = [];
    for (let count = 0; count < 2; count++) {
      codes.push((await bob.ask("TOURNAMENT 3 pause=0")).fields.tournament);
      void ann.model.entry.join(codes.at(-1));
      assert.equal(/forfeit there/.test(ann.shown().question ?? ""), count === 1);
      ann.answer(true);
      await world.settle();
    }
    ann.load();
    await world.pass(1);
    for (const code of codes) await bob.ask(`STANDINGS ${code}`);
    const states = bob.down
      .filter((line) => line.startsWith("* STANDING"))
      .map((line) => parse(line).fields.state);
    assert.deepEqual(states, ["waiting", "waiting"]);
  },
);

withGame(
  "Forget me does not ask for what it would then refuse",
  FRIENDLY,
  async ({ world, ann }) => {
    void ann.model.player.forget();
    await world.settle();
    assert.deepEqual(
      [ann.shown().question, ann.told.at(-1)],
      [undefined, "Leave all of your unfinished games first."],
    );
  },
);

withGame("a ban stays on show, and is given as the cause", FRIENDLY, async ({ world, ann }) => {
  await world.operate("ban", ann.id);
  await world.pass(30);
  ann.start(FRIENDLY);
  await world.settle();
  assert.match(ann.model.dialogue.notice, /banned/);
  assert.equal(ann.hash, "");
});

withGame(
  "offline, a listing says so and does not claim to be empty",
  FRIENDLY,
  async ({ world, ann }) => {
    world.cut(ann);
    await world.settle();
    const { isReady, trouble } = ann.model.listings.ranking("3");
    assert.deepEqual([isReady, /not connected/.test(trouble)], [false, true]);
  },
);

withGame(
  "Study gives no help during a round against a person",
  FRIENDLY,
  async ({ world, ann }) => {
    ann.model.study.type("XBBBOBBBB");
    await world.pass(2);
    assert.equal(ann.model.study.view.analysis, undefined);
    assert.match(ann.model.engine.trouble, /^No help/);
  },
);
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

test("a win by count gives the tally, and an unproven hint is called a guess", () => {
  const game = { x_name: "Ann", o_name: "Bob", you: "X", status: "O_WIN", reason: "count" };
  assert.equal(
    result({ ...game, boards: "XOXOODXOO" }),
    "You won fewer small boards, 3 to 5. Bob wins!",
  );
  assert.equal(
    hintText({ value: "UNKNOWN", best: "4,4" }, "X"),
    "Hint: 4,4, the computer’s best guess.",
  );
});

function reviewOf(values, rules = { n: "9", k: "5" }) {
  const asked = [];
  const answer = (verb, board, _game, mayAsk) => {
    const ply = board.replace(/B/g, "").length;
    if (verb === "ANALYSE" || !mayAsk) return undefined;
    asked.push(ply);
    return values[ply] && { fields: { value: values[ply], plies: "4", best: "4,4" } };
  };
  const moves = values.slice(1).map((_value, ply) => `0,${ply}`);
  return { asked, review: new Review({ answer }, rules, moves, 0) };
}

test("a review names no unproven move, and asks nothing that it can infer", () => {
  const { review, asked } = reviewOf(["UNKNOWN", "UNKNOWN", "X_WIN", "X_WIN"]);
  assert.deepEqual(asked, [3, 1, 0]);
  assert.deepEqual([...review.mistakes.values()], ["2. O 0,1: unproven → loss."]);
  assert.equal(review.progressText(), "Positions unproven: 2.");
  assert.equal(
    review.positionText(1),
    "The next move was the turning point: 2. O 0,1: unproven → loss.",
  );
});

test("a side that has lost is not blamed again because a proof is missing in between", () => {
  const { review } = reviewOf(["UNKNOWN", "UNKNOWN", "X_WIN", "UNKNOWN", "X_WIN", "X_WIN"]);
  assert.deepEqual([...review.mistakes.keys()], [1]);
});

test("a review that is still checking does not say that there was no mistake", () => {
  assert.equal(
    reviewOf([undefined, "DRAW", "DRAW"]).review.progressText(),
    "Positions left to check: 1.",
  );
});

test("a review of Ultimate stops where proofs give out", () => {
  const values = [...Array(7).fill("UNKNOWN"), "DRAW"];
  assert.deepEqual(reviewOf(values).asked, [7, 6, 5, 4, 3, 2, 1, 0]);
  const { asked, review } = reviewOf(values, ULTIMATE);
  assert.deepEqual([asked, review.uncheckedCount], [[7, 6, 5, 4, 3], 0]);
});
