// The scene as the classifier sees it: the training points, in the features that it is fitted on.

import { memoize, range, same } from "../lib/values.js";
import { hasCategories, namedRow } from "./cells.js";
import { classNames } from "./format.js";
import { modelFeatures } from "./plane.js";

/** @import {Row, Scene} from "./format.js" */

/** Gives a row as a request has it, and the same one each time, so that rows are neither copied nor
 * compared again at each move of a drag. */
const namer = memoize(
  /** @param {Scene["categories"]} categories @param {number[]} features */
  (categories, features) => {
    const isAsItIs = !hasCategories({ categories }) && same(features, range(categories.length));
    /** @type {WeakMap<Row, import("./cells.js").NamedCell[]>} */
    const named = new WeakMap();
    return (/** @type {Row} */ row) => {
      let own = isAsItIs ? row : named.get(row);
      if (!own) {
        own = namedRow({ categories }, row, features);
        named.set(row, own);
      }
      return own;
    };
  },
);

const split = memoize(
  /** @param {Row[]} points @param {number[]} labels @param {boolean[]} held
   * @param {string[]} names @param {ReturnType<typeof namer>} named */
  (points, labels, held, names, named) => {
    const rowsOf = (/** @type {number[]} */ indices) => ({
      points: indices.map((index) => named(points[index])),
      labels: indices.map((index) => names[labels[index]]),
    });
    const [indices, others] = /** @type {number[][]} */ ([[], []]);
    const counts = names.map(() => 0);
    // In one pass, since each move of a drag comes here.
    for (let index = 0; index < points.length; index++) {
      (held[index] ? others : indices).push(index);
      if (!held[index]) counts[labels[index]]++;
    }
    // A class that the classifier has never seen cannot be in its test set.
    const tested = others.filter((index) => counts[labels[index]]);
    return { indices, tested, counts, rows: rowsOf(indices), test: rowsOf(tested) };
  },
);

/** `indices` are the training points' positions in the scene and `tested` those of the test set,
 * `counts` are per class, and `rows` and `test` are as a request has them.
 * @param {Scene} scene */
export function training(scene) {
  const named = namer(scene.categories, modelFeatures(scene));
  return split(scene.points, scene.labels, scene.held, classNames(scene), named);
}

const groupsAt = memoize(
  /** @param {Scene["groups"]} groups @param {number[]} indices */
  (groups, indices) => indices.map((index) => groups[index] ?? null),
);

/** As a request has them. @param {Scene} scene */
export const trainingGroups = (scene) => groupsAt(scene.groups, training(scene).indices);

/** Whether every class with points has a known distribution. @param {Scene} scene */
export function knowsTruth(scene) {
  const { truth } = scene;
  return Boolean(truth?.some(Boolean) && training(scene).counts.every((n, at) => !n || truth[at]));
}
