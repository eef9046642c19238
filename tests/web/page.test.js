// The page in real Chromium, against the real server and the real terminal client.
import assert from "node:assert/strict";
import { againstBob, cell, confirm, play, scenario, see, setName, twoFriends } from "./support.js";

const marks = (page) => page.locator('#board .cell:not([data-mark="B"])').count();
const focused = (page) =>
  page.evaluate(() => document.activeElement.id || document.activeElement.dataset.at);

scenario("a browser plays a series against ttt-client, and then replays it", async (scene) => {
  const { page, bob, code } = await againstBob(scene);
  bob.type("1,0\n1,1\ny\n2,2\n");
  await play(page, "0,0");
  await see(page, "#announcer", "Bob played row 1, column 0. Your turn");
  await page.reload();
  await play(page, "0,1");
  await play(page, "0,2");
  await see(page, "#advice", "Bob offers another round.");
  await page.click("#accept");
  await see(page, "#status", "Your turn");
  await page.click("#draw");
  await bob.expect(/offers a draw/);
  bob.type("draw\nn\n");
  await see(page, "#advice", "Bob has left. Final score: Bob 0, Ann 1, draws 1.");
  await page.goto("about:blank");
  await page.goto(`${scene.url}#${code}).`);
  await see(page, "#replay-heading", "Final score: Bob 0, Ann 1, draws 1");
  for (const key of ["PageUp", "Home", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await see(page, "#replay-step", "Move 2 of 5: O 1,0");
  await page.click("#last");
  await page.locator('#replay-board .winning[data-at="0,2"]').waitFor();
  await page.click("nav a >> text=Play");
  await see(page, "#own-games", /Bob1–0, 1 drawn.*Replay/);
});

scenario("a closed tab costs nothing, and a second tab takes no friend's seat", async (scene) => {
  let host = await scene.open();
  const context = host.context();
  await host.click("#invite");
  await see(host, "#only-here:visible", "only on this machine");
  const link = await host.inputValue("#invitation-link");
  await host.waitForFunction(() => document.getElementById("qr").naturalWidth > 0);
  const second = await scene.open(link, { context });
  await see(second, "#door-heading", "This game is yours");
  await second.close();
  await host.close();
  const friend = await scene.open(link);
  await see(friend, "#door-text", "They are away");
  await friend.click("#join");
  await see(friend, "#status", "to come back");
  host = await scene.open(link, { context });
  await see(host, "#status", "turn");
  await setName(friend, "Bob");
  await see(host, ".sides", "Bob");
  await host.close();
  await see(friend, "#advice", "is away");
  await friend.click("#later");
  await scene.server.stop();
  await scene.serve();
  host = await scene.open(scene.url, { context });
  await host.click("#own-games a");
  await see(host, ".sides", "you");
  await host.goBack();
  await see(host, "#return", "game");
});

scenario(
  "each kind of code gets its own answer, and a name stays the one in use",
  async (scene) => {
    const { x, code } = await twoFriends(scene);
    const page = await scene.open();
    await setName(page, "Cy");
    for (const name of ["", "\u200b"]) {
      await setName(page, name);
      await page.waitForFunction(() => document.getElementById("name").value === "Cy");
    }
    await page.fill("#code", `${code.slice(0, 3)}\u00a0${code.slice(3)}.`);
    await page.press("#code", "Enter");
    await see(page, "#door-heading", "This game is full");
    await page.click("#door-watch");
    await play(x, "1,1");
    await page.locator('#board [data-at="1,1"][data-mark="X"]').waitFor();
    await see(await scene.open(`${scene.url}#AAAAAA`), "#door-heading", "There is no game AAAAAA");
  },
);

scenario("a double tap or a stray key lands on nothing, and no control moves", async (scene) => {
  const page = await scene.open();
  await page.dblclick("#self", { delay: 60 });
  await see(page, "#status", "X’s turn");
  await page.keyboard.press("Space");
  const places = () =>
    page
      .locator("#table .controls button, #board")
      .evaluateAll((all) => all.map((each) => [each.offsetLeft, each.offsetTop]));
  const before = await places();
  await confirm(page, "#resign");
  await see(page, "#status", "wins");
  assert.deepEqual([await places(), await focused(page), await marks(page)], [before, "resign", 0]);
  await page.dblclick("#again", { delay: 60 });
  await see(page, "#terms", "round 2");
  await page.click("#leave");
  await page.click("#confirm [value=no]");
  await see(page, "#status", "X’s turn");
});

scenario("takebacks and offers can be asked for, declined and withdrawn", async (scene) => {
  const { x, o } = await twoFriends(scene);
  await play(x, "1,1");
  await x.click("#draw");
  await x.click("#decline");
  await see(o, "#feed", "withdraws the offer");
  await x.click("#undo");
  await o.click("#decline");
  await see(x, "#feed", "declines the offer");
  await x.click("#undo");
  await o.click("#accept");
  await see(x, "#status", "Your turn");
  assert.equal(await marks(x), 0);
  await confirm(x, "#resign");
  await see(o, "#rivalry", "1 won, 0 lost");
});

scenario(
  "offline, a move waits, Leave does nothing, and a missed ending is shown",
  async (scene) => {
    const relay = await scene.relay();
    const { page, bob } = await againstBob(scene, { url: relay.url });
    const goOffline = async () => {
      relay.isDown = true;
      relay.cut();
      await see(page, "#link-state", "Reconnecting");
    };
    await goOffline();
    await cell(page, "1,1").click();
    assert.equal(await page.getAttribute("#leave", "aria-disabled"), "true");
    relay.isDown = false;
    await bob.expect(/plays 1,1/);
    await goOffline();
    bob.type("quit\n");
    await bob.closed;
    relay.isDown = false;
    await see(page, "#replay-heading", "Final score: Ann 1, Bob 0");
  },
);

scenario("chat arrives once, late or not, and stays text", async (scene) => {
  const relay = await scene.relay();
  const { ann, bob, code } = await twoFriends(scene, { bobsUrl: relay.url });
  relay.delayMs = 300;
  await bob.locator("#chat").pressSequentially("<b>one</b>\n\ntwo\n");
  await see(ann, "#feed", "Bob: <b>one</b>Bob: two");
  relay.delayMs = 0;
  await bob.goto("about:blank");
  await see(ann, "#feed", "Bob is away");
  await ann.locator("#chat").pressSequentially("three\n");
  await bob.goto(`${relay.url}#${code}`);
  await see(bob, "#feed", "Bob: <b>one</b>Bob: twoAnn: three");
  await ann.locator("#chat").pressSequentially("a\nb\nc\nd\ne\nf\n");
  await see(bob, "#feed", "Ann: f");
  await bob.locator("#feed").evaluate((feed) => (feed.scrollTop = 0));
  await ann.locator("#chat").pressSequentially("last\n");
  await see(bob, "#feed", "Ann: last");
  assert.equal(await bob.locator("#feed").evaluate((feed) => feed.scrollTop), 0);
  await scene.server.stop();
  await scene.serve("--no-chat");
  await ann.locator("#chat-form").waitFor({ state: "hidden" });
});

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

scenario("the list of public games keeps the focus off strangers", async (scene) => {
  const first = scene.client("--name", "Cy", "--size", "4");
  const page = await scene.open();
  await page.locator("#games a", { hasText: "Cy" }).focus();
  scene.client("--name", "<img src=x>", "--size", "5");
  await see(page, "#games", "<img src=x>");
  assert.match(await page.evaluate(() => document.activeElement.textContent), /^Cy4×4.*Join$/);
  await first.stop("SIGINT");
  await page.locator("#games a", { hasText: "Cy" }).waitFor({ state: "detached" });
  assert.equal(await focused(page), "public-heading");
});

scenario("a quick match waits across a reload, and the keyboard alone plays it", async (scene) => {
  const page = await scene.open();
  while ((await focused(page)) !== "quick") await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await see(page, "#status", "Waiting for an opponent");
  await page.reload();
  await see(page, "#status", "Waiting for an opponent");
  scene.client("--name", "Bob", "--size", "3").type("2,2\n");
  await see(page, "#status", "Your turn");
  for (const key of ["Tab", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await see(page, "#announcer", "You played row 0, column 1");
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
  assert.equal(
    await page.locator('#study-board [data-mark="X"], #study-verdict:not(:empty)').count(),
    0,
  );
});

scenario("neither a mistyped code nor Back under a question costs the round", async (scene) => {
  const prepare = (page) => page.selectOption("#clock", { index: 4 });
  const { x, code } = await twoFriends(scene, { prepare });
  await play(x, "0,0");
  await x.evaluate(() => (location.hash = "#ZZZZZZ"));
  await see(x, "#toast", "There is no game ZZZZZZ");
  const other = await scene.open();
  await other.click("#invite");
  await see(other, "#invitation-code", /\w{6}/);
  await x.click("nav a >> text=Play");
  await x.fill("#code", await other.textContent("#invitation-code"));
  await x.press("#code", "Enter");
  await see(x, "#question:visible", "resigns the round");
  await x.goBack();
  await x.locator("#confirm").waitFor({ state: "hidden" });
  await x.click("#return");
  await see(x, "#terms", code);
  await see(x, "#status", "turn");
});

scenario("a move that arrives just as a link is followed does not undo the link", async (scene) => {
  const { x, o } = await twoFriends(scene);
  await o.addInitScript(() =>
    addEventListener("hashchange", (event) => event.isTrusted && event.stopImmediatePropagation()),
  );
  await o.reload();
  await see(o, "#status", "turn");
  await o.click("nav a >> text=Play");
  await play(x, "1,1");
  await o.waitForFunction(() => document.title.startsWith("Your turn"));
  await o.evaluate(() => dispatchEvent(new HashChangeEvent("hashchange")));
  await o.locator("#code").waitFor();
});

scenario(
  "news reaches a phone wherever it looks, and both friends may step away",
  async (scene) => {
    const options = { viewport: { width: 375, height: 667 } };
    const { x, o } = await twoFriends(scene, { options });
    await x.fill("#chat", "Are you there?");
    await x.click("#send");
    await see(o, "#toast", "Are you there?");
    await play(x, "1,1");
    await confirm(o, "#resign");
    await o.click("#review");
    await x.click("#again");
    await see(o, "#return", "An offer waits");
    const { y, height } = await o.locator("#mistake").boundingBox();
    assert.ok(y + height <= (await o.locator("#return").boundingBox()).y);
    await o.click("#return");
    await o.click("#accept");
    await see(x, "#feed", "Round 2");
    await x.click("#later");
    await see(o, "#advice", "you can leave too");
    await o.goto("about:blank");
    await x.click("#own-games a");
    await see(x, "#advice", "you can leave too");
  },
);
