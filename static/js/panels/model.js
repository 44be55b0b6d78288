// What the classifier has learnt, and the equation of each boundary.

import { viewOf } from "../classifiers/views.js";
import { wholeVector } from "../classifiers/weighted-sums.js";
import { lossBetween } from "../engine/costs.js";
import { h } from "../lib/dom.js";
import { formula, fraction, m, matrix, polynomial } from "../lib/math.js";
import { formatThreshold, subscript } from "../lib/numbers.js";
import { dot, pick } from "../lib/values.js";
import { labelOf } from "../scene/classes.js";
import { kindOf } from "../scene/classifiers.js";
import { symbolOf } from "../scene/format.js";
import { wholeQuery } from "../scene/points.js";
import { modelFeatures } from "../scene/view.js";
import { offers } from "../state/offers.js";
import { answers, ui } from "../state/state.js";
import { answerView } from "../widgets/answer.js";
import { placeholder } from "../widgets/hidden.js";
import { scrolling, table } from "../widgets/tables.js";
import { classTag, hint, section } from "../widgets/widgets.js";

/** @import {Equation, Modelled} from "../engine/answer-types.js" */
/** @import {Answer, Asked} from "../engine/channel.js" */
/** @import {Scene} from "../scene/format.js" */

const MOST_PAIRS = 6;
const MOST_FEATURES_SQUARED = 4;
const DIGITS_IN_FORMULAS = 4;
const ROUNDING = 1e-12;

/** @param {Scene} scene */
export const modelPanel = (scene) =>
  scene.hide.regions
    ? placeholder("regions")
    : answerView(answers.plots[ui.plot].model, "There is no model yet.", (answer) =>
        model(scene, answer),
      );

/** @param {Scene} scene
 * @param {Answer<Modelled>} answer */
function model(scene, answer) {
  const { data, asked } = answer;
  const { model: learnt = countsAndPriors, isModelFirst } = viewOf(data.classifier);
  if (!kindOf(data.classifier).equations || !offers("model:equations")) return learnt(answer);

  const all = data.equations ?? [];
  const { name } = scene.classes[ui.label];
  const listed =
    all.length > MOST_PAIRS ? all.filter(({ between }) => between.includes(name)) : all;
  const features = modelFeatures(asked.scene);
  const renamed = features.filter((feature) => asked.scene.features[feature] !== symbolOf(feature));
  const key = renamed.map((feature) => `${symbolOf(feature)} is ${asked.scene.features[feature]}`);
  const boundaries = section(
    "Boundaries",
    data.no_equations && hint(data.no_equations),
    data.equations?.length === 0 && hint("A boundary needs two classes."),
    listed !== all && hint(`These are the boundaries of “${name}”, the chosen class.`),
    listed.map((equation) => boundary(equation, asked, scene, data.gaussians !== null)),
    all.length > 1 && hint("Each holds where its two classes lead."),
  );
  const parts = [boundaries, learnt(answer)];
  return [
    key.length > 0 && hint(`${key.join("; ")}.`),
    data.no_equations || isModelFirst?.(answer) ? parts.reverse() : parts,
  ];
}

/** All that is known of a classifier with no view of its own. @param {Answer<Modelled>} answer */
function countsAndPriors({ data, asked }) {
  const { title, posteriors } = kindOf(data.classifier);
  const rows = data.classes.map((name, code) => [
    classTag(asked.scene, name),
    data.counts[code],
    ...(posteriors ? [data.priors[code]] : []),
  ]);
  return (
    offers("model:parameters") &&
    section(
      "Training points",
      table("Training points", ["", "Points", ...(posteriors ? ["Prior"] : [])], rows),
      hint(`“${title}” has no parameters to show here.`),
    )
  );
}

/** gᵢ − gⱼ = ln(λⱼᵢ / λᵢⱼ) with its numbers, where the loss has moved the boundary.
 * @param {Equation} equation @param {Asked} asked @param {[number, string][]} terms that hold x */
function withLossTerm({ between, constant, loss_term: moved }, asked, terms) {
  const stake = (/** @type {number} */ truth) =>
    lossBetween(asked, between[truth], between[1 - truth]) -
    lossBetween(asked, between[truth], between[truth]);
  // Where mistakes are rewarded, the less likely class is preferred.
  const [i, j] = stake(0) > 0 ? [0, 1] : [1, 0];
  const index = (/** @type {number} */ side) =>
    asked.scene.classes.length < 10
      ? subscript(labelOf(asked.scene, between[side]) + 1)
      : "ᵢⱼ"[side];
  const symbol = (/** @type {number} */ truth) => {
    const [wrong, right] = [1 - truth, truth].map((side) => `λ${index(truth)}${index(side)}`);
    return m`${lossBetween(asked, between[truth], between[truth]) ? `${wrong} − ${right}` : wrong}`;
  };
  const rest = Math.abs(constant - moved) > ROUNDING * Math.abs(moved) ? constant - moved : 0;
  return [
    formula(m`g${index(i)}(x) − g${index(j)}(x)`, m`= ln ${fraction(symbol(j), symbol(i))}`),
    formula(
      ...polynomial([...terms, [rest, ""]]),
      m`= ln ${fraction(m`${stake(j)}`, m`${stake(i)}`)}`,
      m`= ${-moved}`,
    ),
  ];
}

/** @param {number[]} roots @param {string} symbol @param {Scene} scene */
const solutions = (roots, symbol, { view }) =>
  formula(
    ...roots.map((root, at) => {
      const value = h("mn", null, formatThreshold(root, view[0], DIGITS_IN_FORMULAS));
      return m`${symbol} = ${value}${at < roots.length - 1 ? "," : ""}`;
    }),
  );

/** @param {Equation} equation @param {Asked} asked @param {Scene} present
 * @param {boolean} gaussian whether each discriminant has quadratic terms */
function boundary(equation, asked, present, gaussian) {
  const { between, shape, square, linear, constant, solved, roots } = equation;
  // Its value at the test point is the verdict.
  const [{ scene }, query] = [asked, present.hide.verdict ? null : wholeQuery(present)];
  const symbols = modelFeatures(scene).map(symbolOf);
  const small = symbols.length <= MOST_FEATURES_SQUARED;
  const curved = square.some((row) => row.some(Boolean));
  /** @type {[number, string][]} */
  const squares = symbols.flatMap((a, i) =>
    symbols.slice(i).map((b, after) => {
      /** @type {[number, string]} */
      const term = after ? [2 * square[i][i + after], `${a} ${b}`] : [square[i][i], `${a}²`];
      return term;
    }),
  );
  /** @type {[number, string][]} */
  const firstPowers = [...linear.entries()].map(([at, weight]) => [weight, symbols[at]]);
  const terms = [...squares, ...firstPowers];
  const isWrittenOut = small || !curved;
  const general = isWrittenOut ? polynomial([...terms, [constant, ""]]) : [m`xᵀ Q x + w · x + b`];
  const [first, second] = symbols;
  const x = query && pick(query, modelFeatures(scene));

  return h(
    "div.stack.equation",
    null,
    h(
      "div.row",
      null,
      classTag(scene, between[0]),
      h("span.soft", null, "and"),
      classTag(scene, between[1]),
      h("strong.end.nowrap", null, shape === "none" ? "no boundary" : shape),
    ),
    scrolling(
      `The boundary of ${between.join(" and ")}`,
      equation.loss_term !== 0 && isWrittenOut && withLossTerm(equation, asked, terms),
      solved &&
        formula(
          m`${second} =`,
          ...polynomial([
            [solved[0], ""],
            [solved[1], first],
            [solved[2], `${first}²`],
          ]),
        ),
      formula(...general, m`= 0`),
      roots
        ? roots.length > 0 && solutions(roots, first, present)
        : [
            gaussian && small && formula(m`−½ (Σᵢ⁻¹ − Σⱼ⁻¹) =`, matrix(square)),
            (!curved || !small) && formula(m`w =`, ...wholeVector(linear, ","), m`b = ${constant}`),
            !curved && x && formula(m`w · x + b = ${dot(linear, x) + constant}`),
          ],
    ),
    hint(
      gaussian && !curved && "The covariances are equal, so the quadratic terms cancel. ",
      `Above 0, “${between[0]}” is preferred.`,
    ),
  );
}
