// The course: every lesson with its thumbnail and the student's progress.

import { fetchThumbnails } from "../client/site-files.js";
import { startDeck } from "../lessons/editor/editing.js";
import { lessonProgress } from "../lessons/marker/progress.js";
import { lessonsInOrder, openLesson, units } from "../lessons/player/course.js";
import { courseHandInView } from "../lessons/player/hand-in-view.js";
import { showResults } from "../lessons/results/dialog.js";
import { h } from "../lib/dom.js";
import { miniature } from "../plot/miniature.js";
import { styleOf } from "../plot/styles.js";
import { BLANK } from "../scene/format.js";
import { changed } from "../state/state.js";
import { closeDialog, openDialog } from "../widgets/dialog.js";
import { button, icon } from "../widgets/widgets.js";

/** @typedef {{file: string, title: string}} Lesson */

/** By file, once they have come. @type {Map<string, import("../lib/dom.js").Child>} */
const pictures = new Map();

async function loadPictures() {
  if (pictures.size) return;
  const thumbnails = JSON.parse((await fetchThumbnails()) ?? "{}");
  for (const [file, { scene, map, densities }] of Object.entries(thumbnails)) {
    // A thumbnail holds only the fields that it shows.
    pictures.set(file, [
      miniature({ ...BLANK, ...scene }, map),
      densities && curves(scene, densities),
    ]);
  }
  changed();
}

/** With one feature, regions alone would make every lesson look the same.
 * @param {import("../scene/format.js").Scene} scene
 * @param {Record<string, number[]>} densities each class's heights across the view, up to 100 */
const curves = (scene, densities) =>
  h(
    "svg.densities",
    { viewBox: "0 -20 100 130", preserveAspectRatio: "none", "aria-hidden": true },
    Object.entries(densities).map(([name, heights]) =>
      h("polyline", {
        points: heights.map((y, at) => `${(100 * at) / (heights.length - 1)},${100 - y}`).join(" "),
        stroke: styleOf(scene, name).colour,
      }),
    ),
  );

/** The first that is not done, from the last one that has an answer. @param {Lesson[]} lessons */
function lessonToGoOnWith(lessons) {
  const progress = lessons.map(({ file }) => lessonProgress(file));
  const latest = progress.findLastIndex((one) => one?.done);
  const undone = [...lessons.keys()].filter((at) => !progress[at]?.isDone);
  return lessons[undone.find((at) => at >= latest) ?? undone[0]];
}

/** @param {Lesson} lesson @param {number} number @param {string | false} prompt */
function tile({ file, title }, number, prompt) {
  const progress = lessonProgress(file);
  const isPartWay = progress && !progress.isDone && progress.done > 0;
  const state = progress?.isDone
    ? "Done"
    : isPartWay && `${progress.done} of ${progress.questions} answered`;
  return h(
    "button.lesson-tile",
    { onclick: () => openLesson(file), "aria-current": prompt ? "step" : null, "data-file": file },
    h("span.picture", null, pictures.get(file) ?? icon("book")),
    h(
      "span.words",
      null,
      h("span", null, h("span.soft", null, `${number}. `), h("bdi", null, title)),
      h(
        progress?.isDone ? "small.unseen" : "small",
        null,
        [prompt, state].filter(Boolean).join(" · "),
      ),
    ),
    h(
      "span.tick",
      {
        "data-done": progress?.isDone,
        style: isPartWay && `--share: ${progress.done / progress.questions}`,
      },
      progress?.isDone && icon("tick"),
    ),
  );
}

function makeDeck() {
  closeDialog();
  startDeck();
}

function view() {
  const lessons = lessonsInOrder();
  const next = lessonToGoOnWith(lessons);
  const isBegun = lessons.some(({ file }) => lessonProgress(file)?.done);
  return [
    h(
      "div.row.for-teachers",
      null,
      button([icon("deck"), "Make a deck"], makeDeck),
      button([icon("tick"), "Class results"], showResults),
    ),
    h(
      "div.course",
      null,
      units().map((unit) =>
        h(
          "section",
          null,
          h("h3", null, unit.title),
          unit.lessons.map((lesson) =>
            tile(
              lesson,
              lessons.indexOf(lesson) + 1,
              lesson === next && (isBegun ? "Go on here" : "Start here"),
            ),
          ),
        ),
      ),
    ),
    courseHandInView(),
  ];
}

export function showLessons() {
  openDialog("Lessons", view);
  /** @type {HTMLElement | null} */ (document.querySelector(".course [aria-current]"))?.focus();
  loadPictures();
}
