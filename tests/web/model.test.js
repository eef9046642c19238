// Parts of the page's model that the stories and the convergence test do not reach.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { parse } from "../../client/web/model/connection.js";
import { advice, hintText, outcomeSign, result } from "../../client/web/model/phrases.js";
import { scoreOf } from "../../client/web/model/replay.js";
import { codeIn, routeOf } from "../../client/web/model/routes.js";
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

withGame(
  "an idle page sends only its keep-alive",
  { ...FRIENDLY, clock: "600" },
  async ({ world, ann }) => {
    await world.hearHints();
    await world.hearHints();
    world.sent = [];
    await world.pass(60);
    assert.deepEqual([...new Set(world.sent)], ["PING"]);
    assert.equal(ann.game.phase, "playing");
  },
);

withGame(
  "a forgotten opponent's name leaves the table",
  { ...FRIENDLY, vs: "anyone" },
  async ({ world, ann, bob }) => {
    for (const command of ["NAME Bob", "REGISTER", "NEW 3", "RESIGN", "LEAVE"])
      await bob.ask(command);
    await world.hearHints();
    assert.match(JSON.stringify(ann.model.seat.place), /Bob/);
    await bob.ask("FORGET");
    await world.hearHints();
    assert.doesNotMatch(JSON.stringify(ann.model.seat.place), /Bob/);
  },
);

withGame(
  "the notice of a ban goes with the ban, and not with a mute",
  FRIENDLY,
  async ({ world, ann }) => {
    const { id } = ann;
    for (const verb of ["mute", "ban", "unmute"]) await world.operate(verb, id);
    await world.pass(5);
    await world.hearHints();
    assert.match(ann.model.dialogue.notice, /banned/);
    await world.operate("unban", id);
    await world.hearHints();
    assert.deepEqual([ann.model.dialogue.notice, ann.id], ["", id]);
  },
);

withGame(
  "cancelling a search asks first if a rated round has just begun",
  { ...FRIENDLY, vs: "anyone", rated: "yes" },
  async ({ world, ann, bob }) => {
    ann.leave();
    assert.equal(ann.shown().question, undefined);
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
    assert.match(bob.down.join("\n"), /ANNOUNCE text="?\w+ is removed from game/);
  },
);

for (const isReplyLost of [true, false])
  withGame(
    `a new key whose ${isReplyLost ? "reply" : "request"} is lost locks nobody out`,
    FRIENDLY,
    async ({ world, ann }) => {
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
    },
  );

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

test("a win by count gives the tally, and an unproven hint is called an estimate", () => {
  const game = { x_name: "Ann", o_name: "Bob", you: "X", status: "O_WIN", reason: "count" };
  assert.equal(
    result({ ...game, boards: "XOXOODXOO" }),
    "You won fewer small boards, 3 to 5. Bob wins!",
  );
  assert.equal(
    hintText({ value: "UNKNOWN", chance: "38", best: "4,4" }, { turn: "O", n: "9" }),
    "Hint: 4,4, an estimated chance of 62%.",
  );
});

test("a number of moves that is only a bound is shown as one", () => {
  const loss = { value: "O_WIN", plies: "42", best: "4,4" };
  assert.equal(hintText(loss, { turn: "X", n: "9" }), "Hint: 4,4, lost in at most 21.");
  assert.deepEqual(
    [outcomeSign(loss, "X", 9), outcomeSign({ ...loss, plies: "2" }, "X", 9)],
    ["L", "L1"],
  );
});

test("a long name leaves room for its offer, and an automatic offer is nobody's", () => {
  const game = {
    you: "X",
    phase: "playing",
    o_name: "Christopher Featherstonehaugh",
    offer: "draw",
  };
  assert.equal(advice({ ...game, offer_by: "O" }, 0), "Christopher… offers a draw.");
  assert.doesNotMatch(advice({ ...game, offer_by: "X", dead: "yes" }, 0), /You/);
  assert.equal(advice({ you: "none", phase: "playing" }, 0), "You are watching.");
});

withGame(
  "an absent friend has one countdown",
  { ...FRIENDLY, vs: "self" },
  async ({ world, ann, bob }) => {
    ann.start({ ...FRIENDLY, hold: "3600" });
    ann.answer(true);
    await world.settle();
    for (const command of ["NAME Bob", "REGISTER", `JOIN ${ann.game.game}`]) await bob.ask(command);
    await world.settle();
    bob.close();
    while (!ann.game.away) await world.settle();
    ann.act("MOVE", "1,1");
    await world.settle();
    const { place } = ann.model.seat;
    assert.match(
      advice(ann.game, place.waitMs(world.nowMs + 60000)),
      /^Bob is away. You can claim the round in [01]:\d\d.$/,
    );
    assert.equal(place.feed.lines.at(-1).text, "Bob is away.");
  },
);

withGame(
  "a message is offered again only if it surely was not said",
  FRIENDLY,
  async ({ world, ann }) => {
    assert.equal(await ann.model.actions.say("é".repeat(900)), false);
    assert.equal(ann.told.at(-1), "A message has at most 200 characters, and this one has 900.");
    const saying = ann.model.actions.say("hi");
    await world.sendAll();
    world.cut(ann);
    await world.settle();
    assert.equal(await saying, true);
  },
);

withGame(
  "chat, a resignation and a rematch all call a hidden tab",
  FRIENDLY,
  async ({ world, ann, bob }) => {
    const alerts = [];
    ann.model.dialogue.alert = (text) => alerts.push(text);
    for (const command of ["SAY bye", "RESIGN", "AGAIN"]) await bob.ask(command);
    await world.settle();
    assert.match(alerts.join("|"), /bye\|.*resigned.*\|.*offers another round/);
  },
);

withGame(
  "a search goes on behind other pages, and its start brings you back",
  { ...FRIENDLY, vs: "anyone" },
  async ({ world, ann, bob }) => {
    ann.model.go("#/rankings");
    await world.settle();
    const { game } = (await bob.ask("NEW 3")).fields;
    await world.settle();
    assert.deepEqual([ann.hash, ann.game.phase], [`#${game}`, "playing"]);
  },
);

withGame(
  "a finished game against the computer is not kept open",
  { ...FRIENDLY, vs: "computer", hold: "3600" },
  async ({ world, ann }) => {
    void ann.model.command("RESIGN");
    await world.settle();
    ann.model.go("");
    await world.settle();
    const asking = ann.model.link.ask("GAMES");
    await world.settle();
    assert.deepEqual(
      (await asking).rows.map((row) => row.phase),
      ["closed"],
    );
  },
);

withGame("Forget me ends a finished series by itself", FRIENDLY, async ({ world, ann, bob }) => {
  const { id } = ann;
  await bob.ask("RESIGN");
  await world.settle();
  void ann.model.player.forget();
  await world.settle();
  ann.answer(true);
  await world.settle();
  assert.equal((await bob.ask(`PLAYER ${id}`)).word, "NO_SUCH_PLAYER");
});
