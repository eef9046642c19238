// The page's rows of `scripts/bench features`, as JSON. timings.js BROWSER WEB_PORT ROUNDS
import { launch } from "./support.js";

const [path, port, rounds] = process.argv.slice(2);
const browser = await launch(path);
const SLOW_LINK = { offline: false, latency: 100, downloadThroughput: 2e5, uploadThroughput: 1e5 };

/** The median milliseconds of an action, each time in a new tab with an empty cache. */
async function time(prepare, act) {
  const times = [];
  while (times.length < rounds) {
    const context = await browser.newContext();
    const page = await context.newPage();
    await prepare(page);
    const started = performance.now();
    await act(page);
    times.push(performance.now() - started);
    await context.close();
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

async function slowDown(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", SLOW_LINK);
}

// Both wait inside the page, as the driver's own polling would be most of the time.
const until = (page, selector) =>
  page.waitForFunction((each) => document.querySelector(each), selector, { polling: 5 });

async function open(page, n) {
  await page.goto(`http://127.0.0.1:${port}/`, { waitUntil: "commit" });
  await until(page, "body[data-online=true]");
  await page.evaluate((n) => {
    localStorage.setItem("ttt / choices", `n=${n}&k=${n}`);
    document.getElementById("self").click();
  }, n);
  await until(page, `#board:not(.locked) [data-at="${n - 1},0"]`);
}

async function move(page) {
  await page.evaluate(() => document.querySelector('#board [data-at="1,1"]').click());
  await until(page, "#board .last:not(.pending)");
}

const rows = { "a cold load, to a board of 9 cells": [], "a move, 9 cells": [] };
for (const n of [3, 9]) {
  const [loads, moves] = Object.values(rows);
  loads.push(await time(slowDown, (page) => open(page, n)));
  moves.push(await time((page) => open(page, n), move));
}
console.log(JSON.stringify(rows));
await browser.close();
