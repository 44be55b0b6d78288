// The trial threshold of the one-feature view: one threshold of the classifier's rule, moved.

import { argmin, clamp } from "../lib/values.js";
import { boundaryOf, thresholdRule } from "./boundary.js";
import { limits } from "./catalogue.js";
import { dimensionsOf, modelFeatures } from "./plane.js";
import { withPlacesInView } from "./view.js";

/** @import {Scene} from "./format.js" */
/** The labels from left to right, and where they change. Null is to reject.
 * @typedef {{thresholds: number[], labels: (string | null)[]}} Rule */

/** The part of a rule that is in view.
 * @param {{label: string | null, low: number}[]} intervals @returns {Rule} */
export const ruleInView = (intervals) => ({
  thresholds: intervals.slice(1).map((interval) => interval.low),
  labels: intervals.map((interval) => interval.label),
});

/** It starts from the classifier's rule, so it is hidden with the regions. @param {Scene} scene */
export const hasTrial = (scene) =>
  scene.trial !== null &&
  modelFeatures(scene).length === 1 &&
  !scene.hide.regions &&
  !boundaryOf(scene);

/** The position of the threshold nearest to `x`. @param {Rule} rule @param {number} x */
export const nearestThreshold = (rule, x) =>
  argmin(rule.thresholds.map((threshold) => Math.abs(threshold - x)));

/** The position of the threshold that the trial moves. @param {Scene} scene @param {Rule} rule */
export const movedThreshold = ({ trial, trialIndex }, rule) =>
  trialIndex !== null && trialIndex < rule.thresholds.length
    ? trialIndex
    : nearestThreshold(rule, trial ?? 0);

/** The `trialIndex` to keep when the trial is moved, since a stored trial may have none.
 * @param {Scene} scene @param {Rule | null} rule */
export const trialIndexUnder = (scene, rule) =>
  rule?.thresholds.length ? movedThreshold(scene, rule) : scene.trialIndex;

/** @param {Scene} scene @param {number} x @param {number | null} trialIndex @returns {Scene} */
export function withTrial(scene, x, trialIndex) {
  const trial = clamp(x, -limits.value, limits.value);
  return withPlacesInView({ ...scene, trial, trialIndex }, [[trial]]);
}

/** The user's rule on one axis: their own thresholds, or else the classifier's rule with one
 * threshold moved, which pushes along any others that it meets.
 * @param {Scene} scene @param {Rule | null | undefined} rule @returns {Rule | null} */
export function trialRule(scene, rule) {
  const own = boundaryOf(scene);
  if (own && dimensionsOf(own) === 1) return thresholdRule(scene, own);
  if (!hasTrial(scene) || !rule?.thresholds.length) return null;
  const [trial, moved] = [Number(scene.trial), movedThreshold(scene, rule)];
  const thresholds = rule.thresholds.map((threshold, at) =>
    at === moved ? trial : (at < moved ? Math.min : Math.max)(threshold, trial),
  );
  return { thresholds, labels: rule.labels };
}
