// From a scene to the API's requests. Each is null where there is nothing to ask.

import { kindOf, optionsOf } from "../classifiers/kinds.js";
import { pick } from "../lib/values.js";
import { lossOf } from "../scene/classes.js";
import { wholeQuery } from "../scene/points.js";
import { knowsTruth, training } from "../scene/training.js";
import { modelFeatures } from "../scene/view.js";

/** @import {Options, Scene} from "../scene/format.js" */
/** @import {Question} from "./channel.js" */

const SHADING_CELLS = 96;

/** The known distributions of some of the features. @param {Scene} scene @param {number[]} features */
export function truthBody(scene, features) {
  const entries = scene.classes.flatMap(({ name }, label) => {
    const known = scene.truth?.[label];
    const components = known?.components.map(({ mean, covariance, weight }) => ({
      mean: pick(mean, features),
      covariance: pick(covariance, features).map((row) => pick(row, features)),
      weight,
    }));
    return known ? [[name, { prior: known.prior, components }]] : [];
  });
  return Object.fromEntries(entries);
}

/** The points, priors and loss. @param {Scene} scene @param {boolean} withTruth */
function dataBody(scene, withTruth) {
  const { counts, rows } = training(scene);
  const truthful = withTruth && knowsTruth(scene);
  // The server knows only of the classes that are in the request.
  const byName = (/** @type {unknown[]} */ values) =>
    Object.fromEntries(
      scene.classes.flatMap(({ name }, label) =>
        counts[label] || (truthful && scene.truth?.[label]) ? [[name, values[label]]] : [],
      ),
    );
  return {
    ...rows,
    ...(scene.priors && { priors: byName(scene.priors) }),
    ...(scene.loss && { loss: byName(lossOf(scene).map(byName)) }),
    ...(truthful && { truth: truthBody(scene, modelFeatures(scene)) }),
  };
}

/** @param {Scene} scene @param {Options} options */
export const canFit = (scene, options) =>
  kindOf(options).fromTruth ? knowsTruth(scene) : training(scene).indices.length > 0;

/** @param {Scene} scene @param {Options} options */
const classifierBody = (scene, options) => ({
  type: options.type,
  ...kindOf(options).request(optionsOf(options), scene),
});

/** @param {string} path @param {Scene} scene @param {Options} options
 * @param {Record<string, unknown>} fields @returns {Question | null} */
export function question(path, scene, options, fields = {}) {
  if (!canFit(scene, options)) return null;
  const withTruth = kindOf(options).fromTruth || path === "evaluate" || "profiles" in fields;
  const classifier = classifierBody(scene, options);
  return { path, body: { ...dataBody(scene, withTruth), classifier, ...fields } };
}

/** @param {Scene} scene @param {number[][]} view */
const windowBody = (scene, view) => ({
  view: Object.fromEntries(view.map((range, axis) => ["xyz"[axis], range])),
  ...(scene.slice && { axes: scene.axes, at: scene.slice }),
});

/** The regions alone, or in three dimensions the surfaces between them.
 * @param {Scene} scene @param {Options} options @param {number[][]} view */
export const boundaryRequest = (scene, options, view, fields = {}) =>
  question(view.length === 3 ? "surfaces" : "regions", scene, options, {
    ...windowBody(scene, view),
    ...fields,
  });

/** With all that the switches add. @param {Scene} scene @param {Options} options
 * @param {number[][]} view */
export const mapRequest = (scene, options, view) =>
  boundaryRequest(scene, options, view, {
    ...(view.length === 1 && { profiles: true }),
    ...(view.length < 3 && scene.show.confidence && { shading: SHADING_CELLS }),
    ...(view.length < 3 && scene.show.misclassified && { misclassified: true }),
  });

/** @param {Scene} scene @param {number[][]} view @returns {Question | null} */
export function disagreementRequest(scene, view) {
  const { classifiers } = scene;
  if (classifiers.length < 2 || view.length > 2) return null;
  if (!classifiers.every((options) => canFit(scene, options))) return null;
  const withTruth = classifiers.some((options) => kindOf(options).fromTruth);
  const body = {
    ...dataBody(scene, withTruth),
    classifiers: classifiers.map((options) => classifierBody(scene, options)),
    ...windowBody(scene, view),
  };
  return { path: "disagreement", body };
}

/** @param {Scene} scene @param {Options} options @param {number} neighbour */
export function explainRequest(scene, options, neighbour = 0) {
  if (!scene.query) return null;
  const where = scene.slice
    ? { query: wholeQuery(scene), axes: scene.axes.slice(0, 2) }
    : { query: pick(scene.query, scene.axes) };
  return question("explain", scene, options, { ...where, neighbour });
}

/** @param {Scene} scene @param {Options} options @param {string[]} parts */
export function evaluateRequest(scene, options, parts) {
  const { test } = training(scene);
  return question("evaluate", scene, options, { parts, ...(test.points.length ? { test } : {}) });
}
