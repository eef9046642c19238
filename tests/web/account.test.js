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
