// Marks a student's stored answers again, where they were marked by another rule than the deck's
// present one, or come from a file.

import { Refused } from "../engine/transport.js";
import { same } from "../lib/values.js";
import { sceneAt } from "../scene/deck.js";
import { classNames } from "../scene/format.js";
import { describeAnswer } from "./describing.js";
import { hasAnswerToShow } from "./goal-rules.js";
import { judge } from "./judging.js";
import { asShare, readNumber } from "./marking.js";
import { formOf, isNumeric, REJECTED, toleranceOf } from "./measures.js";
import { entryOf, forgetAnswers, keepEntry } from "./progress.js";
import { keysOf, ruleOf } from "./question-keys.js";

/** @import {Deck} from "../scene/deck.js" */
/** @import {Scene} from "../scene/format.js" */
/** @import {Question} from "../scene/slide.js" */
/** @import {Entry} from "./progress.js" */

/** The `rule` of an entry that was restored. A file does not say which version of a question it is for. */
export const FROM_FILE = "file";
// An entry keeps a number to six digits.
const KEPT_PRECISION = 1e-5;

/** @param {Entry} entry @param {Question} question @param {string} rule the present one */
function isInDoubt(entry, question, rule) {
  const form = formOf(question);
  if (!entry.attempts || entry.rule === rule || form === "goal" || form === "place") return false;
  // The scene or the view that it was about is gone, so only a changed rule can take its mark away.
  const isPast = question.live || question.measure === "disagreement";
  if (entry.rule === FROM_FILE) return !isPast;
  if (!isNumeric(form)) return false;
  if (entry.rule) return true;
  // It is from a release that kept no rule.
  return isPast ? toleranceOf(question) !== question.tolerance : question.tolerance !== null;
}

/** @param {string} text a stored answer @param {Question} question @param {Scene} scene
 * @param {AbortSignal} signal */
async function isRightNow(text, question, scene, signal) {
  const [form, tolerance] = [formOf(question), toleranceOf(question)];
  if (!isNumeric(form)) {
    const options =
      form === "choice" ? [...question.choices.keys()] : [...classNames(scene), REJECTED];
    const answer = options.find((one) => describeAnswer(one, question) === text) ?? text;
    return (await judge(answer, question, scene, signal)).isRight;
  }
  const { value, isPercentage } = readNumber(text);
  const lost = KEPT_PRECISION * Math.abs(isPercentage ? asShare(value) : value);
  const asked = tolerance === null ? question : { ...question, tolerance: tolerance + lost };
  return (await judge(text, asked, scene, signal)).isRight;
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
  const { signal } = new AbortController();
  const steps = [];
  for (const [at, key] of keysOf(deck).entries()) {
    const scene = sceneAt(deck, at);
    const question = scene.slide?.question;
    if (!key || !question) continue;
    const [entry, rule] = [entryOf(key), ruleOf(scene)];
    if (entry.isShown && !entry.attempts && !hasAnswerToShow(scene)) {
      // An earlier release offered Show the answer for a goal that had none.
      forgetAnswers([key]);
      steps.push(at + 1);
    }
    if (!isInDoubt(entry, question, rule)) continue;
    const isRight = await isRightNow(entry.last, question, scene, signal).catch((error) => {
      if (error instanceof Refused) return null;
      throw error;
    });
    // It keeps its mark if the model gives no answer, or the student has answered meanwhile.
    if (isRight === null || !same(entry, entryOf(key))) continue;
    // A stored number has lost its trailing zeros, which count under the usual rounding.
    const isSure = question.tolerance !== null || !["", FROM_FILE].includes(entry.rule);
    const mark = isRight && (entry.isRight || isSure);
    keepEntry(key, { ...withMark(entry, mark), rule });
    if (mark !== entry.isRight) steps.push(at + 1);
  }
  return steps;
}
