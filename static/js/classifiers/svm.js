// The support vector machine: f(x) term by term, its margins and its support vectors.

import { perClass } from "../client/class-order.js";
import { h } from "../lib/dom.js";
import { formula, fraction, inline, m, NEGATIVE, operand, power } from "../lib/math.js";
import { counted, formatNumber } from "../lib/numbers.js";
import { styleOf } from "../plot/styles.js";
import { training } from "../scene/training.js";
import { setUi, store, ui } from "../state/state.js";
import { isPicked, offers } from "../state/visible-controls.js";
import { collapsible } from "../widgets/collapsible.js";
import { placeholder } from "../widgets/hidden.js";
import { scrolling, table } from "../widgets/tables.js";
import { explained, term } from "../widgets/term.js";
import { button, classTag, hint, section, swatch } from "../widgets/widgets.js";
import { inputNames } from "./inputs.js";
import { pointNamer, termLines } from "./kernel-terms.js";
import {
  addedUp,
  inputsInWords,
  isNamed,
  namedSum,
  namedWeights,
  nonZero,
  spreadsOf,
} from "./named-terms.js";
import { weightImages } from "./pixels.js";
import { vector, workedSum } from "./weighted-sums.js";

/** @import {Explained, Modelled} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Scene} from "../scene/format.js" */
/**
 * @typedef {{index: number, label: string, y: number, alpha: number}} SupportVector
 * @typedef {SupportVector & {kernel: number, term: number}} Term
 * @typedef {{w: number[], b: number}} Line
 * @typedef {{between: string[], f: number, winner: string}} Contest
 * @typedef {Contest & {machine: number, support_vectors: number, terms: Term[], rest: number,
 *   total: number, b: number, line: Line | null, inputs: number[], index: number,
 *   query: number[],
 *   point: number[], measure: number}} Sum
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

const MOST_WRITTEN_OUT = 6;
const MOST_PAIRS = 6;
const MOST_CONTESTS = 28;
const MOST_LINES = 8;
const ROUNDING = 1e-9;
const NO_SLACKS = { listed: [], total_slack: 0, slack_cost: 0, on_margin: 0, b_range: null };

const signed = (/** @type {number} */ y) => (y > 0 ? "+1" : "−1");

const countedVectors = (/** @type {number} */ count) =>
  term("support vector", counted(count, "support vector"));

/** @param {Scene} scene @param {string[]} between */
const sides = (scene, between) =>
  h(
    "div.row.sides",
    null,
    between.map((name, side) =>
      h("span.row", null, classTag(scene, name), h("span.soft.nowrap", null, `is ${signed(side)}`)),
    ),
  );

/** @param {Options} options */
function kernelFormula({ kernel, degree }) {
  if (kernel === "linear") return m`K(xᵢ, x) = xᵢ · x`;
  if (kernel === "rbf") return m`K(xᵢ, x) = exp(${NEGATIVE} γ ‖xᵢ − x‖²)`;
  return m`K(xᵢ, x) = ${power(m`(1 + γ xᵢ · x)`, m`${degree}`)}`;
}

/** The largest term's kernel, with its numbers. @param {Answer<Why>} answer @param {Sum} worked */
function workedKernel(answer, { index, query, point, measure, terms }) {
  const { data, asked } = answer;
  const { kernel, gamma, degree, standardize } = data.classifier;
  const [isRadial, byName, result] = [kernel === "rbf", isNamed(answer), m`= ${terms[0].kernel}`];
  const product = byName ? [] : workedSum(point, query, 0).slice(0, -1);
  const steps = {
    linear: () => !byName && formula(m`K =`, ...product, result),
    polynomial: () => [
      !byName && formula(m`xᵢ · x =`, ...product, m`= ${measure}`),
      formula(m`K = ${power(m`(1 + ${gamma} × ${operand(measure)})`, m`${degree}`)}`, result),
    ],
    rbf: () => [
      !byName && formula(m`‖xᵢ − x‖² = ${measure}`),
      formula(m`K = exp(${-gamma} × ${measure})`, result),
    ],
  };
  const parts = point.map((own, at) => (isRadial ? (own - query[at]) ** 2 : own * query[at]));
  const rows = byName
    ? addedUp(
        "The two points, input by input",
        [inline(m`xᵢ`), inline(m`x`), inline(isRadial ? m`(xᵢ − x)²` : m`xᵢ x`)],
        { names: inputNames(answer), present: nonZero(parts), parts: [point, query], terms: parts },
        [[inline(isRadial ? m`‖xᵢ − x‖²` : m`xᵢ · x`), measure]],
      )
    : [formula(m`xᵢ =`, ...vector(point)), formula(m`x =`, ...vector(query))];
  return section(
    ["The ", term("kernel"), ` at point ${training(asked.scene).indices[index] + 1}`],
    scrolling(
      "The kernel, worked out",
      formula(kernelFormula(data.classifier)),
      rows,
      steps[/** @type {keyof typeof steps} */ (kernel)](),
    ),
    byName
      ? inputsInWords(answer, standardize && !data.preparation?.components)
      : standardize && hint("Both are standardised: each value is (value − mean) / deviation."),
  );
}

/** @param {Sum} worked */
function whereItLies({ f, winner }) {
  if (!f) return `f is 0: the test point is on the boundary, which goes to “${winner}”.`;
  const beyond = Math.abs(f) - 1;
  const place = Math.abs(beyond) <= ROUNDING ? "on" : beyond > 0 ? "beyond" : "inside";
  return `f is ${f > 0 ? "above" : "below"} 0, which means “${winner}”. The test point is ${place} the margin, where |f| is 1.`;
}

/** @param {Answer<Why>} answer @param {Sum} worked */
function workedMachine(answer, worked) {
  const [{ asked }, { terms, b, f, line, inputs }] = [answer, worked];
  const name = pointNamer(asked.scene);
  const unlisted = worked.support_vectors - terms.length;
  const isShort = terms.length <= MOST_WRITTEN_OUT;
  // A hand calculation goes down the points in their order.
  const listed = isShort ? [...terms].sort((one, other) => one.index - other.index) : terms;
  const added = isShort ? listed.map((one) => one.term) : [worked.total];
  return section(
    ["The sum over ", countedVectors(worked.support_vectors)],
    sides(asked.scene, worked.between),
    formula(m`f(x) = ∑ αᵢ yᵢ K(xᵢ, x) + b`),
    h(
      "div.capped",
      null,
      table(
        "The terms of the sum",
        ["Point", ...[m`α`, m`y`, m`K`, m`α y K`].map(inline)],
        listed.map((one) => [name(one), one.alpha, signed(one.y), one.kernel, one.term]),
      ),
    ),
    !isShort &&
      hint(
        "The largest terms come first.",
        unlisted > 0 &&
          ` The other ${counted(unlisted, "term")} come to ${formatNumber(worked.rest)}.`,
      ),
    !isShort && formula(m`∑ α y K = ${worked.total}`),
    formula(
      ...[...added, b].map((one, at) => (at ? m`+ ${operand(one)}` : m`f = ${one}`)),
      m`= ${f}`,
    ),
    line &&
      (isNamed(answer)
        ? [
            formula(m`f(x) = w · x + b`),
            namedSum(inputNames(answer), line, inputs, "x", ["Score f", f]),
          ]
        : formula(m`w · x + b =`, ...workedSum(line.w, inputs, line.b), m`= ${f}`)),
    hint(whereItLies(worked)),
  );
}

/** @param {Answer<Why>} answer */
function contests({ data, asked }) {
  const row = (/** @type {Contest} */ { between, f, winner }, /** @type {number} */ at) => [
    button(
      between.map((name) => classTag(asked.scene, name)),
      () => setUi({ neighbour: at + 1 }),
      {
        class: "link",
        "aria-label": between.join(" or "),
        "aria-pressed": at === data.sum?.machine,
        title: "Work out this sum",
      },
    ),
    f,
    h(
      "span.class-tag",
      { role: "img", "aria-label": winner, title: winner },
      swatch(styleOf(asked.scene, winner)),
    ),
  ];
  const headings = ["Machine", inline(m`f(x)`), "Vote"];
  const isLong = data.contests.length > MOST_CONTESTS;
  const rows = data.contests.flatMap((one, at) =>
    !isLong || one.between.includes(data.label ?? "") ? [row(one, at)] : [],
  );
  return section(
    "One against one",
    h("div.capped.contests", null, table("The machines' votes", headings, rows)),
    isLong && hint(`Of the ${data.contests.length} machines, these are those of “${data.label}”.`),
    formula(m`score = votes + ${fraction(m`lead`, m`3 (|lead| + 1)`)}`),
    hint(
      "A class's lead is the sum of |f| for it, less the sum against it. ",
      "It only settles a tie in the votes.",
    ),
  );
}

/** @param {Options} options */
const unitsHint = ({ kernel, standardize }) =>
  kernel === "linear"
    ? standardize && hint("The width, α and the b below belong to the standardised features.")
    : hint("The width is measured among the kernel's features, and not on the plot.");

/** @param {Machine} machine @param {Answer<Model>} answer */
function margin(machine, answer) {
  const { data } = answer;
  const { C, standardize } = data.classifier;
  const { line, b_range: range, total_slack: slack, slack_cost: cost } = machine;
  const isWeighted = machine.C.some((own) => Math.abs(own - C) > ROUNDING * C);
  const ownC = machine.between.map((name, at) => `${formatNumber(machine.C[at])} for “${name}”`);
  const norm = machine.margin === null ? 0 : 2 / machine.margin;
  return [
    line &&
      data.machines.length > 1 &&
      (isNamed(answer)
        ? collapsible(
            "Weights",
            weightImages(
              answer,
              [{ name: machine.between.join(" against "), w: line.w }],
              spreadsOf(answer),
              namedWeights(
                "Weights",
                inputNames(answer),
                [[inline(m`w`), line]],
                spreadsOf(answer),
              ),
            ),
          )
        : formula(m`w =`, ...vector(line.w))),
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
  marks: ({ data, asked }, scene, frame) =>
    data.sum && data.classifier.kernel === "rbf"
      ? termLines(
          data.sum.terms,
          (one) => Math.abs(one.term),
          asked.scene,
          scene,
          frame,
          MOST_LINES,
        )
      : [],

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
