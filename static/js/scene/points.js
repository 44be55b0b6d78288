// Changes to the points. Each takes a scene and gives another.

import { argmin, hash, pick, range, same } from "../lib/values.js";
import { numberedRows } from "./cells.js";
import { usesTruth } from "./classifiers.js";
import { typicalRow } from "./columns.js";
import { isTilted, planeOf, restOf } from "./plane.js";
import { withRowsInView } from "./view.js";

/** @import {Cell, Row, Scene} from "./format.js" */

/** Off the axes, new points lie in the slice, or else at their class's mean.
 * @param {Scene} scene @param {number[][]} places @param {number} label @returns {Scene} */
export function withPoints(scene, places, label) {
  const [plane, rest] = [planeOf(scene), restOf(scene, label)];
  return {
    ...scene,
    points: [...scene.points, ...places.map((place) => plane.rowAt(place, rest))],
    labels: [...scene.labels, ...places.map(() => label)],
    held: [...scene.held, ...places.map(() => false)],
  };
}

/** @param {Scene} scene @param {number} index @param {Cell[]} place
 * @param {Row} from the point as it was before the drag @returns {Scene} */
export function withPointAt(scene, index, place, from = scene.points[index]) {
  const row = planeOf(scene).movedTo(from, place);
  // A drag within a band changes nothing.
  return same(row, scene.points[index])
    ? scene
    : { ...scene, points: scene.points.with(index, row) };
}

/** With some of a point's values typed in, and the point in view.
 * @param {Scene} scene @param {number} index @param {number[]} features @param {Cell[]} values */
export function withPointValues(scene, index, features, values) {
  const row = scene.points[index].map((old, feature) =>
    features.includes(feature) ? values[features.indexOf(feature)] : old,
  );
  return withRowsInView({ ...scene, points: scene.points.with(index, row) }, [row]);
}

/** @param {Scene} scene @param {(index: number) => boolean} goes @returns {Scene} */
export function withoutPoints(scene, goes) {
  const kept = range(scene.points.length).filter((index) => !goes(index));
  return {
    ...scene,
    points: pick(scene.points, kept),
    labels: pick(scene.labels, kept),
    groups: scene.groups.filter((_, index) => !goes(index)),
    held: pick(scene.held, kept),
  };
}

/** @param {Scene} scene @param {(index: number) => boolean} chosen @param {number} label
 * @returns {Scene} */
export function relabelled(scene, chosen, label) {
  return { ...scene, labels: scene.labels.map((old, index) => (chosen(index) ? label : old)) };
}

/** With no points. The distributions go too, unless a plot uses them.
 * @param {Scene} scene @returns {Scene} */
export function cleared(scene) {
  return {
    ...withoutPoints(scene, () => true),
    title: "",
    credit: "",
    groupedBy: "",
    preset: null,
    sample: null,
    testFile: null,
    holdOut: { ...scene.holdOut, share: 0 },
    truth: usesTruth(scene) ? scene.truth : null,
  };
}

/** @param {Scene} scene @param {Cell[]} place @returns {Scene} */
export function withQuery(scene, place) {
  const query = planeOf(scene).rowAt(place, scene.query ?? typicalRow(scene));
  return { ...scene, query, queryPlace: isTilted(scene) ? place.map(Number) : null };
}

/** The points of each group, and alone each point that is in none. A single group counts as none.
 * @param {Scene} scene */
function groupsOf({ points, groups }) {
  /** @type {Map<number, number[]>} */
  const found = new Map();
  for (const index of points.keys()) {
    const group = groups[index] ?? -1 - index;
    if (!found.get(group)?.push(index)) found.set(group, [index]);
  }
  return found.size > 1 ? [...found.values()] : points.map((_, index) => [index]);
}

/** Hold out the same share of each class. A larger share keeps the points of a smaller one. A group
 * goes whole, and counts as the rarest class that it has.
 * @param {Scene} scene @param {Scene["holdOut"]} holdOut @returns {Scene} */
export function withHoldOut(scene, holdOut) {
  const held = scene.points.map(() => false);
  const { seed } = holdOut;
  const shuffled = groupsOf(scene).sort((a, b) => hash(a[0], seed) - hash(b[0], seed));
  const sizes = scene.classes.map(() => 0);
  for (const label of scene.labels) sizes[label]++;
  const rarest = shuffled.map((group) => {
    const labels = pick(scene.labels, group);
    return labels[argmin(pick(sizes, labels))];
  });
  for (const label of scene.classes.keys()) {
    const members = shuffled.filter((_, at) => rarest[at] === label);
    const count = Math.min(Math.round(holdOut.share * members.length), members.length - 1);
    for (const index of members.slice(0, count).flat()) held[index] = true;
  }
  return { ...scene, holdOut, held };
}

/** @param {Scene} scene @returns {Scene} */
export function ungrouped(scene) {
  const loose = { ...scene, groups: [], groupedBy: "" };
  return scene.testFile === null ? withHoldOut(loose, scene.holdOut) : loose;
}

/** @param {Scene} scene @returns {Scene} */
export function withoutTestFile(scene) {
  const goes = (/** @type {number} */ index) => scene.testFile !== null && scene.held[index];
  return { ...withoutPoints(scene, goes), testFile: null };
}

/** The test file takes the place of any other held-out points. It may bring new categories.
 * @param {Scene} scene @param {string} name @param {import("./cells.js").NamedCell[][]} rows
 * @param {number[]} labels @returns {Scene} */
export function withTestFile(scene, name, rows, labels) {
  const { points, categories } = numberedRows(scene.categories, rows);
  const base = withoutTestFile(scene);
  const joined = {
    ...base,
    categories,
    points: [...base.points, ...points],
    labels: [...base.labels, ...labels],
    held: [...base.held.map(() => false), ...points.map(() => true)],
    holdOut: { ...base.holdOut, share: 0 },
    testFile: name,
  };
  // A new category moves the band of gaps along.
  return withRowsInView(joined, same(categories, scene.categories) ? points : joined.points);
}
