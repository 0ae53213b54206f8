// Chooses which of a design's own signals the strip shows.

import { find, html, setText } from "./dom.js";
import { on, send } from "./link.js";

/** The lab's limit. */
const MAX_SIGNALS = 8;

export function startSignals() {
  const field = find("signal", HTMLInputElement);
  /** @type {string[]} */
  let names = [];
  /** @type {string[]} */
  let watched = [];

  /** @param {string[]} signals */
  function watch(signals) {
    watched = signals;
    send({ type: "watch", signals });
    const buttons = signals.map((name) => {
      const button = html("button", { type: "button", class: "tool" }, `× ${name}`);
      button.ariaLabel = `Stop showing ${name}`;
      button.addEventListener("click", () => {
        watch(watched.filter((other) => other !== name));
        field.focus();
      });
      return button;
    });
    find("watched", HTMLElement).replaceChildren(...buttons);
  }

  /**
   * The signal with this name, or else those that have it in their names.
   * @param {string} text
   */
  function matches(text) {
    if (names.includes(text)) return [text];
    return names.filter((name) => name.toLowerCase().includes(text.toLowerCase()));
  }

  /**
   * @param {string} text
   * @param {string[]} found
   */
  function whyNot(text, found) {
    if (found.length === 0) return `No signal has “${text}” in its name. Choose one from the list.`;
    const some = found.slice(0, 4).join(", ") + (found.length > 4 ? " and more" : "");
    if (found.length > 1) return `Several signals fit: ${some}. Type more of the name.`;
    if (watched.length < MAX_SIGNALS) return undefined;
    return `The strip shows at most ${MAX_SIGNALS} signals. Take one away first.`;
  }

  find("watch", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value.trim();
    const found = matches(text);
    const reason = whyNot(text, found);
    setText("watch-refusal", reason ?? "");
    if (reason) return;
    field.value = "";
    watch([...new Set([...watched, ...found])]);
  });

  on("hello", ({ design }) => {
    const signals = design?.signals ?? [];
    names = signals.map(({ name }) => name);
    const options = signals.map(({ name }) => html("option", { value: name }));
    find("signals", HTMLElement).replaceChildren(...options);
    if (design && watched.length > 0) watch(watched.filter((name) => names.includes(name)));
  });
}
