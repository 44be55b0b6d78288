// Plots or charts of one size, in the rows and columns that make them largest.

import { argmin, range, same } from "../lib/values.js";
import { moved } from "./svg.js";
import { block, PLAIN, written } from "./text.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Body, Room} from "./sheet.js" */
/** What a panel is like with an area of some size: the room that it takes round that area, whether
 * all that it has can be shown, and its drawing, with the origin at the area's top left corner.
 * @typedef {{left: number, right: number, bottom: number, fits?: boolean, draw: () => Child}} Sized */
/** @typedef {{caption: string[], at: (width: number, height: number) => Sized}} Panel */

/** The least and the most width for each height, where the shape is free. */
export const ANY_SHAPE = [1.35, 2.2];
const GAP = { across: 16, down: 12, caption: 4 };
// The topmost tick reaches above the area.
const LEAST_TOP = 8;
const LEAST_AREA = 190 * 125;
const MOST_ROUNDS = 6;

/** @param {Panel[]} panels @param {number[]} shapes as `ANY_SHAPE` @param {Room} room */
export function grid(panels, shapes, room) {
  const grids = range(panels.length)
    .map((at) => at + 1)
    .filter((columns) => panels.length !== 4 || columns !== 3)
    .map((columns) => inColumns(panels, shapes, room, columns));
  const worth = grids.map(({ area, width, fits }) => area * width ** 2 * (fits ? 1 : 1e-6));
  return grids[argmin(worth.map((one) => -one))];
}

/** @param {Panel[]} panels @param {number[]} shapes @param {Room} room @param {number} columns
 * @returns {Body} */
function inColumns(panels, [narrowest, widest], room, columns) {
  const rows = Math.ceil(panels.length / columns);
  const cell = [
    (room.width + GAP.across) / columns - GAP.across,
    (room.height + GAP.down) / rows - GAP.down,
  ];
  const edge = { left: 0, right: 0, top: LEAST_TOP, bottom: 0 };
  /** Ticks and wrapped titles depend on the area's size, and that on the room that they leave. */
  function measured() {
    const across = Math.max(cell[0] - edge.left - edge.right, 40);
    const up = Math.max(cell[1] - edge.top - edge.bottom, 40);
    const [width, height] = [Math.min(across, up * widest), Math.min(up, across / narrowest)];
    const sized = panels.map(({ caption, at }) => ({
      ...at(width, height),
      words: block(caption, PLAIN, width),
    }));
    const before = { ...edge };
    for (const { left, right, bottom, words } of sized) {
      edge.left = Math.max(edge.left, Math.ceil(left));
      edge.right = Math.max(edge.right, Math.ceil(right));
      edge.top = Math.max(edge.top, words.height + GAP.caption);
      edge.bottom = Math.max(edge.bottom, Math.ceil(bottom));
    }
    return { width, height, sized, hasGrown: !same(before, edge) };
  }
  let { width, height, sized, hasGrown } = measured();
  for (let round = 1; hasGrown && round < MOST_ROUNDS; round++) {
    ({ width, height, sized, hasGrown } = measured());
  }
  const pitch = [
    edge.left + width + edge.right + GAP.across,
    edge.top + height + edge.bottom + GAP.down,
  ];
  const whole = { width: columns * pitch[0] - GAP.across, height: rows * pitch[1] - GAP.down };
  const isInside = whole.width <= room.width + 1 && whole.height <= room.height + 1;
  return {
    ...whole,
    area: panels.length * width * height,
    fits: isInside && width * height >= LEAST_AREA && sized.every(({ fits = true }) => fits),
    draw: () =>
      sized.map(({ draw, words }, at) =>
        moved(
          [(at % columns) * pitch[0] + edge.left, Math.floor(at / columns) * pitch[1] + edge.top],
          written(words, [0, -GAP.caption - words.height]),
          draw(),
        ),
      ),
  };
}
