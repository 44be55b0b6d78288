// What many fits tell: cross-validation, the learning curve, and bias and variance.

import { errorInWords } from "../client/costs.js";
import { h } from "../lib/dom.js";
import { counted, formatIntegral, percent } from "../lib/numbers.js";
import { extent, sum } from "../lib/values.js";
import { axis } from "../plot/plotly.js";
import { faded, palette } from "../plot/styles.js";
import { isGrouped, MOST_FOLDS } from "../scene/format.js";
import { dimensionsOf } from "../scene/plane.js";
import { pausedAt } from "../scene/steps.js";
import { knowsTruth, training } from "../scene/training.js";
import { answers, sliderHandler, store, ui } from "../state/state.js";
import { GLOSSARY } from "../widgets/glossary.js";
import { slider } from "../widgets/slider.js";
import { table } from "../widgets/tables.js";
import { term } from "../widgets/term.js";
import { checkbox, hint } from "../widgets/widgets.js";
import {
  ACCENT,
  baselineIn,
  chart,
  errorAxis,
  errorCurves,
  plotsRisk,
  roundTicks,
  wholeTraining,
} from "./charts.js";
import { errorsSection, methodOf, partView } from "./error-sections.js";

/** @import {CrossValidated, LearningCurve, Split} from "../client/answer-types.js" */
/** @import {Scene} from "../scene/format.js" */

const TOO_FEW = "This needs at least two training points.";
const MOST_FOLDS_ON_SLIDER = 20;
/** @type {["bayes" | "bias" | "variance", import("../lib/dom.js").Child][]} */
const SHARES = [
  ["bayes", term("Bayes minimum")],
  ["bias", term("bias", "Bias")],
  ["variance", term("variance", "Variance")],
];

/** @param {Scene} scene */
export const crossValidation = (scene) =>
  errorsSection("folds", "Cross-validation", () => [
    slider(
      "Folds",
      scene.folds,
      sliderHandler((old, folds) => ({ ...old, folds })),
      {
        min: 2,
        max: MOST_FOLDS_ON_SLIDER,
        step: 1,
        typed: { max: MOST_FOLDS, whole: true },
        description: GLOSSARY["k-fold"],
      },
    ),
    partView(
      answers.validation.folds[ui.plot],
      TOO_FEW,
      ({ data, asked }) => data.cross_validation && eachFold(asked.scene, data.cross_validation),
    ),
  ]);

/** @param {Scene} scene @param {CrossValidated} found */
function eachFold(scene, found) {
  const { folds, errors, spread } = found;
  const isPartial = errors.length < folds;
  const [colours, ends] = [palette(), [0.4, folds + 0.6]];
  const traces = [
    {
      type: "bar",
      x: errors.map((_, at) => at + 1),
      y: errors,
      marker: { color: faded(ACCENT, 0.55) },
    },
    {
      name: `${isPartial ? "These" : "All"} folds: ${errorInWords(scene, found)}`,
      mode: "lines",
      x: ends,
      y: [found.error, found.error],
      line: { color: colours.ink, width: 1.5 },
    },
  ];
  const xaxis = { ...axis("Fold", ends, colours), tickvals: roundTicks(1, folds, { whole: true }) };
  const baseline = baselineIn(scene, errors, ends);
  return [
    baseline.key && h("div.chart-key", null, baseline.key),
    chart("The error on each fold", [...traces, ...baseline.traces], {
      xaxis,
      yaxis: errorAxis(baseline.heights),
    }),
    hint(
      `The ${isGrouped(scene) ? "groups" : "points"} are dealt into ${folds} folds, and each fold is classified by a fit to the others. `,
      `The ${baseline.traces.length ? "thicker " : ""}line is the error over ${isPartial ? "those that are judged" : "all of them"}, ${errorInWords(scene, found)}. `,
      spread !== null && `The folds' standard deviation is ${percent(spread)}.`,
    ),
  ];
}

export const learningCurve = () =>
  errorsSection("learning_curve", "Learning curve", () =>
    partView(
      answers.validation.sections.learning_curve,
      TOO_FEW,
      ({ data, asked }) => data.learning_curve && bySize(asked.scene, data.learning_curve),
    ),
  );

/** @param {Scene} scene @param {LearningCurve} curve */
function bySize(scene, curve) {
  const [x, [fewest, most]] = [curve.sizes.map(Math.log10), extent(curve.sizes)];
  const { traces, yaxis, key } = errorCurves(scene, curve, x, methodOf(curve));
  const ticks = roundTicks(fewest, most, { logarithmic: true });
  const xaxis = {
    ...axis("Training points", [Math.log10(fewest / 1.15), Math.log10(most * 1.15)], palette()),
    tickvals: ticks.map(Math.log10),
    ticktext: ticks.map((one) => one.toLocaleString("en")),
  };
  const label = `${plotsRisk(scene) ? "Risk" : "Error"} against the number of training points`;
  return [
    key,
    chart(label, traces, { xaxis, yaxis }, { isTrainedToEnd: true }),
    hint(
      wholeTraining(scene, ui.plot),
      "A training curve far below the others means ",
      term("overfitting"),
      ". ",
      "More points would help if the solid curve is still falling at its end.",
    ),
  ];
}

/** Where the refits' points come from. Like the boundary that they surround, they follow the player.
 * @param {Scene} scene */
export function refitSamples(scene) {
  const samples =
    knowsTruth(scene) && !answers.truthRefusal(scene)
      ? "fresh samples from the true distributions"
      : "bootstrap samples, which draw from the points with replacement";
  const step = pausedAt(scene.classifiers[ui.plot]);
  return step ? `${samples}, each as far as ${step}` : samples;
}

/** @param {Scene} scene */
export const biasAndVariance = (scene) =>
  errorsSection("bias_variance", "Bias and variance", () => [
    hint(`The classifier is fitted again to ${refitSamples(scene)}.`),
    dimensionsOf(scene) < 3 &&
      checkbox("Draw the refits' boundaries", scene.show.refits, (refits) =>
        store.set({ show: { ...store.scene.show, refits } }),
      ),
    partView(
      answers.validation.sections.bias_variance,
      training(scene).indices.length > 1
        ? "Splitting the error needs the true distributions, which a preset such as Blobs has."
        : TOO_FEW,
      ({ data, asked }) => data.bias_variance && shares(asked.scene, data.bias_variance),
    ),
  ]);

/** @param {Scene} scene @param {Split} split */
function shares(scene, split) {
  const widths = SHARES.map(([name]) => Math.max(split[name], 0));
  // To the same decimal place, so that they add up.
  const figure = (/** @type {number} */ value) => formatIntegral(Number(value.toFixed(4)));
  return [
    sum(widths) > 0 &&
      h(
        "div.error-shares",
        { "aria-hidden": true },
        SHARES.map(([name], at) =>
          h(`i.${name}`, { style: `flex-grow: ${widths[at] / sum(widths)}` }),
        ),
      ),
    table(
      "Bias and variance",
      ["", "Error"],
      [
        ...SHARES.map(([name, title]) => [
          h("span.error-share", null, h(`i.${name}`), title),
          figure(split[name]),
        ]),
        [`Mean of ${counted(split.refits, "refit")}`, figure(split.error)],
      ],
    ),
    hint(
      "No classifier avoids the Bayes minimum. Bias is what the refits' majority vote adds to it, ",
      "and variance is the rest: the price of having just one sample.",
      split.variance < -0.00005 && " It is negative where straying from a wrong majority helps.",
      scene.reject !== null && " Nothing is rejected here.",
    ),
  ];
}
