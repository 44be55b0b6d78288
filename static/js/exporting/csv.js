// Tables for a spreadsheet, which the importer reads back as they were.

import { namedRow } from "../scene/cells.js";
import { classNames, isGrouped } from "../scene/format.js";

/** @import {Scene} from "../scene/format.js" */

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED_NUMBER = /^[+-]?\d[\d.,]*(e[+-]?\d+)?$/i;
// What a spreadsheet would run if a cell began with it. An apostrophe in front prevents that, and
// `read_name` in the importer takes it off again.
const FORMULA = String.raw`(?=['"]*[=+\-@\t\r]|['" ]*=)`;
const STARTS_A_FORMULA = new RegExp(`^${FORMULA}`);
const ESCAPES = new RegExp(`(?<=^|[;\\t\\n])'${FORMULA}`, "g");

/** A cell of a file with commas, without the apostrophes that were put in it.
 * @param {string} text */
export const unescaped = (text) => text.replace(ESCAPES, "");

/** @param {string} text */
export function quoted(text) {
  const isFormula = STARTS_A_FORMULA.test(text) && !NUMBER.test(text.replace(/^'+/, ""));
  return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** @param {(string | number)[][]} rows of numbers, and of text from `quoted` */
export function csv(rows, separator = ",") {
  // A spreadsheet that splits on another separator ignores the quotes, and finds =1+1 in "a;=1+1".
  const formulas = new RegExp(`[${",;\t\r\n".replace(separator, "")}]${FORMULA}`, "g");
  const safe = (/** @type {string | number} */ field) => String(field).replace(formulas, "$&'");
  const lines = rows.map((row) => `${row.map(safe).join(separator)}\r\n`);
  // The byte-order mark tells Excel that this is UTF-8.
  return new Blob(["\ufeff", lines.join("")], { type: "text/csv" });
}

/** As the importer would sort them: by value if they are numbers, and otherwise as text.
 * @param {string[]} names */
const isSorted = (names) =>
  names.slice(1).every((name, at) => names[at] < name && !(Number(names[at]) > Number(name)));

/** Groups, held-out rows, and the order of classes and categories get a column each, where there is
 * something to say.
 * @param {Scene} scene */
export function pointsCsv(scene) {
  const { features, points, labels, groups, groupedBy, held } = scene;
  const names = classNames(scene);
  /** @type {[string, (row: number) => string | number][]} */
  const columns = [["class", (row) => quoted(names[labels[row]])]];
  if (isGrouped(scene)) columns.push([`group by ${groupedBy || "id"}`, (row) => groups[row] ?? ""]);
  if (held.includes(true)) columns.push(["held out", (row) => (held[row] ? "yes" : "no")]);
  if (!isSorted(names)) columns.push(["class order", (row) => labels[row] + 1]);
  scene.categories.forEach((own, feature) => {
    // Such a column also says that names such as 1, 2 and 3 are categories.
    if (!own || (isSorted(own) && !own.some((name) => NUMBER.test(name)))) return;
    columns.push([
      `order of ${features[feature]}`,
      (row) => (points[row][feature] ?? -1) + 1 || "",
    ]);
  });
  const field = (/** @type {import("../scene/cells.js").NamedCell} */ cell) =>
    typeof cell === "string" ? quoted(cell) : (cell ?? "");
  return csv([
    [...features, ...columns.map(([name]) => name)].map(quoted),
    ...points.map((point, row) => [
      ...namedRow(scene, point).map(field),
      ...columns.map(([, cell]) => cell(row)),
    ]),
  ]);
}

/** The file's own rows, each with its prediction or the reason why it has none.
 * @param {import("../client/answer-types.js").Imported} table
 * @param {{classes: string[], labels: (string | null)[], posteriors: number[][] | null,
 *   scores: (number | null)[][] | null}} answer
 * @param {string[]} order the scene's classes */
export function predictionsCsv({ echo, rows, skipped, source }, answer, order) {
  // Where numbers have a decimal comma, spreadsheets expect semicolons between cells.
  const [separator, mark] = source?.decimal === "comma" ? [";", ","] : [",", "."];
  const field = (/** @type {string} */ text) => {
    if (!text || NUMBER.test(text)) return text;
    return GROUPED_NUMBER.test(text) ? `"${text}"` : quoted(text);
  };
  const numbers = answer.posteriors ?? answer.scores;
  const known = numbers ? answer.classes : [];
  const classes = [...new Set([...order, ...known])].filter((name) => known.includes(name));
  const positions = classes.map((name) => answer.classes.indexOf(name));
  const added = [
    "predicted class",
    ...classes.map((name) => `${answer.posteriors ? "P" : "score"}(${name})`),
  ];
  if (skipped.length || answer.labels.includes(null)) added.push("why skipped");

  /** @type {Map<number, string[]>} */
  const results = new Map();
  rows.forEach((row, at) => {
    const cells = positions.map((one) => String(numbers?.[at][one] ?? "").replace(".", mark));
    const label = answer.labels[at];
    const undecided = label === null ? [quoted("rejected")] : [];
    results.set(row, [label === null ? "" : quoted(label), ...cells, ...undecided]);
  });
  for (const { row, reason } of skipped) {
    results.set(row, ["", ...classes.map(() => ""), quoted(reason)]);
  }
  const [{ cells: names }, ...lines] = echo ?? [];
  const header = [...names.map((name, at) => name || `column ${at + 1}`), ...added].map(quoted);
  const body = lines.map(({ row, cells }) => [
    ...names.map((_, at) => field(cells[at] ?? "")),
    ...added.map((_, at) => results.get(row)?.[at] ?? ""),
    // A row that is longer than the header keeps its other cells, out of the way.
    ...cells.slice(names.length).filter(Boolean).map(field),
  ]);
  return csv([header, ...body], separator);
}
