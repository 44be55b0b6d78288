// Weighted sums as short tables in the names of the user's own columns, where vectors of numbers
// would have to be decoded.

import { h } from "../lib/dom.js";
import { inline, m } from "../lib/math.js";
import { formatNumber, SUPERSCRIPTS } from "../lib/numbers.js";
import { sum } from "../lib/values.js";
import { summaryOf } from "../scene/columns.js";
import { symbolOf } from "../scene/format.js";
import { modelFeatures } from "../scene/plane.js";
import { store, ui } from "../state/state.js";
import { collapsible } from "../widgets/collapsible.js";
import { MOST_CLASS_COLUMNS, table } from "../widgets/tables.js";
import { classTag, hint } from "../widgets/widgets.js";
import { inputNames, inputsOf } from "./inputs.js";

/** @import {Explained, Modelled} from "../client/answer-types.js" */
/** @import {Child} from "../lib/dom.js" */
/** @typedef {import("../client/channel.js").Answer<Explained | Modelled>} Answer */
/** @typedef {{mean: number[], scale: number[]}} Scaling */

// A few features keep their symbols, and so do more if they have no other names.
const MOST_SYMBOLS = 4;
export const MOST_TERMS = 28;
export const MOST_ROWS = 12;
const MOST_RUNNERS_UP = 3;

/** Whether its working is written in names. @param {Answer} answer */
export function isNamed(answer) {
  const inputs = inputsOf(answer);
  const hasNames = inputs.some(({ name, feature }) => name !== symbolOf(Number(feature)));
  return (
    inputs.some(({ kind }) => kind !== "number") ||
    inputs.length !== modelFeatures(answer.asked.scene).length ||
    inputs.length > (hasNames ? MOST_SYMBOLS : MOST_TERMS)
  );
}

/** As in "Age² × (Sex is female)". @param {Answer} answer @param {number[][]} monomials */
export function monomialNames(answer, monomials) {
  const names = inputNames(answer);
  return monomials.map((factors) => {
    if (factors.length === 1) return names[factors[0]];
    const raised = [...new Set(factors)].map((at) => {
      const times = String(factors.filter((one) => one === at).length);
      const exponent = times === "1" ? "" : times.replace(/\d/g, (digit) => SUPERSCRIPTS[+digit]);
      return (/\s/.test(names[at]) ? `(${names[at]})` : names[at]) + exponent;
    });
    return raised.join(" × ");
  });
}

/** All of `positions` in their order, or else the largest, and then the others.
 * @param {number[]} positions @param {(at: number) => number} sizeOf */
export function largest(positions, sizeOf, mostWhole = MOST_ROWS) {
  if (positions.length <= mostWhole) return [positions, []];
  const ranked = positions.toSorted((a, b) => Math.abs(sizeOf(b)) - Math.abs(sizeOf(a)));
  return [ranked.slice(0, MOST_ROWS - 2), ranked.slice(MOST_ROWS - 2)];
}

/** @param {number[]} values */
export const nonZero = (values) => [...values.keys()].filter((at) => values[at]);

/** @type {typeof table} */
export const termTable = (...parts) => h("div.terms", null, table(...parts));

/** Some terms that add up. Each has two numbers that it is made from.
 * @param {string} label @param {Child[]} headings of those two, and of the term
 * @param {{names: string[], present: number[], parts: number[][], terms: number[]}} given
 * @param {[Child, number | null][]} lastRows of which the last is the total */
export function addedUp(label, headings, { names, present, parts, terms }, lastRows) {
  const [listed, others] = largest(present, (at) => terms[at]);
  const rest = [`The other ${others.length}`, "", "", sum(others.map((at) => terms[at]))];
  const rows = [
    ...listed.map((at) => [names[at], ...parts.map((part) => part[at]), terms[at]]),
    ...(others.length ? [rest] : []),
    ...lastRows.map(([name, value]) => [name, "", "", formatNumber(value)]),
  ];
  return h("div.added-up", null, termTable(label, ["Input", ...headings], rows));
}

/** w · x + b, without the inputs that are 0. @param {string[]} names
 * @param {{w: number[], b: number}} line @param {number[]} x @param {string} symbol of x
 * @param {[string, number | null]} total its name and its value */
export const namedSum = (names, { w, b }, x, symbol, total) =>
  addedUp(
    `${total[0]}, term by term`,
    [m`w`, m`${symbol}`, m`w ${symbol}`].map(inline),
    { names, present: nonZero(x), parts: [w, x], terms: x.map((value, at) => w[at] * value) },
    [["Bias b", b], total],
  );

/** The working of the class with the highest score, and on demand that of the next few.
 * @param {Answer} answer @param {(number | null)[]} scores @param {(code: number) => Child} working */
export function leadingClasses({ data, asked }, scores, working) {
  const [first, ...others] = [...scores.keys()]
    .filter((code) => scores[code] !== null)
    .sort((a, b) => Number(scores[b]) - Number(scores[a]))
    .slice(0, 1 + MOST_RUNNERS_UP)
    .map((code) => h("div", null, classTag(asked.scene, data.classes[code]), working(code)));
  const title = others.length > 1 ? "The next highest scores" : "The other score";
  return [first, others.length > 0 && collapsible(title, others)];
}

/** Of many classes only the chosen one, with words that say so. @template Entry
 * @param {Answer} answer @param {(Entry | null)[]} entries one for each class
 * @returns {[[string, Entry][], Child]} */
export function shownClasses({ data }, entries, most = MOST_CLASS_COLUMNS) {
  /** @type {[string, Entry][]} */
  const all = data.classes.flatMap((name, code) => (entries[code] ? [[name, entries[code]]] : []));
  if (all.length <= most) return [all, null];
  const chosen = all.find(([name]) => name === store.scene.classes[ui.label]?.name) ?? all[0];
  return [[chosen], hint(`Those are for “${chosen[0]}”. Choose another class to see its own.`)];
}

/** How far each input spreads in its own unit. Weights times those can be compared.
 * @param {Answer} answer */
export const spreadsOf = (answer) =>
  inputsOf(answer).map(({ kind, feature }) =>
    kind === "number" ? summaryOf(answer.asked.scene.points, Number(feature)).deviation : 1,
  );

/** Which of some weights to list, and words that say so.
 * @param {number[]} sizes @returns {[number[], Child]} */
export function largestWeights(sizes, positions = [...sizes.keys()]) {
  const [listed, others] = largest(positions, (at) => sizes[at], MOST_TERMS);
  const count = positions.length.toLocaleString("en");
  return [listed, others.length > 0 && hint(`Of the ${count} terms, these count for most.`)];
}

/** A row for each weight, and a column for each set of them. @param {string} label
 * @param {string[]} names @param {[Child, {w: number[], b: number | null}][]} columns
 * @param {number[]} spreads of the first terms, unless they are standardised */
export function namedWeights(label, names, columns, spreads = []) {
  const weightsAt = (/** @type {number} */ at) => columns.map(([, { w }]) => w[at]);
  const [listed, which] = largestWeights(
    names.map((_, at) => Math.hypot(...weightsAt(at)) * (spreads[at] ?? 1)),
  );
  const rows = [
    ...listed.map((at) => [names[at], ...weightsAt(at)]),
    ["Bias b", ...columns.map(([, { b }]) => formatNumber(b))],
  ];
  return [termTable(label, ["Input", ...columns.map(([heading]) => heading)], rows), which];
}

/** What the inputs' values are. @param {Answer} answer @param {boolean} isScaled */
export function inputsInWords(answer, isScaled) {
  const kinds = inputsOf(answer).map(({ kind }) => kind);
  const words = [
    kinds.some((kind) => kind === "category" || kind === "gap") &&
      "A category counts 1 if it applies, and otherwise 0. ",
    isScaled && kinds.includes("number") && "Numbers are standardised, as (value − μ) / σ. ",
  ];
  return words.some(Boolean) && hint(words);
}

/** The same, with each number's μ and σ on demand.
 * @param {Answer} answer @param {Scaling | null} scaling */
export function namedInputs(answer, scaling) {
  const rows = inputsOf(answer).flatMap(({ name, kind }, at) =>
    scaling && kind === "number" ? [[name, scaling.mean[at], scaling.scale[at]]] : [],
  );
  const headings = ["Feature", ["Mean ", inline(m`μ`)], ["Deviation ", inline(m`σ`)]];
  const title = "Means and deviations";
  return [
    inputsInWords(answer, scaling !== null),
    rows.length > 0 &&
      collapsible(
        title,
        ui.unfolded.includes(title) && h("div.terms.capped", null, table(title, headings, rows)),
      ),
  ];
}
