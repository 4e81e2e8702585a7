// A map that can be panned and zoomed by mouse, finger or keyboard. "Space" is a pair of the
// game's coordinates in ly, and "screen" a pair of CSS pixels.

import { get } from "./api.js";
import {
  densityImage, paintDensity, paintGrid, paintNames, paintNews, paintRoute,
} from "./paint.js";

const LEAST_SCALE = 0.0008, MOST_SCALE = 40; // Pixels to a light year.
const LEAST_SPAN_LY = 100;
const MOST_STRETCH = 6; // The galaxy is thin, so the side view exaggerates heights.
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };

const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

export function extent(systems, axis) {
  const values = systems.map((system) => system[axis]);
  return [Math.min(...values), Math.max(...values)];
}

export class StarMap {
  size = [1, 1];
  centre = [0, 25000];
  scales = [0.007, 0.007];
  density = null;
  hops = [];
  chosen = null;
  isCalm = matchMedia("(prefers-reduced-motion)").matches;
  #query = {};
  #isFitted = true; // The pilot has not moved it, so it keeps fitting what it shows.
  #isDue = false;
  #pointers = new Map();

  // `news` is a list of recent systems, which the caller keeps.
  constructor(canvas, plane, news) {
    Object.assign(this, { canvas, plane, news });
    new ResizeObserver(() => this.#resize()).observe(canvas);
    canvas.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    canvas.onkeydown = (event) => this.#onKey(event);
    canvas.ondblclick = (event) => this.zoom(2, [event.offsetX, event.offsetY]);
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    };
    canvas.onpointermove = (event) => this.#onDrag(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
  }

  get isSide() {
    return this.plane[1] === "y";
  }

  toScreen([u, v]) {
    return [this.size[0] / 2 + (u - this.centre[0]) * this.scales[0],
            this.size[1] / 2 - (v - this.centre[1]) * this.scales[1]];
  }

  toSpace([x, y]) {
    return [this.centre[0] + (x - this.size[0] / 2) / this.scales[0],
            this.centre[1] - (y - this.size[1] / 2) / this.scales[1]];
  }

  project(system) {
    return this.toScreen([system[this.plane[0]], system[this.plane[1]]]);
  }

  // Looks along another axis, or at another slice: `bounds` are those of /v1/density.
  look(plane, bounds) {
    if (plane !== this.plane) this.density = null;
    this.plane = plane;
    this.#query = bounds;
    this.refresh();
  }

  // A map without its stars is still of use, so a failure leaves the old ones.
  async refresh() {
    const query = this.#query;
    const reply = await get("v1/density", { plane: this.plane, ...query }).catch(() => null);
    if (!reply || query !== this.#query) return;
    const { corner, cell_ly, columns, rows } = reply;
    const extents = [columns, rows].map((cells, axis) =>
      [corner[axis], corner[axis] + cells * cell_ly]);
    this.density = columns > 0 ? { image: densityImage(reply), extents, cell_ly } : null;
    if (this.#isFitted) this.fit();
    this.redraw();
  }

  showRoute(hops) {
    this.hops = hops;
    this.chosen = null;
    this.fit();
  }

  choose(hop) {
    const [x, y] = this.project(hop);
    this.chosen = hop;
    if (x < 0 || y < 0 || x > this.size[0] || y > this.size[1]) {
      this.pan([this.size[0] / 2 - x, this.size[1] / 2 - y]);
    }
    this.redraw();
  }

  // Shows the whole route, or else all the stars.
  fit() {
    this.#isFitted = true;
    this.redraw();
    if (this.hops.length === 0 && !this.density) return;

    const extents = this.hops.length > 0 ? [...this.plane].map((axis) => extent(this.hops, axis))
                                         : this.density.extents;
    const room = this.hops.length > 0 ? [0.76, this.isSide ? 0.5 : 0.76] : [0.94, 0.94];
    const [across, up] = extents.map(([low, high], axis) =>
      room[axis] * this.size[axis] / Math.max(high - low, LEAST_SPAN_LY));
    const scale = clamp(Math.min(across, up), LEAST_SCALE, MOST_SCALE);

    this.centre = extents.map(([low, high]) => (low + high) / 2);
    this.scales = [scale, this.isSide ? clamp(up, scale, MOST_STRETCH * scale) : scale];
  }

  pan([right, down]) {
    this.centre = this.toSpace([this.size[0] / 2 - right, this.size[1] / 2 - down]);
    this.#isFitted = false;
    this.redraw();
  }

  // The point `around` stays where it is.
  zoom(factor, around = this.size.map((pixels) => pixels / 2)) {
    const held = this.toSpace(around);
    const allowed = clamp(this.scales[0] * factor, LEAST_SCALE, MOST_SCALE) / this.scales[0];
    this.scales = this.scales.map((scale) => scale * allowed);
    this.pan(this.toScreen(held).map((at, axis) => around[axis] - at));
  }

  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    const context = this.canvas.getContext("2d", { alpha: false });
    this.#isDue = false;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    paintDensity(context, this);
    paintGrid(context, this);
    const isFlashing = paintNews(context, this, this.news);
    paintRoute(context, this);
    paintNames(context, this);
    if (isFlashing) this.redraw();
  }

  #resize() {
    this.size = [this.canvas.clientWidth, this.canvas.clientHeight];
    [this.canvas.width, this.canvas.height] = this.size.map((pixels) => pixels * devicePixelRatio);
    if (this.#isFitted) this.fit();
    this.redraw();
  }

  #onWheel(event) {
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.zoom(Math.exp(-pixels / 400), [event.offsetX, event.offsetY]);
    event.preventDefault();
  }

  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) this.pan(ARROWS[event.key].map((sign) => sign * 60));
    else if (event.key in ZOOMS) this.zoom(ZOOMS[event.key]);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
  }

  // One finger drags. With two, each moves in turn, and the map zooms about the other.
  #onDrag({ pointerId, offsetX, offsetY }) {
    const from = this.#pointers.get(pointerId), to = [offsetX, offsetY];
    if (!from) return;
    const other = [...this.#pointers.values()].find((point) => point !== from);
    const reach = ([x, y]) => Math.max(1, Math.hypot(x - other[0], y - other[1]));

    this.#pointers.set(pointerId, to);
    if (other) this.zoom(reach(to) / reach(from), other);
    else this.pan([to[0] - from[0], to[1] - from[1]]);
  }
}
