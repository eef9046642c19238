// One whole game in each of the other two engines. Playwright drives only its own builds of them, so
// Debian's are driven by the standard protocols: WebDriver BiDi for Firefox, and WebDriver for WebKit.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { WebSocket } from "ws";
import { freePort, lacks, Scene, waitForPort } from "./support.js";

async function firefox(scene) {
  const profile = join(scene.folder, "profile");
  mkdirSync(profile);
  const flags = ["--headless", "--profile", profile, "--remote-debugging-port", "0"];
  const browser = scene.run("env", `HOME=${scene.folder}`, "firefox-esr", ...flags);
  const socket = new WebSocket(`${await browser.expect(/listening on (ws:\S+)\n/)}/session`);
  await once(socket, "open");
  const ask = async (method, params) => {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const { result, message } = JSON.parse((await once(socket, "message"))[0]);
    return result ?? assert.fail(message);
  };
  await ask("session.new", { capabilities: {} });
  const { context } = await ask("browsingContext.create", { type: "tab" });
  const target = { context };
  return {
    open: (url) => ask("browsingContext.navigate", { context, url, wait: "complete" }),
    run: async (expression) =>
      (await ask("script.evaluate", { expression, target, awaitPromise: true })).result?.value,
    act: (actions) => ask("input.performActions", { context, actions }),
    close: async () => (await ask("browser.close", {}), browser.closed),
  };
}

async function webKit(scene) {
  const port = await freePort();
  const display = await scene
    .run("Xvfb", "-displayfd", "1", "-screen", "0", "1200x900x24")
    .expect(/^(\d+)\n/m);
  const surroundings = [`HOME=${scene.folder}`, `DISPLAY=:${display}`];
  await waitForPort(port, scene.run("env", ...surroundings, "WebKitWebDriver", `--port=${port}`));
  const ask = async (path, body, method = "POST") => {
    const url = `http://127.0.0.1:${port}/session${path}`;
    const { value } = await (await fetch(url, { method, body: JSON.stringify(body) })).json();
    return value?.error ? assert.fail(value.message) : value;
  };
  const { sessionId } = await ask("", { capabilities: {} });
  return {
    open: (url) => ask(`/${sessionId}/url`, { url }),
    run: (expression) =>
      ask(`/${sessionId}/execute/sync`, { script: `return ${expression}`, args: [] }),
    act: (actions) => ask(`/${sessionId}/actions`, { actions }),
    close: () => ask(`/${sessionId}`, undefined, "DELETE"),
  };
}

/** Runs in the page. It waits until the element says the text and can be hit, and gives its middle. */
async function findInPage(selector, text) {
  for (;;) {
    const part = document.querySelector(selector);
    part?.scrollIntoView({ block: "center" });
    const { x, y, width, height } = part?.getBoundingClientRect() ?? {};
    const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
    if (part?.textContent.includes(text) && part.contains(document.elementFromPoint(...middle)))
      return middle.join();
    await new Promise(requestAnimationFrame);
  }
}

for (const [program, start] of [
  ["firefox-esr", firefox],
  ["WebKitWebDriver", webKit],
]) {
  const skip = lacks(program);
  test(`a whole game in ${program}, through a restart of the server`, { skip }, async () => {
    const scene = new Scene();
    let page;
    try {
      await scene.serve();
      page = await start(scene);
      const find = (...what) => page.run(`(${findInPage})(...${JSON.stringify(what)})`);
      const click = async (selector) => {
        const [x, y] = (await find(selector, "")).split(",").map(Number);
        const presses = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
        await page.act([
          { type: "pointer", id: "mouse", actions: [{ type: "pointerMove", x, y }, ...presses] },
        ]);
      };
      const bob = scene.client("--invite", "--first", "them", "--name", "Bob", "--size", "3");
      await page.open(`${scene.url}#${await bob.expect(/--join (\w+)\n/)}`);
      await click("#join");
      bob.type("1,0\n1,1\n");
      for (const at of ["0,0", "0,1", "0,2"]) {
        await find("#status", "Your turn");
        if (at === "0,2") await scene.server.stop().then(() => scene.serve());
        await click(`#board [data-at="${at}"]`);
        await find(`#board [data-at="${at}"][data-mark="X"]:not(.pending)`, "");
      }
      await find("#status", "You win!");
      const mark = `getComputedStyle(document.querySelector("#board [data-mark=X]"), "::before")`;
      assert.ok((await page.run(`parseFloat(${mark}.height)`)) > 5);
    } finally {
      await page?.close();
      await scene.end();
    }
  });
}
