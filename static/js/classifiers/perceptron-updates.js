// The perceptron's updates: the rule, the last one worked out, and the table of them all.

import { h } from "../lib/dom.js";
import { formula, inline, m, operand } from "../lib/math.js";
import { counted, formatNumber } from "../lib/numbers.js";
import { training } from "../scene/training.js";
import { placeholder } from "../widgets/hidden.js";
import { pointRow } from "../widgets/highlight.js";
import { table } from "../widgets/tables.js";
import { term } from "../widgets/term.js";
import { classTag, hint, section } from "../widgets/widgets.js";
import { isNamed, largest, MOST_ROWS, monomialNames, nonZero, termTable } from "./named-terms.js";
import { inputSymbol, vector, workedSum } from "./weighted-sums.js";

/** @import {Answer} from "../client/channel.js" */
/** @import {Child, Description} from "../lib/dom.js" */
/** @import {Model, Why} from "./perceptron.js" */
/**
 * With more than two classes, an update also moves the weights of a rival class.
 * @typedef {{w: number[], b: number, rival_w?: number[], rival_b?: number}} Weights
 * @typedef {{step: number, epoch: number, index: number, label: string, rival: string,
 *   margin: number}} Mistake
 * @typedef {Mistake & {w: number[] | null, b: number, rival_w?: number[] | null,
 *   rival_b?: number}} Update of many inputs, it lacks the weights
 * @typedef {Mistake & Weights & {inputs: number[], before: Weights}} LastUpdate
 */

const MOST_WEIGHTS_IN_TABLE = 5;
/** By the option `zero`. Otherwise it is a mistake. @type {Record<string, string>} */
const ZERO_COUNTS_AS = { positive: "+1", negative: "−1" };

/** @param {Partial<Update>} weights @returns {[number[], number]} */
const ofRival = ({ rival_w: w, rival_b: b = 0 }) => [w ?? [], b];

/** @param {Answer<Why | Model>} answer @param {Mistake} update */
function pointNumber({ asked }, update) {
  const index = training(asked.scene).indices[update.index];
  return h("span", pointRow(index), index + 1);
}

/** @param {Answer<Why | Model>} answer */
export function lastUpdate(answer) {
  const { data } = answer;
  if (data.areErrorsHidden) return section("The rule", rule(answer), placeholder("errors"));
  const update = data.last_update;
  if (!update) return section("The rule", rule(answer), hint("It has made no update."));
  return section(
    "The last update",
    rule(answer),
    h(
      "p",
      null,
      `No. ${update.step}, in epoch ${update.epoch}, at point `,
      pointNumber(answer, update),
      ":",
    ),
    (isNamed(answer) ? updateByName : updateInSymbols)(answer, update),
  );
}

/** Only the weights of inputs that are not 0 move. @param {Answer<Why | Model>} answer
 * @param {LastUpdate} update */
function updateByName(answer, update) {
  const [{ data }, { scene }] = [answer, answer.asked];
  const { inputs, before, label, rival, margin } = update;
  const names = monomialNames(answer, data.monomials);
  const [listed, others] = largest(nonZero(inputs), (at) => inputs[at]);
  /** @type {(heading: Child, from: [number[], number], to: [number[], number]) => Child} */
  const moved = (heading, [w, b], [newW, newB]) =>
    termTable(
      "The weights that moved",
      [heading, inline(m`${inputSymbol(data)}`), "Before", "After"],
      [...listed.map((at) => [names[at], inputs[at], w[at], newW[at]]), ["Bias b", 1, b, newB]],
    );
  const y = label === data.positive ? "+1" : "−1";
  return [
    data.positive === null
      ? [
          formula(m`gᵢ − gⱼ = ${margin} ≤ 0`),
          moved(["+ ", classTag(scene, label)], [before.w, before.b], [update.w, update.b]),
          moved(["− ", classTag(scene, rival)], ofRival(before), ofRival(update)),
        ]
      : [
          formula(m`y = ${h("mn", null, y)},`, m`y g = ${margin} ≤ 0`),
          moved("Input", [before.w, before.b], [update.w, update.b]),
        ],
    others.length > 0 && hint(`${counted(others.length, "other weight")} moved likewise.`),
  ];
}

/** @param {Answer<Why | Model>} answer @param {LastUpdate} update */
function updateInSymbols({ data, asked }, update) {
  const [{ inputs, before, label, rival, margin }, { rate }] = [update, data.classifier];
  const y = label === data.positive ? 1 : -1;
  /** @type {(from: [number[], number], times: Description, to: [number[], number]) => Child} */
  const moved = ([w, b], times, [newW, newB]) => [
    formula(m`w ←`, ...vector(w), m`${times} ×`, ...vector(inputs), m`=`, ...vector(newW)),
    formula(m`b ← ${b} ${times} = ${newB}`),
  ];
  return data.positive === null
    ? [
        formula(m`gᵢ − gⱼ = ${margin} ≤ 0`),
        classTag(asked.scene, label),
        moved([before.w, before.b], m`+ ${rate}`, [update.w, update.b]),
        classTag(asked.scene, rival),
        moved(ofRival(before), m`− ${rate}`, ofRival(update)),
      ]
    : [
        formula(
          m`${operand(y)} × (`,
          ...workedSum(before.w, inputs, before.b).with(-1, m`+ ${operand(before.b)})`),
          m`= ${margin} ≤ 0`,
        ),
        moved([before.w, before.b], m`+ ${rate} × ${operand(y)}`, [update.w, update.b]),
      ];
}

/** @param {Answer<Why | Model>} answer */
function rule({ data }) {
  const x = inputSymbol(data);
  if (data.positive !== null) {
    const zero = ZERO_COUNTS_AS[data.classifier.zero];
    const mistake = zero ? m`sign(w · ${x} + b) ≠ y ⇒` : m`y (w · ${x} + b) ≤ 0 ⇒`;
    return [
      formula(mistake, m`w ← w + η y ${x},`, m`b ← b + η y`),
      zero && hint(`A score of 0 counts as ${zero}.`),
    ];
  }
  return [
    formula(m`gᵢ ≤ gⱼ ⇒`, m`wᵢ ← wᵢ + η ${x},`, m`wⱼ ← wⱼ − η ${x}`),
    hint("i is the point's class, and j the best of the others. Their b gain and lose η."),
  ];
}

/** @param {Answer<Model>} answer */
export function updates(answer) {
  const { data, asked } = answer;
  if (data.areErrorsHidden) return placeholder("errors");
  const listed = data.updates;
  const isPair = data.positive !== null;
  if (!listed.length) return section("Updates", rule(answer), hint("It has made no update."));

  const [weightHeadings, written] = weightColumns(answer);
  /** @type {(own: Child, rival: Child) => Child} */
  const both = (own, rival) => [h("div", null, own), h("div", null, rival)];
  const tag = (/** @type {string} */ name) => classTag(asked.scene, name);
  const changes = (/** @type {Update} */ one) => {
    const own = written(one.w ?? [], one.b);
    if (isPair) return [one.label === data.positive ? "+1" : "−1", one.margin, ...own];
    const rivals = written(...ofRival(one));
    const classes = both(["+ ", tag(one.label)], ["− ", tag(one.rival)]);
    return [classes, ...own.map((cell, at) => both(cell, rivals[at]))];
  };
  const row = (/** @type {Update} */ one) => [
    one.step,
    one.epoch,
    pointNumber(answer, one),
    ...changes(one),
  ];
  const rows = listed.flatMap((one, at) =>
    at && one.step > listed[at - 1].step + 1 ? [["⋮"], row(one)] : [row(one)],
  );
  const before = isPair ? [m`y`, m`y g`].map(inline) : ["Class"];
  const headings = [
    "No.",
    term("epoch", "Epoch"),
    "Point",
    ...before,
    ...weightHeadings,
    inline(m`b`),
  ];
  const { step, epoch } = listed[listed.length - 1];
  return section(
    "Updates",
    rule(answer),
    h(
      "div.capped.updates",
      { after: (/** @type {HTMLElement} */ box) => follow(box, step) },
      table("Updates", headings, rows),
    ),
    hint(
      isPair && `y g is y (w · ${inputSymbol(data)} + b) before the update. `,
      weightHeadings.length
        ? "Each row has the weights after it. "
        : "While it trains, the Why tab shows which weights move. ",
      data.settled && `After ${counted(step, "update")}, epoch ${epoch + 1} finds no mistake. `,
      listed.length < step && "The first and the latest are listed; step back to see others.",
    ),
  );
}

/** The headings of the table's weights, and the cells for w and b. Many names get no columns.
 * @param {Answer<Model>} answer @returns {[Child[], (w: number[], b: number) => string[]]} */
function weightColumns(answer) {
  const formatted = (/** @type {number[]} */ values) => values.map((one) => formatNumber(one));
  if (isNamed(answer)) {
    const all = monomialNames(answer, answer.data.monomials);
    const names = all.length <= MOST_ROWS ? all : [];
    const headings = names.map((name) => h("span.input-name", null, name));
    return [headings, (w, b) => formatted([...w.slice(0, names.length), b])];
  }
  const inBrackets = (/** @type {number[]} */ w) => {
    const shown = formatted(w.slice(0, MOST_WEIGHTS_IN_TABLE));
    return `(${shown.join(", ")}${w.length > shown.length ? ", …" : ""})`;
  };
  return [[inline(m`w`)], (w, b) => [inBrackets(w), formatNumber(b)]];
}

/** Brings each new update into view, and otherwise leaves the scrolling to the reader.
 * @param {HTMLElement} box @param {number} step */
function follow(box, step) {
  if (box.dataset.step === String(step)) return;
  box.dataset.step = String(step);
  box.firstElementChild?.scrollTo({ top: box.firstElementChild.scrollHeight });
}
