// The form in which an author sets a scene's question.

import { h } from "../../lib/dom.js";
import { describeClassifier } from "../../scene/classifiers.js";
import { checkTakes, hasCode, referenceOf } from "../../scene/code.js";
import { MOST_CHOICES } from "../../scene/slide.js";
import { store } from "../../state/state.js";
import { proseField } from "../../widgets/prose-field.js";
import {
  button,
  checkbox,
  hint,
  iconButton,
  menu,
  segments,
  select,
} from "../../widgets/widgets.js";
import { letterOf } from "../marker/answer-words.js";
import { MEASURES, measureOf } from "../marker/measures.js";
import { withSettings } from "../marker/question-scene.js";
import { classMenu, editQuestion, setChoice, setFields, valueField } from "./question-fields.js";
import { hintFields } from "./question-hints.js";
import {
  BLANK_CHOICE,
  changedTo,
  kindOf,
  newQuestion,
  sourceOf,
  sourcesFor,
} from "./question-kinds.js";
import { questionReport } from "./question-report.js";
import { settingsFields } from "./question-settings.js";

/** @import {Scene} from "../../scene/format.js" */
/** @import {CodeTask, Question} from "../../scene/slide.js" */
/** @import {Kind, Source} from "./question-kinds.js" */

const KIND_TITLES = {
  number: "Number",
  choice: "Choice",
  place: "Place",
  goal: "Goal",
  code: "Code",
};

/** @param {Question | null} question */
function setQuestion(question) {
  const { slide } = store.scene;
  if (slide) store.set({ slide: { ...slide, question } });
}

/** @param {Kind} kind @param {Source} [source] */
function changeKind(kind, source) {
  const { scene } = store;
  if (scene.slide?.question) setQuestion(changedTo(scene, scene.slide.question, kind, source));
}

/** @param {Scene} scene */
export function questionForm(scene) {
  const question = scene.slide?.question;
  if (!question) {
    const add = () => setQuestion(newQuestion(store.scene));
    return button("Add a question", add, { "data-once": true });
  }
  const kind = kindOf(question);
  const setKind = (/** @type {string} */ next) => changeKind(/** @type {Kind} */ (next));
  return h(
    "div.stack.question-form",
    { key: `question ${scene.deck?.at}` },
    proseField("Question", question.text, (text) => setFields({ text }), {
      placeholder: "Students see no question until it has its words.",
    }),
    segments("Kind of question", kind, Object.entries(KIND_TITLES), setKind),
    question.code ? codeFields(scene, question.code) : sourceFields(scene, question, kind),
    question.choices.length > 0 && choiceFields(question),
    kind === "goal" && goalFields(question),
    !question.code && questionReport(scene, question),
    proseField("Shown with the answer", question.explanation, (explanation) =>
      setFields({ explanation }),
    ),
    question.code
      ? proseField("Hint", question.hint, (to) => setFields({ hint: to }))
      : [kind !== "goal" && hintFields(scene, question), settingsFields(question, kind)],
    button("Remove the question", () => setQuestion(null), { class: "link", "data-once": true }),
  );
}

/** Where the answer comes from: the model, or the author.
 * @param {Scene} scene @param {Question} question @param {Kind} kind */
function sourceFields(scene, question, kind) {
  const measure = measureOf(question);
  const source = sourceOf(question);
  const offered = sourcesFor(kind === "goal" ? scene : withSettings(scene, question.given), kind);
  const stored = kind === "choice" ? "One of my choices" : "A number that I give";
  /** The present one stays, even if the scene can no longer give it. @type {[string, string][]} */
  const sources = [...new Set([...offered, source])].map((name) => [
    name,
    name === "stored" ? stored : MEASURES[name].title,
  ]);
  const setSource = (/** @type {string} */ next) => changeKind(kind, /** @type {Source} */ (next));
  const label = kind === "goal" ? "The goal is about" : "The answer is";
  return [
    h("label.stack", null, h("span.soft", null, label), menu(label, source, sources, setSource)),
    measure?.ofClass &&
      classMenu("Of class", scene, question.class, (to) => setFields({ class: to })),
    kind === "number" &&
      !measure &&
      valueField("The number", question.value, question, (value) =>
        setFields({ value: value ?? 0 }),
      ),
  ];
}

/** @param {Question} question */
function choiceFields({ choices }) {
  const rows = choices.map(({ text, right }, at) => {
    const letter = letterOf(at);
    const remove = () => editQuestion((old) => ({ choices: old.choices.toSpliced(at, 1) }));
    return h(
      "div.choice-field",
      null,
      proseField(`Choice ${letter}`, text, (to) => setChoice(at, { text: to }), { rows: 1 }),
      h(
        "div.row",
        null,
        checkbox(`${letter} is right`, right, (to) => setChoice(at, { right: to })),
        choices.length > 2 &&
          iconButton("close", `Remove choice ${letter}`, remove, { class: "icon end" }),
      ),
    );
  });
  const add = () => editQuestion((old) => ({ choices: [...old.choices, BLANK_CHOICE] }));
  return [rows, choices.length < MOST_CHOICES && button("Add a choice", add, { class: "link" })];
}

/** @param {Question} question */
function goalFields(question) {
  /** @param {"above" | "below"} end @param {string} label */
  const field = (end, label) =>
    valueField(label, question.goal?.[end], question, (value) =>
      editQuestion(({ goal }) => {
        const { [end]: _, ...others } = goal ?? {};
        if (value === null && !Object.keys(others).length) throw new Error("a goal needs one end.");
        return { goal: value === null ? others : { ...others, [end]: value } };
      }),
    );
  return [field("below", "Below"), field("above", "Above")];
}

/** @type {[string, string][]} */
const LABELS = [
  ["", "Any"],
  ["0,1", "Only 0 and 1"],
  ["-1,1", "Only −1 and +1"],
];

/** Its starter and solution are in the editor. @param {Scene} scene @param {CodeTask} task */
function codeFields(scene, task) {
  const reference = referenceOf(scene);
  if (!reference || !hasCode(scene)) {
    return h(
      "p.warning",
      null,
      "The scene needs a plot of Your code, and one to check it against.",
    );
  }
  /** @param {keyof CodeTask} name @param {unknown} value false takes it out */
  const setTask = (name, value) => {
    const { [name]: _, ...rest } = task;
    setFields({ code: /** @type {CodeTask} */ (value ? { ...rest, [name]: value } : rest) });
  };
  const labels = task.labels?.join() ?? "";
  /** @type {[string, string][]} */
  const choices = LABELS.some(([one]) => one === labels) ? LABELS : [...LABELS, [labels, labels]];
  return [
    hint(
      `Code is right if it agrees with ${describeClassifier(reference, 0)}. `,
      "Write its starter in the editor, and a solution if you like.",
    ),
    select("Labels", labels, choices, (to) =>
      setTask("labels", to !== "" && to.split(",").map(Number)),
    ),
    checkTakes(reference.type, "ties") &&
      checkbox("Tied votes may go either way", Boolean(task.ties), (isOn) =>
        setTask("ties", isOn && "any"),
      ),
    checkTakes(reference.type, "priors") &&
      checkbox("The priors are equal", Boolean(task.priors), (isOn) =>
        setTask("priors", isOn && "equal"),
      ),
  ];
}
