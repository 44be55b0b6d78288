// On a table, every error stands beside that of always deciding the commonest class.

import { h } from "../lib/dom.js";
import { percent } from "../lib/numbers.js";
import { symbolOf } from "../scene/format.js";
import { answers, ui } from "../state/state.js";
import { explained } from "./term.js";

/** @import {Baseline, Counting} from "../client/answer-types.js" */
/** @import {Scene} from "../scene/format.js" */

// No more features than this can be drawn by hand.
const MOST_DRAWN = 3;
const ALIKE = 0.01;

/** Imported, built in, or from Python, and not drawn or generated. @param {Scene} scene */
function isRealData({ source, credit, preset, truth, equalUnits, features }) {
  // Points that are drawn on one axis have no equal units either.
  const areNamed = features.length > 1 && features.some((name, at) => name !== symbolOf(at));
  const areOwn = features.length > MOST_DRAWN || areNamed;
  return Boolean(source || credit) || (!preset && !truth && !equalUnits && areOwn);
}

/** It is the same for every plot. While the errors are hidden, there is no answer to have it.
 * @param {Scene} scene */
export const baselineOf = (scene) =>
  (isRealData(scene) && answers.plots[ui.plot].evaluate.answer?.data.baseline) || null;

/** On the points that a part is counted on. An integral has none.
 * @param {Baseline} baseline @param {Counting} part */
export function formatBaseline({ training, test }, part) {
  const error = part === "test" ? test : training;
  return part === "theoretical" || error === null ? "" : percent(error);
}

/** @param {Baseline} baseline */
export const baselineTerm = ({ label }, word = "Baseline") =>
  explained(word, `The error of always deciding “${label}”, the commonest class.`);

/** As in "baseline 38.4%", after the errors that are shown. Two that are alike are given once.
 * @param {Baseline} baseline @param {boolean} onTraining @param {boolean} onTest */
export function baselineWords(baseline, onTraining, onTest) {
  const { training, test } = baseline;
  const hasOwnTest = onTest && test !== null && (!onTraining || Math.abs(test - training) > ALIKE);
  const errors = [...(onTraining ? [training] : []), ...(hasOwnTest ? [test] : [])];
  const figures = errors.map((error) => percent(error)).join(" and ");
  return (
    errors.length > 0 && h("span.nowrap", null, baselineTerm(baseline, "baseline"), ` ${figures}`)
  );
}

/** @param {Baseline} baseline */
export const baselineSentence = ({ label, training, test }) =>
  `The baseline, which always decides “${label}”, is wrong on ${percent(training)} of the training points${test === null ? "" : ` and ${percent(test)} of those held out`}.`;
