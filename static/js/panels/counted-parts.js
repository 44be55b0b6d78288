// What a plot's errors can be counted on, and how each way is named.

import { learns } from "../engine/validation.js";
import { knowsTruth } from "../scene/training.js";
import { answers } from "../state/state.js";
import { explained, term } from "../widgets/term.js";

/** @import {Counting} from "../engine/answer-types.js" */
/** @import {Scene} from "../scene/format.js" */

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

/** A part's title, which explains itself.
 * @param {Scene} scene @param {Counting} part @param {string} title */
export function partTerm(scene, part, title) {
  if (part === "theoretical") {
    return explained(title, "The chance of a mistake on a new point, from the distributions.");
  }
  if (part === "training" && !scene.classifiers.some(learns)) {
    return explained(title, "The share of mistakes on these points, which it never learnt from.");
  }
  const names = /** @type {const} */ ({
    training: "training error",
    leave_one_out: "leave-one-out",
    cross_validation: "k-fold",
    test: "hold-out",
  });
  return term(names[part], title);
}
