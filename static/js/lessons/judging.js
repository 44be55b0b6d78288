// Asks the live model for the answer to a lesson's question, and compares the student's with it.

import { typedNumber } from "../lib/numbers.js";
import { plots } from "../plot/plots.js";
import { withAxes } from "../scene/loading.js";
import { errand } from "../server/errand.js";
import { store, ui } from "../state.js";
import { MEASURES } from "./measures.js";

/** @import {Lesson} from "../scene/format.js" */

// Enough for an answer that was rounded to two or three digits.
const TOLERANCE = 0.025;
// A threshold of 0 comes out of the search as nearly 0.
const ZERO = 1e-8;

/** The points are the student's own, and the settings are those that the question states, whether
 * or not the student has made them.
 * @param {Lesson} lesson @param {(rights: unknown[]) => void} use gets none if there is no such value
 * @param {(cause: string) => void} refused */
export function askForAnswers(lesson, use, refused) {
  const { classifier, axes, ...settings } = lesson.given;
  const scene = { ...(axes ? withAxes(store.scene, axes) : store.scene), ...settings };
  const { request, read } = MEASURES[lesson.measure];
  const view = axes ? scene.view : plots[0].frame.view;
  const asked = request(scene, classifier ?? scene.classifiers[ui.plot], view);
  if (!asked) return use([]);
  const name = lesson.class === null ? "" : scene.classes[lesson.class].name;
  errand(asked, (answer) => use([read(answer, name) ?? []].flat()), refused);
}

/** Throws an error that names the cause. @param {string} typed @param {string} form */
export function readAnswer(typed, form) {
  if (form === "class" || form === "shape") return typed;
  const value = typedNumber(typed.replace(/%\s*$/, ""));
  return typed.includes("%") || (form === "share" && value > 1) ? value / 100 : value;
}

/** @param {string | number} given @param {unknown} right @param {string} form */
export function matches(given, right, form) {
  if (typeof given !== "number" || typeof right !== "number" || form === "count")
    return given === right;
  return Math.abs(given - right) <= (given ? TOLERANCE * Math.abs(right) : ZERO);
}
