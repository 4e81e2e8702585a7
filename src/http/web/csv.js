// A route in Spansh's columns: the same file as `jetcone route --format csv` writes.

import { isCarriers } from "./flight.js";

const figure = (value) => Number(value.toPrecision(15));
const flag = (value) => value ? "Yes" : "No";

// No name in the game begins like a formula, but anyone can report one that does.
const name = (hop) => hop.name.replace(/^[=+\-@]/, "'$&").replace(/\p{Cc}/gu, "?");

const supercharges = (hop) => hop.cruise_to_boost_ls > 0 ||
  (hop.boost === "neutron" && hop.class === "N") ||
  (hop.boost === "white_dwarf" && /^D/.test(hop.class));

/** @param {import("./api.js").Route} route */
export function routeAsCsv(route) {
  const end = route.hops.at(-1);
  const left = ({ x, y, z }) => Math.sqrt((x - end.x) ** 2 + (y - end.y) ** 2 + (z - end.z) ** 2);
  const columns = Object.entries({
    "System Name": name,
    "Distance": (hop) => hop.distance_ly,
    "Distance Remaining": (hop) => figure(left(hop)),
    ...isCarriers(route) ? {
      "Tritium in tank": (hop) => hop.fuel,
      "Tritium in market": (hop) => hop.tritium_stored,
      "Fuel Used": (hop) => hop.fuel_used,
      "Icy Ring": () => "No",
      "Pristine": () => "No",
      "Restock Tritium": (hop) => flag(hop.refuel),
    } : {
      "Fuel Left": (hop) => hop.fuel,
      "Fuel Used": (hop) => hop.fuel_used,
      "Refuel": (hop) => flag(hop.refuel),
      "Neutron Star": (hop) => flag(supercharges(hop)),
    },
  });
  const rows = [columns.map(([heading]) => heading),
                ...route.hops.map((hop) => columns.map(([, cell]) => cell(hop)))];
  return rows.map((cells) =>
    cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join() + "\n").join("");
}
