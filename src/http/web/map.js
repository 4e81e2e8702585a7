// A map that can be panned and zoomed by mouse, finger or keyboard. "Space" is a pair of the
// game's coordinates in ly, and "screen" a pair of CSS pixels.

import { pageScrolls } from "./dom.js";
import { paint } from "./paint.js";

/**
 * @typedef {import("./api.js").Point} Point
 * @typedef {import("./api.js").System} System
 * @typedef {number[]} Pair
 */

const LEAST_SCALE = 0.0008, MOST_SCALE = 400; // Pixels to a light year.
const LEAST_SPAN_LY = 2;
const MOST_STRETCH = 6; // The galaxy is thin, so the side view exaggerates heights.
const EDGE = 0.1; // The share of the view, at each side, in which the marked hop is not left.
const CLICK_PX = 5, PICK_PX = 24;
const FLASH_FRAME_MS = 50; // The game wants the graphics card.
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @type {(one: Pair, other: Pair) => number} */
const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @type {(event: MouseEvent) => Pair} */
const spotOf = ({ offsetX, offsetY }) => [offsetX, offsetY];

/**
 * @param {Point[]} points
 * @param {string} axis
 */
export function extent(points, axis) {
  const values = points.map((point) => point[axis]);
  return [Math.min(...values), Math.max(...values)];
}

export class StarMap {
  /** @type {?import("./density.js").Density} */ density = null;
  /** @type {?import("./api.js").Hop[]} */ hops = null;
  /** @type {?import("./api.js").Gap} */ gap = null;
  /** @type {?System} */ marked = null;
  /** @type {?System} */ ship = null;
  /** @type {import("./state.js").State["news"]} */ news = [];

  size = [1, 1];
  centre = [0, 25000];
  scales = [0.007, 0.007];
  #isFitted = true; // The pilot has not moved it, so it keeps fitting what it shows.
  #isDue = false;
  #flashTimer = 0;
  #draggedPx = 0;
  /** @type {Map<number, Pair>} */ #pointers = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string} plane  The axes across and up, such as "xz".
   * @param {(row: number) => void} onPick
   */
  constructor(canvas, plane, onPick) {
    this.canvas = canvas;
    this.plane = plane;
    new ResizeObserver(() => this.#resize()).observe(canvas);
    this.#watchPixelRatio();

    canvas.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    canvas.onkeydown = (event) => this.#onKey(event);
    canvas.ondblclick = (event) => this.zoom(2, spotOf(event));
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, spotOf(event));
      this.#draggedPx = 0;
    };
    canvas.onpointermove = (event) => this.#onDrag(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    canvas.onclick = (event) => {
      const row = this.#rowAt(spotOf(event));
      if (row >= 0 && this.#draggedPx < CLICK_PX) onPick(row);
    };
  }

  get isSide() {
    return this.plane[1] === "y";
  }

  /** What Fit brings into view. */
  get subject() {
    const { hops, gap } = this;
    return [...hops ?? [], ...gap ? [gap.from, gap.to, gap.before] : []];
  }

  /** @param {Pair} space */
  toScreen([u, v]) {
    return [this.size[0] / 2 + (u - this.centre[0]) * this.scales[0],
            this.size[1] / 2 - (v - this.centre[1]) * this.scales[1]];
  }

  /** @param {Pair} screen */
  toSpace([x, y]) {
    return [this.centre[0] + (x - this.size[0] / 2) / this.scales[0],
            this.centre[1] - (y - this.size[1] / 2) / this.scales[1]];
  }

  /** @param {Point} point */
  project(point) {
    return this.toScreen([point[this.plane[0]], point[this.plane[1]]]);
  }

  /**
   * @param {Pair} screen
   * @param {number} edge  A share of the view that does not count.
   */
  holds(screen, edge = 0) {
    return screen.every((at, axis) => Math.abs(at / this.size[axis] - 0.5) <= 0.5 - edge);
  }

  /** @param {Partial<StarMap>} parts  Of what it shows. */
  show(parts) {
    Object.assign(this, parts);
    if (this.#isFitted) this.fit();
    this.redraw();
  }

  /** @param {?System} hop  To mark, and to keep in view. */
  follow(hop) {
    this.marked = hop;
    if (hop && !this.#isFitted && !this.holds(this.project(hop), EDGE)) {
      this.pan(this.project(hop).map((at, axis) => this.size[axis] / 2 - at));
    }
    this.redraw();
  }

  /** Shows the whole route, or else all the stars. */
  fit() {
    const { subject } = this;

    this.#isFitted = true;
    this.redraw();
    if (subject.length === 0 && !this.density) return;

    const extents = subject.length > 0 ? [...this.plane].map((axis) => extent(subject, axis))
                                       : this.density.extents;
    const room = subject.length > 0 ? [0.76, this.isSide ? 0.5 : 0.76] : [0.94, 0.94];
    const [across, up] = extents.map(([low, high], axis) =>
      room[axis] * this.size[axis] / Math.max(high - low, LEAST_SPAN_LY));
    const scale = clamp(Math.min(across, up), LEAST_SCALE, MOST_SCALE);

    this.centre = extents.map(([low, high]) => (low + high) / 2);
    this.scales = [scale, this.isSide ? clamp(up, scale, MOST_STRETCH * scale) : scale];
  }

  /** @param {Pair} pixels */
  pan([right, down]) {
    this.centre = this.toSpace([this.size[0] / 2 - right, this.size[1] / 2 - down]);
    this.#isFitted = false;
    this.redraw();
  }

  /**
   * @param {number} factor
   * @param {Pair} around  The spot that stays where it is.
   */
  zoom(factor, around = this.#focus()) {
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

  #focus() {
    const spot = this.marked && this.project(this.marked);
    return spot && this.holds(spot) ? spot : this.size.map((pixels) => pixels / 2);
  }

  /** @param {Pair} spot */
  #rowAt(spot) {
    const distances = (this.hops ?? []).map((hop) => apart(this.project(hop), spot));
    return distances.indexOf(Math.min(PICK_PX, ...distances));
  }

  #paint() {
    const { canvas } = this, context = canvas.getContext("2d", { alpha: false });
    const [width, height] = this.size.map((pixels) => Math.round(pixels * devicePixelRatio));

    this.#isDue = false;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    clearTimeout(this.#flashTimer);
    if (paint(context, this)) this.#flashTimer = setTimeout(() => this.redraw(), FLASH_FRAME_MS);
  }

  #resize() {
    this.size = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.show({});
  }

  /** Moving the window to another screen changes that, and not the size. */
  #watchPixelRatio() {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
      this.redraw();
      this.#watchPixelRatio();
    }, { once: true });
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    if (pageScrolls() && !event.ctrlKey) return;
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.zoom(Math.exp(-pixels / 400), spotOf(event));
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) this.pan(ARROWS[event.key].map((sign) => sign * 60));
    else if (event.key in ZOOMS) this.zoom(ZOOMS[event.key]);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
  }

  /**
   * One finger drags, unless it is needed for scrolling. With two, the map zooms about the spot
   * between them, and moves with it.
   * @param {PointerEvent} event
   */
  #onDrag(event) {
    const from = this.#pointers.get(event.pointerId), to = spotOf(event);
    if (!from) return;
    const other = [...this.#pointers.values()].find((spot) => spot !== from);

    this.#pointers.set(event.pointerId, to);
    this.#draggedPx += apart(from, to);
    if (other) {
      this.zoom(Math.max(1, apart(to, other)) / Math.max(1, apart(from, other)),
                from.map((at, axis) => (at + other[axis]) / 2));
      this.pan(to.map((at, axis) => (at - from[axis]) / 2));
    } else if (this.#draggedPx >= CLICK_PX && !(event.pointerType === "touch" && pageScrolls())) {
      this.pan(to.map((at, axis) => at - from[axis]));
    }
  }
}
