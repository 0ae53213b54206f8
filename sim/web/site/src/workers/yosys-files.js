// Gets Yosys's files: from the browser's own store if they are there, else from the site.
//
// The Yosys package takes `fetch` as it loads, so this must be imported before it.

import { clear, createStore, get, set } from "idb-keyval";
import { fetchPacked, unpack } from "./packed.js";

/** @typedef {{folder: string, names: string[], bytes: number}} YosysFiles */

/** @type {Map<string, ArrayBuffer>} */
let packed = new Map();

const fetchFromSite = fetch.bind(self);
self.fetch = async (address, options) => {
  const file = packed.get(`${address}`.replace(/.*\//, ""));
  const headers = { "Content-Type": "application/wasm" };
  return file ? unpack(file, { headers }) : fetchFromSite(address, options);
};

/**
 * @param {(share: number) => void} progress From 0 to 1, while the files come from the site.
 * @param {() => Promise<unknown>} start Starts Yosys. Files with which it fails are not kept.
 */
export async function withYosysFiles(progress, start) {
  const { folder, names, bytes } = YOSYS_FILES;
  const store = createStore("tictactoe-yosys", "files");
  // A browser that will not store them only has to load them each time.
  const attempt = (/** @type {() => Promise<any>} */ use) => (async () => use())().catch(() => {});
  const kept = await attempt(() => get(folder, store));
  let arrived = 0;
  const load = async (/** @type {string} */ name) => {
    const count = (/** @type {number} */ size) => progress((arrived += size) / bytes);
    return /** @type {const} */ ([name, await fetchPacked(`${folder}/${name}`, count)]);
  };
  packed = kept ?? new Map(await Promise.all(names.map(load)));
  try {
    await start();
  } catch (cause) {
    await attempt(() => clear(store));
    const remedy = "Try again, or use a newer version of your browser.";
    throw new Error(`Yosys cannot start in this browser. ${remedy} (${cause})`, { cause });
  }
  if (!kept) await attempt(() => clear(store).then(() => set(folder, packed, store)));
  packed = new Map();
}
