// Cuts Python into the pieces that an editor colours.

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
