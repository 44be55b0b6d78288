// What a lesson's question can ask for, and how the live model answers it.

import {
  boundaryRequest,
  classifierRequest,
  disagreementRequest,
  evaluateRequest,
  explainRequest,
} from "../engine/requests.js";
import { extent } from "../lib/values.js";
import { fittedView } from "../scene/view.js";

/** @import {Classifier, Scene} from "../scene/format.js" */
/** @import {Question} from "../scene/slide.js" */
/**
 * @typedef {object} Measure
 * @property {string} title
 * @property {"number" | "share" | "count" | "class" | "shape"} form of the answer
 * @property {(scene: Scene, classifier: Classifier, view: number[][]) =>
 *   import("../engine/requests.js").PostRequest | null} request
 * @property {(answer: any, name: string, across: number) => unknown} read the right answer, or a
 *   list of them; `across` is the position among the model's features of that on the first axis
 * @property {boolean} [ofClass]
 */

/** The measures whose answer is a place along the first axis. */
export const PLACES = ["mean", "threshold"];

export const SHAPES = [
  "point",
  "two points",
  "line",
  "two lines",
  "parabola",
  "ellipse",
  "hyperbola",
].concat(["plane", "hyperplane", "quadric", "none"]);

/** @type {Measure["request"]} */
const explain = (scene, classifier) => explainRequest(scene, classifier);
/** @type {Measure["request"]} */
const model = (scene, classifier) => classifierRequest("model", scene, classifier);
/** @param {string} part @returns {Measure["request"]} */
const evaluate = (part) => (scene, classifier) => evaluateRequest(scene, classifier, [part]);
/** Over the view and all the data, so that zooming in loses no threshold. @type {Measure["request"]} */
const thresholds = (scene, classifier, view) =>
  view.length === 1
    ? boundaryRequest(scene, classifier, [extent([...view[0], ...fittedView(scene)[0]])])
    : null;

/** @param {string} title @param {Measure["form"]} form @param {Measure["request"]} request
 * @param {Measure["read"]} read @returns {Measure} */
const measure = (title, form, request, read) => ({
  title,
  form,
  request,
  read,
  ofClass: read.length > 1,
});

/** @param {any} answer @param {string} name */
const gaussianOf = (answer, name) =>
  answer.gaussians?.find((/** @type {any} */ one) => one.label === name);

/**  @type {Record<Question["measure"], Measure>} */
export const MEASURES = {
  label: measure("The test point's label", "class", explain, (answer) => answer.label),
  posterior: measure(
    "A class's posterior at the test point",
    "share",
    explain,
    (answer, name) => answer.posteriors?.[answer.classes.indexOf(name)],
  ),
  risk: measure(
    "The risk of deciding a class at the test point",
    "number",
    explain,
    (answer, name) => answer.risks?.[answer.classes.indexOf(name)],
  ),
  voters: measure("The number of voters", "count", explain, (answer) => answer.voters),
  distance: measure(
    "The distance to the nearest voter",
    "number",
    explain,
    (answer) => answer.neighbours?.[0].distance,
  ),
  mean: measure(
    "A class's mean, across",
    "number",
    model,
    (answer, name, across) => gaussianOf(answer, name)?.mean[across],
  ),
  variance: measure(
    "A class's variance, across",
    "number",
    model,
    (answer, name, across) => gaussianOf(answer, name)?.covariance[across][across],
  ),
  shape: measure(
    "The shape of the first boundary",
    "shape",
    model,
    (answer) => answer.equations?.[0]?.shape,
  ),
  threshold: measure("A threshold on one feature", "number", thresholds, (answer) =>
    answer.intervals?.slice(1).map((/** @type {{low: number}} */ interval) => interval.low),
  ),
  training_error: measure(
    "The training error",
    "share",
    evaluate("training"),
    (answer) => answer.training?.error,
  ),
  leave_one_out_error: measure(
    "The leave-one-out error",
    "share",
    evaluate("leave_one_out"),
    (answer) => answer.leave_one_out?.error,
  ),
  probability_of_error: measure(
    "The probability of error",
    "share",
    evaluate("theoretical"),
    (answer) => answer.theoretical?.error,
  ),
  average_risk: measure(
    "The average risk",
    "number",
    evaluate("theoretical"),
    (answer) => answer.theoretical?.risk,
  ),
  best_k: measure(
    "A k with the least leave-one-out error",
    "count",
    evaluate("by_k"),
    ({ by_k: errors }) =>
      errors?.k.filter(
        (/** @type {number} */ _, /** @type {number} */ at) =>
          errors.leave_one_out[at] === extent(errors.leave_one_out)[0],
      ),
  ),
  disagreement: measure(
    "The share of the view in disagreement",
    "share",
    (scene, _, view) => disagreementRequest(scene, view),
    (answer) => answer.share,
  ),
};
