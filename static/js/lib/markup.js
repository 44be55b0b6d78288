// Reads a deck's text: formulas, and a small part of Markdown. Whatever is not well formed stays as
// it was typed. In a verbatim text, only formulas are read.

import { same } from "./values.js";

/** @typedef {{latex: string, isDisplayed: boolean}} Formula */
/** @typedef {{tag: "strong" | "em" | "code" | "a", parts: Part[], href?: string}} Span */
/** Words, which may be empty, come first, last and between any two others.
 * @typedef {string | Formula | Span} Part */
/** A line, an item of a list after its `marker`, or a block of code.
 * @typedef {{tag: "p" | "ul" | "ol" | "pre", parts: Part[], marker: string}} Block */

// A formula, by Pandoc's rule: there is no space just inside either dollar sign, and no digit just
// after the second. So "$5 or $10" is no formula.
const DOLLARS = /\\\$|\$\$((?:\\.|[^\\$])+)\$\$|\$(?!\s)((?:\\.|[^\\$])+)(?<!\s)\$(?!\d)/gs;
// \x60 is a backtick.
const FENCE = /^\x60{3}[^\n\x60]*\n(.*?)\n\x60{3}[ \t]*$/ms;
const VERBATIM_LINE = /(?:\\\$|\$\$(?:\\.|[^\\$])+\$\$|[^\n])+/gs;
const LINE = new RegExp(`${FENCE.source}|${VERBATIM_LINE.source}`, "gms");
const MARKER = /^ *(?:[-*]|(\d{1,3})\.) +(?=\S)/;
const ESCAPED = /\\([*\x60[.-])/;
const CODE = /(?<!\x60)(?<ticks>\x60+)(?!\x60)(.+?)(?<!\x60)\k<ticks>(?!\x60)/;
/** Nothing within one of these is markup. */
const ATOM = new RegExp([DOLLARS, ESCAPED, CODE].map(({ source }) => source).join("|"), "gs");
const MASK = "\ufffc";
const LINK = String.raw`\[([^[\]]+)\]\(((?:https?://|mailto:)(?:[^\s()]|\([^\s()]*\))+)\)`;
// Stars that touch a word on their outer side, as in 2*3*4 and x**2, are only stars.
const WORD = String.raw`\d\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}*`;
const STARS = [
  String.raw`\*{3}(?![\s*])[^*]+(?<!\s)\*{3}`,
  String.raw`\*{2}(?!\s)(?:[^*]|\*[^*]+\*)+?(?<!\s)\*{2}`,
  String.raw`\*(?![\s*])(?:[^*]|\*{2}[^*]+\*{2})+?(?<!\s)\*`,
].join("|");
const SPAN = new RegExp(String.raw`${LINK}|(?<![${WORD})\]])(?:${STARS})(?![${WORD}])`, "giu");

/** Those that are not blank. A displayed formula or a block of code may run over several.
 * @param {string} text */
export const linesOf = (text, isVerbatim = false) =>
  (text.match(isVerbatim ? VERBATIM_LINE : LINE) ?? []).filter((line) => line.trim());

/** @param {string} text @returns {Block[]} */
export const blocksOf = (text, isVerbatim = false) =>
  linesOf(text, isVerbatim).map((line) => {
    if (isVerbatim) return { tag: "p", parts: splitProse(line), marker: "" };
    const code = FENCE.exec(line);
    if (code) return { tag: "pre", parts: [code[1]], marker: "" };
    const [marker = "", number] = MARKER.exec(line) ?? [];
    const tag = number ? "ol" : marker ? "ul" : "p";
    return { tag, parts: spansOf(line.slice(marker.length)), marker };
  });

/** @param {string} text @returns {Part[]} */
function spansOf(text) {
  const masked = text.replace(ATOM, (atom) => MASK.repeat(atom.length));
  /** @type {Part[]} */
  const parts = [];
  let end = 0;
  for (const { 0: whole, 1: label, index } of masked.matchAll(SPAN)) {
    const source = text.slice(index, index + whole.length);
    parts.push(...atomsOf(text.slice(end, index)));
    parts.push(label ? link(source, label.length) : starred(source));
    end = index + whole.length;
  }
  return [...parts, ...atomsOf(text.slice(end))];
}

/** @param {string} source @returns {Span} */
function starred(source) {
  const cut = source.startsWith("**") ? 2 : 1;
  return { tag: cut === 2 ? "strong" : "em", parts: spansOf(source.slice(cut, -cut)) };
}

/** @param {string} source @param {number} length of its words @returns {Span} */
const link = (source, length) => ({
  tag: "a",
  parts: spansOf(source.slice(1, length + 1)),
  href: source.slice(length + 3, -1),
});

/** @param {string} text @returns {Part[]} */
function atomsOf(text, pattern = ATOM) {
  /** @type {Part[]} */
  const parts = [];
  let [words, end] = ["", 0];
  for (const found of text.matchAll(pattern)) {
    const [whole, displayed, inline, sign = "$", , code] = found;
    words += text.slice(end, found.index);
    end = found.index + whole.length;
    const latex = displayed ?? inline;
    if (code || latex) {
      const isDisplayed = Boolean(displayed);
      parts.push(
        words,
        code ? { tag: "code", parts: [code] } : { latex: latex.trim(), isDisplayed },
      );
      words = "";
    } else words += sign;
  }
  return [...parts, words + text.slice(end)];
}

/** Words and formulas alone. @param {string} text */
export const splitProse = (text) => atomsOf(text, DOLLARS);

/** With no markup. A link leaves its words.
 * @param {string} text @param {boolean} isVerbatim @param {(latex: string) => string} write */
export function plainText(text, isVerbatim, write) {
  /** @param {Part} part @returns {string} */
  const plain = (part) =>
    typeof part === "string" ? part : "latex" in part ? write(part.latex) : all(part.parts);
  const all = (/** @type {Part[]} */ parts) => parts.map(plain).join("");
  if (isVerbatim) return all(splitProse(text));
  return blocksOf(text)
    .map(({ marker, parts }) => marker + all(parts))
    .join("\n");
}

/** All that a value holds, at any depth. @param {unknown} value @returns {string[]} */
const textsIn = (value) =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(textsIn);

/** Whether a text in it reads otherwise than verbatim. @param {unknown} value */
export const hasMarkup = (value) =>
  textsIn(value).some((text) => !same(blocksOf(text), blocksOf(text, true)));

/** The LaTeX in all the texts that a value holds, verbatim or not. @param {unknown} value */
export function formulasIn(value) {
  /** @type {Set<string>} */
  const found = new Set();
  const note = (/** @type {string} */ latex) => found.add(latex) && "";
  for (const text of textsIn(value).filter((one) => one.includes("$"))) {
    for (const isVerbatim of [true, false]) plainText(text, isVerbatim, note);
  }
  return [...found];
}
