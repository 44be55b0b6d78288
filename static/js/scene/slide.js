// What a scene says and asks as one of a deck's. docs/questions.md describes its question.

/** @import {Classifier, Scene} from "./format.js" */

export const MOST_PARAGRAPHS = 20;
export const LONGEST_PARAGRAPH = 4000;
export const MOST_CHOICES = 8;
export const MOST_MISTAKES = 8;
/** As the option `source` of Your code. */
export const LONGEST_CODE = 20_000;

/** What a question can ask the live model for. */
export const MEASURE_NAMES = /** @type {const} */ ([
  "label",
  "posterior",
  "risk",
  "score",
  "density",
  "voters",
  "distance",
  "mean",
  "variance",
  "shape",
  "threshold",
  "training_error",
  "test_error",
  "validated_error",
  "leave_one_out_error",
  "out_of_bag_error",
  "own_error",
  "rejected_share",
  "probability_of_error",
  "average_risk",
  "best_k",
  "disagreement",
  "training_loss",
  "margin",
  "support_vectors",
  "leaves",
  "parameters",
  "eigenvalue",
  "variance_share",
  "fisher_criterion",
  "direction",
  "projection",
  "faithfulness",
  "place_in_region",
  "place_rejected",
  "place_on_boundary",
  "place_of_mean",
  "place_of_nearest",
  "place_of_support_vector",
  "place_misclassified",
  "place_unfaithful",
]);

/** The settings that a question states, which hold for its answer whatever is on screen.
 * They are put on screen with the answer. Those of a goal are one way to reach it.
 * @typedef {Partial<Pick<Scene, "priors" | "loss" | "reject" | "truth" | "query" | "axes" | "slice"
 *   | "plane" | "show" | "boundary">> & {classifier?: Classifier}} Given */
/** @typedef {{below?: number, above?: number}} Goal */
/** @typedef {{text: string, right: boolean, hint: string}} Choice */
/** A likely wrong answer: a `value`, or else the model's under other settings.
 * @typedef {{value: number | null, given: Given, hint: string}} Mistake */
/** The scene has the starter and the reference. The rest narrows what `check` tries.
 * @typedef {{solution: string, labels?: number[], priors?: "equal", ties?: "any"}} CodeTask */
/**
 * The answer is the first that it has of `code`, `choices`, `value` and `measure`.
 * @typedef {object} Question
 * @property {string} text
 * @property {CodeTask} [code] the student is to write a classifier
 * @property {Choice[]} choices
 * @property {number | null} value
 * @property {(typeof MEASURE_NAMES)[number]} measure
 * @property {number | null} class the one that a measure of a class is of; null once it is removed
 * @property {Given} given
 * @property {boolean} live whether it is about the scene as the student has it, and not as prepared
 * @property {number | null} tolerance how far off a number may be; null is the usual rule
 * @property {Goal | null} goal the student is to bring the measure there
 * @property {Mistake[]} mistakes
 * @property {string} hint after any other wrong answer
 * @property {string} explanation shown with the answer
 */
/**
 * @typedef {object} Slide
 * @property {string} name
 * @property {string[]} text paragraphs, as lib/markup.js reads them
 * @property {string} task one thing to try
 * @property {Question | null} question
 * @property {string[] | null} controls the only ones on the page; null leaves them all
 * @property {boolean} [verbatim] whether its texts have formulas, but no other markup
 * @property {boolean} [carriesCode] whether it opens with the student's code from the step before
 * @property {boolean} [isRevealed] only on screen: whether the question's answer is out
 */

/** @type {Slide} */
export const BLANK_SLIDE = { name: "", text: [], task: "", question: null, controls: null };

/** @type {Question} */
export const BLANK_QUESTION = {
  text: "",
  choices: [],
  value: null,
  measure: "label",
  class: 0,
  given: {},
  live: false,
  tolerance: null,
  goal: null,
  mistakes: [],
  hint: "",
  explanation: "",
};

/** Whether the scene on screen asks a question whose answer is not out yet. @param {Scene} scene */
export const isUnrevealed = ({ slide, deck }) =>
  Boolean(slide?.question?.text) && !slide?.isRevealed && !deck?.isEditing;

/** A scene with no question stays as it is.
 * @param {Scene} scene @param {(old: Question) => Partial<Question>} change @returns {Scene} */
export function withQuestion(scene, change) {
  const { slide } = scene;
  if (!slide?.question) return scene;
  const question = { ...slide.question, ...change(slide.question) };
  return { ...scene, slide: { ...slide, question } };
}

/** Changes every set of settings that the scene's question states.
 * @param {Scene} scene @param {(old: Given) => Given} change */
export const withGiven = (scene, change) =>
  withQuestion(scene, ({ given, mistakes }) => ({
    given: change(given),
    mistakes: mistakes.map((mistake) => ({ ...mistake, given: change(mistake.given) })),
  }));
