// The status in words, for the eye and for a screen reader.

import { find, setText } from "./dom.js";
import { on } from "./link.js";

/** @typedef {import("./link.js").Events["view"]} View */

/** Lets a move, its verdict and a quick reply be announced as one. */
const ANNOUNCE_AFTER_MS = 250;
const LESSON_HELP =
  "BTNR skips the A on a 4×3 keypad. BTNU twice starts a spoiled lesson again.";

/**
 * What has happened on the board, in the order of play.
 * @param {number[]} before
 * @param {number[]} after
 */
function describeMoves(before, after) {
  let kept = 0;
  while (kept < after.length && before[kept] === after[kept]) kept++;
  const freed = before.slice(kept).reverse();
  const cleared = kept === 0 && freed.length > 0;
  const gone = cleared ? ["The board is cleared. "] : freed.map((cell) => `Cell ${cell} is free. `);
  const made = after.map((cell, turn) => `${"XO"[turn % 2]} on cell ${cell}. `).slice(kept);
  return [...gone, ...made].join("");
}

/**
 * What the status leaves out.
 * @param {View} view
 */
function describeDetail({ lesson, you, thinking, taken, knowsWiring }) {
  if (lesson) return LESSON_HELP;
  const sentences = [
    you && `You are ${you}.`,
    thinking && "The computer is thinking…",
    taken && `Cell ${taken} is taken.`,
    !knowsWiring && "The design does not know the keypad’s wiring.",
  ];
  return sentences.filter(Boolean).join(" ");
}

export function startGame() {
  /** @type {View | undefined} */
  let announced;
  let latest = "";
  let timer = 0;

  on("view", (view) => {
    const words = view.lesson ? `Learning: press key ${view.lesson}` : view.status;
    const detail = describeDetail(view);
    if (words + detail + view.moves === latest) return;
    latest = words + detail + view.moves;
    setText("status", words);
    setText("detail", detail);
    find("status", HTMLElement).dataset.player = /^[XO] /.test(words) ? words[0] : "";

    clearTimeout(timer);
    timer = setTimeout(() => {
      const lessonEnd = announced?.lesson && !view.lesson ? "The lesson is over. " : "";
      const moves = describeMoves(announced?.moves ?? [], view.moves);
      const isNew = detail && (!announced || detail !== describeDetail(announced));
      // When a refusal fades, there is nothing to say.
      const hasFaded = announced?.taken && !view.taken && !moves && !view.lesson;
      const news = lessonEnd + moves + words + (isNew ? `. ${detail}` : "");
      if (!hasFaded) setText("announcement", news);
      announced = view;
    }, ANNOUNCE_AFTER_MS);
  });
}
