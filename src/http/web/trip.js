// A trip is what the form says, as typed. From it come the request and the link.

/**
 * @typedef {typeof BLANK & {stars?: object[], times?: object}} Trip  Only a journal gives those.
 * @typedef {"preset" | "journal" | "loadout" | "range" | "carrier"} Kind  Of vessel.
 */

export const HERE = "here";
export const STOPS_MAX = 200;
export const GRADES = /** @type {const} */ (["basic", "standard", "premium"]);

// The names are those of the form's fields and of a link's parameters, and where they can be, the
// API's. An empty number is left to the server.
export const BLANK = {
  from: "",
  via: /** @type {string[]} */ ([]),
  to: "",
  order: "given",
  end: "to", // Or "free", or "loop".

  vessel: "explorer", // A preset's name, or another Kind.
  ship: "", // As pasted.
  range: "50",
  fuel: "",
  cargo: "",
  supercharged: "",

  carrier: "fleet",
  capacity_used: "",
  fuel_loaded: "",
  tritium_stored: "",
  refuel_at: /** @type {string[]} */ ([]), // Some of `via`.

  objective: "jumps",
  effort: "normal",
  neutrons: true,
  white_dwarfs: false,
  secondary_boosts: false,
  injections: false,
  basic: "",
  standard: "",
  premium: "",
  scoopable_only: false,
  top_up_safe: true,
  permits: "",
  max_companion_ls: "",
  reserve: "",
  margin_ly: "",
};

const TRITIUM = ["capacity_used", "fuel_loaded", "tritium_stored"];
const SQUADRON_CARRIER = { mass: 15000, capacity: 60000 };
const FOR_ALL = ["from", "via", "vessel", "objective", "effort", "permits"];
const FOR_A_DRIVE = ["supercharged", "neutrons", "white_dwarfs", "secondary_boosts", "injections",
                     "scoopable_only", "max_companion_ls", "margin_ly"];
const FOR_A_SHIP = [...FOR_A_DRIVE, "fuel", "cargo", "reserve", "top_up_safe"];
const FOR_KIND = {
  preset: FOR_A_SHIP,
  journal: FOR_A_SHIP,
  loadout: ["ship", ...FOR_A_SHIP],
  range: ["range", ...FOR_A_DRIVE],
  carrier: ["carrier", "refuel_at", ...TRITIUM],
};

/** @type {(trip: Trip) => Kind} */
export const kindOf = ({ vessel }) =>
  Object.hasOwn(FOR_KIND, vessel) ? /** @type {Kind} */ (vessel) : "preset";

/** @type {(trip: Trip) => boolean} */
export const isFromHere = ({ from }) => from.trim().toLowerCase() === HERE;

/**
 * The names of the fields that count in this trip. The form shows just these.
 * @param {Trip} trip
 */
export function fieldsOf(trip) {
  const hasStops = trip.via.length > 0, own = FOR_KIND[kindOf(trip)];
  return new Set([
    ...FOR_ALL, ...own,
    ...hasStops ? ["order", "end"] : [],
    ...!hasStops || trip.end === "to" ? ["to"] : [],
    ...trip.injections && own.includes("injections") ? GRADES : [],
  ]);
}

/**
 * Those of them that are not as on a blank form.
 * @param {Trip} trip
 * @returns {Record<string, any>}
 */
export function givenIn(trip) {
  const fields = fieldsOf(trip);
  return Object.fromEntries(Object.entries(BLANK)
    .map(([name, blank]) => [name, trip[name].trim?.() ?? trip[name], blank])
    .filter(([name, value, blank]) => fields.has(name) && String(value) !== String(blank)));
}

/**
 * With no empty stop.
 * @param {Trip} trip
 * @returns {Trip}
 */
export function tidied(trip) {
  const via = trip.via.filter((stop) => stop.trim());
  return { ...trip, via, refuel_at: trip.refuel_at.filter((stop) => via.includes(stop)) };
}

/** @type {(one: Trip, other: Trip) => boolean} */
export const areSame = (one, other) =>
  JSON.stringify(givenIn(tidied(one))) === JSON.stringify(givenIn(tidied(other)));

/**
 * How the form holds a system that must not be taken for a namesake.
 * @type {(system: {name: string, id64: string}) => string}
 */
export const spell = ({ name, id64 }) => `${name} #${id64}`;

/** @type {(text: string) => string} */
export const nameIn = (text) => text.trim().replace(/ #\d+$/, "");

/** @type {(text: string) => boolean} */
const isNumber = (text) => text.trim() !== "" && Number.isFinite(Number(text));

/**
 * From a name, an id64, "X, Y, Z", or what spell() gives.
 * @param {string} text
 */
function systemOf(text) {
  const parts = text.split(",");
  if (parts.length === 3 && parts.every(isNumber)) {
    const [x, y, z] = parts.map(Number);
    return { x, y, z };
  }
  return / #(\d+)$/.exec(text.trim())?.[1] ?? text.trim();
}

/** @param {Trip} trip */
function stopsOf({ from, via, to, order, end }) {
  const stops = { from: systemOf(from), via: via.map(systemOf) };
  if (via.length === 0) return { from: stops.from, to: systemOf(to) };
  if (end === "to") return { ...stops, to: systemOf(to), order };
  if (end === "loop") return { ...stops, to: stops.from, order };
  return order === "best" ? { ...stops, order } : { ...stops, to: stops.via.pop() };
}

/**
 * @param {Trip} trip  Tidied, and with what it takes from the journal filled in.
 * @returns {Record<string, any>}
 */
export function requestOf(trip) {
  const given = givenIn(trip), kind = kindOf(trip);

  // What is no number goes as it is, and the server says what it wants.
  const number = (/** @type {string} */ text) => isNumber(text) ? Number(text) : text;
  const numbers = (/** @type {readonly string[]} */ names) => Object.fromEntries(
    names.filter((name) => name in given).map((name) => [name, number(given[name])]));
  const { objective, effort, supercharged, neutrons, white_dwarfs, secondary_boosts,
          scoopable_only, top_up_safe } = given;

  return {
    ...stopsOf(trip),
    ...kind === "preset" && { ship: trip.vessel },
    ...kind === "loadout" && { ship: trip.ship },
    ...kind === "range" && { range: number(trip.range) },
    ...kind === "carrier" && { carrier: {
      ...trip.carrier === "squadron" && SQUADRON_CARRIER,
      ...numbers(TRITIUM),
      refuel_at: trip.refuel_at.map(systemOf),
    } },
    ...numbers(["fuel", "cargo", "reserve", "margin_ly", "max_companion_ls"]),
    ...given.injections && { injections: "when-needed" },
    ...GRADES.some((grade) => grade in given) && { injection_stock: numbers(GRADES) },
    permits: given.permits?.split(",").map((name) => name.trim()).filter(Boolean),
    objective, effort, supercharged, neutrons, white_dwarfs, secondary_boosts, scoopable_only,
    top_up_safe, stars: trip.stars, times: trip.times,
  };
}
