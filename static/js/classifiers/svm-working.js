// The support vector machine at the test point: the machines' votes, and one f(x) term by term.

import { h } from "../lib/dom.js";
import { formula, fraction, inline, m, NEGATIVE, operand, power } from "../lib/math.js";
import { counted, formatNumber } from "../lib/numbers.js";
import { styleOf } from "../plot/styles.js";
import { training } from "../scene/training.js";
import { setUi } from "../state/state.js";
import { scrolling, table } from "../widgets/tables.js";
import { term } from "../widgets/term.js";
import { button, classTag, hint, section, swatch } from "../widgets/widgets.js";
import { inputNames } from "./inputs.js";
import { pointNamer } from "./kernel-terms.js";
import { addedUp, inputsInWords, isNamed, namedSum, nonZero } from "./named-terms.js";
import { vector, workedSum } from "./weighted-sums.js";

/** @import {Answer} from "../client/channel.js" */
/** @import {Scene} from "../scene/format.js" */
/** @import {Options, Why} from "./svm.js" */
/** @import {Line} from "./weighted-sums.js" */
/**
 * @typedef {{index: number, label: string, y: number, alpha: number}} SupportVector
 * @typedef {SupportVector & {kernel: number, term: number}} Term
 * @typedef {{between: string[], f: number, winner: string}} Contest
 * @typedef {Contest & {machine: number, support_vectors: number, terms: Term[], rest: number,
 *   total: number, b: number, line: Line | null, inputs: number[], index: number,
 *   query: number[], point: number[], measure: number}} Sum
 */

const MOST_WRITTEN_OUT = 6;
const MOST_CONTESTS = 28;
export const ROUNDING = 1e-9;

export const signed = (/** @type {number} */ y) => (y > 0 ? "+1" : "−1");

export const countedVectors = (/** @type {number} */ count) =>
  term("support vector", counted(count, "support vector"));

/** @param {Scene} scene @param {string[]} between */
export const sides = (scene, between) =>
  h(
    "div.row.sides",
    null,
    between.map((name, side) =>
      h("span.row", null, classTag(scene, name), h("span.soft.nowrap", null, `is ${signed(side)}`)),
    ),
  );

/** @param {Options} options */
export function kernelFormula({ kernel, degree }) {
  if (kernel === "linear") return m`K(xᵢ, x) = xᵢ · x`;
  if (kernel === "rbf") return m`K(xᵢ, x) = exp(${NEGATIVE} γ ‖xᵢ − x‖²)`;
  return m`K(xᵢ, x) = ${power(m`(1 + γ xᵢ · x)`, m`${degree}`)}`;
}

/** The largest term's kernel, with its numbers. @param {Answer<Why>} answer @param {Sum} worked */
export function workedKernel(answer, { index, query, point, measure, terms }) {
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
export function workedMachine(answer, worked) {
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
          ` The other ${unlisted > 1 ? `${counted(unlisted, "term")} come to` : "is"} ${formatNumber(worked.rest)}.`,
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
export function contests({ data, asked }) {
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
