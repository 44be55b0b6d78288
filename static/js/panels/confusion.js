// The confusion matrix, and with two classes the two kinds of error.

import { h } from "../lib/dom.js";
import { formatNumber, percent } from "../lib/numbers.js";
import { sum } from "../lib/values.js";
import { labelOf, positiveAmong } from "../scene/classes.js";
import { modelFeatures } from "../scene/view.js";
import { answers, setUi, store, ui } from "../state/state.js";
import { exportable } from "../widgets/exportable.js";
import { classTag, select, truthByDecision } from "../widgets/widgets.js";
import { errorsFold, partView } from "./on-demand.js";

/** @import {Counting, Evaluated} from "../engine/answer-types.js" */
/** @import {Scene} from "../scene/format.js" */

/** @param {Scene} scene @param {[Counting, string][]} parts that it can be counted on */
export const confusionFold = (scene, parts) =>
  errorsFold("confusion", "Confusion matrix", () => {
    const available = parts.map(([part]) => part);
    const wanted = [ui.confusionOf, "test", "leave_one_out", "cross_validation", ...available];
    const part = /** @type {Counting} */ (
      wanted.find((one) => available.some((own) => own === one))
    );
    const [, title] = parts[available.indexOf(part)];
    return [
      select("Counted on", part, parts, (confusionOf) => setUi({ confusionOf })),
      partView(
        answers.channelOf(part, ui.plot),
        "There is nothing to count yet.",
        ({ data, asked }) =>
          data[part] && confusion({ ...asked.scene, positive: scene.positive }, data, part, title),
      ),
    ];
  });

/** @param {Scene} scene @param {Evaluated} data @param {Counting} part @param {string} title of that */
function confusion(scene, data, part, title) {
  const { confusion: counts = [], rejections = [] } = data[part] ?? {};
  const rejects = scene.reject !== null;
  const matrix = rejects ? counts.map((row, truth) => [...row, rejections[truth]]) : counts;
  // In two features, each integral is good to about five decimal places.
  const digits = part === "theoretical" && modelFeatures(scene).length > 1 ? 3 : 5;
  const cells = matrix.map((row, truth) =>
    row.map((value, decided) =>
      h(
        truth !== decided && decided < matrix.length && value ? "span.wrong" : "span",
        null,
        formatNumber(value, digits),
      ),
    ),
  );
  const tags = data.classes.map((name) => classTag(scene, name));
  return [
    exportable(
      "Confusion matrix",
      () => ({
        kind: "matrix",
        classes: data.classes,
        values: matrix,
        texts: matrix.map((row) => row.map((value) => formatNumber(value, digits))),
        note: `Counted on: ${title}.`,
      }),
      truthByDecision("Confusion matrix", tags, cells, rejects ? ["Rejected"] : []),
    ),
    data.classes.length === 2 && errorKinds(scene, data.classes, matrix),
  ];
}

/** @param {Scene} scene @param {string[]} classes two @param {number[][]} matrix */
function errorKinds(scene, classes, matrix) {
  const positive = positiveAmong(scene, classes);
  /** @type {[string, string][]} */
  const choices = classes.map((name) => [name, name]);
  const choose = (/** @type {string} */ name) => {
    // An older answer may name a class that has gone.
    const label = labelOf(store.scene, name);
    if (label >= 0) store.set({ positive: label });
  };
  const kind = (/** @type {string} */ name, /** @type {number} */ truth) =>
    h(
      "p",
      null,
      h("strong", null, name),
      ` “${classes[truth]}” taken for “${classes[1 - truth]}”`,
      sum(matrix[truth]) > 0 &&
        `, ${percent(matrix[truth][1 - truth] / sum(matrix[truth]))} of that class.`,
    );
  return [
    h("div.positive", null, select("Positive class", positive, choices, choose)),
    kind("False positives (type I):", 1 - classes.indexOf(positive)),
    kind("False negatives (type II):", classes.indexOf(positive)),
  ];
}
