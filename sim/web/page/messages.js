// Refusals and notices. They stand in the line under the header for a few seconds.

import { find, setText } from "./dom.js";
import { on } from "./link.js";

const SHOWN_MS = 8000;

let timer = 0;

/**
 * @param {string} refusal
 * @param {string} notice
 */
function show(refusal, notice) {
  setText("refusal", refusal);
  setText("notice", notice);
  clearTimeout(timer);
  if (refusal || notice) timer = setTimeout(show, SHOWN_MS, "", "");
}

export function startMessages() {
  on("refused", ({ reason }) => {
    show(reason, "");
    find("refusal", HTMLElement).scrollIntoView({ block: "nearest" });
  });
  on("notice", ({ text }) => show("", text));
  on("closed", () => show("", ""));
}
