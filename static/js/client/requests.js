// From a scene to the API's requests. Each is null where there is nothing to ask.

import { namedRow } from "../scene/cells.js";
import { lossOf } from "../scene/classes.js";
import { bayesClassifier, LAST_STEP, specOf, usableOptions } from "../scene/classifiers.js";
import { codeText, isCode } from "../scene/code.js";
import { drawnKinds } from "../scene/directions.js";
import { isGrouped, isTable } from "../scene/format.js";
import {
  axesBody,
  dimensionsOf,
  isTilted,
  modelFeatures,
  planeBody,
  wholeQuery,
} from "../scene/plane.js";
import { stepOf, withStep } from "../scene/steps.js";
import { knowsTruth, training, trainingGroups } from "../scene/training.js";
import { marginal } from "../scene/truth.js";
import { runningFor } from "./last-run.js";

/** @import {Classifier, Scene} from "../scene/format.js" */
/** @typedef {{path: string, body: Record<string, any>, isLong?: boolean}} PostRequest */

const SHADING_CELLS = 96;
const STEP_DIGITS = 3;
const PARTS_WITH_TRUTH = ["theoretical", "bias_variance"];
const PARTS_WITHOUT_TEST = ["cross_validation", "bias_variance"];

/** The known distributions of some of the features. @param {Scene} scene @param {number[]} features */
function truthBody(scene, features) {
  const entries = scene.classes.flatMap(({ name }, label) => {
    const known = scene.truth?.[label];
    const components = known?.components.map((one) => marginal(one, features));
    return known ? [[name, { prior: known.prior, components }]] : [];
  });
  return Object.fromEntries(entries);
}

/** The distributions are sent only where the answer uses them, so that a fault in one stops nothing
 * else. @param {Scene} scene @param {Classifier[]} classifiers @param {Record<string, any>} fields */
function sendsTruth(scene, classifiers, { profiles, trial, parts }) {
  const asked = profiles || trial || PARTS_WITH_TRUTH.some((part) => parts?.includes(part));
  return knowsTruth(scene) && Boolean(asked || classifiers.some((one) => specOf(one).from_truth));
}

/** The server knows only of the classes that have points or, if it is given them, distributions.
 * @param {Scene} scene @param {boolean} withTruth */
function labelsInRequest(scene, withTruth) {
  const { counts } = training(scene);
  const truth = withTruth ? scene.truth : null;
  return [...scene.classes.keys()].filter((label) => counts[label] || truth?.[label]);
}

/** With these, a table's notes and working speak of its columns by name. @param {Scene} scene */
const columnsBody = (scene) =>
  modelFeatures(scene).map((feature) => {
    const [name, categories] = [scene.features[feature], scene.categories[feature]];
    return categories ? { name, type: "category", categories } : { name };
  });

/** The points, priors, loss and distributions. @param {Scene} scene @param {boolean} withTruth */
function dataBody(scene, withTruth) {
  const labels = labelsInRequest(scene, withTruth);
  const byName = (/** @type {unknown[]} */ values) =>
    Object.fromEntries(labels.map((label) => [scene.classes[label].name, values[label]]));
  const positive = labels.find((label) => label === scene.positive);
  return {
    ...training(scene).rows,
    ...(isTable(scene) && { columns: columnsBody(scene) }),
    ...(scene.priors && { priors: byName(scene.priors) }),
    ...(scene.loss && { loss: byName(lossOf(scene).map(byName)) }),
    ...(scene.reject !== null && { reject: scene.reject }),
    ...(positive !== undefined && { positive: scene.classes[positive].name }),
    ...(withTruth && { truth: truthBody(scene, modelFeatures(scene)) }),
  };
}

/** @param {Classifier} classifier */
export const waitsForRun = (classifier) =>
  isCode(classifier) && runningFor(codeText(classifier)) === null;

/** @param {Scene} scene @param {Classifier} classifier */
export const canFit = (scene, classifier) =>
  !waitsForRun(classifier) &&
  (specOf(classifier).from_truth ? knowsTruth(scene) : training(scene).indices.length > 0);

/** @param {Scene} scene @param {Classifier} classifier @param {string} [swept] */
const classifierBody = (scene, classifier, swept) => ({
  type: specOf(classifier).type,
  ...usableOptions(classifier, training(scene).indices.length, swept),
  ...(isCode(classifier) && { source: runningFor(codeText(classifier)) }),
});

/** @param {string} path @param {Scene} scene @param {Classifier} classifier
 * @param {Record<string, any>} fields @returns {PostRequest | null} */
export function classifierRequest(path, scene, classifier, fields = {}) {
  if (!canFit(scene, classifier)) return null;
  const data = dataBody(scene, sendsTruth(scene, [classifier], fields));
  return {
    path,
    body: { ...data, classifier: classifierBody(scene, classifier, fields.knob), ...fields },
  };
}

/** @param {Scene} scene @param {number[][]} view */
const windowBody = (scene, view) => ({
  view: Object.fromEntries(view.map((range, axis) => ["xyz"[axis], range])),
  ...planeBody(scene),
});

/** The regions alone, or in three dimensions the surfaces between them.
 * @param {Scene} scene @param {Classifier} classifier @param {number[][]} view */
export const boundaryRequest = (scene, classifier, view, fields = {}) =>
  classifierRequest(view.length === 3 ? "surfaces" : "regions", scene, classifier, {
    ...windowBody(scene, view),
    // client/planes.js asks for that apart, so that a drag does not wait for it.
    ...(isTilted(scene) && { faithfulness: false }),
    ...fields,
  });

/** Of the scene's own view. @param {Scene} scene on one axis or two @param {Classifier} classifier */
export const thumbnailRequest = (scene, classifier) =>
  boundaryRequest(
    scene,
    classifier,
    scene.view,
    dimensionsOf(scene) === 2 ? { borders: true } : {},
  );

/** With all that a plot draws. @param {Scene} scene @param {Classifier} classifier
 * @param {number[][]} view */
export function mapRequest(scene, classifier, view) {
  const [{ show }, spec] = [scene, specOf(classifier)];
  // The ellipses of known distributions are drawn from the scene, to keep up with their handles.
  const overlays = show.model && spec.overlays[view.length - 1] && !spec.from_truth;
  return boundaryRequest(scene, classifier, view, {
    ...(view.length === 1 && { profiles: true }),
    ...(view.length === 2 && { borders: true }),
    ...(overlays && { overlays: true }),
    ...(view.length < 3 && show.confidence && spec.posteriors && { shading: SHADING_CELLS }),
    ...(view.length < 3 && show.misclassified && { misclassified: true }),
  });
}

/** A quicker map without the smallest details, which there is only on two axes.
 * @param {PostRequest} request of `mapRequest` */
export const draftOf = (request) =>
  request.body.borders ? { ...request, body: { ...request.body, draft: true } } : null;

/** The best boundary there is, to draw over another. @param {Scene} scene @param {number[][]} view */
export const bayesRequest = (scene, view) =>
  view.length < 3 ? boundaryRequest(scene, bayesClassifier(), view, { borders: true }) : null;

/** @param {Scene} scene @param {number[][]} view @returns {PostRequest | null} */
export function disagreementRequest(scene, view) {
  const { classifiers } = scene;
  if (classifiers.length < 2 || view.length > 2) return null;
  if (!classifiers.every((classifier) => canFit(scene, classifier))) return null;
  const body = {
    ...dataBody(scene, sendsTruth(scene, classifiers, {})),
    classifiers: classifiers.map((classifier) => classifierBody(scene, classifier)),
    ...windowBody(scene, view),
  };
  return { path: "disagreement", body };
}

/** @param {Scene} scene @param {Classifier} classifier */
export const modelRequest = (scene, classifier) =>
  classifierRequest("model", scene, classifier, {
    ...(stepOf(classifier) !== null && { history: false }),
    // With no view, so that a pan asks for nothing.
    ...(specOf(classifier).pictures && {
      pictures: true,
      ...planeBody(scene, 2),
    }),
  });

/** Those that are drawn over two features, in the features' own units.
 * @param {Scene} scene @param {Classifier} classifier */
export function directionsRequest(scene, classifier) {
  const planes = drawnKinds(scene).map((kind) => ({ kind, standardize: false }));
  const isAsked = planes.length > 0 && training(scene).indices.length > 1;
  return isAsked ? classifierRequest("planes", scene, classifier, { planes }) : null;
}

/** The whole training, which is the same at each of its steps.
 * @param {Scene} scene @param {Classifier} classifier */
export const historyRequest = (scene, classifier) =>
  stepOf(classifier) === null
    ? null
    : classifierRequest("model", scene, withStep(classifier, LAST_STEP));

/** @param {Scene} scene @param {Classifier} classifier @param {number} neighbour */
export function explainRequest(scene, classifier, neighbour = 0) {
  const row = wholeQuery(scene);
  if (!row) return null;
  const where = { query: namedRow(scene, row, modelFeatures(scene)), ...axesBody(scene, 2) };
  return classifierRequest("explain", scene, classifier, { ...where, neighbour, clamp: true });
}

/** @param {Scene} scene @param {Classifier} classifier @param {string[]} parts */
export function evaluateRequest(scene, classifier, parts, fields = {}) {
  const { test } = training(scene);
  const needsTest = "trial" in fields || parts.some((part) => !PARTS_WITHOUT_TEST.includes(part));
  return classifierRequest("evaluate", scene, classifier, {
    parts,
    ...fields,
    ...(isGrouped(scene) && parts.length > 0 && { groups: trainingGroups(scene) }),
    ...(needsTest && test.points.length > 0 && { test }),
  });
}

/** @param {PostRequest | null} request */
export const asLong = (request) => request && { ...request, isLong: true };

/** @param {Scene} scene @param {Classifier} classifier */
export function changeRequest(scene, classifier) {
  const row = wholeQuery(scene);
  if (!row) return null;
  const query = namedRow(scene, row, modelFeatures(scene));
  // A table's numbers often end at 0, and a drawn point's have no such end.
  const fields = { query, digits: STEP_DIGITS, ...(query.length > 2 && { in_range: true }) };
  return asLong(classifierRequest("change", scene, classifier, fields));
}

/** A part of `evaluate` that may take many fits. @param {Scene} scene @param {Classifier} classifier
 * @param {string} part */
export const validationRequest = (scene, classifier, part, fields = {}) =>
  asLong(
    evaluateRequest(scene, classifier, [part], {
      ...(part !== "bias_variance" && { folds: scene.folds }),
      ...fields,
    }),
  );

/** @param {Scene} scene @param {Classifier} classifier @param {number[][]} view */
export function refitsRequest(scene, classifier, view) {
  if (view.length > 2 || !canFit(scene, classifier)) return null;
  const body = {
    ...dataBody(scene, knowsTruth(scene)),
    classifier: classifierBody(scene, classifier),
    ...windowBody(scene, view),
  };
  return asLong({ path: "refits", body });
}

/** The error of a rule of the user's own. @param {Scene} scene @param {Classifier} classifier
 * @param {object} rule thresholds or lines, on the scene's axes */
export const trialRequest = (scene, classifier, rule) =>
  evaluateRequest(scene, classifier, [], {
    trial: { ...rule, ...(isTilted(scene) ? planeBody(scene) : axesBody(scene)) },
  });

/** @param {import("../scene/format.js").PresetChoice} choice */
export const presetRequest = ({ name, ...settings }) => ({
  path: `presets/${encodeURIComponent(name)}`,
  params: Object.entries(settings).map(([key, value]) => [key, String(value)]),
});

/** Points from the known distributions. @param {Scene} scene @param {number} size
 * @param {number} seed @returns {PostRequest} */
export const sampleRequest = (scene, size, seed) => ({
  path: "sample",
  body: { truth: truthBody(scene, [...scene.features.keys()]), size, seed },
});
