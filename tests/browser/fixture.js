// Gives a file of tests a browser and a server, and fails any test in which the page goes wrong.

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { DESKTOP, sees, startBrowser, startServer } from "./harness.js";

let browser;
let server;
/** Console errors, uncaught exceptions and requests to anywhere else. */
const faults = [];

before(async () => {
  browser = await startBrowser();
  server = await startServer();
});
after(() => Promise.all([browser?.close(), server?.stop()]));
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});

export async function visit(device = DESKTOP, url = server.url) {
  const page = await browser.newPage(device);
  page.on("console", (message) => {
    const isRetry = message.text().startsWith("WebSocket connection to");
    if (message.type() === "error" && !isRetry) faults.push(message.text());
  });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  await page.goto(url);
  return page;
}

export async function openBoard(device, url) {
  const page = await visit(device, url);
  await sees(page, "#status", "X to move");
  return page;
}

export const tool = (page, name) => page.locator("#lab").getByRole("button", { name });
