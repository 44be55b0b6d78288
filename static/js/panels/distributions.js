// The known distributions as fields to type in, for a classifier that takes them in place of points.

import { sampleRequest } from "../client/requests.js";
import { h } from "../lib/dom.js";
import { rounded } from "../lib/numbers.js";
import { along, sum } from "../lib/values.js";
import { limits } from "../scene/catalogue.js";
import { labelOf } from "../scene/classes.js";
import { resampled } from "../scene/loading.js";
import { modelFeatures } from "../scene/plane.js";
import { knowsTruth } from "../scene/training.js";
import {
  deviationsOf,
  largestVariance,
  truePriors,
  whyNoTruth,
  withComponent,
  withComponentInView,
  withComponents,
  withEntry,
  withGuessedTruth,
  withTruePrior,
} from "../scene/truth.js";
import { awaitData } from "../state/awaiting.js";
import { changed, store } from "../state/state.js";
import { namedCollapsible } from "../widgets/collapsible.js";
import { scrolling } from "../widgets/tables.js";
import { button, classChip, hint, iconButton, numberField } from "../widgets/widgets.js";

/** @import {Component, Scene} from "../scene/format.js" */

const sampling = { size: 100, seed: 0 };

/** @param {Scene} scene */
export function distributionControls(scene) {
  const refusal = !scene.truth && whyNoTruth(scene);
  if (refusal) return hint(`${refusal} Choose another classifier.`);
  const complete = scene.classes.every((_, label) => scene.truth?.[label]);
  const guess = () => store.commit(withGuessedTruth(store.scene));
  return [
    !knowsTruth(scene) && hint("These points came with no true distributions."),
    !complete &&
      button(scene.truth ? "Add the missing distributions" : "Type in distributions", guess),
    scene.truth?.some(Boolean) && [
      h(
        "div.stack.capped",
        null,
        scene.classes.map((_, label) => distribution(scene, label)),
      ),
      scene.priors && hint("Samples follow these priors. Decisions follow those in the Risk tab."),
      samplingControls(),
    ],
  ];
}

/** @param {Scene} scene @param {number} label */
function distribution(scene, label) {
  const components = scene.truth?.[label]?.components;
  if (!components) return null;
  const { name } = scene.classes[label];
  const fields = components.map((one, position) => componentFields(scene, label, one, position));
  const total = sum(scene.truth?.map((one) => one?.components.length ?? 0) ?? []);
  const setPrior = (/** @type {number} */ prior) =>
    store.commit(withTruePrior(store.scene, label, prior));
  const addComponent = () =>
    store.commit(
      withComponentInView(
        withComponents(store.scene, label, (old) => [...old, shiftedCopy(old[old.length - 1])]),
        label,
        -1,
      ),
    );
  return h(
    "div.stack.distribution",
    null,
    h(
      "div.row",
      null,
      classChip(scene.classes[label]),
      h("span.soft.end", null, "true prior"),
      numberField(`True prior of ${name}`, truePriors(scene)[label], setPrior, {
        min: 0,
        max: 1,
        digits: 4,
      }),
      iconButton("plus", `Add a component to ${name}`, addComponent, {
        disabled: total >= limits.components,
      }),
    ),
    fields.length > 2
      ? namedCollapsible(`Components of class ${label + 1}`, `${fields.length} components`, fields)
      : fields,
  );
}

/** A copy, two standard deviations along. @param {Component} component */
function shiftedCopy(component) {
  const deviations = deviationsOf(component);
  const mean = along(component.mean, deviations, 2);
  return {
    ...component,
    mean: mean.map((value, at) => (deviations[at] ? rounded(value, deviations[at] / 100) : value)),
  };
}

/** @param {Scene} scene @param {number} label @param {Component} component @param {number} position */
function componentFields(scene, label, { mean, covariance, weight }, position) {
  const several = (scene.truth?.[label]?.components.length ?? 0) > 1;
  const owner = scene.classes[label].name + (several ? `, component ${position + 1}` : "");
  const features = modelFeatures(scene);
  const set = (/** @type {Partial<Component>} */ fields) =>
    store.commit(
      withComponentInView(withComponent(store.scene, label, position, fields), label, position),
    );
  const grid = (
    /** @type {number} */ columns,
    /** @type {import("../lib/dom.js").Child} */ cells,
  ) => h("div.entries", { style: `--columns: ${columns}` }, cells);

  const means = features.map((i) =>
    numberField(`Mean of ${owner} in ${scene.features[i]}`, mean[i], (value) =>
      set({ mean: mean.with(i, value) }),
    ),
  );
  const entries = features.map((i) =>
    features.map((j) => {
      const what = i === j ? "Variance" : "Covariance";
      const where = i === j ? scene.features[i] : `${scene.features[i]} and ${scene.features[j]}`;
      return numberField(
        `${what} of ${owner} in ${where}`,
        covariance[i][j],
        (value) => set({ covariance: withEntry(covariance, i, j, value) }),
        { min: -largestVariance(), max: largestVariance() },
      );
    }),
  );
  const remove = () =>
    store.commit(withComponents(store.scene, label, (old) => old.toSpliced(position, 1)));
  return [
    scrolling(
      `The Gaussian of ${owner}`,
      h(
        "div.row",
        null,
        h("span", null, "μ"),
        grid(1, means),
        h("span", null, features.length > 1 ? "Σ" : "σ²"),
        grid(features.length, entries),
      ),
    ),
    several &&
      h(
        "div.row",
        null,
        h("span.soft.end", null, "weight"),
        numberField(`Weight of ${owner}`, weight, (value) => set({ weight: value }), { min: 0 }),
        iconButton("close", `Remove ${owner}`, remove),
      ),
  ];
}

function drawSample() {
  const { scene } = store;
  const request = sampleRequest(scene, sampling.size, ++sampling.seed);
  awaitData({ title: "the sample", isResample: true }, request, ({ points, labels }) => {
    // The distributions may have been changed while the server was slow.
    if (store.scene.truth !== scene.truth) return drawSample();
    const own = labels.map((/** @type {string} */ name) => labelOf(scene, name));
    store.load({ ...resampled(store.scene, points, own), preset: null });
  });
}

function samplingControls() {
  const setSize = (/** @type {number} */ size) => {
    sampling.size = size;
    changed();
  };
  return h(
    "div.row",
    null,
    button("Draw a sample", drawSample),
    h("span.soft", null, "of"),
    numberField("Sample size", sampling.size, setSize, { min: 1, max: limits.points, whole: true }),
    h("span.soft", null, "points"),
  );
}
