// What a student has answered, kept in the browser. Each question has an item of its own, which is
// read afresh every time, so two tabs never undo each other's answers.

import { flag, integer, list, nullable, number, record, text } from "../lib/validators.js";
import { MOST_SCENES } from "../scene/deck.js";
import { LONGEST_PARAGRAPH } from "../scene/slide.js";
import { changed, showError } from "../state/state.js";
import { keysOf } from "./question-keys.js";

/** @import {Validator} from "../lib/validators.js" */
/** @import {Deck} from "../scene/deck.js" */
/** @import {Scene} from "../scene/format.js" */
/** `first` and `last` are answers in words, and `place` is the last one if it was a place.
 * @typedef {{first: string, last: string, place: number[] | null, attempts: number, isRight: boolean,
 *   isShown: boolean, time: number}} Entry */
/** A deck's questions, without their answers. `key` is that of a question's entry.
 * @typedef {{title: string, questions: {step: number, name: string, text: string, key: string}[]}} Outline */

export const PREFIX = "boundary-lab-progress:";
const NOT_KEPT =
  "This browser cannot keep your answers: its storage is blocked or full. Download them before you close the page.";

/** @type {Entry} */
const UNTRIED = {
  ...{ first: "", last: "", place: null },
  ...{ attempts: 0, isRight: false, isShown: false, time: 0 },
};

const words = text(2 * LONGEST_PARAGRAPH);
const whole = integer(0, Number.MAX_SAFE_INTEGER);
const entryValidator = record({
  ...{ first: words, last: words, place: nullable(list(number(-Infinity, Infinity), 1, 2)) },
  ...{ attempts: whole, isRight: flag, isShown: flag, time: whole },
});
const outlineValidator = record({
  title: words,
  questions: list(record({ step: whole, name: words, text: words, key: words }), 0, MOST_SCENES),
});

/** What is not in the storage, and lasts as long as the page. @type {Map<string, string>} */
const unsaved = new Map();
let isTold = false;
/** In Share's preview of an embed, an author meets the questions as a new student would. */
const isPreview = globalThis.location?.search === "?preview";

/** Null if there is none, or if it is damaged. @param {string} key @param {Validator} validate */
function read(key, validate) {
  try {
    const json = unsaved.get(key) ?? (isPreview ? "" : localStorage.getItem(PREFIX + key));
    return json ? validate(JSON.parse(json), key) : null;
  } catch {
    return null;
  }
}

/** Whether it was kept. Null removes it. @param {string} key @param {unknown} value */
function write(key, value) {
  const json = value === null ? "" : JSON.stringify(value);
  if (isPreview) {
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
export const entryOf = (key) => read(key, entryValidator) ?? UNTRIED;

/** Whether its answer is out, so that no more attempts count. @param {Entry} entry */
export const isFinished = ({ isRight, isShown }) => isRight || isShown;

/** @param {string} key @param {Entry} entry */
function keep(key, entry) {
  if (!write(key, { ...entry, time: Date.now() }) && !isTold) {
    isTold = true;
    showError(NOT_KEPT);
  }
  changed();
}

/** @param {string} key @param {{text: string, place?: number[] | null, isRight: boolean}} attempt
 * @param {boolean} wasOpen whether it was given before the answer was shown, and only marked after */
export function recordAttempt(key, { text, place = null, isRight }, wasOpen = false) {
  const old = entryOf(key);
  if (old.isRight || (old.isShown && !wasOpen)) return;
  const first = old.attempts ? old.first : text;
  keep(key, { ...old, first, last: text, place, isRight, attempts: old.attempts + 1 });
}

/** @param {string} key */
export function recordShown(key) {
  const old = entryOf(key);
  if (!isFinished(old)) keep(key, { ...old, isShown: true });
}

/** @param {Outline[]} outlines */
export const keysIn = (outlines) => outlines.flatMap((one) => one.questions.map(({ key }) => key));

/** @param {string[]} keys */
export function forgetAnswers(keys) {
  for (const key of keys) write(key, null);
  changed();
}

/** @param {Deck} deck @returns {Outline} */
export const outlineOf = (deck) => ({
  title: deck.title,
  questions: keysOf(deck).flatMap((key, at) => {
    const { name = "", question } = deck.scenes[at].slide ?? {};
    return key && question ? [{ step: at + 1, name, text: question.text, key }] : [];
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
  keysOf(deck).map((key) => {
    if (!key) return null;
    const { isRight, isShown, attempts } = entryOf(key);
    return isRight ? "right" : isShown ? "shown" : attempts ? "tried" : "open";
  });

/** A question is `done` once it is right or its answer was shown. @param {Outline[]} outlines */
export function tally(outlines) {
  const entries = keysIn(outlines).map(entryOf);
  const done = entries.filter(isFinished).length;
  return {
    questions: entries.length,
    begun: entries.filter((entry) => entry !== UNTRIED).length,
    right: entries.filter(({ isRight }) => isRight).length,
    done,
    isDone: done === entries.length,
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
