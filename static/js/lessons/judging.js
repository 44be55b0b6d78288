// Asks the live model for the answer to a lesson's question, and says how a student's differs.

import { call } from "../engine/transport.js";
import { same } from "../lib/values.js";
import { optionsOf, withOptions } from "../scene/classifiers.js";
import { withAxes } from "../scene/loading.js";
import { fittedView, modelFeatures } from "../scene/view.js";
import { plots } from "../stage/plots.js";
import { ui } from "../state/state.js";
import { matches, readAnswer } from "./marking.js";
import { MEASURES, PLACES } from "./measures.js";

/** @import {OptionValues} from "../scene/classifiers.js" */
/** @import {Scene} from "../scene/format.js" */
/** @import {Question} from "../scene/slide.js" */
/** @typedef {{text: string, right?: boolean}} Verdict */

const UNANSWERABLE =
  "The scene as it is now has no such value. Undo your changes, or open the lesson again.";
const WRONG = "Not yet. Set the scene as the question says, follow the working, and try again.";
const OTHER_SETTINGS =
  "That is the value under the settings on screen. Set them as the question says, and try again.";
const OTHER_POINTS =
  "That was right for the points that the lesson opened with, but they have changed since. Undo that, or work from the points as they are, and try again.";

/** The points are the scene's, and the settings are those that the question states, whether or not
 * the student has made them. There are no `values` if it has no answer.
 * Rejects with `Refused`.
 * @param {Scene} base @param {Question} question @param {AbortSignal} signal
 * @returns {Promise<{values: unknown[], used?: OptionValues, span?: number}>} */
export async function rightAnswers(base, question, signal) {
  const { classifier, axes = base.axes, ...stated } = question.given;
  // A question that states its losses, and none for rejecting, always decides.
  const settings = "loss" in stated ? { reject: null, ...stated } : stated;
  const onScreen = same(axes, base.axes);
  const scene = { ...(onScreen ? base : withAxes(base, axes)), ...settings };
  const { request, read, ofClass } = MEASURES[question.measure];
  const view = onScreen ? plots[0].frame.view : scene.view;
  const asked = request(scene, classifier ?? scene.classifiers[ui.plot], view);
  if (!asked || (ofClass && question.class === null)) return { values: [] };
  const { name } = scene.classes[question.class ?? 0];
  const across = modelFeatures(scene).indexOf(scene.axes[0]);
  const answer = await call(() => asked, signal);
  const [low, high] = fittedView(scene)[0];
  const span = PLACES.includes(question.measure) ? high - low : Infinity;
  return { values: [read(answer, name, across) ?? []].flat(), used: answer.classifier, span };
}

/** Rejects with an error that names the cause.
 * @param {string} typed @param {Question} question @param {Scene} scene
 * @param {Scene} opened the scene that the lesson came with @param {AbortSignal} signal
 * @returns {Promise<Verdict>} */
export async function judge(typed, question, scene, opened, signal) {
  const { form } = MEASURES[question.measure];
  const given = readAnswer(typed, form);
  const { values: rights, span } = await rightAnswers(scene, question, signal);
  const isAmong = (/** @type {unknown[]} */ values, answer = given) =>
    values.some((value) => matches(answer, value, form, span));
  if (!rights.length) return { text: UNANSWERABLE };
  if (isAmong(rights)) return { text: question.explanation, right: true };
  if (form === "share" && /^[\d.,\s]+$/.test(typed) && isAmong(rights, Number(given) / 100)) {
    return { text: "If that is a percentage, add the % sign, and try again." };
  }
  for (const mistake of likelyMistakes(question, scene, opened)) {
    // If the server refuses this variant, the student cannot have answered it.
    const other = await rightAnswers(mistake.scene, mistake.question, signal).catch(() => null);
    if (other && isAmong(other.values)) return { text: mistake.text };
  }
  return { text: WRONG };
}

/** Other questions that the student may have answered, each with its hint.
 * @param {Question} question @param {Scene} scene @param {Scene} opened */
function* likelyMistakes(question, scene, opened) {
  const classifier = question.given.classifier ?? scene.classifiers[ui.plot];
  const options = optionsOf(classifier);
  if (question.measure === "variance" && "estimator" in options) {
    const [estimator, used, wanted] =
      options.estimator === "mle" ? ["unbiased", "n − 1", "n"] : ["mle", "n", "n − 1"];
    const given = { ...question.given, classifier: withOptions(classifier, { estimator }) };
    const text = `That divides by ${used}. Divide by ${wanted}, and try again.`;
    yield { scene, question: { ...question, given }, text };
  }
  if (Object.keys(question.given).length) {
    yield { scene, question: { ...question, given: {} }, text: OTHER_SETTINGS };
  }
  const { points, labels, held, classes } = opened;
  const changed = !same([points, labels, held], [scene.points, scene.labels, scene.held]);
  if (changed && classes.length === scene.classes.length) {
    yield { scene: { ...scene, points, labels, held }, question, text: OTHER_POINTS };
  }
}
