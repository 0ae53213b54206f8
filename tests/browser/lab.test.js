// The lab's sentence and strip.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openBoard, tool } from "./fixture.js";
import { LAPTOP, cell, key, sees } from "./harness.js";

test("the sentence keeps to the press while it is stepped through", async () => {
  const page = await openBoard();
  await page.getByRole("slider").fill("8");
  await tool(page, "Pause").click();
  await sees(page, "#clock", "paused");
  await key(page, "5").click();
  const sentences = new Set();
  let cycle = Number((await page.textContent("#clock")).split("Cycle")[1].replace(/\D/g, ""));
  // The board's first 40 ms may still be to come, and then the press must leave the close-up.
  for (let afterMark = 0; afterMark < 22; afterMark += await cell(page, 5, "X").count()) {
    await page.locator("#step-ms").dispatchEvent("click");
    await sees(page, "#clock", `Cycle ${(cycle += 64).toLocaleString("en")}.`);
    sentences.add(await page.textContent("#story"));
  }
  const told = [...sentences].join("\n");
  assert.equal(new Set(told.match(/after [\d.]+ ms/g)).size, 1, told);
  assert.match(told, /so far[^]*became 0x00100\.$/);
  assert.doesNotMatch(told, /no key/);

  await tool(page, "Resume").click();
  await sees(page, "#strip", /60 ms.*key 5/);
  await sees(page, "#story", "became 0x00100");
});

test("a laptop shows the sentence with the keypad, and a chord is explained", async () => {
  const page = await openBoard(LAPTOP);
  const { y, height } = await page.locator("#story").boundingBox();
  assert.ok(y + height <= LAPTOP.viewport.height, `the sentence ends at ${y + height}`);
  await tool(page, "Chord").click();
  await sees(page, "#story", "a chord is no key");
});
