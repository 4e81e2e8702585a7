// The fuel aboard, jump by jump.

import { mark } from "./actions.js";
import { $, say } from "./dom.js";
import { aboard, isCarriers, onArrival } from "./flight.js";
import { state, watch } from "./state.js";
import { number } from "./words.js";

/** @type {(name: string, outline: string) => void} The chart is 100 wide and 100 high. */
const draw = (name, outline) => $(`#fuel .${name}`).setAttribute("d", outline);

/** @param {import("./state.js").State} _ */
function showFuel({ flight }) {
  $("#fuel").hidden = !flight?.route.ship.tank || flight.route.jumps === 0;
  if ($("#fuel").hidden) return;

  const { route } = flight, { hops, jumps, ship: { tank } } = route;
  const most = Math.max(...hops.map(aboard));
  const arriving = hops.map((hop, row) => row > 0 ? onArrival(route, row) : aboard(hop));
  const point = (/** @type {number} */ row, /** @type {number} */ tonnes) =>
    `${100 * row / jumps} ${100 - 100 * tonnes / Math.max(tank, most)}`;
  const level = "M" + hops.map((hop, row) =>
    `${point(row, arriving[row])} ${point(row, aboard(hop))}`).join(" ");

  say($("#fuel figcaption"), isCarriers(route)
    ? `Tritium: ${number(route.fuel_used)} t burnt, ${number(most)} t aboard at the most`
    : `Fuel: ${number(tank)} t tank, ${number(Math.min(...arriving), 1)} t at the lowest`);
  draw("level", level);
  draw("area", `${level}V100H0Z`);
}

export function startChart() {
  $("#fuel svg").onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    mark(Math.round(state.flight.route.jumps * (clientX - left) / width));
  };
  watch(["flight"], showFuel);
  watch(["flight", "progress"], ({ flight, progress }) =>
    draw("now", `M${100 * progress.marked / (flight?.route.jumps || 1)} 0V100`));
}
