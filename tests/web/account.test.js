// A player on the page, in real Chromium.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { confirm, lacks, scenario, see, twoFriends } from "./support.js";

async function keyOf(page) {
  await page.click("#key-details summary");
  await page.waitForFunction(() => document.getElementById("key").value);
  return page.inputValue("#key");
}

async function logIn(scene, page, key) {
  await page.goto(`${scene.url}#/login`);
  await page.fill('input[type="password"][autocomplete="current-password"]', key);
  await page.click("#login-submit");
}

async function addMember(scene, name) {
  const admin = scene.admin("add", name);
  await admin.closed;
  return admin.output().split("\n")[1].split(",")[2];
}

/** All that the page could pass on to the next person, apart from the browser's History. */
const leftovers = (page) =>
  page.evaluate(async () =>
    JSON.stringify([
      { ...localStorage },
      { ...sessionStorage },
      document.cookie,
      await indexedDB.databases(),
      await caches.keys(),
      location.hash,
      [...document.querySelectorAll("input, textarea")]
        .filter((each) => !/radio|checkbox|number/.test(each.type) && each.value)
        .map((each) => each.id),
      /Zoe|secret/.exec(document.body.textContent),
    ]),
  );
const NOTHING = '[{},{},"",[],[],"",[],null]';

scenario("a rated player is ranked, moves to another device, and is forgotten", async (scene) => {
  const { ann, bob } = await twoFriends(scene, { prepare: (page) => page.check("#rated") });
  await confirm(bob, "#leave");
  await ann.click("nav a >> text=Rankings");
  await see(ann, "#ranks", "1Ann (you)1662?12Bob1338?");
  await ann.click("nav a >> text=Profile");
  await see(ann, "#totals", "1 won");
  await logIn(scene, bob, (await keyOf(ann)).toLowerCase());
  await see(bob, "#question", "another player");
  await bob.click("#yes");
  await see(bob, "#notice", "You are now Ann.");
  await bob.goto(`${scene.url}#/login`);
  await see(bob, "#login-who", "logged in as Ann");
  await confirm(ann, "#forget");
  await see(ann, "#notice", "forgotten");
  await ann.click("nav a >> text=Rankings");
  await see(ann, "#ranks", "1Anonymous");
});

scenario("a rename reaches the header, and logging out leaves nothing behind", async (scene) => {
  const { ann, bob } = await twoFriends(scene);
  await confirm(bob, "#resign");
  await see(ann, "#keep-link:visible", "your key");
  await scene.admin("rename", "p1", "Annie").closed;
  await ann.waitForFunction(() => document.getElementById("name").value === "Annie");
  await see(bob, "#rivalry", "All time against Annie");
  await ann.click("nav a >> text=Profile");
  await confirm(ann, "#log-out");
  await see(ann, "#notice", "logged out");
  await see(ann, "#no-own-games:visible", "Your games will be here");
  assert.equal(await ann.inputValue("#name"), "");
});

scenario(
  "a shared computer keeps nothing of a pupil who has logged out",
  async (scene) => {
    const key = await addMember(scene, "Zoe");
    const context = await scene.openProfile();
    const page = await scene.open(scene.url, { context });
    await logIn(scene, page, key);
    await see(page, "#notice", "You are now Zoe.");
    await page.click("#invite");
    await see(page, "#invitation-code", /\w{6}/);
    scene.client("--join", await page.textContent("#invitation-code"), "--name", "Bob");
    await see(page, "#status", "turn");
    await page.fill("#chat", "an unsent secret");
    const otherTab = await scene.open(`${scene.url}#/profile`, { context });
    await keyOf(otherTab);

    await page.click("nav a >> text=Profile");
    const reloaded = otherTab.waitForEvent("load");
    await confirm(page, "#log-out");
    await see(page, "#notice", "logged out");
    await reloaded;
    for (const each of [page, otherTab]) assert.equal(await leftovers(each), NOTHING);
    await page.goBack();
    await page.waitForFunction(() => location.hash === "");
    assert.equal(await leftovers(page), NOTHING);

    await context.close();
    const history = readFileSync(join(scene.folder, "profile/Default/History"), "latin1");
    assert.ok(history.includes("#/login") && !history.toUpperCase().includes(key));
  },
  { skip: lacks("chromium") },
);

for (const trouble of ["offline", "banned"])
  scenario(`logging out works while ${trouble}`, async (scene) => {
    const page = await scene.open();
    await logIn(scene, page, await addMember(scene, "Zoe"));
    await see(page, "#notice", "You are now Zoe.");
    await page.click("#computer");
    await see(page, "#status", "turn");
    await (trouble === "offline" ? scene.server.stop() : scene.admin("ban", "p1").closed);
    await see(page, ".notices", /Reconnecting|banned/);
    await page.click("nav a >> text=Profile");
    await confirm(page, "#log-out");
    if (trouble === "offline") {
      await see(page, "body", /^You are logged out.$/);
      assert.equal(await page.evaluate(() => localStorage.length), 0);
      await scene.serve();
    }
    await see(page, "#notice", "logged out");
    assert.equal(await leftovers(page), NOTHING);
  });

scenario("a link and a stored key of release 1.2 still log in", async (scene) => {
  await scene.server.stop("SIGTERM");
  const fixture = new URL("../fixtures/format-3-stopped.db", import.meta.url);
  copyFileSync(fixture, join(scene.folder, "games.db"));
  await scene.serve();
  const key = "ee178aa734e8a15d371ac483c8990ff5";
  const byLink = await scene.open(`${scene.url}#key=${key}`);
  await byLink.click("#yes");
  await see(byLink, "#notice", /You are now Ann.*History/);
  assert.ok(!byLink.url().includes("key"));

  const stored = await scene.open();
  await stored.evaluate((key) => {
    for (const name of ["key", "kept key"]) localStorage.setItem(`ttt / ${name}`, key);
  }, key);
  await stored.reload();
  await stored.waitForFunction(() => document.getElementById("name").value === "Ann");
  await see(stored, "#own-games", "Bob");
  assert.equal(await stored.evaluate(() => localStorage.getItem("ttt / kept key")), null);
});
