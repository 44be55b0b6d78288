// The plane: what turns a row, which has every feature, into a place along the plot's axes, and a
// place back into a row. A scene stores it as `axes` and `slice`, which scripts/check-plane.js keeps
// the rest of the page from reading, or else as a tilted `plane`.

import { clamp, memoize, pick, same } from "../lib/values.js";
import { formatCategory, formatCell, namedCell, namedRow } from "./cells.js";
import { gapsIn, medianOf, summaryOf, typicalRow } from "./columns.js";
import { TiltedPlane } from "./tilted.js";

/** @import {Cell, Row, Scene} from "./format.js" */
/** With `bands`, band i reaches from i − ½ to i + ½, and the last is for gaps. `gap` is where a gap
 * is drawn: in that band, or at the median. One that `isBare` has no numbers.
 * @typedef {{title: string, bands: string[] | null, gap: number, isBare?: boolean,
 *   shortTitle?: string}} Axis */
/** A scene, or a boundary that was drawn on one.
 * @typedef {{axes: number[], plane?: Scene["plane"]}} OnAxes */
/** @typedef {ColumnPlane | TiltedPlane} Plane */

class ColumnPlane {
  /** @param {Scene} scene */
  constructor(scene) {
    /** The feature along each axis. */
    this.features = scene.axes;
    /** @type {Axis[]} */
    this.along = scene.axes.map((feature) => {
      const [title, names] = [scene.features[feature], scene.categories[feature]];
      if (names) return { title, bands: [...names, null].map(formatCategory), gap: names.length };
      const gap = hasGaps(scene, feature) ? medians(scene.points, scene.held)(feature) : 0;
      return { title, bands: null, gap };
    });
    this.titles = this.along.map(({ title }) => title);
    this.hasBands = this.along.some(({ bands }) => bands);
  }

  /** @param {Row} row */
  placeOf(row) {
    return this.features.map((feature, axis) => row[feature] ?? this.along[axis].gap);
  }

  /** The row at a place, with the features off the axes as in `rest`. A null leaves a gap.
   * @param {Cell[]} place @param {Row} rest @returns {Row} */
  rowAt(place, rest) {
    const row = [...rest];
    this.features.forEach((feature, axis) => {
      if (axis < place.length) row[feature] = this.#cellAt(place[axis], axis);
    });
    return row;
  }

  /** @param {Row} row @param {Cell[]} place */
  movedTo(row, place) {
    return this.rowAt(place, row);
  }

  /** For each axis, whether a row is drawn at the median for want of a number. @param {Row} row */
  filledIn(row) {
    return this.features.map((feature, axis) => row[feature] === null && !this.along[axis].bands);
  }

  /** What a place stands for along each axis, in words. @param {Cell[]} place @param {number} [digits] */
  wordsAt(place, digits) {
    return place.map((value, axis) => {
      const cell = this.#cellAt(value, axis);
      return formatCell(cell === null ? null : (this.along[axis].bands?.[cell] ?? cell), digits);
    });
  }

  /** The same for a row. @param {Row} row @param {number} [digits] */
  wordsOf(row, digits) {
    return this.wordsAt(pick(row, this.features), digits);
  }

  /** @param {Cell} value @param {number} axis */
  #cellAt(value, axis) {
    const { bands, gap } = this.along[axis];
    if (value === null || !bands) return value;
    const band = clamp(Math.ceil(value - 0.5), 0, gap);
    return band === gap ? null : band;
  }
}

/** Of the training points, as the model fills a gap. Each is worked out once. */
const medians = memoize((/** @type {Row[]} */ points, /** @type {boolean[]} */ held) => {
  const trained = points.filter((_, at) => !held[at]);
  /** @type {number[]} */
  const known = [];
  return (/** @type {number} */ feature) => (known[feature] ??= medianOf(trained, feature));
});

/** @type {WeakMap<Scene, Plane>} */
const planes = new WeakMap();

/** @param {Scene} scene */
export function planeOf(scene) {
  const plane =
    planes.get(scene) ??
    (scene.plane ? new TiltedPlane(scene, scene.plane) : new ColumnPlane(scene));
  planes.set(scene, plane);
  return plane;
}

/** In the points or the test point. @param {Scene} scene @param {number} feature */
export const hasGaps = ({ points, query }, feature) =>
  gapsIn(points, feature) > 0 || query?.[feature] === null;

/** How many axes there are. @param {OnAxes} subject */
export const dimensionsOf = ({ axes, plane }) => (plane ? 2 : axes.length);

/** A plane's working names the classes, but moves no place. @param {OnAxes | null} [on] */
const placing = (on) => (on?.plane ? { ...on.plane, working: null } : on?.axes);

/** Whether a place means the same on both. @param {OnAxes | null | undefined} a @param {OnAxes} b */
export const sameAxes = (a, b) => same(placing(a), placing(b));

/** To keep beside places, for `sameAxes`: those that are `stated`, or else the subject's.
 * @param {OnAxes} subject @param {Partial<OnAxes>} stated */
export function axesOf(subject, stated = {}) {
  const { axes = subject.axes, plane = stated.axes ? null : subject.plane } = stated;
  return { axes, ...(plane && { plane }) };
}

/** All the fields of a scene that say where its plane is. @param {Scene} scene */
export const planeFields = ({ axes, slice, plane }) => ({ axes, slice, ...(plane && { plane }) });

/** @param {Scene} scene */
export const isTilted = ({ plane }) => plane !== null;

/** Whether the axes are columns, and the model has other features too. @param {Scene} scene */
export const isSliced = ({ slice, axes, plane }) =>
  !plane && slice !== null && axes.length < slice.length;

/** Whether the axes are all of the model's features. Only then is the picture sure to be faithful,
 * and what is near on the plot near to the model. @param {Scene} scene */
export const showsAll = (scene) => !isTilted(scene) && !isSliced(scene);

/** Whether requests must name the axes. A model that goes by column needs whole rows in their own
 * order, however they are drawn. @param {Scene} scene */
const axesDifferFromRows = (scene) =>
  isSliced(scene) ||
  (scene.axes.length === scene.features.length && scene.axes.some((axis, at) => axis !== at));

/** The features that the classifier is fitted on. @param {Scene} scene */
export const modelFeatures = (scene) =>
  isTilted(scene) || axesDifferFromRows(scene) ? [...scene.features.keys()] : scene.axes;

/** Of a list with an entry for each of the model's features, those along the axes. A tilted
 * plane has none, and gives `undefined` for each axis.
 * @template Item @param {Scene} scene @param {Item[]} items */
export const alongAxes = (scene, items) =>
  scene.view.map((_, axis) => items[modelFeatures(scene).indexOf(planeOf(scene).features[axis])]);

/** The axes as a request names them. @param {Scene} scene @param {number} most */
export const axesBody = (scene, most = 3) =>
  !isTilted(scene) && axesDifferFromRows(scene) ? { axes: scene.axes.slice(0, most) } : {};

/** The same with the slice, or the tilted plane. @param {Scene} scene @param {number} [most] */
export const planeBody = (scene, most) => ({
  ...axesBody(scene, most),
  ...(scene.plane && { plane: scene.plane }),
  ...(scene.slice && isSliced(scene) && { at: namedRow(scene, scene.slice) }),
});

/** What a new row has off the axes: the slice's values, or else those that are typical of its class.
 * @param {Scene} scene @param {number} [label] */
export const restOf = (scene, label) => scene.slice ?? typicalRow(scene, label);

/** The test point with all its features. In a slice, it lies in the slice. @param {Scene} scene */
export const wholeQuery = ({ query, slice, axes, plane }) =>
  query && slice && !plane
    ? slice.map((cell, feature) => (axes.includes(feature) ? query[feature] : cell))
    : query;

/** The features that a slice holds at one value. @param {Scene} scene */
export const fixedFeatures = (scene) =>
  ((!scene.plane && scene.slice) || [])
    .map((cell, feature) => ({ feature, cell, value: namedCell(scene, feature, cell) }))
    .filter(({ feature }) => !scene.axes.includes(feature));

/** How far a row is from the slice: its mean square over the fixed features. A number counts in
 * standard deviations, with a gap at the mean, and another category counts 1.
 * @param {ReturnType<typeof fixedFeatures>} fixed @param {Row[]} points that give the deviations
 * @returns {(row: Row) => number} */
export function distanceFromSlice(fixed, points) {
  const squares = fixed.map(({ feature, cell, value }) => {
    if (typeof value !== "number") return (/** @type {Row} */ row) => Number(row[feature] !== cell);
    const { mean, deviation } = summaryOf(points, feature);
    return (/** @type {Row} */ row) => (((row[feature] ?? mean) - value) / (deviation || 1)) ** 2;
  });
  return (row) => squares.reduce((total, square) => total + square(row), 0) / squares.length;
}
