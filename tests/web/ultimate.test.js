// Ultimate on a phone, in real Chromium, against the terminal.
import assert from "node:assert/strict";
import axe from "axe-core";
import { againstBob, cell, play, scenario, see } from "./support.js";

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
  await page.click("#previous");
  await see(page, "#position-value", "wins in 1");
  await page.locator("#replay-board .cover.playable").first().waitFor();
});
