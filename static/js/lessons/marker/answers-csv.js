// A student's answers as a table to hand in, and back from one. It holds no answer but their own.

import { csv, quoted, unescaped } from "../../exporting/csv.js";
import { Unreadable } from "../../lib/validators.js";
import { describeAnswer } from "./describing.js";
import { readNumber } from "./marking.js";
import { formOf, isNumeric } from "./measures.js";
import { entryOf, outlineOf, readEntry } from "./progress.js";
import { FROM_FILE } from "./remarking.js";

/** @import {Deck} from "../../scene/deck.js" */
/** @import {Question} from "../../scene/slide.js" */
/** @import {Entry, Outline} from "./progress.js" */
/** Takes the markup out of a deck's text. @typedef {(prose: string, isVerbatim: boolean) => string} Plain */
/** The cells under their headings. @typedef {Record<string, string>} Row */

const LONGEST_CELL = 200;
const HEADINGS = [
  ...["deck", "step", "step name", "question", "first answer", "last answer"],
  ...["attempts", "right", "answer shown", "time (UTC)"],
];
const CHOICE = /^([A-H]: )(.*)/s;
const CELL = /(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r?\n|$)/gy;

/** On one line, and short. @param {string} text */
function shortened(text) {
  const letters = [...text.replace(/\s+/g, " ").trim()];
  const isCut = letters.length > LONGEST_CELL;
  return isCut ? `${letters.slice(0, LONGEST_CELL - 1).join("")}…` : letters.join("");
}

/** @param {string} text */
const cell = (text) => quoted(shortened(text));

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
 * @param {Plain} plain */
export function answersCsv(outlines, name, plain) {
  const rows = outlines.flatMap(({ title, questions }) =>
    questions.map((one) => rowOf(title, one, plain)),
  );
  const table = [HEADINGS.map(quoted), ...rows];
  return csv(name ? table.map((row, at) => [cell(at ? name : "name"), ...row]) : table);
}

/** Whether a file begins as such a table does. @param {string} start */
export const isAnswersCsv = (start) =>
  start.split("\n", 1)[0].replaceAll('"', "").trim().endsWith(HEADINGS.join());

/** Throws `Unreadable`. @param {string} text @returns {Row[]} */
export function readRows(text) {
  if (!isAnswersCsv(text)) throw new Unreadable("it is not a file of answers from Download as CSV");
  /** @type {string[][]} */
  const lines = [[]];
  for (const [, inQuotes, bare, end] of text.trim().matchAll(CELL)) {
    lines.at(-1)?.push(unescaped(inQuotes?.replaceAll('""', '"') ?? bare));
    if (!end) break;
    if (end !== ",") lines.push([]);
  }
  const [names, ...rows] = lines;
  const damaged = rows.findIndex((cells) => cells.length !== names.length);
  if (damaged >= 0) throw new Unreadable(`its row ${damaged + 2} is damaged or cut short`);
  return rows.map((cells) => Object.fromEntries(names.map((name, at) => [name, cells[at]])));
}

/** @param {Row} row */
export const isAnswered = (row) => row.attempts !== "0" || row["answer shown"] === "yes";

/** An earlier release wrote LaTeX as it was, and a scene's formatting may since have been turned on.
 * @param {string} written @param {string} text @param {Plain} plain */
const says = (written, text, plain) =>
  [text, plain(text, true), plain(text, false)].some((one) => shortened(one) === written);

/** As an entry holds it. Null if the question has no such answer.
 * @param {string} written @param {Question} question @param {Plain} plain */
function answerOf(written, question, plain) {
  if (isNumeric(formOf(question))) {
    try {
      readNumber(written);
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
  const attempts = Number(row.attempts);
  const [first, last] = [row["first answer"], row["last answer"]].map((written) =>
    attempts ? answerOf(written, question, plain) : "",
  );
  if (first === null || last === null) return null;
  const place = last
    .replaceAll("−", "-")
    .replace(/^at |[()]/g, "")
    .split(", ")
    .map(Number);
  const entry = {
    ...{ first, last, attempts, rule: FROM_FILE },
    place: attempts && formOf(question) === "place" && place.every(Number.isFinite) ? place : null,
    ...{ isRight: attempts > 0 && row.right === "yes", isShown: row["answer shown"] === "yes" },
    time: Date.parse(`${row["time (UTC)"].replace(" ", "T")}Z`) || Date.now(),
  };
  return readEntry(entry, `step ${row.step}`);
}

/** The rows that answer a deck's questions, under their keys. A question is known by its words, since
 * the scenes may have been reordered. Throws `Unreadable`.
 * @param {Row[]} rows @param {Deck} deck @param {Plain} plain @returns {[string, Entry][]} */
export function entriesFor(rows, deck, plain) {
  const { title, questions } = outlineOf(deck);
  const own = rows.filter((row) => says(row.deck, title, String));
  return questions.flatMap(({ step, text, key }) => {
    // Questions with the same words are taken in their order.
    const turn = questions.filter((one) => one.text === text && one.step < step).length;
    const row = own.filter((one) => says(one.question, text, plain))[turn];
    const question = deck.scenes[step - 1].slide?.question;
    const entry = row && question && isAnswered(row) && entryIn(row, question, plain);
    return entry ? [[key, entry]] : [];
  });
}
