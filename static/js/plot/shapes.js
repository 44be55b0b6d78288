// Marks: what is drawn on a plot apart from its regions and points. They are in pixels, so that the
// canvas and an exported picture can both draw them.

import { along, minus, range } from "../lib/values.js";
import { inkOf } from "./styles.js";

/** @import {Frame} from "./frame.js" */
/** @import {Palette} from "./styles.js" */
/**
 * A line through `path`, or with `dot` or `text` something at its one pixel. Ink by default.
 * `width` and `dot` are as at size 1.
 * @typedef {object} Mark
 * @property {number[][]} path
 * @property {string} [colour]
 * @property {number} [width] 0 for a fill with no outline
 * @property {boolean} [dashed]
 * @property {number} [fill] the opacity of the inside
 * @property {number} [opacity] of the line
 * @property {number} [dot] a radius
 * @property {string} [rim] the colour round a dot or a text
 * @property {string} [text]
 * @property {boolean} [small] of a text
 * @property {"left" | "center"} [align] of a text
 * @property {string} [label] written once, at a clear spot on or beside the marks that have it
 * @property {string} [name] in a picture's legend
 */
/** A mark at a frame's size and in a palette's colours. `font` is a text's height, and `width` is
 * also that of the stroke, in the colour `rim`, behind a dot or a text.
 * @typedef {Mark & {colour: string, rim: string, width: number, dash: number[], font: number,
 *   weight: number}} Finished */

const [LINE, RIM] = [1.2, 3.5];
// Text in a class's own colour would be too faint to read.
const TEXT_LIFT = 0.45;
const DASH = [4, 4];
const HEAD = { length: 9, halfWidth: 3.6 };
/** Along each axis, and then back. */
export const COMPASS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** @param {Frame} frame @param {boolean} [small] */
export const fontOf = (frame, small) => ({
  font: frame.font * (small ? 1 : 7 / 6),
  weight: small ? 500 : 600,
});

/** @param {Mark} mark @param {Frame} frame @param {Palette} colours @returns {Finished} */
export function finished(mark, frame, colours) {
  const { colour, rim = colours.paper, dot, text, width = dot || text ? RIM : LINE } = mark;
  return {
    ...mark,
    ...fontOf(frame, mark.small),
    colour: inkOf(colour, colours, text ? TEXT_LIFT : dot || mark.fill ? 0 : colours.lift),
    rim,
    width: width * frame.size,
    dot: dot && dot * frame.size,
    dash: mark.dashed ? DASH.map((length) => length * frame.size) : [],
  };
}

/** @param {number[]} vector */
export const unit = (vector) => vector.map((value) => value / (Math.hypot(...vector) || 1));

/** A shaft and a filled head. @param {number[]} from @param {number[]} to @param {Frame} frame
 * @param {Partial<Mark>} look @returns {Mark[]} */
export function arrow(from, to, frame, look = {}) {
  const [x, y] = unit(minus(to, from));
  const neck = along(to, [x, y], -HEAD.length * frame.size);
  const wing = (/** @type {number} */ side) =>
    along(neck, [-y, x], side * HEAD.halfWidth * frame.size);
  return [
    { ...look, path: [from, neck] },
    { path: [wing(1), to, wing(-1)], colour: look.colour, width: 0, fill: look.opacity ?? 1 },
  ];
}

/** The path of an arc, or of a whole circle. Angles are in radians, and clockwise on screen.
 * @param {number[]} centre @param {number} radius */
export const arc = (centre, radius, from = 0, to = 2 * Math.PI) =>
  range(25).map((step) => {
    const angle = from + ((to - from) * step) / 24;
    return along(centre, [Math.cos(angle), Math.sin(angle)], radius);
  });

/** The path of a rectangle. @param {number[]} corner @param {number[]} sides */
export const rectangle = ([x, y], [width, height]) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
  [x, y],
];
