// The server's API. Paths are relative, so that the page also works under a proxy's prefix.
// schemas/ describes the replies; the types here name only what several modules rely on.

/**
 * @typedef {{x: number, y: number, z: number}} Point
 * @typedef {Point & {id64: string, name: string}} System
 * @typedef {System & Record<string, any>} Hop
 * @typedef {{hops: Hop[], legs: Record<string, any>[]} & Record<string, any>} Route
 * @typedef {{from: System, to: System, before: System, distance_ly: number}} Gap
 * @typedef {Record<string, any>} Figures  A ship's.
 * @typedef {Record<string, any>} Pilot  A reply of /v1/here.
 * @typedef {Record<string, any>} Status
 * @typedef {{code: string, message: string} & Record<string, any>} Failure
 * @typedef {{error?: Failure} & Record<string, any>} Reply
 */

const PATIENCE_MS = 30_000, PLOT_PATIENCE_MS = 180_000;

/**
 * An id64 can pass 2^53, where JavaScript's numbers round, so each is kept as a string. Inside a
 * string every quote is escaped, so the pattern matches only keys.
 * @param {string} text
 */
const parse = (text) => JSON.parse(text.replace(/"(id64|removed)":(\d+)/g, '"$1":"$2"'));

/**
 * It never throws. With no reply the error's code is "unreachable", and with a reply that is not
 * the server's own, such as a proxy's, it is "garbled".
 * @param {string} path
 * @param {RequestInit} options
 * @param {number} patienceMs
 * @returns {Promise<Reply>}
 */
async function ask(path, options, patienceMs) {
  const abandon = new AbortController();
  const timer = setTimeout(() => abandon.abort(), patienceMs);
  let response, text;

  options.signal?.addEventListener("abort", () => abandon.abort());
  try {
    response = await fetch(path, { ...options, signal: abandon.signal });
    text = await response.text();
  } catch {
    return { error: { code: "unreachable", message: "the server cannot be reached" } };
  } finally {
    clearTimeout(timer);
  }
  try {
    const reply = parse(text);
    if (response.ok || reply.error.message) return reply;
  } catch { /* It is garbled. */ }
  return { error: { code: "garbled", message: `the server answered with ${response.status}` } };
}

/** @type {(path: string, params?: Record<string, any>, patienceMs?: number) => Promise<Reply>} */
export const get = (path, params = {}, patienceMs = PATIENCE_MS) =>
  ask(`${path}?${new URLSearchParams(params)}`, {}, patienceMs);

/** @type {(path: string, request: object, signal?: AbortSignal) => Promise<Reply>} */
export const post = (path, request, signal) =>
  ask(path, { method: "POST", body: JSON.stringify(request), signal }, PLOT_PATIENCE_MS);

/**
 * Has the server read a file, so that the page understands just what the commands do.
 * @param {"ship" | "stops"} kind
 * @param {string | Blob} body
 * @returns {Promise<Reply>}
 */
export async function read(kind, body) {
  if (new Blob([body]).size > 2 ** 20) {
    return { error: { code: "too_large", message: "that is over 1 MB, which is too large" } };
  }
  return ask(`v1/read/${kind}`, { method: "POST", body }, PATIENCE_MS);
}
