// Changes to the classes, and to all that is kept per class.

import { range, sum } from "../lib/values.js";
import { boundaryWithoutClass } from "./boundary.js";
import { styles } from "./catalogue.js";
import { withRenamedClasses } from "./class-rows.js";
import { withoutPoints } from "./points.js";
import { withGiven, withQuestion } from "./slide.js";

/** @import {Scene} from "./format.js" */
/** @typedef {Partial<Pick<Scene, "priors" | "loss" | "truth">>} PerClass */

const ROUNDING = 1e-12;

/** The loss matrix in force. @param {Scene} scene */
export const lossOf = (scene) => filledLoss(scene.loss, scene.classes.length);

/** @param {Scene["loss"]} loss @param {number} classes */
const filledLoss = (loss, classes) =>
  range(classes).map((truth) =>
    range(classes).map((decided) => loss?.[truth]?.[decided] ?? Number(truth !== decided)),
  );

/** Divided by their sum; all alike if that is 0. @param {number[]} weights */
export function shares(weights) {
  const total = sum(weights);
  return weights.map((weight) => (total ? weight / total : 1 / weights.length));
}

/** One share is set, and the others make up the rest in their old proportions.
 * @param {number[]} old @param {number} position @param {number} share */
export function withShare(old, position, share) {
  const others = shares(old.toSpliced(position, 1)).map((other) => other * (1 - share));
  return others.toSpliced(position, 0, others.length ? share : 1);
}

/** The same, but the shares before it stay if they can, so that a list is typed from the top down.
 * @type {typeof withShare} */
export function withTypedShare(old, position, share) {
  const before = old.slice(0, position);
  const rest = 1 - sum(before) - share;
  if (rest < -ROUNDING || position === old.length - 1) return withShare(old, position, share);
  const after = shares(old.slice(position + 1));
  return [...before, share, ...after.map((other) => (rest > ROUNDING ? other * rest : 0))];
}

/** A new class takes the first free letter and the first free style.
 * @param {Scene} scene @returns {Scene} */
export function withNewClass(scene) {
  const count = scene.classes.length;
  const name = range(count + 1)
    .map((at) => (at < 26 ? String.fromCharCode(65 + at) : `Class ${at + 1}`))
    .find((free) => scene.classes.every((one) => one.name !== free));
  const style = range(styles.length).findIndex((free) =>
    scene.classes.every((one) => one.style !== free),
  );
  const classes = [...scene.classes, { name: String(name), style: Math.max(style, 0) }];
  return withPerClass({ ...scene, classes }, ({ priors, loss, truth }) => ({
    ...(priors && { priors: withShare([...priors, 0], count, 1 / (count + 1)) }),
    ...(loss && { loss: filledLoss(loss, count + 1) }),
    ...(truth && { truth: [...truth, null] }),
  }));
}

/** @param {Scene} scene @param {number} label @param {string} name @returns {Scene} */
export function withClassName(scene, label, name) {
  const old = scene.classes[label];
  const renamed = withRenamedClasses(scene, scene.classes.with(label, { ...old, name }));
  const { plane } = scene;
  if (plane?.kind !== "fisher" || !plane.working?.classes) return renamed;
  const classes = plane.working.classes.map((/** @type {string | null} */ one) =>
    one === old.name ? name : one,
  );
  return { ...renamed, plane: { ...plane, working: { ...plane.working, classes } } };
}

/** Removes a class and its points. @param {Scene} scene @param {number} label @returns {Scene} */
export function withoutClass(scene, label) {
  const rest = withoutPoints(scene, (index) => scene.labels[index] === label);
  const renumbered = (/** @type {number} */ old) => (old > label ? old - 1 : old);
  const classes = scene.classes.toSpliced(label, 1);
  const followed = (/** @type {number | null} */ old) =>
    old === null || old === label ? null : renumbered(old);
  const positive = followed(scene.positive);
  const [labels, boundary] = [
    rest.labels.map(renumbered),
    boundaryWithoutClass(scene.boundary, label),
  ];
  const smaller = withQuestionRenumbered(
    { ...rest, classes, labels, positive, boundary },
    followed,
  );
  const solved = withGiven(smaller, (given) =>
    given.boundary ? { ...given, boundary: boundaryWithoutClass(given.boundary, label) } : given,
  );
  return withPerClass(solved, ({ priors, loss, truth }) => ({
    ...(priors && { priors: shares(priors.toSpliced(label, 1)) }),
    ...(loss && { loss: loss.toSpliced(label, 1).map((row) => row.toSpliced(label, 1)) }),
    ...(truth && { truth: truth.toSpliced(label, 1) }),
  }));
}

/** The classes that the scene's question names, at their new positions.
 * @param {Scene} scene @param {(label: number | null) => number | null} followed null for one that has gone */
export const withQuestionRenumbered = (scene, followed) =>
  withQuestion(scene, (question) => ({
    class: followed(question.class),
    // A mistaken label is a class's position.
    mistakes: question.mistakes.flatMap((mistake) => {
      const isLabel = question.measure === "label" && question.value === null;
      if (!isLabel || mistake.value === null) return [mistake];
      const value = followed(mistake.value);
      return value === null ? [] : [{ ...mistake, value }];
    }),
  }));

/** Changes the scene's lists, and likewise any that its question states.
 * @param {Scene} scene @param {(old: PerClass) => PerClass} change @returns {Scene} */
const withPerClass = (scene, change) =>
  withGiven({ ...scene, ...change(scene) }, (given) => ({ ...given, ...change(given) }));

/** A class's position in the scene, or −1. @param {Scene} scene @param {string} name */
export const labelOf = (scene, name) => scene.classes.findIndex((one) => one.name === name);
