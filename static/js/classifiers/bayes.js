// The working of Bayes' rule on Gaussians, whether they were fitted or are known.

import { perClass } from "../client/class-order.js";
import { h } from "../lib/dom.js";
import { formula, inline, m, matrix, operand } from "../lib/math.js";
import { counted, formatNumber } from "../lib/numbers.js";
import { offers } from "../state/visible-controls.js";
import { collapsible } from "../widgets/collapsible.js";
import { byClass, scrolling, table } from "../widgets/tables.js";
import { term } from "../widgets/term.js";
import { classTag, hint, section } from "../widgets/widgets.js";
import { columnsOf, inputTable, likeliestTable } from "./columns.js";
import { inputNames } from "./inputs.js";
import { exponentialCell } from "./logarithms.js";
import { meanImages } from "./pixels.js";
import { wholeVector } from "./weighted-sums.js";

/** @import {Explained, Gaussian, Modelled} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Child} from "../lib/dom.js" */
/** One class at the test point. What is not finite arrives as null.
 * @typedef {{components: number, mean: number[] | null, euclidean: number, mahalanobis: number,
 *   log_determinant: number, log_likelihood: number, likelihood: number | null, prior: number,
 *   discriminant: number | null}} Terms */
/** @typedef {{gaussians: (Terms | null)[] | null,
 *   by_column: import("./columns.js").ByColumn<(number | null)[]> | null}} Working */
/** @typedef {Explained<Working>} Why */

const LARGEST_MATRIX = 13;
const MOST_NUMBERS = 2000;

/** @param {Why} data */
const termsOf = (data) => perClass(data, data.gaussians ?? []);

/** @param {Why} data @param {Child} title @param {Exclude<keyof Terms, "mean">} field */
const row = (data, title, field) => [
  title,
  ...termsOf(data).map((terms) =>
    // The logarithm of a prior of 0 arrives as null.
    terms && field === "discriminant" && !terms.prior ? "−∞" : terms && formatNumber(terms[field]),
  ),
];

/** @param {Answer<Why>} answer */
const bayesSteps = ({ data }) => [
  [
    term("likelihood", "Likelihood"),
    ...termsOf(data).map((one) => one && exponentialCell(one.log_likelihood)),
  ],
  row(data, term("prior", "Prior"), "prior"),
];

/** What each column adds to d². @param {Answer<Why>} answer */
function distanceByColumn(answer) {
  const { data, asked } = answer;
  if (!data.by_column) return null;
  const [{ listed, others, rest }, columnOf] = [data.by_column, columnsOf(answer)];
  /** @type {(terms: (number | null)[]) => (code: number) => Child} */
  const cells = (terms) => (code) => terms[code] !== null && formatNumber(terms[code]);
  /** @type {Parameters<typeof likeliestTable>[2]} */
  const rows = listed.map(({ input, term }) => {
    const { name, cellIn } = columnOf(input);
    const cell = cellIn(asked.request.body.query);
    return [cell === null ? name : `${name} is ${cell}`, cells(term)];
  });
  if (others) rows.push([counted(others, "other column"), cells(rest)]);
  const squares = (data.gaussians ?? []).map((terms) => terms && terms.mahalanobis ** 2);
  rows.push([inline(m`d²`), (code) => h("strong", null, cells(squares)(code))]);
  return section(
    "The distance to each mean",
    likeliestTable("What each column adds to the squared distance", answer, rows),
    hint(
      "A column adds more, the less usual its value is in that class.",
      listed.some(({ term }) => term.some((one) => Number(one) < 0)) &&
        " Where columns vary together, one can take back some of what another adds.",
    ),
  );
}

/** @param {Answer<Why>} answer */
const bayesWorking = (answer) => [distanceByColumn(answer), discriminants(answer)];

/** @param {Answer<Why>} answer */
function discriminants(answer) {
  const { data, asked } = answer;
  const gaussians = termsOf(data);
  const mixed = gaussians.some((terms) => terms && terms.components > 1);
  const features = inputNames(answer).length;
  const filledIn = data.classes.map((name, code) => {
    const terms = gaussians[code];
    if (!terms?.prior) return null;
    const logLikelihood = mixed
      ? [m`g = ${terms.log_likelihood}`]
      : [
          m`g = −½ × ${terms.mahalanobis}²`,
          m`− ½ × ${operand(terms.log_determinant)}`,
          m`− ${(features / 2) * Math.log(2 * Math.PI)}`,
        ];
    return h(
      "div",
      null,
      classTag(asked.scene, name),
      formula(...logLikelihood, m`+ ln ${terms.prior}`, m`= ${terms.discriminant}`),
    );
  });
  return section(
    ["The ", term("discriminant", "discriminants")],
    byClass(
      "The distances and discriminants",
      data.classes.map((name) => classTag(asked.scene, name)),
      data.classes.indexOf(data.label ?? ""),
      [
        // Across a table's own units it would mean nothing.
        ...(data.by_column ? [] : [row(data, ["Euclidean to ", inline(m`μ`)], "euclidean")]),
        row(data, [term("Mahalanobis"), " ", inline(m`d`)], "mahalanobis"),
        row(data, inline(m`gᵢ(x)`), "discriminant"),
      ],
    ),
    mixed
      ? formula(m`gᵢ(x) = ln p(x|ωᵢ)`, m`+ ln P(ωᵢ)`)
      : formula(m`gᵢ(x) = −½ d²`, m`− ½ ln|Σᵢ|`, m`− (${features}/2) ln 2π`, m`+ ln P(ωᵢ)`),
    filledIn,
    hint(
      "Each posterior is that class's likelihood × prior, over the sum for all classes.",
      mixed && " In a mixture, the distances are to the nearest component.",
    ),
  );
}

/** The means under their inputs' names. @param {Answer<Modelled>} answer */
function namedGaussians(answer) {
  const [{ data }, names] = [answer, inputNames(answer)];
  const gaussians = data.gaussians ?? [];
  const means = data.classes.map((name) => gaussians.find(({ label }) => label === name)?.mean);
  const rows = names.map((name, at) => [name, ...means.map((mean) => mean?.[at])]);
  const first = JSON.stringify(gaussians[0].covariance);
  const isShared = gaussians.every(({ covariance }) => JSON.stringify(covariance) === first);
  const matrices = gaussians.slice(0, isShared ? 1 : undefined).map(({ label, covariance }) => {
    const title = isShared ? "The covariance" : `The covariance of ${label}`;
    const entries = covariance?.map((own, at) => [names[at], ...own]);
    return (
      entries &&
      names.length <= LARGEST_MATRIX &&
      collapsible(title, table(title, ["", ...names], entries))
    );
  });
  return section(
    "The means",
    meanImages(answer, means, inputTable("The means", answer, rows)),
    data.preparation?.inputs.some(({ kind }) => kind === "category") &&
      hint("A category's mean is the share of the class's rows that have it."),
    matrices.some(Boolean)
      ? matrices
      : hint(`A covariance has ${names.length} rows and columns, which is too many to show.`),
  );
}

/** @param {Answer<Modelled>} answer @param {(gaussian: Gaussian) => Child} [more] */
export function gaussianList(answer, more) {
  const { data, asked } = answer;
  const gaussians = data.gaussians ?? [];
  const features = gaussians[0].mean.length;
  const isOnePerClass = gaussians.every(({ weight }) => weight === 1);
  if (isOnePerClass && (data.preparation || features > LARGEST_MATRIX))
    return namedGaussians(answer);
  const fits = features <= LARGEST_MATRIX && gaussians.length * features ** 2 <= MOST_NUMBERS;
  const entry = (/** @type {Gaussian} */ one) => {
    const code = data.classes.indexOf(one.label);
    const facts = [
      more && counted(data.counts[code], "point"),
      `prior ${formatNumber(data.priors[code])}`,
      one.weight < 1 && `weight ${formatNumber(one.weight)}`,
    ];
    return h(
      "div.stack",
      null,
      h("div.row", null, classTag(asked.scene, one.label), hint(facts.filter(Boolean).join(", "))),
      scrolling(
        `The Gaussian of ${one.label}`,
        formula(m`μ =`, ...wholeVector(one.mean)),
        fits && one.covariance && formula(m`Σ = ${matrix(one.covariance)}`),
      ),
      more?.(one),
    );
  };
  return section(
    ["Means and ", term("covariance", "covariances")],
    gaussians.map(entry),
    !fits && hint("The covariances are too large to show. The API's “model” endpoint gives them."),
  );
}

/** @type {import("./views.js").ClassifierView<Why, Modelled>} */
export const bayes = {
  steps: bayesSteps,
  working: bayesWorking,
  model: (answer) => offers("model:parameters") && gaussianList(answer),
  hiding: { isWorkingLocal: true },
  measures: {
    atTestPoint: {
      score: (data, code) => termsOf(data)[code]?.discriminant,
      density: (data, code) => termsOf(data)[code]?.likelihood,
    },
  },
};
