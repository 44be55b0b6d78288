// How widely the points spread along the model's features, and how much of that a plane shows.

import { deviation, memoize, spaced, sum } from "../lib/values.js";
import { summaryOf, valuesIn } from "./columns.js";
import { BLANK } from "./format.js";
import { modelFeatures, planeFields, planeOf, restOf } from "./plane.js";

/** @import {Row, Scene} from "./format.js" */

// A feature with this many times the median spread dominates a distance.
const DOMINANT_RATIO = 3;

/** Of each of the model's features. A category has none. @param {Scene} scene */
const deviations = (scene) =>
  modelFeatures(scene).map((at) =>
    scene.categories[at] ? 0 : summaryOf(scene.points, at).deviation,
  );

/** In real units: the names of the widest number and the narrowest, if the one dominates a distance.
 * @param {Scene} scene */
export function dominantFeature(scene) {
  const [features, spreads] = [modelFeatures(scene), deviations(scene)];
  const sorted = Float64Array.from(spreads.filter(Boolean)).sort();
  const [least, median, most] = [0, 0.5, 1].map(
    (at) => sorted[Math.floor(at * (sorted.length - 1))],
  );
  if (scene.equalUnits || !(most > DOMINANT_RATIO * median)) return null;
  return [most, least].map((spread) => scene.features[features[spreads.indexOf(spread)]]);
}

const MOST_ROWS = 200;

/** For a category, that of its inputs of 1 or 0. @param {Scene} scene @param {Row[]} rows
 * @param {number} feature */
function variance({ categories }, rows, feature) {
  const inputs = categories[feature]?.map((_, code) => rows.map((row) => +(row[feature] === code)));
  return sum((inputs ?? [valuesIn(rows, feature)]).map((values) => deviation(values) ** 2));
}

const ranked = memoize((/** @type {Scene} */ scene) => {
  const [plane, rest, rows] = [planeOf(scene), restOf(scene), spaced(scene.points, MOST_ROWS)];
  const under = rows.map((row) => plane.rowAt(plane.placeOf(row), rest));
  // A constant feature changes over the plane only by rounding.
  const shares = scene.features.map(
    (_, at) => variance(scene, under, at) / (variance(scene, rows, at) || Infinity),
  );
  return [...shares.keys()].filter((at) => shares[at] > 0).sort((a, b) => shares[b] - shares[a]);
});

/** Those that change over the plane, by the share of their own variance that it shows, the largest
 * first. They are worked out once for a plane and its points. @param {Scene} scene */
export function tellingFeatures(scene) {
  const { features, categories, points, held } = scene;
  return ranked({ ...BLANK, features, categories, points, held, ...planeFields(scene) });
}
