// The strip: the lab's recording of a press, with a lane for each channel.

import { find, html, oncePerFrame, svg } from "./dom.js";
import { PMOD_PINS } from "./keypad.js";
import { on } from "./link.js";
import { CHARACTER_WIDTH, LANE, bus, changesOf, label, ruler, wave } from "./traces.js";

/**
 * @typedef {import("./protocol.js").Strip} Strip
 * @typedef {import("./traces.js").Changes} Changes
 * @typedef {{name: string, source: string, kind: string,
 *   draw: (end: number, x: import("./traces.js").Scale) => SVGElement[]}} Channel
 */

const RULER_HEIGHT = 16;
const POSITION_BITS = 18;

/** @type {Strip} What the game's strip has before the first press. */
const BLANK = {
  ...{ key: null, length: 0, recorded: 0, cyclesPerCharacter: 1, contact: "", column: "", row: "" },
  ...{ columnWire: null, rowWire: null, accepted: [], positions: [], signals: [] },
};

/**
 * The contact, and a key's two wires.
 * @param {Strip} strip
 * @param {string} socket
 * @returns {Channel[]}
 */
function wireChannels({ key, contact, column, row, columnWire, rowWire, ...strip }, socket) {
  /** @type {(levels: string) => Channel["draw"]} */
  const trace = (levels) => (end, x) => [wave(changesOf(levels, strip.cyclesPerCharacter), end, x)];
  /** @param {number | null} wire */
  const pin = (wire) => `${socket} pin${wire === null ? "" : ` ${PMOD_PINS[wire]}`}`;
  const source = key === null ? "none yet" : key.length > 1 ? key : `key ${key}`;
  const first = { name: "Contact", source, kind: "contact", draw: trace(contact ?? "") };
  if (column === null || row === null) return [first];
  /** @type {Channel["draw"]} The scanner may also pull the row itself. That is drawn faintly. */
  const drawRow = (end, x) => [
    svg("g", { class: "faint" }, ...trace(row.replaceAll("p", "0"))(end, x)),
    ...trace(row.replaceAll("p", "1"))(end, x),
  ];
  return [
    first,
    { name: "Column scan", source: pin(columnWire), kind: "column", draw: trace(column) },
    { name: "Row line", source: pin(rowWire), kind: "row-line", draw: drawRow },
  ];
}

/**
 * The game's two probes.
 * @param {Strip} strip
 * @returns {Channel[]}
 */
function probeChannels({ accepted, positions }) {
  if (!accepted || !positions) return [];
  /** @type {Changes} */
  const pulses = [[0, "0"]];
  for (const [cycle] of accepted) pulses.push([cycle, "1"], [cycle + 1, "0"]);
  /** @type {Channel["draw"]} */
  const drawAccepted = (end, x) => [
    wave(pulses, end, x),
    ...accepted.map(([cycle, key]) => label(x(cycle) + 8, `key ${key}`)),
  ];
  /** @type {Changes} */
  const values = positions.map(([cycle, value]) => [cycle, value.toString(16)]);
  /** @param {string} value */
  const spellings = (value) => [
    binary(value, POSITION_BITS).replace(/..(?!$)/g, "$& "),
    hexadecimal(value, POSITION_BITS),
  ];
  /** @type {Channel["draw"]} */
  const drawPosition = (end, x) => bus(values, end, x, spellings);
  return [
    { name: "Accepted key", source: "internal probe", kind: "accepted", draw: drawAccepted },
    { name: "Position register", source: "internal probe", kind: "value", draw: drawPosition },
  ];
}

/**
 * @param {import("./protocol.js").Signal} signal
 * @returns {Channel}
 */
function signalChannel({ name, width, changes, sampled }) {
  const size = width === 1 ? "1 bit" : `${width} bits`;
  /** @type {Channel["draw"]} */
  const draw = (end, x) => {
    if (width === 1) return [wave(changes, end, x)];
    return bus(changes, end, x, (value) => [hexadecimal(value, width)]);
  };
  return { name, source: sampled ? `${size}, only some values` : size, kind: "value", draw };
}

/** @type {(value: string, width: number) => string} */
const binary = (value, width) => parseInt(value, 16).toString(2).padStart(width, "0");
/** @type {(value: string, width: number) => string} */
const hexadecimal = (value, width) => `0x${value.padStart(Math.ceil(width / 4), "0")}`;

/** @param {Channel[]} channels */
function nameChannels(channels) {
  const items = channels.map(({ name, source, kind }) => {
    const words = [html("b", {}, name), html("small", {}, source)];
    return html("li", { class: kind, title: name }, ...words);
  });
  const list = find("channels", HTMLElement);
  if (items.map((item) => item.textContent).join("") !== list.textContent) {
    list.replaceChildren(...items);
  }
}

export function startStrip() {
  const drawing = find("strip", SVGElement);
  let [clockHz, socket, strip] = [0, "", BLANK];

  function draw() {
    const { signals, length, recorded } = strip;
    const channels = wireChannels(strip, socket);
    channels.push(...probeChannels(strip), ...signals.map(signalChannel));
    nameChannels(channels);
    const height = channels.length * LANE;
    drawing.style.height = `${height + RULER_HEIGHT}px`;
    // The margin on the right is for the newest values.
    const widest = Math.max(POSITION_BITS, ...signals.map(({ width }) => width));
    const margin = hexadecimal("", widest).length * CHARACTER_WIDTH + 6;
    const width = drawing.getBoundingClientRect().width - margin;
    if (length === 0 || width <= 0) return drawing.replaceChildren();

    const x = (/** @type {number} */ cycle) => (cycle * width) / length;
    const lanes = channels.map(({ kind, draw }, lane) => {
      const transform = `translate(0 ${lane * LANE})`;
      return svg("g", { class: kind, transform }, ...draw(recorded, x));
    });
    drawing.replaceChildren(...ruler(length, clockHz, x, height), ...lanes);
  }

  const drawSoon = oncePerFrame(draw);
  on("hello", (hello) => {
    [clockHz, socket] = [hello.clockHz, hello.socket];
    strip = hello.design ? { ...BLANK, column: null, accepted: null } : BLANK;
    draw();
  });
  on("strip", (news) => {
    strip = news;
    drawSoon();
  });
  new ResizeObserver(drawSoon).observe(drawing);
}
