// The WebSocket to this tab's board. The messages are those of protocol.rs.

/**
 * @typedef {{type: "press" | "release", contact: string}
 *   | {type: "flip", switch: number}
 *   | {type: "switches", mask: number, value: number}
 *   | {type: "serial", text: string}
 *   | {type: "bounce", ms: number}
 *   | {type: "step", cycles: number}
 *   | {type: "flex" | "chord" | "shuffle" | "unshuffle" | "pause" | "resume"}} Command
 */

/**
 * What the page can listen for: the server's reports, and from `patch` on the page's own.
 * @typedef {object} Events
 * @property {{clockHz: number, baud: number, classic: boolean, socket: string,
 *   screen: {width: number, height: number, edge: number, cell: number}}} hello
 * @property {{digits: number[], leds: number, switches: number, position: string, status: string,
 *   moves: number[], you: string | null, thinking: boolean, taken: number | null,
 *   lesson: string | null, knowsWiring: boolean, story: string,
 *   wires: number[], bounceMs: number}} view
 * @property {{paused: boolean, cycle: number, measuredHz: number,
 *   pulledLow: number, heldLow: number}} clock
 * @property {{key: string, length: number, columnWire: number, rowWire: number,
 *   contact: string, column: string, row: string,
 *   accepted: [number, string][], positions: [number, number][]}} strip
 * @property {{text: string}} serial
 * @property {{reason: string}} refused
 * @property {{x: number, y: number, png: Blob}} patch
 * @property {{reason: string}} closed
 * @property {{text: string}} notice
 * @property {{contact?: string}} acting A press, a flip or typed text is about to be sent.
 */

const events = new EventTarget();
/** @type {WebSocket | undefined} */
let socket;

/**
 * @template {keyof Events} Type
 * @param {Type} type
 * @param {(event: Events[Type]) => void} listener
 */
export function on(type, listener) {
  events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/**
 * @param {keyof Events} type
 * @param {Events[keyof Events]} detail
 */
export function emit(type, detail) {
  events.dispatchEvent(new CustomEvent(type, { detail }));
}

/** @param {Command} command */
export function send(command) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
}

/** Asks for a fresh board, unless this tab has one. */
export function connect() {
  if (socket && socket.readyState !== WebSocket.CLOSED) return;
  socket = new WebSocket(`ws://${location.host}/board`);
  socket.binaryType = "arraybuffer";
  socket.addEventListener("close", ({ reason }) => emit("closed", { reason }));
  socket.addEventListener("message", ({ data }) => {
    if (typeof data === "string") {
      const report = JSON.parse(data);
      emit(report.type, report);
    } else {
      const edges = new DataView(data);
      const png = new Blob([data.slice(4)], { type: "image/png" });
      emit("patch", { x: edges.getUint16(0), y: edges.getUint16(2), png });
    }
  });
}

/** Gives the board back. */
export function disconnect() {
  socket?.close();
}
