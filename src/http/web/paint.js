// Drawing the maps. Each painter takes a canvas's context, and the map for its projection.

import { number } from "./dom.js";

const style = getComputedStyle(document.documentElement);
const [VOID, TEXT, DIM, PLAIN, BOOST, REFUEL, NEWS] = ["void", "text", "dim", "plain", "boost",
  "refuel", "news"].map((name) => style.getPropertyValue(`--${name}`));

const FLASH_MS = 2500;

const LANDMARKS = [
  { name: "Sol", x: 0, y: 0, z: 0 },
  { name: "Colonia", x: -9530.5, y: -910.28125, z: 19808.125 },
  { name: "Sagittarius A*", x: 25.21875, y: -20.90625, z: 25899.96875 },
  { name: "Beagle Point", x: -1111.5625, y: -134.21875, z: 65269.75 },
];

// From the emptiest cell to the fullest.
const RAMP = [[4, 6, 11], [12, 16, 44], [26, 28, 84], [58, 36, 120], [116, 46, 140], [188, 72, 148],
              [255, 150, 180]];
const NEUTRON_GLOW = [-70, 36, 90];
const DIMMED = 0.55; // From close by, where the bright cells would drown a route.

// Turns a reply of /v1/density into an image with a pixel for each cell.
export function densityImage({ columns, rows, systems, neutron_stars }) {
  const image = new ImageData(columns + 2, rows + 2); // With a border, to fade out into.
  const [share, neutronShare] = [systems, neutron_stars].map((counts) => {
    const most = Math.log1p(counts.reduce((a, b) => Math.max(a, b), 20));
    return (cell) => Math.log1p(counts[cell]) / most;
  });

  systems.forEach((count, cell) => {
    if (count === 0) return;
    const place = (0.08 + 0.919 * share(cell) ** 1.7) * (RAMP.length - 1);
    const below = Math.floor(place);
    const glow = neutronShare(cell) ** 2;
    const at = 4 * ((rows - Math.floor(cell / columns)) * image.width + cell % columns + 1);
    RAMP[below].forEach((value, channel) => {
      image.data[at + channel] =
        value + (RAMP[below + 1][channel] - value) * (place - below) + NEUTRON_GLOW[channel] * glow;
    });
    image.data[at + 3] = 255;
  });

  const canvas = Object.assign(document.createElement("canvas"),
                               { width: image.width, height: image.height });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

export function paintDensity(context, map) {
  context.fillStyle = VOID;
  context.fillRect(0, 0, ...map.size);
  if (!map.density) return;

  const { image, extents, cell_ly } = map.density;
  const [left, bottom] = map.toScreen(extents.map(([low]) => low - cell_ly));
  const [right, top] = map.toScreen(extents.map(([, high]) => high + cell_ly));
  context.imageSmoothingQuality = "high";
  context.globalAlpha = Math.max(DIMMED, 1 - 20 * map.scales[0]);
  context.drawImage(image, left, top, right - left, bottom - top);
  context.globalAlpha = 1;
}

// The first of 1, 2, 5, 10, 20... that is no less.
function roundUp(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((factor) => power * factor >= least);
}

function line(context, colour, width, ...points) {
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: "round" });
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  context.stroke();
}

function dot(context, colour, radius, point, ringWidth = 0) {
  Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: ringWidth });
  context.beginPath();
  context.arc(...point, radius, 0, 2 * Math.PI);
  if (ringWidth) context.stroke();
  else context.fill();
}

function text(context, colour, words, point, textAlign) {
  Object.assign(context, { fillStyle: colour, strokeStyle: "#04060bb0", lineWidth: 3, textAlign,
                           lineJoin: "round", textBaseline: "middle",
                           font: "12px Inter, system-ui, sans-serif" });
  context.strokeText(words, ...point);
  context.fillText(words, ...point);
}

// From above, a bar gives the scale. From the side, the lines give heights above the plane.
export function paintGrid(context, map) {
  const [width, height] = map.size;
  const [low, high] = [map.toSpace([0, height]), map.toSpace([width, 0])];
  const steps = map.scales.map((scale, axis) => roundUp((axis && map.isSide ? 30 : 70) / scale));

  steps.forEach((step, axis) => {
    for (let ly = Math.ceil(low[axis] / step) * step; ly < high[axis]; ly += step) {
      const at = Math.round(map.toScreen([ly, ly])[axis]) + 0.5;
      const isHeight = axis === 1 && map.isSide;
      line(context, isHeight && ly === 0 ? "#ffffff38" : "#ffffff0b", 1,
           ...axis ? [[0, at], [width, at]] : [[at, 0], [at, height]]);
      if (isHeight && at > 8 && at < height - 8) {
        text(context, TEXT, `${number(ly || 0)} ly`, [width - 8, at], "right");
      }
    }
  });
  if (map.isSide) return;

  const [right, y] = [width - 14, height - 14], left = right - steps[0] * map.scales[0];
  line(context, DIM, 1, [left, y - 4], [left, y], [right, y], [right, y - 4]);
  text(context, DIM, `${number(steps[0])} ly`, [right - 4, y - 12], "right");
}

export function paintRoute(context, map) {
  const points = map.hops.map((hop) => map.project(hop));
  const apart = (index) =>
    Math.hypot(...points[index].map((at, axis) => at - points[index - 1][axis]));

  context.lineJoin = "round";
  line(context, "#04060b90", 5.5, ...points);
  for (let index = 1; index < points.length; index++) {
    const colour = map.hops[index - 1].boost === "none" ? PLAIN : BOOST;
    line(context, colour, 2, points[index - 1], points[index]);
  }
  map.hops.forEach((hop, index) => {
    if (hop.refuel) {
      dot(context, VOID, 4.5, points[index]);
      dot(context, REFUEL, 3.2, points[index]);
    } else if (index > 0 && apart(index) > 7) {
      dot(context, TEXT, 1.5, points[index]);
    }
  });
}

// Returns whether any is still flashing.
export function paintNews(context, map, news) {
  const now = performance.now();
  for (const system of news) {
    const point = map.project(system), age = (now - system.heardMs) / FLASH_MS;
    dot(context, NEWS, 1.1, point);
    if (age >= 1 || map.isCalm) continue;
    context.globalAlpha = 1 - age;
    dot(context, NEWS, 2 + 8 * Math.sqrt(age), point, 1);
    context.globalAlpha = 1;
  }
  return !map.isCalm && now - news.at(-1)?.heardMs < FLASH_MS;
}

// The more important come first, and a name that would cover one is left out.
export function paintNames(context, map) {
  const ends = [map.chosen, map.hops[0], map.hops.at(-1)].filter(Boolean), taken = [];
  for (const system of [...ends, ...map.isSide ? [] : LANDMARKS]) {
    const [x, y] = map.project(system), isEnd = ends.includes(system);
    if (x < 0 || x > map.size[0]) continue;
    if (taken.some(([u, v]) => Math.abs(u - x) < 90 && Math.abs(v - y) < 16)) continue;
    taken.push([x, y]);

    const side = x > map.size[0] - 160 ? -1 : 1;
    dot(context, isEnd ? "#fff" : DIM, isEnd ? 6 : 3, [x, y], isEnd ? 2 : 1);
    text(context, isEnd ? "#fff" : TEXT, system.name, [x + side * 10, y - 12],
         side > 0 ? "left" : "right");
  }
}
