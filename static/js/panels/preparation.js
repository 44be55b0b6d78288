// What was done to the user's columns before the classifier got them.

import { inputsOf, inScene } from "../classifiers/inputs.js";
import { h } from "../lib/dom.js";
import { counted, formatNumber, percent } from "../lib/numbers.js";
import { sum } from "../lib/values.js";
import { formatCell } from "../scene/cells.js";
import { modelFeatures } from "../scene/plane.js";
import { table } from "../widgets/tables.js";
import { explained, term } from "../widgets/term.js";
import { hint, section } from "../widgets/widgets.js";
import { directionsTable } from "./directions-table.js";

/** @import {Components, Explained, Modelled} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Scene} from "../scene/format.js" */

const MOST_DROPPED = 30;

/** At the test point. @param {Answer<Explained>} answer */
export function preparedQuery(answer) {
  const { data, asked } = answer;
  if (!data.preparation) return null;
  const names = featureNames(asked.scene);
  const filled = data.preparation.filled.map(
    ({ feature, median }) =>
      `“${names[feature]}” is missing, so it is taken to be ${formatNumber(median)}, the median of the training points.`,
  );
  const unknown = data.preparation.unknown.map((feature) => {
    const cell = asked.request.body.query[feature];
    const [name, value] = [names[feature], formatCell(cell)];
    return cell === null
      ? `“${name}” is missing, so it matches no category.`
      : `No training point has “${value}” for “${name}”, so it matches no category.`;
  });
  const sentences = [...filled, ...unknown];
  return prepared(answer, sentences.length > 0 && h("p", null, sentences.join(" ")));
}

/** Over the training points. @param {Answer<Modelled>} answer */
export function preparedPoints(answer) {
  const names = featureNames(answer.asked.scene);
  const rows = (answer.data.preparation?.filled ?? []).map(({ feature, gaps, median }) => [
    names[feature],
    gaps.toLocaleString("en"),
    median,
  ]);
  const filledWith = explained(
    "Filled with",
    "The median of the training points that have a value.",
  );
  return prepared(answer, rows.length > 0 && capped("Gaps", ["Feature", "Gaps", filledWith], rows));
}

/** @param {Scene} scene */
const featureNames = (scene) => modelFeatures(scene).map((feature) => scene.features[feature]);

/** @type {typeof table} */
const capped = (...parts) => h("div.capped", null, table(...parts));

/** @param {Answer<Explained | Modelled>} answer @param {Child} gaps what was done about them */
function prepared(answer, gaps) {
  const [{ preparation }, { scene }] = [answer.data, answer.asked];
  if (!preparation) return null;
  const { left_out: leftOut, separations, components } = preparation;
  const names = leftOut.map((feature) => `“${featureNames(scene)[feature]}”`);
  const parts = [
    gaps,
    names.length > 0 && hint(`Left out, for too many different values: ${names.join(", ")}.`),
    separations && bestFeatures(answer, separations),
    components && principalComponents(components, scene),
  ];
  return parts.some(Boolean) && section("Before the classifier", parts);
}

/** @param {Answer<Explained | Modelled>} answer @param {(number | null)[]} separations */
function bestFeatures(answer, separations) {
  const { scene } = answer.asked;
  const kept = new Set(inputsOf(answer).map(({ feature }) => feature));
  const ranked = modelFeatures(scene)
    .flatMap((feature, at) => {
      const score = separations[at];
      return score === null
        ? []
        : { name: scene.features[feature], score, isKept: kept.has(feature) };
    })
    .sort((a, b) => Number(b.isKept) - Number(a.isKept) || b.score - a.score);
  const rows = ranked
    .slice(0, kept.size + MOST_DROPPED)
    .map(({ name, score, isKept }) => [
      h(isKept ? "strong" : "span", null, name),
      formatNumber(score, 3),
      isKept ? "kept" : "",
    ]);
  return [
    capped("The best features", ["Feature", term("separation", "Separation"), ""], rows),
    hint(
      `It gets the best ${kept.size} of ${counted(ranked.length, "feature")}.`,
      rows.length < ranked.length && ` The first ${rows.length} are listed.`,
    ),
  ];
}

/** @param {Components} components @param {Scene} scene */
function principalComponents({ of, standardized, variances, shares, directions }, scene) {
  const inputs = inScene(of, scene);
  const titles = shares.map((_, at) => `PC${at + 1}`);
  const found = { eigenvalues: variances, shares, directions };
  return [
    directionsTable("The principal components", titles, inputs, found),
    hint(
      "It gets ",
      term("principal component", counted(shares.length, "principal component")),
      ` in place of the features, with ${percent(sum(shares))} of their variance. `,
      inputs.some(({ kind }) => kind === "number") &&
        (standardized
          ? "The numbers are standardised first."
          : "The numbers keep their own units."),
    ),
  ];
}
