// A deck's text, as elements, with its formulas typeset.

import { h, isNewTo, render } from "../lib/dom.js";
import { blocksOf } from "../lib/markup.js";
import { formulas } from "../state/formulas.js";
import { store } from "../state/state.js";

/** @import {Child, Description} from "../lib/dom.js" */
/** @import {Block, Formula, Part, Span} from "../lib/markup.js" */
/** @import {MathNode} from "../lib/plain-math.js" */

// What touches a formula, as in "($k$-NN)," stays on its line.
const TOUCHING_BEFORE = /[\p{Ps}\p{Pi}]{0,3}$/u;
const TOUCHING_AFTER = /^\S{0,6}(?!\S)|^\p{P}{0,3}/u;
// Of the LaTeX of a formula that goes to the next line whole.
const LONGEST_UNBROKEN = 32;
const LONGEST_HANG = 14;

const isVerbatimOnScreen = () => Boolean(store.scene.slide?.verbatim);

/** To stand within a paragraph. In a button, which can hold no link, a link is only its words.
 * @param {string} text @returns {Child} */
export function prose(text, { hasLinks = true, isVerbatim = isVerbatimOnScreen() } = {}) {
  const views = blockViews(blocksOf(text, isVerbatim), hasLinks, (line, at) =>
    at ? h("span.later-line", null, line) : line,
  );
  return views.length > 1 ? h("span", null, views) : (views[0] ?? "");
}

/** Paragraphs, lists and blocks of code. A list may run over several texts. @param {string[]} texts */
export const paragraphsView = (texts) =>
  blockViews(
    texts.flatMap((text) => blocksOf(text, isVerbatimOnScreen())),
    true,
    (line) => h("p", null, line),
  );

/** @param {Block[]} blocks @param {boolean} hasLinks
 * @param {(line: Child, at: number) => Child} paragraph @returns {Child[]} */
function blockViews(blocks, hasLinks, paragraph) {
  return blocks.flatMap(({ tag, parts, marker }, at) => {
    if (tag === "p") return [paragraph(lineView(parts, hasLinks), at)];
    if (tag === "pre") return [codeView(String(parts[0]))];
    if (blocks[at - 1]?.tag === tag) return [];
    const end = blocks.findIndex((next, place) => place > at && next.tag !== tag);
    const items = blocks
      .slice(at, end < 0 ? undefined : end)
      .map((item) => h("li", null, lineView(item.parts, hasLinks)));
    return [h(`${tag}.prose`, { start: tag === "ol" && Number.parseInt(marker, 10) }, items)];
  });
}

/** A line that wraps goes on to the right of its indentation, which in Python has a meaning.
 * @param {string} code */
function codeView(code) {
  const lines = code.split(/(?<=\n)/).map((line) => {
    const indent = line.replaceAll("\t", "    ").search(/[^ ]|$/);
    return h("span", { style: `--hang: ${Math.min(indent + 2, LONGEST_HANG)}ch` }, line);
  });
  return h("pre.prose", null, h("code", null, lines));
}

/** @param {Part[]} parts @param {boolean} hasLinks @returns {Child} */
function lineView(parts, hasLinks) {
  /** @type {Child[]} */
  const views = [];
  let words = String(parts[0]);
  for (let at = 1; at < parts.length; at += 2) {
    const [part, next] = [/** @type {Formula | Span} */ (parts[at]), String(parts[at + 1])];
    const isFormula = "latex" in part;
    const before = (isFormula && TOUCHING_BEFORE.exec(words)?.[0]) || "";
    const after = (isFormula && TOUCHING_AFTER.exec(next)?.[0]) || "";
    const view = isFormula ? formulaView(part, before, after) : spanView(part, hasLinks);
    views.push(words.slice(0, words.length - before.length), view);
    words = next.slice(after.length);
  }
  // As one element, so that a flex or grid container does not take it apart.
  return views.length ? h("span", null, views, words) : words;
}

/** @param {Span} span @param {boolean} hasLinks @returns {Child} */
function spanView({ tag, parts, href }, hasLinks) {
  const inside = lineView(parts, hasLinks);
  if (!href) return h(`${tag}.prose`, null, inside);
  const link = { href, title: href, target: "_blank", rel: "noopener noreferrer" };
  return hasLinks ? h("a.prose", link, inside) : inside;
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

// Any smaller is too hard to read, so the piece scrolls instead.
const SMALLEST_PX = 9;
const SMALLEST_SHARE = 0.5;
// Letters do not shrink in exact proportion.
const MARGIN = 0.98;

/** Makes it smaller where a piece of it, such as a long fraction, is wider than its column.
 * @param {HTMLElement} formula */
function fit(formula) {
  formula.style.fontSize = "";
  const shares = [...formula.children].map((piece) => piece.clientWidth / piece.scrollWidth || 1);
  const share = Math.min(1, ...shares);
  if (share === 1) return;
  const smallest = Math.max(
    SMALLEST_SHARE,
    SMALLEST_PX / Number.parseFloat(getComputedStyle(formula).fontSize),
  );
  formula.style.fontSize = `${Math.max(MARGIN * share, smallest)}em`;
}

/** The columns that are watched, with their widths. @type {WeakMap<Element, number>} */
const widths = new WeakMap();

const columns = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (widths.get(target) === contentRect.width) continue;
    widths.set(target, contentRect.width);
    requestAnimationFrame(() => fitAllIn(target));
  }
});

/** @param {Element} column */
function fitAllIn(column) {
  for (const formula of column.querySelectorAll(".tex")) fit(/** @type {HTMLElement} */ (formula));
}

/** Call after each render. @param {HTMLElement} formula @param {unknown} content */
function keepFitted(formula, content) {
  if (!isNewTo(formula, content)) return;
  // Once the rest of the page is drawn.
  queueMicrotask(() => fit(formula));
  const column = formula.closest("#lesson, #deck");
  if (column) columns.observe(column);
}
