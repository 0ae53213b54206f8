// The page's host is `tictactoe serve`: the lab is at the other end of a WebSocket.
// The static site has another file in place of this one.

const LOST = "The connection to the board is lost. Is “tictactoe serve” still running?";
export const SILENT = "The board does not answer. Is “tictactoe serve” suspended, or very busy?";

/** @type {import("./protocol.js").OpenLab} */
export function openLab(hear, ended) {
  const socket = new WebSocket(`ws://${location.host}/board`);
  socket.binaryType = "arraybuffer";
  socket.addEventListener("message", ({ data }) => hear(data));
  socket.addEventListener("close", ({ reason }) => ended(reason || LOST));
  return {
    send: (text) => socket.readyState === WebSocket.OPEN && socket.send(text),
    close: () => socket.close(),
  };
}
