// A student's answers as a table to hand in, and back from one. It holds no answer but their own.

import { csv, quoted } from "../../exporting/csv.js";
import { describeAnswer } from "./answer-words.js";
import { formOf, isNumeric } from "./measures.js";
import { FROM_FILE } from "./outdated-marks.js";
import { entryOf, keysIn, outlineOf, readEntry } from "./progress.js";
import { HEADINGS, isAnswered, placeIn, plainNumber } from "./read-answers.js";
import { readNumber } from "./typed-numbers.js";

/** @import {Deck} from "../../scene/deck.js" */
/** @import {Question} from "../../scene/slide.js" */
/** @import {Row} from "./read-answers.js" */
/** @import {Entry, Outline} from "./progress.js" */
/** Takes the markup out of a deck's text. @typedef {(prose: string, isVerbatim: boolean) => string} Plain */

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
const plainAnswer = (answer, isVerbatim, plain) =>
  answer.replace(CHOICE, (_, letter, words) => letter + plain(words, isVerbatim));

/** @param {string} title @param {Outline["questions"][number]} question @param {Plain} plain */
function rowOf(title, { step, name, text, verbatim, key }, plain) {
  const { first, last, attempts, isRight, isShown, time } = entryOf(key);
  const answers = [first, last].map((answer) => plainAnswer(answer, verbatim, plain));
  return [
    ...[cell(title), step, ...[name, plain(text, verbatim), ...answers].map(cell), attempts],
    ...[isRight, isShown].map((is) => (is ? "yes" : "no")),
    time ? new Date(time).toISOString().slice(0, 19).replace("T", " ") : "",
  ];
}

/** A row for each question. @param {Outline[]} outlines @param {string} name the student's, if given
 * @param {Plain} plain @param {string} browser see `browserId` */
export function answersCsv(outlines, name, plain, browser = "") {
  const rows = outlines.flatMap(({ title, questions }) =>
    questions.map((one) => rowOf(title, one, plain)),
  );
  const entries = keysIn(outlines).map(entryOf);
  /** A column that would be empty is left out. @param {string} heading @param {string[]} cells */
  const column = (heading, cells) => (cells.some(Boolean) ? [[heading, ...cells].map(quoted)] : []);
  const everyRow = (/** @type {string} */ text) => rows.map(() => shortened(text));
  const before = column("name", everyRow(name));
  const after = [
    ...column("browser id", everyRow(browser)),
    ...column(
      "mistakes",
      entries.map(({ mistakes }) => mistakes.join("\n")),
    ),
    ...column(
      "code",
      entries.map(({ code }) => code),
    ),
  ];
  return csv(
    [HEADINGS.map(quoted), ...rows].map((row, at) => [
      ...before.map((cells) => cells[at]),
      ...row,
      ...after.map((cells) => cells[at]),
    ]),
  );
}

/** An earlier release wrote LaTeX as it was, and a scene's formatting may since have been turned on.
 * @param {string} written @param {string} text @param {Plain} plain */
export const says = (written, text, plain) =>
  [text, plain(text, true), plain(text, false)].some(
    (one) => shortened(one).normalize() === written,
  );

/** As an entry holds it. Null if the question has no such answer.
 * @param {string} written @param {Question} question @param {Plain} plain */
function answerOf(written, question, plain) {
  if (isNumeric(formOf(question))) {
    try {
      readNumber(plainNumber(written));
      return plainNumber(written);
    } catch {
      return null;
    }
  }
  if (!question.choices.length) return written;
  const choices = question.choices.map((_, at) => describeAnswer(at, question));
  /** @type {Plain} */
  const plainChoice = (one, isVerbatim) => plainAnswer(one, isVerbatim, plain);
  return choices.find((one) => says(written, one, plainChoice)) ?? null;
}

/** Null if it does not fit the question. Throws `Unreadable`.
 * @param {Row} row @param {Question} question @param {Plain} plain @returns {Entry | null} */
function entryIn(row, question, plain) {
  const { attempts, isRight, isShown, mistakes, code } = row;
  const [first, last] = [row.first, row.last].map((written) =>
    attempts ? answerOf(written, question, plain) : "",
  );
  if (first === null || last === null) return null;
  const entry = {
    ...{ first, last, attempts, isRight, isShown, mistakes, code, rule: FROM_FILE },
    place: formOf(question) === "place" ? placeIn(last) : null,
    time: Date.parse(`${row.time.replace(" ", "T")}Z`) || Date.now(),
  };
  return readEntry(entry, `step ${row.step}`);
}

/** The rows that answer a deck's questions, under their keys. A question is known by its words, since
 * the scenes may have been reordered. Throws `Unreadable`.
 * @param {Row[]} rows @param {Deck} deck @param {Plain} plain @returns {[string, Entry][]} */
export function entriesFor(rows, deck, plain) {
  const { title, questions } = outlineOf(deck);
  const own = rows.filter((row) => says(row.deck, title, String)).sort((a, b) => a.step - b.step);
  return questions.flatMap(({ step, text, key }) => {
    // Questions with the same words are taken in their order.
    const turn = questions.filter((one) => one.text === text && one.step < step).length;
    const row = own.filter((one) => says(one.question, text, plain))[turn];
    const question = deck.scenes[step - 1].slide?.question;
    const entry = row && question && isAnswered(row) && entryIn(row, question, plain);
    return entry ? [[key, entry]] : [];
  });
}
