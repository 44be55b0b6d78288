// Tables for a spreadsheet, which the importer reads back as they were.

/** A spreadsheet would run text such as =1+1. The importer takes the apostrophe off again.
 * @param {string} text */
function quoted(text) {
  const bare = text.replace(/^'+/, "");
  const isFormula = /^[=+\-@\t\r]/.test(bare) && !/^[+-](\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(bare);
  return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** @param {(string | number)[][]} rows */
function csv(rows) {
  const lines = rows.map((row) =>
    row.map((cell) => (typeof cell === "string" ? quoted(cell) : cell)),
  );
  // The byte-order mark tells Excel that this is UTF-8.
  return new Blob([`\ufeff${lines.join("\r\n")}\r\n`], { type: "text/csv" });
}

/** @param {import("../scene/format.js").Scene} scene */
export const pointsCsv = ({ features, points, labels, classes }) =>
  csv([[...features, "class"], ...points.map((row, at) => [...row, classes[labels[at]].name])]);

/** Each row carries its line in the file that it came from, since some may have been skipped.
 * @param {import("../server/answer-types.js").Imported} table
 * @param {{classes: string[], labels: string[], posteriors: number[][]}} answer */
export const predictionsCsv = ({ features, points, rows }, { classes, labels, posteriors }) =>
  csv([
    ["line", ...features, "class", ...classes.map((name) => `P(${name})`)],
    ...points.map((row, at) => [rows[at], ...row, labels[at], ...posteriors[at]]),
  ]);
