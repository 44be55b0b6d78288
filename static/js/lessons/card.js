// The lesson beside the plot, with its question.

import { catalogue } from "../catalogue.js";
import { openLesson } from "../dialogs/lessons.js";
import { h } from "../lib/dom.js";
import { typedNumber } from "../lib/numbers.js";
import { button, iconButton } from "../panels/widgets.js";
import { plots } from "../plot/plots.js";
import { errand } from "../server/errand.js";
import { changed, store, ui } from "../state.js";
import { MEASURES, SHAPES } from "./measures.js";

/** @import {Lesson, Scene} from "../scene/format.js" */

// Enough for an answer that was rounded to two or three digits.
const TOLERANCE = 0.025;
// A threshold of 0 comes out of the search as nearly 0.
const ZERO = 1e-8;
const UNANSWERABLE =
  "The scene as it is now has no such value. Undo your changes, or open the lesson again.";

/** It holds until the scene changes. @type {{text: string, right: boolean} | null} */
let verdict = null;
store.subscribe((change) => {
  if (change === "edit" || change === "load") verdict = null;
});

/** @param {string} text */
function conclude(text, right = false) {
  verdict = { text, right };
  changed();
}

/** @param {string} typed @param {string} form @returns {string | number} */
function readAnswer(typed, form) {
  if (form === "class" || form === "shape") return typed;
  const value = typedNumber(typed.replace(/%\s*$/, ""));
  return typed.includes("%") || (form === "share" && value > 1) ? value / 100 : value;
}

/** @param {string | number} given @param {unknown} right @param {string} form */
const matches = (given, right, form) =>
  typeof given === "number" && typeof right === "number" && form !== "count"
    ? Math.abs(given - right) <= TOLERANCE * Math.abs(right) || (!given && Math.abs(right) < ZERO)
    : given === right;

/** @param {Lesson} lesson @param {string} typed */
function checkAnswer(lesson, typed) {
  const { scene } = store;
  const { form, request, read } = MEASURES[lesson.measure];
  const asked = request(scene, scene.classifiers[ui.plot], plots[0].frame.view);
  if (!asked) return conclude(UNANSWERABLE);
  try {
    const given = readAnswer(typed, form);
    const judge = (/** @type {unknown} */ answer) => {
      const rights = [read(answer, scene.classes[lesson.class].name) ?? []].flat();
      if (!rights.length) conclude(UNANSWERABLE);
      else if (rights.some((right) => matches(given, right, form)))
        conclude(lesson.explanation, true);
      else conclude("Not for the scene as it is now. The panels show the working; try again.");
    };
    errand(asked, judge, conclude);
  } catch (error) {
    conclude(/** @type {Error} */ (error).message);
  }
}

/** @param {Scene} scene @param {Lesson} lesson */
function answerForm(scene, lesson) {
  const { form } = MEASURES[lesson.measure];
  const choices = { class: scene.classes.map((one) => one.name), shape: SHAPES }[String(form)];
  const props = { name: "answer", "aria-label": "Your answer", required: true };
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    checkAnswer(
      lesson,
      String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("answer")),
    );
  };
  const option = (/** @type {string} */ value) => h("option", { value }, value || "Choose…");
  return h(
    "form.row",
    { key: lesson.question, onsubmit },
    choices
      ? h("select", props, ["", ...choices].map(option))
      : h("input", { ...props, type: "text", autocomplete: "off", placeholder: "Your answer" }),
    h("button.primary", null, "Check"),
  );
}

/** @param {Scene} scene */
export function lessonCard(scene) {
  const { lesson } = scene;
  if (!lesson) return null;
  const number = catalogue.lessons.findIndex(({ title }) => title === lesson.title) + 1;
  const next = number > 0 && !ui.embedded && catalogue.lessons[number];
  return [
    h(
      "div.row",
      null,
      h("span.soft", null, number ? `Lesson ${number} of ${catalogue.lessons.length}` : "Lesson"),
      !ui.embedded &&
        iconButton("close", "Close the lesson", () => store.set({ lesson: null }), {
          class: "icon end",
        }),
    ),
    h("h2", null, lesson.title),
    h(
      "div.stack",
      null,
      lesson.text.map((paragraph) => h("p", null, paragraph)),
    ),
    lesson.task && h("p", null, h("strong", null, "Try it. "), lesson.task),
    lesson.question && h("p", null, h("strong", null, "Question. "), lesson.question),
    lesson.question && answerForm(scene, lesson),
    h(
      "p.outcome",
      { role: "status", "data-right": verdict?.right },
      verdict?.right && h("strong", null, "Right. "),
      verdict?.text,
    ),
    next && button(`Next: ${next.title}`, () => openLesson(next.file), { class: "link" }),
  ];
}
