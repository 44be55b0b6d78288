// How a class did on each question, and the table of its students.

import { csv, quoted } from "../../exporting/csv.js";
import { typableNumber } from "../../lib/numbers.js";
import { isAnswered, placeIn, plainNumber } from "../marker/read-answers.js";
import { cell, isChoice } from "../marker/write-answers.js";
import { isSameChoice, matched } from "./match-questions.js";
import { studentsOf } from "./students.js";

/** @import {Row} from "../marker/read-answers.js" */
/** @import {HandIn} from "./collect-files.js" */
/** @import {Asked, Paper} from "./match-questions.js" */
/** @import {Student} from "./students.js" */
/** @typedef {keyof typeof OUTCOMES} Outcome */
/** With a row for each student who had it. @typedef {Asked & {rows: Row[]}} Counted */
/** @typedef {{title: string, students: number, questions: Counted[]}} DeckResults */
/** @typedef {{students: Student[], papers: Paper[], decks: DeckResults[]}} Results */
/** A wrong answer or a named mistake, and how many students had it.
 * @typedef {{answer: string, mistake: string, count: number}} Wrong */

export const OUTCOMES = {
  first: "right at once",
  later: "right later",
  shown: "answer shown",
  wrong: "still wrong",
  open: "not answered",
};

/** To be right after seeing the answer is not to have found it. @param {Row} row @returns {Outcome} */
export function outcomeOf({ attempts, isRight, isShown }) {
  if (isShown) return "shown";
  if (isRight) return attempts > 1 ? "later" : "first";
  return attempts ? "wrong" : "open";
}

/** A file of the whole course has rows for every lesson, so a student counts in those that they
 * began. @param {HandIn[]} handIns @returns {Results} */
export function resultsOf(handIns) {
  const { papers: all, scripts } = matched(handIns);
  const students = studentsOf(scripts);
  const takers = all.map(({ questions }) =>
    students.filter(({ rows }) => {
      const own = questions.flatMap((asked) => rows.get(asked) ?? []);
      return own.some(isAnswered) || own.length === rows.size;
    }),
  );
  const decks = all.map(({ title, questions }, at) => ({
    ...{ title, students: takers[at].length },
    questions: questions
      .map((asked) => ({ ...asked, rows: takers[at].flatMap(({ rows }) => rows.get(asked) ?? []) }))
      .filter(({ rows }) => rows.length),
  }));
  const isBegun = (/** @type {unknown} */ _, /** @type {number} */ at) => takers[at].length > 0;
  return { students, papers: all.filter(isBegun), decks: decks.filter(isBegun) };
}

/** A file has only a student's first and last. @param {Row} row */
function answersOf({ first, last, attempts, isRight }) {
  const both = [
    { text: first, isRight: isRight && attempts === 1 },
    { text: last, isRight },
  ];
  return both.slice(Number(first === last)).filter(({ text }) => attempts && text);
}

/** @param {Row[]} rows */
export const placesOf = (rows) =>
  rows.flatMap(answersOf).flatMap(({ text, isRight }) => {
    const place = placeIn(text);
    return place ? { place, isRight } : [];
  });

/** The same for 0.25 and 25%, and for 0.667 and 0.66667.
 * @param {string} answer @param {boolean} isShare */
function meaningOf(answer, isShare) {
  const [value, isPercentage] = [Number(answer.replace(/%$/, "")), answer.endsWith("%")];
  if (Number.isNaN(value)) return String(placeIn(answer) ?? answer);
  const number = isPercentage || (isShare && value > 1) ? value / 100 : value;
  return typableNumber(number, Math.max(3, String(Math.trunc(Math.abs(number))).length));
}

/** @template Item @param {Item[]} items */
function commonest(items) {
  const counts = new Map();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return items.reduce((best, item) => (counts.get(item) > counts.get(best) ? item : best));
}

/** The commonest first. The answers that one mistake gives count together.
 * @param {Row[]} rows @param {(answer: string) => string} mistakeOf @param {boolean} isShare
 * @returns {Wrong[]} */
export function wrongsOf(rows, mistakeOf = () => "", isShare = false) {
  /** @type {Map<string, {mistake: string, answers: string[], students: Set<Row>}>} */
  const groups = new Map();
  /** @param {Row} row @param {string} answer @param {string} mistake */
  function add(row, answer, mistake) {
    const choice = isChoice(answer) && [...groups.keys()].find((one) => isSameChoice(one, answer));
    const key = mistake || choice || meaningOf(answer, isShare);
    const group = groups.get(key) ?? { mistake, answers: [], students: new Set() };
    groups.set(key, group);
    group.answers.push(answer);
    group.students.add(row);
  }
  for (const row of rows) {
    for (const mistake of row.mistakes) add(row, "", mistake);
    for (const { text } of answersOf(row).filter(({ isRight }) => !isRight)) {
      const [, named] = /^differs: (.+)/.exec(text) ?? [];
      // The whole name is among the row's mistakes, unless that column was dropped.
      if (named && !row.mistakes.length) add(row, "", named);
      if (!named) add(row, plainNumber(text), mistakeOf(plainNumber(text)));
    }
  }
  return [...groups.values()]
    .map(({ mistake, answers, students }) => ({
      answer: commonest(answers),
      mistake,
      count: students.size,
    }))
    .sort((a, b) => b.count - a.count);
}

/** A row for each student, and a column for each question. @param {Results} results */
export function resultsCsv({ students, papers }) {
  const columns = papers.flatMap(({ title, questions }) =>
    questions.map((asked) => {
      const heading = `${papers.length > 1 ? `${title}, step` : "Step"} ${asked.step}: ${asked.text}`;
      return { asked, heading };
    }),
  );
  const totals = /** @type {const} */ (["first", "later", "shown", "wrong"]);
  const headings = ["student", "files", ...totals.map((one) => OUTCOMES[one])];
  const lines = students.map(({ name, paths, rows }) => {
    const outcomes = columns.map(({ asked }) => {
      const row = rows.get(asked);
      return row && outcomeOf(row);
    });
    return [
      ...[cell(name), quoted(paths.join("\n"))],
      ...totals.map((total) => outcomes.filter((one) => one === total).length),
      ...outcomes.map((one) => (one ? OUTCOMES[one] : "")),
    ];
  });
  return csv([[...headings, ...columns.map(({ heading }) => heading)].map(cell), ...lines]);
}
