// What the points have in one feature. Gaps are left out of every figure.

import { rounded } from "../lib/numbers.js";
import { argmin, deviation, extent, mean } from "../lib/values.js";

/** @import {Row, Scene} from "./format.js" */
/** @typedef {{span: number[] | null, mean: number, deviation: number}} Summary */

/** @param {Row[]} rows @param {number} feature */
export const valuesIn = (rows, feature) =>
  rows.map((row) => row[feature]).filter((cell) => cell !== null);

/** @param {Row[]} rows @param {number} feature */
export const gapsIn = (rows, feature) =>
  rows.reduce((count, row) => count + Number(row[feature] === null), 0);

/** Every redraw asks, and a table may have two million cells. @type {WeakMap<Row[], Summary[]>} */
const summaries = new WeakMap();

/** @param {Row[]} rows @param {number} feature */
export function summaryOf(rows, feature) {
  const known = summaries.get(rows) ?? [];
  summaries.set(rows, known);
  if (!known[feature]) {
    const values = valuesIn(rows, feature);
    known[feature] = {
      span: values.length ? extent(values) : null,
      mean: mean(values) || 0,
      deviation: deviation(values),
    };
  }
  return known[feature];
}

/** 0 if there are no values. @param {Row[]} rows @param {number} feature */
export function medianOf(rows, feature) {
  const sorted = Float64Array.from(valuesIn(rows, feature)).sort();
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2 || 0;
}

/** Of a class's points, or else of all: each feature's mean in few digits, or its commonest category.
 * With no points it is the origin. @param {Scene} scene @param {number} [label] @returns {Row} */
export function typicalRow({ points, labels, features, categories }, label) {
  const own = points.filter((_, at) => labels[at] === label);
  return features.map((_, feature) => {
    const rows = summaryOf(own, feature).span ? own : points;
    const counts = categories[feature]?.map(() => 0);
    if (counts) {
      for (const category of valuesIn(rows, feature)) counts[category]++;
      return argmin(counts.map((count) => -count));
    }
    const { span, mean: centre, deviation: spread } = summaryOf(rows, feature);
    return spread ? rounded(centre, spread / 100) : (span?.[0] ?? 0);
  });
}
