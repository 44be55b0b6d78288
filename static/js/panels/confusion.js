// The confusion matrix, and with two classes the two kinds of error.

import { h } from "../lib/dom.js";
import { formatError, formatIntegral, formatNumber } from "../lib/numbers.js";
import { sum } from "../lib/values.js";
import { labelOf } from "../scene/classes.js";
import { answers, setUi, store, ui } from "../state/state.js";
import { collapsible } from "../widgets/collapsible.js";
import { exportable } from "../widgets/exportable.js";
import { truthByDecision, withMatrixAxes } from "../widgets/tables.js";
import { term } from "../widgets/term.js";
import { classTag, labelled, menu, select } from "../widgets/widgets.js";
import { isThere, partsOf } from "./counted-parts.js";
import { errorsSection, partView } from "./error-sections.js";
import { commonestMistakes, MOST_IN_MATRIX, shadedMatrix } from "./many-classes.js";

/** @import {Counting, Evaluated} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Scene} from "../scene/format.js" */

const EVERY_CELL = "Every cell";

/** The part that the matrix is counted on, and the menu for that. Null if there is none.
 * @param {Scene} scene */
export function countedOn(scene) {
  const parts = partsOf(scene).filter(([part]) => isThere(part, ui.plot));
  const wanted = [ui.confusionOf, "test", "leave_one_out", "cross_validation", "theoretical"];
  const chosen = wanted.flatMap((one) => parts.filter(([part]) => part === one))[0] ?? parts[0];
  if (!chosen) return null;
  const [part, title] = chosen;
  const choice = menu("Counted on", part, parts, (confusionOf) => setUi({ confusionOf }));
  return { part, title, choice };
}

/** @param {Scene} scene */
export function confusionSection(scene) {
  const counted = countedOn(scene);
  if (!counted) return null;
  const { part, title, choice } = counted;
  return errorsSection("confusion", "Confusion matrix", () => [
    labelled("Counted on", choice),
    partView(
      answers.channelOf(part, ui.plot),
      "There is nothing to count yet.",
      (answer) =>
        answer.data[part] && [
          confusionMatrix(answer, part, title),
          answer.data.classes.length === 2 && errorKinds(answer, part, scene.positive),
        ],
    ),
  ]);
}

/** With a last column for the rejected, if any can be.
 * @param {Answer<Evaluated>} answer @param {Counting} part */
function matrixOf({ data, asked }, part) {
  const { confusion = [], rejections = [] } = data[part] ?? {};
  if (asked.scene.reject === null) return confusion;
  return confusion.map((row, truth) => [...row, rejections[truth]]);
}

/** @param {Answer<Evaluated>} answer @param {Counting} part @param {string} title of that */
export function confusionMatrix(answer, part, title) {
  const [{ classes }, { scene }, values] = [answer.data, answer.asked, matrixOf(answer, part)];
  const format = part === "theoretical" ? formatIntegral : formatNumber;
  const texts = values.map((row) => row.map((value) => format(value)));
  const matrix = { classes, values, texts };
  /** @param {Child} shown */
  const exported = (shown) =>
    exportable(
      "Confusion matrix",
      () => ({ kind: "matrix", ...matrix, note: `Counted on: ${title}.` }),
      shown,
    );
  if (classes.length <= MOST_IN_MATRIX) return exported(everyCell(matrix, scene));
  return [
    exported(withMatrixAxes(shadedMatrix(matrix))),
    commonestMistakes(matrix, scene),
    collapsible(EVERY_CELL, ui.unfolded.includes(EVERY_CELL) && everyCell(matrix, scene)),
  ];
}

/** @param {Omit<import("../widgets/exportable.js").Matrix, "kind">} matrix @param {Scene} scene */
function everyCell({ classes, values, texts }, scene) {
  const cells = values.map((row, truth) =>
    row.map((value, decided) => {
      const isWrong = truth !== decided && decided < classes.length && value;
      return h(isWrong ? "span.wrong" : "span", null, texts[truth][decided]);
    }),
  );
  const tags = classes.map((name) => classTag(scene, name));
  return truthByDecision(
    "Confusion matrix",
    tags,
    cells,
    scene.reject === null ? [] : ["Rejected"],
  );
}

/** @param {Answer<Evaluated>} answer of two classes @param {Counting} part
 * @param {Scene["positive"]} chosen */
function errorKinds(answer, part, chosen) {
  const [{ classes }, matrix] = [answer.data, matrixOf(answer, part)];
  // A choice shows at once, ahead of the answer that has it.
  const positive =
    classes.find((name) => labelOf(answer.asked.scene, name) === chosen) ??
    answer.data.positive ??
    classes[1];
  /** @type {[string, string][]} */
  const choices = classes.map((name) => [name, name]);
  const choose = (/** @type {string} */ name) => {
    // An older answer may name a class that has gone.
    const label = labelOf(store.scene, name);
    if (label >= 0) store.set({ positive: label });
  };
  const kind = (/** @type {Child} */ name, /** @type {number} */ truth) =>
    h(
      "p",
      null,
      h("strong", null, name),
      ` “${classes[truth]}” taken for “${classes[1 - truth]}”`,
      sum(matrix[truth]) > 0 &&
        `, ${formatError(matrix[truth][1 - truth] / sum(matrix[truth]), part)} of that class.`,
    );
  return [
    h("div.positive", null, select("Positive class", positive, choices, choose)),
    kind([term("false positive", "False positives"), " (type I):"], 1 - classes.indexOf(positive)),
    kind([term("false negative", "False negatives"), " (type II):"], classes.indexOf(positive)),
  ];
}
