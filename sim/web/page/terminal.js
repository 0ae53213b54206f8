// The serial terminal. Like a real one it sends each character at once, and does not echo it.

import { find, html, oncePerFrame, setText } from "./dom.js";
import { emit, on, send } from "./link.js";

/** The text is kept in blocks, so that a new character lays out only the last one again. */
const BLOCK_CHARACTERS = 500;
const SCROLLBACK_BLOCKS = 40;
/** The server's limit. A much longer message would cost the tab its board. */
const MAX_BYTES = 256;

/** @param {string} text */
function transmit(text) {
  if (new TextEncoder().encode(text).length > MAX_BYTES) {
    emit("refused", {
      reason: `The terminal sends at most ${MAX_BYTES} bytes at once. Paste less.`,
    });
  } else if (text) {
    emit("acting", {});
    send({ type: "serial", text });
  }
}

/**
 * @param {HTMLElement} log
 * @param {string} text
 */
function append(log, text) {
  for (const piece of text.split(/(?<=\n)/)) {
    const last = log.lastElementChild;
    const old = last?.textContent ?? "";
    if (last && !(old.length >= BLOCK_CHARACTERS && old.endsWith("\n"))) last.append(piece);
    else log.append(html("span", {}, piece));
    if (log.childElementCount > SCROLLBACK_BLOCKS) log.firstElementChild?.remove();
  }
}

export function startTerminal() {
  const received = find("received", HTMLElement);
  const typed = find("typed", HTMLInputElement);

  // Only scrolling back leaves the end. A resize moves the end, and the view must go with it.
  let isFollowing = true;
  let [lastTop, lastHeight] = [0, 0];
  const follow = () => {
    if (isFollowing) received.scrollTop = received.scrollHeight;
    [lastTop, lastHeight] = [received.scrollTop, received.scrollHeight];
  };
  received.addEventListener("scroll", () => {
    const { scrollHeight, scrollTop, clientHeight } = received;
    const isAtEnd = scrollHeight - scrollTop - clientHeight < 4;
    const wentBack = scrollTop < lastTop && scrollHeight >= lastHeight;
    isFollowing = isAtEnd || (isFollowing && !wentBack);
    [lastTop, lastHeight] = [scrollTop, scrollHeight];
  });
  new ResizeObserver(follow).observe(received);

  /** @param {string} text */
  const type = (text) => {
    transmit(text);
    isFollowing = true;
    follow();
  };

  on("hello", ({ baud }) => {
    received.replaceChildren();
    isFollowing = true;
    setText("baud", `${baud} baud here, 115200 on the board`);
  });
  const followSoon = oncePerFrame(follow);
  on("serial", ({ text }) => {
    append(received, text.replaceAll("\r", ""));
    followSoon();
  });

  const typeField = () => {
    type(typed.value);
    typed.value = "";
  };
  // An input method reports each draft of its text, and then the text again.
  typed.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) typeField();
  });
  typed.addEventListener("compositionend", typeField);
  typed.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing && !event.repeat) type("\r");
  });
  // The field itself would turn line ends into spaces.
  typed.addEventListener("paste", (event) => {
    event.preventDefault();
    type(event.clipboardData?.getData("text") ?? "");
  });
  received.addEventListener("click", () => {
    if (getSelection()?.isCollapsed) typed.focus();
  });
}
