// With one feature: a threshold of the user's own, and what it costs beside the classifier's.

import { hasOwnLoss } from "../client/costs.js";
import { h } from "../lib/dom.js";
import { formatIntegral, formatRisk, formatThreshold } from "../lib/numbers.js";
import { boundaryOf } from "../scene/boundary.js";
import {
  hasTrial,
  movedThreshold,
  nearestThreshold,
  trialIndexUnder,
  withTrial,
} from "../scene/trial.js";
import { middleOf } from "../scene/view.js";
import { answers, store, ui } from "../state/state.js";
import { answerElement, refusalOf } from "../widgets/answer.js";
import { table } from "../widgets/tables.js";
import { checkbox, hint, numberField, select } from "../widgets/widgets.js";
import { formatMeasure, MEASURE_HEADINGS, measuresOf } from "./counted-parts.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Rule} from "../scene/trial.js" */

/** @param {Scene} scene */
export function trialThreshold(scene) {
  const rule = answers.wholeRule(ui.plot);
  const on = hasTrial(scene);
  if (boundaryOf(scene) || (!on && !rule?.thresholds.length)) return null;
  const toggle = () =>
    on || !rule
      ? store.set({ trial: null, trialIndex: null })
      : startAt(rule, nearestThreshold(rule, middleOf(store.scene)[0]));
  const moveTo = (/** @type {number} */ x) =>
    store.commit(withTrial(store.scene, x, trialIndexUnder(store.scene, rule)));
  return h(
    "div.stack",
    { key: "trial" },
    h(
      "div.row",
      null,
      checkbox("Try another threshold", on, toggle),
      on && numberField("Trial threshold", Number(scene.trial), moveTo, { digits: 6 }),
    ),
    on &&
      answerElement(
        "div.stack",
        [answers.plots[ui.plot].evaluate, answers.trial],
        outcome(scene, rule),
      ),
  );
}

/** @param {Rule} rule @param {number} position */
const startAt = (rule, position) =>
  store.commit(withTrial(store.scene, rule.thresholds[position], position));

/** @param {Scene} scene @param {Rule | null} rule */
function outcome(scene, rule) {
  const { answer, pending } = answers.plots[ui.plot].evaluate;
  const own = answer?.data.theoretical;
  if (!own || !rule) return !pending && hint("A trial needs densities to integrate.");
  if (!rule.thresholds.length) return hint("The classifier has no threshold to move.");
  /** @type {[number, string][]} */
  const choices = rule.thresholds.map((x, at) => [
    at,
    `The one at ${formatThreshold(x, scene.view[0])}`,
  ]);
  const tried = answers.trial.answer?.data.trial;
  const rise = tried ? Number((tried.risk - own.risk).toFixed(9)) : 0;
  const measures = measuresOf(scene);
  const [measure, format] = hasOwnLoss(scene) ? ["risk", formatRisk] : ["error", formatIntegral];
  return [
    choices.length > 1 &&
      select("In place of", movedThreshold(scene, rule), choices, (at) =>
        startAt(rule, Number(at)),
      ),
    refusalOf(answers.trial),
    tried && [
      table(
        "The trial threshold",
        ["", ...measures.map((one) => MEASURE_HEADINGS[one])],
        [["Trial", ...measures.map((one) => formatMeasure(tried, one, "trial"))]],
      ),
      hint(
        rise
          ? `Its ${measure} is ${format(Math.abs(rise))} ${rise > 0 ? "above" : "below"} the classifier's.`
          : "Drag the dashed line's handle away from the classifier's threshold.",
      ),
    ],
  ];
}
