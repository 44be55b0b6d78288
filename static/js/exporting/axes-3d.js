// The box of a 3-D view as the scene's camera sees it: its far walls, its ticks and its titles.

import { along, argmin, clamp, dot, extent, memoize, minus, range } from "../lib/values.js";
import { cameraOf } from "../plot/camera.js";
import { bandTicks } from "../plot/plotly.js";
import { unit } from "../plot/shapes.js";
import { LIGHT } from "../plot/styles.js";
import { planeOf } from "../scene/plane.js";
import { ticksOf } from "./axes.js";
import { line } from "./svg.js";
import { block, boxAround, centred, isClear, PLAIN, upright } from "./text.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Block, Box} from "./text.js" */
/** @typedef {ReturnType<typeof cubeOf> & {side: number, origin: number[], fits: boolean}} Cube */

// In sides of the cube. The whole of it is shown, however close the page's camera has come.
const DISTANCE = 3;
const DIAGONAL = Math.sqrt(3);
const UP = 1;
const GAP = 5;
const TICK_SPACING = 42;
const [SHRINKING, LEAST_SIDE] = [0.97, 80];

/** As large as it can be with its labels in an area. Plots that are compared share it.
 * @type {(scene: Scene, width: number, height: number) => Cube} */
export const cubeIn = memoize((scene, width, height) => {
  for (let side = Math.min(width, height); ; ) {
    const cube = cubeOf(scene, side, 0.45 * width);
    const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
      extent(cube.boxes.flatMap((box) => [box[axis], box[axis + 2]])),
    );
    const share = Math.min(width / (right - left), height / (bottom - top));
    if (share >= 1 || side <= LEAST_SIDE) {
      const origin = [(width - left - right) / 2, (height - top - bottom) / 2];
      return { ...cube, side, origin, fits: share >= 1 };
    }
    // The labels do not shrink with it, so it takes a few turns.
    side = Math.max(side * share * SHRINKING, LEAST_SIDE);
  }
});

/** @param {Scene} scene @param {number} side in pixels @param {number} widestTitle */
function cubeOf(scene, side, widestTitle) {
  const { view, equalUnits } = scene;
  const spans = view.map(([low, high]) => (equalUnits ? high - low : 1));
  // The axes go across, up and in depth. The camera's go across, in depth and up.
  const { x, y, z } = cameraOf(scene).eye;
  const towards = unit([x, z, y]);
  const level = Math.hypot(towards[0], towards[2]);
  const directions = [
    [-towards[2] / level, 0, towards[0] / level],
    [(-towards[0] * towards[1]) / level, level, (-towards[2] * towards[1]) / level],
    towards,
  ];
  /** @param {number[]} shares of the way along each axis */
  function seenAt(shares) {
    const offsets = shares.map((share, axis) => ((share - 0.5) * spans[axis]) / Math.max(...spans));
    const position = directions.map((direction) => dot(direction, offsets));
    const scale = (side * DISTANCE) / (DISTANCE - position[2]);
    const pixel = [scale * position[0], -scale * position[1]];
    return { position, pixel, nearness: position[2] / DIAGONAL };
  }
  const pixelAt = (/** @type {number[]} */ shares) => seenAt(shares).pixel;
  const far = towards.map((share) => Number(share < 0));
  const edges = range(3).map((axis) => outerEdge(axis, far, pixelAt));
  const ticks = edges.map(({ length }, axis) =>
    ticksOf(
      { range: view[axis], ...bandTicks(planeOf(scene).along[axis], view[axis]) },
      length / TICK_SPACING,
    ),
  );

  /** @type {{words: Block, middle: number[], box: Box, isUpright?: boolean}[]} */
  const labels = [];
  const isFree = (/** @type {Box} */ box) =>
    isClear(
      box,
      labels.map((one) => one.box),
      GAP,
    );
  /** The middle of a box that keeps `distance` from an edge.
   * @param {{width: number, height: number}} size @param {number[]} pixel @param {number[]} way */
  const beyond = ({ width, height }, pixel, way, distance = GAP) =>
    along(pixel, way, distance + dot(way.map(Math.abs), [width / 2, height / 2]));
  edges.forEach(({ at, outwards }, axis) => {
    for (const { share, words } of ticks[axis]) {
      const middle = beyond(words, at(share), outwards);
      const box = boxAround(words, middle);
      if (isFree(box)) labels.push({ words, middle, box });
    }
  });
  planeOf(scene).titles.forEach((name, axis) => {
    const [{ at, outwards }, isUpright] = [edges[axis], axis === UP];
    const words = block(name, PLAIN, isUpright ? 1.2 * side : widestTitle);
    const size = isUpright ? { width: words.height, height: words.width } : words;
    const reaches = ticks[axis].map(({ words }) =>
      dot(outwards.map(Math.abs), [words.width, words.height]),
    );
    const start = along(at(0.5), outwards, Math.max(0, ...reaches) + 2 * GAP);
    // Beside a slanting edge, it is the title's corner that comes nearest.
    let middle = [size.width, size.height].map(
      (length, way) => start[way] + (length / 2) * clamp(3 * outwards[way], -1, 1),
    );
    while (!isFree(boxAround(size, middle))) middle = along(middle, outwards, GAP);
    labels.push({ words, middle, box: boxAround(size, middle), isUpright });
  });

  /** Lines across the far wall that is square to an axis. @param {number} axis */
  const wall = (axis) =>
    [1, 2].map((turn) => {
      const [marked, running] = [(axis + turn) % 3, (axis + 3 - turn) % 3];
      const lineAt = (/** @type {number} */ share) =>
        [0, 1].map((end) => pixelAt(far.with(marked, share).with(running, end)));
      return [
        ticks[marked].map(({ share }) => line(lineAt(share), LIGHT.rule, 0.7)),
        [0, 1].map((share) => line(lineAt(share), LIGHT.soft, 0.8)),
      ];
    });
  const corners = range(8).map((bits) => pixelAt(range(3).map((axis) => (bits >> axis) & 1)));
  return {
    boxes: [...labels.map(({ box }) => box), ...corners.map((pixel) => [...pixel, ...pixel])],
    seen: (/** @type {number[]} */ place) =>
      seenAt(view.map(([low, high], axis) => (place[axis] - low) / (high - low))),
    walls: () => range(3).map(wall),
    labels: () =>
      labels.map(({ words, middle, box, isUpright }) =>
        isUpright ? upright(words, [box[0], middle[1]]) : centred(words, middle),
      ),
  };
}

/** The edge along an axis that carries its labels: of the two on the outline, the lower one, or
 * for the upright axis the left one.
 * @param {number} axis @param {number[]} far the corner @param {(shares: number[]) => number[]} pixelAt */
function outerEdge(axis, far, pixelAt) {
  const edges = [1, 2].map((turn) => {
    const other = (axis + turn) % 3;
    return (/** @type {number} */ share) =>
      pixelAt(far.with(other, 1 - far[other]).with(axis, share));
  });
  const at = edges[argmin(edges.map((edge) => (axis === UP ? edge(0.5)[0] : -edge(0.5)[1])))];
  const step = minus(at(1), at(0));
  const length = Math.hypot(...step);
  const normal = length ? unit([-step[1], step[0]]) : [0, 1];
  const outwards = dot(normal, at(0.5)) < 0 ? minus([0, 0], normal) : normal;
  return { at, length, outwards };
}
