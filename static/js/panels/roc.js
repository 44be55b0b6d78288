// The ROC curve.

import { formatError, formatNumber } from "../lib/numbers.js";
import { sum } from "../lib/values.js";
import { axis, escapeText } from "../plot/plotly.js";
import { palette } from "../plot/styles.js";
import { specOf } from "../scene/classifiers.js";
import { answers, ui } from "../state/state.js";
import { hint } from "../widgets/widgets.js";
import { ACCENT, chart } from "./charts.js";
import { errorsSection, partView } from "./error-sections.js";

/** @import {Evaluated} from "../client/answer-types.js" */
/** @import {Scene} from "../scene/format.js" */

/** @type {Record<string, string>} */
const SOURCES = {
  test: "the held-out points",
  training: "the points",
  simulated: "points simulated from the distributions",
};

export const rocSection = () =>
  errorsSection("roc", "ROC curve", () =>
    partView(
      answers.validation.sections.roc,
      "It needs two points or more of each class, and posteriors or scores to rank them by.",
      ({ data, asked }) => data.roc && rocCurve(asked.scene, data.roc, data),
    ),
  );

/** Simulated points only estimate the rates that the integrals give exactly.
 * @param {string} positive */
function integratedRates(positive) {
  const { evaluate } = answers.plots[ui.plot];
  const { theoretical: joint, classes = [] } = evaluate.answer?.data ?? {};
  const yes = classes.indexOf(positive);
  if (!joint || evaluate.pending || classes.length !== 2 || yes < 0) return null;
  const rates = [1 - yes, yes].map(
    (at) => joint.confusion[at][yes] / (sum(joint.confusion[at]) + joint.rejections[at]),
  );
  return rates.every(Number.isFinite) ? rates : null;
}

/** @param {Scene} scene @param {NonNullable<Evaluated["roc"]>} roc @param {Evaluated} data */
function rocCurve(scene, roc, { classifier }) {
  const { curve, operating_point: counted, area, positive, source, folds } = roc;
  const from = folds ? `${folds}-fold cross-validation` : SOURCES[source];
  const { posteriors } = specOf(classifier);
  const integrated = source === "simulated" && integratedRates(positive);
  const [x, y] = integrated || counted;
  const rate = (/** @type {number} */ share) =>
    formatError(share, integrated ? "theoretical" : source);
  const colours = palette();
  const rates = (/** @type {number} */ which) => curve.map((point) => point[which]);
  const name = escapeText(`“${positive}” is positive, area ${formatNumber(area, 3)}`);
  const marker = { color: colours.ink, size: 9 };
  const traces = [
    { mode: "lines", x: [0, 1], y: [0, 1], line: { color: colours.rule, width: 1 } },
    { name, mode: "lines", x: rates(0), y: rates(1), line: { color: ACCENT, width: 2 } },
    { name: "The classifier", mode: "markers", x: [x], y: [y], marker },
  ];
  const layout = {
    xaxis: { ...axis("False positive rate", [-0.03, 1.03], colours), tickformat: "~%" },
    yaxis: { ...axis("True positive rate", [-0.03, 1.05], colours), tickformat: "~%" },
  };
  return [
    chart("ROC curve", traces, layout, { note: `From ${from}.` }),
    hint(
      `“${positive}” is positive. The area is ${formatNumber(area, 3)}, from ${from}`,
      folds && !answers.validation.byFolds ? ", since a point left out alone has no curve. " : ". ",
      `The dot, at (${rate(x)}, ${rate(y)}), is `,
      posteriors ? "where the priors and the loss put the classifier." : "the classifier itself.",
      posteriors && scene.reject !== null && " A rejected point counts as not positive.",
    ),
  ];
}
