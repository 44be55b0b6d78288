// A student's answers as a table to hand in. It holds no answer but their own.

import { csv, quoted } from "../exporting/csv.js";
import { entryOf } from "./progress.js";

/** @import {Outline} from "./progress.js" */

const LONGEST_CELL = 200;
const HEADINGS = [
  ...["deck", "step", "step name", "question", "first answer", "last answer"],
  ...["attempts", "right", "answer shown", "time (UTC)"],
];

/** On one line, and short. @param {string} text */
function cell(text) {
  const letters = [...text.replace(/\s+/g, " ").trim()];
  const isCut = letters.length > LONGEST_CELL;
  return quoted(isCut ? `${letters.slice(0, LONGEST_CELL - 1).join("")}…` : letters.join(""));
}

/** @param {string} title @param {Outline["questions"][number]} question */
function rowOf(title, { step, name, text, key }) {
  const { first, last, attempts, isRight, isShown, time } = entryOf(key);
  return [
    ...[cell(title), step, ...[name, text, first, last].map(cell), attempts],
    ...[isRight, isShown].map((is) => (is ? "yes" : "no")),
    time ? new Date(time).toISOString().slice(0, 19).replace("T", " ") : "",
  ];
}

/** A row for each question. @param {Outline[]} outlines @param {string} name the student's, if given */
export function answersCsv(outlines, name) {
  const rows = outlines.flatMap(({ title, questions }) =>
    questions.map((one) => rowOf(title, one)),
  );
  const table = [HEADINGS.map(quoted), ...rows];
  return csv(name ? table.map((row, at) => [cell(at ? name : "name"), ...row]) : table);
}
