// A flight is a route together with the trip that it was plotted for. A row is a hop's index.

import { GRADES, areSame, isFromHere, spell } from "./trip.js";
import { number } from "./words.js";

/**
 * @typedef {import("./api.js").Hop} Hop
 * @typedef {import("./api.js").Route} Route
 * @typedef {import("./trip.js").Trip} Trip
 */

/**
 * @typedef {object} Flight
 * @property {string} id
 * @property {Trip} trip  As the form had it.
 * @property {Trip} settled  With what the journal said then.
 * @property {Route} route
 * @property {import("./api.js").Gap} [gap]  For a partial route.
 */

/**
 * @typedef {object} Progress
 * @property {number} marked  The row that the page shows.
 * @property {?number} reached  The last row at which the journal had the ship.
 * @property {?string} seen  The id64 of the system in which it has the ship now.
 */

/** @type {(route: Route) => boolean} */
export const isCarriers = (route) => "capacity" in route.ship;

/** @type {(flight: Flight, draft: Trip) => boolean} */
export const isOld = (flight, draft) => !areSame(flight.trip, draft);

/**
 * A carrier refills its tank from the hold, so the two count together.
 * @type {(hop: Hop) => number}
 */
export const aboard = (hop) => hop.fuel + (hop.tritium_stored ?? 0);

/** @type {(route: Route, row: number) => number} */
export const onArrival = ({ hops }, row) => aboard(hops[row - 1]) - hops[row].fuel_used;

/**
 * Each with the `row` at which it ends.
 * @param {Route} route
 * @returns {Record<string, any>[]}
 */
export function legsOf({ legs }) {
  let row = 0;
  return legs.map((leg) => ({ ...leg, row: row += leg.jumps }));
}

/** @type {(route: Route, row: number) => Set<number>} The indexes in `via`. */
const stopsUpTo = (route, row) =>
  new Set(legsOf(route).filter((leg) => leg.row <= row).map(({ stop }) => stop));

/** @type {(route: Route, row: number) => boolean} */
export const isDone = (route, row) => row === route.jumps && !route.partial;

/** @type {(flight: Flight, progress: Progress) => boolean} */
export const isOnRoute = ({ route }, { reached, seen }) => route.hops[reached]?.id64 === seen;

/** @type {(flight: Flight, progress: Progress) => boolean} */
export const isAstray = (flight, progress) => progress.reached !== null &&
  !isOnRoute(flight, progress) && !isDone(flight.route, progress.reached);

/**
 * The row of the system in which the ship now is, or null. Being on a later leg does not show that
 * a stop was made, so the ship is sought there only if it may have flown on unseen.
 * @param {Route} route
 * @param {?number} reached
 * @param {string} id64
 * @param {boolean} wasWatched  No arrival since the last can have been missed.
 */
export function rowOf(route, reached, id64, wasWatched) {
  const start = reached ?? 0, ends = legsOf(route).map(({ row }) => row), { hops } = route;
  const first = ends.findLast((row) => row <= start) ?? 0;
  const mayHaveFlownOn = reached !== null && !wasWatched;
  const last = mayHaveFlownOn ? route.jumps : ends.find((row) => row > start) ?? route.jumps;

  for (let row = start; row <= last; row++) if (hops[row].id64 === id64) return row;
  for (let row = start; row >= first; row--) if (hops[row].id64 === id64) return row;
  return null;
}

/**
 * The flight's stops that are left after that row, as fields of a trip.
 * @param {Flight} flight
 * @param {number} row
 * @returns {Partial<Trip>}
 */
export function stopsAfter({ trip, route }, row) {
  const passed = stopsUpTo(route, row), isLoop = trip.end === "loop" && trip.via.length > 0;
  return {
    via: trip.via.filter((_, index) => !passed.has(index)),
    refuel_at: trip.refuel_at,
    order: trip.order,
    ...isLoop ? { end: "to", to: spell(route.hops[0]) } : { end: trip.end, to: trip.to },
  };
}

/**
 * How many are made before that row. One that the ship set out with does not count.
 * @type {(flight: Flight, row: number, grade: string) => number}
 */
export const injectionsUpTo = ({ settled, route }, row, grade) =>
  route.hops.slice(settled.supercharged ? 1 : 0, row).filter(({ boost }) => boost === grade).length;

/**
 * What should be aboard on reaching that row, as fields of a trip.
 * @param {Flight} flight
 * @param {number} row
 * @returns {Partial<Trip>}
 */
export function suppliesAt(flight, row) {
  const { settled, route } = flight, hop = route.hops[row];
  if (isCarriers(route)) {
    return { fuel_loaded: `${hop.fuel}`, tritium_stored: `${hop.tritium_stored}`,
             capacity_used: settled.capacity_used };
  }
  if (row === 0) return { fuel: settled.fuel, supercharged: settled.supercharged };
  return {
    supercharged: "",
    ...route.ship.tank && { fuel: `${Math.floor(onArrival(route, row) * 100) / 100}` },
    ...Object.fromEntries(GRADES.filter((grade) => settled[grade].trim())
      .map((grade) => [grade, `${Number(settled[grade]) - injectionsUpTo(flight, row, grade)}`])),
  };
}

/**
 * The indexes of the draft's stops that the journal has seen the ship make on this flight.
 * @param {Pick<import("./state.js").State, "draft" | "flight" | "progress">} state
 */
export function passedStops({ draft, flight, progress: { reached } }) {
  if (!flight || !reached || !isFromHere(draft) || isDone(flight.route, reached)) return [];
  return [...stopsUpTo(flight.route, reached)]
    .filter((stop) => stop !== null && draft.via[stop] === flight.trip.via[stop]);
}

/**
 * Why the real ship, at that row, may not be able to fly the rest. Null if it should be.
 * @param {Flight} flight
 * @param {number} row
 * @param {Record<string, any>} ship  As /v1/here gives it.
 */
export function hazardAt({ settled, route }, row, { figures, fuel, cargo, jumping }) {
  const { hops, ship: planned } = route, hop = hops[row];
  if (!planned.dry_mass || row === route.jumps || jumping) return null;

  const refuel = hops.findIndex((later, index) => index > row && later.refuel);
  const needed = hop.fuel - onArrival(route, refuel > 0 ? refuel : route.jumps);
  const most = hop.scoop_limit ?? hop.max_fuel, slack = 0.01;

  if (Object.keys(planned).some((key) => Math.abs(planned[key] - figures[key]) > slack)) {
    return "Your ship is not the one that this route was plotted for.";
  }
  if (cargo > Number(settled.cargo) + slack) {
    return `You carry ${number(cargo)} t of cargo, more than this route was plotted for.`;
  }
  if (fuel > most + slack) {
    return `With over ${number(most, 1)} t of fuel, you are too heavy for a jump ahead.`;
  }
  if (fuel !== null && !hop.refuel && fuel < needed) {
    return `You have ${number(fuel, 1)} t of fuel, and it takes ${number(needed, 1)} t to ` +
      (refuel > 0 ? "the next refuel." : "the end.");
  }
  return null;
}
