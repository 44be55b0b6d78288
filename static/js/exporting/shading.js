// The confidence shading as steps with smooth edges, so that it is no bitmap.

import { h } from "../lib/dom.js";
import { along, minus, range } from "../lib/values.js";
import { LIGHT } from "../plot/styles.js";
import { areaOf } from "./svg.js";

/** @import {Trace} from "../plot/plotly.js" */

const STEPS = 12;

/** Veils of the paper's colour. The lower the posterior, the more of them cover a place.
 * @param {Trace} heatmap @param {(place: number[]) => number[]} pixelOf */
export function shading({ z, x0, dx, y0, dy, zmin, zmax, colorscale }, pixelOf) {
  // The values are at the cells' centres. Repeating the outermost takes them past the edges.
  const padded = (/** @type {any[]} */ items) => [items[0], ...items, items.at(-1)];
  const values = padded(z).map(padded);
  const pixelAt = (/** @type {number[]} */ [column, row]) =>
    pixelOf([x0 + (column - 1) * dx, y0 + (row - 1) * dy]);
  const thickest = Number(/([\d.]+)\)$/.exec(colorscale[0][1])?.[1]);
  const showing = (/** @type {number} */ veils) => 1 - (thickest * veils) / STEPS;
  return range(STEPS).map((step) => {
    const level = zmax - ((step + 0.5) / STEPS) * (zmax - zmin);
    return h("path.shading", {
      d: areaOf(piecesBelow(values, level).map((piece) => piece.map(pixelAt))),
      fill: LIGHT.paper,
      "fill-opacity": 1 - showing(step + 1) / showing(step),
    });
  });
}

/** Polygons that tile where a grid's values are below a level: marching squares, in which whole
 * squares that follow one another are joined. @param {number[][]} values @param {number} level */
function piecesBelow(values, level) {
  const excess = (/** @type {number[]} */ [column, row]) => values[row][column] - level;
  const pieces = [];
  for (const row of range(values.length - 1)) {
    /** @type {number[][] | null} */
    let run = null;
    for (const column of range(values[0].length - 1)) {
      const corners = [0, 1, 1, 0].map((right, at) => [column + right, row + Number(at > 1)]);
      const isWhole = corners.every((corner) => excess(corner) < 0);
      if (isWhole && run) run.splice(1, 2, corners[1], corners[2]);
      else {
        const piece = corners.flatMap((corner, at) => {
          const next = corners[(at + 1) % 4];
          const [here, there] = [excess(corner), excess(next)];
          const kept = here < 0 ? [corner] : [];
          if (here < 0 === there < 0) return kept;
          return [...kept, along(corner, minus(next, corner), here / (here - there))];
        });
        if (piece.length) pieces.push(piece);
        run = isWhole ? piece : null;
      }
    }
  }
  return pieces;
}
