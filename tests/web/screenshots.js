// Takes a picture of each page: node screenshots.js FOLDER
import { join } from "node:path";
import { Scene, launch } from "./support.js";
import { tour } from "./tour.js";

const looks = {};
for (const colorScheme of ["light", "dark"]) {
  looks[`desktop-${colorScheme}`] = { viewport: { width: 1280, height: 800 }, colorScheme };
  looks[`phone-${colorScheme}`] = { viewport: { width: 360, height: 640 }, colorScheme };
}

const browser = await launch();
for (const [look, options] of Object.entries(looks)) {
  const scene = new Scene(browser);
  try {
    await scene.serve();
    await tour(scene, options, async (page, name) => {
      await page.evaluate(() => scrollTo(0, 0));
      await page.screenshot({
        path: join(process.argv[2], `${look}-${name}.png`),
        animations: "disabled",
      });
    });
  } finally {
    await scene.end();
  }
}
await browser.close();
