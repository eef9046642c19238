// A player on the page, in real Chromium.
import assert from "node:assert/strict";
import { confirm, scenario, see, twoFriends } from "./support.js";

scenario("a rated player is ranked, moves to another device, and is forgotten", async (scene) => {
  const { ann, bob } = await twoFriends(scene, { prepare: (page) => page.check("#rated") });
  await confirm(bob, "#leave");
  await ann.click("nav a >> text=Rankings");
  await see(ann, "#ranks", "1Ann (you)1662?12Bob1338?");
  await ann.click("nav a >> text=Profile");
  await see(ann, "#totals", "1 won");
  await bob.goto(await ann.inputValue("#key-link"));
  await see(bob, "#question", "another player");
  assert.ok(!bob.url().includes("key"));
  await bob.click("#yes");
  await see(bob, "#toast", "You are now Ann.");
  await confirm(ann, "#forget");
  await see(ann, "#toast", "forgotten");
  await ann.click("nav a >> text=Rankings");
  await see(ann, "#ranks", "1Anonymous");
});

scenario("a rename reaches the header, and logging out leaves nothing behind", async (scene) => {
  const { ann, bob } = await twoFriends(scene);
  await confirm(bob, "#resign");
  await see(ann, "#keep-link:visible", "private link");
  await scene.admin("rename", "p1", "Annie").closed;
  await ann.waitForFunction(() => document.getElementById("name").value === "Annie");
  await see(bob, "#rivalry", "All time against Annie");
  await ann.click("nav a >> text=Profile");
  await confirm(ann, "#log-out");
  await see(ann, "#no-profile:visible", "You become a player");
  await ann.reload();
  await ann.click("nav a >> text=Play");
  await see(ann, "#no-own-games:visible", "Your games will be here");
  assert.equal(await ann.inputValue("#name"), "");
});
