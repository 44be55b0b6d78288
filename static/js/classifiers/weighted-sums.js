// What the classifiers that are made of weighted sums write alike.

import { h } from "../lib/dom.js";
import { formula, fraction, inline, m, operand, tuple } from "../lib/math.js";
import { subscript } from "../lib/numbers.js";
import { modelFeatures } from "../scene/plane.js";
import { offers } from "../state/visible-controls.js";
import { collapsible } from "../widgets/collapsible.js";
import { term } from "../widgets/term.js";
import { classTag, hint, section } from "../widgets/widgets.js";
import {
  isNamed,
  leadingClasses,
  MOST_TERMS,
  monomialNames,
  namedInputs,
  namedSum,
  namedWeights,
  shownClasses,
  spreadsOf,
} from "./named-terms.js";
import { weightImages } from "./pixels.js";

/** @import {Explained, Modelled} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Description} from "../lib/dom.js" */
/** @import {Scene} from "../scene/format.js" */
/** @import {Scaling} from "./named-terms.js" */
/** What each weight multiplies. @typedef {{monomials: number[][], scaling: Scaling | null}} Terms */
/** @typedef {{w: number[], b: number}} Line */
/** One for each class, in the scene's order. @typedef {(Line | null)[]} Lines */

const MOST_UNBROKEN = 3;

export const SCORE = [term("discriminant", "Score"), " ", inline(m`gᵢ`)];

export const SOFTMAX = m`P(ωᵢ|x) = ${fraction(m`exp(gᵢ)`, m`∑ exp(gⱼ)`)}`;

/** The boundary has a named shape only up to degree 2.
 * @param {import("../scene/classifiers.js").OptionValues} options */
export const needsOfPolynomial = ({ degree }) => ({ shape: degree <= 2 });

/** Of some weights and biases, in which a class without points has null.
 * @param {unknown[]} weights */
export const countWeights = (weights) => weights.flat(3).filter((one) => one !== null).length;

/** Long sums and vectors have their middle left out.
 * @param {Description[]} pieces @param {Description} gap */
const shortened = (pieces, gap) =>
  pieces.length > MOST_TERMS
    ? [...pieces.slice(0, MOST_TERMS - 2), gap, ...pieces.slice(-1)]
    : pieces;

/** The pieces of w · x + b, with its numbers.
 * @param {number[]} w @param {number[]} x @param {number} b */
export function workedSum(w, x, b) {
  const products = w.map((weight, at) =>
    at ? m`+ ${operand(weight)} × ${operand(x[at])}` : m`${weight} × ${operand(x[at])}`,
  );
  return [...shortened(products, m`+ ⋯`), m`+ ${operand(b)}`];
}

/** The pieces of a list in brackets, which may go on to another line.
 * @param {(number | Description)[]} values @param {string} after a mark that follows it */
const entries = (values, after) =>
  values.map(
    (value, at) => m`${at ? "" : "("}${value}${at < values.length - 1 ? "," : `)${after}`}`,
  );

/** The same, with the middle of a long one left out. @param {(number | Description)[]} values */
export const vector = (values, after = "") => shortened(entries(values, after), m`…,`);

/** With nothing left out, and in one piece if it fits on a line. @param {number[]} values */
export const wholeVector = (values, after = "") =>
  values.length > MOST_UNBROKEN ? entries(values, after) : [m`${tuple(values)}${after}`];

/** @param {string} letter @param {Scene} scene */
export const featureSymbols = (letter, scene) =>
  modelFeatures(scene).map((feature) => letter + subscript(feature + 1));

/** What the formulas call the row that the weights multiply. @param {Terms} terms */
export const inputSymbol = (terms) =>
  terms.monomials.some((factors) => factors.length > 1) ? "φ" : terms.scaling ? "z" : "x";

/** z = (x − μ) / σ, and with `z` what it comes to.
 * @param {Scaling} scaling @param {number[]} [z] */
export function standardizing({ mean, scale }, z) {
  return [
    formula(m`z = ${fraction(m`x − μ`, m`σ`)}`, ...(z ? [m`=`, ...vector(z)] : [])),
    formula(m`μ =`, ...vector(mean, ","), m`σ =`, ...vector(scale)),
  ];
}

/** Each monomial, as in x₁²x₂. @param {number[][]} monomials @param {string} letter
 * @param {Scene} scene */
export function monomialSymbols(monomials, letter, scene) {
  const features = modelFeatures(scene);
  const raised = (/** @type {number} */ at, /** @type {number} */ times) =>
    h(
      times > 1 ? "msubsup" : "msub",
      null,
      m`${letter}`,
      m`${features[at] + 1}`,
      ...(times > 1 ? [m`${times}`] : []),
    );
  return monomials.map(
    (factors) =>
      m`${[...new Set(factors)].map((at) => raised(at, factors.filter((one) => one === at).length))}`,
  );
}

/** How the row that the weights multiply is made, and with `inputs` what it comes to.
 * @param {import("./named-terms.js").Answer & {data: Terms}} answer @param {number[]} [inputs] */
export function definitions(answer, inputs) {
  const [terms, { scene }] = [answer.data, answer.asked];
  const { monomials, scaling } = terms;
  if (isNamed(answer)) return namedInputs(answer, scaling);
  const values = inputs ? [m`=`, ...vector(inputs)] : [];
  return [
    scaling && standardizing(scaling, inputs?.slice(0, scaling.mean.length)),
    inputSymbol(terms) === "φ" &&
      formula(m`φ =`, ...vector(monomialSymbols(monomials, scaling ? "z" : "x", scene)), ...values),
    monomials.length > MOST_TERMS && hint(`Of the ${monomials.length} terms, some are left out.`),
  ];
}

/** A formula for each class that has a score, under its name if there are several.
 * @param {import("./named-terms.js").Answer} answer @param {Lines} lines
 * @param {(line: Line, code: number) => Description[]} pieces */
const forEachLine = ({ data, asked }, lines, pieces) =>
  lines.map((line, code) => {
    const written = line && formula(...pieces(line, code));
    if (!written || lines.filter(Boolean).length === 1) return written;
    return h("div", null, classTag(asked.scene, data.classes[code]), written);
  });

/** Each class's w · x + b at the test point.
 * @param {Answer<Explained & Terms & {inputs: number[]}>} answer @param {Lines} lines */
export function workedScores(answer, lines) {
  const { data } = answer;
  const scores = lines.map((line, code) => (line && data.scores?.[code]) ?? null);
  if (!isNamed(answer)) {
    return forEachLine(answer, lines, ({ w, b }, code) => [
      m`g =`,
      ...workedSum(w, data.inputs, b),
      m`= ${scores[code]}`,
    ]);
  }
  const names = monomialNames(answer, data.monomials);
  return leadingClasses(answer, scores, (code) => {
    const line = lines[code];
    return line && namedSum(names, line, data.inputs, inputSymbol(data), ["Score g", scores[code]]);
  });
}

/** @param {Answer<Modelled & Terms>} answer @param {Lines} lines */
export function weightsByClass(answer, lines) {
  if (!isNamed(answer)) {
    return forEachLine(answer, lines, ({ w, b }) => [m`w =`, ...vector(w, ","), m`b = ${b}`]);
  }
  const { monomials, scaling } = answer.data;
  const [shown, which] = shownClasses(answer, lines);
  const [{ scene }, spreads] = [answer.asked, scaling ? [] : spreadsOf(answer)];
  const weights = namedWeights(
    "Weights",
    monomialNames(answer, monomials),
    shown.map(([name, line]) => [classTag(scene, name), line]),
    spreads,
  );
  const sets = answer.data.classes.flatMap((name, code) =>
    lines[code] ? { name, caption: classTag(scene, name), w: lines[code].w } : [],
  );
  return weightImages(answer, sets, spreads, [weights, which]);
}

/** Beside the table of the only boundary, a second one of the same inputs stays folded.
 * @param {Answer<Modelled>} answer @param {import("../lib/dom.js").Children} content */
export function weightsSection(answer, ...content) {
  const isRepeated = answer.data.equations?.length === 1 && offers("model:equations");
  return (isNamed(answer) && isRepeated ? collapsible : section)("Weights", content);
}
