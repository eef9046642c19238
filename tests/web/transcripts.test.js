// Plays both clients' models through each story in stories.txt, against a real server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parse } from "../../client/web/model/connection.js";
import { Tab, Terminal } from "./clients.js";
import { Wire, World } from "./world.js";

const fieldsOf = (text) => parse(`OK X ${text}`).fields;

async function play(Kind, lines) {
  const world = await new World().serve();
  const bob = new Wire(world.address);
  const ann = await new Kind(world).load();
  let cup;
  const steps = {
    start: (rest) => ann.start(fieldsOf(rest)),
    enter: () => ann.enter(cup),
    move: (at) => ann.act("MOVE", at),
    send: (verb) => ann.act(verb),
    async leave() {
      await ann.leave();
      await world.settle();
      ann.answer(true);
    },
    delay: () => (ann.isHeld = true),
    cut: () => world.cut(ann),
    "cut-before-reply": async () => ((ann.isHeld = false), await world.sendAll(), world.cut(ann)),
    mend: async () => ((ann.isHeld = ann.isCut = false), await world.settle(), world.pass(5)),
    operator: async (rest) => (await world.operate(...rest.split(" ")), world.pass(4)),
    async bob(command) {
      const reply = await bob.ask(command);
      assert.ok(reply.ok, `${command}: ${reply.sentence}`);
      cup ??= reply.fields.tournament;
    },
    shows(rest) {
      const shown = ann.shown();
      for (const [key, value] of Object.entries(fieldsOf(rest)))
        assert.equal(`${shown[key] ?? "none"}`, value, `${key} in ${JSON.stringify(shown)}`);
    },
    told: (text) =>
      assert.ok(
        ann.told.some((each) => each.includes(text)),
        `${ann.told}`,
      ),
    did: (rest) =>
      assert.equal(world.deeds.map(({ command }) => command.split(" ")[0]).join(" "), rest),
  };
  try {
    await world.settle();
    for (const line of lines) {
      const named = line.replace("GAME", ann.game.game).replace("CUP", cup).replace("ANN", ann.id);
      const [, verb, rest] = /^(\S+) ?(.*)$/.exec(named);
      await steps[verb](rest);
      await world.settle();
    }
  } finally {
    bob.close();
    await world.end();
  }
}

const text = readFileSync(new URL("stories.txt", import.meta.url), "utf8");
for (const story of text.trim().split("\n\n").slice(1)) {
  const [title, ...lines] = story.split("\n");
  for (const Kind of [Tab, Terminal])
    test(`${Kind.name}: ${title.slice(3)}`, () => play(Kind, lines));
}
