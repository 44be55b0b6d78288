// The classifiers as the gallery offers them: by family, and under the names that a course uses.

import { pick, range, same } from "../lib/values.js";
import { catalogue } from "./catalogue.js";
import { kindOf, optionsOf, STEPS, withOptions } from "./classifiers.js";

/** @import {Kind} from "./catalogue.js" */
/** @import {Classifier, Scene} from "./format.js" */
/** @typedef {{title: string, description: string, kind: Kind, options: Record<string, unknown>}} Choice */

const MOST_POINTS = 400;

/** @param {Kind} kind @returns {Choice[]} */
const choicesOf = (kind) =>
  (kind.variants.length ? kind.variants : [{ ...kind, options: {} }]).map(
    ({ title, description, options }) => ({ title, description, kind, options }),
  );

/** @returns {[string, Choice[]][]} */
export function families() {
  const kinds = catalogue.classifiers;
  const names = [...new Set(kinds.map((kind) => kind.family))];
  return names.map((name) => [
    name,
    kinds.filter((kind) => kind.family === name).flatMap(choicesOf),
  ]);
}

/** The one that a classifier goes by. @param {Classifier} classifier */
export function choiceOf(classifier) {
  const [choices, values] = [choicesOf(kindOf(classifier)), optionsOf(classifier)];
  const fits = (/** @type {Choice} */ { options }) =>
    Object.entries(options).every(([name, value]) => same(values[name], value));
  return choices.find(fits) ?? choices[0];
}

/** Trained to the end, with the other options that it last had.
 * @param {Classifier} classifier @param {Choice} choice */
export function withChoice(classifier, { kind: { type }, options }) {
  const chosen = { ...classifier, type };
  const set = { ...options, ...(optionsOf(chosen)[STEPS] != null && { [STEPS]: null }) };
  return Object.keys(set).length ? withOptions(chosen, set) : chosen;
}

/** The scene of the small maps: flat, and with few enough points to fit a dozen classifiers.
 * @param {Scene} scene @returns {Scene} */
export function galleryScene(scene) {
  const isSpace = scene.axes.length === 3;
  const flat = {
    ...scene,
    axes: scene.axes.slice(0, 2),
    view: scene.view.slice(0, 2),
  };
  const fitted = range(scene.points.length).filter((index) => !scene.held[index]);
  const stride = Math.ceil(fitted.length / MOST_POINTS);
  if (stride <= 1) return isSpace ? flat : scene;
  const seen = scene.classes.map(() => 0);
  const kept = fitted.filter((index) => seen[scene.labels[index]]++ % stride === 0);
  const [points, labels] = [pick(scene.points, kept), pick(scene.labels, kept)];
  return { ...flat, points, labels, held: kept.map(() => false) };
}
