// Another plane: a tilted one, or other features on the axes, and the slice through those that are off them.

import { argmin, pick, range } from "../lib/values.js";
import { namedCell, numberedRows } from "./cells.js";
import { typicalRow } from "./columns.js";
import {
  axesOf,
  distanceFromSlice,
  modelFeatures,
  planeOf,
  restOf,
  sameAxes,
  wholeQuery,
} from "./plane.js";
import { training } from "./training.js";
import { marginal } from "./truth.js";
import { fittedView, middleOf, withRowsInView, withValidUnits } from "./view.js";

/** @import {Cell, Scene} from "./format.js" */
/** @typedef {{kind: "columns", axes: number[], at: import("./cells.js").NamedCell[]}} Columns */

/** The new slice passes through the test point.
 * @param {Scene} scene @param {number[]} axes @returns {Scene} */
export function withAxes(scene, axes) {
  const query = wholeQuery(scene);
  const rest = scene.plane ? restOf(scene) : scene.slice;
  return turned(scene, { axes, slice: rest && (query ?? rest), plane: null });
}

/** The model gets all the features.
 * @param {Scene} scene @param {import("./tilted.js").Tilted | Columns} plane as the API gave it */
export function withPlane(scene, plane) {
  if (plane.kind !== "columns")
    return turned(scene, { plane, axes: range(Math.min(scene.features.length, 2)), slice: null });
  const [slice] = numberedRows(scene.categories, [plane.at]).points;
  return turned(scene, { plane: null, axes: [...plane.axes], slice });
}

/** @param {Scene} scene @param {Partial<Scene>} fields that say where the plane is @returns {Scene} */
function turned(scene, fields) {
  const query = wholeQuery(scene);
  const dropped = { queryPlace: null, trial: null, trialIndex: null, seeksPlane: false };
  const other = { ...scene, ...fields, query, ...dropped };
  return withValidUnits({ ...other, view: fittedView(other) });
}

/** On the axes of a boundary or a question, if it has any and they are others.
 * @param {Scene} scene @param {Partial<import("./plane.js").OnAxes>} subject */
export function onAxesOf(scene, subject) {
  const on = axesOf(scene, subject);
  if (sameAxes(on, scene)) return scene;
  return on.plane ? withPlane(scene, on.plane) : withAxes(scene, on.axes);
}

/** With one of the test point's cells set. The slice and the view go with it.
 * @param {Scene} scene @param {number} feature @param {Cell} cell @returns {Scene} */
export function withQueryValue(scene, feature, cell) {
  const query = (wholeQuery(scene) ?? typicalRow(scene)).with(feature, cell);
  const moved = { ...scene, query, slice: scene.slice && query };
  return scene.plane || scene.axes.includes(feature) ? withRowsInView(moved, [query]) : moved;
}

/** With a row itself as the test point. The slice goes with it.
 * @param {Scene} scene @param {import("./format.js").Row} row @returns {Scene} */
export const withQueryRow = (scene, row) => ({
  ...scene,
  ...{ query: [...row], queryPlace: null, slice: scene.slice && row },
});

/** The point most like the commonest class as a whole, with no gaps if there is such a one.
 * @param {Scene} scene @param {Set<number>} avoided positions, unless there is no other */
export function typicalPoint(scene, avoided = new Set()) {
  const { points, labels, features } = scene;
  const label = argmin(training(scene).counts.map((count) => -count));
  const cells = typicalRow(scene, label);
  const fixed = features.map((_, feature) => {
    return { feature, cell: cells[feature], value: namedCell(scene, feature, cells[feature]) };
  });
  const distanceOf = distanceFromSlice(fixed, points);
  // Each fault counts for more than any distance, which this squeezes below 1.
  const cost = (/** @type {import("./format.js").Row} */ row, /** @type {number} */ at) =>
    4 * +avoided.has(at) +
    2 * +row.includes(null) +
    +(labels[at] !== label) +
    Math.atan(distanceOf(row)) / 2;
  return argmin(points.map(cost));
}

/** Where a view in three dimensions is cut: at the test point, or else halfway.
 * @param {Scene} scene */
export const placeOfCut = (scene) =>
  scene.query ? planeOf(scene).placeOf(scene.query) : middleOf(scene);

/** A slice across the third axis, of a model that keeps the features it has.
 * @param {Scene} scene @returns {Scene} */
export function flattened(scene) {
  const kept = modelFeatures(scene);
  const through = planeOf(scene).rowAt(placeOfCut(scene), restOf(scene));
  const truth = scene.truth?.map(
    (one) => one && { ...one, components: one.components.map((part) => marginal(part, kept)) },
  );
  return {
    ...scene,
    features: pick(scene.features, kept),
    categories: pick(scene.categories, kept),
    points: scene.points.map((row) => pick(row, kept)),
    truth: truth ?? null,
    axes: scene.axes.slice(0, 2).map((feature) => kept.indexOf(feature)),
    view: scene.view.slice(0, 2),
    slice: pick(through, kept),
    seeksPlane: false,
    query: null,
  };
}

/** @param {Scene} scene @param {boolean} sliced @returns {Scene} */
export function withSlice(scene, sliced) {
  if (sliced === (scene.slice !== null)) return scene;
  const query = wholeQuery(scene);
  const slice = sliced ? (query ?? typicalRow(scene)) : null;
  return { ...scene, query, slice, seeksPlane: false };
}
