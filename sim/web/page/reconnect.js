// Keeps asking for a board while the tab has none, and sets the new one up like the old.

import { OPPONENT_SWITCHES, STARTER_SWITCHES, pressNewGame } from "./choices.js";
import { find, setText } from "./dom.js";
import { connect, disconnect, emit, on, send } from "./link.js";

const RETRY_MS = 2000;
const SETTINGS = OPPONENT_SWITCHES | STARTER_SWITCHES;
const LOST = "The connection to the board is lost. Is “tictactoe serve” still running?";

/**
 * @param {import("./link.js").Events["view"]} old
 * @param {boolean} isClassic
 */
function restore({ switches, bounceMs }, isClassic) {
  send({ type: "bounce", ms: bounceMs });
  if (!isClassic && switches & SETTINGS) {
    send({ type: "switches", mask: SETTINGS, value: switches });
    pressNewGame();
  }
  const kept = isClassic ? "" : " Your opponent and starter are back.";
  emit("notice", { text: `This is a new board: the game, score and wiring start afresh.${kept}` });
}

export function startConnection() {
  const bench = find("bench", HTMLElement);
  const offline = find("offline", HTMLElement);
  const button = find("reconnect", HTMLButtonElement);
  /** @type {import("./link.js").Events["view"] | undefined} */
  let latest;
  let failures = 0;
  let timer = 0;
  let isLeaving = false;

  on("view", (view) => (latest = view));
  on("hello", ({ classic }) => {
    bench.inert = false;
    offline.hidden = true;
    if (latest) restore(latest, classic);
  });
  on("closed", ({ reason }) => {
    const isNews = offline.hidden;
    failures = isNews ? 0 : failures + 1;
    bench.inert = true;
    offline.hidden = false;
    setText("offline-reason", reason || LOST);
    const tries = failures === 1 ? "One try has" : `${failures} tries have`;
    setText("offline-tries", `${failures ? `${tries} failed. ` : ""}The page keeps trying.`);
    if (isNews) button.focus();
    clearTimeout(timer);
    timer = setTimeout(() => isLeaving || connect(), RETRY_MS);
  });

  button.addEventListener("click", connect);
  // A page that is kept for the Back button must not keep its board.
  addEventListener("pagehide", () => {
    isLeaving = true;
    disconnect();
  });
  addEventListener("pageshow", () => {
    isLeaving = false;
    connect();
  });
}
