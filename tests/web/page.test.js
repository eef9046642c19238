// The page in real Chromium, against the real server and the real terminal client.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";
import { Scene, cell, launch, play, see, setName } from "./support.js";

const browser = await launch();
after(() => browser.close());

function scenario(title, script) {
  test(title, async () => {
    const scene = new Scene(browser);
    try {
      await scene.serve();
      await script(scene);
      assert.deepEqual(scene.complaints, []);
    } finally {
      await scene.end();
    }
  });
}

/** The page follows a link to play X against Bob's terminal client. */
async function againstBob(scene, { name = "Bob", flags = ["--size", "3"], options = {} } = {}) {
  const bob = scene.client("--invite", "--first", "them", "--name", name, ...flags);
  const code = await bob.expect(/--join (\w+)\n/);
  const page = await scene.open(`${scene.url}#${code}`, options);
  await see(page, "#status", "Your turn");
  return { page, bob, code };
}

const classed = (page, name) =>
  page.locator(`#board .${name}`).evaluateAll((cells) => cells.map((each) => each.dataset.at));

scenario("a browser plays a whole series against ttt-client, across a reload", async (scene) => {
  const { page, bob } = await againstBob(scene);
  await setName(page, "Ann");
  bob.type("1,0\n1,1\ny\n2,2\n");
  await play(page, "0,0");
  await see(page, "#announcer", "Bob played row 1, column 0. Your turn");
  await cell(page, "1,0").click();
  await see(page, "#toast", "That space is already taken!");
  await page.reload();
  await see(page, "#status", "Your turn");
  assert.deepEqual(await classed(page, "last"), ["1,0"]);
  await play(page, "0,1");
  await play(page, "0,2");
  await see(page, "#status", "You win!");
  assert.deepEqual(await classed(page, "winning"), ["0,0", "0,1", "0,2"]);

  await see(page, "#advice", "Bob offers another round.");
  await page.click("#again");
  await see(page, "#status", "Your turn");
  await page.click("#draw");
  await bob.expect(/offers a draw/);
  bob.type("draw\ny\n");
  await see(page, "#status", "A draw, by agreement.");
  await page.click("#again");
  await page.click("#resign");
  await page.click("#confirm [value=yes]");
  await see(page, "#status", "You resigned. Bob wins!");
  bob.type("n\n");
  await see(page, "#advice", "Bob has left. Final score: Ann 1, Bob 1, draws 1.");
  await bob.expect(/Final score: Ann 1, Bob 1, draws 1/);
});

scenario("a move made while the server is down is played after its restart", async (scene) => {
  const { page, bob } = await againstBob(scene);
  await scene.server.stop();
  await see(page, "#link-state", "Reconnecting");
  await cell(page, "1,1").click();
  await scene.serve();
  bob.type("0,0\n");
  await page.locator('#board [data-at="0,0"][data-mark="O"]').waitFor();
  assert.equal(await cell(page, "1,1").getAttribute("data-mark"), "X");
  // The browser itself logs each connection that fails.
  scene.complaints = scene.complaints.filter(
    (text) => !/^(WebSocket conn|Failed to load)/.test(text),
  );
});

scenario("names and chat made of HTML stay text", async (scene) => {
  const name = "<img src=x onerror=alert(1)>";
  const { page, bob } = await againstBob(scene, { name });
  bob.type('say <b id="bold">hi</b>\n');
  await see(page, "#feed", `${name}: <b id="bold">hi</b>`);
  await see(page, "#side-O", name);
  bob.type("say 山田\u3000太郎\u00a0name=Mallory\n");
  await see(page, "#feed", /\(1\)>: 山田\s太郎\sname=Mallory/);
  scene.client("--name", name, "--size", "3");
  const lobby = await scene.open();
  await see(lobby, "#games", name);
  for (const each of [page, lobby]) assert.equal(await each.locator("main img, #bold").count(), 0);
  await page.fill("#chat", 'a "quoted" \\ reply');
  await page.press("#chat", "Enter");
  await bob.expect(/> a "quoted" \\ reply\n/);
});

scenario("two tabs play each other by a copied link, and a third watches", async (scene) => {
  const first = await scene.open(scene.url, { permissions: ["clipboard-read", "clipboard-write"] });
  await first.selectOption("#clock", "300+5");
  await first.click("#invite");
  await first.click("#copy");
  await see(first, "#toast", "Link copied.");
  const link = await first.evaluate(() => navigator.clipboard.readText());
  const second = await scene.open(link, { context: first.context() });
  await see(second, "#status", "turn");
  const third = await scene.open(link, { context: first.context() });
  const x = (await second.textContent("#status")) === "Your turn" ? second : first;
  await see(third, "#side-X .time", /4:5\d/);
  await play(x, "1,1");
  await third.locator('#board [data-at="1,1"][data-mark="X"]').waitFor();
  assert.equal(await third.locator("#resign").isVisible(), false);
  await x.click("#leave");
  await x.click("#confirm [value=yes]");
  await see(x, "#play-heading", "Play");
  await see(third, "#advice", "has left");
});

scenario("the list of games leads to a seat, and a quick match waits for one", async (scene) => {
  const host = await scene.open();
  await host.selectOption("#size", "5");
  await host.selectOption("#k", "4");
  await host.click("#quick");
  await see(host, "#status", "Waiting for an opponent");
  await host.reload();
  await see(host, "#status", "Waiting for an opponent");
  const guest = await scene.open();
  await see(guest, "#games", "5×5, 4 in a row");
  await guest.click("#games button");
  await see(host, "#status", "turn");
  await see(await scene.open(`${scene.url}#AAAAAA`), "#toast", "There is no game AAAAAA");
});

scenario("the computer can be played by keyboard alone", async (scene) => {
  const page = await scene.open();
  const focused = () =>
    page.evaluate(() => document.activeElement.id || document.activeElement.dataset.at);
  while ((await focused()) !== "computer") await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await see(page, "#status", "Your turn");
  assert.equal(await focused(), "1,1");
  await page.keyboard.press("ArrowUp");
  if ((await cell(page, "0,1").getAttribute("data-mark")) !== "B")
    await page.keyboard.press("ArrowLeft");
  const at = await focused();
  await page.keyboard.press("Space");
  await page.locator(`#board [data-at="${at}"]:not([data-mark="B"])`).waitFor();
  assert.match(await cell(page, at).getAttribute("aria-label"), /^row 0, column [01], [XO]/);
});

scenario("a board string gets its status and the solver's verdict", async (scene) => {
  const page = await scene.open();
  await page.fill("#marks", "xx./oo./...");
  await see(page, "#study-verdict", "X can force a win. Best move: 0,2.");
  await page.click('#study-board [data-at="0,2"]');
  await see(page, "#study-status", "WINNER IS X");
  await page.fill("#marks", "XXXB00OBX");
  await see(page, "#study-status", "Mark 5 is a zero");
  await page.selectOption("#study-size", "4");
  await see(page, "#study-verdict", "it is a draw");
  await page.selectOption("#study-k", "3");
  await see(page, "#study-verdict", "X can force a win.");
});

scenario("nine by nine fits a phone", async (scene) => {
  const options = { viewport: { width: 360, height: 640 } };
  const { page } = await againstBob(scene, {
    name: "W".repeat(32),
    flags: ["--size", "9"],
    options,
  });
  const corner = await cell(page, "8,8").boundingBox();
  assert.ok(
    corner.width >= 32 && corner.x + corner.width <= 360 && corner.y + corner.height <= 640,
  );
  for (const each of [page, await scene.open(scene.url, options)]) {
    assert.equal(await each.evaluate(() => document.documentElement.scrollWidth), 360);
  }
});

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

scenario("the documented HAProxy set-up serves it over TLS under a sub-path", async (scene) => {
  const port = await freePort();
  const url = `https://127.0.0.1:${port}/ttt`;
  await scene.server.stop();
  await scene.serve("--web-url", url);
  const pem = join(scene.folder, "site.pem");
  await scene.run(
    "openssl",
    "req",
    "-x509",
    "-newkey",
    "rsa:2048",
    "-nodes",
    "-subj",
    "/CN=test",
    "-keyout",
    `${pem}.key`,
    "-out",
    pem,
  ).closed;
  const manual = readFileSync(new URL("../../docs/running.md", import.meta.url), "utf8");
  const config = /```haproxy\n(.*?)```/s
    .exec(manual)[1]
    .replace(":443", `127.0.0.1:${port}`)
    .replace("/etc/haproxy/site.pem", pem)
    .replace("8080", scene.webPort);
  writeFileSync(join(scene.folder, "haproxy.cfg"), config);
  const proxy = scene.run(
    "env",
    `PATH=${process.env.PATH}:/usr/sbin`,
    "haproxy",
    "-db",
    "-f",
    join(scene.folder, "haproxy.cfg"),
  );
  const isListening = async () => {
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(
      () => socket.destroy(),
      () => false,
    );
  };
  while (
    !(await Promise.race([isListening(), proxy.closed.then(() => assert.fail("HAProxy ended"))]))
  );

  const bob = scene.client("--invite", "--first", "them", "--name", "Bob", "--size", "3");
  const link = await bob.expect(/(https:\S+)\n/);
  assert.ok(link.startsWith(`${url}/#`));
  const page = await scene.open(link.replace("/#", "#"), { ignoreHTTPSErrors: true });
  await play(page, "1,1");
  await bob.expect(/plays 1,1/);
  assert.equal((await page.request.get(`${url}/metrics`)).status(), 403);
});
