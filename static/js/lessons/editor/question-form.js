// The form in which an author sets a scene's question.

import { h } from "../../lib/dom.js";
import { same } from "../../lib/values.js";
import { listInWords } from "../../lib/words.js";
import { describeClassifier } from "../../scene/classifiers.js";
import { hasCode, referenceOf, WITH_PRIORS } from "../../scene/code.js";
import { hideableIn } from "../../scene/format.js";
import { planeFields } from "../../scene/plane.js";
import { MOST_CHOICES, MOST_MISTAKES, withQuestion } from "../../scene/slide.js";
import { training } from "../../scene/training.js";
import { setHidden, store, ui } from "../../state/state.js";
import { editorSection } from "../../widgets/collapsible.js";
import { proseField } from "../../widgets/prose-field.js";
import {
  button,
  checkbox,
  classChoices,
  hint,
  iconButton,
  labelled,
  menu,
  segments,
  select,
  textField,
} from "../../widgets/widgets.js";
import {
  describeRange,
  describeRings,
  describeValues,
  letterOf,
  typableValue,
} from "../marker/answer-words.js";
import {
  formOf,
  isNumeric,
  MEASURES,
  measureOf,
  thingsToHide,
  toleranceOf,
} from "../marker/measures.js";
import { withSettings } from "../marker/question-scene.js";
import { liveAnswer } from "../player/live-answer.js";
import {
  BLANK_CHOICE,
  changedTo,
  kindOf,
  newQuestion,
  sourceOf,
  sourcesFor,
} from "./question-kinds.js";
import { readTolerance, readValue } from "./question-numbers.js";

/** @import {Scene} from "../../scene/format.js" */
/** @import {Choice, CodeTask, Given, Mistake, Question} from "../../scene/slide.js" */
/** @import {Kind, Source} from "./question-kinds.js" */

const KIND_TITLES = {
  number: "Number",
  choice: "Choice",
  place: "Place",
  goal: "Goal",
  code: "Code",
};
/** @type {Record<string, string>} */
const SETTING_NAMES = {
  reject: "loss of rejecting",
  truth: "distributions",
  query: "test point",
  slice: "other features",
};
// The model's overlay marks each class's mean, even while the regions are hidden.
const SHOWN_BY_OVERLAY = ["mean", "place_of_mean"];

/** @param {(old: Question) => Partial<Question>} change */
const edit = (change) => store.commit(withQuestion(store.scene, change));
/** @param {Partial<Question>} fields */
const set = (fields) => edit(() => fields);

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
    proseField("Question", question.text, (text) => set({ text }), {
      placeholder: "Students see no question until it has its words.",
    }),
    segments("Kind of question", kind, Object.entries(KIND_TITLES), setKind),
    question.code ? codeFields(scene, question.code) : sourceFields(scene, question, kind),
    question.choices.length > 0 && choiceFields(question),
    kind === "goal" && goalFields(question),
    !question.code && report(scene, question),
    proseField("Shown with the answer", question.explanation, (explanation) =>
      set({ explanation }),
    ),
    question.code
      ? proseField("Hint", question.hint, (to) => set({ hint: to }))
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
    measure?.ofClass && classMenu("Of class", scene, question.class, (to) => set({ class: to })),
    kind === "number" &&
      !measure &&
      valueField("The number", question.value, question, (value) => set({ value: value ?? 0 })),
  ];
}

/** @param {string} label @param {Scene} scene @param {number | null} chosen
 * @param {(label: number) => void} use */
function classMenu(label, scene, chosen, use) {
  const classes = classChoices(scene);
  if (chosen === null) classes.unshift([-1, "A removed class"]);
  return select(label, chosen ?? -1, classes, (to) => use(Number(to)));
}

/** @param {number | null | undefined} value @param {Question} question */
const textOf = (value, question) =>
  typeof value === "number" ? typableValue(value, question) : "";

/** It may be left empty.
 * @param {string} label @param {number | null | undefined} value @param {Question} question
 * @param {(value: number | null) => void} use */
const valueField = (label, value, question, use) =>
  labelled(
    label,
    textField(label, textOf(value, question), (text) => use(readValue(text, question))),
  );

/** @param {Question} question */
function toleranceField(question) {
  const label = "Right within";
  const use = (/** @type {string} */ text) =>
    edit((old) => ({ tolerance: readTolerance(text, old, liveAnswer()?.rights?.values[0]) }));
  const placeholder = "The usual rounding";
  return labelled(
    label,
    textField(label, textOf(toleranceOf(question), question), use, { placeholder }),
  );
}

/** @param {Question} question */
function choiceFields({ choices }) {
  const rows = choices.map(({ text, right }, at) => {
    const letter = letterOf(at);
    const remove = () => edit((old) => ({ choices: old.choices.toSpliced(at, 1) }));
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
  const add = () => edit((old) => ({ choices: [...old.choices, BLANK_CHOICE] }));
  return [rows, choices.length < MOST_CHOICES && button("Add a choice", add, { class: "link" })];
}

/** @param {number} at @param {Partial<Choice>} fields */
const setChoice = (at, fields) =>
  edit(({ choices }) => ({ choices: choices.with(at, { ...choices[at], ...fields }) }));

/** @param {Question} question */
function goalFields(question) {
  /** @param {"above" | "below"} end @param {string} label */
  const field = (end, label) =>
    valueField(label, question.goal?.[end], question, (value) =>
      edit(({ goal }) => {
        const { [end]: _, ...others } = goal ?? {};
        if (value === null && !Object.keys(others).length) throw new Error("a goal needs one end.");
        return { goal: value === null ? others : { ...others, [end]: value } };
      }),
    );
  return [field("below", "Below"), field("above", "Above")];
}

/** The live answer, and whatever would spoil the question. @param {Scene} scene @param {Question} question */
function report(scene, question) {
  const { rights, faults = [], isCurrent } = liveAnswer() ?? {};
  const [form, values] = [formOf(question), rights?.values ?? []];
  const sentence =
    form === "place"
      ? describeRings(question)
      : `${form === "goal" ? "Its value as the scene opens is" : "The answer is now"} ${describeValues(values, question)}.`;
  const tolerance = isNumeric(form) && values.length === 1 && toleranceOf(question);
  const range = tolerance
    ? ` Anything ${describeRange(question, values[0], tolerance)} is right.`
    : "";
  const blanks = question.choices.flatMap(({ text }, at) => (text ? [] : letterOf(at)));
  return h(
    "div.stack.report",
    { role: "status", "aria-busy": !isCurrent },
    isCurrent === undefined
      ? hint("Finding the answer…")
      : values.length > 0 && form !== "choice" && h("p", null, sentence, range),
    faults.map((fault) => h("p.warning", null, fault)),
    blanks.length > 0 &&
      h(
        "p.warning",
        null,
        `Write ${blanks.length > 1 ? "choices" : "choice"} ${listInWords(blanks)}.`,
      ),
    giveaway(scene, question),
    otherSettings(scene, question),
  );
}

/** @param {Scene} scene @param {Question} question */
function giveaway(scene, question) {
  const { hide, show } = scene;
  if (!measureOf(question) || formOf(question) === "goal") return null;
  const things = thingsToHide(question).filter(
    (one) => !hide[one] && hideableIn(scene).includes(one),
  );
  const isOverlaid = show.model && SHOWN_BY_OVERLAY.includes(question.measure);
  const conceal = () => {
    if (things.length) return setHidden(things, true);
    const hidden = { ...store.scene, show: { ...show, model: false } };
    store.commit(
      withQuestion(hidden, ({ given }) => ({ given: { ...given, show: { model: true } } })),
    );
  };
  const names = things.length ? things : ["model's marks"];
  return (
    (things.length > 0 || isOverlaid) &&
    h(
      "p.warning",
      null,
      `The ${listInWords(names)} would give the answer away. `,
      button("Hide until it is answered", conceal, { class: "link inline" }),
    )
  );
}

/** @param {boolean} withBoundary @returns {Given} */
function presentSettings(withBoundary) {
  const { classifiers, priors, loss, reject, truth, query, boundary } = store.scene;
  const settings = {
    classifier: classifiers[ui.plot],
    priors,
    loss,
    reject,
    truth,
    query,
    ...planeFields(store.scene),
  };
  return withBoundary ? { ...settings, boundary } : settings;
}

/** The names of the stated settings that are not the scene's. @param {Scene} scene @param {Given} given */
function differences(scene, { show: _, ...given }) {
  const own = {
    ...scene,
    classifier: scene.classifiers.find((one) => same(one, given.classifier)),
  };
  return Object.entries(given)
    .filter(([name, value]) => !same(value, Reflect.get(own, name)))
    .map(([name]) => SETTING_NAMES[name] ?? name);
}

/** As in "classifier (k-NN, k = 9) and priors". @param {Scene} scene @param {Given} given */
function describeDifferences(scene, given, used = {}) {
  const points = training(scene).indices.length;
  const names = differences(scene, given).map((name) =>
    name === "classifier" && given.classifier
      ? `classifier (${describeClassifier(given.classifier, points, used)})`
      : name,
  );
  return listInWords(names);
}

const statePresentSettings = () =>
  edit(({ measure, given: { show } }) => ({
    given: { ...presentSettings(measure === "own_error"), ...(show && { show }) },
  }));

/** A question may be about other settings than the scene opens with, but not unnoticed.
 * @param {Scene} scene @param {Question} question */
function otherSettings(scene, question) {
  const isGoal = formOf(question) === "goal";
  const used = isGoal ? {} : liveAnswer()?.rights?.used;
  const others = describeDifferences(scene, question.given, used);
  return (
    others &&
    hint(
      `The ${isGoal ? "solution" : "question"} differs from the scene in its ${others}. `,
      button("Use the present settings", statePresentSettings, {
        class: "link inline",
      }),
    )
  );
}

/** @param {Scene} scene @param {Question} question */
function hintFields(scene, question) {
  const form = formOf(question);
  const takesValue = isNumeric(form) || form === "class";
  /** @param {number | null} value */
  const add = (value) => {
    const given = value === null ? presentSettings(false) : {};
    edit(({ mistakes }) => ({ mistakes: [...mistakes, { value, given, hint: "" }] }));
  };
  const hasRoom = question.mistakes.length < MOST_MISTAKES;
  return editorSection("hints", "Hints", () => [
    question.choices.map(
      ({ right, hint: own }, at) =>
        !right &&
        proseField(`After choice ${letterOf(at)}`, own, (to) => setChoice(at, { hint: to })),
    ),
    question.mistakes.map((mistake, at) => mistakeFields(scene, question, mistake, at)),
    proseField("After any wrong answer", question.hint, (to) => set({ hint: to })),
    hasRoom && takesValue && button("Add a likely wrong answer", () => add(0), { class: "link" }),
    hasRoom &&
      measureOf(question) &&
      button("Add the present settings as a mistake", () => add(null), { class: "link" }),
  ]);
}

/** @param {Scene} scene @param {Question} question @param {Mistake} mistake @param {number} at */
function mistakeFields(scene, question, { value, given, hint: words }, at) {
  const name = `Mistake ${at + 1}`;
  /** @param {Partial<Mistake>} fields */
  const change = (fields) =>
    edit(({ mistakes }) => ({ mistakes: mistakes.with(at, { ...mistakes[at], ...fields }) }));
  const remove = () => edit(({ mistakes }) => ({ mistakes: mistakes.toSpliced(at, 1) }));
  const others = describeDifferences(withSettings(scene, question.given), given);
  const byValue =
    formOf(question) === "class"
      ? classMenu(name, scene, value, (to) => change({ value: to }))
      : valueField(name, value, question, (to) => change({ value: to ?? 0 }));
  const bySettings = hint(
    others
      ? `${name}: the answer with another ${others}.`
      : `${name} has the present settings. Now set the scene back.`,
  );
  return h(
    "div.choice-field",
    null,
    h(
      "div.row",
      null,
      value === null ? bySettings : byValue,
      iconButton("close", `Remove mistake ${at + 1}`, remove, { class: "icon end" }),
    ),
    proseField(`After mistake ${at + 1}`, words, (to) => change({ hint: to })),
  );
}

/** @param {Question} question @param {Kind} kind */
function settingsFields(question, kind) {
  const { show, ...stated } = question.given;
  const state = (/** @type {boolean} */ isOn) =>
    isOn ? statePresentSettings() : set({ given: show ? { show } : {} });
  const isStated = Object.keys(stated).length > 0;
  if (kind === "goal") {
    return [
      checkbox("Keep the present settings as a solution", isStated, state),
      hint("Reach the goal, tick this, and set the scene back. Show the answer then applies it."),
    ];
  }
  return editorSection("marking", "Settings and marking", () => [
    checkbox("The question keeps to the present settings and test point", isStated, state),
    hint("Tick this and then change the scene, to ask about other settings than it opens with."),
    measureOf(question) &&
      checkbox("The answer follows a student's changes to the scene", question.live, (live) =>
        set({ live }),
      ),
    kind === "number" && toleranceField(question),
  ]);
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
  const set = (name, value) => {
    const { [name]: _, ...rest } = task;
    const code = /** @type {CodeTask} */ (value ? { ...rest, [name]: value } : rest);
    store.commit(withQuestion(store.scene, () => ({ code })));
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
      set("labels", to !== "" && to.split(",").map(Number)),
    ),
    reference.type === "knn" &&
      checkbox("Tied votes may go either way", Boolean(task.ties), (isOn) =>
        set("ties", isOn && "any"),
      ),
    WITH_PRIORS.includes(reference.type) &&
      checkbox("The priors are equal", Boolean(task.priors), (isOn) =>
        set("priors", isOn && "equal"),
      ),
  ];
}
