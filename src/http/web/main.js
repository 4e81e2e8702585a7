// Joins the form, the maps, the route and the feed.

import { post } from "./api.js";
import { $ } from "./dom.js";
import { watchFeed } from "./feed.js";
import { clearTrouble, form, prepareForm, readLink, readRequest, showTrouble } from "./form.js";
import { StarMap, extent } from "./map.js";
import { hideRoute, showRoute } from "./result.js";

const NEWS_KEPT = 1500;
const SLICE_MARGIN_LY = 250;
const REDRAWN_AT_GROWTH = 1.05;

const news = [];
const above = new StarMap($("#top canvas"), "xz", news);
const side = new StarMap($("#side canvas"), "zy", news);
const maps = [above, side];
let plotting = null, systemsDrawn = null;

// The side view looks across the route's longer direction, at just the slice that it crosses.
function mapRoute(hops) {
  const [x, z] = [..."xz"].map((axis) => extent(hops, axis));
  const [plane, hidden, [low, high]] = x[1] - x[0] > z[1] - z[0] ? ["xy", "z", z] : ["zy", "x", x];
  side.look(plane, { [`${hidden}0`]: low - SLICE_MARGIN_LY,
                     [`${hidden}1`]: high + SLICE_MARGIN_LY });
  for (const map of maps) map.showRoute(hops);
}

// A new plot abandons the last, and the server stops working on it.
async function plot() {
  plotting?.abort();
  const { signal } = plotting = new AbortController();
  const linkWith = readLink();

  clearTrouble();
  form.setAttribute("aria-busy", "true");
  const route = await post("v1/route", readRequest(), signal).catch((error) => ({ error }));
  if (signal.aborted) return;
  form.setAttribute("aria-busy", "false");

  if (route.error) {
    hideRoute();
    for (const map of maps) map.showRoute([]);
    showTrouble(route.error);
    return;
  }
  history.replaceState(null, "", linkWith(route.ship));
  showRoute(route, location.href, (hop) => maps.forEach((map) => map.choose(hop)));
  mapRoute(route.hops);
  $("#result").scrollIntoView(); // On a phone it is below the form.
}

function showNews(system) {
  news.push({ ...system, heardMs: performance.now() });
  if (news.length > NEWS_KEPT) news.shift();
  $("#news").textContent = `Just reported: ${system.name}`;
  for (const map of maps) map.redraw();
}

function redrawIfGrown({ systems }) {
  if (systemsDrawn !== null && systems <= systemsDrawn * REDRAWN_AT_GROWTH) return;
  systemsDrawn = systems;
  for (const map of maps) map.refresh();
}

form.onsubmit = (event) => {
  event.preventDefault();
  plot();
};
$(".zoom").onclick = ({ target: { dataset: { zoom } } }) => {
  if (zoom === "fit") maps.forEach((map) => map.fit());
  else if (zoom) above.zoom(Number(zoom));
};

watchFeed(showNews, redrawIfGrown);
await prepareForm().catch(showTrouble);
if (form.checkValidity()) plot();
