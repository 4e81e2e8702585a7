// What a trip takes from the pilot's journal: the same as `jetcone route here` does.

import { GRADES, isFromHere, spell } from "./trip.js";

/**
 * @typedef {import("./api.js").Pilot} Pilot
 * @typedef {import("./trip.js").Trip} Trip
 */

/** @type {(trip: Trip) => boolean} */
export const needsJournal = (trip) => isFromHere(trip) || trip.vessel === "journal";

/**
 * Where the trip's vessel is. It has no position if the journal only mentions it.
 * @param {Trip} trip
 * @param {?Pilot} pilot
 * @returns {?import("./api.js").System}
 */
export const placeOf = (trip, pilot) =>
  (trip.vessel === "carrier" && pilot?.carrier?.system) || pilot?.system || null;

/**
 * What the journal has for the fields that the pilot leaves empty.
 * @param {Trip} trip
 * @param {?Pilot} pilot
 * @returns {Record<string, string>}
 */
export function suppliesOf(trip, pilot) {
  const ship = trip.vessel === "journal" && pilot?.ship, isHere = isFromHere(trip);
  const carrier = trip.vessel === "carrier" && trip.carrier === "fleet" && isHere &&
    pilot?.carrier?.figures;
  const supplies = {
    ...ship && { cargo: ship.cargo },
    ...ship && isHere && { fuel: ship.fuel ?? "", supercharged: ship.supercharged || "" },
    ...ship && GRADES.every((grade) => !trip[grade].trim()) && pilot.injection_stock,

    // The journal counts the tritium in the hold as part of the load.
    ...carrier && {
      fuel_loaded: carrier.fuel_loaded,
      capacity_used: Math.max(0, carrier.capacity_used - (Number(trip.tritium_stored) || 0)),
    },
  };
  return Object.fromEntries(Object.entries(supplies).map(([name, value]) => [name, `${value}`]));
}

/**
 * The trip as it stands now, with no more need of the journal.
 * @param {Trip} trip  Of which lacksFromJournal() has no complaint.
 * @param {?Pilot} pilot
 * @returns {Trip}
 */
export function settle(trip, pilot) {
  const place = isFromHere(trip) && placeOf(trip, pilot);
  const supplies = Object.entries(suppliesOf(trip, pilot)).filter(([name]) => !trip[name].trim());
  return {
    ...trip,
    ...Object.fromEntries(supplies),
    ...place && { from: spell(place), stars: "x" in place ? [place] : [] },
    ...trip.vessel === "journal" &&
      { vessel: "loadout", ship: JSON.stringify(pilot.ship.figures), times: pilot.times },
  };
}

/**
 * @param {Trip} trip
 * @param {?Pilot} pilot
 * @returns {import("./complaints.js").Complaint[]}
 */
export function lacksFromJournal(trip, pilot) {
  const unseen = "There is no journal here. It takes “jetcone serve --journal” on this computer.";
  return [
    isFromHere(trip) && !placeOf(trip, pilot) && { field: "from", text: !pilot ? unseen
      : "The journal does not say where you are. Load the game, or name the system." },
    trip.vessel === "journal" && !pilot?.ship && { field: "vessel", text: !pilot ? unseen
      : "The journal does not tell your present ship. Exit to the main menu and load the game." },
  ].filter(Boolean);
}
