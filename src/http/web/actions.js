// All that the pilot can do, in the page or in the game, as changes of the state.

import { get, post, read } from "./api.js";
import { complaintsOf, omissionsIn, sentenceOf } from "./complaints.js";
import { isAstray, isOld, passedStops, rowOf, stopsAfter, suppliesAt } from "./flight.js";
import { lacksFromJournal, needsJournal, placeOf, settle } from "./journal.js";
import { readLink } from "./link.js";
import { enter, newId, recall } from "./memory.js";
import { NO_ANSWER, NO_PROGRESS, state, update } from "./state.js";
import {
  BLANK, HERE, STOPS_MAX, areSame, isFromHere, kindOf, requestOf, spell, tidied,
} from "./trip.js";

/**
 * @typedef {import("./flight.js").Flight} Flight
 * @typedef {import("./trip.js").Trip} Trip
 */

const FUEL_SHOWN = 6;

/** Abandoning a plot also stops the server's work on it. */
let plotting = new AbortController();

/**
 * Whatever was said of the old draft goes. Only in a list of stops, where several may need mending,
 * does a complaint stay for as long as its stop does.
 * @param {Partial<Trip>} changes
 */
export function edit(changes) {
  const draft = { ...state.draft, ...changes };
  const complaints = state.answer.complaints.filter(({ index }) =>
    index !== undefined && draft.via[index] === state.draft.via[index]);

  plotting.abort();
  update({ draft, answer: { complaints } });
}

export function reverse() {
  const { draft, pilot } = state, { via, to, end } = draft;
  const place = isFromHere(draft) && placeOf(draft, pilot);
  const from = place ? spell(place) : draft.from;

  if (via.length > 0 && end === "loop") return edit({ via: via.toReversed() });
  if (via.length === 0 || end === "to") return edit({ from: to, via: via.toReversed(), to: from });
  edit({ from: via.at(-1), via: [from, ...via.slice(0, -1)].reverse() });
}

/**
 * @param {string | Blob} list  As `--via-file` takes it.
 * @returns {Promise<boolean>} Whether its stops were added.
 */
export async function addStops(list) {
  const { stops = [], error } = await read("stops", list);
  const { to, via: listed, end } = tidied(state.draft), via = [...listed, ...stops];
  const text = error ? sentenceOf(error)
    : via.length > STOPS_MAX && `That makes ${via.length} stops, and the most is ${STOPS_MAX}.`;

  edit(text ? {} : { via, end: end === "to" && !to.trim() ? "free" : end });
  if (text) update({ answer: { complaints: [{ field: "list", text }] } });
  return !text;
}

/**
 * @param {?Flight} flight
 * @param {boolean} isNewEntry
 */
function show(flight, isNewEntry) {
  enter(flight, isNewEntry);
  update({ flight, progress: NO_PROGRESS });
  follow(false);
}

export const closeRoute = () => show(null, true);

/**
 * Settles the trip by the journal as it is this moment, or says what it lacks.
 * @param {Trip} trip
 * @returns {Promise<{settled?: Trip, complaints: import("./complaints.js").Complaint[]}>}
 */
async function settleNow(trip) {
  const omissions = omissionsIn(trip);
  if (omissions.length > 0) return { complaints: omissions };

  const { error, ...pilot } = needsJournal(trip) ? await get("v1/here") : { error: undefined };
  const complaints = error && error.code !== "not_found" ? complaintsOf(error, trip)
    : lacksFromJournal(trip, error ? null : pilot);
  return complaints.length > 0 ? { complaints } : { settled: settle(trip, pilot), complaints };
}

/**
 * @param {Trip} trip
 * @param {AbortSignal} signal
 * @returns {Promise<import("./state.js").Answer & {flight?: Flight}>}
 */
async function answerTo(trip, signal) {
  const { settled, complaints } = await settleNow(trip);
  if (!settled || signal.aborted) return { complaints };

  const { error, ...route } = await post("v1/route", requestOf(settled), signal);
  const flight = /** @type {Flight} */ ({ id: newId(), trip, settled, route });
  if (!error) return { complaints, flight };

  const { gap, partial } = error;
  return { complaints: complaintsOf(error, settled), gap,
           partial: partial && { ...flight, route: partial, gap } };
}

/** Plots the draft. Unless that gives a route, the one that is being flown stays. */
export async function plot() {
  const draft = tidied(state.draft);

  plotting.abort();
  const { signal } = plotting = new AbortController();
  update({ draft, answer: { ...NO_ANSWER, isAwaited: true } });

  const { flight, ...answer } = await answerTo(draft, signal);
  if (signal.aborted) return;
  if (flight) show(flight, state.flight !== null);
  update({ answer, ...answer.complaints[0]?.code === "unreachable" && { isReachable: false } });
}

/** A pilot under way is not sent back through the stops that were made, nor looped to midway. */
export function submit() {
  const { draft, flight } = state, passed = passedStops(state);
  const isMidLoop = draft.end === "loop" && flight?.trip.end === "loop" && isFromHere(draft) &&
    state.progress.reached > 0 && state.progress.reached < flight.route.jumps;

  edit({
    via: draft.via.filter((_, index) => !passed.includes(index)),
    ...isMidLoop && { end: "to", to: spell(flight.route.hops[0]) },
  });
  plot();
}

/**
 * The rest of the flight, for the ship and the options that the form has now.
 * @param {number} row  The last that was reached.
 * @param {boolean} isFromShip  It starts where the journal has the ship, and not at that row.
 * @returns {Trip}
 */
export function tripFrom(row, isFromShip) {
  const { draft, flight } = state;
  const isSameVessel = draft.vessel === flight.trip.vessel;
  return {
    ...draft,
    ...stopsAfter(flight, row),
    from: isFromShip ? HERE : spell(flight.route.hops[row]),
    ...isFromShip && draft.vessel === "journal"
      ? { fuel: "", cargo: "", supercharged: "" } : isSameVessel && suppliesAt(flight, row),
  };
}

/** @param {Partial<Trip>} changes */
export function replot(changes) {
  edit(changes);
  plot();
}

/** For the real ship too, if the route was for some other. */
export function replotFromShip() {
  if (state.pilot.ship && ["preset", "loadout"].includes(kindOf(state.draft))) {
    edit({ vessel: "journal" });
  }
  replot(tripFrom(state.progress.reached, true));
}

/**
 * @param {import("./complaints.js").Complaint} complaint
 * @param {import("./complaints.js").Offer} offer
 */
export function accept({ field, index }, { text, changes, shows }) {
  const { draft, answer: { partial }, flight } = state;

  if (shows === "fuel") findFuel(draft);
  else if (shows === "partial") show({ ...partial }, flight !== null && flight.id !== partial.id);
  else replot(changes ?? { [field]: field === "via" ? draft.via.with(index, text) : text });
}

/** @param {number} row */
export function mark(row) {
  const marked = Math.max(0, Math.min(row, state.flight.route.jumps));
  if (marked !== state.progress.marked) update({ progress: { ...state.progress, marked } });
}

/**
 * Moves the mark with the ship. After a wrong turn, a route that came from the journal is plotted
 * again, unless the pilot is at work on another.
 * @param {boolean} wasWatched  No arrival since the last can have been missed.
 */
export function follow(wasWatched) {
  const { draft, flight, pilot, progress: { reached, seen } } = state;
  const place = flight && placeOf(flight.trip, pilot);
  if (!place || place.id64 === seen) return;

  const row = rowOf(flight.route, reached, place.id64, wasWatched);
  update({ progress: { ...state.progress, seen: place.id64,
                       ...row !== null && { marked: row, reached: row } } });
  if (wasWatched && isAstray(flight, state.progress) && isFromHere(flight.trip) &&
      flight.trip.vessel === "journal" && !isOld(flight, draft)) replotFromShip();
}

/**
 * Asks where the fuel at the trip's start can get more.
 * @param {Trip} trip
 */
export async function findFuel(trip) {
  const asked = { trip };

  update({ nearby: asked });
  const { settled, complaints } = await settleNow({ ...trip, via: [], to: trip.from });
  const { error, ...reply } = settled ? await post("v1/fuel", fuelQuestionOf(settled))
                                      : { error: undefined };
  const problem = error ? sentenceOf(error) : complaints[0]?.text;
  if (state.nearby === asked) update({ nearby: { trip, problem, ...reply } });
}

/** @param {Trip} trip */
function fuelQuestionOf(trip) {
  const { from, ship, fuel, cargo, supercharged, neutrons, white_dwarfs, secondary_boosts, permits,
          margin_ly, stars } = requestOf(trip);
  return { system: from, ship, fuel, cargo, supercharged, neutrons, white_dwarfs, secondary_boosts,
           permits, margin_ly, stars, limit: FUEL_SHOWN };
}

/** Takes up the history's present entry: on loading, and on Back and Forward. */
export function resume() {
  const { flight, progress, draft } = recall();
  const link = !flight && location.search ? readLink(location.search) : null;
  const isAsLinked = link && (!draft || areSame(draft, link.trip));

  plotting.abort();
  update({ flight, progress, draft: draft ?? link?.trip ?? BLANK,
           answer: isAsLinked ? { complaints: link.complaints } : NO_ANSWER });
  follow(false);
  if (isAsLinked && link.complaints.length === 0 && link.trip.from) plot();
}
