// Every page, in both themes and on small screens.
import assert from "node:assert/strict";
import axe from "axe-core";
import { scenario, see } from "./support.js";
import { tour } from "./tour.js";

for (const [colorScheme, width] of [
  ["light", 1000],
  ["dark", 360],
]) {
  scenario(`every page passes axe-core in both themes, ${width} pixels wide`, async (scene) => {
    await tour(scene, { viewport: { width, height: 640 }, colorScheme }, async (page, name) => {
      await page.evaluate(axe.source);
      for (const theme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme: theme });
        const { violations } = await page.evaluate(() => window.axe.run());
        const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
        assert.deepEqual(found, [], `${name}, ${theme}: ${found}`);
      }
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, name);
    });
  });
}

scenario("nine by nine and the default names fit a phone, either way up", async (scene) => {
  for (const [width, height] of [
    [360, 640],
    [640, 360],
  ]) {
    const page = await scene.open(scene.url, { viewport: { width, height } });
    await page.selectOption("#preset", "9 k=5");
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
