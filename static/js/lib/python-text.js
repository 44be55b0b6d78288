// Python in an editor: the pieces that it colours, and what Enter, Tab and Backspace do.

/** `kind` is a group's name in `PIECE`, or empty. @typedef {{text: string, kind: string}} Piece */

const KEYWORDS =
  "False None True and as assert async await break class continue def del elif else except " +
  "finally for from global if import in is lambda nonlocal not or pass raise return try while " +
  "with yield";

// A string that is still being typed ends with its line or, with three quotes, with the text.
const PIECE = new RegExp(
  [
    /(?<comment>#.*)/.source,
    /(?<string>[rbfRBF]{0,2}(?:(?<long>"""|''')(?:\\[\s\S]|[\s\S])*?(?:\k<long>|$)|(?<quote>["'])(?:\\[\s\S]|(?!\k<quote>).)*\k<quote>?))/
      .source,
    /(?<number>(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)/.source,
    `(?<keyword>(?:${KEYWORDS.replaceAll(" ", "|")})\\b)`,
    /(?<defined>(?<=\b(?:def|class) )\w+)/.source,
    /\w+|[\s\S]/.source,
  ].join("|"),
  "g",
);
const KINDS = ["comment", "string", "number", "keyword", "defined"];

/** The pieces of each line. @param {string} source @returns {Piece[][]} */
export function colouredLines(source) {
  /** @type {Piece[][]} */
  const lines = [[]];
  for (const { 0: match, groups } of source.matchAll(PIECE)) {
    const kind = KINDS.find((name) => groups?.[name]) ?? "";
    for (const [at, text] of match.split("\n").entries()) {
      if (at) lines.push([]);
      const line = lines[lines.length - 1];
      if (line.at(-1)?.kind === kind) line[line.length - 1].text += text;
      else if (text) line.push({ text, kind });
    }
  }
  return lines;
}

/** A text and what is selected in it. @typedef {{text: string, start: number, end: number}} Selected */
/** `insert` takes the place of the text between `from` and `to`. The caret follows it, unless there
 * is a range to `select`. @typedef {{from: number, to: number, insert: string, select?: number[]}} Edit */

const WIDTH = 4;
const INDENT = " ".repeat(WIDTH);
const OPENS_BLOCK = /[:([{]$/;
const ENDS_BLOCK = /^(return|pass|break|continue|raise)\b/;

/** @param {string} text @param {number} at */
const lineStart = (text, at) => text.slice(0, at).lastIndexOf("\n") + 1;

/** @param {string} line */
const dedented = (line) => line.replace(/^(\t| {1,4})/, "");

/** @param {Selected} selected @returns {Edit} */
export function newLine({ text, start, end }) {
  const line = text.slice(lineStart(text, start), start);
  const indent = line.slice(0, line.length - line.trimStart().length);
  const pieces = colouredLines(line)[0].filter(({ kind }) => kind !== "comment");
  const code = pieces.reduce((all, piece) => all + piece.text, "").trim();
  const isClosed = code.split(/[([{]/).length === code.split(/[)\]}]/).length;
  const kept = ENDS_BLOCK.test(code) && isClosed ? dedented(indent) : indent;
  return { from: start, to: end, insert: `\n${OPENS_BLOCK.test(code) ? indent + INDENT : kept}` };
}

/** Lines that were written at the margin all take the indent where they are pasted. Null for any
 * others, such as those cut from within a block, which have their indents already.
 * @param {Selected} selected @param {string} pasted @returns {Edit | null} */
export function paste({ text, start, end }, pasted) {
  const before = text.slice(lineStart(text, start), start);
  const isAtMargin = /^\S/.test(pasted) && /\n(?!def |class )\S/.test(pasted);
  if (!isAtMargin || !/^ +$/.test(before)) return null;
  const insert = pasted.replaceAll("\r\n", "\n").replace(/\n(?=.)/g, `\n${before}`);
  return { from: start, to: end, insert };
}

/** Tab: spaces up to the next stop, or one more level for each selected line.
 * @param {Selected} selected @returns {Edit} */
export function indent(selected) {
  const { text, start, end } = selected;
  if (start < end) return eachLine(selected, (line) => line && INDENT + line);
  return { from: start, to: end, insert: INDENT.slice((start - lineStart(text, start)) % WIDTH) };
}

/** Shift and Tab. @param {Selected} selected */
export const dedent = (selected) => eachLine(selected, dedented);

/** Backspace within an indent goes back to the last stop. Null anywhere else.
 * @param {Selected} selected @returns {Edit | null} */
export function backspace({ text, start, end }) {
  const before = text.slice(lineStart(text, start), start);
  if (start < end || !/^ +$/.test(before)) return null;
  return { from: start - (before.length % WIDTH || WIDTH), to: end, insert: "" };
}

/** @param {Selected} selected @param {(line: string) => string} change @returns {Edit} */
function eachLine({ text, start, end }, change) {
  // A selection that ends at the start of a line has none of that line.
  const last = start < end && text[end - 1] === "\n" ? end - 1 : end;
  const [from, to] = [lineStart(text, start), `${text}\n`.indexOf("\n", last)];
  const insert = text.slice(from, to).split("\n").map(change).join("\n");
  const caret = Math.max(from, end + insert.length - (to - from));
  return { from, to, insert, select: [start < end ? from : caret, caret] };
}
