// The marked row, large enough to fly by: what to do there, and where to go next.

import { findFuel, mark, replot, replotFromShip, tripFrom } from "./actions.js";
import { $, copy, fill, say } from "./dom.js";
import { hazardAt, isAstray, isCarriers, isDone, isOnRoute } from "./flight.js";
import { placeOf } from "./journal.js";
import { state, watch } from "./state.js";
import { stepsAt } from "./steps.js";
import { fieldsOf } from "./trip.js";
import { counted, distance, duration, number } from "./words.js";

/**
 * @typedef {import("./api.js").Route} Route
 * @typedef {import("./state.js").State} State
 */

/** @type {(state: State) => boolean} */
const isFollowed = ({ flight, progress, pilot, isReachable }) =>
  pilot !== null && isReachable && isOnRoute(flight, progress);

/** @type {(state: State) => boolean} */
const isAtShip = (now) => isFollowed(now) && now.progress.marked === now.progress.reached;

/**
 * @param {Route} route
 * @param {number} row
 */
function whatIsLeft(route, row) {
  const { hops, jumps, seconds } = route, left = jumps - row;
  const toRefuel = hops.slice(row + 1).findIndex(({ refuel }) => refuel) + 1;
  return left > 0 && [
    `${counted(left, "jump")} left`,
    duration(seconds * left / jumps),
    toRefuel > 0 && `next ${isCarriers(route) ? "restock" : "refuel"} in ${number(toRefuel)}`,
  ].filter(Boolean).join(" · ");
}

/** @param {Route} route */
function lastWords({ partial, short_by_ly }) {
  if (partial) return "Turn back here, or look for new stars";
  return short_by_ly > 1 ? `Plot the last ${distance(short_by_ly)} in the galaxy map`
                         : "The end of the route";
}

/** @param {State} now */
function alarmOf(now) {
  const { flight, progress, pilot } = now, place = placeOf(flight.trip, pilot);
  if (place && isAstray(flight, progress)) return `You are at ${place.name}, off this route.`;
  return isFollowed(now) && pilot.ship && hazardAt(flight, progress.reached, pilot.ship);
}

/** @param {State} now */
function showCockpit(now) {
  if (!now.flight) return;
  const { flight: { route }, progress: { marked }, draft } = now;
  const hop = route.hops[marked], next = route.hops[marked + 1], steps = stepsAt(hop);
  const alarm = alarmOf(now), isHere = isAtShip(now);
  const ship = isHere ? now.pilot.ship : null;
  const at = ship?.jumping ? "You are leaving" : isHere ? "You are at"
    : marked > 0 ? `After jump ${number(marked)}, at` : "Start at";

  $("#alarm").hidden = !alarm;
  say($("#alarm p"), alarm);
  $("#unfollowed").hidden = !now.pilot || now.isReachable;
  say($("#at-label"), hop.stop === null ? at : `${at} stop ${hop.stop + 1},`);
  say($("#at-name"), hop.name);
  fill($("#to-do"), steps.hasChildNodes() ? steps : next ? "Jump on" : lastWords(route));
  say($("#left"), whatIsLeft(route, marked));
  say($("#tank"), route.ship.dry_mass && ship?.fuel && `${number(ship.fuel, 1)} t in the tank`);

  $("#next").hidden = !next;
  say($("#next-name"), next?.name);
  $("#arrived").hidden = !next || isHere;
  $("#replot").hidden = isDone(route, marked);
  $("#to-ship").hidden = !isFollowed(now) || isHere;
  $("#fuel-here").hidden = !fieldsOf(draft).has("fuel");
}

function copyNext() {
  const next = state.flight.route.hops[state.progress.marked + 1];
  if (next) copy(next.name);
}

export function startCockpit() {
  const fromMark = () => tripFrom(state.progress.marked, isAtShip(state));

  $("#next").onclick = copyNext;
  $("#arrived").onclick = () => {
    mark(state.progress.marked + 1);
    copyNext();
  };
  $("#replot").onclick = () => replot(fromMark());
  $("#fuel-here").onclick = () => findFuel(fromMark());
  $("#to-ship").onclick = () => mark(state.progress.reached);
  $("#alarm button").onclick = replotFromShip;
  watch(["flight", "progress", "pilot", "isReachable", "draft"], showCockpit);
}
