// Writes a student's answers as a table to hand in. It holds no answer but their own.

import { csv, quoted } from "../../exporting/csv.js";
import { pick } from "../../lib/values.js";
import { entryOf } from "./progress.js";

/** @import {Outline} from "./progress.js" */
/** Takes the markup out of a deck's text. @typedef {(prose: string, isVerbatim: boolean) => string} Plain */

/** Those that every file is written with. */
export const HEADINGS = [
  ...["deck", "step", "step name", "question", "first answer", "last answer"],
  ...["attempts", "right", "answer shown", "time (UTC)"],
];
const LONGEST_CELL = 200;
const CHOICE = /^([A-H]: )(.*)/s;

/** On one line, and short. @param {string} text */
function shortened(text) {
  const letters = [...text.replace(/\s+/g, " ").trim()];
  const isCut = letters.length > LONGEST_CELL;
  return isCut ? `${letters.slice(0, LONGEST_CELL - 1).join("")}…` : letters.join("");
}

/** @param {string} text */
export const cell = (text) => quoted(shortened(text));

/** @param {string} answer as a file has it */
export const isChoice = (answer) => CHOICE.test(answer);

/** Only a choice has markup. @param {string} answer @param {boolean} isVerbatim @param {Plain} plain */
export const plainAnswer = (answer, isVerbatim, plain) =>
  answer.replace(CHOICE, (_, letter, words) => letter + plain(words, isVerbatim));

/** A row for each question. @param {Outline[]} outlines @param {string} student their name, if given
 * @param {Plain} plain @param {string} browser see `browserId` */
export function answersCsv(outlines, student, plain, browser = "") {
  const rows = outlines.flatMap(({ title, questions }) =>
    questions.map(({ step, name, text, verbatim, key }) => {
      const { first, last, attempts, isRight, isShown, time, mistakes, code } = entryOf(key);
      const answers = [first, last].map((answer) => plainAnswer(answer, verbatim, plain));
      return [
        ...[cell(student), cell(title), step],
        ...[name, plain(text, verbatim), ...answers].map(cell),
        ...[attempts, isRight ? "yes" : "no", isShown ? "yes" : "no"],
        time ? new Date(time).toISOString().slice(0, 19).replace("T", " ") : "",
        ...[cell(browser), quoted(mistakes.join("\n")), quoted(code)],
      ];
    }),
  );
  const headings = ["name", ...HEADINGS, "browser id", "mistakes", "code"];
  const used = [...headings.keys()].filter(
    (at) => HEADINGS.includes(headings[at]) || rows.some((row) => row[at] !== quoted("")),
  );
  return csv([headings.map(quoted), ...rows].map((row) => pick(row, used)));
}

/** Whether a file's cell stands for a text of the deck. An earlier release wrote LaTeX as it was,
 * and a scene's formatting may since have been turned on.
 * @param {string} written @param {string} text @param {Plain} plain */
export const says = (written, text, plain) =>
  [text, plain(text, true), plain(text, false)].some(
    (one) => shortened(one).normalize() === written,
  );
