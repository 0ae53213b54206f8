// The serial terminal. Like a real one it sends each character at once, and does not echo it.

import { find, setText } from "./dom.js";
import { emit, on, send } from "./link.js";

const SCROLLBACK_CHARACTERS = 20_000;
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

export function startTerminal() {
  const received = find("received", HTMLElement);
  const typed = find("typed", HTMLInputElement);
  const log = received.appendChild(new Text());

  // Only scrolling back leaves the end. A resize moves the end, and the view must go with it.
  let isFollowing = true;
  let lastTop = 0;
  const follow = () => {
    if (isFollowing) received.scrollTop = received.scrollHeight;
    lastTop = received.scrollTop;
  };
  received.addEventListener("scroll", () => {
    const { scrollHeight, scrollTop, clientHeight } = received;
    const isAtEnd = scrollHeight - scrollTop - clientHeight < 4;
    isFollowing = isAtEnd || (isFollowing && scrollTop >= lastTop);
    lastTop = scrollTop;
  });
  new ResizeObserver(follow).observe(received);

  /** @param {string} text */
  const type = (text) => {
    transmit(text);
    isFollowing = true;
    follow();
  };

  on("hello", ({ baud }) => {
    log.data = "";
    isFollowing = true;
    setText("baud", `${baud} baud here, 115200 on the board`);
  });
  on("serial", ({ text }) => {
    log.appendData(text.replaceAll("\r", ""));
    log.deleteData(0, Math.max(0, log.length - SCROLLBACK_CHARACTERS));
    follow();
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
