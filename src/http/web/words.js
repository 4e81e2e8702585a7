// Figures and names as people read them.

const NUMBER_FORMATS = [0, 1, 2].map((digits) =>
  new Intl.NumberFormat("en", { minimumFractionDigits: digits, maximumFractionDigits: digits }));

/** @type {(value: number, digits?: number) => string} */
export const number = (value, digits = 0) => NUMBER_FORMATS[digits].format(value);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(ly: number) => string} */
export const distance = (ly) => `${number(ly, ly < 100 ? 1 : 0)} ly`;

/** @type {(items: string[]) => string} */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @type {(text: string) => string} */
export const capitalised = (text) => text.replace(/^./, (first) => first.toUpperCase());

/** @param {number} seconds */
export function duration(seconds) {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {import("./api.js").Figures} figures  Of a ship, a fixed range or a carrier. */
export function vesselName({ name, max_range, range, capacity, capacity_used }) {
  if (capacity) return `Carrier, ${number(capacity_used)} t of load`;
  return range ? `A fixed range of ${range} ly` : `${name ?? "A ship"}, ${number(max_range, 1)} ly`;
}

/** @param {import("./api.js").Figures} figures  Of a ship. */
export const shipDetails = (figures) =>
  `${vesselName(figures)}, ${number(figures.tank)} t tank${figures.scoop_rate ? "" : ", no scoop"}`;
