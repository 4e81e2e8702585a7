// The server's remedies for "no route", each as an offer to change the form.

import { GRADES } from "./trip.js";
import { capitalised, counted, listed, number } from "./words.js";

const UNLIMITED = 65535;

/** @type {(stock: Record<string, number>) => boolean} */
const isUnlimited = (stock) => Object.values(stock).includes(UNLIMITED);

/** @type {Record<string, (value: any) => string>} */
const PHRASES = {
  cargo: (tonnes) => tonnes > 0 ? `carry only ${number(tonnes)} t of cargo` : "carry no cargo",
  fuel: () => "start with a full tank",
  permits: (names) => names.includes("all") ? "enter permit-locked space"
                                            : `use the permit for ${listed(names)}`,
  scoopable_only: () => "pass through systems with no fuel",
  max_companion_ls: (ls) => `fly up to ${number(ls)} ls to companion stars`,
  neutrons: () => "supercharge at neutron stars",
  secondary_boosts: () => "supercharge at companion stars",
  white_dwarfs: () => "supercharge at white dwarfs",
  injection_stock: (stock) => `use ${isUnlimited(stock) ? "injections" : listed(
    Object.entries(stock).map(([grade, count]) => counted(count, `${grade} injection`)))}`,
  top_up_safe: () => "scoop only where the route says",
  margin_ly: () => "jump to the very limit of the range",
  reserve: () => "keep no fuel in reserve",
};

/**
 * @param {string} name
 * @param {any} value
 */
function fieldsFor(name, value) {
  if (name === "injections") return { injections: true };
  if (name === "permits") return { permits: value.join(", ") };
  if (name === "injection_stock") {
    return Object.fromEntries(GRADES.map((grade) => [grade, `${value[grade] ?? 0}`]));
  }
  return { [name]: typeof value === "number" ? `${value}` : value };
}

/**
 * @param {Record<string, any>} remedy  Fields of a request.
 * @param {import("./trip.js").Trip} trip
 * @returns {import("./complaints.js").Offer}
 */
export function offerOf(remedy, trip) {
  const phrases = Object.entries(remedy).flatMap(([name, value]) => PHRASES[name]?.(value) ?? []);

  // An empty stock has no limit already.
  const isImplied = isUnlimited(remedy.injection_stock ?? {}) && !GRADES.some((one) => trip[one]);
  const entries = Object.entries(remedy)
    .filter(([name]) => name !== "injection_stock" || !isImplied);
  return {
    label: capitalised(listed(phrases)),
    changes: Object.assign({}, ...entries.map(([name, value]) => fieldsFor(name, value))),
  };
}
