// The trial threshold of the one-feature view.

import { argmin } from "../lib/values.js";
import { modelFeatures } from "./view.js";

/** @import {Interval} from "../server/answer-types.js" */

/** The rule that `intervals` show. @param {Interval[]} intervals */
export const ruleOf = (intervals) => ({
  thresholds: intervals.slice(1).map((interval) => interval.low),
  labels: intervals.map((interval) => interval.label),
});

/** The classifier's own rule, with its nearest threshold moved to the trial one.
 * @param {import("./format.js").Scene} scene @param {Interval[]} intervals */
export function trialRule(scene, intervals = []) {
  const { trial } = scene;
  if (trial === null || modelFeatures(scene).length > 1 || intervals.length < 2) return null;
  const { thresholds, labels } = ruleOf(intervals);
  const nearest = argmin(thresholds.map((threshold) => Math.abs(threshold - trial)));
  return { thresholds: thresholds.with(nearest, trial), labels };
}
