// The names in a slide's `controls`. Each is a whole part of the page, such as "errors", or one
// thing of it, such as "errors:roc". docs/lessons.md describes them.

import { catalogue } from "./catalogue.js";
import { applicableOptions, STEPS, specOf } from "./classifiers.js";
import { canDrawDirections, flatKinds } from "./directions.js";
import { dimensionsOf } from "./plane.js";

/** @import {ClassifierSpec, Option} from "./catalogue.js" */
/** @import {Hideable, Scene} from "./format.js" */

/** The title of each part, and of each of its things. The registry adds a classifier's options, and
 * its own sections of Model.
 * @type {Record<string, {title: string, things: Record<string, string>}>} */
export const PARTS = {
  tools: {
    title: "Tools",
    things: {
      add: "Add",
      brush: "Brush",
      move: "Move",
      relabel: "Relabel",
      erase: "Erase",
      test: "Test point",
      pan: "Pan",
      curve: "Draw a boundary",
      straight: "Straight boundary",
    },
  },
  classifier: {
    title: "Classifier",
    things: { gallery: "Choice of classifier", distributions: "True distributions" },
  },
  player: { title: "Player", things: {} },
  switches: {
    title: "View",
    things: {
      confidence: "Confidence",
      misclassified: "Misclassified",
      bayes: "Bayes boundary",
      model: "Model",
      refits: "Refits",
      disagreement: "Disagreement",
      pca: "Principal components",
      fisher: "Fisher's direction",
      grid: "Gridlines",
    },
  },
  data: {
    title: "Data",
    things: {
      sample: "Size, noise and seed",
      axes: "Axes and slice",
      plane: "Menu of planes",
      points: "Table of points",
    },
  },
  why: {
    title: "Why",
    things: {
      verdict: "Verdict",
      table: "Figures for each class",
      change: "What would change it",
      steps: "Step by step",
    },
  },
  errors: {
    title: "Errors",
    things: {
      curve: "Error curve",
      table: "Table of errors",
      theoretical: "Error by integration",
      holdout: "Hold-out",
      threshold: "Trial threshold",
      confusion: "Confusion matrix",
      roc: "ROC curve",
      folds: "Cross-validation",
      learning_curve: "Learning curve",
      bias_variance: "Bias and variance",
    },
  },
  risk: {
    title: "Risk",
    things: {
      loss: "Loss matrix",
      average: "Average risk, worked out",
      priors: "Priors",
      reject: "Rejecting",
    },
  },
  model: {
    title: "Model",
    things: {
      equations: "Boundaries' equations",
      parameters: "Parameters",
      plane: "Directions and eigenvalues",
    },
  },
};

/** What gives a part or a thing away. A thing that is not listed goes by its part.
 * @type {Record<string, Hideable[]>} */
const HIDDEN_BY = {
  why: ["verdict"],
  "why:change": ["verdict", "regions"],
  errors: ["errors"],
  "errors:holdout": [],
  "errors:threshold": ["regions", "errors"],
  "risk:average": ["errors"],
  model: ["regions"],
  "switches:confidence": ["regions"],
  "switches:misclassified": ["regions", "errors"],
  "switches:bayes": ["regions"],
  "switches:refits": ["regions"],
  "switches:disagreement": ["regions"],
};

/** @param {string} name */
export const partOf = (name) => name.split(":")[0];

/** The single things of a part that a deck's scene names, without the part's name.
 * @param {Scene} scene @param {string} part */
export const namedThings = ({ slide }, part) =>
  (slide?.controls ?? []).flatMap((name) => (partOf(name) === part && name.split(":")[1]) || []);

/** Whether it has nothing to show until something is revealed.
 * @param {string} name @param {Scene["hide"]} hide */
export const isHidden = (name, hide) =>
  (HIDDEN_BY[name] ?? HIDDEN_BY[partOf(name)] ?? []).some((thing) => hide[thing]) ||
  (hide.errors &&
    sectionsOf(catalogue.classifiers).some(
      (one) => one.shows_errors && name === `model:${one.name}`,
    ));

/** @param {ClassifierSpec[]} specs */
const sectionsOf = (specs) => specs.flatMap((spec) => spec.sections);

/** The player sets the steps, and code always has its editor. @param {Option[]} options */
const optionTitles = (options) =>
  Object.fromEntries(
    options
      .filter(({ name, schema }) => name !== STEPS && !schema.maxLength)
      .map((one) => [one.name, one.label]),
  );

/** @param {string} part @param {Option[]} options @param {ClassifierSpec[]} specs
 * @returns {[string, string][]} */
const thingsOf = (part, options, specs) =>
  Object.entries({
    ...(part === "classifier" && optionTitles(options)),
    ...PARTS[part].things,
    ...(part === "model" &&
      Object.fromEntries(sectionsOf(specs).map((one) => [one.name, one.title]))),
  }).map(([thing, title]) => [`${part}:${thing}`, title]);

/** Whether any scene could have it. @param {unknown} name */
export function isControl(name) {
  const specs = catalogue.classifiers;
  const options = specs.flatMap((spec) => spec.options);
  return Object.keys(PARTS).some(
    (part) => part === name || thingsOf(part, options, specs).some(([thing]) => thing === name),
  );
}

/** Whether it has anything to show for one of the scene's plots.
 * @param {string} name @param {Scene} scene */
function applies(name, scene) {
  const { classifiers, preset, features } = scene;
  const specs = classifiers.map(specOf);
  /** @type {Record<string, boolean>} */
  const conditions = {
    player: specs.some((spec) => spec.training),
    "classifier:distributions": specs.some((spec) => spec.from_truth),
    "switches:confidence": specs.some((spec) => spec.posteriors),
    "switches:disagreement": specs.length > 1,
    "switches:pca": canDrawDirections(scene),
    "switches:fisher": canDrawDirections(scene),
    "data:sample": preset !== null,
    "data:axes": features.length > 1,
    "data:plane": features.length > 2,
    "errors:curve": specs.some((spec) => spec.swept_option),
    "errors:threshold": dimensionsOf(scene) === 1,
    "model:plane": flatKinds(scene).length > 0,
    "model:equations": specs.some((spec) => spec.equations),
  };
  return conditions[name] ?? true;
}

/** What a scene can name, by part. A part's name stands for all of its things.
 * @param {Scene} scene @returns {{name: string, title: string, things: [string, string][]}[]} */
export function controlChoices(scene) {
  const options = scene.classifiers.flatMap((classifier) => applicableOptions(classifier));
  return Object.entries(PARTS)
    .filter(([name]) => applies(name, scene))
    .map(([name, { title }]) => ({
      name,
      title,
      things: thingsOf(name, options, scene.classifiers.map(specOf)).filter(([thing]) =>
        applies(thing, scene),
      ),
    }));
}
