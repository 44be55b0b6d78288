// The lesson beside the plot, with its question.

import { catalogue } from "../catalogue.js";
import { openLesson } from "../dialogs/lessons.js";
import { h } from "../lib/dom.js";
import { same } from "../lib/values.js";
import { button, iconButton } from "../panels/widgets.js";
import { changed, store, ui } from "../state.js";
import { askForAnswers, matches, readAnswer } from "./judging.js";
import { MEASURES, SHAPES } from "./measures.js";

/** @import {Lesson, Scene} from "../scene/format.js" */

const UNANSWERABLE =
  "The scene as it is now has no such value. Undo your changes, or open the lesson again.";

const WRONG = "Not yet. Set the scene as the question says, follow the working, and try again.";
const WRONG_FOR_OTHER_POINTS =
  "Not for these points: they have changed since the lesson opened. Undo that, or work from the points as they are, and try again.";

/** The scene that the lesson came with. */
let opened = store.scene;
/** It holds until the scene changes. @type {{text: string, right: boolean} | null} */
let verdict = null;
store.subscribe((change) => {
  if (change === "edit" || change === "load") verdict = null;
  if (store.scene.lesson?.question !== opened.lesson?.question) opened = store.scene;
});

/** @param {Scene} scene */
const pointsOf = ({ points, labels, held }) => [points, labels, held];

/** @param {string} text */
function conclude(text, right = false) {
  verdict = { text, right };
  changed();
}

/** @param {Lesson} lesson @param {string} typed */
function checkAnswer(lesson, typed) {
  const { form } = MEASURES[lesson.measure];
  try {
    const given = readAnswer(typed, form);
    const judge = (/** @type {unknown[]} */ rights) => {
      if (!rights.length) conclude(UNANSWERABLE);
      else if (rights.some((right) => matches(given, right, form)))
        conclude(lesson.explanation, true);
      else conclude(same(pointsOf(store.scene), pointsOf(opened)) ? WRONG : WRONG_FOR_OTHER_POINTS);
    };
    askForAnswers(lesson, judge, conclude);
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
