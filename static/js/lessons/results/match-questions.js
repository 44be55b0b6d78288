// Tells which rows of different files are for the same deck and the same question. Their words may
// differ: an earlier release wrote LaTeX, and a spreadsheet may have lost letters.

/** @import {Row} from "../marker/read-answers.js" */
/** @import {HandIn} from "./collect-files.js" */
/** `turn` tells apart a deck's questions with the same words. Unless it `isExact`, no file has the
 * words that the page would write now.
 * @typedef {{step: number, name: string, text: string, turn: number, isExact: boolean}} Asked */
/** @typedef {{title: string, questions: Asked[]}} Paper a deck, as the files tell of it */
/** @typedef {{path: string, name: string, browser: string, rows: Map<Asked, Row>}} Script */

const NO_TITLE = "A deck with no title";
const LEAST_SHARED = 0.7;

/** @param {string} text */
const hasLatex = (text) => /\$\S.*\$|\\\$/.test(text);

/** Those that LaTeX and lost letters leave alone. @param {string} text */
const wordsOf = (text) => new Set(text.replace(/\$.*?\$/g, " ").match(/[a-z]{3,}/gi));

/** @param {string} a @param {string} b */
export function resembles(a, b) {
  const [few, many] = [wordsOf(a), wordsOf(b)].sort((x, y) => x.size - y.size);
  return [...few].filter((word) => many.has(word)).length >= LEAST_SHARED * few.size;
}

/** Whether two are one choice, of which either may have LaTeX or have lost letters.
 * @param {string} a @param {string} b each with its letter */
export const isSameChoice = (a, b) =>
  a === b || (a[0] === b[0] && /[^ -~]|[$?]/.test(a + b) && resembles(a, b));

/** @param {string} text */
const isBeyondAscii = (text) => /\P{ASCII}/u.test(text);

/** @param {string} title */
const asciiOf = (title) => title.replace(/[^\da-z]/gi, "");

/** @param {Paper[]} papers @param {Row} row @param {boolean} isExact */
function paperOf(papers, { deck, question }, isExact) {
  const alike = deck
    ? papers.filter(
        ({ title }) => !isExact && isBeyondAscii(title) && asciiOf(title) === asciiOf(deck),
      )
    : papers.filter(({ questions }) => questions.some(({ text }) => text === question));
  const title = deck || NO_TITLE;
  const known = papers.find((one) => one.title === title) ?? (alike.length === 1 && alike[0]);
  if (!known) papers.push({ title, questions: [] });
  return known || papers[papers.length - 1];
}

/** @param {Paper} paper @param {Row} row @param {boolean} isExact of its file
 * @param {Map<Asked, Row>} taken by the student's other rows */
function askedOf({ questions }, row, isExact, taken) {
  const { step, stepName, question: text } = row;
  const namesakes = questions.filter((one) => one.text === text);
  const mayDiffer = (/** @type {Asked} */ one) =>
    (!isExact && isBeyondAscii(one.text)) || hasLatex(one.text) !== hasLatex(text);
  const known =
    // A row that a file has twice is not another question.
    namesakes.find((one) => step && taken.get(one)?.step === step) ??
    namesakes.find((one) => !taken.has(one)) ??
    questions.find(
      (one) => one.step === step && !taken.has(one) && mayDiffer(one) && resembles(one.text, text),
    );
  const turn = namesakes.length;
  if (!known) questions.push({ step, name: stepName, text, turn, isExact });
  return known ?? questions[questions.length - 1];
}

/** The decks in some files, and each student's part of each file.
 * @param {HandIn[]} handIns @returns {{papers: Paper[], scripts: Script[]}} */
export function matched(handIns) {
  /** @type {Paper[]} */
  const papers = [];
  // The best files name the questions.
  const flaws = new Map(
    handIns.map((one) => {
      const isOld = one.rows.some(({ question }) => hasLatex(question));
      return [one, 4 * one.lacks.length + 2 * Number(!one.isExact) + Number(isOld)];
    }),
  );
  const inOrder = handIns.toSorted(
    (a, b) => Number(flaws.get(a)) - Number(flaws.get(b)) || (a.path < b.path ? -1 : 1),
  );
  const scripts = inOrder.flatMap(({ path, rows, isExact }) => {
    /** @type {Map<string, Script>} */
    const own = new Map();
    for (const row of filledDown(rows).sort((a, b) => a.step - b.step)) {
      const { name, browser } = row;
      const script = own.get(`${name}\n${browser}`) ?? { path, name, browser, rows: new Map() };
      own.set(`${name}\n${browser}`, script);
      const paper = paperOf(papers, row, isExact);
      script.rows.set(askedOf(paper, row, isExact, script.rows), row);
    }
    return [...own.values()];
  });
  for (const { questions } of papers) questions.sort((a, b) => a.step - b.step);
  return { papers, scripts };
}

/** A name that was typed into one row of a file is for them all. @param {Row[]} rows */
function filledDown(rows) {
  const names = new Map(rows.flatMap(({ browser, name }) => (name ? [[browser, name]] : [])));
  return rows.map((row) => (row.name ? row : { ...row, name: names.get(row.browser) ?? "" }));
}
