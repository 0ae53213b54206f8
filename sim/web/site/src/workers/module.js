// Calls the WebAssembly module. sim/web/src/worker/ is the other side.

/**
 * @typedef {{call: string} & Record<string, unknown>} Request
 * @typedef {(request: Request) => {answer: any, messages: (string | ArrayBuffer)[]}} Call
 *   Throws if the module refuses the request, or crashes.
 */

/** What the module calls each message that it gives out. */
const [TEXT, BINARY] = [0, 1];

/**
 * Bytes travel as lists of numbers.
 * @param {string} _key
 * @param {unknown} value
 */
const listBytes = (_key, value) => (value instanceof Uint8Array ? Array.from(value) : value);

/**
 * @param {WebAssembly.Module} module
 * @returns {Promise<Call>}
 */
export async function instantiate(module) {
  /** @type {(string | ArrayBuffer)[]} */
  let messages = [];
  let panic = "";
  const host = {
    now_ms: () => performance.now(),
    random: () => Math.random(),
    /** @type {(kind: number, start: number, length: number) => void} */
    give(kind, start, length) {
      const message = memory.buffer.slice(start >>> 0, (start >>> 0) + length);
      if (kind === BINARY) messages.push(message);
      else if (kind === TEXT) messages.push(new TextDecoder().decode(message));
      else panic = new TextDecoder().decode(message);
    },
  };
  const instance = await WebAssembly.instantiate(module, { host });
  const { memory, make_room, answer: run } =
    /** @type {{memory: WebAssembly.Memory, make_room(n: number): number, answer(): void}} */ (
      instance.exports
    );

  return (request) => {
    const json = new TextEncoder().encode(JSON.stringify(request, listBytes));
    messages = [];
    try {
      const start = make_room(json.length) >>> 0;
      new Uint8Array(memory.buffer).set(json, start);
      run();
    } catch (cause) {
      throw new Error(`The simulator has crashed: ${panic || cause}`, { cause });
    }
    const answer = JSON.parse(`${messages.pop()}`);
    if (answer.error) throw new Error(answer.error);
    return { answer, messages };
  };
}
