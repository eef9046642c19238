// Reviews and hints, in real Chromium.
import assert from "node:assert/strict";
import { againstBob, confirm, play, scenario, see } from "./support.js";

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
  await page.reload();
  await see(page, "#replay-step", "Move 1 of 7");
  await page.click("#play-on");
  await page.click("#yes");
  await see(page, "#side-X", "Computer (best)");
  await see(page, "#status", "Your turn");
  assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");
  await page.click("#hint");
  await see(page, "#advice", "Hint: 1,1, holds the draw.");
  await play(page, "1,1");
  await page.waitForFunction(() => document.querySelector("#advice").textContent === "");
  await confirm(page, "#resign");
  await page.click("#again");
  await see(page, "#status", "Your turn");
  await see(page, "#side-O", "you");
});

scenario("a board string gets its status, with the k that was chosen", async (scene) => {
  const page = await scene.open(`${scene.url}#/study`);
  await page.selectOption("#study-size", "4");
  await page.selectOption("#study-k", "3");
  await page.fill("#marks", "");
  await page.locator("#marks").pressSequentially("XXXBOOBBBBBBBBBB", { delay: 30 });
  await see(page, "#study-status", "WINNER IS X");
  await page.locator("#marks").pressSequentially(" k=4");
  await see(page, "#study-verdict", "Best move: row 0, column 3");
  assert.equal(await page.inputValue("#study-k"), "4");
  await page.fill("#marks", "XXXB00OBX");
  await see(page, "#study-status", "Mark 5 is a zero");
  assert.equal(await page.locator('#study-board [data-mark="X"]').count(), 3);
});

scenario("a board survives being impossible on the way, and a reload", async (scene) => {
  const page = await scene.open(`${scene.url}#/study`);
  for (const [index, mark] of [..."OOOXXOXBX"].entries()) {
    const cell = page.locator("#study-board .cell").nth(index);
    if (mark !== "B") await cell.click();
    if ((await cell.getAttribute("data-mark")) !== mark) await cell.click();
  }
  await see(page, "#study-status", "WINNER IS O");
  await page.fill("#marks", "XXXBOOBBBBBBBBBB");
  await see(page, "#study-status", "IN PROGRESS");
  await page.selectOption("#study-k", "3");
  await page.reload();
  await see(page, "#study-status", "WINNER IS X");
});
