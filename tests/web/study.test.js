// Reviews and hints, in real Chromium.
import assert from "node:assert/strict";
import { againstBob, confirm, play, scenario, see } from "./support.js";

scenario("one button shows where a round was lost, and play goes on from there", async (scene) => {
  const { page, bob } = await againstBob(scene);
  bob.type("0,1\n2,2\n1,2\n");
  for (const at of ["0,0", "1,1", "1,0", "2,0"]) await play(page, at);
  await see(page, "#status", "You win!");
  await page.click("#review");
  await see(page, "#verdict", "2. O at 0,1 was a blunder.");
  await see(page, "#reason", "Better: 1,1. O’s chance: 50% → 0% (proven).");
  await see(page, "#moves .mistake", "2. O 0,1??");
  await see(page, '#replay-board .best[data-at="1,1"]', "O!");
  await see(page, "#replay-round", "Round 1 of 1: Ann won");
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
  await see(page, "#study-rules", "4×4, 4 in a row");
  await page.fill("#marks", "XXXB00OBX");
  await see(page, "#study-status", "Mark 5 is a zero");
  assert.equal(await page.locator('#study-board [data-mark="X"]').count(), 0);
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

scenario("a loser looks for a better move, plays on, and comes back", async (scene) => {
  const { page, bob } = await againstBob(scene, {
    options: { viewport: { width: 360, height: 640 } },
  });
  bob.type("1,1\n1,0\n1,2\n");
  for (const at of ["0,0", "2,2", "0,1"]) await play(page, at);
  await page.click("#review");
  await see(page, "#verdict", "5. X at 0,1 was a blunder.");
  await see(page, "#reason", "Can you find a better move?");
  assert.equal(await page.locator("#replay-board .best").count(), 0);
  const { y, height } = await page.locator("#graph").boundingBox();
  assert.ok(y + height <= 640, `the graph ends at ${y + height}`);
  await page.click('#replay-board [data-at="2,0"]');
  await see(page, "#reason", "This leaves O's two in a row open, at another cell.");
  await page.click('#replay-board [data-at="1,2"]');
  await see(page, "#verdict", "Yes, 1,2 is the best move!");
  await confirm(page, "#play-on");
  await see(page, "#side-X", "you");
  await page.goBack();
  await see(page, "#verdict", "5. X at 0,1");
  await page.click("#better");
  await see(page, "#reason", "X 1,2");
});

scenario("Ultimate is learnt in four moves", async (scene) => {
  const page = await scene.open();
  await page.click("#learn-link");
  for (const [at, lesson] of [
    ["3,5", "top right board"],
    ["5,5", "is yours"],
    ["0,0", "free choice"],
    ["8,8", "win the round"],
  ]) {
    await page.click(`#learn-board [data-at="${at}"][aria-label*=sends]`);
    await see(page, "#learn-text", lesson);
    if (at === "8,8") await page.locator("#learn-board .cover.winning").first().waitFor();
    await page.click("#learn-next");
  }
  await page.locator("#board.ultimate").waitFor();
});
