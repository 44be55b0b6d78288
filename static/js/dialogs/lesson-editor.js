// A teacher's own lesson, written onto the present scene.

import { rightAnswers } from "../lessons/judging.js";
import { MEASURES } from "../lessons/measures.js";
import { h } from "../lib/dom.js";
import { formatNumber } from "../lib/numbers.js";
import { same } from "../lib/values.js";
import { limits } from "../scene/catalogue.js";
import { describeClassifier } from "../scene/classifiers.js";
import { LONGEST_TEXT, MOST_PARAGRAPHS, TABS } from "../scene/format.js";
import { training } from "../scene/training.js";
import { changed, store, ui } from "../state/state.js";
import { closeDialog, openDialog } from "../widgets/dialog.js";
import { typing } from "../widgets/typing.js";
import { button, check, hint, select } from "../widgets/widgets.js";
import { showShare } from "./share.js";

/** @import {OptionValues} from "../scene/classifiers.js" */
/** @import {Lesson} from "../scene/format.js" */

/** @returns {Lesson} */
const lessonSoFar = () =>
  store.scene.lesson ?? {
    ...{ title: "My lesson", text: [], task: "", question: "", explanation: "" },
    ...{ measure: "label", class: 0, given: {} },
  };

/** A new lesson opens on the tab that its writer has open. */
const openingTab = () => store.scene.layout.tab ?? (store.scene.lesson ? "why" : ui.workingTab);

/** Each field is kept as soon as it is left, so closing the dialog loses nothing.
 * @param {Partial<Lesson>} fields */
function set(fields, tab = openingTab()) {
  store.set({ lesson: { ...lessonSoFar(), ...fields }, layout: { ...store.scene.layout, tab } });
  findAnswer();
}

/** What a student would have to answer, so that a question with no answer shows at once. */
let answer = "";
/** The options that gave that answer. @type {OptionValues | undefined} */
let used;
let finding = new AbortController();

async function findAnswer() {
  finding.abort();
  finding = new AbortController();
  const { signal } = finding;
  answer = "Finding the answer…";
  const found = await rightAnswers(store.scene, lessonSoFar(), signal).then(
    (right) => ({ text: describeAnswers(right.values), used: right.used }),
    (error) => ({ text: error.message, used: undefined }),
  );
  if (signal.aborted) return;
  ({ text: answer, used } = found);
  changed();
}

/** @param {unknown[]} rights */
function describeAnswers(rights) {
  if (!rights.length) return "This scene has no such value, so the question cannot be answered.";
  const each = rights.map((right) => (typeof right === "number" ? formatNumber(right) : right));
  return `The answer is now ${each.join(" or ")}.`;
}

/** @type {Record<string, string>} */
const SETTING_NAMES = {
  reject: "loss of rejecting",
  truth: "distributions",
  query: "test point",
  slice: "other features",
};

/** @returns {Required<Lesson["given"]>} */
function presentSettings() {
  const { classifiers, priors, loss, reject, truth, query, axes, slice } = store.scene;
  return { classifier: classifiers[ui.plot], priors, loss, reject, truth, query, axes, slice };
}

/** @param {boolean} fixed */
const fixSettings = (fixed) => set({ given: fixed ? presentSettings() : {} });

/** A question may be about other settings than the scene opens with, but not unnoticed.
 * @param {Lesson} lesson */
function otherSettings({ given }) {
  const others = Object.entries(presentSettings())
    .filter(([name, value]) => name in given && !same(Reflect.get(given, name), value))
    .map(([name]) => SETTING_NAMES[name] ?? name);
  if (!others.length) return null;
  const classifier =
    given.classifier &&
    others.includes("classifier") &&
    describeClassifier(given.classifier, training(store.scene).indices.length, used);
  return hint(
    `The question differs from the scene in its ${others.join(" and ")}`,
    classifier ? `: it is about ${classifier}. ` : ". ",
    button("Use the present settings", () => fixSettings(true), { class: "link" }),
  );
}

/** Lines past the limit join the last paragraph. @param {string} text */
function paragraphs(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  const rest = lines.splice(MOST_PARAGRAPHS - 1).join(" ");
  const all = rest ? [...lines, rest] : lines;
  if (all.every((paragraph) => paragraph.length <= LONGEST_TEXT)) return all;
  throw new Error(`a paragraph can have at most ${LONGEST_TEXT} characters.`);
}

/** @param {string} label @param {string} value @param {(text: string) => void} use */
const writing = (label, value, use, rows = 2, maxlength = LONGEST_TEXT) =>
  h(
    "label.stack",
    null,
    label,
    h("textarea", {
      ...{ rows, maxlength },
      ...typing(label, value, (text) => use(text.trim().toWellFormed())),
    }),
  );

function view() {
  const lesson = lessonSoFar();
  /** @type {[string, string][]} */
  const measures = Object.entries(MEASURES).map(([name, { title }]) => [name, title]);
  /** @type {[number, string][]} */
  const classes = store.scene.classes.map(({ name }, label) => [label, name]);
  if (lesson.class === null) classes.unshift([-1, "A removed class"]);
  return [
    writing(
      "Title",
      lesson.title,
      (title) => set({ title: title || lesson.title }),
      1,
      limits.nameLength,
    ),
    writing(
      "Text, a paragraph to a line",
      lesson.text.join("\n"),
      (text) => set({ text: paragraphs(text) }),
      4,
    ),
    writing("One thing to try", lesson.task, (task) => set({ task })),
    writing("Question", lesson.question, (question) => set({ question })),
    select("The answer is", lesson.measure, measures, (measure) =>
      set({ measure: /** @type {Lesson["measure"]} */ (measure) }),
    ),
    MEASURES[lesson.measure].ofClass &&
      select("Of class", lesson.class ?? -1, classes, (label) => set({ class: Number(label) })),
    check(
      "The answer keeps to the present settings and test point, even if a student changes them",
      Object.keys(lesson.given).length > 0,
      fixSettings,
    ),
    otherSettings(lesson),
    hint(answer),
    writing("Shown after a right answer", lesson.explanation, (explanation) =>
      set({ explanation }),
    ),
    select("Opens on", openingTab(), Object.entries(TABS), (tab) => set({}, tab)),
    h(
      "div.row",
      null,
      button("Done", closeDialog, { class: "primary" }),
      button("Share it", showShare),
    ),
  ];
}

export function writeLesson() {
  findAnswer();
  openDialog("Write a lesson", view);
}
