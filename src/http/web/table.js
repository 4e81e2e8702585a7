// The route's hops. The table is one stop for the Tab key, and the arrow keys move within it.

import { mark } from "./actions.js";
import { $, button, copy, element, fill, say, span } from "./dom.js";
import { aboard, isCarriers } from "./flight.js";
import { state, watch } from "./state.js";
import { stepsAt } from "./steps.js";
import { number } from "./words.js";

const STEPS = {
  ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity,
};

const box = $("#hops"), body = $("tbody", box);

/**
 * @param {import("./api.js").Route} route
 * @param {number} row
 */
function rowFor(route, row) {
  const hop = route.hops[row], name = button(hop.name, () => copy(hop.name), "name");

  name.tabIndex = -1;
  name.title = `Copy the name (id64 ${hop.id64})`;
  return element("tr", { onclick: () => mark(row) }, ...[
    [number(row)],
    [name,
     hop.class && span("tag", hop.class.replaceAll("_", " ")),
     hop.permit && row > 0 && span("tag caution", "Permit"),
     hop.stop !== null && span("tag stop", `Stop ${hop.stop + 1}`),
     stepsAt(hop)],
    [row > 0 && number(hop.distance_ly, 1)],
    ...route.ship.tank ? [[number(aboard(hop), isCarriers(route) ? 0 : 1)]] : [],
  ].map((content) => element("td", {}, ...content)));
}

/** @param {import("./state.js").State} _ */
function showHops({ flight }) {
  const route = flight?.route;

  fill(body, ...route?.hops.map((_, row) => rowFor(route, row)) ?? []);
  say($("th:last-child", box), route?.ship.tank && (isCarriers(route) ? "Tritium" : "Fuel"));
}

/**
 * Scrolls the table alone, as the pilot may be looking at the map. The next row stays in view.
 * @param {HTMLElement} row
 */
function reveal(row) {
  const top = row.offsetTop - $("thead", box).offsetHeight;
  const bottom = row.offsetTop + Math.min(2 * row.offsetHeight, box.clientHeight / 2);
  if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight) box.scrollTop = top;
}

/** @param {import("./state.js").State} _ */
function showMark({ flight, progress: { marked } }) {
  if (!flight) return;
  const before = $("[aria-current]", body), row = body.rows[marked];

  if (before) {
    before.removeAttribute("aria-current");
    $("button", before).tabIndex = -1;
  }
  row.setAttribute("aria-current", "step");
  $("button", row).tabIndex = 0;
  reveal(row);
}

export function startTable() {
  box.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (!(event.key in STEPS)) return;
    mark(state.progress.marked + STEPS[event.key]);
    $("[aria-current] button", body).focus();
    event.preventDefault();
  };
  new ResizeObserver(() => state.flight && reveal(body.rows[state.progress.marked])).observe(box);
  watch(["flight"], showHops);
  watch(["flight", "progress"], showMark);
}
