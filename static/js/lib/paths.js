// Paths in the plane, as lists of vertices.

import { along, clamp, distance, dot, minus, same } from "./values.js";

/** @param {number[][]} path */
export const isLoop = (path) => path.length > 2 && same(path[0], path.at(-1));

/** Whether an edge has no length. @param {number[][]} path */
export const hasRepeats = (path) => path.some((vertex, at) => same(vertex, path[at - 1]));

/** Above 0 if `place` lies to the left of the way from `start` along `step`.
 * @param {number[]} start @param {number[]} step @param {number[]} place */
const leftOf = (start, step, place) =>
  step[0] * (place[1] - start[1]) - step[1] * (place[0] - start[0]);

/** As `is_on_left` in evaluation/drawn.py, which explains it.
 * @param {number[][]} path @returns {(place: number[]) => boolean} */
export function leftSideOf(path) {
  const edges = path.slice(1).map((end, at) => minus(end, path[at]));
  const heights = path.map((vertex) => leftOf(path[0], edges[0], vertex));
  const isOpen = !isLoop(path);
  const rise = leftOf([0, 0], edges[0], edges[edges.length - 1]);
  if (isOpen) heights[edges.length] = (rise || heights[edges.length] || 1) * Infinity;
  return (place) => {
    const level = leftOf(path[0], edges[0], place);
    let isLeft = isOpen && level > 0;
    edges.forEach((edge, at) => {
      const endsAbove = heights[at + 1] >= level;
      const spans = heights[at] >= level !== endsAbove;
      if (spans && leftOf(path[at], edge, place) < 0 === endsAbove) isLeft = !isLeft;
    });
    return isLeft;
  };
}

/** @param {number[]} place @param {number[]} start @param {number[]} end */
export function distanceToEdge(place, start, end) {
  const edge = minus(end, start);
  const share = clamp(dot(minus(place, start), edge) / dot(edge, edge) || 0, 0, 1);
  return distance(place, along(start, edge, share));
}

/** Douglas and Peucker's method: no vertex that goes is further than `tolerance` from what stays.
 * @param {number[][]} path @param {number} tolerance @returns {number[][]} */
export function simplified(path, tolerance) {
  const [start, end] = [path[0], path[path.length - 1]];
  const gaps = path.map((vertex) => distanceToEdge(vertex, start, end));
  const at = gaps.reduce((worst, gap, other) => (gap > gaps[worst] ? other : worst), 0);
  if (gaps[at] <= tolerance) return [start, end];
  const [before, after] = [path.slice(0, at + 1), path.slice(at)];
  return [...simplified(before, tolerance), ...simplified(after, tolerance).slice(1)];
}

/** The part of `start` + t · `step`, for t in `span`, that is within a box. Null if there is none.
 * @param {number[]} start @param {number[]} step @param {number[]} span
 * @param {number[][]} box a low and a high value for each axis */
export function segmentInBox(start, step, span, box) {
  let [from, to] = span;
  for (const [axis, [low, high]] of box.entries()) {
    if (step[axis]) {
      const ends = [low, high].map((end) => (end - start[axis]) / step[axis]);
      [from, to] = [Math.max(from, Math.min(...ends)), Math.min(to, Math.max(...ends))];
    } else if (start[axis] < low || start[axis] > high) return null;
  }
  return from < to ? [from, to].map((t) => along(start, step, t)) : null;
}
