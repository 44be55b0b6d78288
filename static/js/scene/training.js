// The scene as the classifier sees it: the training points, in the features that it is fitted on.

import { memoize, pick, range, same } from "../lib/values.js";
import { classNames } from "./format.js";
import { modelFeatures } from "./view.js";

/** @import {Scene} from "./format.js" */

const split = memoize(
  /** @param {number[][]} points @param {number[]} labels @param {boolean[]} held
   * @param {string[]} names @param {number[]} features */
  (points, labels, held, names, features) => {
    // Rows that are shared are neither copied nor compared again at each move of a drag.
    const isWhole = same(features, range(points[0]?.length ?? 0));
    const rowsOf = (/** @type {number[]} */ indices) => ({
      points: indices.map((index) => (isWhole ? points[index] : pick(points[index], features))),
      labels: indices.map((index) => names[labels[index]]),
    });
    const indices = range(points.length).filter((index) => !held[index]);
    const counts = names.map(() => 0);
    for (const index of indices) counts[labels[index]]++;
    // A class that the classifier has never seen cannot be in its test set.
    const tested = range(points.length).filter((index) => held[index] && counts[labels[index]]);
    return { indices, counts, rows: rowsOf(indices), test: rowsOf(tested) };
  },
);

/** `indices` are the training points' positions in the scene, and `counts` are per class.
 * @param {Scene} scene */
export function training(scene) {
  return split(scene.points, scene.labels, scene.held, classNames(scene), modelFeatures(scene));
}

/** Whether every class with points has a known distribution. @param {Scene} scene */
export function knowsTruth(scene) {
  const { truth } = scene;
  return Boolean(truth?.some(Boolean) && training(scene).counts.every((n, at) => !n || truth[at]));
}
