// What the mistakes cost: the confusion matrix, and the risk r worked out from it.

import { errorInWords, hasOwnLoss, lossBetween } from "../client/costs.js";
import { h } from "../lib/dom.js";
import { formula, m, operand } from "../lib/math.js";
import { formatIntegral, formatRisk, subscript } from "../lib/numbers.js";
import { sum } from "../lib/values.js";
import { labelOf } from "../scene/classes.js";
import { answers, ui } from "../state/state.js";
import { explained, term } from "../widgets/term.js";
import { hint } from "../widgets/widgets.js";
import { confusionMatrix, countedOn } from "./confusion.js";
import { pauseHint } from "./counted-parts.js";
import { partView } from "./error-sections.js";

/** @import {Counting, Evaluated, Outcomes} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Scene} from "../scene/format.js" */

// A longer sum is given only by its formula and its result.
const MOST_TERMS = 12;

/** @param {Scene} scene */
export function averageRisk(scene) {
  const counted = countedOn(scene);
  if (!counted) return null;
  const { part, title, choice } = counted;
  return h(
    "section.stack.average-risk",
    { key: "average risk" },
    h("div.row", null, h("h3", null, term("confusion matrix", "Confusion matrix")), choice),
    partView(answers.channelOf(part, ui.plot), "There is nothing to count yet.", (answer) => {
      const outcomes = answer.data[part];
      return outcomes && [confusionMatrix(answer, part, title), workedRisk(answer, part, outcomes)];
    }),
    pauseHint(scene, [ui.plot]),
  );
}

/** @param {Answer<Evaluated>} answer @param {Counting} part @param {Outcomes} outcomes */
function workedRisk({ data: { classes }, asked }, part, outcomes) {
  const [{ scene }, { confusion, rejections, risk }] = [asked, outcomes];
  const isIntegral = part === "theoretical";
  const cells = confusion.flatMap((row, i) =>
    row.map((amount, j) => ({ i, j, amount, loss: lossBetween(asked, classes[i], classes[j]) })),
  );
  // λ₂₁ comes first, as in the textbooks.
  const priced = cells.filter(({ loss }) => loss).sort((a, b) => a.j - b.j);
  const index = (/** @type {number} */ code) => subscript(labelOf(scene, classes[code]) + 1);
  const isWrittenOut = classes.length === 2 && scene.classes.length < 10 && priced.length > 0;
  const symbols = isWrittenOut
    ? priced.map(
        ({ i, j }, at) =>
          m`${at ? "+" : "r ="} λ${index(i) + index(j)} P(ω${index(i)}, R${index(j)})`,
      )
    : [m`r = ∑ λᵢⱼ P(ωᵢ, Rⱼ)`];
  const rejected = scene.reject === null ? [] : [{ loss: scene.reject, amount: sum(rejections) }];
  const terms = [...priced.filter(({ amount }) => amount || isWrittenOut), ...rejected];
  const total = sum(confusion.flat()) + sum(rejections);
  const products = terms.map(({ loss, amount }, at) => {
    const [opening, closing] = isIntegral ? ["=", ""] : ["= (", `)/${total}`];
    const share = isIntegral ? h("mn", null, formatIntegral(amount)) : amount;
    return m`${at ? "+" : opening} ${operand(loss)} × ${share} ${at < terms.length - 1 ? "" : closing}`;
  });
  return [
    h(
      "div.worked-risk",
      null,
      formula(...symbols, ...rejected.map(() => m`+ λ P(reject)`)),
      formula(
        ...(terms.length <= MOST_TERMS ? products : []),
        m`= ${h("mn", null, formatRisk(risk))}`,
      ),
    ),
    hint(
      "The ",
      term("risk"),
      " r adds up each loss × its ",
      explained(
        "cell's share",
        "P(ωᵢ, Rⱼ) is the share of all points that have class i and lie where j is decided.",
      ),
      hasOwnLoss(scene) ? ". The error is " : ". Here it equals the error, ",
      `${errorInWords(scene, outcomes, part)}.`,
    ),
  ];
}
