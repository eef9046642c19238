// Leads a browser through every page, for the accessibility test and the screenshots.
import { chooseBoard, confirm, play, see, twoFriends } from "./support.js";

/** Calls `look(page, name)` at each stop. */
export async function tour(scene, options, look) {
  scene.client("--name", "Cy", "--size", "4", "--clock", "60+2");
  const prepare = async (page) => {
    await chooseBoard(page, "5×5");
    await page.selectOption("#clock", "300+5");
    await page.check("#rated");
  };
  const { x, o, code } = await twoFriends(scene, { prepare, options });
  await o.locator("#chat").pressSequentially("Good luck!\n");
  for (const [ply, at] of ["2,2", "1,2", "1,1", "2,1", "3,3", "4,4"].entries())
    await play(ply % 2 ? o : x, at);
  await o.click("#draw");
  await see(x, "#advice", "offers a draw");
  await look(x, "playing");
  await x.click("#resign");
  await look(x, "question");
  await x.click("#no");
  await play(x, "0,0");
  await see(x, "#rivalry", "1 won");
  await look(x, "won");
  await x.click("#leave");
  await x.locator("#home").waitFor();
  for (const [fragment, selector, text] of [
    [`/replay/${code}`, "#replay-step", "Move 7"],
    [`/review/${code}`, "#moves", "??"],
    ["/tournaments", "#no-tournaments", "None yet"],
    ["/profile", "#ratings", "1662"],
    ["/study", "#study-status", "Type a board"],
    ["/learn", "#learn-text", "You are X"],
    ["/rankings", "#rankings", "Rankings"],
    ["", "#games", "Cy"],
  ]) {
    await x.goto(`${scene.url}#${fragment}`);
    await see(x, `${selector}:visible`, text);
    // It opens on a board on which the player has a rating.
    if (fragment === "/rankings") await see(x, "#ranks", "1662");
    if (fragment === "/profile") await x.click("summary");
    await look(x, fragment.split("/")[1] ?? "home");
  }
  await x.click("#people a");
  await see(x, "#person-record", "1 won");
  await look(x, "person");
  await x.goBack();
  await x.click("#quick");
  await see(x, "#search-text", "Looking");
  await look(x, "searching");
  await x.click("#cancel");
  await x.click("#invite");
  await see(x, "#status", "Waiting");
  await look(x, "invitation");
  await o.goto(await x.inputValue("#invitation-link"));
  await see(o, "#door-heading", "invites you");
  await look(o, "invited");

  await o.goto(scene.url);
  await chooseBoard(o, "Ultimate");
  await o.click("#self");
  for (const at of "4,4 3,3 1,1 4,3 4,1 5,3 6,2 0,8".split(" ")) {
    await o.click(`#board:not(.locked) [data-at="${at}"][aria-label*=sends]`);
    await o.locator(`#board .last[data-at="${at}"]`).waitFor();
  }
  await look(o, "ultimate");

  await x.goto(`${scene.url}#/tournaments`);
  await x.fill("#t-title", "Friday club");
  await x.fill("#t-pause", "0");
  await x.click("#t-create");
  await see(x, "#t-heading", "Friday club");
  const entrants = [];
  const cup = (await x.inputValue("#t-link")).slice(-6);
  for (const name of ["Di", "Ed", "Flo", "A pupil with a very long name"]) {
    entrants.push(scene.client("--enter", cup, "--name", name));
    entrants.at(-1).type("1,1\n0,0\n");
    await see(x, "#t-standings", name);
  }
  await x.click("#t-wall");
  await see(x, "#wall-link", cup);
  await look(x, "wall-before");
  await x.goBack();
  await confirm(x, "#t-begin");
  await see(x, "#t-rows", "…");
  await look(x, "tournament");
  await x.click("#t-wall");
  await x.locator('.tile [data-mark="O"]').first().waitFor();
  await look(x, "wall");
  await x.goBack();
  entrants[0].type("resign\n");
  await see(x, "#t-standings", "1–0–0");
  await confirm(x, "#t-cancel");
  await see(x, "#t-podium", "points");
  await look(x, "podium");
}
