// Playing a series on the page, in real Chromium.
import assert from "node:assert/strict";
import {
  againstBob,
  cell,
  confirm,
  focused,
  marks,
  play,
  scenario,
  see,
  twoFriends,
} from "./support.js";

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
  await see(page, "#advice", "Bob has left. Final score: 0 for Bob, 1 for Ann, 1 drawn.");
  await page.goto("about:blank");
  await page.goto(`${scene.url}#${code}).`);
  await see(page, "#replay-heading", "Final score: 0 for Bob, 1 for Ann, 1 drawn");
  for (const key of ["PageUp", "Home", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await see(page, "#replay-step", "Move 2 of 5: O 1,0");
  await page.click("#last");
  await page.locator('#replay-board .winning[data-at="0,2"]').waitFor();
  await page.click("nav a >> text=Play");
  await see(page, "#own-games", /Bob1–0, 1 drawn.*Replay/);
});

scenario("a double tap or a stray key lands on nothing, and no control moves", async (scene) => {
  const page = await scene.open();
  await page.dblclick("#self", { delay: 60 });
  await see(page, "#status", "X’s turn");
  await page.keyboard.press("Space");
  const places = () =>
    page
      .locator("#leave, #board")
      .evaluateAll((all) => all.map((each) => [each.offsetLeft, each.offsetTop]));
  const before = await places();
  await confirm(page, "#resign");
  await see(page, "#status", "wins");
  assert.deepEqual([await places(), await focused(page), await marks(page)], [before, "status", 0]);
  await page.dblclick("#again", { delay: 60 });
  await see(page, "#terms", "round 2");
  await page.click("#leave");
  await page.click("#no");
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
    await see(page, "#replay-heading", "Final score: 1 for Ann, 0 for Bob");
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

scenario(
  "news reaches a phone wherever it looks, and both friends may step away",
  async (scene) => {
    const options = { viewport: { width: 375, height: 667 } };
    const { x, o } = await twoFriends(scene, { options });
    await x.fill("#chat", "Are you there?");
    await x.click("#send");
    await see(o, "#advice", "Are you there?");
    await play(x, "1,1");
    await confirm(o, "#resign");
    await o.click("#review");
    await x.click("#again");
    await see(o, "#return", "An offer waits");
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

scenario(
  "a hidden tab sounds until that is switched off, and notifies once that is chosen",
  async (scene) => {
    const { x, o } = await twoFriends(scene);
    await o.evaluate(() => {
      window.alerts = [];
      Object.defineProperty(document, "hidden", { value: true });
      OscillatorNode.prototype.start = () => window.alerts.push("sound");
      OscillatorNode.prototype.stop = () => {};
      window.Notification = class extends EventTarget {
        static permission = "granted";
        static requestPermission = async () => "granted";
        title = window.alerts.push("notification");
        close() {}
      };
    });
    await o.uncheck("#sound");
    await play(x, "0,0");
    await play(o, "1,1");
    assert.deepEqual(await o.evaluate(() => window.alerts), []);
    await o.check("#sound");
    await o.check("#notify");
    await play(x, "0,1");
    await see(o, "#status", "Your turn");
    assert.deepEqual(await o.evaluate(() => window.alerts), [
      ...Array(4).fill("sound"),
      "notification",
    ]);
  },
);
