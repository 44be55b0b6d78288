// Naive Bayes, one column at a time: its table of counts, and the factors of its product.

import { perClass } from "../client/class-order.js";
import { h } from "../lib/dom.js";
import { formula, fraction, m } from "../lib/math.js";
import { counted, formatNumber } from "../lib/numbers.js";
import { modelFeatures } from "../scene/plane.js";
import { MOST_CLASS_COLUMNS, scrolling } from "../widgets/tables.js";
import { term } from "../widgets/term.js";
import { classTag, hint, section } from "../widgets/widgets.js";
import { inputTable, likeliestTable, noted } from "./columns.js";
import { inputNames } from "./inputs.js";
import { exponential, exponentialCell } from "./logarithms.js";
import { meanImages } from "./pixels.js";

/** @import {Explained, Modelled} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Child} from "../lib/dom.js" */
/**
 * Lists have an entry for each class. The logarithm of 0 arrives as null.
 * @typedef {(number | null)[]} Logarithms
 * @typedef {{input: number, count: number[], total: number[], categories: number,
 *   share: number[]}} Counted
 * @typedef {{input: number, total: number[], mean: (number | null)[], deviation: number[],
 *   widened: boolean[]}} Bell
 * @typedef {{factors: {estimate: Counted | Bell, value: number, log_factor: Logarithms}[],
 *   others: number, log_rest: Logarithms, omitted: {feature: number, cause: string}[],
 *   log_likelihood: Logarithms, log_product: Logarithms}} Product
 * @typedef {{smoothing: number}} Options
 */

const MOST_NAMED = 4;

/** As in (3 + 1) / (5 + 3). @param {Counted} estimate @param {number} code
 * @param {number} smoothing */
function counting({ count, total, categories }, code, smoothing) {
  if (!total[code]) return "no rows";
  if (!smoothing) return `${count[code]} / ${total[code]}`;
  const [one, all] = [smoothing, smoothing * categories].map((added) => formatNumber(added));
  return `(${count[code]}+${one})\u00a0/ (${total[code]}+${all})`;
}

/** @param {Bell} estimate @param {number} code */
const bell = ({ total, mean, deviation, widened }, code) =>
  !total[code] && !deviation[code]
    ? ["", "no rows"]
    : [
        `μ\u00a0${mean[code] === null ? "unknown" : formatNumber(mean[code])}`,
        `σ\u00a0${formatNumber(deviation[code])}${widened[code] ? " (borrowed)" : ""}`,
      ];

/** @param {(Counted | Bell)[]} estimates @param {number} smoothing */
const rules = (estimates, smoothing) =>
  hint(
    estimates.some((one) => "count" in one) &&
      (smoothing
        ? `A category's factor is its share of the class's rows, after a smoothing of ${formatNumber(smoothing)} is added to the count of each category. `
        : "A category's factor is its share of the class's rows. "),
    estimates.some((one) => "mean" in one) &&
      "A number's factor is the height of the class's Gaussian, with mean μ and deviation σ.",
  );

/** @param {Explained} data @param {Product} product */
export const hasOnlyZeros = (data, { log_product: logarithms }) =>
  perClass(data, logarithms).every((one) => one === null);

/** @param {Explained} data @param {Product} product @returns {Child[][]} */
export const naiveSteps = (data, product) => [
  [
    term("likelihood", "Likelihood"),
    ...perClass(data, product.log_likelihood).map(exponentialCell),
  ],
  [term("prior", "Prior"), ...data.priors],
  ["Product", ...perClass(data, product.log_product).map(exponentialCell)],
];

/** @param {Answer<Explained>} answer @param {Product} product */
function omissions({ asked: { scene } }, { omitted }) {
  const features = modelFeatures(scene);
  /** @type {(cause: string, words: string) => Child} */
  const sentence = (cause, words) => {
    const own = omitted.filter((one) => one.cause === cause);
    const names = own.map(({ feature }) => scene.features[features[feature]]);
    const list = names.length > MOST_NAMED ? counted(names.length, "column") : names.join(", ");
    return names.length > 0 && hint(`No factor for ${list}: ${words}.`);
  };
  return [
    sentence("gap", "a gap is left out"),
    sentence("unknown", "no training point has such a value"),
  ];
}

/** @param {Answer<Explained>} answer @param {Product} product */
function posteriors({ data, asked }, product) {
  if (hasOnlyZeros(data, product)) {
    return hint(
      "Every product is 0, so the posteriors are the priors. A smoothing above 0 prevents that.",
    );
  }
  const products = perClass(data, product.log_product).map(exponential);
  const total = m`${products.map((one, at) => (at ? m`+ ${one}` : one))}`;
  const line = (/** @type {string} */ name, /** @type {number} */ at) =>
    h(
      "div",
      null,
      classTag(asked.scene, name),
      formula(m`P = ${fraction(products[at], total)}`, m`= ${data.posteriors?.[at] ?? 0}`),
    );
  return [
    hint("Each posterior is that class's product, over the sum for all classes."),
    products.length <= MOST_CLASS_COLUMNS &&
      scrolling("The posteriors, worked out", data.classes.map(line)),
  ];
}

/** @param {Answer<Explained<{}, Options>>} answer @param {Product} product */
export function naiveWorking(answer, product) {
  const [{ data }, names] = [answer, inputNames(answer)];
  const [{ smoothing }, { factors, others }] = [data.classifier, product];
  const codes = perClass(data, [...data.classes.keys()]);
  /** @type {Parameters<typeof likeliestTable>[2]} */
  const rows = factors.map(({ estimate, value, log_factor: logarithms }) => [
    "count" in estimate
      ? names[estimate.input]
      : `${names[estimate.input]} is ${formatNumber(value)}`,
    (code) =>
      noted(
        exponentialCell(logarithms[code]),
        "count" in estimate ? counting(estimate, code, smoothing) : bell(estimate, code).join(", "),
      ),
  ]);
  if (others)
    rows.push([counted(others, "other column"), (code) => exponentialCell(product.log_rest[code])]);
  rows.push(["Prior", (code) => formatNumber(data.priors[codes.indexOf(code)])]);
  rows.push(["Product", (code) => h("strong", null, exponentialCell(product.log_product[code]))]);
  return [
    section(
      "A factor for each column",
      likeliestTable("The factors", answer, rows),
      omissions(answer, product),
      rules(
        factors.map(({ estimate }) => estimate),
        smoothing,
      ),
    ),
    section(["The ", term("posterior", "posteriors")], posteriors(answer, product)),
  ];
}

/** @param {Answer<Modelled<{}, Options>>} answer @param {(Counted | Bell)[]} estimates */
export function naiveModel(answer, estimates) {
  const [{ data }, names] = [answer, inputNames(answer)];
  const { smoothing } = data.classifier;
  /** @type {(estimate: Counted | Bell, code: number) => Child} */
  const cell = (estimate, code) => {
    if ("count" in estimate) {
      return noted(formatNumber(estimate.share[code]), counting(estimate, code, smoothing));
    }
    const [mean, deviation] = bell(estimate, code);
    return noted(mean, deviation);
  };
  const codes = perClass(data, [...data.classes.keys()]);
  const rows = estimates.map((one) => [names[one.input], ...codes.map((code) => cell(one, code))]);
  const means = codes.map((code) =>
    estimates.map((one) => ("mean" in one ? one.mean[code] : null)),
  );
  const hasGaps = estimates.some(({ total }) =>
    perClass(data, total).some((own, at) => own < data.counts[at]),
  );
  const title = estimates.some((one) => "count" in one) ? "The counts" : "Means and deviations";
  return section(
    title,
    meanImages(answer, means, inputTable(title, answer, rows)),
    rules(estimates, smoothing),
    hasGaps && hint("A row with a gap is left out of that column's figures."),
  );
}
