// New data in the scene, or other features of it on the axes.

import { deviation, extent, range } from "../lib/values.js";
import { STYLES } from "../plot/styles.js";
import { labelOf } from "./classes.js";
import { BLANK, symbolOf } from "./format.js";
import { typicalRow, wholeQuery, withHoldOut, withQuery } from "./points.js";
import { fitted, middleOf, modelFeatures } from "./view.js";

/** @import {Sample} from "../catalogue.js" */
/** @import {Scene} from "./format.js" */

// A feature with this many times the spread of another all but decides a distance alone.
const DROWNING_RATIO = 3;

/**
 * A scene of new data, which keeps the classifiers and the switches of the old one.
 * @param {Scene} old @param {Sample & {classes?: string[]}} sample @param {Partial<Scene>} fields
 * @returns {Scene}
 */
export function sceneOf(old, { points, labels, truth, classes }, fields) {
  const names = classes ?? [...new Set(labels)];
  const features = points[0].length;
  const scene = {
    ...BLANK,
    features: range(features).map(symbolOf),
    classes: names.map((name, at) => ({ name, style: at % STYLES.length })),
    points,
    labels: labels.map((name) => names.indexOf(name)),
    held: points.map(() => false),
    truth: truth ? names.map((name) => truth[name]) : null,
    classifiers: old.classifiers.map(({ standardize: _, ...options }) =>
      options.type === "bayes" && !truth ? { ...options, type: "gaussian" } : options,
    ),
    axes: range(Math.min(features, 2)),
    show: old.show,
    ...fields,
  };
  const framed = { ...scene, view: fitted(scene) };
  return standardised(old.query ? withQuery(framed, middleOf(framed)) : framed);
}

/** Other points of the same classes: all else stays.
 * @param {Scene} scene @param {Sample} sample @returns {Scene} */
export function resampled(scene, { points, labels }) {
  const drawn = { ...scene, points, labels: labels.map((name) => labelOf(scene, name)) };
  return withHoldOut({ ...drawn, testFile: null }, scene.holdOut);
}

/** A slice turns about the test point.
 * @param {Scene} scene @param {number[]} axes @returns {Scene} */
export function withAxes(scene, axes) {
  const query = wholeQuery(scene);
  const slice = axes.length < scene.features.length ? scene.slice && (query ?? scene.slice) : null;
  const turned = { ...scene, axes, slice, query, trial: null };
  return standardised({ ...turned, view: fitted(turned) });
}

/** @param {Scene} scene @param {boolean} sliced @returns {Scene} */
export function withSlice(scene, sliced) {
  const query = wholeQuery(scene);
  return standardised({ ...scene, query, slice: sliced ? (query ?? typicalRow(scene)) : null });
}

/** In real units: the names of a feature and of one that it would drown, if there are such.
 * @param {Scene} scene */
export function drowning(scene) {
  const features = modelFeatures(scene);
  const spreads = features.map((at) => deviation(scene.points.map((row) => row[at])));
  const [least, most] = extent(spreads.filter(Boolean));
  if (scene.equalUnits || !(most > DROWNING_RATIO * least)) return null;
  return [most, least].map((spread) => scene.features[features[spreads.indexOf(spread)]]);
}

/** @param {Scene} scene @returns {Scene} */
function standardised(scene) {
  if (!drowning(scene)) return scene;
  return { ...scene, classifiers: scene.classifiers.map((one) => ({ ...one, standardize: true })) };
}
