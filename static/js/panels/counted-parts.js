// What a plot's errors can be counted on, what is counted, and how each is named.

import { hasOwnLoss } from "../client/costs.js";
import { learns } from "../client/validation.js";
import { formatError, formatRisk } from "../lib/numbers.js";
import { isGrouped } from "../scene/format.js";
import { pausedAt } from "../scene/steps.js";
import { knowsTruth } from "../scene/training.js";
import { answers } from "../state/state.js";
import { explained, term } from "../widgets/term.js";
import { hint } from "../widgets/widgets.js";

/** @import {Counting, Outcomes} from "../client/answer-types.js" */
/** @import {Scene} from "../scene/format.js" */
/** @typedef {"error" | "rejected" | "risk"} Measure */

export const MEASURE_HEADINGS = {
  error: "Error",
  rejected: term("rejecting", "Rejected"),
  risk: term("risk", "Risk"),
};

/** What every table of errors gives. @param {Scene} scene @returns {Measure[]} */
export function measuresOf(scene) {
  if (scene.reject !== null) return ["error", "rejected", "risk"];
  return hasOwnLoss(scene) ? ["error", "risk"] : ["error"];
}

/** @param {Outcomes} outcomes @param {Measure} measure @param {string} part that they come from */
export const formatMeasure = (outcomes, measure, part) =>
  measure === "risk" ? formatRisk(outcomes.risk) : formatError(outcomes[measure], part);

/** With their titles. Without true distributions each plot would be integrated over densities of
 * its own, and the worst model could come out best.
 * @param {Scene} scene @returns {[Counting, string][]} */
export function partsOf(scene) {
  const { part, title } = answers.headline(scene);
  /** @type {[Counting, string][]} */
  const parts = [
    ["training", scene.classifiers.some(learns) ? "Training" : "On the points"],
    [part, title],
    ["test", scene.testFile ? "Test file" : "Hold-out"],
  ];
  const canIntegrate = scene.classifiers.length === 1 || knowsTruth(scene);
  return canIntegrate ? [...parts, ["theoretical", "By integration"]] : parts;
}

/** Cross-validation comes late, and its place is kept. @param {Counting} part @param {number} plot */
export function isThere(part, plot) {
  const { answer, pending } = answers.channelOf(part, plot);
  return Boolean(answer?.data[part]) || (part === "cross_validation" && pending);
}

/** Says so if the figures are of a training that is not finished.
 * @param {Scene} scene @param {number[]} plots that they are about */
export function pauseHint(scene, plots) {
  const sentences = plots.flatMap((plot) => {
    const step = pausedAt(scene.classifiers[plot]);
    const subject = plots.length > 1 ? `Plot ${plot + 1} is` : "For these figures it is";
    return step ? `${subject} trained only as far as ${step}.` : [];
  });
  return sentences.length > 0 && hint(sentences.join(" "));
}

/** A part's title, which explains itself.
 * @param {Scene} scene @param {Counting} part @param {string} title */
export function partTerm(scene, part, title) {
  if (part === "theoretical") {
    return explained(title, "The chance of a mistake on a new point, from the distributions.");
  }
  if (part === "training" && !scene.classifiers.some(learns)) {
    return explained(title, "The share of mistakes on these points, which it never learnt from.");
  }
  return term(glossaryName(scene, part), title);
}

/** @param {Scene} scene @param {Exclude<Counting, "theoretical">} part */
export function glossaryName(scene, part) {
  const names = /** @type {const} */ ({
    training: "training error",
    leave_one_out: "leave-one-out",
    cross_validation: isGrouped(scene) ? "grouped k-fold" : "k-fold",
    test: "hold-out",
  });
  return names[part];
}
