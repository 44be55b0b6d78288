// What a student has answered, kept in the browser. Each question has an item of its own, which is
// read afresh every time, so two tabs never undo each other's answers.

import { isInNotebook } from "../../lib/framed.js";
import {
  flag,
  integer,
  list,
  nullable,
  number,
  oneOf,
  record,
  text,
} from "../../lib/validators.js";
import { MOST_SCENES } from "../../scene/deck.js";
import { LONGEST_CODE, LONGEST_PARAGRAPH } from "../../scene/slide.js";
import { changed, showError, showNotice } from "../../state/state.js";
import { keysOf, PREVIEW } from "./question-keys.js";

/** @import {Validator} from "../../lib/validators.js" */
/** @import {Deck} from "../../scene/deck.js" */
/** @import {Scene} from "../../scene/format.js" */
/** @typedef {"open" | "tried" | "right" | "shown"} State */
/**
 * The record of a question, which goes on until it is first answered rightly.
 * @typedef {object} Entry
 * @property {string} first answer, in words
 * @property {string} last
 * @property {number[] | null} place the last answer, if it was a place
 * @property {number} attempts
 * @property {boolean} isRight
 * @property {boolean} isShown
 * @property {number} time
 * @property {string[]} wrong the answers that do not count a second time
 * @property {string} about the scene that those were for: see `variantOf`
 * @property {string} rule that `last` was marked by: see `ruleOf`
 * @property {string[]} mistakes those that a check of their code has named, each once
 * @property {string} code as it was last checked
 * @property {State | null} again how it stands, once it has been asked again
 */
/** A deck's questions, without their answers. `key` is that of a question's entry.
 * @typedef {{title: string, questions: {step: number, name: string, text: string, verbatim: boolean,
 *   key: string}[]}} Outline */

export const PREFIX = "boundary-lab-progress:";
export const NOT_KEPT =
  "This browser cannot keep your answers: its storage is blocked or full. Download them before you close the page.";

/** @type {Entry} */
export const UNTRIED = {
  ...{ first: "", last: "", place: null, attempts: 0, isRight: false, isShown: false, time: 0 },
  ...{ wrong: [], about: "", rule: "", mistakes: [], code: "", again: null },
};
const MOST_WRONG = 50;
// Of a Date.
const LATEST_TIME = 8.64e15;

const words = text(2 * LONGEST_PARAGRAPH);
const whole = integer(0, Number.MAX_SAFE_INTEGER);
const entryFields = record(
  {
    ...{ first: words, last: words, place: nullable(list(number(-Infinity, Infinity), 1, 2)) },
    ...{ attempts: whole, isRight: flag, isShown: flag, time: integer(0, LATEST_TIME) },
    ...{ wrong: list(words, 0, MOST_WRONG), about: words, rule: words },
    ...{ mistakes: list(words, 0, MOST_WRONG), code: text(LONGEST_CODE) },
    again: nullable(oneOf(["open", "tried", "right", "shown"])),
  },
  { wrong: undefined, about: "", rule: "", mistakes: [], code: "", again: null },
);

/** An entry from a file or an earlier release lists no wrong answers but its first and last.
 * @type {Validator} */
export function readEntry(value, path) {
  const entry = entryFields(value, path);
  const wrong = [entry.first, entry.last].slice(0, entry.attempts - Number(entry.isRight));
  return { wrong: entry.isRight ? wrong.slice(0, 1) : wrong, ...entry };
}

const outlinedQuestion = record(
  { step: whole, name: words, text: words, verbatim: flag, key: words },
  { verbatim: true }, // as in an earlier release
);
const outlineValidator = record({
  title: words,
  questions: list(outlinedQuestion, 0, MOST_SCENES),
});

/** What is not in the storage, and lasts as long as the page. @type {Map<string, string>} */
const unsaved = new Map();
let isTold = false;
/** In Share's preview of an embed, an author meets the questions as a new student would. */
const isEmbedPreview = globalThis.location?.search === "?preview";

/** @param {string} key */
const isPassing = (key) => isEmbedPreview || key.startsWith(PREVIEW);

/** Null if there is none, or if it is damaged. @param {string} key @param {Validator} validate */
export function read(key, validate) {
  try {
    const json = unsaved.get(key) ?? (isPassing(key) ? "" : localStorage.getItem(PREFIX + key));
    return json ? validate(JSON.parse(json), key) : null;
  } catch {
    return null;
  }
}

/** Whether it was kept. Null removes it. @param {string} key @param {unknown} value */
export function write(key, value) {
  const json = value === null ? "" : JSON.stringify(value);
  if (isPassing(key)) {
    unsaved.set(key, json);
    return true;
  }
  try {
    if (json) localStorage.setItem(PREFIX + key, json);
    else localStorage.removeItem(PREFIX + key);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, json);
    return false;
  }
}

/** @param {string} key @returns {Entry} */
export const entryOf = (key) => read(key, readEntry) ?? UNTRIED;

/** @param {Entry} entry @returns {State} */
export const stateOf = ({ again, isRight, isShown, attempts }) =>
  again ?? (isRight ? "right" : isShown ? "shown" : attempts ? "tried" : "open");

/** Whether its answer is out, so that no more attempts count. @param {Entry} entry */
export const isFinished = (entry) => ["right", "shown"].includes(stateOf(entry));

/** Says so once, if it cannot be kept. @param {string} key @param {unknown} value */
export function keep(key, value) {
  if (write(key, value) || isTold) return;
  isTold = true;
  if (isInNotebook) showNotice("A notebook does not keep your answers, but you can download them.");
  else showError(NOT_KEPT);
}

/** @param {string[]} early @param {string[]} late */
const joined = (early, late) => [...new Set([...early, ...late])].slice(-MOST_WRONG);

/** @param {string} key @param {Entry} entry */
export function keepEntry(key, entry) {
  keep(key, entry);
  changed();
}

/** @param {string} key @param {string} about @returns {string[]} */
export function wrongAnswers(key, about) {
  const entry = entryOf(key);
  return entry.about === about ? entry.wrong : [];
}

/** @param {string} key
 * @param {{text: string, place?: number[] | null, isRight: boolean, about?: string, rule?: string,
 *   mistake?: string | null, code?: string}} attempt
 * @param {boolean} wasOpen whether it was given before the answer was shown, and only marked after */
export function recordAttempt(key, attempt, wasOpen = false) {
  const { text, place = null, isRight, about = "", rule = "", mistake, code = "" } = attempt;
  const [old, known] = [entryOf(key), wrongAnswers(key, about)];
  const state = stateOf(old);
  if (state === "right" || (state === "shown" && !wasOpen)) return;
  if (!isRight && known.includes(text)) return;
  const first = old.attempts ? old.first : text;
  const counted = {
    first,
    last: text,
    isRight,
    rule,
    code,
    mistakes: joined(old.mistakes, mistake ? [mistake] : []),
    attempts: old.attempts + 1,
    time: Date.now(),
  };
  keepEntry(key, {
    ...old,
    ...(!old.isRight && counted),
    ...{ place, about, wrong: isRight ? known : [...known, text].slice(-MOST_WRONG) },
    again: old.again && (isRight ? "right" : state === "shown" ? state : "tried"),
  });
}

/** @param {string} key */
export function recordShown(key) {
  const old = entryOf(key);
  if (isFinished(old)) return;
  const counted = !old.isRight && { isShown: true, time: Date.now() };
  keepEntry(key, { ...old, ...counted, again: old.again && "shown" });
}

/** Joins a record from a file or another tab to this browser's. Joining it again changes nothing.
 * @param {string} key @param {Entry} other */
export function mergeEntry(key, other) {
  const own = entryOf(key);
  if (own === UNTRIED) return keepEntry(key, other);
  // A file has its times to the second.
  const [early, late] = other.time + 1000 <= own.time ? [other, own] : [own, other];
  // A right answer ends a record, unless its mark was taken back and the student was right later.
  const isCarriedOn = late.isRight && late.first === early.first && late.attempts > early.attempts;
  if (early.isRight && !isCarriedOn) return keepEntry(key, early);
  const isShown = early.isShown || late.isShown;
  const mistakes = joined(early.mistakes, late.mistakes);
  // One that begins with another answer was begun afresh, and is not the earlier one carried on.
  const isAfresh = early.attempts > 0 && late.attempts > 0 && early.first !== late.first;
  if (isAfresh && Math.abs(own.time - other.time) >= 1000) {
    const wrong = joined(early.wrong, late.wrong);
    const attempts = early.attempts + late.attempts;
    return keepEntry(key, { ...late, first: early.first, attempts, wrong, isShown, mistakes });
  }
  const further = late.isRight || late.attempts >= early.attempts ? late : early;
  keepEntry(key, { ...further, isShown, mistakes });
}

/** @param {Outline[]} outlines */
export const keysIn = (outlines) => outlines.flatMap((one) => one.questions.map(({ key }) => key));

/** They are open again, and their records stay. @param {string[]} keys */
export function reopenQuestions(keys) {
  for (const key of keys) {
    const old = entryOf(key);
    if (old !== UNTRIED) keepEntry(key, { ...old, place: null, wrong: [], again: "open" });
  }
}

/** @param {string[]} keys */
export function forgetAnswers(keys) {
  for (const key of keys) write(key, null);
  changed();
}

/** @param {Deck} deck @returns {Outline} */
export const outlineOf = (deck) => ({
  title: deck.title,
  questions: keysOf(deck).flatMap((key, at) => {
    const { name = "", question, verbatim = false } = deck.scenes[at].slide ?? {};
    return key && question ? [{ step: at + 1, name, text: question.text, verbatim, key }] : [];
  }),
});

/** So that the course can tick a lesson without fetching it. @param {string} file @param {Deck} deck */
export function rememberLesson(file, deck) {
  write(`lesson:${file}`, outlineOf(deck));
}

/** As it was last opened; null if it never was. @param {string} file @returns {Outline | null} */
export const lessonOutline = (file) => read(`lesson:${file}`, outlineValidator);

/** For each scene; null where it asks nothing. @param {Deck} deck */
export const stepProgress = (deck) =>
  keysOf(deck).map((key) => (key ? stateOf(entryOf(key)) : null));

/** The positions of the scenes whose questions are still to be answered. @param {Deck} deck */
export const stepsLeft = (deck) =>
  keysOf(deck).flatMap((key, at) => (key && !isFinished(entryOf(key)) ? at : []));

/** A question is `done` once it is right or its answer was shown, and `begun` if it has a record.
 * @param {Outline[]} outlines */
export function tally(outlines) {
  const entries = keysIn(outlines).map(entryOf);
  const done = entries.filter(isFinished).length;
  return {
    questions: entries.length,
    begun: entries.filter((entry) => entry !== UNTRIED).length,
    right: entries.filter((entry) => stateOf(entry) === "right").length,
    done,
    isDone: done === entries.length,
    isAgain: entries.some(({ again }) => again),
  };
}

/** @param {Deck} deck */
export const deckProgress = (deck) => tally([outlineOf(deck)]);

/** Null if it was never opened. @param {string} file */
export function lessonProgress(file) {
  const outline = lessonOutline(file);
  return outline && tally([outline]);
}

/** @returns {string} */
export const studentName = () => read("name", words) ?? "";

/** @param {string} name */
export function setStudentName(name) {
  write("name", name || null);
}
