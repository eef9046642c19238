// Ultimate on a phone, in real Chromium, against the terminal.
import assert from "node:assert/strict";
import axe from "axe-core";
import { againstBob, cell, chooseBoard, confirm, play, scenario, see } from "./support.js";

scenario("a whole round of Ultimate shows where to play, and is reviewed", async (scene) => {
  const flags = ["--rules", "ultimate", "--bot", `${import.meta.dirname}/../../examples/player.py`];
  const { page } = await againstBob(scene, {
    flags,
    options: { viewport: { width: 360, height: 640 } },
  });
  await see(page, "#rules-help", "sends your opponent");
  await cell(page, "3,5").hover();
  await page.locator("#board .cover:nth-child(3).next").waitFor();
  assert.match(
    await cell(page, "3,5").getAttribute("aria-label"),
    /sends the opponent to the top right board/,
  );
  await play(page, "3,5");
  await see(page, "#announcer", "Your turn, in the bottom left board");
  await cell(page, "0,0").click();
  await see(page, "#toast", "Play in the bottom left board.");
  assert.equal(await page.locator("#board .cover.playable").count(), 1);

  for (;;) {
    await see(page, "#status", /Your turn|win|draw/);
    if ((await page.textContent("#status")) !== "Your turn") break;
    await play(
      page,
      await page.locator('#board [aria-label*="sends"]').last().getAttribute("data-at"),
    );
  }
  await page.locator('#board .cover:is([data-mark="X"], [data-mark="O"])').first().waitFor();
  await page.evaluate(axe.source);
  assert.deepEqual((await page.evaluate(() => window.axe.run())).violations, []);
  await page.click("#review");
  await see(page, "#reason", "chance");
  await page.locator("#replay-board .cover.playable").first().waitFor();
});

scenario(
  "on the smallest phone, a newcomer is told the rules and can play again",
  async (scene) => {
    const bob = scene.client("--invite", "--first", "them", "--name", "Bob", "--rules", "ultimate");
    const code = await bob.expect(/--join (\w+)\n/);
    const viewport = { width: 375, height: 553 };
    const page = await scene.open(`${scene.url}#${code}`, { viewport, hasTouch: true });
    await see(page, "#door-text", "sends your opponent");
    assert.equal(await page.getByLabel("Your name").locator("visible=true").count(), 1);
    // A click would leave a mouse over the board, which takes the preview away from the finger.
    await page.tap("#join");
    await see(page, "#advice", "picks the next board");
    assert.ok(
      await page.locator("#advice").evaluate((text) => text.scrollHeight <= text.clientHeight + 2),
    );

    // A finger that rests on a cell shows where it leads, and sliding off plays nothing.
    await page.waitForFunction(() => !document.querySelector(".settling"));
    const { x, y, width } = await cell(page, "3,5").boundingBox();
    assert.ok(width >= 32, `${width}`);
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: x + 9, y: y + 9 });
    await page.locator("#board .cover:nth-child(3).next").waitFor();
    await touch("touchMove", { x: x + 90, y: y + 9 });
    await touch("touchEnd");
    await confirm(page, "#resign");
    await see(page, "#status", "You resigned");
    assert.equal(await page.locator('#board .cell:not([data-mark="B"])').count(), 0);
    await page.evaluate(() => scrollTo(0, 0));
    const again = await page.locator("#again").boundingBox();
    assert.ok(again.y + again.height <= viewport.height, JSON.stringify(again));
  },
);

scenario(
  "a position of Ultimate is studied, and practised at the level that was chosen",
  async (scene) => {
    const page = await scene.open(`${scene.url}#/study`);
    await page.selectOption("#study-size", "ultimate");
    await page.click('#study-board.ultimate [data-at="3,5"]');
    await see(page, "#study-verdict", /Best guess: row [0-2], column [6-8]/);
    await page.locator("#study-board .cover:nth-child(3).playable").waitFor();
    await page.click('#study-board [data-at="1,7"]');
    await see(page, "#study-status", "X to move");
    await page.fill("#marks", `X${"B".repeat(80)}`);
    await see(page, "#study-status", "O to move");
    assert.equal(await page.inputValue("#study-size"), "ultimate");
    await page.selectOption("#study-size", "9");
    await page.locator('#study-board:not(.ultimate) [data-at="0,0"][data-mark="X"]').waitFor();

    await page.click("nav a >> text=Play");
    await chooseBoard(page, "Ultimate");
    await page.selectOption("#level", "3");
    await page.click("#computer");
    await confirm(page, "#resign");
    await page.click("#review");
    await page.click("#play-on");
    await see(page, "#status", "Your turn");
    // Which mark the computer has depends on the toss.
    await see(page, "#table .side", "Computer (level 3)");
  },
);
