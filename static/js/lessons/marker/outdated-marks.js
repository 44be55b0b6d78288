// Marks a student's stored answers again, where they were marked by another rule than the deck's
// present one, or come from a file.

import { viewOf } from "../../classifiers/views.js";
import { Refused } from "../../client/transport.js";
import { same } from "../../lib/values.js";
import { sceneAt } from "../../scene/deck.js";
import { classNames } from "../../scene/format.js";
import { describeAnswer } from "./answer-words.js";
import { hasAnswerToShow } from "./goal-rules.js";
import { judge } from "./marking.js";
import { formOf, isNumeric, measureOf, REJECTED, toleranceOf } from "./measures.js";
import { entryOf, forgetAnswers, keepEntry } from "./progress.js";
import { keysOf, markingDigest } from "./question-keys.js";
import { asShare, readNumber } from "./typed-numbers.js";

/** @import {Deck} from "../../scene/deck.js" */
/** @import {Scene} from "../../scene/format.js" */
/** @import {Question} from "../../scene/slide.js" */
/** @import {Entry} from "./progress.js" */

/** The `rule` of a restored entry. A file does not say which version of a question it is for. */
export const FROM_FILE = "file";
// An entry keeps a number to six digits.
const KEPT_PRECISION = 1e-5;
// An earlier release gave some classifiers, and the folds, other results. A student who had that
// release's answer keeps their mark, so only a share that is this far off can lose it.
const FAR_OFF = 0.25;

/** One from a file or from an earlier release does not say by what rule it was marked.
 * @param {Entry} entry */
const hasRule = ({ rule }) => rule !== "" && rule !== FROM_FILE;

/** @param {Entry} entry @param {Question} question @param {Scene} scene */
function mayBeOfOldModel(entry, question, scene) {
  const { measures } = viewOf(question.given.classifier ?? scene.classifiers[0]);
  const hasChanged = question.measure === "validated_error" || Boolean(measures?.haveChanged);
  return !hasRule(entry) && measureOf(question) !== null && hasChanged;
}

/** @param {Entry} entry @param {Question} question @param {Scene} scene */
function isInDoubt(entry, question, scene) {
  const form = formOf(question);
  if (!entry.attempts || entry.rule === markingDigest(scene)) return false;
  if (["goal", "place", "code"].includes(form)) return false;
  if (hasRule(entry)) return isNumeric(form);
  if (mayBeOfOldModel(entry, question, scene) && !(form === "share" && entry.isRight)) return false;
  // The scene or the view that it was about is gone, so only a rule that took anything is corrected.
  if (question.live || question.measure === "disagreement") {
    return toleranceOf(question) !== question.tolerance;
  }
  return isNumeric(form) || entry.rule === FROM_FILE;
}

/** @param {Entry} entry @param {Question} question @param {Scene} scene */
async function isRightNow(entry, question, scene) {
  const [form, text, { signal }] = [formOf(question), entry.last, new AbortController()];
  if (!isNumeric(form)) {
    const options =
      form === "choice" ? [...question.choices.keys()] : [...classNames(scene), REJECTED];
    const answer = options.find((one) => describeAnswer(one, question) === text) ?? text;
    return (await judge(answer, question, scene, signal)).isRight;
  }
  const { value, isPercentage } = readNumber(text);
  let tolerance = toleranceOf(question);
  if (mayBeOfOldModel(entry, question, scene)) tolerance = Math.max(tolerance ?? 0, FAR_OFF);
  else if (tolerance !== null) {
    tolerance += KEPT_PRECISION * Math.abs(isPercentage ? asShare(value) : value);
  }
  const { isRight } = await judge(text, { ...question, tolerance }, scene, signal);
  // A stored number has lost its trailing zeros, for which the usual rounding may have refused it.
  return isRight && (entry.isRight || hasRule(entry) || tolerance !== null);
}

/** @param {Entry} entry @param {boolean} isRight @returns {Entry} */
function withMark(entry, isRight) {
  if (isRight === entry.isRight) return entry;
  if (isRight) return { ...entry, isRight, again: entry.again && "right" };
  // The answer came out with the old mark. The student may try again.
  return { ...entry, isRight, isShown: true, again: "tried", wrong: [entry.last] };
}

/** Gives the steps whose marks have changed. @param {Deck} deck */
export async function markAgain(deck) {
  const steps = [];
  for (const [at, key] of keysOf(deck).entries()) {
    const scene = sceneAt(deck, at);
    const question = scene.slide?.question;
    if (!key || !question) continue;
    const entry = entryOf(key);
    if (entry.isShown && !entry.attempts && !hasAnswerToShow(scene)) {
      // An earlier release offered Show the answer for a goal that had none.
      forgetAnswers([key]);
      steps.push(at + 1);
    }
    if (!isInDoubt(entry, question, scene)) continue;
    const isRight = await isRightNow(entry, question, scene).catch((error) => {
      if (error instanceof Refused) return null;
      throw error;
    });
    // It keeps its mark if the model gives no answer, or the student has answered meanwhile.
    if (isRight === null || !same(entry, entryOf(key))) continue;
    keepEntry(key, { ...withMark(entry, isRight), rule: markingDigest(scene) });
    if (isRight !== entry.isRight) steps.push(at + 1);
  }
  return steps;
}
