// All that the page knows. Actions replace parts of it, and each part of the page is drawn from it
// alone. So nothing on the page can be older than what it is about.

import { BLANK } from "./trip.js";

/**
 * @typedef {object} Answer  What came of plotting the draft, short of a route.
 * @property {import("./complaints.js").Complaint[]} complaints
 * @property {boolean} [isAwaited]
 * @property {import("./api.js").Gap} [gap]
 * @property {import("./flight.js").Flight} [partial]
 */

/**
 * @typedef {object} State
 * @property {import("./trip.js").Trip} draft  What the form says.
 * @property {Answer} answer  It goes when the draft changes.
 * @property {?{text: string} & import("./api.js").Reply} pasted  What was made of a pasted ship.
 * @property {?import("./flight.js").Flight} flight  Only another route takes its place.
 * @property {import("./flight.js").Progress} progress  Along that route.
 * @property {?{trip: import("./trip.js").Trip} & Record<string, any>} nearby  Fuel, if asked.
 * @property {?import("./api.js").Pilot} pilot  Only on the pilot's own page.
 * @property {?import("./api.js").Status} status  The latest.
 * @property {boolean} isReachable
 * @property {?Record<string, import("./api.js").Figures>} presets
 * @property {(import("./api.js").System & {heardMs: number})[]} news  The oldest first.
 * @property {?string} cursor  Of the last change among the news.
 */

/** @type {Answer} */
export const NO_ANSWER = { complaints: [] };

/** @type {import("./flight.js").Progress} */
export const NO_PROGRESS = { marked: 0, reached: null, seen: null };

/** @type {Readonly<State>} */
export const state = {
  draft: BLANK,
  answer: NO_ANSWER,
  pasted: null,
  flight: null,
  progress: NO_PROGRESS,
  nearby: null,
  pilot: null,
  status: null,
  isReachable: true,
  presets: null,
  news: [],
  cursor: null,
};

/** @type {(() => void)[]} */
const watchers = [];

/** @param {Partial<State>} changes  A part is replaced whole, never altered. */
export function update(changes) {
  Object.assign(state, changes);
  for (const watcher of watchers) watcher();
}

/**
 * Calls `show` now, and whenever one of those parts is replaced.
 * @param {(keyof State)[]} parts
 * @param {(state: State) => unknown} show
 */
export function watch(parts, show) {
  /** @type {unknown[]} */
  let shown = [];

  function check() {
    if (parts.every((part, index) => state[part] === shown[index])) return;
    shown = parts.map((part) => state[part]);
    show(state);
  }
  watchers.push(check);
  check();
}
