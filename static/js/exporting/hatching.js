// Hatching, as lines that are clipped to an area. A browser would print an SVG pattern as a bitmap.

import { h } from "../lib/dom.js";
import { along, dot, extent, range } from "../lib/values.js";
import { clipped, pathOf } from "./svg.js";

/**
 * @typedef {object} Hatch
 * @property {number[]} angles in degrees, anticlockwise from the horizontal
 * @property {number} gap between the lines
 * @property {number[]} [dash] the lengths of a dash and of the space after it
 * @property {boolean} [paired]
 * @property {boolean} [zigzag]
 * @property {number} [width]
 * @property {string} [colour]
 */

const [PAIR_GAP, ZIGZAG_STEP, ZIGZAG_HEIGHT] = [2, 3, 1.4];

/** One for each class. The first few differ the most. None has dots or a tone, which are kept for
 * disagreement and rejecting. @type {Hatch[]} */
export const HATCHES = [
  { angles: [45], gap: 7 },
  { angles: [0], gap: 6, dash: [4, 4] },
  { angles: [0, 90], gap: 8 },
  { angles: [135], gap: 10, paired: true },
  { angles: [90], gap: 6 },
  { angles: [0], gap: 8, zigzag: true },
  { angles: [45, 135], gap: 7 },
  { angles: [135], gap: 7 },
  { angles: [0], gap: 6 },
  ...[45, 0, 90].map((angle) => ({ angles: [angle], gap: 10, paired: true })),
  ...[45, 135, 90].map((angle) => ({ angles: [angle], gap: 6, dash: [4, 4] })),
  { angles: [90], gap: 8, zigzag: true },
  ...[45, 0, 135, 90].map((angle) => ({ angles: [angle], gap: 8, width: 2.2, colour: "#a8a8a8" })),
];

/** @type {Hatch} */
export const DOTS = { angles: [0], gap: 4.5, dash: [0.01, 5], width: 1.5 };

/** @param {number[][][]} rings @param {Hatch} hatch */
export function hatched(rings, hatch, rule = "evenodd") {
  const { angles, dash, width = 0.6, colour = "#666666" } = hatch;
  const pixels = rings.flat();
  if (!pixels.length) return null;
  const look = { fill: "none", stroke: colour, "stroke-width": width };
  const d = angles.flatMap((angle) => linesOver(pixels, angle, hatch).map(pathOf)).join("");
  return clipped(rings, [h("path.hatching", { d, ...look, "stroke-dasharray": dash })], rule);
}

/** Parallel lines that cover `pixels`. @param {number[][]} pixels @param {number} angle
 * @param {Hatch} hatch */
function linesOver(pixels, angle, { gap, dash = [0, 2 * ZIGZAG_STEP], paired, zigzag }) {
  const [sin, cos] = [Math.sin, Math.cos].map((f) => f((angle * Math.PI) / 180));
  const [forwards, sideways] = [
    [cos, -sin],
    [sin, cos],
  ];
  const [[start, end], [low, high]] = [forwards, sideways].map((way) =>
    extent(pixels.map((pixel) => dot(pixel, way))),
  );
  const pixelAt = (/** @type {number} */ distance, /** @type {number} */ offset) =>
    along(along([0, 0], forwards, distance), sideways, offset);
  return range(Math.ceil((high - low) / gap) + 1).flatMap((row) => {
    const offset = low + (row + 0.4) * gap;
    if (zigzag) {
      const corners = range(Math.ceil((end - start) / ZIGZAG_STEP) + 1);
      const aside = (/** @type {number} */ at) => (at % 2 ? ZIGZAG_HEIGHT : -ZIGZAG_HEIGHT);
      return [corners.map((at) => pixelAt(start + at * ZIGZAG_STEP, offset + aside(at)))];
    }
    // Every other row's dashes lie beside the spaces of its neighbours.
    const from = start - ((row % 2) * (dash[0] + dash[1])) / 2;
    const offsets = paired ? [offset, offset + PAIR_GAP] : [offset];
    return offsets.map((one) => [pixelAt(from, one), pixelAt(end, one)]);
  });
}
