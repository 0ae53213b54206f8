// The worker that draws the game's monitor. A picture takes a few tenths of a second, and the
// lab's clock must not wait for it.

import { instantiate } from "./module.js";

/** @type {ReturnType<typeof instantiate> | undefined} */
let instance;
let newest = 0;
let isDrawing = false;

onmessage = async ({ data: { module, scene } }) => {
  newest = scene;
  if (isDrawing) return;
  isDrawing = true;
  const call = await (instance ??= instantiate(module));
  for (;;) {
    const [patch] = call({ call: "draw", scene: newest }).messages;
    if (!patch) break;
    postMessage(patch);
    // Lets a newer scene arrive.
    await new Promise((resolve) => setTimeout(resolve));
  }
  isDrawing = false;
};
