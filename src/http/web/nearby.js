// Where the fuel in the tank can get more.

import { findFuel } from "./actions.js";
import { $, button, copy, element, fill, say, span } from "./dom.js";
import { placeOf, suppliesOf } from "./journal.js";
import { state, update, watch } from "./state.js";
import { stepsAt } from "./steps.js";
import { isFromHere, nameIn } from "./trip.js";
import { counted, distance, number } from "./words.js";

const dialog = $("#nearby"), tank = $("input", dialog);

/** @param {import("./api.js").Hop} system  As /v1/fuel gives it. */
function wayTo({ hops, jumps, distance_ly, fuel, scoopable, companion_ls }) {
  const star = scoopable ? "the arrival star" : `a companion, ${number(companion_ls)} ls away`;
  const steps = hops.map((hop, row) => element("li", {},
    row > 0 ? button(hop.name, () => copy(hop.name), "name") : "In this system",
    row < jumps && stepsAt(hop)));

  if (jumps > 0 && hops[0].instructions.length === 0) steps.shift();
  return element("li", {}, element("ol", {}, ...steps), span(
    "hint", jumps > 0 &&
      `${counted(jumps, "jump")}, ${distance(distance_ly)}, with ${number(fuel, 2)} t left. `,
    `Scoop at ${star}.`));
}

/** @param {import("./state.js").State["nearby"]} nearby */
function verdictOn({ problem, systems, reach_ly, cut_short }) {
  if (problem) return problem;
  if (!systems) return "Looking…";
  return `The first jump can be up to ${distance(reach_ly)}.` + (systems.length > 0 ? "" :
    ` No known fuel ${cut_short ? "was found" : "is within reach"}. Stay where you are, and ` +
    "call the Fuel Rats.");
}

/** @param {import("./state.js").State} _ */
function showNearby({ nearby, pilot }) {
  if (!nearby) return dialog.close();
  const { trip, systems = [] } = nearby, { fuel } = suppliesOf(trip, pilot);
  const place = isFromHere(trip) ? placeOf(trip, pilot)?.name : nameIn(trip.from);

  say($("h2", dialog), `Fuel near ${place || "the start"}`);
  tank.value = trip.fuel;
  tank.placeholder = fuel ? `${number(Number(fuel), 2)}, by the journal` : "Full";
  say($("[role=status]", dialog), verdictOn(nearby));
  fill($("ul", dialog), ...systems.map(wayTo));
  if (!dialog.open) dialog.showModal();
}

export function startNearby() {
  $("form", dialog).onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    findFuel({ ...state.nearby.trip, fuel: tank.value });
  };
  $(".close", dialog).onclick = dialog.onclose = () => update({ nearby: null });
  watch(["nearby"], showNearby);
}
