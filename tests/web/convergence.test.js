// Two people with two clients each do random things, while the operator and the network interfere.
// Once all is quiet, each client must show what it shows after a fresh start, and the server must
// have done nothing that a user did not mean for that position. TTT_SEEDS sets how many runs there
// are, and TTT_SEED repeats one and prints its steps.
import assert from "node:assert/strict";
import { test } from "node:test";
import { findUnmeantDeed, Tab, Terminal } from "./clients.js";
import { Wire, World } from "./world.js";

const [CHECKS, STEPS] = [4, 70];

function chance(seed) {
  let state = Math.imul(seed, 0x9e3779b1) >>> 0;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  return { random, choose: (items) => items[Math.floor(random() * items.length)] };
}

/** Sends commands as that client's player, from a device that the test does not look at. */
async function elsewhere(world, client, command) {
  const wire = new Wire(world.address);
  await wire.ask(`LOGIN ${client.key}`);
  const reply = await wire.ask(command);
  wire.close();
  return reply.fields;
}

/** Each step has a weight. */
function stepsOf(world, choose) {
  const codes = () => [...world.clients].map(({ game }) => game.game).filter(Boolean);
  const terms = (vs, more) => ({ n: "3", k: "3", vs, ...more });
  const challenges = [];
  let cup = {};
  const move = async (client) => {
    const free = ["0,0", "0,1", "0,2", "1,0", "1,1", "1,2", "2,0", "2,1", "2,2"];
    await client.act(
      "MOVE",
      choose(free.filter((at) => !client.game.moves?.includes(at))) ?? "0,0",
    );
  };
  const operate =
    (verb, ...words) =>
    (client) =>
      client.id && world.operate(verb, client.id, ...words);
  return {
    invite: [3, (client) => client.start(terms("friend", choose([{}, { hold: "3600" }])))],
    quickMatch: [5, (client) => client.start(terms("anyone", choose([{}, { rated: "yes" }])))],
    challenge: [
      2,
      (client) =>
        elsewhere(world, client, `NEW 3 invite=${choose([...world.clients]).id} hold=3600`).then(
          ({ game }) => game && challenges.push(game),
        ),
    ],
    accept: [1.5, (client) => challenges.length > 0 && client.join(challenges.at(-1))],
    refuse: [0.5, (client) => elsewhere(world, client, `DECLINE ${challenges.at(-1)}`)],
    join: [7, (client) => codes().length > 0 && client.join(choose(codes()))],
    move: [40, move],
    offer: [
      12,
      (client) => client.act(choose(["DRAW", "UNDO", "UNDO", "AGAIN", "AGAIN", "DECLINE"])),
    ],
    resign: [2, (client) => client.act("RESIGN")],
    leave: [3, (client) => client.leave()],
    answer: [10, (client) => client.answer(choose([true, true, false]))],
    say: [1, (client) => client.say("hi")],
    browse: [2, (client) => client.model?.go(choose(["", "#/profile"]))],
    reload: [2, (client) => client.load()],
    wait: [6, () => world.pass(choose([1, 4]))],
    delay: [4, (client) => (client.isHeld = client.ticksWhileHeld = true)],
    cut: [2, (client) => world.cut(client)],
    loseReply: [
      2,
      async (client) => (await move(client), await world.sendAll(), world.cut(client)),
    ],
    mend: [12, (client) => (client.isHeld = client.isCut = false)],
    restart: [0.5, async () => (await world.kill(), await world.serve())],
    kick: [0.7, operate("kick")],
    ban: [0.3, operate("ban")],
    rename: [1, operate("rename", "Renamed")],
    rekey: [0.4, operate("rekey")],
    close: [0.7, (client) => client.game.game && world.operate("close", client.game.game)],
    forget: [0.6, (client) => elsewhere(world, client, "FORGET")],
    tournament: [
      1,
      async (client) => {
        if (cup.tournament) await world.operate("close", cup.tournament);
        cup = { client, ...(await elsewhere(world, client, "TOURNAMENT 3 pause=0")) };
        if (!cup.tournament) return;
        for (const each of world.clients) await each.enter(cup.tournament);
        await world.settle();
        await elsewhere(world, client, `BEGIN ${cup.tournament}`);
      },
    ],
    cancel: [1, () => cup.tournament && elsewhere(world, cup.client, `CANCEL ${cup.tournament}`)],
  };
}

/** Times pass, and coming back to the queue for a stranger opens a game with a new code and place. */
function comparable(shown) {
  const tidy = (row) => {
    const passing =
      row.phase === "waiting" ? /^(grace|updated|game|link)$/ : /^(grace|claim|updated|._ms)$/;
    return Object.entries(row)
      .filter(([key, value]) => value && !passing.test(key))
      .map((pair) => pair.join("="))
      .join(" ");
  };
  const { lists = [], ...game } = shown;
  return [game, ...lists.flatMap(({ fields, rows }) => [fields, ...rows])].map(tidy).sort();
}

/** The others are held back meanwhile, or they would react to the fresh start. */
async function assertConverged(world, client) {
  const open = client.shown();
  // Starting afresh would take a seat that this client has left alone on purpose.
  if (!open.seated && (client instanceof Terminal || client.game.adjourned)) return;
  // Someone who holds both seats, and came by the game's code, may get either one back.
  if (client.game.token === client.game.game && client.game.self === "1") return;
  for (const other of world.clients) other.isHeld = other !== client;
  await client.load();
  await world.pass(3);
  if (client instanceof Tab) await world.hearHints();
  const [before, after] = [comparable(open), comparable(client.shown())];
  const clues = `told: ${client.told.slice(-6).join(" | ")}`;
  const only = (rows, others) => rows.filter((row) => !others.includes(row)).join("\n");
  assert.deepEqual(
    before,
    after,
    `open:\n${only(before, after)}\nfresh:\n${only(after, before)}\n${clues}`,
  );
}

async function calmDown(world) {
  for (const client of world.clients) {
    client.isCut = client.isHeld = client.ticksWhileHeld = false;
  }
  for (let count = 0; count < 3; count++) {
    for (const client of world.clients) client.answer(false);
    await world.pass(5);
    if (count > 0 && [...world.clients][0] instanceof Tab) await world.hearHints();
  }
}

async function run(Kind, seed, counts) {
  const { random, choose } = chance(seed);
  Math.random = chance(~seed).random;
  const world = await new World().serve();
  try {
    for (const saved of [new Map(), new Map()])
      for (let tab = 0; tab < 2; tab++) await new Kind(world, saved).load();
    const clients = [...world.clients];
    const steps = Object.entries(stepsOf(world, choose));
    const total = steps.reduce((sum, [, [weight]]) => sum + weight, 0);
    for (let check = 0; check < CHECKS; check++) {
      for (let count = 0; count < STEPS; count++) {
        let lot = random() * total;
        const [name, [, step]] = steps.find(([, [weight]]) => (lot -= weight) < 0);
        const index = choose([0, 0, 0, 1, 2, 2, 2, 3]);
        if (process.env.TTT_SEED) console.log(index, name, JSON.stringify(clients[index].game));
        await step(clients[index]);
        if (random() < 0.85) await world.settle();
      }
      for (const client of clients) {
        await calmDown(world);
        if (client.shown().phase === "playing") counts.rounds++;
        await assertConverged(world, client);
      }
      counts.deeds += world.deeds.length;
      const { client, ...unmeant } = findUnmeantDeed(world) ?? {};
      assert.deepEqual(
        unmeant,
        {},
        `client ${clients.indexOf(client)}: ${JSON.stringify(unmeant)}`,
      );
    }
  } finally {
    await world.end();
  }
}

const { TTT_SEED, TTT_SEEDS = 6 } = process.env;
const seeds = TTT_SEED
  ? [Number(TTT_SEED)]
  : Array.from({ length: TTT_SEEDS }, (_each, i) => i + 1);
for (const Kind of [Tab, Terminal]) {
  const counts = { rounds: 0, deeds: 0 };
  for (const seed of seeds) test(`${Kind.name}, seed ${seed}`, () => run(Kind, seed, counts));
  test(`${Kind.name}: the runs reached real play`, (t) => {
    t.diagnostic(JSON.stringify(counts));
    assert.ok(TTT_SEED || (counts.rounds > 0 && counts.deeds > 0));
  });
}
