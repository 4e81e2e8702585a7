// A route as figures, a fuel chart and a table.

import { isCarriers, routeAsCsv } from "./csv.js";
import { $, button, copy, define, duration, element, number } from "./dom.js";

const BOOSTS = {
  neutron: "Neutron", white_dwarf: "White dwarf", gate: "Gate",
  basic: "Basic injection", standard: "Standard injection", premium: "Premium injection",
};
const STEPS = {
  ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity,
};

function showTotals(route) {
  define($("#totals"), [
    ["Jumps", number(route.jumps)],
    [isCarriers(route) ? "Restocks" : "Refuels", number(route.refuels)],
    ["Light years", number(route.distance_ly)],
    ["About", duration(route.seconds)],
  ]);
  $("#verdict").textContent =
    `Plotted in ${number(route.plan_ms, route.plan_ms < 10 ? 1 : 0)} ms. ` +
    (route.optimal ? "No route has fewer jumps."
                   : `No route has fewer than ${number(route.lower_bound)} jumps.`);
  $("#warnings").replaceChildren(...route.warnings.map((text) => element("li", {}, text)));
}

function path(className, outline) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", "path");
  made.setAttribute("class", className);
  made.setAttribute("d", outline);
  return made;
}

// A carrier refills its tank from the hold, so the two count together.
const aboard = (hop) => hop.fuel + (hop.tritium_stored ?? 0);

// Returns a function that marks a hop on the chart.
function showFuel(route) {
  const { hops, jumps, ship: { tank } } = route;
  $("#fuel").hidden = !tank || jumps === 0;
  if ($("#fuel").hidden) return () => {};

  const most = Math.max(...hops.map(aboard));
  const x = (index) => 100 * index / jumps;
  const point = (index, tonnes) => `${x(index)} ${100 - 100 * tonnes / Math.max(tank, most)}`;
  const arriving = hops.map((hop, index) =>
    index ? aboard(hops[index - 1]) - hop.fuel_used : aboard(hop));
  const level = "M" + hops.map((hop, index) =>
    `${point(index, arriving[index])} ${point(index, aboard(hop))}`).join(" ");
  const now = path("now", "");

  $("#fuel figcaption").textContent = isCarriers(route)
    ? `Tritium: ${number(route.fuel_used)} t burnt, ${number(most)} t aboard at the most`
    : `Fuel: ${number(tank)} t tank, ${number(Math.min(...arriving), 1)} t at the lowest`;
  $("#fuel svg").replaceChildren(path("frame", "M0 0H100M0 50H100M0 100H100"),
                                 path("area", `${level}V100H0Z`), path("level", level), now);
  return (index) => now.setAttribute("d", `M${x(index)} 0V100`);
}

function tags(hop) {
  const away = (ls) => ls > 0 ? ` at ${number(ls)} ls` : "";
  const boostIsTheStar = !hop.cruise_to_boost_ls && hop.boost === "neutron" && hop.class === "N";
  return [
    hop.class && !boostIsTheStar && ["", hop.class.replaceAll("_", " ")],
    hop.boost !== "none" &&
      ["boost", (BOOSTS[hop.boost] ?? hop.boost) + away(hop.cruise_to_boost_ls)],
    hop.refuel && ["refuel", hop.restock ? `Restock ${number(hop.restock)} t`
                                         : "Refuel" + away(hop.cruise_to_scoop_ls)],
    hop.scoop_limit && !hop.refuel &&
      ["plain", `Scoop to ${number(Math.floor(hop.scoop_limit))} t at most`],
    hop.warning && ["plain", "Unconfirmed"],
    hop.permit && ["plain", "Permit"],
  ].filter(Boolean).map(([kind, text]) => element("span", { className: `tag ${kind}` }, text));
}

// The table is one stop for the Tab key, and the arrow keys move within it.
function showHops(route, onHop) {
  const { hops, ship: { tank } } = route;
  const names = hops.map((hop) => button(hop.name, () => copy(hop.name)));
  const rows = hops.map((hop, index) => element("tr", {}, ...[
    [number(index)],
    [names[index], ...tags(hop)],
    [index ? number(hop.distance_ly, 1) : ""],
    [tank ? number(aboard(hop), isCarriers(route) ? 0 : 1) : ""],
  ].map((content) => element("td", {}, ...content))));
  let current = 0;

  function choose(index) {
    names[current].tabIndex = -1;
    rows[current].removeAttribute("aria-current");
    current = index;
    names[current].tabIndex = 0;
    rows[current].setAttribute("aria-current", "step");
    onHop(index);
  }

  names.forEach((name, index) => {
    name.tabIndex = index ? -1 : 0;
    name.title = `Copy the name (id64 ${hops[index].id64})`;
    name.onfocus = rows[index].onclick = () => choose(index);
  });
  $("#hops").onkeydown = (event) => {
    if (!(event.key in STEPS)) return;
    names[Math.max(0, Math.min(current + STEPS[event.key], hops.length - 1))].focus();
    event.preventDefault();
  };
  $("#hops th:last-child").textContent = isCarriers(route) ? "Tritium" : tank ? "Fuel" : "";
  $("#hops tbody").replaceChildren(...rows);
  $("#hops").scrollTop = 0;
}

function offerFiles(route, link) {
  const ends = `${route.hops[0].name} to ${route.hops.at(-1).name}`;
  URL.revokeObjectURL($("#csv").href);
  $("#csv").href = URL.createObjectURL(new Blob([routeAsCsv(route)], { type: "text/csv" }));
  $("#csv").download = `${ends.replace(/[^\w +-]/g, "_")}.csv`;
  $("#link").href = link;
  $("#link").onclick = (event) => {
    copy(link, "the link");
    event.preventDefault();
  };
  document.title = `${ends} - jetcone`;
}

// onHop is told which hop the pilot has turned to.
export function showRoute(route, link, onHop) {
  $("#result").hidden = false;
  const markFuel = showFuel(route);
  showTotals(route);
  offerFiles(route, link);
  showHops(route, (index) => {
    markFuel(index);
    onHop(route.hops[index]);
  });
}

export function hideRoute() {
  $("#result").hidden = true;
  document.title = "jetcone";
}
