// Starts the server and Chromium, and works the page as a person would.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const LAPTOP = { viewport: { width: 1366, height: 650 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 320 } };
/** The inks of the two players on the monitor, as red, green and blue. */
export const INK = { X: [255, 153, 17], O: [68, 187, 255] };

export const PROGRAM =
  process.env.TICTACTOE ?? fileURLToPath(new URL("../../target/debug/tictactoe", import.meta.url));

/**
 * @param {number | string} port
 * @param {string[]} options
 */
export async function startServer(port = 0, ...options) {
  const server = spawn(PROGRAM, ["serve", "--no-open", "--port", `${port}`, ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill();
    await exited;
  };
  for await (const line of createInterface(server.stdout)) {
    const url = line.match(/http:\S+/)?.[0];
    if (url) return { url, stop, pid: server.pid };
  }
  throw new Error(`${PROGRAM} printed no address`);
}

export function startBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("no chromium on PATH; install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Waits until an element's text matches.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
export async function sees(page, selector, hasText) {
  try {
    await page.locator(selector, { hasText }).waitFor({ state: "attached" });
  } catch (cause) {
    const text = await page.locator(selector).textContent();
    throw new Error(`${selector} should show ${hasText}, but shows: ${text}`, { cause });
  }
}

/**
 * @param {Page} page
 * @param {number | string} number
 * @param {string} content
 */
export function cell(page, number, content = "") {
  return page.getByRole("button", { name: `Cell ${number}, ${content}` });
}

/**
 * @param {Page} page
 * @param {string} legend
 */
export function key(page, legend) {
  return page.getByRole("button", { name: `Key ${legend}:` });
}

/**
 * The marks, like `X...O....`, as a screen reader is told them.
 * @param {Page} page
 */
export function position(page) {
  return page.locator("#cells button").evaluateAll((cells) => {
    return cells.map((cell) => cell.ariaLabel.match(/[XO]$/)?.[0] ?? ".").join("");
  });
}

/**
 * Runs in the page: whether the picture has this ink under a cell's button.
 * @param {[number, number[]]} numberAndInk
 */
export function cellHasInk([number, ink]) {
  const canvas = document.querySelector("canvas");
  const screen = canvas.getBoundingClientRect();
  const box = document.querySelectorAll("#cells button")[number - 1].getBoundingClientRect();
  const area = [box.x - screen.x, box.y - screen.y, box.width, box.height];
  const inPixels = area.map((length) => (length * canvas.width) / screen.width);
  const { data } = canvas.getContext("2d").getImageData(...inPixels);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    if (ink.every((level, channel) => data[at + channel] === level)) count++;
  }
  return count > 500;
}

/**
 * Waits until every pixel of the monitor has been drawn.
 * @param {Page} page
 */
export function wholePicture(page) {
  return page.waitForFunction(
    () => {
      const { data } = document
        .querySelector("canvas")
        .getContext("2d")
        .getImageData(0, 0, 640, 480);
      return data.every((level, at) => at % 4 !== 3 || level === 255);
    },
    undefined,
    { polling: 200 },
  );
}
