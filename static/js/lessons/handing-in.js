// How a student has done, their answers as a file, and starting again.

import { fetchLesson } from "../engine/site-files.js";
import { download } from "../exporting/download.js";
import { control, h } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { Unreadable } from "../lib/validators.js";
import { catalogue, limits } from "../scene/catalogue.js";
import { parseScene } from "../scene/read.js";
import { changed, showError, store } from "../state/state.js";
import { lengthLimit } from "../widgets/length-limit.js";
import { button } from "../widgets/widgets.js";
import { startAfresh } from "./answering.js";
import { answersCsv } from "./answers-csv.js";
import {
  forgetAnswers,
  keysIn,
  lessonOutline,
  outlineOf,
  setStudentName,
  studentName,
  tally,
} from "./progress.js";

/** @import {Deck} from "../scene/deck.js" */
/** @import {Outline} from "./progress.js" */

const COURSE = "Boundary Lab course";

/** The title of what the student is asked about starting again. @type {string | null} */
let confirming = null;
let isFetching = false;

store.subscribe((change) => {
  if (change === "load") confirming = null;
});

/** @param {string | null} title */
function askToConfirm(title) {
  confirming = title;
  changed();
}

/** @param {string} title @param {Outline[]} outlines */
function save(title, outlines) {
  const name = studentName().trim();
  const file = [title.slice(0, 60), name.slice(0, 40), "answers"].filter(Boolean).join(" - ");
  download(answersCsv(outlines, name), `${file}.csv`);
}

/** Every question gets a row, so a lesson that was never opened is fetched. */
async function saveCourse() {
  if (isFetching) return;
  isFetching = true;
  changed();
  try {
    save(COURSE, await Promise.all(catalogue.lessons.map(({ file }) => fetchedOutline(file))));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    save(COURSE, openedLessons());
    showError(`The file lists only the lessons that you have opened: ${error.message}.`);
  } finally {
    isFetching = false;
    changed();
  }
}

/** @param {string} file */
async function fetchedOutline(file) {
  const known = lessonOutline(file);
  if (known) return known;
  const text = await fetchLesson(file);
  const deck = text && parseScene(text).deck;
  if (!deck) throw new Unreadable("the server cannot be reached");
  return outlineOf(deck);
}

const openedLessons = () => catalogue.lessons.flatMap(({ file }) => lessonOutline(file) ?? []);

/** @param {string} title @param {Outline[]} outlines @param {string} score @param {() => void} saveFile */
function view(title, outlines, score, saveFile) {
  const nameField = h("input", {
    ...{ type: "text", "aria-label": "Your name", placeholder: "Your name (optional)" },
    ...{ autocomplete: "name", ...lengthLimit(limits.nameLength), value: studentName() },
    // At every key, since a tap on a button does not leave a field on every phone.
    oninput: (/** @type {Event} */ event) => setStudentName(control(event).value.toWellFormed()),
  });
  const saveButton = button("Download as CSV", saveFile, {
    "aria-busy": isFetching,
    "data-once": true,
  });
  return h(
    "section.hand-in",
    { "aria-label": "Your answers" },
    h("p", null, h("strong", null, "Your answers. "), score),
    h("div.row.wrap", null, nameField, saveButton),
    startAgain(title, outlines),
  );
}

/** @param {string} title @param {Outline[]} outlines */
function startAgain(title, outlines) {
  const { begun } = tally(outlines);
  if (!begun) return null;
  const erase = () => {
    confirming = null;
    forgetAnswers(keysIn(outlines));
    startAfresh();
  };
  // The first button stays in its place, so that it keeps the focus.
  const parts =
    confirming === title
      ? [
          h("p", { role: "alert" }, `Erase what you did on ${counted(begun, "question")}?`),
          button("Keep it", () => askToConfirm(null)),
          button("Erase it", erase, { class: "erase" }),
        ]
      : [null, button("Start again", () => askToConfirm(title), { class: "link" })];
  return h("div.row.wrap", null, parts);
}

/** Null if it asks nothing. @param {Deck} deck */
export function handInView(deck) {
  const outlines = [outlineOf(deck)];
  const { questions, right, done } = tally(outlines);
  if (!questions || deck.isEditing) return null;
  const rest = [
    done > right && `${done - right} shown`,
    done < questions && `${questions - done} to do`,
  ];
  const score = `${[`${right} of ${questions} right`, ...rest.filter(Boolean)].join(", ")}.`;
  return view(deck.title, outlines, score, () => save(deck.title, outlines));
}

/** Null until a question of the course has been tried. */
export function courseHandInView() {
  const outlines = openedLessons();
  const { begun, right } = tally(outlines);
  const finished = outlines.filter((one) => tally([one]).isDone).length;
  const score = `${finished} of ${counted(catalogue.lessons.length, "lesson")} done, and ${counted(right, "question")} right.`;
  return begun ? view(COURSE, outlines, score, saveCourse) : null;
}
