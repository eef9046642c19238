// Reviews and hints, in real Chromium.
import assert from "node:assert/strict";
import { Review } from "../../client/web/model/review.js";
import { test } from "node:test";
import { againstBob, play, scenario, see } from "./support.js";

scenario("one button shows where a round was lost, and play goes on from there", async (scene) => {
  const { page, bob } = await againstBob(scene);
  bob.type("0,1\n2,2\n1,2\n");
  for (const at of ["0,0", "1,1", "1,0", "2,0"]) await play(page, at);
  await see(page, "#status", "You win!");
  await page.click("#review");
  await see(page, "#moves .mistake", "2. O 0,1: draw → loss. Better: 1,1");
  await page.keyboard.press("n");
  await see(page, "#position-value", "Best for O: 1,1, holds the draw.");
  await see(page, '#replay-board [data-at="0,2"]', "L3");
  await see(page, '#replay-board .best[data-at="1,1"]', "=");
  await page.click("#play-on");
  await page.click("#yes");
  await see(page, "#side-X", "Computer (best)");
  await see(page, "#status", "Your turn");
  assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");
  await page.click("#hint");
  await see(page, "#advice", "Hint: 1,1, holds the draw.");
  await play(page, "1,1");
  await page.waitForFunction(() => document.querySelector("#advice").textContent === "");
});

test("a review says what is unproven, and asks nothing that it can infer", async () => {
  const values = ["UNKNOWN", "UNKNOWN", "X_WIN", "X_WIN"];
  const asked = [];
  const ask = async (command) => {
    const ply = command.split(" ")[1].replace(/B/g, "").length;
    asked.push(ply);
    return { ok: true, rows: [], fields: { value: values[ply], plies: "4", best: "4,4" } };
  };
  const review = new Review(ask, { game: { n: "9", k: "5" }, moves: ["0,0", "0,1", "0,2"] });
  await review.run(3);
  assert.deepEqual(asked, [3, 1, 0]);
  assert.deepEqual(review.mistakeAt(1), { change: "unproven → loss", advice: "Try: 4,4" });
  assert.equal(review.nextMistake(2), 1);
  assert.equal(review.progressText(), "Positions unproven: 2.");
});
