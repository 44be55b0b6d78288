// Asks the live model for a question's answer, and says how a student's differs.

import { viewOf } from "../../classifiers/views.js";
import { classifierRequest, explainRequest } from "../../client/requests.js";
import { call, Refused } from "../../client/transport.js";
import { typableNumber } from "../../lib/numbers.js";
import { same } from "../../lib/values.js";
import { optionsOf, specOf, withOptions } from "../../scene/classifiers.js";
import { sameAxes } from "../../scene/plane.js";
import { fittedView } from "../../scene/view.js";
import { hasSolution } from "./goal-rules.js";
import { formOf, isNumeric, measureOf, toleranceOf } from "./measures.js";
import { apart } from "./place-measures.js";
import { askedScene, changedSettings, isLive, preparedOf, withSettings } from "./question-scene.js";
import { isRounded, isRoundedTooFar, matches, reaches, readNumber } from "./typed-numbers.js";

/** @import {OptionValues} from "../../scene/classifiers.js" */
/** @import {Scene} from "../../scene/format.js" */
/** @import {Mistake, Question} from "../../scene/slide.js" */
/** @import {Subject} from "./measures.js" */
/** @import {Rule} from "./typed-numbers.js" */
/** What was typed, the name of a class or shape, the position of a choice, or a place.
 * @typedef {string | number | number[]} Answer */
/** The plot that is asked about, the view on screen, and the place that the student marked.
 * @typedef {{plot?: number, view?: number[][], place?: number[] | null}} Screen */
/** `scene` is the one that they hold for, and `used` has its classifier's options.
 * @typedef {Rule & {values: any[], scene: Scene, reach?: number, used?: OptionValues}} Rights */
/** @typedef {{isRight: boolean, hint: string}} Verdict */

// As shares of the view. A region is known on a grid, and a file has a place to four digits.
const [REACH_IN_AREA, REACH_OF_POINT] = [0.018, 0.002];
const NO_ANSWER = "This scene has no such value, so the question cannot be answered.";
const NO_LONGER = "The scene as it is now has no such value. Undo your changes, and try again.";
const NO_SIGN = "If that is a percentage, add the % sign.";
const TOO_ROUGH = "Give at least two significant digits.";
const OTHER_SETTINGS =
  "That is the answer under the settings on screen. The question states others.";
const OTHER_SCENE =
  "That is the answer for the scene as you have changed it. The question is about the scene as it opened.";
const OTHER_POINTS =
  "That was right for the points that the scene opened with, but they have changed since. Undo that, or work from the points as they are.";

/** In `base`, under the settings that the question states. There are no `values` if it has no answer.
 * A goal gives its measure's value in `base` itself. Rejects with `Refused`.
 * @param {Scene} base @param {Question} question @param {AbortSignal} signal @param {Screen} screen
 * @returns {Promise<Rights>} */
export async function rightAnswers(base, question, signal, { plot = 0, view, place = null } = {}) {
  const given = formOf(question) === "goal" ? {} : question.given;
  const scene = withSettings(base, given, plot);
  const { choices, value } = question;
  const [measure, tolerance] = [measureOf(question), toleranceOf(question)];
  if (!measure) {
    const values = choices.length ? [...choices.keys()].filter((at) => choices[at].right) : [value];
    return { values, scene, tolerance, form: formOf(question) };
  }
  const { form, reach, ofClass, isAlongAxis } = measure;
  const name = scene.classes[question.class ?? -1]?.name;
  if (ofClass && name === undefined) return { values: [], scene, form };
  /** @type {OptionValues | undefined} */
  let used;
  const classifier = given.classifier ?? scene.classifiers[plot];
  /** @type {Subject["ask"]} */
  async function ask(request) {
    const answer = request ? await call(() => request, signal) : {};
    used = answer.classifier;
    return answer;
  }
  /** @type {Subject["readOwn"]} */
  async function readOwn(measured) {
    const { atTestPoint, ofModel } = viewOf(specOf(classifier)).measures ?? {};
    const read = atTestPoint?.[measured] ?? ofModel?.[measured];
    const request = atTestPoint?.[measured]
      ? explainRequest(scene, classifier)
      : classifierRequest("model", scene, classifier);
    if (!read || !request) return undefined;
    const data = await ask(request);
    // The classes stay in the API's order.
    return read({ ...data, order: [...data.classes.keys()] }, data.classes.indexOf(name));
  }
  const shown = view && sameAxes(scene, base) ? view : scene.view;
  const found = await measure.find({ scene, classifier, name, view: shown, place, ask, readOwn });
  const [low, high] = fittedView(scene)[0];
  const span = isAlongAxis ? high - low : Infinity;
  return { values: [found ?? []].flat(), scene, form, reach, span, tolerance, used };
}

/** @param {Answer} answer @param {Rights} rights @param {typeof matches} test for a number */
function isAmong(answer, rights, test = matches) {
  const { values, form, scene, reach = 0 } = rights;
  if (Array.isArray(answer)) {
    return values.some((one) => one.length === answer.length && apart(scene, one, answer) <= reach);
  }
  if (!isNumeric(form)) return values.includes(answer);
  return values.some((value) => test(readNumber(String(answer)), value, rights));
}

/** Rejects with an error that names the cause, and the answer is then no attempt.
 * @param {Answer} answer @param {Question} question @param {Scene} scene on screen
 * @param {AbortSignal} signal @param {Screen} screen @returns {Promise<Verdict>} */
export async function judge(answer, question, scene, signal, { plot = 0, view } = {}) {
  const form = formOf(question);
  const typed = isNumeric(form) ? readNumber(String(answer)) : null;
  const base = askedScene(scene, question);
  const place = Array.isArray(answer) ? answer : null;
  const screen = { plot: isLive(question) ? plot : 0, view, place };
  const shown = sameAxes(base, scene) ? screen : { ...screen, view: undefined };
  const rights = await rightAnswers(base, question, signal, shown);
  if (!rights.values.length) throw new Refused(base === preparedOf(scene) ? NO_ANSWER : NO_LONGER);
  const isRight = isAmong(answer, rights);
  if (isRight && (!typed || rights.tolerance !== null || isAmong(answer, rights, isRounded))) {
    return { isRight, hint: "" };
  }
  // A number that is only close is wrong after all if it is just what a mistake gives.
  const slips = likelyMistakes(question, base, screen.plot);
  for (const mistake of isRight ? slips : [...slips, ...otherScenes(question, scene)]) {
    const other = await mistaken(mistake, question, rights, signal, shown);
    if (isAmong(answer, other, isRight ? isRounded : matches)) {
      return { isRight: false, hint: mistake.hint };
    }
  }
  if (isRight) return { isRight, hint: "" };
  if (typed && !typed.isPercentage && isAmong(`${typed.value}%`, rights)) {
    return { isRight, hint: NO_SIGN };
  }
  if (typed && isAmong(answer, rights, isRoundedTooFar)) return { isRight, hint: TOO_ROUGH };
  return { isRight, hint: question.choices[Number(answer)]?.hint || question.hint };
}

/** @typedef {Mistake & {base: Scene}} Variant */

/** The answers that a mistake leads to. @param {Variant} mistake @param {Question} question
 * @param {Rights} rights @param {AbortSignal} signal @param {Screen} screen @returns {Promise<Rights>} */
async function mistaken({ value, given, base }, question, rights, signal, screen) {
  if (value !== null) {
    return { ...rights, values: [rights.form === "class" ? base.classes[value]?.name : value] };
  }
  try {
    return await rightAnswers(base, { ...question, given }, signal, screen);
  } catch (error) {
    // If the model refuses this variant, the student cannot have answered it.
    if (error instanceof Refused) return { ...rights, values: [] };
    throw error;
  }
}

/** The question's own, and then n for n − 1.
 * @param {Question} question @param {Scene} base @param {number} plot @returns {Variant[]} */
function likelyMistakes(question, base, plot) {
  const classifier = question.given.classifier ?? base.classifiers[plot];
  const { estimator } = optionsOf(classifier);
  const [other, used, wanted] =
    estimator === "mle" ? ["unbiased", "n − 1", "n"] : ["mle", "n", "n − 1"];
  const divisor = {
    value: null,
    given: { classifier: withOptions(classifier, { estimator: other }) },
    hint: `That divides by ${used}. Divide by ${wanted}.`,
  };
  const hasDivisor = estimator && measureOf(question) && question.measure === "variance";
  return [...question.mistakes, ...(hasDivisor ? [divisor] : [])].map((mistake) => ({
    ...mistake,
    given: { ...question.given, ...mistake.given },
    base,
  }));
}

/** The scenes that the student may have worked from. @param {Question} question @param {Scene} scene
 * @returns {Generator<Variant>} */
function* otherScenes(question, scene) {
  if (!measureOf(question)) return;
  const asOnScreen = { value: null, given: {}, base: scene };
  if (changedSettings(scene, question).length) yield { ...asOnScreen, hint: OTHER_SCENE };
  else if (Object.keys(question.given).length) yield { ...asOnScreen, hint: OTHER_SETTINGS };
  const { points, labels, groups, held, classes, features } = preparedOf(scene);
  const isAlike = classes.length === scene.classes.length && same(features, scene.features);
  if (
    question.live &&
    isAlike &&
    !same([points, labels, held], [scene.points, scene.labels, scene.held])
  ) {
    const base = { ...scene, points, labels, groups, held };
    yield { value: null, given: question.given, base, hint: OTHER_POINTS };
  }
}

/** The hint of the likely mistake that gives a wrong answer, if any does. The model is asked only about
 * the question, so no student's answer is sent. Rejects with `Refused`.
 * @param {Scene} scene as prepared @param {Question} question
 * @returns {Promise<(answer: Answer) => string>} */
export async function mistakeFinder(scene, question) {
  const [slips, { signal }] = [likelyMistakes(question, scene, 0), new AbortController()];
  if (!slips.length) return () => "";
  const rights = await rightAnswers(scene, question, signal);
  const least = measureOf(question)?.isArea ? REACH_IN_AREA : REACH_OF_POINT;
  const reach = Math.max(rights.reach ?? 0, least);
  /** @type {(Rights & {hint: string})[]} */
  const known = [];
  for (const slip of slips) {
    known.push({ ...(await mistaken(slip, question, rights, signal, {})), reach, hint: slip.hint });
  }
  return (answer) => known.find((one) => isAmong(answer, one))?.hint ?? "";
}

/** What is wrong with a question, in sentences for its author. Rejects with `Refused`.
 * @param {Scene} scene as prepared @param {Question} question @param {AbortSignal} signal
 * @param {Screen} screen @param {Rights} [known] its right answers */
export async function faultsOf(scene, question, signal, screen = {}, known = undefined) {
  const rights = known ?? (await rightAnswers(scene, question, signal, screen));
  const [form, { values }] = [formOf(question), rights];
  if (form === "goal") return faultsOfGoal(rights, question, signal, screen);
  if (!values.length) return [form === "choice" ? "No choice is marked as right." : NO_ANSWER];
  const faults = [];
  for (const [at, mistake] of question.mistakes.entries()) {
    const variant = { ...mistake, given: { ...question.given, ...mistake.given }, base: scene };
    const wrong = (await mistaken(variant, question, rights, signal, screen)).values;
    const answers = isNumeric(form) ? wrong.map((value) => typableNumber(value, 12)) : wrong;
    if (!answers.length) faults.push(`Mistake ${at + 1} has no value.`);
    else if (answers.every((answer) => isAmong(answer, rights))) {
      faults.push(`Mistake ${at + 1} gives a right answer, or nearly.`);
    }
  }
  return faults;
}

/** @param {Rights} rights @param {Question} question */
export const isReached = ({ values }, { goal }) => values.some((one) => goal && reaches(one, goal));

/** @param {Rights} opening @param {Question} question @param {AbortSignal} signal
 * @param {Screen} screen */
async function faultsOfGoal(opening, question, signal, screen) {
  const { above = -Infinity, below = Infinity } = question.goal ?? {};
  const least = opening.form === "count" ? Math.max(Math.floor(above) + 1, 1) : above;
  if (least >= below) return ["No value is within the goal."];
  if (isReached(opening, question)) return ["The goal is reached as the scene opens."];
  if (!hasSolution(opening.scene)) {
    // A student draws their own boundary.
    const hasValue = opening.values.length > 0 || question.measure === "own_error";
    return hasValue ? [] : ["The scene has no such value as it opens."];
  }
  const solved = withSettings(opening.scene, question.given, screen.plot);
  const isSolved = isReached(await rightAnswers(solved, question, signal, screen), question);
  return isSolved ? [] : ["The solution does not reach the goal."];
}
