// How many stars there are where: a reply of /v1/density as an image, and the key to its colours.

/**
 * @typedef {object} Density
 * @property {HTMLCanvasElement} image  A pixel for each cell, and an empty border to fade out into.
 * @property {number[][]} extents  The image's, in ly.
 * @property {number} cell_ly
 * @property {number} most  The count that has the brightest colour.
 */

// From one star to the most, on a log scale. It has none of the colours that a route is drawn in.
const RAMP = [[16, 13, 24], [20, 16, 32], [28, 20, 44], [38, 24, 60], [60, 31, 84], [100, 42, 106],
              [156, 68, 124]];
const LEAST_MOST = 20; // So that a few stray stars do not look like the bubble.

export const KEY = `linear-gradient(to right, ${RAMP.map((colour) => `rgb(${colour})`)})`;

/**
 * @param {import("./api.js").Reply} grid
 * @param {"systems" | "neutron_stars"} counted
 * @returns {Density}
 */
export function densityOf(grid, counted) {
  const { columns, rows, corner, cell_ly, [counted]: counts } = grid;
  const pixels = new ImageData(columns + 2, rows + 2), { width, height } = pixels;
  const most = counts.reduce((a, b) => Math.max(a, b), LEAST_MOST);

  counts.forEach((count, cell) => {
    if (count === 0) return;
    const place = Math.log(count) / Math.log(most) * (RAMP.length - 1);
    const low = RAMP[Math.floor(place)], high = RAMP[Math.ceil(place)];
    const colour = low.map((value, channel) => value + (high[channel] - value) * (place % 1));

    pixels.data.set([...colour, 255],
                    4 * ((rows - Math.floor(cell / columns)) * width + cell % columns + 1));
  });

  const image = Object.assign(document.createElement("canvas"), { width, height });
  const extents = [columns, rows].map((cells, axis) =>
    [corner[axis] - cell_ly, corner[axis] + (cells + 1) * cell_ly]);
  image.getContext("2d").putImageData(pixels, 0, 0);
  return { image, extents, cell_ly, most };
}
