// A server that goes away, or is full.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openBoard, visit } from "./fixture.js";
import { DESKTOP, sees, startServer } from "./harness.js";

const BOARDS = 12;

test("a lost connection is shown and mended, and the settings come back", async (context) => {
  const doomed = await startServer();
  context.after(doomed.stop);
  const page = await openBoard(DESKTOP, doomed.url);
  for (const name of ["Casual", "Computer"]) await page.getByRole("radio", { name }).check();
  await sees(page, "#detail", "You are O");
  await page.keyboard.down("0");
  assert.notEqual(await page.locator(".held").count(), 0);
  await doomed.stop();
  await sees(page, "#offline", "The connection to the board is lost");
  assert.equal(await page.locator(".held").count(), 0);
  await page.getByRole("button", { name: "Try again" }).click();
  await sees(page, "#offline", /(try has|tries have) failed/);

  const revived = await startServer(new URL(doomed.url).port);
  context.after(revived.stop);
  await sees(page, "#notice", "This is a new board");
  for (const name of ["SW2:", "SW1:"]) {
    await page.getByRole("switch", { name, checked: true }).waitFor();
  }
  await sees(page, "#detail", "You are O");
  await page.getByRole("button", { name: /^Cell \d, X/ }).waitFor();
  assert.ok(await page.getByRole("radio", { name: "Casual" }).isChecked());
});

test("a tab too many is told to wait, and gets the first free board", async (context) => {
  const server = await startServer(0, "--classic");
  context.after(server.stop);
  const hog = await openBoard(DESKTOP, server.url);
  await hog.evaluate((count) => {
    const take = () => new WebSocket(`ws://${location.host}/board`);
    window.sockets = Array.from({ length: count }, take);
    return Promise.all(window.sockets.map((it) => new Promise((got) => (it.onmessage = got))));
  }, BOARDS - 1);
  const late = await visit(DESKTOP, server.url);
  await sees(late, "#offline", `All ${BOARDS} boards are in use`);
  await hog.close();
  await sees(late, "#status", "X to move");
});
