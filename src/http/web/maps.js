// The two maps, and what of the state they show.

import { mark } from "./actions.js";
import { get } from "./api.js";
import { KEY, densityOf } from "./density.js";
import { $, all, say } from "./dom.js";
import { placeOf } from "./journal.js";
import { StarMap, extent } from "./map.js";
import { watch } from "./state.js";
import { number } from "./words.js";

/** @typedef {import("./state.js").State} State */

const SLICE_MARGIN_LY = 250;
const REDRAWN_AT_GROWTH = 1.05;

/** A map, its key, and the counts of stars behind it. */
class Panel {
  #asked = { query: "", systems: 0 };

  /** @type {?import("./api.js").Reply} */
  #grid = null;

  /** @param {HTMLElement} figure */
  constructor(figure, plane = "xz") {
    this.figure = figure;
    this.map = new StarMap($("canvas", figure), plane, mark);
    $(".ramp", figure).style.background = KEY;
  }

  /**
   * Asks only if it has not got them, or the galaxy has grown. After a failure, the next call does.
   * @param {{plane: string} & Record<string, any>} params  Of /v1/density.
   * @param {number} systems
   */
  async look(params, systems) {
    const query = JSON.stringify(params);
    if (query === this.#asked.query && systems <= this.#asked.systems * REDRAWN_AT_GROWTH) return;

    const asked = this.#asked = { query, systems };
    if (params.plane !== this.map.plane) this.map.show({ plane: params.plane, density: null });

    const grid = await get("v1/density", params);
    if (asked !== this.#asked) return;
    if (grid.error) {
      asked.query = "";
    } else {
      this.#grid = grid;
      this.shade();
    }
  }

  shade() {
    const grid = this.#grid;
    const density = grid?.columns > 0 && grid.plane === this.map.plane
      ? densityOf(grid, $("#counted").value) : null;

    this.map.show({ density });
    $(".key", this.figure).hidden = !density;
    if (density) say($(".most", this.figure), number(density.most));
  }
}

const above = new Panel($("#top")), side = new Panel($("#side"), "zy"), panels = [above, side];

/** @type {(state: State) => import("./api.js").Gap | undefined} */
const gapIn = ({ answer, flight }) => answer.gap ?? flight?.gap;

/**
 * The side view looks across the route's longer direction, at just the slice that it crosses.
 * @param {import("./api.js").Point[]} points
 */
function sliceThrough(points) {
  if (points.length === 0) return { plane: "zy" };

  const [x, z] = [..."xz"].map((axis) => extent(points, axis));
  const [plane, depth, [low, high]] = x[1] - x[0] > z[1] - z[0] ? ["xy", "z", z] : ["zy", "x", x];
  return { plane, [`${depth}0`]: low - SLICE_MARGIN_LY, [`${depth}1`]: high + SLICE_MARGIN_LY };
}

/** @param {State} now */
function showRoute(now) {
  const hops = now.flight?.route.hops ?? null, gap = gapIn(now) ?? null;

  for (const { map } of panels) {
    if (hops === map.hops && gap === map.gap) continue;
    map.show({ hops, gap });
    map.fit();
  }
  $("#maps .legend .gap").hidden = !gap;
}

/** @param {State} _ */
function showStars({ status }) {
  if (!status) return;
  above.look({ plane: "xz" }, status.systems);
  side.look(sliceThrough(side.map.subject), status.systems);
}

/** @param {State} _ */
function showShip({ flight, draft, pilot }) {
  const place = placeOf(flight?.trip ?? draft, pilot), ship = place && "x" in place ? place : null;

  for (const { map } of panels) map.show({ ship });
  $("#maps .legend .ship").hidden = !ship;
}

/** @param {State} _ */
function showNews({ news }) {
  for (const { map } of panels) map.show({ news });
  say($("#news"), news.length > 0 &&
    `${number(news.length)} reported since you came, lately ${news.at(-1).name}`);
}

export function startMaps() {
  for (const control of all("[data-zoom]")) {
    control.onclick = () => panels.forEach(({ map }) => map.zoom(Number(control.dataset.zoom)));
  }
  $("#fit").onclick = () => panels.forEach(({ map }) => map.fit());
  $("#counted").onchange = () => panels.forEach((panel) => panel.shade());

  watch(["flight", "answer"], showRoute);
  watch(["flight", "answer", "status"], showStars);
  watch(["flight", "progress"], ({ flight, progress }) =>
    panels.forEach(({ map }) => map.follow(flight?.route.hops[progress.marked] ?? null)));
  watch(["flight", "draft", "pilot"], showShip);
  watch(["news"], showNews);
}
