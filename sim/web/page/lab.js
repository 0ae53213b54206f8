// The lab's sentence, and its controls: the contacts, the keypad's wires and the clock.

import { find, setText } from "./dom.js";
import { on, send } from "./link.js";

/** Below this share of its rate, the board is said to run slow. */
const KEEPING_UP = 0.9;

/**
 * @param {string} id
 * @param {() => import("./link.js").Command} command
 */
function sendOnClick(id, command) {
  find(id, HTMLButtonElement).addEventListener("click", () => send(command()));
}

function startBounce() {
  const slider = find("bounce", HTMLInputElement);
  const showValue = () => {
    setText("bounce-ms", `${slider.value} ms`);
    slider.setAttribute("aria-valuetext", `${slider.value} milliseconds`);
  };
  slider.addEventListener("input", showValue);
  slider.addEventListener("change", () => send({ type: "bounce", ms: slider.valueAsNumber }));
  let reported = NaN;
  on("view", ({ bounceMs }) => {
    if (bounceMs === reported) return;
    reported = slider.valueAsNumber = bounceMs;
    showValue();
  });
}

function startClock() {
  let clockHz = 0;
  let paused = false;
  sendOnClick("pause", () => ({ type: paused ? "resume" : "pause" }));
  sendOnClick("step-cycle", () => ({ type: "step", cycles: 1 }));
  sendOnClick("step-ms", () => ({ type: "step", cycles: clockHz / 1000 }));

  on("hello", (hello) => (clockHz = hello.clockHz));
  on("clock", (clock) => {
    paused = clock.paused;
    const share = clock.measuredHz / clockHz;
    let pace = share < KEEPING_UP ? `at ${Math.round(100 * share)} % of real time` : "in real time";
    if (paused) pace = "paused";
    const rate = `Simulating a clock of ${clockHz / 1000} kHz, ${pace}`;
    const cycle = `Cycle ${clock.cycle.toLocaleString("en")}`;
    setText("clock", `${rate}. The real board has 100 MHz, and the same keypad timing. ${cycle}.`);
    setText("pause", paused ? "Resume" : "Pause");
    document.body.classList.toggle("paused", paused);
  });
}

export function startLab() {
  startBounce();
  startClock();
  for (const type of /** @type {const} */ (["flex", "chord", "shuffle", "unshuffle"])) {
    sendOnClick(type, () => ({ type }));
  }
  on("view", ({ story }) => setText("story", story));
}
