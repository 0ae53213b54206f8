// The large files of the site, which build/main.js has packed with gzip.

/**
 * @param {string} name
 * @param {(bytes: number) => void} [count] Hears the size of each piece that arrives.
 */
export async function fetchPacked(name, count) {
  try {
    const { ok, status, body } = await fetch(`${name}.bin`);
    if (!ok) throw new Error(`HTTP status ${status}`);
    const counter = new TransformStream({
      transform(piece, controller) {
        count?.(piece.length);
        controller.enqueue(piece);
      },
    });
    return await new Response(body?.pipeThrough(counter)).arrayBuffer();
  } catch (cause) {
    const why = cause instanceof Error ? cause.message : cause;
    throw new Error(`Cannot load ${name} (${why}). Check your connection, and try again.`, {
      cause,
    });
  }
}

/**
 * @param {ArrayBuffer} packed
 * @param {ResponseInit} [options]
 */
export function unpack(packed, options) {
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, options);
}
