// Logistic regression: its penalty, its scores and its weights.

import { limits } from "../catalogue.js";
import { h } from "../lib/dom.js";
import { formula, fraction, inline, m, operand, tuple } from "../lib/math.js";
import { shown } from "../lib/numbers.js";
import { number } from "../lib/shapes.js";
import { classTag, hint, section, slider } from "../panels/widgets.js";

/** @import {Description} from "../lib/dom.js" */
/** @typedef {{w: number[], b: number}} Line */

const PENALTIES = { min: 1e-12, max: limits.value };

/** A formula for each class that can win.
 * @param {import("../server/channel.js").Answer<any>} answer
 * @param {(line: Line, code: number) => Description[]} pieces */
const perClass = ({ data, asked }, pieces) =>
  /** @type {(Line | null)[]} */ (data.lines).map(
    (line, code) =>
      line &&
      h("div", null, classTag(asked.scene, data.classes[code]), formula(...pieces(line, code))),
  );

/** @type {import("./kinds.js").Kind} */
export const logistic = {
  type: "logistic",
  title: "Logistic",
  defaults: { penalty: 1 },
  shapes: { penalty: number(PENALTIES.min, PENALTIES.max) },
  request: ({ penalty }) => ({ penalty }),
  describe: ({ penalty }) => `Logistic, penalty ${shown(penalty)}`,
  controls: (options, set) =>
    slider("Penalty", options.penalty, (penalty, done) => set({ penalty }, done), {
      ...{ min: 0.001, max: 1000, step: 0.05, logarithmic: true },
      typed: PENALTIES,
    }),

  steps: ({ data }) => [
    [
      inline(m`gᵢ(x)`),
      ...data.scores.map((/** @type {number | null} */ score) => (score === null ? "−∞" : score)),
    ],
  ],

  working: (answer) =>
    section(
      "The scores",
      formula(m`gᵢ(x) = wᵢ · x + bᵢ,`, m`P(ωᵢ|x) = ${fraction(m`exp(gᵢ)`, m`∑ exp(gⱼ)`)}`),
      perClass(answer, ({ w, b }, code) => [
        ...w.map(
          (weight, at) =>
            m`${at ? "+" : "g ="} ${operand(weight)} × ${operand(answer.asked.request.body.query[at])}`,
        ),
        m`+ ${operand(b)}`,
        m`= ${answer.data.scores[code]}`,
      ]),
    ),

  model: (answer) =>
    section(
      "Weights",
      perClass(answer, ({ w, b }) => [m`w = ${tuple(w)},`, m`b = ${b}`]),
      hint("They are fitted on standardised features, and shown in the features' own units."),
    ),
};
