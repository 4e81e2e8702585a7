// Drawing a map. Each painter takes a canvas's context, and the map for what it shows and where.

import { number } from "./words.js";

/**
 * @typedef {CanvasRenderingContext2D} Context
 * @typedef {import("./map.js").Pair} Pair
 * @typedef {import("./map.js").StarMap} StarMap
 * @typedef {(context: Context, map: StarMap) => void} Painter
 * @typedef {import("./api.js").Point & {name: string, isEnd?: boolean, isLandmark?: boolean}} Label
 */

const style = getComputedStyle(document.documentElement);
const [VOID, TEXT, DIM, PLAIN, BOOST, REFUEL, NEWS, BAD] = ["void", "text", "dim", "plain", "boost",
  "refuel", "news", "bad"].map((name) => style.getPropertyValue(`--${name}`));
const FONT = `12px ${style.fontFamily}`, LINE_PX = 16;
const LANDMARK = "#c3b8d0";
const STOPS_NAMED = 4; // More are numbered.

const FLASH_MS = 2500, FLASHES_MAX = 100;
const IS_CALM = matchMedia("(prefers-reduced-motion)").matches;

const LANDMARKS = [
  { name: "Sol", x: 0, y: 0, z: 0 },
  { name: "Colonia", x: -9530.5, y: -910.28125, z: 19808.125 },
  { name: "Sagittarius A*", x: 25.21875, y: -20.90625, z: 25899.96875 },
  { name: "Beagle Point", x: -1111.5625, y: -134.21875, z: 65269.75 },
];

/** @type {(context: Context, colour: string, width: number, points: Pair[]) => void} */
function line(context, colour, width, points) {
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: "round",
                           lineJoin: "round" });
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  context.stroke();
}

/** @type {(context: Context, colour: string, radius: number, at: Pair, ring?: number) => void} */
function dot(context, colour, radius, [x, y], ring = 0) {
  Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: ring });
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  if (ring) context.stroke();
  else context.fill();
}

/** @type {(context: Context, colour: string, words: string, at: Pair, align: string) => void} */
function text(context, colour, words, [x, y], textAlign) {
  Object.assign(context, { fillStyle: colour, strokeStyle: "#04060bd0", lineWidth: 3, textAlign,
                           textBaseline: "middle" });
  context.strokeText(words, x, y);
  context.fillText(words, x, y);
}

/**
 * Only the cells in view are drawn: from close by, the image would be millions of pixels wide.
 * @type {Painter}
 */
function paintDensity(context, map) {
  context.fillStyle = VOID;
  context.fillRect(0, 0, map.size[0], map.size[1]);
  if (!map.density) return;

  const { image, extents: [[west], [, north]], cell_ly } = map.density;
  const [[left, top], [right, bottom]] = [[0, 0], map.size].map((corner) => map.toSpace(corner));
  const [column, row] = [left - west, north - top].map((ly) => Math.floor(ly / cell_ly) - 1);
  const [columns, rows] = [right - left, top - bottom].map((ly) => Math.ceil(ly / cell_ly) + 3);
  const [x, y] = map.toScreen([west + column * cell_ly, north - row * cell_ly]);

  context.imageSmoothingQuality = "high";
  context.drawImage(image, column, row, columns, rows,
                    x, y, columns * cell_ly * map.scales[0], rows * cell_ly * map.scales[1]);
}

/**
 * The first of 1, 2, 5, 10, 20... that is no less.
 * @param {number} least
 */
function roundUp(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * [1, 2, 5, 10].find((factor) => power * factor >= least);
}

/**
 * From above, a bar gives the scale. From the side, the lines give heights above the plane.
 * @type {Painter}
 */
function paintGrid(context, map) {
  const [width, height] = map.size;
  const [low, high] = [map.toSpace([0, height]), map.toSpace([width, 0])];
  const steps = map.scales.map((scale, axis) => roundUp((axis && map.isSide ? 30 : 70) / scale));

  steps.forEach((step, axis) => {
    for (let ly = Math.ceil(low[axis] / step) * step; ly < high[axis]; ly += step) {
      const at = Math.round(map.toScreen([ly, ly])[axis]) + 0.5;
      const isHeight = axis === 1 && map.isSide;
      line(context, isHeight && ly === 0 ? "#ffffff38" : "#ffffff0b", 1,
           axis ? [[0, at], [width, at]] : [[at, 0], [at, height]]);
      if (isHeight && at > 8 && at < height - 8) {
        text(context, TEXT, `${number(ly || 0)} ly`, [width - 8, at], "right");
      }
    }
  });
  if (map.isSide) return;

  const [right, y] = [width - 14, height - 14], left = right - steps[0] * map.scales[0];
  line(context, DIM, 1, [[left, y - 4], [left, y], [right, y], [right, y - 4]]);
  text(context, TEXT, `${number(steps[0])} ly`, [right - 4, y - 12], "right");
}

/**
 * @param {Context} context
 * @param {StarMap} map
 * @returns {boolean} Whether any is still flashing.
 */
function paintNews(context, map) {
  const ageOf = (/** @type {{heardMs: number}} */ { heardMs }) =>
    (performance.now() - heardMs) / FLASH_MS;
  const flashing = IS_CALM ? [] : map.news.slice(-FLASHES_MAX).filter((one) => ageOf(one) < 1);

  context.fillStyle = NEWS;
  for (const system of map.news) {
    const [x, y] = map.project(system);
    context.fillRect(x - 1, y - 1, 2, 2);
  }
  for (const system of flashing) {
    context.globalAlpha = Math.max(0, 1 - ageOf(system));
    dot(context, NEWS, 2 + 8 * Math.sqrt(ageOf(system)), map.project(system), 1);
  }
  context.globalAlpha = 1;
  return flashing.length > 0;
}

/** @type {Painter} */
function paintRoute(context, map) {
  const hops = map.hops ?? [], points = hops.map((hop) => map.project(hop));
  const isClear = (/** @type {number} */ row) =>
    Math.hypot(...points[row].map((at, axis) => at - points[row - 1][axis])) > 7;

  // The refuels must not hide the line.
  const lengthPx = hops.reduce((sum, hop) => sum + hop.distance_ly, 0) * map.scales[0];
  const radius = lengthPx > 20 * hops.filter(({ refuel }) => refuel).length ? 3.2 : 1.7;

  line(context, "#04060bb0", 5.5, points);
  for (let row = 1; row < points.length; row++) {
    const colour = hops[row - 1].boost === "none" ? PLAIN : BOOST;
    line(context, colour, 2, points.slice(row - 1, row + 1));
  }
  hops.forEach((hop, row) => {
    if (hop.refuel) {
      dot(context, VOID, radius + 1, points[row]);
      dot(context, REFUEL, radius, points[row]);
    } else if (row > 0 && isClear(row)) {
      dot(context, TEXT, 1.5, points[row]);
    }
  });
}

/** @type {Painter} */
function paintGap(context, map) {
  if (!map.gap) return;
  const ends = [map.gap.from, map.gap.to].map((system) => map.project(system));

  context.setLineDash([2, 6]);
  line(context, BAD, 2.5, ends);
  context.setLineDash([]);
  for (const end of ends) dot(context, BAD, 3.5, end);
}

/** @type {Painter} */
function paintMarks(context, map) {
  const stops = map.hops?.filter(({ stop }, row, hops) =>
    stop !== null || row === 0 || row === hops.length - 1) ?? [];

  for (const stop of stops) dot(context, "#fff", 5, map.project(stop), 2);
  if (map.gap) dot(context, "#fff", 5, map.project(map.gap.before), 2);
  if (map.marked) {
    dot(context, VOID, 9, map.project(map.marked), 5);
    dot(context, PLAIN, 9, map.project(map.marked), 2.5);
  }
  if (map.ship) {
    const [x, y] = map.project(map.ship);
    line(context, VOID, 4, [[x, y - 6], [x + 5, y + 4], [x - 5, y + 4], [x, y - 6]]);
    context.fillStyle = "#fff";
    context.fill();
  }
}

/**
 * What may be named, the more important first, and each place once.
 * @param {StarMap} map
 * @returns {Label[]}
 */
function labelsOf({ hops, gap, marked, ship, isSide }) {
  const stops = hops?.filter(({ stop }) => stop !== null) ?? [];
  const labels = [
    ...hops ? [hops[0], hops.at(-1)].map((end) => ({ ...end, isEnd: true })) : [],
    marked, ship, gap?.from, gap?.before,
    ...stops.map((hop) => stops.length > STOPS_NAMED ? { ...hop, name: `${hop.stop + 1}` } : hop),
    ...isSide ? [] : LANDMARKS.map((landmark) => ({ ...landmark, isLandmark: true })),
  ].filter(Boolean);

  return labels.filter((label, index) => index === labels.findIndex(({ x, y, z }) =>
    Math.hypot(x - label.x, y - label.y, z - label.z) < 0.1));
}

/**
 * Each takes the first corner that is free. One that has none is left out, unless it is an end.
 * @type {Painter}
 */
function paintNames(context, map) {
  const taken = [];

  for (const label of labelsOf(map).filter((one) => map.holds(map.project(one)))) {
    const [x, y] = map.project(label), { width } = context.measureText(label.name);
    const corners = [x + 9, x - 9 - width].flatMap((wanted) => [y - 13, y + 13].map((middle) => {
      const left = Math.max(4, Math.min(wanted, map.size[0] - 4 - width));
      return { left, middle, width, isShifted: left !== wanted };
    }));
    const free = corners.filter(({ left, middle }) => !taken.some((other) =>
      left < other.left + other.width && other.left < left + width &&
      Math.abs(other.middle - middle) < LINE_PX));
    const corner = free.find(({ isShifted }) => !isShifted) ?? free[0] ??
      (label.isEnd && corners[0]);

    if (!corner) continue;
    if (label.isLandmark) dot(context, LANDMARK, 3, [x, y], 1);
    text(context, label.isLandmark ? LANDMARK : "#fff", label.name, [corner.left, corner.middle],
         "left");
    taken.push(corner);
  }
}

/**
 * @param {Context} context
 * @param {StarMap} map
 * @returns {boolean} Whether it should soon be painted again.
 */
export function paint(context, map) {
  context.font = FONT;
  paintDensity(context, map);
  paintGrid(context, map);

  const isFlashing = paintNews(context, map);
  for (const painter of [paintRoute, paintGap, paintMarks, paintNames]) painter(context, map);
  return isFlashing;
}
