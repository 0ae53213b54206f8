// Draws the lab's recording of a press.

import { find, oncePerFrame, setText, svg } from "./dom.js";
import { PMOD_PINS } from "./keypad.js";
import { on } from "./link.js";

/** @typedef {import("./link.js").Events["strip"]} Strip */
/** @typedef {(cycle: number) => number} Scale From a cycle to pixels. */

/** In pixels. The style sheet gives each channel's name the same height. */
const LANE = 34;
const LANES = 5;
const CHARACTER_WIDTH = 7;

/** @param {number} lane */
const high = (lane) => lane * LANE + 8;
/** @param {number} lane */
const low = (lane) => lane * LANE + 27;

/**
 * A waveform that is low wherever `levels` has a 0.
 * @param {string} levels
 * @param {number} lane
 * @param {Scale} x
 * @param {string} name
 */
function wave(levels, lane, x, name) {
  const y = (/** @type {string} */ level) => (level === "0" ? low(lane) : high(lane));
  let d = `M0 ${y(levels[0])}`;
  for (let cycle = 1; cycle < levels.length; cycle++) {
    if (levels[cycle] !== levels[cycle - 1]) d += `H${x(cycle)}V${y(levels[cycle])}`;
  }
  return svg("path", { class: name, d: `${d}H${x(levels.length)}` });
}

/**
 * The register as a bus: in binary by cell where there is room, else in hexadecimal.
 * @param {Strip} strip
 * @param {Scale} x
 */
function bus({ positions, contact }, x) {
  const [top, bottom] = [high(4), low(4)];
  const middle = (top + bottom) / 2;
  return positions.flatMap(([from, value], index) => {
    const [left, right] = [x(from), x(positions[index + 1]?.[0] ?? contact.length)];
    const slope = Math.min(3, (right - left) / 2);
    const d = `M${left} ${middle}L${left + slope} ${top}H${right - slope}L${right} ${middle}
      L${right - slope} ${bottom}H${left + slope}z`;
    const binary = value
      .toString(2)
      .padStart(18, "0")
      .replace(/..(?!$)/g, "$& ");
    const fits = (/** @type {string} */ text) => text.length * CHARACTER_WIDTH + 8 < right - left;
    const label = [binary, hexadecimal(value)].find(fits) ?? "";
    return [svg("path", { class: "bus", d }), svg("text", { x: left + 7, y: bottom - 5 }, label)];
  });
}

/** @param {number} register */
function hexadecimal(register) {
  return `0x${register.toString(16).padStart(5, "0")}`;
}

/**
 * @param {number} cycles
 * @param {number} cyclesPerMs
 * @param {Scale} x
 */
function ruler(cycles, cyclesPerMs, x) {
  const stepMs = [2, 5, 10].find((ms) => x(ms * cyclesPerMs) > 50) ?? 20;
  const marks = [];
  for (let ms = 0; ms * cyclesPerMs < cycles; ms += stepMs) {
    const at = x(ms * cyclesPerMs);
    marks.push(svg("path", { class: "rule", d: `M${at} 0V${LANES * LANE + 14}` }));
    marks.push(svg("text", { class: "time", x: at + 4, y: LANES * LANE + 11 }, `${ms} ms`));
  }
  return marks;
}

/**
 * @param {Strip} strip
 * @param {Scale} x
 */
function traces(strip, x) {
  const pulses = Array(strip.contact.length).fill("0");
  for (const [cycle] of strip.accepted) pulses[cycle] = "1";
  return [
    wave(strip.contact, 0, x, "contact"),
    wave(strip.column, 1, x, "column"),
    // The scanner also pulls the row itself, once in each round. That is drawn faintly.
    wave(strip.row.replaceAll("p", "0"), 2, x, "own-turn"),
    wave(strip.row.replaceAll("p", "1"), 2, x, "row"),
    wave(pulses.join(""), 3, x, "accepted"),
    ...strip.accepted.map(([at, key]) =>
      svg("text", { x: x(at) + 8, y: low(3) - 6 }, `key ${key}`),
    ),
    ...bus(strip, x),
  ];
}

export function startStrip() {
  const drawing = find("strip", SVGElement);
  let cyclesPerMs = 0;
  let socket = "";
  /** @type {Strip | undefined} */
  let strip;

  function draw() {
    if (!strip) return drawing.replaceChildren();
    const pixelsPerCycle = drawing.getBoundingClientRect().width / strip.length;
    /** @type {Scale} */
    const x = (cycle) => cycle * pixelsPerCycle;
    drawing.replaceChildren(...ruler(strip.length, cyclesPerMs, x), ...traces(strip, x));
  }

  on("hello", (hello) => {
    cyclesPerMs = hello.clockHz / 1000;
    socket = hello.socket;
    strip = undefined;
    setText("contact-source", "keypad");
    setText("column-source", `${socket} pin`);
    setText("row-source", `${socket} pin`);
    draw();
  });
  const drawSoon = oncePerFrame(draw);
  on("strip", (news) => {
    strip = news;
    setText("contact-source", `key ${strip.key}`);
    setText("column-source", `${socket} pin ${PMOD_PINS[strip.columnWire]}`);
    setText("row-source", `${socket} pin ${PMOD_PINS[strip.rowWire]}`);
    drawSoon();
  });
  new ResizeObserver(draw).observe(drawing);
}
