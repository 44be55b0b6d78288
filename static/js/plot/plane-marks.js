// What a picture of many features adds to a plot: a box round each point where it is not faithful,
// arrows for the main features of its plane, and where a dragged point will land.

import { segmentInBox } from "../lib/paths.js";
import { along, argmin, distance, extent, minus, same } from "../lib/values.js";
import { training } from "../scene/training.js";
import { dotRadius, hasSameNumbering, pixelsOf } from "./dots.js";
import { labelAt } from "./label-at.js";
import { shortName, widthOf } from "./labels.js";
import { arc, arrow, fontOf, rectangle, unit } from "./shapes.js";
import { LIGHT, styleOf } from "./styles.js";

/** @import {Explained, Mapped} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {PlanesAnswer} from "../client/planes.js" */
/** @import {Scene} from "../scene/format.js" */
/** @import {Frame} from "./frame.js" */
/** @import {Mark} from "./shapes.js" */

// In pixels.
const [BOX_GAP, TEST_BOX, ARROW, SLIM_ARROW, LANDING] = [3, 16, 52, 34, 7];
// More than this would slow a drag, and go until it ends.
const MOST_BOXES_IN_A_DRAG = 200;
const LONGEST_NAME = 20;

/** Positions in the scene of the points that lie on another colour than the model's label for them,
 * each with that label. It would tell of an error, so it goes when errors are hidden.
 * @param {Scene} scene @param {Answer<PlanesAnswer> | null} answer */
export function unfaithfulIn(scene, answer) {
  if (!answer || scene.hide.errors || !hasSameNumbering(answer.asked.scene, scene)) return [];
  return listed(answer);
}

/** @type {WeakMap<object, {index: number, label: string | null}[]>} */
const lists = new WeakMap();

/** @param {Answer<PlanesAnswer>} answer */
function listed({ data, asked }) {
  const known = lists.get(data);
  if (known) return known;
  const [{ unfaithful = [], decided = [] }] = data.planes;
  const { indices, tested } = training(asked.scene);
  const list = unfaithful.map((row, at) => ({
    index: indices[row] ?? tested[row - indices.length],
    label: decided[at],
  }));
  lists.set(data, list);
  return list;
}

/** Each box has the colour that should be under its point. Boxes that would coincide are one.
 * Dense points would hide them, so as many as fit side by side are outlined over the points too.
 * @param {Scene} scene @param {Answer<PlanesAnswer> | null} answer @param {Frame} frame
 * @returns {{under: Mark[], over: Mark[]}} */
export function unfaithfulBoxes(scene, answer, frame, isMoving = false) {
  const points = unfaithfulIn(scene, answer);
  if (!points.length || (isMoving && points.length > MOST_BOXES_IN_A_DRAG))
    return { under: [], over: [] };
  const [pixels, half] = [pixelsOf(scene, frame), dotRadius(scene, frame) + BOX_GAP * frame.size];
  const cellOf = (/** @type {number} */ index) =>
    String(pixels[index].map((value) => Math.round(value / half)));
  const shown = points.filter(({ index }) => frame.holds(pixels[index]));
  const distinct = [...new Map(shown.map((one) => [cellOf(one.index), one])).values()];
  /** @type {typeof shown} */
  const apart = [];
  for (const one of distinct) {
    const [x, y] = pixels[one.index];
    const isClear = apart.every(
      ({ index }) =>
        Math.max(Math.abs(pixels[index][0] - x), Math.abs(pixels[index][1] - y)) > 2 * half,
    );
    if (isClear) apart.push(one);
  }
  /** @param {typeof shown} some */
  const boxes = (some) => some.map(({ index, label }) => box(scene, label, pixels[index], half));
  return {
    under: boxes(distinct),
    over: boxes(apart).map((mark) => ({ ...mark, fill: 0, width: 1.2, opacity: 1 })),
  };
}

/** A test point that was typed, tried or taken from a point need not be in a tilted plane, so it
 * too can lie on another colour than its label's.
 * @param {Scene} scene @param {Answer<Mapped> | null} map @param {Answer<Explained> | null} explained
 * @param {Frame} frame @returns {Mark[]} */
export function testPointBox(scene, map, explained, frame) {
  const [{ query }, { plane }] = [scene, frame];
  if (!scene.plane || !query || !map || !same(explained?.asked.scene.query, query)) return [];
  const place = plane.placeOf(query);
  const [label, drawn] = [explained?.data.label, labelAt(map.data, place)];
  if (label === undefined || drawn === undefined || label === drawn) return [];
  // In the plane, they differ only by the width of the boundary's line.
  if (same(plane.rowAt(place, query), query)) return [];
  const decision = label === null ? "rejected" : `decided as ${shortName(label, LONGEST_NAME)}`;
  const mark = box(scene, label, frame.pixel(place), TEST_BOX * frame.size);
  return [{ ...mark, width: 1.6, opacity: 1, label: `Off the plane: ${decision}` }];
}

/** @param {Scene} scene @param {string | null} label @param {number[]} middle @param {number} half
 * @returns {Mark} */
const box = (scene, label, middle, half) => ({
  path: rectangle(minus(middle, [half, half]), [2 * half, 2 * half]),
  colour: label === null ? LIGHT.soft : styleOf(scene, label).colour,
  ...{ fill: 0.22, width: 0.8, opacity: 0.75 },
});

/** From the point in hand to a ring at its row's own place, unless that is under it.
 * @param {import("./canvas.js").InHand} inHand @param {Scene} scene @param {Frame} frame
 * @returns {Mark[]} */
export function landingMarks(inHand, scene, frame) {
  if (!inHand) return [];
  const [from, to] = [frame.pixel(inHand.place), pixelsOf(scene, frame)[inHand.index]];
  const [radius, way] = [LANDING * frame.size, unit(minus(to, from))];
  if (distance(from, to) < 2 * radius) return [];
  const side = to[1] < from[1] - frame.font ? -1 : 1;
  return [
    { path: [along(from, way, radius), along(to, way, -radius)], width: 1.4, dashed: true },
    { path: arc(to, radius), width: 1.8 },
    { path: [along(to, [0, side], 2.4 * radius)], text: "lands here", small: true },
  ];
}

/** They start together, in the corner that has the fewest points.
 * @param {Scene} scene @param {Frame} frame @returns {Mark[]} */
export function featureArrows(scene, frame) {
  const arrows = scene.plane?.arrows ?? [];
  if (!arrows.length || frame.isTiny || scene.classifiers.length > 1) return [];
  const steps = arrows.map(({ step }) => step.map((value, axis) => value * frame.scale[axis]));
  const longest = Math.max(...steps.map((step) => Math.hypot(...step))) || 1;
  const length = (frame.isSlim ? SLIM_ARROW : ARROW) * frame.size;
  const named = namesAt(
    arrows
      .map(({ name }, at) => ({ name, tip: along([0, 0], steps[at], length / longest) }))
      // A shorter one would be all head.
      .filter(({ tip }) => Math.hypot(...tip) > length / 3),
    frame,
  );
  const reach = named.flatMap(({ tip, middle, half }) => [
    tip,
    ...[-1, 1].map((side) => along(middle, half, side)),
  ]);
  const start = emptiestCorner([[0, 0], ...reach], pixelsOf(scene, frame), frame);
  const look = { colour: LIGHT.soft, small: true };
  const at = (/** @type {number[]} */ offset) => along(start, offset, 1);
  return named.flatMap(({ text, tip, edge, middle }) => [
    ...arrow(start, at(tip), frame, look),
    ...(distance(tip, edge) > frame.font
      ? [{ path: [at(tip), at(edge)], colour: LIGHT.soft, width: 0.6 }]
      : []),
    { path: [at(middle)], text, ...look },
  ]);
}

/** Each name goes beside its arrow's tip, below the one before it on that side, and beyond any other
 * arrow at that height. `edge` is its nearer end.
 * @param {{name: string, tip: number[]}[]} arrows @param {Frame} frame */
function namesAt(arrows, frame) {
  const lowest = [-Infinity, -Infinity];
  return arrows
    .toSorted((a, b) => a.tip[1] - b.tip[1])
    .map(({ name, tip }) => {
      const [text, side] = [shortName(name, LONGEST_NAME), Number(tip[0] >= 0)];
      const half = [widthOf(text, fontOf(frame, true)) / 2 + 3 * frame.size, 0.6 * frame.font];
      lowest[side] = Math.max(tip[1] + unit(tip)[1] * half[1], lowest[side] + 2 * half[1]);
      const [y, way] = [lowest[side], side ? 1 : -1];
      const line = [
        [-Infinity, Infinity],
        [y - 1.5 * half[1], y + 1.5 * half[1]],
      ];
      const crossed = arrows.flatMap((one) => segmentInBox([0, 0], one.tip, [0, 1], line) ?? []);
      const edge = [way * Math.max(...[tip, ...crossed].map(([x]) => way * x)), y];
      return { text, tip, half, edge, middle: along(edge, [way, 0], half[0]) };
    });
}

/** Where the arrows start. @param {number[][]} reach from there, of all that is drawn
 * @param {number[][]} pixels of the points @param {Frame} frame */
function emptiestCorner(reach, pixels, frame) {
  const [across, down] = [
    [frame.left, frame.right],
    [frame.bottom, frame.top],
  ].map((ends, axis) => {
    const [back, on] = extent(reach.map((one) => one[axis]));
    const [first, last] = extent(ends);
    return ends.map((end) => {
      const start = end === first ? first + frame.font - back : last - frame.font - on;
      return { start, holds: (/** @type {number} */ at) => start + back < at && at < start + on };
    });
  });
  const corners = down.flatMap((y) => across.map((x) => [x, y]));
  const counts = corners.map(
    ([x, y]) => pixels.filter((at) => x.holds(at[0]) && y.holds(at[1])).length,
  );
  return corners[argmin(counts)].map(({ start }) => start);
}
