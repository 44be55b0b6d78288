// Finds clear spots on a plot: off the points and lines if it can, and never on what it has placed.

import { segmentInBox } from "../lib/paths.js";
import { along, minus } from "../lib/values.js";

/** @import {Frame} from "./frame.js" */
/** @typedef {{corner: number[], sides: number[]}} Box */
/** @typedef {Box & {spot: number[], gap: number}} Placed */

/** How bad it is to cover a cell of each. */
export const WEIGHTS = { point: 30, boundary: 10, line: 2 };

const CELL = 4;
const EDGE = 3;
// What a pixel of gap costs, and the last spot as against the first.
const [FAR, LATE] = [0.25, 12];
// From a spot to its box, the best first.
const SIDES = [
  [1, 0],
  [1, -1],
  [0, -1],
  [-1, 0],
  [-1, -1],
  [1, 1],
  [0, 1],
  [-1, 1],
];

export class Room {
  /** @type {Set<Box>} */
  taken = new Set();
  #frame;
  #columns;
  #rows;
  #cells;

  /** @param {Frame} frame */
  constructor(frame) {
    this.#frame = frame;
    this.#columns = cellOf(frame.right) + 1;
    this.#rows = cellOf(frame.bottom) + 1;
    this.#cells = new Uint8Array(this.#columns * this.#rows);
  }

  /** @param {number[]} centre @param {number} radius @param {number} weight */
  addDot([x, y], radius, weight) {
    const [left, right] = [Math.max(cellOf(x - radius), 0), cellOf(x + radius)];
    const bottom = Math.min(cellOf(y + radius), this.#rows - 1);
    for (let row = Math.max(cellOf(y - radius), 0); row <= bottom; row++) {
      for (let column = left; column <= right && column < this.#columns; column++) {
        const at = row * this.#columns + column;
        this.#cells[at] = Math.max(this.#cells[at], weight);
      }
    }
  }

  /** @param {number[][]} path @param {number} weight */
  addLine(path, weight) {
    for (const pixel of stepsAlong(path, CELL, this.#frame)) this.addDot(pixel, 0, weight);
  }

  /** Takes the clearest box that is one of `gaps` from one of `spots`, or with a gap of 0 on it.
   * @param {number[]} sides @param {number[][]} spots the best first @param {number[]} gaps
   * @returns {Placed | null} */
  place(sides, spots, gaps, mostCover = Infinity) {
    /** @type {Placed | null} */
    let best = null;
    let least = Infinity;
    for (const [rank, spot] of spots.entries()) {
      for (const gap of gaps) {
        const price = (FAR * gap) / this.#frame.size + (LATE * rank) / spots.length;
        for (const side of gap ? SIDES : [[0, 0]]) {
          if (price >= least) break;
          const reach = gap / (Math.hypot(...side) || 1);
          const left = spot[0] + side[0] * reach + ((side[0] - 1) * sides[0]) / 2;
          const top = spot[1] + side[1] * reach + ((side[1] - 1) * sides[1]) / 2;
          const cover = this.#cover(left, top, sides) + this.#crossed(spot, side, reach);
          if (cover > mostCover || price + cover >= least) continue;
          [best, least] = [{ corner: [left, top], sides, spot, gap }, price + cover];
        }
      }
    }
    if (best) this.taken.add(best);
    return best;
  }

  /** What lies in the gap, where a line may lead to the label. The spot's own mark does not count.
   * @param {number[]} spot @param {number[]} side @param {number} reach */
  #crossed(spot, side, reach) {
    let total = 0;
    for (let far = 3 * CELL * this.#frame.size; far < reach; far += CELL) {
      const [x, y] = along(spot, side, far);
      if (this.#isTaken(x, y, x, y)) return Infinity;
      total += this.#cells[cellOf(y) * this.#columns + cellOf(x)] ?? 0;
    }
    return total;
  }

  /** @param {number} left @param {number} top @param {number[]} sides */
  #cover(left, top, [width, height]) {
    const [right, bottom, frame] = [left + width, top + height, this.#frame];
    if (!frame.holds([left, top], -EDGE) || !frame.holds([right, bottom], -EDGE)) return Infinity;
    if (this.#isTaken(left, top, right, bottom)) return Infinity;
    const [first, last] = [cellOf(left), cellOf(right)];
    let total = 0;
    for (let row = cellOf(top); row <= cellOf(bottom); row++) {
      for (let at = first; at <= last; at++) total += this.#cells[row * this.#columns + at];
    }
    return total;
  }

  /** @param {number} left @param {number} top @param {number} right @param {number} bottom */
  #isTaken(left, top, right, bottom) {
    for (const { corner, sides } of this.taken) {
      const isBeside = right <= corner[0] || corner[0] + sides[0] <= left;
      if (!isBeside && bottom > corner[1] && corner[1] + sides[1] > top) return true;
    }
    return false;
  }
}

/** @param {number} pixel */
const cellOf = (pixel) => Math.floor(pixel / CELL);

/** Evenly spaced pixels along the part of a path that is within the axes.
 * @param {number[][]} path @param {number} pitch @param {Frame} frame */
export function stepsAlong(path, pitch, frame) {
  const steps = [];
  let ahead = pitch / 2;
  for (let at = 1; at < path.length; at++) {
    const [from, to] = [path[at - 1], path[at]];
    // After a deep zoom, a line may be millions of pixels long.
    const isWhole = frame.holds(from) && frame.holds(to);
    const edge = isWhole ? [from, to] : segmentInBox(from, minus(to, from), [0, 1], frame.box);
    if (!edge) continue;
    const [x, y] = edge[0];
    const [across, down] = [edge[1][0] - x, edge[1][1] - y];
    const length = Math.sqrt(across ** 2 + down ** 2) || 0;
    for (; ahead < length; ahead += pitch) {
      steps.push([x + (ahead / length) * across, y + (ahead / length) * down]);
    }
    ahead -= length;
  }
  return steps;
}

/** Pixels inside a region, the furthest from its edges first.
 * @param {number[][][]} rings in pixels @param {Frame} frame */
export function spotsInside(rings, frame) {
  const pitch = Math.max(...frame.lengths) / 60;
  const [columns, rows] = frame.lengths.map((length) => Math.floor(length / pitch));
  /** Where the rings cross the middle of each row. @type {number[][]} */
  const crossings = Array.from({ length: rows }, () => []);
  for (const ring of rings) {
    const cells = ring.map(([x, y]) => [
      (x - frame.left) / pitch - 0.5,
      (y - frame.top) / pitch - 0.5,
    ]);
    for (let at = 1; at < cells.length; at++) {
      const [[x, y], [toX, toY]] = [cells[at - 1], cells[at]];
      const end = Math.min(Math.max(y, toY), rows);
      for (let row = Math.max(Math.ceil(Math.min(y, toY)), 0); row < end; row++) {
        crossings[row].push(x + ((row - y) * (toX - x)) / (toY - y));
      }
    }
  }
  const depths = crossings.map((xs) =>
    Array.from({ length: columns }, (_, column) =>
      xs.filter((x) => x < column).length % 2 ? Infinity : 0,
    ),
  );
  const inside = depths.flatMap((line, row) =>
    line.flatMap((depth, at) => (depth ? [[at, row]] : [])),
  );
  // A cell is one deeper than its shallowest neighbour: one pass down, and one back up.
  for (const way of [-1, 1]) {
    for (const [column, row] of way < 0 ? inside : inside.toReversed()) {
      const beside = Math.min(depths[row][column + way] ?? 0, depths[row + way]?.[column] ?? 0);
      depths[row][column] = Math.min(depths[row][column], beside + 1);
    }
  }
  return inside
    .sort((a, b) => depths[b[1]][b[0]] - depths[a[1]][a[0]])
    .map((cell) => along([frame.left + pitch / 2, frame.top + pitch / 2], cell, pitch));
}
