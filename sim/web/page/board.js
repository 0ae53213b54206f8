// The Basys 3's own display, LEDs and switches.

import { find, html, isSet, svg } from "./dom.js";
import { emit, on, send } from "./link.js";

/** Where segments a to g start, and which way they run. */
const SEGMENTS = /** @type {const} */ ([
  [8, 6, "across"],
  [38, 6, "down"],
  [38, 36, "down"],
  [8, 66, "across"],
  [8, 36, "down"],
  [8, 6, "down"],
  [8, 36, "across"],
]);
const OUTLINES = {
  across: "m1 0l3.5-3.5h21l3.5 3.5l-3.5 3.5h-21z",
  down: "m0 1l3.5 3.5v21l-3.5 3.5l-3.5-3.5v-21z",
};
/** The patterns of 0 to 9, to read the score aloud. */
const NUMERALS = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
const POINT = 0x80;
/** By then the digits, which change one by one, have settled, and the last move is announced. */
const SETTLING_MS = 300;

/**
 * From the left. Each switch has a short label, and a full one for a screen reader.
 * @type {{caption: string, switches: [string, string][]}[]}
 */
const SWITCH_GROUPS = [
  {
    caption: "flip to play a cell; its LED shows the mark",
    switches: [..."123456789"].map((cell) => [cell, `play cell ${cell}`]),
  },
  { caption: "unused", switches: Array(3).fill(["·", "unused"]) },
  {
    caption: "starter",
    switches: [
      ["coin", "a coin toss decides who starts"],
      ["CPU", "the computer starts"],
    ],
  },
  {
    caption: "opponent",
    switches: [
      ["+2", "opponent, high bit"],
      ["+1", "opponent, low bit"],
    ],
  },
];

/**
 * What the digits say that the status does not, if anything.
 * @param {number[]} digits
 */
function readNotice(digits) {
  const [a, b, c, d] = digits.map((pattern) => NUMERALS.indexOf(pattern & ~POINT));
  const isScore = digits[1] & POINT && Math.min(a, b, c, d) >= 0;
  return isScore ? `Score ${10 * a + b} to ${10 * c + d}` : undefined;
}

/** Gives the display a voice. */
function startNotices() {
  /** @type {string | undefined} */
  let latest;
  let timer = 0;
  on("view", ({ digits, status, lesson }) => {
    const notice = readNotice(digits);
    const label = `Seven-segment display: ${notice ?? (lesson ? `press ${lesson}` : status)}`;
    find("digits", HTMLElement).setAttribute("aria-label", label);
    if (notice === latest) return;
    latest = notice;
    clearTimeout(timer);
    if (!notice) return;
    timer = setTimeout(() => find("announcement", Element).replaceChildren(notice), SETTLING_MS);
  });
}

function startDigits() {
  const display = find("digits", HTMLElement);
  const digits = Array.from({ length: 4 }, () => [
    ...SEGMENTS.map(([x, y, way]) => svg("path", { d: `M${x} ${y}${OUTLINES[way]}` })),
    svg("circle", { cx: 48, cy: 66, r: 3.5 }),
  ]);
  for (const segments of digits) {
    const slanted = svg("g", { transform: "translate(6) skewX(-6)" }, ...segments);
    display.append(svg("svg", { viewBox: "0 0 54 72" }, slanted));
  }
  on("view", (view) => {
    digits.forEach((segments, digit) => {
      segments.forEach((shape, bit) =>
        shape.classList.toggle("lit", isSet(view.digits[digit], bit)),
      );
    });
  });
}

/**
 * A switch with its LED above it.
 * @param {number} number
 * @param {[string, string]} labels
 */
function makeSwitch(number, [short, full]) {
  const led = html("i", { class: "led", id: `led${number}` });
  const lever = html(
    "button",
    { id: `sw${number}`, class: "full", role: "switch", "aria-label": `SW${number}: ${full}` },
    html("small", {}, `SW${number}`),
    html("i", { class: "slot" }),
    short,
  );
  lever.addEventListener("click", () => {
    emit("acting", {});
    send({ type: "flip", switch: number });
  });
  on("view", ({ leds, switches }) => {
    led.classList.toggle("lit", isSet(leds, number));
    lever.setAttribute("aria-checked", `${isSet(switches, number)}`);
  });
  // LD0 has nothing to do with the switch below it.
  if (number === 0) led.append(html("small", { "aria-hidden": "true" }, "key down"));
  const ledName = html("small", { class: "classic-only" }, /^\d$/.test(short) ? short : "");
  return html("div", { class: "switch" }, led, lever, ledName);
}

export function startBoard() {
  startDigits();
  startNotices();
  let number = 16;
  for (const { caption, switches } of SWITCH_GROUPS) {
    const group = html(
      "div",
      { class: "bank", role: "group", "aria-label": caption },
      ...switches.map((labels) => makeSwitch(--number, labels)),
      html("p", { class: "full", "aria-hidden": "true" }, caption),
    );
    group.style.setProperty("--count", `${switches.length}`);
    find("switches", HTMLElement).append(group);
  }
  const caption = html("p", { class: "classic-only" }, "each cell’s LED shows its mark");
  find("switches", HTMLElement).firstElementChild?.append(caption);
}
