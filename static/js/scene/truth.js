// Changes to the known distributions.

import { rounded } from "../lib/numbers.js";
import { deviation, mean, sum } from "../lib/values.js";
import { shares, withTypedShare } from "./classes.js";

/** @import {Component, Scene} from "./format.js" */

/** A first guess for each class that has no distribution: about its points, or else in the view.
 * @param {Scene} scene @returns {Scene} */
export function withGuessedTruth(scene) {
  const given = scene.truth?.flatMap((one) => (one ? [one.prior] : [])) ?? [];
  const prior = sum(given) / given.length || 1 / scene.classes.length;
  const guess = (/** @type {number} */ label) => ({ prior, components: [guessed(scene, label)] });
  return { ...scene, truth: scene.classes.map((_, label) => scene.truth?.[label] ?? guess(label)) };
}

/** @param {Scene} scene @param {number} label @returns {Component} */
function guessed(scene, label) {
  const own = scene.points.filter((_, index) => scene.labels[index] === label);
  const guesses = scene.features.map((_, feature) => {
    const [low, high] = scene.view[scene.axes.indexOf(feature)] ?? [-5, 5];
    const values = own.map((row) => row[feature]);
    const across = feature === scene.axes[0] ? (label + 2) / (scene.classes.length + 3) : 0.5;
    const spread = deviation(values) || (high - low) / 10;
    const centre = own.length ? mean(values) : low + across * (high - low);
    return { centre: rounded(centre, spread / 10), variance: Number((spread ** 2).toPrecision(2)) };
  });
  return {
    mean: guesses.map(({ centre }) => centre),
    covariance: guesses.map(({ variance }, row) =>
      guesses.map((_, at) => (at === row ? variance : 0)),
    ),
    weight: 1,
  };
}

/** @param {Scene} scene @param {number} label @param {(old: Component[]) => Component[]} change
 * @returns {Scene} */
export function withComponents(scene, label, change) {
  const truth = scene.truth?.map((one, at) =>
    one && at === label ? { ...one, components: change(one.components) } : one,
  );
  return { ...scene, truth: truth ?? null };
}

/** @param {Scene} scene @param {number} label @param {number} position
 * @param {Partial<Component>} fields */
export const withComponent = (scene, label, position, fields) =>
  withComponents(scene, label, (old) => old.with(position, { ...old[position], ...fields }));

/** With one entry changed on both sides of the diagonal.
 * @param {number[][]} covariance @param {number} i @param {number} j @param {number} value */
export const withEntry = (covariance, i, j, value) =>
  covariance.map((row, r) =>
    row.map((old, c) => ((r === i && c === j) || (r === j && c === i) ? value : old)),
  );

/** @param {Scene} scene */
export const truePriors = (scene) => shares(scene.truth?.map((one) => one?.prior ?? 0) ?? []);

/** The true priors take over from any that were set apart from them.
 * @param {Scene} scene @param {number} label @param {number} prior @returns {Scene} */
export function withTruePrior(scene, label, prior) {
  const priors = withTypedShare(truePriors(scene), label, prior);
  const truth = scene.truth?.map((one, at) => one && { ...one, prior: priors[at] });
  return { ...scene, truth: truth ?? null, priors: null };
}
