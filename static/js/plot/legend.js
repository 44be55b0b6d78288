// Small panels in a corner of a plot: a key to its colours, and the scale of its shading.

import { formatNumber } from "../lib/numbers.js";
import { along, range } from "../lib/values.js";
import { widthOf } from "./labels.js";
import { fontOf, rectangle } from "./shapes.js";

/** @import {Frame} from "./frame.js" */
/** @import {Label} from "./labels.js" */
/** @import {Mark} from "./shapes.js" */
/** @import {Palette} from "./styles.js" */
/** A swatch is a square if it has a `fill`, and else a short line.
 * @typedef {{text: string, swatch?: Partial<Mark>}} Row */

const PADDING = 6;
const STEPS = 12;

/** @param {number[]} inner sides @param {(corner: number[]) => Mark[]} content
 * @param {Frame} frame @param {Palette} colours @returns {Label} */
function panel(inner, content, frame, colours) {
  const padding = PADDING * frame.size;
  const sides = along(inner, [2, 2], padding);
  const [across, down] = sides.map((side) => side / 2 + padding);
  const high = frame.top + down;
  // With one feature it keeps above the curves, and a threshold must not strike through it.
  const [lowest, fill] =
    frame.dimensions === 1 ? [high + 3.6 * frame.font, 1] : [frame.bottom - down, 0.88];
  const corners = [high, high + 2 * frame.font, lowest].flatMap((y) =>
    [frame.left + across, frame.right - across].map((x) => [x, y]),
  );
  return {
    sides,
    spots: corners,
    gaps: [0],
    marks: ({ corner }) => [
      { path: rectangle(corner, sides), colour: colours.paper, fill, width: 0 },
      ...content(along(corner, [1, 1], padding)),
    ],
  };
}

/** @param {Row[]} rows @param {Frame} frame @param {Palette} colours */
export function keyLabel(rows, frame, colours) {
  const { font } = frame;
  const [pitch, indent] = [1.4 * font, 1.9 * font];
  const width = indent + Math.max(...rows.map(({ text }) => widthOf(text, fontOf(frame, true))));
  /** @param {number[]} corner @returns {Mark[]} */
  const content = ([x, top]) =>
    rows.flatMap(({ text, swatch }, at) => {
      const y = top + (at + 0.5) * pitch;
      const path = swatch?.fill
        ? rectangle([x, y - 0.4 * font], [1.4 * font, 0.8 * font])
        : [x, x + 1.4 * font].map((end) => [end, y]);
      /** @type {Mark} */
      const words = {
        path: [[x + (swatch ? indent : 0), y]],
        text,
        small: true,
        align: "left",
        width: 0,
      };
      return swatch ? [{ ...swatch, path }, words] : [words];
    });
  return panel([width, rows.length * pitch], content, frame, colours);
}

/** A strip for each colour, from the least posterior that can win up to 1.
 * @param {string[]} strips @param {number} least @param {(share: number) => number} opacityAt
 * @param {Frame} frame @param {Palette} colours */
export function scaleLabel(strips, least, opacityAt, frame, colours) {
  const { font } = frame;
  const strip = Math.round(font / Math.min(strips.length, 2));
  const [width, height, line] = [
    STEPS * Math.round(0.85 * font),
    strip * strips.length,
    1.3 * font,
  ];
  const cell = [width / STEPS, strip];
  /** @param {number[]} corner @returns {Mark[]} */
  function content(corner) {
    const [x, y] = corner.map(Math.round);
    const words = (/** @type {string} */ text, /** @type {number} */ share) => {
      const slack = width - widthOf(text, fontOf(frame, true));
      const path = [[x + share * slack, y + height + 0.65 * line]];
      return /** @type {Mark} */ ({ path, text, small: true, align: "left", width: 0 });
    };
    const cells = strips.flatMap((colour, row) =>
      range(STEPS).map((step) => ({
        path: rectangle([x + step * cell[0], y + row * cell[1]], cell),
        ...{ colour, width: 0, fill: opacityAt(step / (STEPS - 1)) },
      })),
    );
    return [...cells, words(formatNumber(least, 2), 0), words("posterior", 0.65), words("1", 1)];
  }
  return panel([width, height + line], content, frame, colours);
}
