// What the route is: its ends and its ship, its totals and legs, and ways to take it along.

import { closeRoute, edit, mark } from "./actions.js";
import { routeAsCsv } from "./csv.js";
import { $, button, copy, define, element, fill, pageScrolls, say } from "./dom.js";
import { injectionsUpTo, isCarriers, isOld, legsOf } from "./flight.js";
import { linkOf } from "./link.js";
import { state, watch } from "./state.js";
import { GRADES } from "./trip.js";
import { counted, distance, duration, number, vesselName } from "./words.js";

/**
 * @typedef {import("./api.js").Route} Route
 * @typedef {import("./flight.js").Flight} Flight
 */

/** @type {(route: Route) => string} */
const endsOf = ({ hops }) => `${hops[0].name} to ${hops.at(-1).name}`;

/** @param {Flight} flight */
function showHeading(flight) {
  const { route, settled: { cargo } } = flight;
  const stops = route.legs.filter(({ stop }) => stop !== null).length;
  const injections = GRADES.map((grade) => [injectionsUpTo(flight, route.jumps, grade), grade])
    .filter(([count]) => count).map((parts) => parts.join(" "));

  say($("#ends"), endsOf(route));
  say($("#vessel"), [
    vesselName(route.ship),
    route.ship.dry_mass && Number(cargo) > 0 && `${number(Number(cargo))} t of cargo`,
    stops > 0 && counted(stops, "stop"),
    injections.length > 0 && `injections: ${injections.join(", ")}`,
  ].filter(Boolean).join(" · "));
  say($("#short"), (route.partial || route.short_by_ly > 1) &&
    `${route.partial ? "Partial route" : "Nearest known system"}: ` +
    `${distance(route.short_by_ly)} short`);
}

/** @param {Route} route */
function showTotals(route) {
  define($("#totals"), [
    ["Jumps", number(route.jumps)],
    route.ship.tank && [isCarriers(route) ? "Restocks" : "Refuels", number(route.refuels)],
    ["Light years", number(route.distance_ly)],
    ["About", duration(route.seconds)],
  ].filter(Boolean));
  say($("#verdict"), !route.partial &&
    `Plotted in ${number(route.plan_ms, route.plan_ms < 10 ? 1 : 0)} ms. No route has fewer ` +
    (route.optimal ? "jumps." : `than ${counted(route.lower_bound, "jump")}.`));
  fill($("#warnings"), ...route.warnings.map((text) => element("li", {}, text)));
}

/** @param {Route} route */
function showLegs(route) {
  const legs = legsOf(route);

  $("#legs").hidden = legs.length < 2;
  say($("#legs summary"), counted(legs.length, "leg"));
  fill($("#legs tbody"), ...legs.map((leg, index) => element("tr", {}, ...[
    number(index + 1), button(leg.to, () => mark(leg.row), "name"), number(leg.jumps),
    number(leg.distance_ly), duration(leg.seconds),
  ].map((cell) => element("td", {}, cell)))));
}

/** @param {Flight} flight */
function offerFiles(flight) {
  const csv = new Blob([routeAsCsv(flight.route)], { type: "text/csv" });

  URL.revokeObjectURL($("#csv").href);
  $("#csv").href = URL.createObjectURL(csv);
  $("#csv").download = `${endsOf(flight.route).replace(/[^\w +-]/g, "_")}.csv`;
  $("#link").href = linkOf(flight);
}

/** @param {import("./state.js").State} _ */
function showFlight({ flight }) {
  $("#result").hidden = !flight;
  document.title = flight ? `${endsOf(flight.route)} - jetcone` : "jetcone";
  if (!flight) return;

  showHeading(flight);
  showTotals(flight.route);
  showLegs(flight.route);
  offerFiles(flight);

  // On a phone it is below the form, and it has no height until the other parts have drawn.
  if (pageScrolls()) requestAnimationFrame(() => $("#result").scrollIntoView());
}

export function startSummary() {
  history.scrollRestoration = "manual";
  $("#link").onclick = (/** @type {Event} */ event) => {
    copy($("#link").href, "the link");
    event.preventDefault();
  };
  $("#close").onclick = closeRoute;
  $("#restore").onclick = () => edit(state.flight.trip);

  watch(["flight"], showFlight);
  watch(["flight", "draft"], ({ flight, draft }) => {
    $("#old").hidden = !flight || !isOld(flight, draft);
  });
}
