// A scene's question on its card: the means to answer it, the outcome, and then the answer.

import { control, h } from "../../lib/dom.js";
import { same } from "../../lib/values.js";
import { listInWords } from "../../lib/words.js";
import { describeClassifier } from "../../scene/classifiers.js";
import { modelFeatures } from "../../scene/plane.js";
import { isUnrevealed } from "../../scene/slide.js";
import { training } from "../../scene/training.js";
import { answers, store, ui } from "../../state/state.js";
import { offers } from "../../state/visible-controls.js";
import { prose } from "../../widgets/prose.js";
import { lengthLimit } from "../../widgets/typing.js";
import { button, classChip, icon } from "../../widgets/widgets.js";
import { describeRings, describeValue, describeValues, letterOf } from "../marker/answer-words.js";
import { hasSolution } from "../marker/goal-rules.js";
import { formOf, isNumeric, measureOf, REJECTED, shapesFor } from "../marker/measures.js";
import { entryOf, stateOf } from "../marker/progress.js";
import {
  askedScene,
  changedSettings,
  putBack,
  questionOf,
  withSettings,
} from "../marker/question-scene.js";
import { askForHint, attemptAt, checkAnswer, ruledOutIn, setAnswer } from "./attempts.js";
import { isOfCourse } from "./course.js";
import { goalView, linesChoice } from "./goal-question.js";
import { findAgain, liveAnswer, screenOf } from "./live-answer.js";
import { placeForm } from "./place-question.js";
import { canReveal, progressKey, reveal } from "./revealing.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Scene} from "../../scene/format.js" */
/** @import {Question} from "../../scene/slide.js" */
/** @import {Answer} from "../marker/marking.js" */

const LONGEST_ANSWER = 60;
/** @type {Record<string, string>} */
const PLACEHOLDERS = { share: "Decimal or %", count: "A whole number" };

/** @param {Scene} scene @param {Child} controls with which a goal is reached, or code is written */
export function questionView(scene, controls = null) {
  const question = questionOf(scene);
  if (!question?.text || scene.deck?.isEditing) return null;
  const form = formOf(question);
  const isOut = !isUnrevealed(scene);
  const attempt = attemptAt(scene);
  const note = changeNote(question, isOut);
  const offersHint = ["goal", "code"].includes(form) && question.hint && !attempt.wantsHint;
  const status = {
    ...{ role: "status", tabindex: -1, "aria-busy": isOut && !liveAnswer() },
    after: (/** @type {HTMLElement} */ element) =>
      bringIntoView(element, [
        attempt.outcome,
        attempt.wantsHint,
        isOut,
        form === "place" && attempt.answer,
      ]),
  };
  return [
    h(
      "section.question",
      { key: `${scene.deck?.at} ${question.text}`, "aria-labelledby": "question-text" },
      h("p.asks", { id: "question-text" }, prose(question.text)),
      classifierLine(scene, question),
      form === "goal" && goalView(question),
      controls,
      linesChoice(),
      form === "place" && !isOut && h("div.stack", null, placeForm(scene, question)),
      isNumeric(form) && !isOut && numberForm(scene, form),
      options(scene, question, isOut),
      h("div.outcome", status, outcome(scene, question, isOut)),
      liveAnswer()?.hasFailed && button("Try again", findAgain, { class: "link" }),
      !isOut && note,
      !isOut &&
        h(
          "div.row.wrap.helps",
          null,
          canReveal(scene) &&
            button("Show the answer", reveal, { class: "link show", "data-once": true }),
          offersHint && button("Give me a hint", askForHint, { class: "link" }),
        ),
    ),
    isOut && note,
  ];
}

/** What each outcome's element last showed. @type {WeakMap<Element, unknown[]>} */
const shown = new WeakMap();

/** A new verdict, or the button that checks a new mark, may be below a phone's screen. A verdict
 * also takes the focus of a control that has gone.
 * @param {HTMLElement} element @param {unknown[]} state */
function bringIntoView(element, state) {
  const isNew = shown.get(element)?.some((part, at) => part !== state[at]);
  shown.set(element, state);
  if (!isNew) return;
  requestAnimationFrame(() => {
    const isFocusLost =
      document.activeElement === document.body && element.querySelector(".verdict");
    if (isFocusLost) element.focus({ preventScroll: true });
    element.scrollIntoView({ block: "nearest" });
  });
}

/** @param {Scene} scene @param {string} form */
function numberForm(scene, form) {
  const { answer, outcome } = attemptAt(scene);
  const submit = () => checkAnswer(attemptAt(store.scene).answer ?? "");
  // It is no form, which a sandboxed frame may not submit.
  return h(
    "div.row.answer",
    { key: "number" },
    h("input", {
      ...{ type: "text", "aria-label": "Your answer", value: answer ?? "" },
      ...{ autocomplete: "off", autocapitalize: "off", spellcheck: "false" },
      // A phone's pad for decimals has no minus sign and no slash.
      inputmode: form === "count" ? "numeric" : null,
      ...lengthLimit(LONGEST_ANSWER),
      placeholder: PLACEHOLDERS[form] ?? "A number",
      "aria-invalid": outcome?.state === "wrong" || outcome?.state === "refused",
      oninput: (/** @type {Event} */ event) => setAnswer(control(event).value),
      enterkeyhint: "go",
      onkeydown(/** @type {KeyboardEvent} */ event) {
        if (event.key === "Enter" && !event.isComposing) submit();
      },
    }),
    button("Check", submit, { class: "primary" }),
  );
}

/** The answers that have a button each. @param {Scene} scene @param {Question} question
 * @returns {[Answer, Child][]} */
function optionsOf(scene, question) {
  const form = formOf(question);
  if (form !== "class" && form !== "shape") {
    return question.choices.flatMap(({ text, right }, at) =>
      text || right ? [[at, h("span.words", null, prose(text, { hasLinks: false }))]] : [],
    );
  }
  const asked = withSettings(askedScene(scene, question), question.given);
  if (form === "shape") return shapesFor(modelFeatures(asked).length).map((one) => [one, one]);
  const { classes, reject } = asked;
  /** @type {[Answer, Child][]} */
  const named = classes.map((one) => [one.name, classChip(one)]);
  return reject === null ? named : [...named, [REJECTED, describeValue(REJECTED, question)]];
}

/** A press checks it. @param {Scene} scene @param {Question} question @param {boolean} isOut */
function options(scene, question, isOut) {
  const [{ answer, outcome }, isRuledOut] = [attemptAt(scene), ruledOutIn(scene, question)];
  const rights = isOut ? (liveAnswer()?.rights?.values ?? []) : [];
  const buttons = optionsOf(scene, question).map(([value, words]) => {
    const own = value === answer ? outcome?.state : undefined;
    const state = rights.includes(value) ? "right" : isRuledOut(value) ? "wrong" : own;
    const sign = state === "right" ? icon("tick") : state === "wrong" && icon("close");
    const letter = typeof value === "number" && letterOf(value);
    return h(
      "button.option",
      { "data-state": state, "aria-disabled": isOut, onclick: () => isOut || checkAnswer(value) },
      (letter || sign) && h("span.letter", { "aria-hidden": true }, sign || letter),
      words,
      sign && h("span.unseen", null, ` (${state})`),
    );
  });
  const look = formOf(question) === "choice" ? "div.options.listed" : "div.options";
  return buttons.length > 0 && h(look, { role: "group", "aria-label": "Your answer" }, buttons);
}

/** @param {string} state @param {Child} heading @param {Child} words */
const verdict = (state, heading, words) =>
  h(
    "div.verdict",
    { "data-state": state },
    heading && h("p.heading", null, state === "right" && icon("tick"), h("strong", null, heading)),
    words && h("p", null, words),
  );

/** @param {Scene} scene @param {Question} question @param {boolean} isOut */
function outcome(scene, question, isOut) {
  const attempt = attemptAt(scene);
  const { state, hint = "" } = attempt.outcome ?? {};
  if (isOut) return answerOf(scene, question, state === "right");
  if (attempt.wantsHint) return verdict("hint", null, prose(question.hint));
  if (state === "checking") return h("p.soft", null, "Checking…");
  // What was typed is quoted in a refusal, and must not be read as a formula.
  if (state === "refused") return verdict(state, null, hint);
  if (state === "failed") return verdict(state, "Not checked, and not counted.", hint);
  return state && verdict(state, hint ? "Not yet." : "Not yet. Try again.", hint && prose(hint));
}

/** @param {Scene} scene @param {Question} question @param {boolean} wasJustRight */
function answerOf(scene, question, wasJustRight) {
  const [form, key] = [formOf(question), progressKey(scene)];
  const isRight = wasJustRight || (key !== null && stateOf(entryOf(key)) === "right");
  const explanation = question.explanation && prose(question.explanation);
  if (question.code) {
    const shown = question.code.solution && "The editor has a solution, beside your own code.";
    return verdict(isRight ? "right" : "shown", isRight ? "Right." : shown, explanation);
  }
  if (form === "goal" && isRight) {
    return verdict("right", wasJustRight ? "Goal reached." : "You have reached it.", explanation);
  }
  if (form === "goal") {
    return verdict("shown", hasSolution(scene) && "Here is one way.", explanation);
  }
  if (form === "choice" && !isRight) return verdict("shown", choiceInWords(question), explanation);
  const sentence = form === "place" ? describeRings(question) : answerInWords(question);
  if (!isRight) return verdict("shown", sentence, explanation);
  return verdict("right", isNumeric(form) ? `Right. ${sentence}` : "Right.", explanation);
}

/** On a phone the choices have scrolled away by now, so a letter alone would say nothing.
 * @param {Question} question */
function choiceInWords(question) {
  const rights = question.choices.flatMap(({ text, right }, at) =>
    right ? [[`${letterOf(at)}: `, prose(text)]] : [],
  );
  if (!rights.length) return answerInWords(question);
  return rights.map((one, at) => [at ? ", or " : "The answer is ", one]);
}

/** @param {Question} question */
function answerInWords(question) {
  const found = liveAnswer();
  if (!found) return "The answer is …";
  if (!found.rights?.values.length) return found.faults[0] ?? "The scene now has no such value.";
  const isPast = changedSettings(store.settled, question).length > 0;
  const verb = question.live ? "is now" : isPast ? "was" : "is";
  return `The answer ${verb} ${describeValues(found.rights.values, question, found.rights.span)}.`;
}

/** So that the screen and the answer never differ unnoticed. It waits for the end of a gesture,
 * whose control it might move. @param {Question} question @param {boolean} isOut */
function changeNote(question, isOut) {
  const names = changedSettings(store.settled, question);
  const back = () => store.commit(putBack(store.settled, question));
  return (
    names.length > 0 &&
    h(
      "p.question-note.soft",
      null,
      `The ${isOut ? "answer" : "question"} is about the scene before you changed the `,
      `${listInWords(names)}. `,
      button("Put it back", back, { class: "link inline", "data-once": true }),
    )
  );
}

/** They are about no classifier, about all of them, or about any k. */
const UNCONCERNED = [
  "own_error",
  "place_of_mean",
  "disagreement",
  "best_k",
  "eigenvalue",
  "variance_share",
];

/** Names the classifier that a question is about, unless something else on screen does.
 * @param {Scene} scene on screen @param {Question} question */
function classifierLine(scene, question) {
  // The course names it in its own words.
  if (!measureOf(question) || UNCONCERNED.includes(question.measure) || isOfCourse(scene.deck)) {
    return null;
  }
  const [base, { plot = 0 }] = [askedScene(scene, question), screenOf(question)];
  const stated = formOf(question) === "goal" ? undefined : question.given.classifier;
  const classifier = stated ?? base.classifiers[plot];
  const isPlotted = same(classifier, scene.classifiers[plot]);
  const isNamed = ui.isPresenting || offers("classifier:gallery");
  if (isNamed && scene.classifiers.length === 1 && (isPlotted || !stated)) return null;
  const chosen = isPlotted ? answers.chosenOptions(scene, plot) : {};
  const caption = describeClassifier(classifier, training(base).indices.length, chosen);
  return h("p.soft", null, `Classifier: ${caption}`);
}
