// A tournament on the page, with bots, through a crash of the server.
import assert from "node:assert/strict";
import axe from "axe-core";
import { confirm, play, scenario, see, setName } from "./support.js";

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

scenario("a tournament is opened, entered, watched and replayed on the page", async (scene) => {
  const organiser = await scene.open(`${scene.url}#/tournaments`);
  await setName(organiser, "Teacher");
  await organiser.fill("#t-title", 'Class "7" <b>');
  await organiser.fill("#t-pause", "0");
  await organiser.fill("#t-rounds", "1");
  await assertAccessible(organiser);
  await organiser.dblclick("#t-create");
  await see(organiser, "#t-heading", 'Class "7" <b>');
  const link = await organiser.inputValue("#t-link");
  const code = link.slice(-6);

  const ann = await scene.open(`${scene.url}#${code}`, { viewport: { width: 360, height: 640 } });
  await ann.fill("#t-name", "Ann");
  await ann.click("#t-enter");
  await see(ann, "#t-waiting:visible", "You are in");
  await ann.reload();
  const bob = scene.client("--enter", code, "--name", "Bob");
  await bob.expect(/You are in/);
  await see(organiser, "#t-standings", "Bob");
  await confirm(organiser, "#t-begin");

  await play(ann, "0,0");
  await ann.evaluate(() => sessionStorage.clear()); // as in a new tab
  await ann.reload();
  await ann.waitForFunction((wanted) => Object.values(sessionStorage).includes(wanted), code);
  await organiser.click("#t-wall");
  await organiser.locator('.tile [data-at="0,0"][data-mark="X"]').waitFor();
  await see(organiser, ".tile", "O Bob");
  await assertAccessible(organiser);
  await organiser.setViewportSize({ width: 360, height: 640 });
  await organiser.waitForFunction(() => document.querySelector(".tile").offsetWidth > 300);
  await scene.server.stop();
  await scene.serve();
  bob.type("1,0\n1,1\n");
  await play(ann, "0,1");
  await scene.admin("announce", "Hurry up").closed;
  await see(ann, "#notice", "From the operator: Hurry up");
  assert.equal(await ann.locator("#feed p", { hasText: "Round 1" }).count(), 0);
  await organiser.setViewportSize({ width: 1280, height: 720 });
  assert.ok((await organiser.locator("#notice").boundingBox()).y > 360);
  await see(ann, "#status", "Your turn");
  await ann.click('#board [data-at="0,2"]');

  await bob.expect(/The tournament is over[^]*1 +1 +1 +0 +0 +0 +Ann/);
  await see(organiser, "#wall-leaders", "1. Ann1");
  await organiser.locator('.tile.ended .winning[data-at="0,2"]').waitFor();
  await see(organiser, ".tile .side-x", "X Ann1");
  await see(ann, "#t-standings tr:first-child", /Ann \(you\)\s*11–0–0/);
  assert.equal(await ann.evaluate(() => document.documentElement.scrollWidth), 360);
  await assertAccessible(ann);
  await ann.click('#t-rows a[aria-label="Ann against Bob: 1 won"]');
  await see(ann, "#replay-step", "Move 5 of 5");
  await ann.click("nav a >> text=Tournaments");
  await see(ann, "#tournament-list", "Results");
  assert.equal(await ann.locator("#tournament-list a").count(), 1);
});

scenario(
  "a player in another game is called, and a forgotten one keeps their cells",
  async (scene) => {
    const opening = scene.run("nc", "127.0.0.1", scene.port);
    opening.type("REGISTER\nTOURNAMENT 3 pause=0 rounds=1\n");
    const code = await opening.expect(/tournament=(\w+)/);
    const ann = await scene.open(`${scene.url}#/tournament/${code}`);
    await ann.fill("#t-name", "Ann");
    await ann.click("#t-enter");
    await see(ann, "#t-waiting:visible", "You are in");
    await ann.click("nav a >> text=Tournaments");
    await see(ann, "#tournament-list", "You are in");
    await ann.click("nav a >> text=Play");
    await ann.click("#self");
    await see(ann, "#status", "X’s turn");
    opening.type(`ENTER ${code}\nBEGIN ${code}\n`);
    await see(ann, "#summons", "Your tournament has begun");
    await ann.click("#summons");
    await opening.expect(/\* START/);
    opening.type("RESIGN\n");
    await opening.expect(/\* FINISHED/);
    opening.type("FORGET\n");
    await see(ann, "#t-rows", /Ann \(you\)1\s*2. Anonymous0/);
  },
);

scenario("an entrant who closed the tab is called in a new one", async (scene) => {
  const opening = scene.run("nc", "127.0.0.1", scene.port);
  opening.type("REGISTER\nTOURNAMENT 3 pause=0 rounds=1\n");
  const code = await opening.expect(/tournament=(\w+)/);
  const first = await scene.open(`${scene.url}#/tournament/${code}`);
  await first.fill("#t-name", "Ann");
  await first.click("#t-enter");
  await see(first, "#t-waiting:visible", "You are in");
  await first.close();
  const second = await scene.open(scene.url, { context: first.context() });
  opening.type(`ENTER ${code}\nBEGIN ${code}\n`);
  await see(second, "#summons:visible", "tournament");
});
