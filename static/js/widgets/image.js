// A row of pixels as a small picture.

import { h, isNewTo } from "../lib/dom.js";
import { along, clamp, minus } from "../lib/values.js";
import { imageFormatOf } from "../scene/images.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Row, Scene} from "../scene/format.js" */
/** Values from `low` to `high` run through the colours.
 * @typedef {import("../scene/images.js").ImageFormat & {colours?: number[][]}} Look */

// The same in a dark theme, or a photograph would be a negative in one of them.
const [BLACK, WHITE] = [
  [20, 24, 33],
  [255, 255, 255],
];
const [BLUE, RED, GAP_COLOUR] = [
  [33, 102, 172],
  [190, 40, 30],
  [190, 150, 60],
];

/** @param {HTMLCanvasElement} canvas @param {Row} values @param {Look} look */
function paint(canvas, values, look) {
  if (!isNewTo(canvas, [values, look])) return;
  const { side, low, high, colours = [BLACK, WHITE] } = look;
  const colourOf = (/** @type {number} */ value) => {
    const at = clamp((value - low) / (high - low || 1), 0, 1) * (colours.length - 1);
    const [from, to] = [colours[Math.floor(at)], colours[Math.ceil(at)]];
    return along(from, minus(to, from), at % 1);
  };
  const pixels = new ImageData(side, side);
  values.forEach((value, at) => {
    pixels.data.set([...(value === null ? GAP_COLOUR : colourOf(value)), 255], 4 * at);
  });
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
}

/** The element round it sets its size, as `--image`.
 * @param {string} name what it is of @param {Row} values @param {Look} look */
export const image = (name, values, look) =>
  h("canvas.image", {
    width: look.side,
    height: look.side,
    role: "img",
    "aria-label": `${name}, as an image of ${look.side} by ${look.side} pixels`,
    after: (/** @type {HTMLCanvasElement} */ canvas) => paint(canvas, values, look),
  });

/** Red above 0 and blue below, on one scale for all of `rows`.
 * @param {number} side @param {Row[]} rows @returns {Look} */
export function signedLook(side, rows) {
  const most =
    rows
      .flat()
      .map(Number)
      .reduce((a, b) => Math.max(a, Math.abs(b)), 0) || 1;
  return { side, low: -most, high: most, colours: [BLUE, WHITE, RED] };
}

/** Nothing, unless the scene's rows are images. @param {string} name @param {Scene} scene
 * @param {Row} row with every feature */
export function rowImage(name, scene, row) {
  const format = imageFormatOf(scene);
  return format && image(name, row, format);
}

/** @param {Scene} scene @param {number} index */
export const pointImage = (scene, index) =>
  rowImage(`No. ${index + 1}`, scene, scene.points[index]);

/** Side by side, each above its caption. @param {[image: Child, caption: Child][]} figures */
export const imageRow = (figures) =>
  h(
    "div.images",
    null,
    figures.map(([shown, caption]) => h("figure", null, shown, h("figcaption", null, caption))),
  );
