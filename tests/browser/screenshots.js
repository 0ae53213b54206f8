// Saves the page in mid-game at each size: `npm run screenshots -- FOLDER`.
// docs/browser.png is its desktop.png.

import path from "node:path";
import { DESKTOP, LAPTOP, PHONE, SIDEWAYS } from "./harness.js";
import { key, sees, startBrowser, startServer, wholePicture } from "./harness.js";

const TABLET = { viewport: { width: 1024, height: 768 } };
const DEVICES = { DESKTOP, LAPTOP, TABLET, PHONE, SIDEWAYS };

const folder = process.argv[2];
if (!folder) throw new Error("name the folder: npm run screenshots -- FOLDER");
const browser = await startBrowser();
const server = await startServer();
try {
  for (const [name, device] of Object.entries(DEVICES)) {
    const page = await browser.newPage(device);
    await page.goto(server.url);
    await sees(page, "#status", "X to move");
    await wholePicture(page);
    await page.getByRole("slider").fill("8");
    for (const number of [5, 1, 3, 7, 4]) {
      await key(page, `${number}`).click();
      await page.waitForTimeout(1000);
    }
    await page.mouse.move(0, 0);
    await page.evaluate(() => scrollTo(0, 0));
    const file = path.join(folder, `${name.toLowerCase()}.png`);
    await page.screenshot({ path: file, fullPage: true });
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
