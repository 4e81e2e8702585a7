// What is wrong with a trip, in the form's own words, and what the pilot can do about it.

import { offerOf } from "./remedies.js";
import { fieldsOf, kindOf, nameIn, spell } from "./trip.js";
import { capitalised, distance, number } from "./words.js";

/**
 * @typedef {import("./api.js").Failure} Failure
 * @typedef {import("./trip.js").Trip} Trip
 */

/**
 * @typedef {object} Offer  It has one of these three.
 * @property {string} label
 * @property {string} [text]  For the field that is complained of.
 * @property {Partial<Trip>} [changes]
 * @property {"fuel" | "partial"} [shows]
 */

/**
 * @typedef {object} Complaint
 * @property {string} text
 * @property {string} [field]  None if it is about the whole trip.
 * @property {number} [index]  Within `via`.
 * @property {Offer[]} [offers]
 * @property {string} [code]  The error's, if the trip is not at fault.
 */

const SHIP_FORMS = "Paste a Loadout line from your journal, EDSY's SLEF, or Coriolis's JSON.";

const BY_CODE = {
  unreachable: "The server cannot be reached.",
  busy: "The server is busy. Try again in a moment.",
  seeding: "The server is still loading the galaxy, and cannot answer this yet.",
  gave_up: "No route was found in the time allowed, though there may be one.",
};

const BY_REASON = {
  range: "The known stars are too far apart.",
  fuel: "The fuel runs out on every way.",
  permits: "Every way leads through permit-locked space.",
  scoopable_only: "Every way leads through systems with no fuel.",
};

/**
 * Of an error that has no more to offer. The server's messages begin with the field at fault.
 * @param {Failure} error
 */
export const sentenceOf = ({ code, message }) => BY_CODE[code] ??
  `${capitalised(message.replace(/^[\w.[\]]+: /, "").replace("tritium_stored", "the hold"))}.`;

/**
 * Of pasted text that cannot be a ship. Null if it may be.
 * @param {string} text
 */
export function nonShipIn(text) {
  if (text.includes("{")) return null;
  if (!/^\s*(https?:|www\.|\S+\.\w+\/)/i.test(text)) return SHIP_FORMS;
  return "That is a link, and the page cannot follow it. Open it, choose Export, and paste " +
    "Coriolis's JSON or EDSY's SLEF.";
}

/** @type {(error: Failure) => string} */
export const shipSentenceOf = (error) => /^ship(\.|: it is neither|: give)/.test(error.message)
  ? `That is not a whole ship. ${SHIP_FORMS}` : sentenceOf(error);

/**
 * What need not be put to the server.
 * @param {Trip} trip
 * @returns {Complaint[]}
 */
export function omissionsIn(trip) {
  const fields = fieldsOf(trip), notShip = fields.has("ship") && nonShipIn(trip.ship);
  return [
    !trip.from.trim() && { field: "from", text: "Name the system that you start from." },
    fields.has("to") && !trip.to.trim() && { field: "to", text: "Name your destination." },
    notShip && { field: "ship", text: notShip },
  ].filter(Boolean);
}

/**
 * The form's field for one of the request's, such as "via[2]" or "carrier.fuel_loaded".
 * @param {string} path
 * @param {Trip} trip
 * @returns {{field?: string, index?: number}}
 */
function fieldAt(path, trip) {
  const [, name, index] = /^(?:carrier\.|injection_stock\.)?(\w*)(?:\[(\d+)])?/.exec(path);
  const fields = fieldsOf(trip);

  if (name === "via" && index) return { field: "via", index: Number(index) };
  if (name === "refuel_at") return { field: "via", index: trip.via.indexOf(trip.refuel_at[index]) };
  if (fields.has(name)) return { field: name };
  if (name === "ship") return { field: "vessel" };
  if (name !== "to") return {};
  return trip.end === "loop" ? { field: "from" } : { field: "via", index: trip.via.length - 1 };
}

/** @param {Record<string, any>} system */
const tellApart = ({ name, x, y, z, class: star }) =>
  `${name}${star ? `, class ${star}` : ""}, at ${[x, y, z].map((ly) => number(ly)).join(" / ")}`;

/**
 * @param {Failure} error
 * @param {Trip} trip
 * @returns {Complaint}
 */
function ofSystem({ message, suggestions = [], candidates, nearest }, trip) {
  const where = fieldAt(message, trip);
  if (where.field === "permits") {
    return { ...where, text: "One of these is not a known system or region." };
  }

  const name = nameIn(trip.via[where.index] ?? trip[where.field] ?? "");
  const id64 = /; if it is none, give (\d+)$/.exec(message)?.[1];
  return {
    ...where,
    text: candidates ? `Several systems are named “${name}”. Which one?`
      : nearest ? `No system is known within 1,000 ly of “${name}”.`
        : `No system is known as “${name}”.`,
    offers: [
      ...(candidates ?? []).map((one) => ({ label: tellApart(one), text: spell(one) })),
      ...suggestions.filter((text) => text !== nearest?.name)
        .map((text) => ({ label: `Did you mean ${text}?`, text })),
      nearest && { label: `Take the nearest, ${nearest.name}`, text: spell(nearest) },
      id64 && where.field !== "from" && { label: "It is spelt right", text: spell({ name, id64 }) },
    ].filter(Boolean),
  };
}

/**
 * @param {Failure} error
 * @param {Trip} trip
 * @returns {Complaint}
 */
function ofNoRoute({ reason, gap, partial, remedies = [], min_range_ly, cut_short }, trip) {
  const kind = kindOf(trip), range = min_range_ly && `${number(min_range_ly, 2)} ly`;
  const isLow = trip.fuel.trim() !== "" && reason === "fuel";
  const cures = remedies.map((remedy) => offerOf(remedy, trip));

  // For a ship that is no remedy, since the ship would still not have that range.
  if (range && kind === "range") {
    cures.push({ label: `Plot with a range of ${range}`, changes: { range: `${min_range_ly}` } });
  }

  const lines = [`There is no route. ${BY_REASON[reason] ?? ""}`];
  if (gap && !isLow) {
    lines.push(`On the way to ${gap.before.name}, no way was found beyond ${gap.from.name}. ` +
               `The next known system is ${distance(gap.distance_ly)} on.`);
  }
  if (cures.length === 0) {
    lines.push(cut_short ? "There was no time to try other options." : "No option seems to help.");
    if (range && kind !== "carrier") lines.push(`It takes a ship with ${range} on a full tank.`);
  }
  return {
    field: isLow ? "fuel" : undefined,
    text: lines.join("\n"),
    offers: [
      ...cures,
      isLow && { shows: "fuel", label: "Find fuel within reach" },
      partial?.jumps > 0 &&
        { shows: "partial", label: `Go part of the way: ${distance(partial.short_by_ly)} short` },
    ].filter(Boolean),
  };
}

/**
 * @param {Failure} error
 * @param {Trip} trip  As it was put to the server.
 * @returns {Complaint[]}
 */
export function complaintsOf(error, trip) {
  const { code, message } = error;

  if (code === "no_route") return [ofNoRoute(error, trip)];
  if (code === "unknown_system" || code === "ambiguous_system") {
    const complaints = (error.unresolved ?? [error]).map((one) => ofSystem(one, trip));
    return complaints.filter(({ field }, index) => field !== "from" || index === 0); // A loop's.
  }
  if (code === "bad_request") {
    const where = fieldAt(message, trip);
    const text = where.field === "ship" ? shipSentenceOf(error)
      : where.field === "vessel" ? `This server has no ship called “${trip.vessel}”. Choose one.`
        : sentenceOf(error);
    return [{ ...where, text }];
  }
  return [{
    text: sentenceOf(error),
    code,
    offers: code === "gave_up" && trip.effort !== "thorough"
      ? [{ label: "Search thoroughly", changes: { effort: "thorough" } }] : [],
  }];
}
