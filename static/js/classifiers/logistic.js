// Logistic regression: its scores, its weights, and the last step of its descent.

import { perClass } from "../client/class-order.js";
import { h } from "../lib/dom.js";
import { formula, fraction, inline, m } from "../lib/math.js";
import { formatScore } from "../lib/numbers.js";
import { range } from "../lib/values.js";
import { offers } from "../state/visible-controls.js";
import { table } from "../widgets/tables.js";
import { term } from "../widgets/term.js";
import { classTag, hint, section } from "../widgets/widgets.js";
import {
  isNamed,
  largest,
  MOST_ROWS,
  MOST_TERMS,
  monomialNames,
  shownClasses,
  termTable,
} from "./named-terms.js";
import {
  countWeights,
  definitions,
  inputSymbol,
  monomialSymbols,
  needsOfPolynomial,
  SCORE,
  SOFTMAX,
  weightsByClass,
  weightsSection,
  workedScores,
} from "./weighted-sums.js";

/** @import {Explained, Modelled} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Line} from "./weighted-sums.js" */
/** @typedef {{before: number[], gradient: number[], after: number[]}} Step */
/**
 * @typedef {import("./weighted-sums.js").Terms & {lines: (Line | null)[],
 *   descent: (Step | null)[] | null}} Weights
 * @typedef {{degree: number, steps: number | null, rate: number | null}} Options
 * @typedef {Explained<Weights & {inputs: number[], scores: (number | null)[]}, Options>} Why
 * @typedef {Modelled<Weights, Options>} Model
 */

/** @type {import("./views.js").ClassifierView<Why, Model>} */
export const logistic = {
  steps: ({ data }) => [[SCORE, ...data.scores.map(formatScore)]],

  working(answer) {
    const { data } = answer;
    return [
      descent(answer),
      section(
        "The scores",
        definitions(answer, data.inputs),
        formula(m`gᵢ(x) = wᵢ · ${inputSymbol(data)} + bᵢ,`, SOFTMAX),
        workedScores(answer, perClass(data, data.lines)),
      ),
    ];
  },

  isModelFirst: ({ data }) => data.classifier.steps !== null,

  model(answer) {
    const { data } = answer;
    return [
      offers("model:parameters") &&
        weightsSection(
          answer,
          definitions(answer),
          weightsByClass(answer, perClass(data, data.lines)),
          !data.scaling &&
            hint(
              "They are fitted on ",
              term("standardised"),
              " features, and shown in the features' own units.",
              data.classifier.degree === 1 && " A boundary's w is one class's less the other's.",
            ),
        ),
      offers("model:updates") && descent(answer),
    ];
  },

  measures: {
    atTestPoint: { score: ({ scores }, code) => scores[code] },
    ofModel: {
      parameters: ({ lines }) => countWeights(lines.map((line) => line && [line.w, line.b])),
    },
    needs: needsOfPolynomial,
  },
};

/** A table for each class, with a row for each weight. @param {Answer<Why | Model>} answer */
function descent(answer) {
  const [{ data }, { scene }] = [answer, answer.asked];
  const { classifier, monomials } = data;
  if (classifier.steps === null) return null;
  const byName = isNamed(answer);
  const names = byName
    ? [...monomialNames(answer, monomials), "Bias b"]
    : [...monomialSymbols(monomials, "z", scene), m`b`].map(inline);
  /** @type {(name: string, own: Step) => import("../lib/dom.js").Child} */
  const step = (name, { before, gradient, after }) => {
    const listed = byName
      ? largest(range(monomials.length), (at) => gradient[at])[0]
      : range(Math.min(monomials.length, MOST_TERMS));
    return (byName ? termTable : table)(
      `The step of ${name}`,
      [classTag(scene, name), ...[m`w`, m`∇`, m`w − ${classifier.rate} ∇`].map(inline)],
      [...listed, monomials.length].map((at) => [names[at], before[at], gradient[at], after[at]]),
    );
  };
  const steps = data.descent ? perClass(data, data.descent) : [];
  const [shown, which] = shownClasses(answer, steps, 1);
  const tables = byName
    ? shown.map(([name, own]) => step(name, own))
    : steps.map((own, code) => own && step(data.classes[code], own));
  return section(
    ["The last step of ", term("descent")],
    formula(m`∇ᵢ = ${fraction(m`1`, m`n`)} (∑ (pᵢ − yᵢ) z + λ wᵢ),`, m`wᵢ ← wᵢ − η ∇ᵢ`),
    data.descent
      ? [h(byName ? "div.stack" : "div.stack.descent", null, tables), byName && which]
      : hint("It has taken no step, and every weight is 0."),
    hint(
      "The sum is over the n points. pᵢ is a point's posterior, yᵢ is 1 if it has that class and ",
      "otherwise 0, and λ is the penalty. z is its standardised features",
      classifier.degree > 1 && " and their monomials, centred and scaled",
      "; for b it is 1, with no penalty.",
      byName && monomials.length > MOST_ROWS && " The weights that moved most are listed.",
    ),
  );
}
