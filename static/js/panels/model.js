// What the classifier has learnt, and the equation of each boundary.

import { viewOf } from "../classifiers/views.js";
import { formatRisk, formatThreshold } from "../lib/numbers.js";
import { specOf } from "../scene/classifiers.js";
import { symbolOf } from "../scene/format.js";
import { modelFeatures } from "../scene/plane.js";
import { answers, setUi, ui } from "../state/state.js";
import { offers } from "../state/visible-controls.js";
import { answerElement, answerView } from "../widgets/answer.js";
import { collapsible } from "../widgets/collapsible.js";
import { placeholder } from "../widgets/hidden.js";
import { table } from "../widgets/tables.js";
import { classTag, hint, section, select } from "../widgets/widgets.js";
import { boundary, DIGITS_IN_FORMULAS, plainFeatures } from "./equations.js";
import { planeWorking } from "./plane-working.js";
import { preparedPoints } from "./preparation.js";

/** @import {Equation, Modelled} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Scene} from "../scene/format.js" */

const MOST_PAIRS = 6;

/** @param {Scene} scene */
export const modelPanel = (scene) =>
  scene.hide.regions
    ? placeholder("regions")
    : [
        planeWorking(scene),
        answerView(answers.plots[ui.plot].model, "There is no model yet.", (answer) => [
          offers("model:parameters") && preparedPoints(answer),
          model(scene, answer),
        ]),
      ];

/** @param {Scene} scene
 * @param {Answer<Modelled>} answer */
function model(scene, answer) {
  const { data, asked } = answer;
  const { model: learnt = countsAndPriors, isModelFirst } = viewOf(data.classifier);
  if (!specOf(data.classifier).equations || !offers("model:equations")) return learnt(answer);

  const all = data.equations ?? [];
  const { name } = scene.classes[ui.label];
  const listed =
    all.length > MOST_PAIRS ? all.filter(({ between }) => between.includes(name)) : all;
  const features = plainFeatures(answer);
  const renamed = (features ?? []).filter(
    (feature) => asked.scene.features[feature] !== symbolOf(feature),
  );
  const key = renamed.map((feature) => `${symbolOf(feature)} is ${asked.scene.features[feature]}`);
  const betweenClasses = [
    listed !== all && hint(`These are the boundaries of “${name}”, the chosen class.`),
    listed.length > MOST_PAIRS
      ? oneBoundary(listed, name, answer, scene)
      : listed.map((equation) => boundary(equation, answer, scene)),
    all.length > 1 && hint("Each holds only where its two classes lead."),
  ];
  const rejecting = rejectedRegion(answer, scene);
  const boundaries = section(
    "Boundaries",
    modelFeatures(asked.scene).length === 1 &&
      features &&
      data.classes.length > 2 &&
      intervals(scene),
    data.no_equations && hint(data.no_equations),
    data.equations?.length === 0 && hint("A boundary needs two classes."),
    rejecting ? [rejecting, collapsible("Without rejecting", betweenClasses)] : betweenClasses,
  );
  const parts = [boundaries, learnt(answer)];
  return [
    key.length > 0 && hint(`${key.join("; ")}.`),
    data.no_equations || isModelFirst?.(answer) ? parts.reverse() : parts,
  ];
}

/** Of a class's many boundaries. @param {Equation[]} equations @param {string} name of the class
 * @param {Answer<Modelled>} answer @param {Scene} scene */
function oneBoundary(equations, name, answer, scene) {
  const others = equations.map(({ between }) => between[between[0] === name ? 1 : 0]);
  const at = Math.max(others.indexOf(ui.otherClass), 0);
  /** @type {[string, string][]} */
  const choices = others.map((other) => [other, other]);
  return [
    select("Against", others[at], choices, (otherClass) => setUi({ otherClass })),
    boundary(equations[at], answer, scene),
  ];
}

/** What the plot draws in place of the boundaries between classes, if anything can be rejected.
 * @param {Answer<Modelled>} answer @param {Scene} scene */
function rejectedRegion(answer, scene) {
  const { classifier, equations, reject_edges: edges } = answer.data;
  const { reject } = answer.asked.scene;
  if (edges?.length === 0) return hint("Everything is rejected, so there is no boundary.");
  if (edges) return edges.map((edge) => boundary(edge, answer, scene, true));
  if (reject === null || !specOf(classifier).posteriors || !equations || equations.length < 2) {
    return null;
  }
  return hint(
    `The rejected region ends where the least risk is ${formatRisk(reject)}. `,
    "With more than two classes, that follows no polynomial.",
  );
}

/** With more than two classes, not every solution of an equation is a threshold. These are the
 * plot's own. @param {Scene} scene */
function intervals(scene) {
  const { map } = answers.plots[ui.plot];
  const end = (/** @type {number} */ x) => formatThreshold(x, scene.view[0], DIGITS_IN_FORMULAS);
  const rows = map.answer?.data.intervals?.map(({ label, low, high }, at, { length }) => [
    label === null ? "Rejected" : classTag(scene, label),
    at > 0 ? end(low) : "…",
    at < length - 1 ? end(high) : "…",
  ]);
  return rows && answerElement("div", [map], table("Thresholds", ["In view", "From", "To"], rows));
}

/** All that is known of a classifier with no view of its own. @param {Answer<Modelled>} answer */
function countsAndPriors({ data, asked }) {
  const { title, posteriors } = specOf(data.classifier);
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
