// What a question can ask for, and how the live model answers it.

import { inputsAlong } from "../../classifiers/inputs.js";
import {
  boundaryRequest,
  classifierRequest,
  directionsRequest,
  disagreementRequest,
  evaluateRequest,
  explainRequest,
  trialRequest,
  validationRequest,
} from "../../client/requests.js";
import { extent, same } from "../../lib/values.js";
import { linesRule } from "../../scene/boundary.js";
import { flatPlanes, projectionOf, unitDirections } from "../../scene/directions.js";
import { HIDEABLE } from "../../scene/format.js";
import { trialRule } from "../../scene/trial.js";
import { fittedView } from "../../scene/view.js";
import { judgedPlane, PLACE_MEASURES } from "./place-measures.js";
import { asShare } from "./typed-numbers.js";

/** @import {MeasureName} from "../../classifiers/views.js" */
/** @import {Explained, Gaussian, Modelled} from "../../client/answer-types.js" */
/** @import {PostRequest} from "../../client/requests.js" */
/** @import {Classifier, Scene} from "../../scene/format.js" */
/** @import {Flat} from "../../scene/tilted.js" */
/** @import {Question} from "../../scene/slide.js" */
/**
 * What a measure is taken of.
 * @typedef {object} Subject
 * @property {Scene} scene
 * @property {Classifier} classifier
 * @property {string} name of the class
 * @property {number[][]} view that is on screen
 * @property {number[] | null} place that the student marked
 * @property {(request: PostRequest | null) => Promise<any>} ask gives an empty answer for null
 * @property {(measure: MeasureName) => Promise<unknown>} readOwn from the classifier's own fields, as
 *   its view says. It gives undefined if the classifier has no such measure.
 */
/** @typedef {"number" | "share" | "count" | "class" | "shape" | "place"} Form */
/**
 * @typedef {object} Measure
 * @property {string} title
 * @property {Form} form of the answer
 * @property {(subject: Subject) => Promise<unknown>} find the right answer, or a list of them
 * @property {import("../../scene/format.js").Hideable[]} shownBy the things that would give it away
 * @property {boolean} [isOwn] whether only a classifier whose view reads it has it
 * @property {boolean} [ofClass]
 * @property {boolean} [atTestPoint]
 * @property {string[]} [ofPlanes] the kinds of flat plane that have it
 * @property {boolean} [isAlongAxis] whether it is a position on the first axis
 * @property {string} [varies] an option whose value on screen makes no difference
 * @property {number} [reach] of a place: how near is right, as a share of the view
 * @property {boolean} [isArea] of a place: whether all of a line or a region is right
 * @property {boolean} [isPoint] of a place: whether it is one of the points
 */

/** Those that one feature allows, and those that each further feature adds. */
const SHAPES = [
  ["point", "two points"],
  ["line", "two lines", "parabola", "ellipse", "hyperbola"],
  ["plane", "quadric"],
  ["hyperplane"],
];

/** The answers on offer. A line is a hyperplane too, so that name waits until no other fits.
 * @param {number} features of the model */
export const shapesFor = (features) => [...SHAPES.slice(0, features).flat(), "none"];

/** The label of a test point that is rejected. No class has this name. */
export const REJECTED = "";

/** The answer is empty if there was nothing to ask.
 * @template Data @typedef {(answer: Partial<Data>, subject: Subject) => unknown} Read */

/** @param {Question["measure"]} name @param {string} title @param {Form} form
 * @param {Measure["shownBy"]} shownBy @returns {Measure} */
const own = (name, title, form, shownBy) => ({
  title,
  form,
  find: ({ readOwn }) => readOwn(name),
  shownBy,
  isOwn: true,
});

/** @param {string} title @param {Form} form @param {Read<Explained>} read @returns {Measure} */
const ofTestPoint = (title, form, read) => ({
  title,
  form,
  find: async (subject) =>
    read(await subject.ask(explainRequest(subject.scene, subject.classifier)), subject),
  shownBy: ["verdict", "regions"],
  atTestPoint: true,
});

/** @param {string} title @param {Form} form
 * @param {(answer: Partial<Explained>, at: number) => unknown} read @returns {Measure} */
const ofClassAtTestPoint = (title, form, read) => ({
  ...ofTestPoint(title, form, (answer, { name }) =>
    read(answer, answer.classes?.indexOf(name) ?? -1),
  ),
  shownBy: ["verdict"],
  ofClass: true,
});

/** @param {string} title @param {Form} form @param {Read<Modelled>} read @returns {Measure} */
const ofModel = (title, form, read) => ({
  title,
  form,
  find: async (subject) =>
    read(await subject.ask(classifierRequest("model", subject.scene, subject.classifier)), subject),
  shownBy: ["regions"],
});

/** @param {string} title @param {(gaussian: Gaussian, across: number) => unknown} read `across` is the
 * position among the model's inputs of that on the first axis @returns {Measure} */
const ofGaussian = (title, read) => ({
  ...ofModel(title, "number", (data, { scene, name }) => {
    // A mixture has several.
    const found = data.gaussians?.filter((one) => one.label === name);
    const [across] =
      inputsAlong({ data: { preparation: data.preparation ?? null }, asked: { scene } }, 1) ?? [];
    if (!found || across === undefined) return null;
    return [...new Set(found.map((one) => read(one, across)))];
  }),
  // Why lists each class's mean.
  shownBy: ["verdict", "regions"],
  ofClass: true,
});

/** @param {string} title @param {Form} form @param {Measure["find"]} find @returns {Measure} */
const ofErrors = (title, form, find) => ({ title, form, find, shownBy: ["errors"] });

/** @param {Subject} subject @param {string} part */
const evaluated = async ({ scene, classifier, ask }, part) =>
  (await ask(evaluateRequest(scene, classifier, [part])))[part];

/** @param {string} title @param {string} part */
const errorOf = (title, part) =>
  ofErrors(title, "share", async (subject) => (await evaluated(subject, part))?.error);

/** As in Errors, where one plot without leave-one-out has them all judged by folds.
 * @param {Subject} subject */
async function validatedError(subject) {
  const { scene, classifier, ask } = subject;
  const others = scene.classifiers.filter((one) => !same(one, classifier));
  const leftOut = await Promise.all(
    [classifier, ...others].map((one) =>
      evaluated({ ...subject, classifier: one }, "leave_one_out"),
    ),
  );
  if (leftOut.every(Boolean)) return leftOut[0].error;
  const judge = (fields = {}) =>
    ask(validationRequest(scene, classifier, "cross_validation", fields));
  let folds = await judge();
  while (folds.resume) folds = await judge({ resume: folds.resume });
  return folds.cross_validation?.error;
}

/** @param {Subject} subject */
async function ownError(subject) {
  const { scene, classifier, ask } = subject;
  const theirs = scene.trial === null ? null : (await evaluated(subject, "theoretical"))?.rule;
  const rule = linesRule(scene) ?? trialRule(scene, theirs);
  const answer = await ask(rule && trialRequest(scene, classifier, rule));
  return (answer.trial_training ?? answer.trial)?.error;
}

/** Over the view and all the data, so that zooming in loses none. @param {Subject} subject */
async function thresholds({ scene, classifier, view, ask }) {
  if (view.length > 1) return [];
  const whole = [extent([...view[0], ...fittedView(scene)[0]])];
  const { intervals } = await ask(boundaryRequest(scene, classifier, whole));
  return intervals?.slice(1).map((/** @type {{low: number}} */ interval) => interval.low);
}

/** @param {Subject} subject */
async function bestKs(subject) {
  /** @type {import("../../client/answer-types.js").Errors["by_k"] | undefined} */
  const curve = await evaluated(subject, "by_k");
  return curve?.k.filter((_, at) => curve.leave_one_out[at] === extent(curve.leave_one_out)[0]);
}

/** Of the plane, or else of what is drawn over two features.
 * @param {string} title @param {Form} form @param {string[]} kinds the one that it prefers is last
 * @param {(plane: Flat, scene: Scene) => unknown} read @returns {Measure} */
const ofDirections = (title, form, kinds, read) => ({
  title,
  form,
  async find({ scene, classifier, ask }) {
    const { planes } = await ask(directionsRequest(scene, classifier));
    const plane = flatPlanes(scene, planes).findLast(({ kind }) => kinds.includes(kind));
    return plane && read(plane, scene);
  },
  shownBy: ["regions"],
  ofPlanes: kinds,
});

/** @param {Flat} plane */
const firstEigenvalue = ({ working }) => working?.eigenvalues?.[0];

/** Of a classifier that has scores in place of posteriors. */
const CLASS_SCORE = ofClassAtTestPoint(
  "A class's score at the test point",
  "number",
  (answer, at) => answer.scores?.[at],
);

/** @type {Record<Question["measure"], Measure>} */
export const MEASURES = {
  label: ofTestPoint("The test point's label", "class", ({ label }) =>
    label === null ? REJECTED : label,
  ),
  posterior: ofClassAtTestPoint(
    "A class's posterior at the test point",
    "share",
    (answer, at) => answer.posteriors?.[at],
  ),
  risk: ofClassAtTestPoint(
    "The risk of deciding a class at the test point",
    "number",
    (answer, at) => answer.risks?.[at],
  ),
  score: {
    ...CLASS_SCORE,
    find: async (subject) => (await subject.readOwn("score")) ?? CLASS_SCORE.find(subject),
  },
  density: {
    ...own("density", "A class's density at the test point", "number", ["verdict"]),
    atTestPoint: true,
    ofClass: true,
  },
  voters: { ...own("voters", "The number of voters", "count", ["verdict"]), atTestPoint: true },
  distance: {
    ...own("distance", "The distance to the nearest voter", "number", ["verdict"]),
    atTestPoint: true,
  },
  mean: {
    ...ofGaussian("A class's mean, across", ({ mean }, across) => mean[across]),
    isAlongAxis: true,
  },
  variance: ofGaussian(
    "A class's variance, across",
    ({ covariance }, across) => covariance?.[across][across],
  ),
  shape: ofModel(
    "The shape of the first boundary",
    "shape",
    (model) => model.equations?.[0]?.shape,
  ),
  threshold: {
    title: "The threshold",
    form: "number",
    find: thresholds,
    shownBy: ["verdict", "regions"],
    isAlongAxis: true,
  },
  training_error: errorOf("The training error", "training"),
  test_error: errorOf("The error on held-out points", "test"),
  validated_error: ofErrors("The validated error", "share", validatedError),
  leave_one_out_error: errorOf("The leave-one-out error", "leave_one_out"),
  out_of_bag_error: own("out_of_bag_error", "The out-of-bag error", "share", ["errors"]),
  own_error: { ...ofErrors("The error of your own boundary", "share", ownError), shownBy: [] },
  rejected_share: ofErrors("The share that is rejected", "share", async (subject) => {
    const part = subject.scene.held.includes(false) ? "training" : "theoretical";
    return (await evaluated(subject, part))?.rejected;
  }),
  probability_of_error: errorOf("The probability of error", "theoretical"),
  average_risk: ofErrors(
    "The average risk",
    "number",
    async (subject) => (await evaluated(subject, "theoretical"))?.risk,
  ),
  best_k: {
    ...ofErrors("A k with the least leave-one-out error", "count", bestKs),
    varies: "k",
    // A student finds it by trying, and only the curve is kept back: see state/visible-controls.js.
    shownBy: [],
  },
  disagreement: {
    title: "The share of the view in disagreement",
    form: "share",
    find: async ({ scene, view, ask }) => (await ask(disagreementRequest(scene, view))).share,
    shownBy: ["regions"],
  },
  training_loss: {
    ...ofModel("The training loss", "number", (model) => model.history?.loss.at(-1)),
    shownBy: ["errors"],
  },
  margin: own("margin", "The margin's width", "number", ["regions"]),
  support_vectors: own("support_vectors", "The number of support vectors", "count", ["regions"]),
  leaves: own("leaves", "The number of leaves", "count", ["regions"]),
  parameters: own("parameters", "The number of parameters", "count", ["regions"]),
  eigenvalue: ofDirections("PC1's eigenvalue", "number", ["pca"], firstEigenvalue),
  variance_share: ofDirections(
    "PC1's share of the variance",
    "share",
    ["pca"],
    ({ working }) => working?.shares?.[0],
  ),
  fisher_criterion: ofDirections("Fisher's largest J", "number", ["fisher"], firstEigenvalue),
  direction: ofDirections("The direction's first entry", "number", ["pca", "fisher"], (plane) => {
    // The opposite direction is as good.
    const [[entry]] = unitDirections(plane);
    return [...new Set([entry, -entry])];
  }),
  projection: {
    ...ofDirections(
      "The test point's place along the direction",
      "number",
      ["pca", "fisher"],
      (plane, scene) => scene.query && projectionOf(scene, plane, scene.query),
    ),
    shownBy: ["verdict", "regions"],
    atTestPoint: true,
  },
  faithfulness: {
    title: "The picture's faithfulness",
    form: "share",
    find: async (subject) => (await judgedPlane(subject))?.faithful,
    shownBy: ["regions"],
  },
  ...PLACE_MEASURES,
};

/** How a question is answered. @param {Question} question @returns {Form | "choice" | "goal" | "code"} */
export function formOf({ code, choices, value, goal, measure }) {
  if (code) return "code";
  if (choices.length) return "choice";
  if (value !== null) return "number";
  const { form } = MEASURES[measure];
  return goal && isNumeric(form) ? "goal" : form;
}

/** @param {string} form */
export const isNumeric = (form) => ["number", "share", "count"].includes(form);

/** The measure that answers a question, unless it stores its answer. @param {Question} question */
export const measureOf = ({ code, choices, value, measure }) =>
  code || choices.length || value !== null ? null : MEASURES[measure];

/** No share can be off by 1 or more, so such a tolerance is in percentage points.
 * @param {Question} question */
export function toleranceOf(question) {
  const { tolerance } = question;
  const isInPoints = tolerance !== null && tolerance >= 1 && measureOf(question)?.form === "share";
  return isInPoints ? asShare(tolerance) : tolerance;
}

/** @param {Question} question */
export const isOwnBoundaryGoal = (question) =>
  formOf(question) === "goal" && question.measure === "own_error";

/** What would give a question's answer away. Any of it might, if the author wrote the answer down.
 * @param {Question} question @returns {import("../../scene/format.js").Hideable[]} */
export function thingsToHide(question) {
  // The classifier's boundary could be traced, and the test point has no part in it.
  if (isOwnBoundaryGoal(question)) return ["verdict", "regions"];
  if (question.code || formOf(question) === "goal") return [];
  return measureOf(question)?.shownBy ?? [...HIDEABLE];
}
