// Priors and loss: what is at stake, for every classifier.

import { kindOf } from "../classifiers/kinds.js";
import { h } from "../lib/dom.js";
import { pick, range } from "../lib/values.js";
import { lossOf, shares, withShare, withTypedShare } from "../scene/classes.js";
import { training } from "../scene/training.js";
import { truePriors } from "../scene/truth.js";
import { sliding, store, ui } from "../state.js";
import { button, classChip, fold, hint, numberField, slider, truthByDecision } from "./widgets.js";

/** @import {Scene} from "../scene/format.js" */

/** The classes that the chosen classifier can decide, and the priors that it gives them.
 * @param {Scene} scene */
function priorsInForce(scene) {
  const { fromTruth } = kindOf(scene.classifiers[ui.plot]);
  const { counts } = training(scene);
  const all = range(scene.classes.length);
  const present = all.filter((label) => (fromTruth ? scene.truth?.[label] : counts[label]));
  const labels = present.length ? present : all;
  const weights = scene.priors ?? (fromTruth && scene.truth ? truePriors(scene) : counts);
  return { labels, priors: shares(pick(weights, labels)), fromTruth };
}

/** A class that has no points yet keeps an even share, for when it gets some.
 * @param {Scene} scene @param {number} position @param {number} prior @returns {Scene} */
function withPrior(scene, position, prior, reshare = withShare) {
  const { labels, priors } = priorsInForce(scene);
  const moved = reshare(priors, position, prior);
  const weights = scene.classes.map(
    (_, label) => moved[labels.indexOf(label)] ?? 1 / labels.length,
  );
  return { ...scene, priors: shares(weights) };
}

/** @param {Scene} scene */
export function stakes(scene) {
  const { labels, priors, fromTruth } = priorsInForce(scene);
  const classes = pick(scene.classes, labels);
  const loss = lossOf(scene);
  const sliders = classes.map((one, position) => {
    const set = sliding((old, prior) => withPrior(old, position, prior));
    const range = { min: 0, max: 1, step: 0.01, caption: classChip(one), typed: { digits: 4 } };
    const enter = (/** @type {number} */ prior) =>
      store.commit(withPrior(store.scene, position, prior, withTypedShare));
    return slider(`Prior of ${one.name}`, priors[position], set, { ...range, enter });
  });
  const cells = labels.map((truth) =>
    labels.map((decided) => {
      const names = pick(scene.classes, [decided, truth]).map((one) => one.name);
      return numberField(
        `Loss of deciding ${names[0]} when the truth is ${names[1]}`,
        loss[truth][decided],
        (value) => store.set({ loss: loss.with(truth, loss[truth].with(decided, value)) }),
      );
    }),
  );
  const heading = (
    /** @type {string} */ title,
    /** @type {"priors" | "loss"} */ field,
    usual = "",
  ) =>
    h(
      "div.row",
      null,
      h("h3", null, title),
      scene[field]
        ? button(`Reset the ${field}`, () => store.set({ [field]: null }), { class: "link end" })
        : h("span.soft.end", null, usual),
    );
  return fold(
    "Priors and loss",
    heading("Priors", "priors", fromTruth ? "the true ones" : "the class frequencies"),
    h("div.stack", null, sliders),
    heading("Loss", "loss", "every error costs 1"),
    truthByDecision("Loss matrix", classes.map(classChip), cells),
    hint("The class with the least expected loss is decided."),
  );
}
