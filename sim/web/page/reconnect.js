// Says when the tab has no lab, or a silent one, and keeps asking for one.

import { find, setText } from "./dom.js";
import { SILENT } from "./host.js";
import { connect, disconnect, emit, on, send } from "./link.js";

const RETRY_MS = 2000;
/** A running lab reports twice a second. A paused one is silent until it is asked. */
const [ASK_AFTER_SECONDS, ALARM_AFTER_SECONDS] = [2, 7];
const NEW_BOARD = "This is a new board. The game, score and wiring start again.";
const LOADED_AGAIN = "The design is loaded again, and starts from power-on.";

/** @type {Element | null} */
let focusBefore = null;

/**
 * Takes the bench away, with the reason.
 * @param {string} reason
 * @param {string} outlook
 * @param {boolean} canRetry
 */
function showOffline(reason, outlook, canRetry) {
  const [offline, button] = [find("offline", HTMLElement), find("reconnect", HTMLElement)];
  setText("offline-reason", reason);
  setText("offline-tries", outlook);
  button.hidden = !canRetry;
  if (!offline.hidden) return;
  focusBefore = document.activeElement;
  find("bench", HTMLElement).inert = true;
  offline.hidden = false;
  offline.scrollIntoView({ block: "nearest" });
  button.focus();
}

function showOnline() {
  const bench = find("bench", HTMLElement);
  if (!bench.inert) return;
  bench.inert = false;
  find("offline", HTMLElement).hidden = true;
  if (focusBefore instanceof HTMLElement) focusBefore.focus({ preventScroll: true });
}

export function startConnection() {
  /** @type {import("./protocol.js").View | undefined} */
  let latest;
  /** The tries that have failed since the lab was lost, or -1 while the tab has one. */
  let failures = -1;
  let timer = 0;
  let isLeaving = false;

  on("view", (view) => (latest = view));
  on("hello", ({ design, parts }) => {
    failures = -1;
    if (!latest) return;
    send({ type: "bounce", ms: latest.bounceMs });
    // Real switches stay where they are when a design is loaded. The game's are choices.js's.
    const value = latest.switches & parts.switches;
    if (design && value) send({ type: "switches", mask: parts.switches, value });
    emit("notice", { text: design ? LOADED_AGAIN : NEW_BOARD });
  });
  on("closed", ({ reason }) => {
    const tries = ++failures === 1 ? "One try has" : `${failures} tries have`;
    showOffline(reason, `${failures ? `${tries} failed. ` : ""}The page keeps trying.`, true);
    clearTimeout(timer);
    timer = setTimeout(() => isLeaving || connect(), RETRY_MS);
  });

  // It counts ticks, not time, so that a computer which wakes from sleep raises no alarm.
  let silentSeconds = 0;
  on("heard", () => {
    silentSeconds = 0;
    showOnline();
  });
  setInterval(() => {
    if (++silentSeconds === ASK_AFTER_SECONDS) send({ type: "ping" });
    if (silentSeconds >= ALARM_AFTER_SECONDS && failures < 0) {
      showOffline(SILENT, "When it answers again, it goes on from where it stopped.", false);
    }
  }, 1000);

  find("reconnect", HTMLElement).addEventListener("click", connect);
  // A page that is kept for the Back button must not keep its lab.
  addEventListener("pagehide", () => {
    isLeaving = true;
    disconnect();
  });
  addEventListener("pageshow", () => {
    isLeaving = false;
    connect();
  });
}
