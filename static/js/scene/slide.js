// What a scene says and asks as one of a deck's. docs/lessons.md describes it.

/** @import {Classifier, Scene} from "./format.js" */

export const MOST_PARAGRAPHS = 20;
export const LONGEST_PARAGRAPH = 4000;
export const MOST_CHOICES = 8;
export const MOST_MISTAKES = 8;

/** What a question can ask the live model for. */
export const MEASURE_NAMES = /** @type {const} */ ([
  "label",
  "posterior",
  "risk",
  "voters",
  "distance",
  "mean",
  "variance",
  "shape",
  "threshold",
  "training_error",
  "leave_one_out_error",
  "probability_of_error",
  "average_risk",
  "best_k",
  "disagreement",
]);

/** The settings that a question states, which hold for its answer whatever is on screen.
 * @typedef {Partial<Pick<Scene, "priors" | "loss" | "reject" | "truth" | "query" | "axes" | "slice">>
 *   & {classifier?: Classifier}} Given */
/** @typedef {{text: string, right: boolean, hint: string}} Choice */
/** A likely wrong answer: a `value`, or else the model's under other settings.
 * @typedef {{value: number | null, given: Given, hint: string}} Mistake */
/**
 * The answer is the first that it has of `choices`, `value` and `measure`.
 * @typedef {object} Question
 * @property {string} text
 * @property {Choice[]} choices
 * @property {number | null} value
 * @property {(typeof MEASURE_NAMES)[number]} measure
 * @property {number | null} class the one that a measure of a class is of; null once it is removed
 * @property {Given} given
 * @property {{below?: number, above?: number} | null} goal the student is to bring the measure there
 * @property {Mistake[]} mistakes
 * @property {string} hint after any other wrong answer
 * @property {string} explanation shown with the answer
 */
/**
 * @typedef {object} Slide
 * @property {string} name
 * @property {string[]} text paragraphs, with formulas between $ signs
 * @property {string} task one thing to try
 * @property {Question | null} question
 * @property {string[] | null} controls the only ones on the page; null leaves them all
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
  goal: null,
  mistakes: [],
  hint: "",
  explanation: "",
};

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
