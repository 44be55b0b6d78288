// The support vector machine: its margins and its support vectors.

import { perClass } from "../client/class-order.js";
import { h } from "../lib/dom.js";
import { formula, fraction, inline, m } from "../lib/math.js";
import { formatNumber } from "../lib/numbers.js";
import { training } from "../scene/training.js";
import { store, ui } from "../state/state.js";
import { isPicked, offers } from "../state/visible-controls.js";
import { collapsible } from "../widgets/collapsible.js";
import { placeholder } from "../widgets/hidden.js";
import { table } from "../widgets/tables.js";
import { explained, term } from "../widgets/term.js";
import { hint, section } from "../widgets/widgets.js";
import { inputNames } from "./inputs.js";
import { pointNamer, termLines } from "./kernel-terms.js";
import { isNamed, namedWeights, spreadsOf } from "./named-terms.js";
import { weightImages } from "./pixels.js";
import {
  contests,
  countedVectors,
  kernelFormula,
  ROUNDING,
  sides,
  signed,
  workedKernel,
  workedMachine,
} from "./svm-working.js";
import { vector } from "./weighted-sums.js";

/** @import {Explained, Modelled} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Scene} from "../scene/format.js" */
/** @import {Contest, Sum, SupportVector} from "./svm-working.js" */
/** @import {Line} from "./weighted-sums.js" */
/**
 * @typedef {{between: string[], support_vectors: number, on_margin: number, b: number,
 *   listed: (SupportVector & {slack: number})[], b_range: number[] | null, margin: number | null,
 *   total_slack: number, slack_cost: number, C: number[], line: Line | null}} Machine
 * @typedef {{kernel: string, C: number, gamma: number, degree: number, standardize: boolean}} Options
 * @typedef {Explained<{contests: Contest[], votes: number[], leads: number[], sum: Sum | null},
 *   Options>} Why
 * @typedef {{support?: number[], alphas?: number[], w?: number[] | null, b?: number}} OnlyMachine
 * @typedef {Modelled<OnlyMachine & {support_vectors: number, ringed: number, machines: Machine[]},
 *   Options>} Model
 */

const MOST_PAIRS = 6;
const MOST_LINES = 8;
const NO_SLACKS = { listed: [], total_slack: 0, slack_cost: 0, on_margin: 0, b_range: null };

/** @param {Options} options */
const unitsHint = ({ kernel, standardize }) =>
  kernel === "linear"
    ? standardize && hint("The width, α and the b below belong to the standardised features.")
    : hint("The width is measured among the kernel's features, and not on the plot.");

/** @param {Answer<Model>} answer @param {Line} line @param {string} name of its machine */
function weights(answer, line, name) {
  if (!isNamed(answer)) return formula(m`w =`, ...vector(line.w));
  const spreads = spreadsOf(answer);
  const numbers = namedWeights("Weights", inputNames(answer), [[inline(m`w`), line]], spreads);
  return collapsible("Weights", weightImages(answer, [{ name, w: line.w }], spreads, numbers));
}

/** @param {Machine} machine @param {Answer<Model>} answer */
function margin(machine, answer) {
  const { data } = answer;
  const { C, standardize } = data.classifier;
  const { line, b_range: range, total_slack: slack, slack_cost: cost } = machine;
  const isWeighted = machine.C.some((own) => Math.abs(own - C) > ROUNDING * C);
  const ownC = machine.between.map((name, at) => `${formatNumber(machine.C[at])} for “${name}”`);
  const norm = machine.margin === null ? 0 : 2 / machine.margin;
  return [
    line && data.machines.length > 1 && weights(answer, line, machine.between.join(" against ")),
    formula(
      m`width = ${fraction(m`2`, m`‖w‖`)}`,
      m`= ${fraction(m`2`, m`${norm}`)}`,
      m`= ${machine.margin}`,
    ),
    data.machines.length === 1 && unitsHint(data.classifier),
    isWeighted &&
      hint(`The priors and the loss give each class its own C: ${ownC.join(", and ")}.`),
    !data.areErrorsHidden &&
      formula(
        ...(isWeighted
          ? [m`½ ‖w‖² + ∑ Cᵢ ξᵢ`, m`= ${norm ** 2 / 2} + ${cost}`]
          : [m`½ ‖w‖² + C ∑ ξᵢ`, m`= ${norm ** 2 / 2} + ${C} × ${slack}`]),
        m`= ${norm ** 2 / 2 + cost}`,
      ),
    formula(m`b = ${machine.b}`),
    line &&
      standardize &&
      data.machines.length > 1 &&
      hint(`In the features' own units, as w is, b is ${formatNumber(line.b)}.`),
    range &&
      hint(
        "No α lies strictly between 0 and C, so b is the middle of its range, ",
        `from ${formatNumber(range[0])} to ${formatNumber(range[1])}.`,
      ),
  ];
}

/** @param {Machine} machine @param {Scene} scene */
function supportVectors({ listed, support_vectors: count, on_margin: free }, scene) {
  if (!count) return null;
  const name = pointNamer(scene);
  const headings = [
    "Point",
    inline(m`y`),
    inline(m`α`),
    [term("slack", "Slack"), " ", inline(m`ξ`)],
  ];
  const rows = listed.map((one) => [name(one), signed(one.y), one.alpha, one.slack]);
  return [
    h("div.capped", null, table("Support vectors", headings, rows)),
    hint(
      free === count
        ? "All lie on their margin, so it is a hard margin. "
        : `${free.toLocaleString("en")} on a margin, and ${(count - free).toLocaleString("en")} with α = C. A slack is 1 − y f(x), and above 1 the point is on the wrong side. `,
      count > listed.length && `The first ${listed.length} are listed.`,
    ),
  ];
}

/** @param {Answer<Model>} answer */
function model(answer) {
  const { data, asked } = answer;
  const all = data.machines;
  if (!all.length) return !data.equations && hint("A margin needs two classes.");
  const { kernel, gamma } = data.classifier;
  const kernelLine = formula(
    m`${kernelFormula(data.classifier)}${kernel === "linear" ? "" : ","}`,
    ...(kernel === "linear" ? [] : [m`γ = ${gamma}`]),
  );
  const ringed =
    data.ringed < data.support_vectors && hint("Of so many, only those on a margin are ringed.");
  const [hasMargin, hasVectors] = [offers("model:parameters"), offers("model:support_vectors")];
  const vectorsOf = (/** @type {Machine} */ machine) =>
    data.areErrorsHidden ? placeholder("errors") : supportVectors(machine, asked.scene);
  if (!hasMargin && !hasVectors) return null;
  if (all.length === 1) {
    const [machine] = all;
    return [
      hasMargin &&
        section(
          ["The ", term("margin")],
          sides(asked.scene, machine.between),
          kernelLine,
          margin(machine, answer),
        ),
      hasVectors && section(countedVectors(machine.support_vectors), vectorsOf(machine), ringed),
    ];
  }
  const chosen = store.scene.classes[ui.label]?.name;
  const own = all.filter(({ between }) => between.includes(chosen));
  const listed = all.length > MOST_PAIRS && own.length ? own : all;
  return section(
    [`${all.length} machines, `, countedVectors(data.support_vectors)],
    kernelLine,
    hint(
      "Each pair of classes has a machine, and they vote. A dashed line bounds the area where a class is beyond all of its margins.",
      listed !== all && ` These are the machines of “${chosen}”, the chosen class.`,
    ),
    unitsHint(data.classifier),
    ringed,
    listed.map((machine) =>
      h(
        "div.stack.equation",
        { key: JSON.stringify(machine.between) },
        sides(asked.scene, machine.between),
        hasMargin && margin(machine, answer),
        hasVectors &&
          (isPicked("model")
            ? vectorsOf(machine)
            : collapsible("Support vectors", vectorsOf(machine))),
      ),
    ),
  );
}

/** @type {import("./views.js").ClassifierView<Why, Model>} */
export const svm = {
  reason: ({ data }) =>
    data.contests.length > 1
      ? "that class does best when the classes meet in pairs"
      : data.contests.length > 0 && "it lies on that class's side of the boundary",

  steps: ({ data }) =>
    data.contests.length > 1
      ? [
          ["Votes", ...perClass(data, data.votes)],
          [
            explained(
              "Lead",
              "How clearly a class wins its pairs, which settles a tie in the votes.",
            ),
            ...perClass(data, data.leads),
          ],
        ]
      : [],

  working(answer) {
    const { contests: all, positive, sum } = answer.data;
    return [
      all.length > 1 && contests(answer),
      all.length === 1 && hint(`The score of “${positive}” is f(x), and the other class's is 0.`),
      sum && [workedMachine(answer, sum), workedKernel(answer, sum)],
    ];
  },

  isModelFirst: ({ data }) => data.machines.length > 1,

  model,

  // Only under the radial kernel does a term belong to the place where its point is.
  marks({ data, asked }, scene, frame) {
    const terms = data.sum && data.classifier.kernel === "rbf" ? data.sum.terms : [];
    return termLines(terms, (one) => Math.abs(one.term), asked.scene, scene, frame, MOST_LINES);
  },

  // A slack above 1 is a mistake, and with every point on its margin there is none.
  hiding: {
    modelWithoutErrors: ({ machines }) => ({
      machines: machines.map((one) => ({ ...one, ...NO_SLACKS })),
    }),
  },

  measures: {
    ofModel: {
      margin: ({ machines }) => (machines.length === 1 ? machines[0].margin : null),
      support_vectors: (data) => data.support_vectors,
      place_of_support_vector: ({ support, machines }) =>
        support ?? [...new Set(machines.flatMap(({ listed }) => listed.map((one) => one.index)))],
    },
    needs({ kernel, degree }, scene) {
      const hasTwo = training(scene).counts.filter(Boolean).length === 2;
      const isQuadratic = kernel === "linear" || (kernel === "polynomial" && degree <= 2);
      return { margin: hasTwo, shape: hasTwo && isQuadratic };
    },
    haveChanged: true,
  },
};
