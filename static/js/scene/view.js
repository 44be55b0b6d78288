// Which features are on the axes, and how much of them is in view.

import { limits } from "../catalogue.js";
import { rounded } from "../lib/numbers.js";
import { clamp, extent } from "../lib/values.js";

/** @import {Scene} from "./format.js" */

const MARGIN = 0.08;
const DEVIATIONS_SHOWN = 3;
// Ten times what the server needs between the ends of a range.
const leastWidth = (/** @type {number[]} */ [low, high]) =>
  Math.max(1e-9 * Math.max(-low, high), 1e-99);

/** @param {number[]} range */
export const isDrawable = (range) =>
  range[1] - range[0] >= leastWidth(range) && Math.max(-range[0], range[1]) <= limits.value;

/** The least and the largest value of a feature in the points, or else in the distributions.
 * @param {Scene} scene @param {number} feature */
export function spanOf(scene, feature) {
  const values = scene.points.map((row) => row[feature]);
  if (!values.length || scene.classifiers.some((options) => options.type === "bayes")) {
    for (const { mean, covariance } of scene.truth?.flatMap((one) => one?.components ?? []) ?? []) {
      const reach = DEVIATIONS_SHOWN * Math.sqrt(Math.abs(covariance[feature][feature]));
      values.push(mean[feature] - reach, mean[feature] + reach);
    }
  }
  return values.length ? extent(values) : [-5 / (1 + 2 * MARGIN), 5 / (1 + 2 * MARGIN)];
}

/** The view that holds all there is. @param {Scene} scene */
export function fitted(scene) {
  return scene.axes.map((feature) => {
    const [low, high] = spanOf(scene, feature);
    const wanted = MARGIN * (high - low) || Math.abs(low) / 2 || 1;
    const margin = Math.max(wanted, 2 * leastWidth([low, high]));
    return [low - margin, high + margin].map((end) =>
      clamp(rounded(end, margin / 100), -limits.value, limits.value),
    );
  });
}

/** With the view fitted anew if `place` is outside it.
 * @param {Scene} scene @param {number[]} place @returns {Scene} */
export function showing(scene, place) {
  const inside = scene.view.every(([low, high], axis) => low <= place[axis] && place[axis] <= high);
  return inside ? scene : { ...scene, view: fitted(scene) };
}

/** The middle of the view, in round numbers. @param {Scene} scene */
export const middleOf = (scene) =>
  scene.view.map(([low, high]) => rounded((low + high) / 2, (high - low) / 100));

/** The features that the classifier is fitted on. @param {Scene} scene */
export const modelFeatures = (scene) => (scene.slice ? [...scene.features.keys()] : scene.axes);
