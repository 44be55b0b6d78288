// A scene's question, and the verdict on the student's answer.

import { h } from "../lib/dom.js";
import { changed, store } from "../state/state.js";
import { prose } from "../widgets/prose.js";
import { judge } from "./judging.js";
import { MEASURES, SHAPES } from "./measures.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Question} from "../scene/slide.js" */

/** It holds until the scene or the answer changes. @type {{text: string, right?: boolean} | null} */
let verdict = null;
let checking = new AbortController();

store.subscribe((change) => {
  if (change === "edit" || change === "load") forgetVerdict();
});

function forgetVerdict() {
  checking.abort();
  verdict = null;
  changed();
}

/** @param {Question} question @param {string} typed */
async function checkAnswer(question, typed) {
  forgetVerdict();
  checking = new AbortController();
  const { signal } = checking;
  verdict = { text: "Checking…" };
  const { scene } = store;
  const outcome = await judge(typed, question, scene, signal).then(
    ({ isRight, hint }) => ({ text: isRight ? question.explanation : hint, right: isRight }),
    (error) => ({ text: error.message }),
  );
  if (signal.aborted) return;
  verdict = outcome;
  changed();
}

/** @param {Scene} scene @param {Question} question */
function answerForm(scene, question) {
  const { form } = MEASURES[question.measure];
  const choices = { class: scene.classes.map((one) => one.name), shape: SHAPES }[String(form)];
  const props = { name: "answer", "aria-label": "Your answer", required: true };
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    checkAnswer(
      question,
      String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("answer")),
    );
  };
  const option = (/** @type {string} */ value) => h("option", { value }, value || "Choose…");
  return h(
    "form.row",
    { key: question.text, onsubmit, oninput: forgetVerdict },
    choices
      ? h("select", props, ["", ...choices].map(option))
      : h("input", { ...props, type: "text", autocomplete: "off", placeholder: "Your answer" }),
    h("button.primary", null, "Check"),
  );
}

/** @param {Scene} scene */
export function questionView(scene) {
  const question = scene.slide?.question;
  if (!question?.text) return null;
  return [
    h("p", null, h("strong", null, "Question. "), prose(question.text)),
    answerForm(scene, question),
    h(
      "p.outcome",
      { role: "status", "data-right": verdict?.right },
      verdict?.right && h("strong", null, "Right. "),
      verdict && prose(verdict.text),
    ),
  ];
}
