// A trip as a link, and back.

import { BLANK, STOPS_MAX, givenIn } from "./trip.js";

/** @typedef {import("./trip.js").Trip} Trip */

const CHOICES = {
  order: ["given", "best"],
  end: ["to", "free", "loop"],
  supercharged: ["", "neutron", "white_dwarf", "basic", "standard", "premium"],
  carrier: ["fleet", "squadron"],
  objective: ["jumps", "time", "fuel"],
  effort: ["quick", "normal", "thorough"],
};

// A link may also put these as the API does.
const SWITCHES = new Map([["true", true], ["false", false], ["when-needed", true],
                          ["never", false]]);
const CHARGES = new Map([["true", "neutron"], ["false", ""]]);

/**
 * A pasted Loadout is long, and names its owner's ship, so a link holds only its figures.
 * @param {import("./flight.js").Flight} flight
 */
export function linkOf({ settled, route }) {
  const given = { ...givenIn(settled), vessel: settled.vessel };
  const query = new URLSearchParams();

  if ("ship" in given) given.ship = JSON.stringify(route.ship);
  for (const [name, value] of Object.entries(given)) {
    for (const item of [value].flat()) query.append(name, item);
  }
  return new URL(`?${query}`, location.href).href;
}

/**
 * Undefined if the field cannot hold it.
 * @param {string} name
 * @param {string[]} texts
 */
function valueOf(name, texts) {
  const text = name === "supercharged" ? CHARGES.get(texts[0]) ?? texts[0] : texts[0];

  if (Array.isArray(BLANK[name])) return texts.length <= STOPS_MAX ? texts : undefined;
  if (typeof BLANK[name] === "boolean") return SWITCHES.get(text);
  return !CHOICES[name] || CHOICES[name].includes(text) ? text : undefined;
}

/** @param {URLSearchParams} query */
function impliedVessel(query) {
  const ship = query.get("ship");
  if (ship !== null) return ship.includes("{") ? { vessel: "loadout" } : { vessel: ship, ship: "" };
  return { vessel: ["range", "carrier"].find((kind) => query.has(kind)) ?? BLANK.vessel };
}

/**
 * @param {string} search  As in `location`.
 * @returns {{trip: Trip, complaints: import("./complaints.js").Complaint[]}}
 */
export function readLink(search) {
  const query = new URLSearchParams(search), trip = { ...BLANK }, complaints = [];

  for (const name of Object.keys(BLANK).filter((field) => query.has(field))) {
    const value = valueOf(name, query.getAll(name));
    const text = Array.isArray(BLANK[name]) ? `The link has over ${STOPS_MAX} stops.`
      : `The link asks for “${query.get(name)}” here, which is not a choice.`;

    if (value === undefined) complaints.push({ field: name, text });
    else trip[name] = value;
  }
  if (!query.has("vessel")) Object.assign(trip, impliedVessel(query));
  if (trip.order === "best" && !trip.to && !query.has("end")) trip.end = "free";
  return { trip, complaints };
}
