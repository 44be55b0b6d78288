// Reads a file of answers, as it was downloaded or as a spreadsheet has saved it again.

import { unescaped } from "../../exporting/csv.js";
import { typableNumber } from "../../lib/numbers.js";
import { csvCells, decoded, workbookSheets } from "../../lib/sheets.js";
import { Unreadable } from "../../lib/validators.js";
import { listInWords } from "../../lib/words.js";
import { isZip, membersOf } from "../../lib/zip.js";
import { describeAnswer } from "./answer-words.js";
import { formOf, isNumeric } from "./measures.js";
import { FROM_FILE } from "./outdated-marks.js";
import { outlineOf, readEntry } from "./progress.js";
import { readNumber } from "./typed-numbers.js";
import { HEADINGS, plainAnswer, says } from "./write-answers.js";

/** @import {Deck} from "../../scene/deck.js" */
/** @import {Question} from "../../scene/slide.js" */
/** @import {Entry} from "./progress.js" */
/** @import {Plain} from "./write-answers.js" */
/**
 * A question's row. What is from a column that the file lacks is empty.
 * @typedef {object} Row
 * @property {string} name the student's
 * @property {string} browser see `browserId`
 * @property {string} deck
 * @property {number} step
 * @property {string} stepName
 * @property {string} question
 * @property {string} first
 * @property {string} last
 * @property {number} attempts
 * @property {boolean} isRight
 * @property {boolean} isShown
 * @property {string} time
 * @property {string[]} mistakes
 * @property {string} code
 */
/** Unless it `isExact`, its letters beyond ASCII may be wrong. It `lacks` columns.
 * @typedef {{rows: Row[], isExact: boolean, lacks: string[]}} Answers */

export const LARGEST_FILE = 5e6;
const NEEDED = ["question", "attempts", "right"];
const USED = ["deck", "first answer", "last answer", "answer shown"];
// No table of data has this many of them.
const FEWEST_HEADINGS = 4;
// Titles and notes may stand above the headings.
const TOP_LINES = 20;
const FLAGS = new Map([
  ...["yes", "y", "true", "1"].map((word) => /** @type {const} */ ([word, true])),
  ...["no", "n", "false", "0", ""].map((word) => /** @type {const} */ ([word, false])),
]);
const OLD_WORKBOOK = "ÐÏ\x11à";

/** It is a file of answers, and so no table of data. */
export class DamagedAnswers extends Unreadable {}

export class NoAnswers extends Unreadable {
  message = "it is not a file of answers from Download as CSV";
}

/** @param {string} heading */
const folded = (heading) => heading.toLowerCase().replace(/[^a-z]/g, "");

/** @param {string[]} cells */
function areHeadings(cells) {
  const own = cells.map(folded);
  return HEADINGS.filter((one) => own.includes(folded(one))).length >= FEWEST_HEADINGS;
}

/** Rejects with `Unreadable`. @param {Blob} file @returns {Promise<Answers>} */
export async function readAnswers(file) {
  if (file.size > LARGEST_FILE) throw new NoAnswers();
  if (await isZip(file)) {
    const sheets = await workbookSheets(await membersOf(file), /attempts|first answer/i);
    return { ...answersIn(sheets.flat()), isExact: true };
  }
  const { text, isExact } = decoded(await file.arrayBuffer());
  if (text.startsWith(OLD_WORKBOOK) && text.replaceAll("\0", "").includes("first answer")) {
    throw new DamagedAnswers("it is in Excel's old format, so save it as CSV or .xlsx");
  }
  return { ...answersIn(cellsOf(text)), isExact };
}

/** @param {string} text */
function cellsOf(text) {
  const top = text.split(/\r\n?|\n/, TOP_LINES);
  const separator = [..."\t;,|"].find((one) => top.some((line) => areHeadings(line.split(one))));
  if (!separator) throw new NoAnswers();
  // A spreadsheet that expects semicolons puts each line into one cell, and may add empty ones.
  const isOneColumn = top.some((line) => /^"[^"]*,""/.test(line) && areHeadings(line.split(",")));
  return csvCells(text, isOneColumn ? ";" : separator).map(
    (cells, at) => cells ?? cutShort(at + 1),
  );
}

/** @param {number} line @returns {never} */
function cutShort(line) {
  throw new DamagedAnswers(`its row ${line} is damaged or cut short`);
}

/** The cells of lines that a spreadsheet did not split at their commas. It has taken the quotes off
 * the first cell, so any commas in that make extra cells. @param {string[][]} lines */
function splitAtCommas(lines) {
  return lines.map((cells, at) => {
    const line = cells.join(";").replace(/;+$/, "");
    const [, first, rest = line] = /^([^"]*?)(,(?:\d+,)?".*)/s.exec(line) ?? [];
    return csvCells(first ? `"${first}"${rest}` : rest, ",")[0] ?? cutShort(at + 1);
  });
}

/** Headings may come again, as in files that were pasted together. @param {string[][]} given */
function answersIn(given) {
  const isUnsplit = given.slice(0, TOP_LINES).some(([cell = ""]) => areHeadings(cell.split(",")));
  const lines = isUnsplit ? splitAtCommas(given) : given;
  /** @type {string[] | undefined} */
  let headings;
  const lacking = (/** @type {string[]} */ names) =>
    names.filter((name) => !headings?.includes(folded(name)));
  const rows = lines.flatMap((cells, at) => {
    if (!areHeadings(cells)) return headings ? rowIn(cells, headings, at + 1) : [];
    headings = cells.map(folded);
    const missing = lacking(NEEDED).map((name) => `“${name}”`);
    if (missing.length) throw new DamagedAnswers(`it has lost its column ${listInWords(missing)}`);
    return [];
  });
  if (!headings) throw new NoAnswers();
  if (!rows.length) throw new DamagedAnswers("it has headings and no rows");
  return { rows, lacks: lacking(USED) };
}

/** None for a line with no question, such as one of totals.
 * @param {string[]} cells @param {string[]} headings @param {number} line @returns {Row[]} */
function rowIn(cells, headings, line) {
  const whole = (/** @type {string} */ key) => unescaped(cells[headings.indexOf(key)] ?? "");
  const text = (/** @type {string} */ key) => whole(key).replace(/\s+/g, " ").trim().normalize();
  /** @template Value @param {string} key @param {Value | undefined} value */
  function checked(key, value) {
    if (value !== undefined) return value;
    const heading = HEADINGS.find((one) => folded(one) === key);
    throw new DamagedAnswers(`its row ${line} has “${text(key).slice(0, 30)}” under “${heading}”`);
  }
  if (!text("question") && !(text("step") && text("right"))) return [];
  if (!text("attempts") || !text("right")) cutShort(line);
  const flag = (/** @type {string} */ key) => checked(key, FLAGS.get(text(key).toLowerCase()));
  const count = (/** @type {string} */ key) => {
    const number = Number(plainNumber(text(key).normalize("NFKC")));
    return Number.isSafeInteger(number) && number >= 0 ? number : undefined;
  };
  const attempts = checked("attempts", count("attempts"));
  const row = {
    ...{ name: text("name"), browser: text("browserid"), deck: text("deck") },
    ...{ step: count("step") ?? 0, stepName: text("stepname") },
    ...{ question: text("question"), first: text("firstanswer"), last: text("lastanswer") },
    ...{ attempts, isRight: flag("right") && attempts > 0, isShown: flag("answershown") },
    ...{ time: text("timeutc"), code: text("code") && whole("code") },
    mistakes: whole("mistakes")
      .split("\n")
      .flatMap((one) => one.trim() || []),
  };
  return [row];
}

/** @param {Row} row */
export const isAnswered = (row) => row.attempts > 0 || row.isShown;

/** As the page writes it, where a spreadsheet wrote 0,25 or 25.00 %. Other text stays as it is.
 * @param {string} written */
export function plainNumber(written) {
  const [, bound, digits, sign] =
    /^'?([<>]?)([+−-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?)\s?(%?)$/i.exec(written) ?? [];
  if (!digits) return written;
  return bound + typableNumber(Number(digits.replace(",", ".").replace("−", "-")), 12) + sign;
}

/** Null unless it is one. A file that is not Unicode has lost its minus signs. @param {string} written */
export function placeIn(written) {
  const values = /^at \(?(.+?)\)?$/.exec(written.replace(/[?_](?=\d)/g, "-"))?.[1].split(", ");
  try {
    return values && values.length < 3 ? values.map((one) => readNumber(one).value) : null;
  } catch {
    return null;
  }
}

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
