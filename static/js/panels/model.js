// What the classifier has learnt, and the equation of each boundary.

import { viewOf } from "../classifiers/views.js";
import { h } from "../lib/dom.js";
import { formula, m, matrix, polynomial, tuple } from "../lib/math.js";
import { dot, pick } from "../lib/values.js";
import { kindOf } from "../scene/classifiers.js";
import { symbolOf } from "../scene/format.js";
import { wholeQuery } from "../scene/points.js";
import { modelFeatures } from "../scene/view.js";
import { answers, ui } from "../state/state.js";
import { answerView } from "../widgets/answer.js";
import { classTag, hint, scrolling, section, table } from "../widgets/widgets.js";

/** @import {Equation, Modelled} from "../engine/answer-types.js" */
/** @import {Answer} from "../engine/channel.js" */
/** @import {Scene} from "../scene/format.js" */

const MOST_PAIRS = 6;
const MOST_FEATURES_SQUARED = 4;

/** @param {Scene} scene */
export const modelPanel = (scene) =>
  answerView(answers.plots[ui.plot].model, "There is no model yet.", (answer) =>
    model(scene, answer),
  );

/** @param {Scene} scene
 * @param {Answer<Modelled>} answer */
function model(scene, answer) {
  const { data, asked } = answer;
  const learnt = viewOf(data.classifier).model ?? countsAndPriors;
  if (!kindOf(data.classifier).equations) return learnt(answer);

  const all = data.equations ?? [];
  const { name } = scene.classes[ui.label];
  const listed =
    all.length > MOST_PAIRS ? all.filter(({ between }) => between.includes(name)) : all;
  const features = modelFeatures(asked.scene);
  const renamed = features.filter((feature) => asked.scene.features[feature] !== symbolOf(feature));
  const key = renamed.map((feature) => `${symbolOf(feature)} is ${asked.scene.features[feature]}`);
  return [
    key.length > 0 && hint(`${key.join("; ")}.`),
    section(
      "Boundaries",
      data.no_equations && hint(data.no_equations),
      data.equations?.length === 0 && hint("A boundary needs two classes."),
      listed !== all && hint(`These are the boundaries of “${name}”, the chosen class.`),
      listed.map((equation) =>
        boundary(equation, asked.scene, wholeQuery(scene), data.gaussians !== null),
      ),
      all.length > 1 && hint("Each holds where its two classes lead."),
    ),
    learnt(answer),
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
  return section(
    "Training points",
    table("Training points", ["", "Points", ...(posteriors ? ["Prior"] : [])], rows),
    hint(`“${title}” has no parameters to show here.`),
  );
}

/** @param {Equation} equation @param {Scene} scene @param {number[] | null} query
 * @param {boolean} gaussian whether each discriminant has quadratic terms */
function boundary({ between, shape, square, linear, constant, solved }, scene, query, gaussian) {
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
  const rest = [...linear.entries()].map(([at, weight]) => [weight, symbols[at]]);
  rest.push([constant, ""]);
  const general = small || !curved ? polynomial([...squares, ...rest]) : [m`xᵀ Q x + w · x + b`];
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
      gaussian && small && formula(m`−½ (Σᵢ⁻¹ − Σⱼ⁻¹) =`, matrix(square)),
      (!curved || !small) && formula(m`w = ${tuple(linear)},`, m`b = ${constant}`),
      !curved && x && formula(m`w · x + b = ${dot(linear, x) + constant}`),
    ),
    hint(
      gaussian && !curved && "The covariances are equal, so the quadratic terms cancel. ",
      `Above 0, “${between[0]}” is preferred.`,
    ),
  );
}
