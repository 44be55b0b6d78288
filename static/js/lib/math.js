// Formulas as MathML, written much as they look: m`d = ${root(m`x₁² + ${0.5}`)}`.

import { control, h } from "./dom.js";
import { latexOf } from "./latex.js";
import { formatNumber, SUBSCRIPTS } from "./numbers.js";

/** @import {Description} from "./dom.js" */
/** @typedef {Description | number | null | string | Description[]} Term */

const TOKEN = /[A-Za-z]+|[α-ωΑ-Ω]|[\d.]+|[₀-₉ᵢⱼ]+|⁻¹|−½|\S/gu;
/** @type {Record<string, string>} */
const RAISED = { "²": "2", ᵀ: "T", "⁻¹": "−1" };
/** @type {Record<string, string>} */
const LOWERED = {
  ᵢ: "i",
  ⱼ: "j",
  ...Object.fromEntries([...SUBSCRIPTS].map((digit, value) => [digit, String(value)])),
};

/** Numbers are rounded for reading, and a string is more of the formula.
 * @param {readonly string[]} parts @param {Term[]} terms @returns {Description} */
export function m(parts, ...terms) {
  /** @type {Description[]} */
  const row = [];
  for (const term of parts.flatMap((part, at) => [part, ...terms.slice(at, at + 1)])) {
    if (typeof term === "string") {
      for (const token of term.match(TOKEN) ?? []) row.push(read(token, row));
    } else if (typeof term === "number" || term === null)
      row.push(h("mn", null, formatNumber(term)));
    else row.push(...[term].flat());
  }
  return h("mrow", null, row);
}

/** A raised or lowered token takes the one before it out of `row`.
 * @param {string} token @param {Description[]} row @returns {Description} */
function read(token, row) {
  if (token[0] in LOWERED) {
    return h("msub", null, row.pop(), m`${[...token].map((one) => LOWERED[one]).join("")}`);
  }
  if (token in RAISED) {
    const [base, exponent] = [row.pop(), h("mn", null, RAISED[token])];
    return base?.tag === "msub"
      ? h("msubsup", null, base.children, exponent)
      : h("msup", null, base, exponent);
  }
  if (/[\d.½]/.test(token)) return h("mn", null, token);
  if (token === "ln") return h("mo", { lspace: "0.17em", rspace: "0.17em" }, token);
  if (/\p{L}/u.test(token)) return h("mi", /[Α-Ω]/.test(token) ? UPRIGHT : null, token);
  return h("mo", /[()|‖/]/.test(token) ? BRACKET : { form: "infix" }, token);
}

export const NEGATIVE = h("mo", { form: "prefix" }, "−");
const UPRIGHT = { mathvariant: "normal" };
const BRACKET = { stretchy: "false", lspace: "0", rspace: "0" };

/** One formula, which may go on to another line between its pieces. @param {Description[]} pieces */
export const formula = (...pieces) =>
  h(
    "div.formula",
    // A tap then gives it the focus, which shows its button.
    { tabindex: -1 },
    pieces.map((piece) => h("math", null, piece)),
    latexButton(pieces),
  );

/** The clipboard and the notice are on higher floors, so they are told by an event.
 * @param {Description[]} pieces */
function latexButton(pieces) {
  const onclick = (/** @type {Event} */ event) =>
    control(event).dispatchEvent(
      new CustomEvent("copy-latex", { bubbles: true, detail: latexOf(pieces) }),
    );
  return h("button.latex", { "aria-label": "Copy as LaTeX", "data-once": true, onclick });
}

/** A formula within a sentence or a table's heading. @param {Description} piece */
export const inline = (piece) => h("math", null, piece);

/** @param {Description} top @param {Description} bottom */
export const fraction = (top, bottom) => h("mfrac", { displaystyle: "true" }, top, bottom);

/** @param {Description} under */
export const root = (under) => h("msqrt", null, under);

/** @param {Description} base @param {Description} exponent */
export const power = (base, exponent) => h("msup", null, base, exponent);

/** A number that follows an operator, in brackets if it is negative. @param {number} value */
export const operand = (value) => (value < 0 ? m`(${value})` : m`${value}`);

/** @param {number[]} values */
export const tuple = (values) =>
  m`(${values.map((value, at) => (at ? m`, ${value}` : m`${value}`))})`;

/** @param {number[][]} rows */
export function matrix(rows) {
  const cells = (/** @type {number[]} */ row) => row.map((value) => h("mtd", null, m`${value}`));
  return h(
    "mtable.matrix",
    null,
    rows.map((row) => h("mtr", null, cells(row))),
  );
}

/** The pieces of a sum, each with its sign. Terms of 0 and factors of 1 are left out.
 * @param {[coefficient: number, symbol: string][]} terms */
export function polynomial(terms) {
  const present = terms.filter(([coefficient]) => coefficient);
  const pieces = present.map(([coefficient, symbol], at) => {
    const [size, sign] = [Math.abs(coefficient), coefficient < 0 ? "−" : "+"];
    const isImplied = symbol && formatNumber(size) === "1";
    if (at) return m`${sign} ${isImplied ? "" : size} ${symbol}`;
    return m`${isImplied ? (coefficient < 0 ? NEGATIVE : "") : coefficient} ${symbol}`;
  });
  return pieces.length ? pieces : [m`0`];
}
