// Logistic regression: its scores, its weights, and the last step of its descent.

import { perClass } from "../engine/class-order.js";
import { h } from "../lib/dom.js";
import { formula, fraction, inline, m } from "../lib/math.js";
import { formatScore } from "../lib/numbers.js";
import { classTag, hint, section } from "../widgets/widgets.js";
import { definitions, inputSymbol, SOFTMAX, vector, workedSum } from "./weighted-sums.js";

/** @typedef {import("../engine/channel.js").Answer<any>} Answer */
/** @typedef {{w: number[], b: number}} Line */
/** @typedef {{before: number[], gradient: number[], after: number[]}} Step */

/** The formulas of each class that has an entry. @param {Answer} answer @param {unknown[]} entries
 * @param {(entry: any, code: number) => import("../lib/dom.js").Child} formulas */
const forEachClass = ({ data, asked }, entries, formulas) =>
  perClass(data, entries).map(
    (entry, code) =>
      entry && h("div", null, classTag(asked.scene, data.classes[code]), formulas(entry, code)),
  );

/** @type {import("./views.js").ClassifierView} */
export const logistic = {
  steps: ({ data }) => [[inline(m`gᵢ(x)`), ...(data.scores ?? []).map(formatScore)]],

  working(/** @type {Answer} */ answer) {
    const { data, asked } = answer;
    return [
      section(
        "The scores",
        definitions(data, asked.scene, data.inputs),
        formula(m`gᵢ(x) = wᵢ · ${inputSymbol(data)} + bᵢ,`, SOFTMAX),
        forEachClass(answer, data.lines, (/** @type {Line} */ { w, b }, code) =>
          formula(m`g =`, ...workedSum(w, data.inputs, b), m`= ${data.scores[code]}`),
        ),
      ),
      descent(answer),
    ];
  },

  model(/** @type {Answer} */ answer) {
    const { data, asked } = answer;
    return [
      section(
        "Weights",
        definitions(data, asked.scene),
        forEachClass(answer, data.lines, (/** @type {Line} */ { w, b }) =>
          formula(m`w =`, ...vector(w, ","), m`b = ${b}`),
        ),
        !data.scaling &&
          hint("They are fitted on standardised features, and shown in the features' own units."),
      ),
      descent(answer),
    ];
  },
};

/** @param {Answer} answer */
function descent(answer) {
  const { classifier, descent: steps } = answer.data;
  if (classifier.steps === null) return null;
  return section(
    "The last step of descent",
    formula(m`∇ᵢ = ${fraction(m`1`, m`n`)} (∑ (pᵢ − yᵢ) z + λ wᵢ),`, m`wᵢ ← wᵢ − η ∇ᵢ`),
    steps
      ? forEachClass(answer, steps, (/** @type {Step} */ { before, gradient, after }) => [
          formula(m`∇ =`, ...vector(gradient)),
          formula(m`w ←`, ...vector(before), m`− ${classifier.rate} ∇`, m`=`, ...vector(after)),
        ])
      : hint("It has taken no step, and every weight is 0."),
    hint(
      `z is a point's standardised features${classifier.degree > 1 ? " and their scaled monomials" : ""}, `,
      "and then a 1, so the last weight is b. pᵢ is its posterior, and yᵢ is 1 for its own class ",
      "and 0 for the others. The penalty λ leaves b out.",
    ),
  );
}
