// Finding a game, and finding the way back to it, in real Chromium.
import assert from "node:assert/strict";
import { focused, play, scenario, see, setName, twoFriends } from "./support.js";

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
  await see(host, "#return:visible", /^Your (game|turn)$/);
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
  await see(x, "#question:visible", "resigns this round");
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

scenario("a tab that once had a seat follows a new invitation from another site", async (scene) => {
  const page = await scene.open();
  await page.click("#self");
  await see(page, "#status", "X’s turn");
  await page.goto("about:blank");
  const bob = scene.client("--invite", "--name", "Bob", "--size", "3");
  await page.goto(`${scene.url}#${await bob.expect(/--join (\w+)\n/)}`);
  await see(page, "#door-heading", "Bob invites you");
});

scenario("a host who comes back is told that the friend is waiting", async (scene) => {
  const host = await scene.open();
  await host.click("#invite");
  await see(host, "#invitation-code", /\w{6}/);
  const code = await host.textContent("#invitation-code");
  const context = host.context();
  await host.close();
  await see(await scene.open(`${scene.url}#${code}`), "#door-text", "They are away");
  scene.client("--join", code, "--name", "Bob");
  await see(await scene.open(scene.url, { context }), "#own-games", "Bob is waiting for you");
});
