// A deck's text, with its formulas typeset.

import { splitProse } from "../lib/dollars.js";
import { h, render } from "../lib/dom.js";
import { formulas } from "../state/formulas.js";
import { keepFitted } from "./fitted-formula.js";

/** @import {MathNode} from "../lib/plain-math.js" */
/** @import {Formula} from "../lib/dollars.js" */
/** @import {Child, Description} from "../lib/dom.js" */

// What touches a formula, as in "($k$-NN)," stays on its line.
const TOUCHING_BEFORE = /[\p{Ps}\p{Pi}]{0,3}$/u;
const TOUCHING_AFTER = /^\S{0,6}(?!\S)|^\p{P}{0,3}/u;
const LINE = /(?:\\\$|\$\$(?:\\.|[^\\$])+\$\$|[^\n])+/gs;
// Of the LaTeX of a formula that goes to the next line whole.
const LONGEST_UNBROKEN = 32;

/** Those that are not blank. A displayed formula may run over several, as it does in a LaTeX file.
 * @param {string} text */
export const linesOf = (text) => (text.match(LINE) ?? []).filter((line) => line.trim());

/** Formulas are between dollar signs, and \$ is a dollar. @param {string} text @returns {Child} */
export function prose(text) {
  const [first = "", ...later] = linesOf(text);
  if (!later.length) return lineView(first);
  return h(
    "span",
    null,
    lineView(first),
    later.map((line) => h("span.later-line", null, lineView(line))),
  );
}

/** @param {string} text @returns {Child} */
function lineView(text) {
  const parts = splitProse(text);
  /** @type {Child[]} */
  const views = [];
  let words = String(parts[0]);
  for (let at = 1; at < parts.length; at += 2) {
    const next = String(parts[at + 1]);
    const before = TOUCHING_BEFORE.exec(words)?.[0] ?? "";
    const after = TOUCHING_AFTER.exec(next)?.[0] ?? "";
    const formula = /** @type {Formula} */ (parts[at]);
    views.push(words.slice(0, words.length - before.length), formulaView(formula, before, after));
    words = next.slice(after.length);
  }
  // As one element, so that a flex or grid container does not take it apart.
  return views.length ? h("span", null, views, words) : words;
}

/** It is filled in at each render, so it gets its answer even within a view that is memoized.
 * @param {Formula} formula @param {string} before @param {string} after */
function formulaView(formula, before, after) {
  const fill = (/** @type {HTMLElement} */ element) => {
    render(element, content(formula, before, after));
    keepFitted(element, formulas.get(formula.latex));
  };
  const isShort = formula.latex.length <= LONGEST_UNBROKEN;
  const tag = formula.isDisplayed ? "span.tex.displayed" : isShort ? "span.tex.short" : "span.tex";
  return h(tag, { key: "tex", after: fill });
}

/** @param {Formula} formula @param {string} before @param {string} after @returns {Child} */
function content({ latex, isDisplayed }, before, after) {
  const typeset = formulas.get(latex);
  if (!typeset) return [before, h("span.awaited", null, latex), after];
  const { pieces, problem } = typeset;
  if (!pieces) {
    return [before, h("span.unread", null, h("code", null, latex), ` (${problem})`), after];
  }
  return pieces.map((piece, at) =>
    h(
      "span.piece",
      null,
      h(
        "span",
        null,
        !at && before,
        h("math", { displaystyle: String(isDisplayed) }, described(piece)),
        at === pieces.length - 1 && after,
      ),
    ),
  );
}

/** @type {WeakMap<MathNode, Description>} */
const descriptions = new WeakMap();

/** The same object each time, which `render` then skips. @param {MathNode} node @returns {Description} */
function described(node) {
  const { tag, attributes, children, text } = node;
  const description = descriptions.get(node) ?? h(tag, attributes, text || children.map(described));
  descriptions.set(node, description);
  return description;
}
