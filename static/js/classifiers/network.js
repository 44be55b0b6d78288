// The neural network: its forward pass, its diagram and its weights.

import { perClass } from "../client/class-order.js";
import { h } from "../lib/dom.js";
import { formula, fraction, m } from "../lib/math.js";
import { counted, formatScore, subscript } from "../lib/numbers.js";
import { memoize, sum } from "../lib/values.js";
import { isPicked, offers } from "../state/visible-controls.js";
import { namedCollapsible } from "../widgets/collapsible.js";
import { exportable } from "../widgets/exportable.js";
import { table } from "../widgets/tables.js";
import { classTag, hint, section } from "../widgets/widgets.js";
import { inputNames } from "./inputs.js";
import {
  isNamed,
  leadingClasses,
  MOST_ROWS,
  namedInputs,
  namedSum,
  namedWeights,
  spreadsOf,
} from "./named-terms.js";
import { networkDiagram } from "./network-diagram.js";
import { weightImages } from "./pixels.js";
import { featureSymbols, SCORE, SOFTMAX, standardizing, workedSum } from "./weighted-sums.js";

/** @import {Explained, Modelled} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/**
 * In the last layer, a class that cannot win has null for its bias and its sum.
 * @typedef {{w: number[][], b: (number | null)[]}} Layer
 * @typedef {{sums: (number | null)[], outputs: number[]}} Pass
 * @typedef {{scaling: import("./named-terms.js").Scaling | null, layers: Layer[]}} Weights
 * @typedef {Explained<Weights & {inputs: number[], forward: Pass[]}, {activation: string}>} Why
 * @typedef {Modelled<Weights>} Model
 */

// In each layer. The units past these get only their results, and larger tables are left out.
const MOST_PRODUCTS = 64;
const MOST_WEIGHTS = 300;
// A longer list of units scrolls.
const MOST_UNCAPPED = 10;

/** @type {Record<string, import("../lib/dom.js").Description>} */
const ACTIVATIONS = {
  tanh: m`tanh(a)`,
  relu: m`max(0, a)`,
  sigmoid: fraction(m`1`, m`1 + exp(−a)`),
};

/** @param {Why} data */
const scoresOf = (data) => perClass(data, data.forward[data.forward.length - 1].sums);

/** @param {Model} data */
const parameterCount = ({ layers }) => sum(layers.map(({ w }) => w.length * (w[0].length + 1)));

// The page is drawn several times for each answer.
const diagram = memoize(networkDiagram);
const weightTables = memoize((/** @type {Answer<Model>} */ answer) =>
  answer.data.layers.map((layer, at) => weights(answer, layer, at)),
);
const hiddenLayers = memoize((/** @type {Answer<Why>} */ answer) =>
  answer.data.layers.slice(0, -1).map((layer, at) => hiddenLayer(answer, layer, at)),
);

/** How they are made, and with `z` what they come to.
 * @param {Answer<Why | Model>} answer @param {number[]} [z] */
function inputs(answer, z) {
  const { scaling } = answer.data;
  return isNamed(answer) ? namedInputs(answer, scaling) : [scaling && standardizing(scaling, z)];
}

/** @type {import("./views.js").ClassifierView<Why, Model>} */
export const network = {
  steps: ({ data }) => [[SCORE, ...scoresOf(data).map(formatScore)]],

  working(answer) {
    const made = inputs(answer, answer.data.inputs);
    return [
      made.some(Boolean) && section("The inputs", made),
      hiddenLayers(answer),
      scores(answer),
    ];
  },

  model(answer) {
    const title = `Its ${counted(parameterCount(answer.data), "weight")} and biases`;
    return [
      offers("model:diagram") &&
        section(
          "The network",
          exportable(
            "The network",
            () => ({
              kind: "diagram",
              classes: answer.data.classes,
              draw: () => diagram(answer),
              note: "Each square maps a unit's output. Violet is above 0, and grey below.",
              printNote:
                "Each square maps a unit's output: darker is higher. Dashed weights are below 0.",
            }),
            diagram(answer),
          ),
          hint(
            "Each square maps one unit's output over the points' range, and each line is a weight: ",
            h("span.key.above", null, "above 0"),
            " or ",
            h("span.key.below", null, "below"),
            ".",
            isNamed(answer) &&
              answer.data.layers[0].w[0].length > MOST_ROWS &&
              " Only the inputs with the largest weights are drawn.",
          ),
        ),
      offers("model:parameters") &&
        (isPicked("model")
          ? section(title, inputs(answer), weightTables(answer))
          : namedCollapsible("weights", title, inputs(answer), weightTables(answer))),
    ];
  },

  measures: {
    atTestPoint: { score: (data, code) => scoresOf(data)[code] },
    ofModel: { parameters: parameterCount },
  },
};

/** @param {Answer<Why>} answer @param {Layer} layer @param {number} at */
function hiddenLayer(answer, { w, b }, at) {
  const [{ data }, byName] = [answer, at === 0 && isNamed(answer)];
  const values = at ? data.forward[at - 1].outputs : data.inputs;
  const symbol = at ? "h" : data.scaling ? "z" : "x";
  const { sums, outputs } = data.forward[at];
  const worked = byName ? 0 : Math.ceil(MOST_PRODUCTS / values.length);
  const lines = w.map((own, unit) => {
    const index = subscript(unit + 1);
    const terms = unit < worked ? [...workedSum(own, values, b[unit] ?? 0), m`=`] : [];
    return formula(m`a${index} =`, ...terms, m`${sums[unit]},`, m`h${index} = ${outputs[unit]}`);
  });
  return section(
    `Layer ${at + 1}`,
    formula(m`a = w · ${symbol} + b,`, m`h = ${ACTIVATIONS[data.classifier.activation]}`),
    byName && [
      namedSum(inputNames(answer), { w: w[0], b: b[0] ?? 0 }, values, symbol, ["Sum a₁", sums[0]]),
      w.length > 1 && hint("That is the first unit's sum. Each of the others has its own weights."),
    ],
    at > 0 && hint(`The sums take the h of layer ${at}.`),
    h(
      w.length > MOST_UNCAPPED ? "div.scrolling.capped.units" : "div.scrolling.units",
      { role: "group", "aria-label": `Layer ${at + 1}`, tabindex: 0 },
      lines,
    ),
  );
}

/** @param {Answer<Why>} answer */
function scores(answer) {
  const { data, asked } = answer;
  const last = data.layers.length - 1;
  const [w, b] = [perClass(data, data.layers[last].w), perClass(data, data.layers[last].b)];
  const [values, all] = [data.forward[last - 1].outputs, scoresOf(data)];
  const worked = (/** @type {number} */ code) =>
    formula(m`g =`, ...workedSum(w[code], values, b[code] ?? 0), m`= ${all[code]}`);
  const lines = isNamed(answer)
    ? leadingClasses(answer, all, worked)
    : all.map(
        (score, code) =>
          score !== null && h("div", null, classTag(asked.scene, data.classes[code]), worked(code)),
      );
  return section(
    "The scores",
    formula(m`gᵢ(x) = wᵢ · h + bᵢ,`, SOFTMAX),
    lines,
    asked.scene.priors && hint("Each b includes ln(prior / frequency)."),
  );
}

/** A row for each unit. @param {Answer<Model>} answer @param {Layer} layer @param {number} at */
function weights(answer, { w, b }, at) {
  const [{ data }, { scene }] = [answer, answer.asked];
  if (at === 0 && isNamed(answer)) {
    const units = w.map((own, unit) => ({ name: `Unit ${unit + 1}`, w: own, b: b[unit] }));
    const numbers = namedWeights(
      "Weights: Layer 1",
      inputNames(answer),
      units.map((unit) => [unit.name, unit]),
    );
    return weightImages(answer, units, data.scaling ? [] : spreadsOf(answer), numbers);
  }
  const isLast = at === data.layers.length - 1;
  const title = isLast ? "Scores" : `Layer ${at + 1}`;
  if (w.length * w[0].length > MOST_WEIGHTS) {
    return hint(`${title}: too many to list here. The API's “model” gives them all.`);
  }
  const symbols = at
    ? w[0].map((_, unit) => `h${subscript(unit + 1)}`)
    : featureSymbols("z", scene);
  const rows = w.map((own, unit) => [...own, formatScore(b[unit])]);
  const named = isLast
    ? perClass(data, rows).map((row, code) => [classTag(scene, data.classes[code]), ...row])
    : rows.map((row, unit) => [`Unit ${unit + 1}`, ...row]);
  return table(`Weights: ${title}`, [title, ...symbols, "b"], named);
}
