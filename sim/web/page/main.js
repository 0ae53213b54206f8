// Starts each part of the bench, and shows the messages that belong to none.
// The page holds no rules of the game: it sends what a person does, and draws what the pins say.

import { startBoard } from "./board.js";
import { startChoices } from "./choices.js";
import { setText } from "./dom.js";
import { startFingers } from "./fingers.js";
import { startGame } from "./game.js";
import { startKeypad } from "./keypad.js";
import { startLab } from "./lab.js";
import { on } from "./link.js";
import { startMonitor } from "./monitor.js";
import { startConnection } from "./reconnect.js";
import { startStrip } from "./strip.js";
import { startTerminal } from "./terminal.js";

const MESSAGE_SHOWN_MS = 8000;

startGame();
startChoices();
startMonitor();
startKeypad();
startBoard();
startTerminal();
startLab();
startStrip();
// It looks for the keys that the others have made.
startFingers();
startConnection();

// The style sheet hides what the design lacks.
on("hello", ({ classic }) => document.body.classList.toggle("classic", classic));

let messageTimer = 0;
/**
 * @param {string} refusal
 * @param {string} notice
 */
function showMessage(refusal, notice) {
  setText("refusal", refusal);
  setText("notice", notice);
  clearTimeout(messageTimer);
  if (refusal || notice) messageTimer = setTimeout(showMessage, MESSAGE_SHOWN_MS, "", "");
}
on("refused", ({ reason }) => showMessage(reason, ""));
on("notice", ({ text }) => showMessage("", text));
on("closed", () => showMessage("", ""));
