// A small scatter plot of every pair of features. A click puts that pair on the axes.

import { h, isNewTo } from "../lib/dom.js";
import { extent, range } from "../lib/values.js";
import { contextOf } from "../plot/canvas.js";
import { scatteredPlace } from "../plot/piles.js";
import { FONT, lookOf, palette } from "../plot/styles.js";
import { withAxes } from "../scene/axes.js";
import { planeOf } from "../scene/plane.js";
import { store } from "../state/state.js";

/** @import {Scene} from "../scene/format.js" */

const SIDE = 232;
// The least that the last row leaves for its name.
const NAME_ROOM = 44;
const MOST_FEATURES = 13;
const MOST_NAMED = 6;
const MOST_DOTS = 24_000;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** @param {number} cells along a side */
const cellSide = (cells) => Math.min(SIDE / cells, (SIDE - NAME_ROOM) / (cells - 1));

/** The names stand on the diagonal, and the plots below it.
 * @param {Scene} scene */
export function pairsMatrix(scene) {
  const cells = Math.min(scene.features.length, MOST_FEATURES);
  const side = cellSide(cells);
  const pairAt = (/** @type {MouseEvent} */ { offsetX, offsetY }) => {
    const [column, row] = [offsetX, offsetY].map((offset) => Math.floor(offset / side));
    return column >= 0 && column < row && row < cells ? [column, row] : null;
  };
  return h("canvas.pairs", {
    role: "img",
    "aria-label": "Every pair of features. The menus above choose among them.",
    // The first row holds only a name, at its foot.
    style: `width: ${SIDE}px; height: ${cells * side}px; --blank: ${side - 16}px`,
    onclick(/** @type {MouseEvent} */ event) {
      const pair = pairAt(event);
      if (pair) store.commit(withAxes(store.scene, pair));
    },
    onpointermove(/** @type {MouseEvent} */ event) {
      const names = pairAt(event)?.map((feature) => nameWithBands(scene, feature));
      /** @type {HTMLElement} */ (event.currentTarget).title = names?.join(" against ") ?? "";
    },
    after(/** @type {HTMLCanvasElement} */ canvas) {
      // It need not follow a gesture.
      const { features, points, labels, classes } = store.settled;
      const axes = planeOf(store.settled).features;
      const inputs = [features, points, labels, classes, axes, palette()];
      if (isNewTo(canvas, inputs)) paint(canvas, store.settled, cells);
    },
  });
}

/** There is no room to write them on a cell. @param {Scene} scene @param {number} feature */
function nameWithBands({ features, categories }, feature) {
  const names = categories[feature];
  if (!names) return features[feature];
  const listed = names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), "…"] : names;
  return `${features[feature]} (${listed.join(", ")})`;
}

/** @param {CanvasRenderingContext2D} context @param {string} text @param {number} room */
function fitted(context, text, room) {
  const letters = [...text];
  let shown = text;
  while (context.measureText(shown).width > room && letters.pop()) shown = `${letters.join("")}…`;
  return shown;
}

/** @param {HTMLCanvasElement} canvas @param {Scene} scene @param {number} cells along a side */
function paint(canvas, scene, cells) {
  const [{ features, points, labels, classes }, axes] = [scene, planeOf(scene).features];
  const side = cellSide(cells);
  canvas.width = Math.round(SIDE * devicePixelRatio);
  canvas.height = Math.round(cells * side * devicePixelRatio);
  const context = contextOf(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  const [inset, dot] = cells > 5 ? [2.5, 1] : [5, 1.8];
  const share = MOST_DOTS / ((points.length * cells * (cells - 1)) / 2);
  // Taking every n-th row could miss a class if classes alternate. Golden-ratio steps never repeat.
  const sample = range(points.length).filter((index) => (index * GOLDEN_RATIO) % 1 < share);
  const offsets = range(cells).map((feature) => {
    const plane = planeOf({ ...scene, plane: null, axes: [feature] });
    const values = sample.map((index) => scatteredPlace(plane, points[index], index)[0]);
    const [low, high] = extent(values);
    return values.map((value) => inset + (side - 2 * inset) * ((value - low) / (high - low) || 0));
  });

  context.font = `10px ${FONT}`;
  for (const row of range(cells)) {
    context.fillStyle = axes.includes(row) ? palette().ink : palette().soft;
    // The last names have little room, so they wrap where the cell is tall enough.
    const room = SIDE - row * side - 4;
    const wraps = side > 36 && context.measureText(features[row]).width > room;
    const lines = wraps ? features[row].split(/[ _]/).slice(0, 3) : [features[row]];
    lines.forEach((line, at) => {
      const y = (row + 1) * side - 5 - 11 * (lines.length - 1 - at);
      context.fillText(fitted(context, line, room), row * side + 3, y);
    });
    for (const column of range(row)) {
      const [left, bottom] = [column * side, (row + 1) * side];
      sample.forEach((index, at) => {
        context.fillStyle = lookOf(classes[labels[index]]).colour;
        context.fillRect(
          left + offsets[column][at] - dot / 2,
          bottom - offsets[row][at] - dot / 2,
          dot,
          dot,
        );
      });
      const chosen = axes.includes(column) && axes.includes(row);
      context.strokeStyle = chosen ? palette().ink : palette().rule;
      context.lineWidth = chosen ? 1.5 : 1;
      context.strokeRect(left + 1, bottom - side + 1, side - 2, side - 2);
    }
  }
}
