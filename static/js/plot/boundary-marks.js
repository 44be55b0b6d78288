// The user's own boundary on a plot: a line with the colour of the class on each side of it.

import { isLoop, segmentInBox } from "../lib/paths.js";
import { along, argmin, distance, dot, memoize, minus, range, sum } from "../lib/values.js";
import { boundaryOf, takerAmong } from "../scene/boundary.js";
import { shortName } from "./labels.js";
import { unit } from "./shapes.js";
import { lookOf } from "./styles.js";

/** @import {Boundary, Scene} from "../scene/format.js" */
/** @import {Frame} from "./frame.js" */
/** @import {Mark} from "./shapes.js" */
/** A stretch of a line, in pixels, with the same class along each side.
 * @typedef {{path: number[][], sides: number[]}} Stretch */

const BAND = 5;
const [SHORTEST_NAMED, LONGEST_NAME] = [100, 14];
// In pixels: how often the two sides are looked at, and how far from the line.
const [STEP, ASIDE] = [4, 0.05];

/** @param {Scene} scene @param {Frame} frame @returns {Mark[]} */
export function boundaryMarks(scene, frame) {
  const boundary = boundaryOf(scene);
  return boundary ? marksOf(boundary, scene.classes, frame) : [];
}

const marksOf = memoize(
  /** @param {Boundary} boundary @param {Scene["classes"]} classes @param {Frame} frame */
  (boundary, classes, frame) => {
    const takerOf = takerAmong(boundary.lines);
    const labelAt = (/** @type {number[]} */ pixel) =>
      boundary.lines[takerOf(frame.exactPlace(pixel))]?.label ?? boundary.rest;
    const all = boundary.lines.flatMap(({ path }) => stretches(edgesInView(path, frame), labelAt));
    const dividing = all.filter(({ sides }) => sides[0] !== sides[1]);
    /** @type {Mark[]} */
    const marks = [
      ...all
        .filter((one) => !dividing.includes(one))
        .map(({ path }) => ({ path, dashed: true, opacity: 0.35 })),
      ...dividing.flatMap(({ path, sides }) =>
        sides.map((label, side) => ({
          path: shifted(path, ((side ? -1 : 1) * BAND * frame.size) / 2),
          colour: lookOf(classes[label]).colour,
          width: BAND,
          opacity: 0.6,
        })),
      ),
      ...dividing.map(({ path }) => ({ path, width: 1.4, label: "Your boundary" })),
      ...dividing.flatMap((stretch) => sideNames(stretch, classes, frame)),
    ];
    return marks;
  },
);

/** So that the sides can be told apart without colour. They stand by the stretch's longest edge.
 * @param {Stretch} stretch @param {Scene["classes"]} classes @param {Frame} frame @returns {Mark[]} */
function sideNames({ path, sides }, classes, frame) {
  const lengths = path.slice(1).map((end, at) => distance(end, path[at]));
  if (sum(lengths) < SHORTEST_NAMED * frame.size) return [];
  const longest = argmin(lengths.map((length) => -length));
  const [start, end] = path.slice(longest);
  // Handles are in the middle.
  const [foot, across] = [along(start, minus(end, start), 0.2), normal(start, end)];
  return sides.map((label, side) => {
    const text = shortName(classes[label].name, LONGEST_NAME);
    const [halfWidth, halfHeight] = [0.33 * text.length * frame.font, 0.6 * frame.font];
    const gap = 2 * BAND * frame.size + dot(across.map(Math.abs), [halfWidth, halfHeight]);
    const { colour } = lookOf(classes[label]);
    return { path: [along(foot, across, side ? -gap : gap)], text, colour, small: true };
  });
}

/** In pixels, with the ends of an open path running on. @param {number[][]} path @param {Frame} frame */
function edgesInView(path, frame) {
  const pixels = path.map((place) => frame.pixel(place));
  if (path.length === 1) pixels.push(along(pixels[0], [0, 1], 1));
  const reach = isLoop(path) ? 0 : Infinity;
  return pixels.slice(1).flatMap((end, at) => {
    const span = [at ? 0 : -reach, at === pixels.length - 2 ? 1 + reach : 1];
    const edge = segmentInBox(pixels[at], minus(end, pixels[at]), span, frame.box);
    return edge ? [edge] : [];
  });
}

/** @param {number[]} from @param {number[]} to */
function normal(from, to) {
  const [x, y] = unit(minus(to, from));
  return [y, -x];
}

/** @param {number[][][]} edges @param {(pixel: number[]) => number} labelAt */
function stretches(edges, labelAt) {
  /** @type {Stretch[]} */
  const found = [];
  for (const [start, end] of edges) {
    const [edge, across] = [minus(end, start), normal(start, end)];
    const count = Math.ceil(Math.hypot(...edge) / STEP);
    for (const step of range(count)) {
      const [from, middle, to] = [0, 0.5, 1].map((t) => along(start, edge, (step + t) / count));
      const sides = [ASIDE, -ASIDE].map((aside) => labelAt(along(middle, across, aside)));
      const last = found.at(-1);
      const goesOn =
        last?.sides.every((label, side) => label === sides[side]) &&
        distance(last.path[last.path.length - 1], from) < 1;
      if (!last || !goesOn) found.push({ path: [from, to], sides });
      else if (step) last.path[last.path.length - 1] = to;
      else last.path.push(to);
    }
  }
  return found;
}

/** @param {number[][]} path @param {number} distance to the side of `normal` */
const shifted = (path, distance) =>
  path.map((vertex, at) => {
    const normals = [at - 1, at].map((from) =>
      path[from] && path[from + 1] ? normal(path[from], path[from + 1]) : [0, 0],
    );
    return along(vertex, unit(along(normals[0], normals[1], 1)), distance);
  });
