// Draws in SVG what the page has Plotly draw: lines, areas, markers and bars.

import { h } from "../lib/dom.js";
import { along, minus, range } from "../lib/values.js";
import { rectangle } from "../plot/shapes.js";
import { channelsOf, LIGHT } from "../plot/styles.js";
import { DOTS, hatched } from "./hatching.js";
import { SYMBOL } from "./legend.js";
import { areaOf, line } from "./svg.js";
import { fromPlotly } from "./text.js";

/** @import {Trace} from "../plot/plotly.js" */
/** @typedef {(place: number[]) => number[]} PixelOf */

const BARS_WIDTH = 0.7;
// In widths of the line.
/** @type {Record<string, number[]>} */
const DASHES = { solid: [], dot: [0.6, 2.4], dash: [4, 3] };

/** A trace may also have a `hatch`, for its area or its bars.
 * @param {Trace[]} traces @param {PixelOf} pixelOf */
export function drawnTraces(traces, pixelOf) {
  const bars = traces.filter(({ type }) => type === "bar");
  return traces
    .toSorted((a, b) => (a.zorder ?? 0) - (b.zorder ?? 0))
    .map((trace) => {
      if (trace.type === "heatmap") return shading(trace, pixelOf);
      const paths = trace.type === "bar" ? barsOf(trace, bars) : pathsOf(trace);
      const pixels = paths.map((path) => path.map(pixelOf));
      return h("g", { class: trace.meta }, drawn(trace, pixels));
    });
}

/** @param {Trace} trace @returns {import("./legend.js").Key} */
export function legendKey(trace) {
  const { width, height } = SYMBOL;
  const across = trace.mode === "markers" ? [width / 2] : [2, width - 2];
  const isArea = trace.fill || trace.type === "bar";
  const path = isArea ? rectangle([0, -height / 2], [width, height]) : across.map((x) => [x, 0]);
  return { name: fromPlotly(trace.name), symbol: drawn(trace, [path]) };
}

/** The stretches between its gaps. @param {Trace} trace */
export function pathsOf({ x, y }) {
  /** @type {number[][][]} */
  const paths = [[]];
  for (const at of x.keys()) {
    const place = [x[at], y[at]];
    if (place.every(Number.isFinite)) paths[paths.length - 1].push(place);
    else paths.push([]);
  }
  return paths.filter((path) => path.length);
}

/** Each trace has its share of the room at each place. @param {Trace} trace @param {Trace[]} all */
function barsOf(trace, all) {
  const width = BARS_WIDTH / all.length;
  const offset = all.indexOf(trace) * width - BARS_WIDTH / 2;
  return pathsOf(trace)
    .flat()
    .map(([x, y]) => rectangle([x + offset, 0], [width, y]));
}

/** @param {Trace} trace @param {number[][][]} paths in pixels */
function drawn(trace, paths) {
  const { type, mode = "lines", fill, marker = {}, fillpattern, opacity } = trace;
  const { color = LIGHT.ink, width = type === "bar" ? 0 : 2, dash = "solid" } = trace.line ?? {};
  const dashes =
    DASHES[dash]?.map((length) => length * width) ?? dash.split(",").map(Number.parseFloat);
  const look = { opacity, "stroke-dasharray": dashes.length ? dashes : null };
  const inside = type === "bar" ? marker.color : fill && trace.fillcolor;
  const hatch = trace.hatch ?? (fillpattern && hatchOf(fillpattern));
  const dot = { r: (marker.size ?? 6) / 2, fill: marker.color };
  return [
    inside &&
      h("path", {
        d: areaOf(paths),
        fill: inside,
        "fill-rule": "evenodd",
        opacity: marker.opacity,
      }),
    hatch && hatched(paths, hatch),
    // One element each, so that faint lines darken where they meet.
    mode.includes("lines") && width > 0 && paths.map((path) => line(path, color, width, look)),
    mode.includes("markers") && paths.flat().map(([cx, cy]) => h("circle", { cx, cy, ...dot })),
  ];
}

/** @param {Trace} pattern Plotly's */
const hatchOf = ({ shape, size, fgcolor }) => ({
  ...(shape === "." ? DOTS : { angles: [45], gap: size, width: 0.9 }),
  colour: fgcolor,
});

const SHADING_STEPS = 12;

/** The confidence shading, as steps with smooth edges, so that it is no bitmap. They are veils of
 * the paper's colour. The lower the posterior, the more of them cover a place.
 * @param {Trace} heatmap @param {(place: number[]) => number[]} pixelOf */
function shading({ z, x0, dx, y0, dy, zmin, zmax, colorscale }, pixelOf) {
  // The values are at the cells' centres. Repeating the outermost takes them past the edges.
  const padded = (/** @type {any[]} */ items) => [items[0], ...items, items.at(-1)];
  const values = padded(z).map(padded);
  const pixelAt = (/** @type {number[]} */ [column, row]) =>
    pixelOf([x0 + (column - 1) * dx, y0 + (row - 1) * dy]);
  const thickest = channelsOf(colorscale[0][1])[3];
  const showing = (/** @type {number} */ veils) => 1 - (thickest * veils) / SHADING_STEPS;
  return range(SHADING_STEPS).map((step) => {
    const level = zmax - ((step + 0.5) / SHADING_STEPS) * (zmax - zmin);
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
