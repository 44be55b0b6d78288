// The Gaussian classifier: the working of Bayes' rule, and how it estimates each covariance.

import { perClass } from "../client/class-order.js";
import { formula, fraction, m, matrix } from "../lib/math.js";
import { formatNumber } from "../lib/numbers.js";
import { sum } from "../lib/values.js";
import { isPicked, offers } from "../state/visible-controls.js";
import { collapsible } from "../widgets/collapsible.js";
import { scrolling } from "../widgets/tables.js";
import { hint, section } from "../widgets/widgets.js";
import { bayes, gaussianList } from "./bayes.js";
import { hasOnlyZeros, naiveModel, naiveSteps, naiveWorking } from "./naive-bayes.js";

/** @import {Gaussian, Modelled} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Bell, Counted, Product} from "./naive-bayes.js" */
/** @typedef {{products: number[][][] | null, scatter: number[][] | null, pooled: boolean,
 *   points: number, means: number, quotient: number[][] | null, widened: boolean}} Estimate */
/** @typedef {{covariance: string, smoothing: number, standardize: boolean}} Options */
/** @typedef {import("../client/answer-types.js").Explained<import("./bayes.js").Working &
 *   {naive: Product | null}, Options>} Why */
/** @typedef {Modelled<{estimates: (Estimate | null)[] | null, naive: (Counted | Bell)[] | null,
 *   ridge: number[] | null}, Options>} Model */

/** @type {Record<string, string>} */
const REDUCTIONS = {
  diagonal: "The diagonal model keeps only the diagonal of this.",
  spherical: "The spherical model keeps only the mean of this diagonal.",
};

/** @type {import("./views.js").ClassifierView<Why, Model>} */
export const gaussian = {
  reason: ({ data }) =>
    !!data.naive &&
    hasOnlyZeros(data, data.naive) &&
    "every product is 0, and that class is the most common",
  steps: (answer) =>
    answer.data.naive ? naiveSteps(answer.data, answer.data.naive) : (bayes.steps?.(answer) ?? []),
  working: (answer) =>
    answer.data.naive ? naiveWorking(answer, answer.data.naive) : bayes.working?.(answer),
  model(answer) {
    if (!offers("model:parameters") && !offers("model:estimate")) return null;
    if (answer.data.naive) return naiveModel(answer, answer.data.naive);
    return [gaussianList(answer, (one) => estimation(answer, one)), ridge(answer.data)];
  },
  isModelFirst: ({ data }) => !!data.naive || !!data.preparation,
  // From the classes' Gaussians, a student can work out the boundary.
  hiding: { isWorkingLocal: true, overlaysShow: "neither" },
  measures: {
    atTestPoint: {
      score: (data, code) =>
        data.naive
          ? perClass(data, data.naive.log_product)[code]
          : bayes.measures?.atTestPoint?.score?.(data, code),
      density: (data, code) =>
        data.naive
          ? Math.exp(perClass(data, data.naive.log_likelihood)[code] ?? -Infinity)
          : bayes.measures?.atTestPoint?.density?.(data, code),
    },
    ofModel: { parameters: parameterCount },
  },
};

/** @param {Model} data */
function ridge({ ridge: added, preparation, classifier }) {
  if (!added) return null;
  const ofCategory = added[preparation?.inputs.findIndex(({ kind }) => kind === "category") ?? -1];
  const parts = [
    ofCategory && `${formatNumber(ofCategory)} to each category's variance`,
    preparation?.inputs.some(({ kind }) => kind === "number" || kind === "component") &&
      `${formatNumber(classifier.smoothing)}% of its overall variance to each number's`,
  ];
  return hint(
    `Smoothing adds ${parts.filter(Boolean).join(", and ")}. `,
    !!ofCategory && "Without it, a covariance of categories has no inverse.",
  );
}

/** The numbers that were learnt, apart from the priors. @param {Model} data */
function parameterCount({ gaussians, classifier, naive, counts }) {
  if (naive) {
    // A column's shares sum to 1, so its last is not free.
    const each = naive.map((one) => ("count" in one ? 1 - 1 / one.categories : 2));
    return Math.round(sum(each)) * counts.filter(Boolean).length;
  }
  if (!gaussians) return null;
  const [classes, features] = [gaussians.length, gaussians[0].mean.length];
  const symmetric = (features * (features + 1)) / 2;
  /** @type {Record<string, number>} */
  const spreads = {
    full: classes * symmetric,
    shared: symmetric,
    diagonal: classes * features,
    spherical: 1,
  };
  return classes * features + spreads[classifier.covariance];
}

/** The covariance as the mean of outer products. @param {Answer<Model>} answer
 * @param {Gaussian} gaussian */
function estimation({ data }, { label }) {
  const code = data.classes.indexOf(label);
  const estimate = perClass(data, data.estimates ?? [])[code];
  if (!estimate) return null;
  const { products, scatter, pooled, points, means, quotient, widened } = estimate;
  if (!products || !scatter || !offers("model:estimate")) return null;
  const { covariance, standardize } = data.classifier;
  const isScaled = standardize && covariance === "spherical";
  const reduction = isScaled
    ? "The spherical model keeps only the mean of this diagonal in standard units."
    : REDUCTIONS[covariance];
  const top = pooled ? m`∑ Sᵢ` : m`S`;
  return (isPicked("model") ? section : collapsible)(
    "The mean of outer products",
    scrolling(
      `The covariance of ${label}, worked out`,
      formula(
        m`S = ∑ (x − μ)(x − μ)ᵀ`,
        ...products.map((product, at) => m`${at ? "+" : "="} ${matrix(product)}`),
        ...(data.counts[code] > products.length ? [m`+ …`] : []),
        m`= ${matrix(scatter)}`,
      ),
      quotient &&
        formula(
          fraction(top, means ? m`${points} − ${means}` : m`${points}`),
          m`= ${matrix(quotient)}`,
        ),
    ),
    pooled && hint("The scatters S of all the classes are pooled."),
    reduction && hint(reduction),
    widened && hint("It has no spread in some direction, so Σ was widened."),
  );
}
