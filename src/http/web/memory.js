// What outlasts a reload. Each route has an entry in the browser's history, which holds only its
// id: browsers limit how often an entry may be rewritten, and a route should outlast its tab.

import { linkOf } from "./link.js";
import { NO_PROGRESS } from "./state.js";
import { BLANK } from "./trip.js";

/**
 * @typedef {import("./flight.js").Flight} Flight
 * @typedef {import("./flight.js").Progress} Progress
 * @typedef {import("./trip.js").Trip} Trip
 */

const FLIGHTS_KEPT = 20;

/** @type {(key: string) => string} Servers behind one proxy share a storage. */
const named = (key) => `jetcone ${location.pathname} ${key}`;

/**
 * Storage may be full or forbidden. The page then plots its link again instead.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @typedef {"localStorage" | "sessionStorage"} Storage */

/** @type {(key: string, storage?: Storage) => any} */
const load = (key, storage = "localStorage") =>
  attempt(() => JSON.parse(window[storage].getItem(named(key))));

/** @type {(key: string, value: unknown, storage?: Storage) => boolean} Whether it fitted. */
const save = (key, value, storage = "localStorage") =>
  attempt(() => window[storage].setItem(named(key), JSON.stringify(value))) !== null;

/** @param {string} id */
function forget(id) {
  for (const part of ["flight", "progress"]) {
    attempt(() => localStorage.removeItem(named(`${part} ${id}`)));
  }
}

/** @param {Flight} flight */
function keep(flight) {
  const ids = (load("flights") ?? []).filter((/** @type {string} */ id) => id !== flight.id);

  while (ids.length >= FLIGHTS_KEPT) forget(ids.shift());
  while (!save(`flight ${flight.id}`, flight) && ids.length > 0) forget(ids.shift());
  save("flights", [...ids, flight.id]);
}

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * Makes it what this tab, and any new one, opens on.
 * @param {?Flight} flight
 * @param {boolean} isNewEntry  So that Back leads to the route before.
 */
export function enter(flight, isNewEntry) {
  const entry = { id: newId(), flight: flight?.id ?? null };

  if (flight) keep(flight);
  save("latest", entry.flight);
  history[isNewEntry ? "pushState" : "replaceState"](
    entry, "", flight ? linkOf(flight) : location.pathname);
}

/** @param {Pick<import("./state.js").State, "flight" | "progress">} state */
export function saveProgress({ flight, progress }) {
  if (flight) save(`progress ${flight.id}`, progress);
}

/** @param {Pick<import("./state.js").State, "draft">} state */
export function saveDraft({ draft }) {
  save("draft", { entry: history.state?.id, draft }, "sessionStorage");
}

/**
 * What belongs to the history's present entry. A new one with no link has the latest route.
 * @returns {{flight: ?Flight, progress: Progress, draft: ?Trip}}
 */
export function recall() {
  if (!history.state) {
    history.replaceState({ id: newId(), flight: location.search ? null : load("latest") }, "");
  }
  const flight = load(`flight ${history.state.flight}`), typed = load("draft", "sessionStorage");
  const isLost = history.state.flight !== null && !flight;
  const draft = typed?.entry === history.state.id && !isLost ? typed.draft : flight?.trip;

  if (flight) {
    save("latest", flight.id);
    history.replaceState(history.state, "", linkOf(flight));
  }
  return {
    flight,
    progress: (flight && load(`progress ${flight.id}`)) ?? NO_PROGRESS,
    draft: draft ? { ...BLANK, ...draft } : null,
  };
}
