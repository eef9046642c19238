// Every page, in both themes and on small screens.
import assert from "node:assert/strict";
import axe from "axe-core";
import { againstBob, chooseBoard, play, scenario, see } from "./support.js";
import { tour } from "./tour.js";

// A theme changes only colours. So at each width, all rules run in one theme, and the rules about
// colour in the other.
const COLOUR_RULES = { runOnly: ["color-contrast", "link-in-text-block"] };

scenario("every page passes axe-core in both themes, wide and narrow", async (scene) => {
  await tour(scene, { viewport: { width: 360, height: 640 } }, async (page, name) => {
    await page.evaluate(`if (!window.axe) { ${axe.source} }`);
    for (const [width, colorScheme, rules] of [
      [1000, "light", {}],
      [1000, "dark", COLOUR_RULES],
      [360, "dark", {}],
      [360, "light", COLOUR_RULES],
    ]) {
      await page.setViewportSize({ width, height: 640 });
      await page.emulateMedia({ colorScheme });
      const found = await page.evaluate(async (rules) => {
        const { violations } = await window.axe.run({ ...rules, resultTypes: ["violations"] });
        return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
      }, rules);
      assert.deepEqual(found, [], `${name}, ${width}, ${colorScheme}: ${found}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, name);
    }
  });
});

scenario("nine by nine and the default names fit a phone, either way up", async (scene) => {
  for (const [width, height] of [
    [360, 640],
    [640, 360],
  ]) {
    const page = await scene.open(scene.url, { viewport: { width, height } });
    await chooseBoard(page, "9×9");
    await page.selectOption("#level", "medium");
    await page.click("#computer");
    await see(page, "#status", "Your turn");
    const corner = await page.locator('#board [data-at="8,8"]').boundingBox();
    assert.ok(
      corner.width >= 28 && corner.x + corner.width <= width && corner.y + corner.height <= height,
      JSON.stringify(corner),
    );
    const isCut = (name) =>
      name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 2;
    for (const name of await page.locator(".name").all())
      assert.equal(await name.evaluate(isCut), false);
  }
});

scenario("on small phones, and with large text, what matters is in view", async (scene) => {
  const { page, bob, code } = await againstBob(scene, { name: "Bartholomew Featherstonehaugh" });
  const assertInView = async (...selectors) => {
    for (const [width, height, fontSize] of [
      [375, 553, ""],
      [320, 568, ""],
      [667, 331, ""],
      [375, 667, "125%"],
    ]) {
      await page.setViewportSize({ width, height });
      await page.evaluate((size) => (document.documentElement.style.fontSize = size), fontSize);
      await page.evaluate(() => scrollTo(0, 0));
      await page.waitForFunction(() => !document.querySelector(".settling"));
      for (const selector of selectors) {
        const isOnTop = await page.locator(selector).evaluate((part) => {
          const { left, right, bottom } = part.getBoundingClientRect();
          return part.contains(document.elementFromPoint((left + right) / 2, bottom - 3));
        });
        assert.ok(isOnTop, `${selector} at ${width}×${height} ${fontSize}`);
      }
    }
  };
  await play(page, "1,1");
  bob.type("say Are you there?\ndraw\n");
  await see(page, "#advice", "offers a draw");
  await assertInView("#accept", '#board [data-at="0,0"]', '#board [data-at="2,2"]');
  await page.click("#accept");
  await page.goto(`${scene.url}#/review/${code}`);
  await see(page, "#return:visible", /./);
  await assertInView("#next", '#replay-board [data-at="2,2"]');
  await page.goto(`${scene.url}#/study`);
  await assertInView('#study-board [data-at="2,2"]');
});
