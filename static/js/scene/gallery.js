// The classifiers as the gallery offers them: by family, and under the names that a course uses.

import { pick, range } from "../lib/values.js";
import { flattened } from "./axes.js";
import { catalogue } from "./catalogue.js";
import { optionsOf, STEPS, specOf, variantOf, withOptions } from "./classifiers.js";
import { CODE } from "./code.js";
import { dimensionsOf } from "./plane.js";

/** @import {ClassifierSpec} from "./catalogue.js" */
/** @import {Classifier, Scene} from "./format.js" */
/** @typedef {{title: string, description: string, spec: ClassifierSpec, options: Record<string, unknown>}} Choice */

const MOST_POINTS = 400;

/** @param {ClassifierSpec} spec @param {ClassifierSpec["variants"][number]} [variant] @returns {Choice} */
function choice(spec, variant) {
  const { title, description } = variant ?? spec;
  return { title, description, spec, options: variant?.options ?? {} };
}

/** @param {ClassifierSpec} spec */
const choicesOf = (spec) =>
  spec.variants.length ? spec.variants.map((variant) => choice(spec, variant)) : [choice(spec)];

/** Your code stands apart: it has no small map. @returns {[string, Choice[]][]} */
export function families() {
  const specs = catalogue.classifiers.filter((spec) => spec.type !== CODE);
  const names = [...new Set(specs.map((spec) => spec.family))];
  return names.map((name) => [
    name,
    specs.filter((spec) => spec.family === name).flatMap(choicesOf),
  ]);
}

/** The one that a classifier goes by. @param {Classifier} classifier */
export const choiceOf = (classifier) => choice(specOf(classifier), variantOf(classifier));

/** Trained to the end, with the other options that it last had.
 * @param {Classifier} classifier @param {Choice} choice */
export function withChoice(classifier, { spec: { type }, options }) {
  const chosen = { ...classifier, type };
  const set = { ...options, ...(optionsOf(chosen)[STEPS] != null && { [STEPS]: null }) };
  return Object.keys(set).length ? withOptions(chosen, set) : chosen;
}

/** The scene of the small maps: flat, and with few enough points to fit a dozen classifiers.
 * @param {Scene} scene */
export function galleryScene(scene) {
  const small = sampled(scene);
  return dimensionsOf(scene) === 3 ? flattened(small) : small;
}

/** The same share of each class's training points. @param {Scene} scene @returns {Scene} */
function sampled(scene) {
  const fitted = range(scene.points.length).filter((index) => !scene.held[index]);
  const stride = Math.ceil(fitted.length / MOST_POINTS);
  const seen = scene.classes.map(() => 0);
  const kept = fitted.filter((index) => seen[scene.labels[index]]++ % stride === 0);
  const [points, labels] = [pick(scene.points, kept), pick(scene.labels, kept)];
  return { ...scene, points, labels, groups: [], held: kept.map(() => false) };
}
