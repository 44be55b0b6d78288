// The perceptron: its score and its weights.

import { perClass } from "../client/class-order.js";
import { formula, m } from "../lib/math.js";
import { offers } from "../state/visible-controls.js";
import { hint, section } from "../widgets/widgets.js";
import { isNamed, monomialNames } from "./named-terms.js";
import { lastUpdate, updates } from "./perceptron-updates.js";
import {
  countWeights,
  definitions,
  inputSymbol,
  needsOfPolynomial,
  weightsByClass,
  weightsSection,
  workedScores,
} from "./weighted-sums.js";

/** @import {Explained, Modelled} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {LastUpdate, Update} from "./perceptron-updates.js" */
/**
 * @typedef {{w: number[], b: number} | {w: (number[] | null)[], b: (number | null)[]}} Learnt
 * @typedef {import("./weighted-sums.js").Terms & Learnt & {pocket: boolean, settled: boolean,
 *   last_update: LastUpdate | null}} State
 * @typedef {{steps: number | null, rate: number, zero: string}} Options
 * @typedef {Explained<State & {inputs: number[]}, Options>} Why
 * @typedef {Modelled<State & {updates: Update[]}, Options>} Model
 */

const NO_UPDATES = { last_update: null, settled: false, pocket: false };

/** @type {import("./views.js").ClassifierView<Why, Model>} */
export const perceptron = {
  reason: ({ data }) => data.positive !== null && "it lies on that class's side of the boundary",

  working(answer) {
    const { data } = answer;
    const x = inputSymbol(data);
    const scores = section(
      data.positive === null ? "The scores" : "The score",
      definitions(answer, data.inputs),
      formula(data.positive === null ? m`gᵢ(x) = wᵢ · ${x} + bᵢ` : m`g(x) = w · ${x} + b`),
      workedScores(answer, linesOf(data)),
      signs(answer),
      pocket(answer),
    );
    // While it is watched, the update is the news.
    if (data.classifier.steps !== null) return [lastUpdate(answer), scores];
    return [scores, !data.pocket && lastUpdate(answer)];
  },

  isModelFirst: () => true,

  model: (answer) => [
    offers("model:updates") && updates(answer),
    offers("model:parameters") &&
      weightsSection(
        answer,
        pocket(answer),
        definitions(answer),
        weightsByClass(answer, linesOf(answer.data)),
        signs(answer),
      ),
  ],

  weightNames: (answer) =>
    isNamed(answer) ? [...monomialNames(answer, answer.data.monomials), "Bias b"] : null,

  // Its updates are its mistakes, and the last one says whether it has settled.
  hiding: {
    overlaysShow: "errors",
    whyWithoutErrors: () => NO_UPDATES,
    modelWithoutErrors: () => ({ ...NO_UPDATES, updates: [] }),
  },

  measures: {
    ofModel: { parameters: ({ w, b }) => countWeights([w, b]) },
    needs: needsOfPolynomial,
    haveChanged: true,
  },
};

/** @param {Learnt} learnt @returns {learnt is {w: number[], b: number}} */
const isOneScore = (learnt) => !Array.isArray(learnt.b);

/** For each class that has a score of its own. Of two, that is the positive one.
 * @param {Why | Model} data */
function linesOf(data) {
  if (isOneScore(data)) {
    return data.classes.map((name) => (name === data.positive ? { w: data.w, b: data.b } : null));
  }
  const biases = perClass(data, data.b);
  return perClass(data, data.w).map((w, code) => w && { w, b: biases[code] ?? 0 });
}

/** @param {Answer<Why | Model>} answer */
function signs({ data: { positive, classifier } }) {
  if (positive === null) return null;
  const where = classifier.zero === "positive" ? "from 0 up" : "above 0";
  return hint(`y is +1 for “${positive}”, which wins ${where}, and −1 for the other class.`);
}

/** @param {Answer<Why | Model>} answer */
const pocket = ({ data }) =>
  data.pocket &&
  hint("It did not settle, so these are the best weights of a second run on shuffled rows.");
