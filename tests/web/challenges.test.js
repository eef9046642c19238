// Playing people whom you know, in real Chromium and against the terminal.
import assert from "node:assert/strict";

import { againstBob, chooseBoard, confirm, scenario, see, twoFriends } from "./support.js";

scenario("a terminal challenges yesterday's opponent by name, on any page", async (scene) => {
  const { page, bob } = await againstBob(scene);
  await confirm(page, "#resign");
  bob.type("n\n");
  await bob.closed;
  await page.goto(`${scene.url}#/rankings`);
  const again = scene.client("--name", "Bob", "--challenge", "ann", "--size", "5", "--k", "4");
  await see(page, "#challenge", "Bob challenges you");
  await page.click("#challenge");
  await page.click("#join");
  await see(page, "#terms", "5×5, 4 in a row");
  await again.expect(/Round 1/);
});

scenario("a challenge on the remembered board is accepted, and another declined", async (scene) => {
  const { ann, bob } = await twoFriends(scene);
  await confirm(ann, "#resign");
  await ann.click("#leave"); // after a finished round, there is nothing to lose
  await chooseBoard(ann, "7×7");
  await ann.selectOption("#level", "5");
  await ann.reload();
  await see(ann, "#people", "here now · 0 won, 1 lost");
  assert.equal(await ann.inputValue("#level"), "5");
  await ann.click("#people button");
  await see(ann, "#search-text", "You have challenged Bob: 7×7");
  await bob.goto(scene.url);
  await bob.click("#own-games button >> text=Accept");
  await see(bob, "#terms", "7×7");
  await see(ann, "#status", "turn");
  await bob.click("#draw");
  await ann.click("#decline");
  await see(bob, "#advice", "Ann declines the draw.");
  await confirm(bob, "#leave");
  await bob.click("#own-games button >> text=Play again");
  await ann.click("#challenge");
  await ann.click("#door-decline");
  await see(bob, "#notice", "Ann declines your challenge.");
  await bob.reload();
  await see(bob, "#door-heading", "That game has closed");
  await bob.goto(scene.url);
  await bob.click("#people a");
  await see(bob, "#person-record", "1 won, 0 lost");
});

scenario("a search goes on behind a game against the computer", async (scene) => {
  const page = await scene.open();
  await page.click("#quick");
  await page.click("#meanwhile");
  await see(page, "#table .side", "Computer");
  await see(page, "#challenge", "Searching");
  await page.reload();
  await see(page, "#challenge", "Searching");
  scene.client("--name", "Bob", "--size", "3");
  await see(page, "#table:visible .side", "Bob");
  await see(page, "#table .note", "you");
});

scenario(
  "on a phone, no notice covers a name, and no last move covers a won board",
  async (scene) => {
    const page = await scene.open(scene.url, { viewport: { width: 360, height: 640 } });
    await chooseBoard(page, "Ultimate");
    await page.click("#self");
    for (const at of "3,5 1,7 4,5 4,7 5,5".split(" ")) {
      await page.click(`#board:not(.locked) [data-at="${at}"][aria-label*=sends]`);
      await page.locator(`#board .last[data-at="${at}"]`).waitFor();
    }
    await page.locator('#board .cover[data-mark="X"]').waitFor();
    assert.equal(
      await page
        .locator("#board .last")
        .evaluate((cell) => (cell.blur(), getComputedStyle(cell).zIndex)),
      "auto",
    );
    await page.click("#rules");
    await see(page, "#notice", "sends your opponent");
    await page.evaluate(() => scrollTo(0, 0));
    const [names, notice] = await Promise.all(
      [".sides", "#notice"].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(notice.y > names.y + names.height);
  },
);

scenario("a members-only server says so before anything is pressed", async (scene) => {
  await scene.server.stop();
  await scene.serve("--members-only");
  await see(await scene.open(), "#members-only:visible", "Log in with your key");
});
