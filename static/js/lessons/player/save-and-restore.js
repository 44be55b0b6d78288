// Saves a student's answers as a file, and restores them from one. Both first bring the marks up to
// date with the deck.

import { download } from "../../exporting/files.js";
import { chooseFiles } from "../../lib/dom.js";
import { counted } from "../../lib/numbers.js";
import { text, Unreadable } from "../../lib/validators.js";
import { listInWords } from "../../lib/words.js";
import { catalogue, limits } from "../../scene/catalogue.js";
import { fetchFormulas, fetchQuestionFormulas, plainProse } from "../../state/formulas.js";
import { changed, showError, showNotice, store, ui } from "../../state/state.js";
import { markAgain } from "../marker/outdated-marks.js";
import {
  entryOf,
  keep,
  keysIn,
  lessonOutline,
  mergeEntry,
  outlineOf,
  read,
  rememberLesson,
  setStudentName,
  studentName,
  UNTRIED,
} from "../marker/progress.js";
import { entriesFor, isAnswered, readAnswers } from "../marker/read-answers.js";
import { answersCsv } from "../marker/write-answers.js";
import { startAfresh } from "./attempts.js";
import { fetchDeck } from "./course.js";

/** @import {Deck} from "../../scene/deck.js" */
/** @import {Row} from "../marker/read-answers.js" */
/** @import {Outline} from "../marker/progress.js" */

const COURSE = "Boundary Lab course";
// A student must be able to hand in while the server is away.
const PATIENCE_MS = 15_000;
// With no digit and no vowel, a spreadsheet reads it as no number, date or word.
const ID_LETTERS = "BCDFGHJKLMNPQRSTVWXZ";
const ID_LENGTH = 6;

export let isSaving = false;

/** Random, so that no two students' files have one name. @returns {string} */
function browserId() {
  const random = () => ID_LETTERS[Math.floor(Math.random() * ID_LETTERS.length)];
  const id =
    read("browser", text(ID_LENGTH, 1)) ?? Array.from({ length: ID_LENGTH }, random).join("");
  keep("browser", id);
  return id;
}

/** For the next student at this computer. */
export const forgetBrowserId = () => keep("browser", null);

/** Whether it was done in time. @param {Promise<unknown>} work */
const isInTime = (work) =>
  Promise.race([
    work.then(() => true),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, false)),
  ]);

/** @param {Deck} deck */
async function updateMarks(deck) {
  const steps = await markAgain(deck);
  if (!steps.length) return;
  startAfresh();
  const where = `${steps.length > 1 ? "steps" : "step"} ${listInWords(steps.map(String))}`;
  showNotice(
    `The marking of “${deck.title}” has been corrected. Your mark has changed in ${where}.`,
  );
}

/** @type {unknown} */
let played;

store.subscribe(() => {
  const { deck } = store.settled;
  if (!deck || deck.isEditing || deck.scenes === played) return;
  played = deck.scenes;
  queueMicrotask(() => updateMarks(deck));
});

/** The lessons in the list, each with its deck if that can be fetched and read. */
const fetchCourse = () =>
  Promise.all(catalogue.lessons.map(async ({ file }) => ({ file, deck: await fetchDeck(file) })));

/** @param {string} title @param {Outline[]} outlines @param {Deck[]} decks those of them at hand */
async function save(title, outlines, decks) {
  const texts = [outlines, keysIn(outlines).map(entryOf)];
  const marking = decks.reduce(
    (done, deck) => done.then(() => updateMarks(deck)),
    Promise.resolve(),
  );
  const isWhole = await isInTime(Promise.all([marking, fetchFormulas(texts)]));
  const name = studentName().trim();
  const file = [title.slice(0, 60), name.slice(0, 40), browserId(), "answers"].filter(Boolean);
  download(answersCsv(outlines, name, plainProse, browserId()), `${file.join(" - ")}.csv`);
  if (isWhole) return;
  showError(
    "The server has not answered, so the file may have old marks or formulas in LaTeX. Download it again later.",
  );
}

/** Every question gets a row, also in a lesson that was never opened. */
async function saveCourse() {
  const course = await fetchCourse();
  const outlines = course.flatMap(
    ({ file, deck }) => lessonOutline(file) ?? (deck ? outlineOf(deck) : []),
  );
  await save(
    COURSE,
    outlines,
    course.flatMap(({ deck }) => deck ?? []),
  );
  const missing = course.length - outlines.length;
  if (missing)
    showError(
      `The file lacks ${counted(missing, "lesson")} that you have not opened, and that cannot be fetched.`,
    );
}

/** @param {Deck | null} deck null for the whole course */
export async function saveAnswers(deck) {
  if (isSaving) return;
  isSaving = true;
  changed();
  try {
    await (deck ? save(deck.title, [outlineOf(deck)], [deck]) : saveCourse());
  } finally {
    isSaving = false;
    changed();
  }
}

/** Into the deck on screen, and into the lessons in the list. Throws `Unreadable`.
 * @param {Row[]} rows */
async function restore(rows) {
  const students = new Set(rows.flatMap(({ name }) => name || []));
  if (students.size > 1) throw new Unreadable(`it holds the answers of ${students.size} students`);
  const answered = rows.filter(isAnswered);
  if (!answered.length) throw new Unreadable("it holds no answers");
  const { deck: open } = store.settled;
  const own = open && !open.isEditing ? [{ file: "", deck: open }] : [];
  const lessons = ui.embedded ? [] : await fetchCourse();
  const others = lessons.filter(({ deck }) => deck?.title !== own[0]?.deck.title);
  const decks = [...own, ...others].flatMap(({ file, deck }) => (deck ? { file, deck } : []));
  const fetching = fetchQuestionFormulas(decks.map(({ deck }) => deck));
  if (!(await isInTime(fetching))) throw new Unreadable("the server has not answered");
  // All are read before any is kept.
  const found = decks.map((one) => ({ ...one, entries: entriesFor(rows, one.deck, plainProse) }));
  const entries = new Map(found.flatMap((one) => one.entries));
  if (!entries.size) {
    throw new Unreadable(`its answers are for “${answered[0].deck}”, and fit no question here`);
  }
  const join = async () => {
    for (const [key, entry] of entries) mergeEntry(key, entry);
    for (const one of found) if (one.file && one.entries.length) rememberLesson(one.file, one.deck);
    if (!studentName()) setStudentName(rows[0].name.slice(0, limits.nameLength).toWellFormed());
    startAfresh();
    const left = answered.length - entries.size;
    const rest = left > 0 ? ` The file has ${left} more, for other questions than these.` : "";
    showNotice(`Restored ${counted(entries.size, "answer")}.${rest}`);
    if (own.length) await updateMarks(own[0].deck);
  };
  const [{ name, browser }] = rows;
  const isOwn = name && studentName() ? name === studentName().trim() : browser === browserId();
  const mine = [...entries.keys()].filter((key) => entryOf(key) !== UNTRIED).length;
  if (isOwn || !mine) return join();
  showError(
    `This file is ${name ? `${name}’s` : "from another browser"}, and you have answered ${mine} of its questions here. Joining the two cannot be undone.`,
    { label: "It is mine: join them", run: join },
  );
}

/** @param {string} name of the file @param {() => Promise<{rows: Row[]}>} open */
export async function restoreAnswers(name, open) {
  try {
    await restore((await open()).rows);
  } catch (error) {
    if (!(error instanceof Unreadable || error instanceof DOMException)) throw error;
    showError(`“${name}” cannot be restored: ${error.message}. Nothing was changed.`);
  }
}

export const chooseAnswersFile = () =>
  chooseFiles(([file]) => restoreAnswers(file.name, () => readAnswers(file)));
