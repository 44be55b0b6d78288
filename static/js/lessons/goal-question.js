// A question that sets a goal: its present value on the card, and the moment when it is reached.

import { h } from "../lib/dom.js";
import { same } from "../lib/values.js";
import { isUnrevealed } from "../scene/slide.js";
import { isPlaying } from "../stage/playing.js";
import { offers } from "../state/offers.js";
import { store, watch } from "../state/state.js";
import { icon } from "../widgets/widgets.js";
import { attemptAt } from "./answering.js";
import { preparedOf, questionOf } from "./asked.js";
import { describeAnswer, describeGoal, describeValues } from "./describing.js";
import { isReached } from "./judging.js";
import { reaches } from "./marking.js";
import { formOf, MEASURES } from "./measures.js";
import { essentialsOf, presentAnswer } from "./present-answer.js";
import { recordAttempt } from "./progress.js";
import { keyOf, revealed } from "./revealing.js";

/** @import {Question} from "../scene/slide.js" */

/** @param {Question} question */
export function goalMeter(question) {
  const { rights, faults = [], isCurrent } = presentAnswer() ?? {};
  const isMet = Boolean(rights && isReached(rights, question));
  const value = rights?.values.length
    ? describeValues(rights.values, question, rights.span)
    : "none yet";
  const { title, ofClass } = MEASURES[question.measure];
  const name = ofClass && store.scene.classes[question.class ?? -1]?.name;
  return h(
    "div.goal",
    { "data-reached": isMet, "aria-busy": !isCurrent },
    h("span.soft", null, name ? title.replace(/a class/i, () => name) : title),
    h("output", null, isMet && icon("tick"), isCurrent === undefined ? "…" : value),
    h("span", null, `Goal: ${describeGoal(question)}`),
    !rights && faults.map((fault) => h("p.warning", null, fault)),
  );
}

/** The value with which the student's own changes have reached the goal, once the scene is at rest. */
function goalReached() {
  const { scene } = store;
  const question = questionOf(scene);
  if (!question?.goal || formOf(question) !== "goal" || !isUnrevealed(scene)) return;
  if (store.isInGesture || isPlaying() || !offers("lesson")) return;
  const { rights, isCurrent } = presentAnswer() ?? {};
  if (!rights || !isCurrent || !isReached(rights, question)) return;
  if (same(essentialsOf(scene), essentialsOf(preparedOf(scene)))) return;
  return rights.values.find((value) => reaches(value, question.goal ?? {}));
}

/** The reveal joins the step that reached the goal, so that one undo takes back both. */
function finishGoal() {
  const [value, scene] = [goalReached(), store.settled];
  const [question, key] = [questionOf(scene), keyOf(scene)];
  if (value === undefined || !question) return;
  store.amend(revealed(scene, true));
  attemptAt(scene).outcome = { state: "right", hint: "" };
  if (key) recordAttempt(key, { text: describeAnswer(value, question), isRight: true });
}

watch(() => goalReached() !== undefined && queueMicrotask(finishGoal));
