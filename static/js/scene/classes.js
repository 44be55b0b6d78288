// Changes to the classes, and to all that is kept per class.

import { range, sum } from "../lib/values.js";
import { STYLES } from "../plot/styles.js";
import { withoutPoints } from "./points.js";

/** @import {Scene} from "./format.js" */

/** The loss matrix in force. @param {Scene} scene */
export function lossOf(scene, classes = scene.classes.length) {
  return range(classes).map((truth) =>
    range(classes).map((decided) => scene.loss?.[truth]?.[decided] ?? Number(truth !== decided)),
  );
}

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

/** A new class takes the first free letter and the first free style.
 * @param {Scene} scene @returns {Scene} */
export function withNewClass(scene) {
  const count = scene.classes.length;
  const name = range(count + 1)
    .map((at) => (at < 26 ? String.fromCharCode(65 + at) : `Class ${at + 1}`))
    .find((free) => scene.classes.every((one) => one.name !== free));
  const style = STYLES.findIndex((_, free) => scene.classes.every((one) => one.style !== free));
  return {
    ...scene,
    classes: [...scene.classes, { name: String(name), style: Math.max(style, 0) }],
    priors: scene.priors && withShare([...scene.priors, 0], count, 1 / (count + 1)),
    loss: scene.loss && lossOf(scene, count + 1),
    truth: scene.truth && [...scene.truth, null],
    lesson: scene.lesson && forOtherClasses(scene.lesson),
  };
}

/** @param {Scene} scene @param {number} label @param {string} name @returns {Scene} */
export function withClassName(scene, label, name) {
  return { ...scene, classes: scene.classes.with(label, { ...scene.classes[label], name }) };
}

/** Its points go with it. @param {Scene} scene @param {number} label @returns {Scene} */
export function withoutClass(scene, label) {
  const rest = withoutPoints(scene, (index) => scene.labels[index] === label);
  const renumbered = (/** @type {number} */ old) => (old > label ? old - 1 : old);
  const classes = scene.classes.toSpliced(label, 1);
  return {
    ...rest,
    classes,
    labels: rest.labels.map(renumbered),
    priors: scene.priors && shares(scene.priors.toSpliced(label, 1)),
    loss: scene.loss?.toSpliced(label, 1).map((row) => row.toSpliced(label, 1)) ?? null,
    truth: scene.truth?.toSpliced(label, 1) ?? null,
    lesson: scene.lesson && {
      ...forOtherClasses(scene.lesson),
      class: Math.min(renumbered(scene.lesson.class), classes.length - 1),
    },
  };
}

/** What a question states per class no longer fits. @param {import("./format.js").Lesson} lesson */
function forOtherClasses(lesson) {
  const { priors: _priors, loss: _loss, truth: _truth, ...given } = lesson.given;
  return { ...lesson, given };
}

/** A class's position in the scene, or −1. @param {Scene} scene @param {string} name */
export const labelOf = (scene, name) => scene.classes.findIndex((one) => one.name === name);
