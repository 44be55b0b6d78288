// A student's attempts at the question on screen: checking one, reaching a goal, and marking a place.

import { same } from "../lib/values.js";
import { isUnrevealed } from "../scene/slide.js";
import { isPlaying } from "../stage/playing.js";
import { changed, offers, store, ui, watch } from "../state/state.js";
import { setMarkingSource } from "../tools/place.js";
import { changedSettings, isLive, preparedOf, questionOf } from "./asked.js";
import { describeAnswer } from "./describing.js";
import { isReached, judge } from "./judging.js";
import { reaches } from "./marking.js";
import { formOf, measureOf } from "./measures.js";
import { placesToShow } from "./places.js";
import { essentialsOf, presentAnswer, screenOf } from "./present-answer.js";
import {
  entryOf,
  forgetAnswers,
  isFinished,
  keysIn,
  outlineOf,
  recordAttempt,
} from "./progress.js";
import { followProgress, keyOf, revealed } from "./revealing.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Question} from "../scene/slide.js" */
/** @import {Answer} from "./judging.js" */
/** `refused` is an answer that could not be marked, and is no attempt.
 * @typedef {{state: "checking" | "right" | "wrong" | "refused", hint: string}} Outcome */
/**
 * What the card holds for a question, apart from the progress that is kept.
 * @typedef {object} Attempt
 * @property {Answer | null} answer as it stands, checked or not
 * @property {Outcome | null} outcome of that answer
 * @property {Map<Answer, string>} ruledOut the buttons that were wrong, with their hints
 * @property {string | null} tool while a place is being marked, the tool that was chosen before
 * @property {AbortController | null} checking
 */

/** Under each question as it was prepared. @type {Map<Question, Attempt>} */
const attempts = new Map();

/** @param {Scene} scene which has a question @returns {Attempt} */
export function attemptAt(scene) {
  const question = /** @type {Question} */ (preparedOf(scene).slide?.question);
  const { tool } = ui;
  const blank = { answer: null, outcome: null, ruledOut: new Map(), tool, checking: null };
  const attempt = attempts.get(question) ?? blank;
  attempts.set(question, attempt);
  return attempt;
}

export function forgetAttempts() {
  for (const { checking } of attempts.values()) checking?.abort();
  attempts.clear();
}

/** @param {Attempt} attempt */
function dropOutcome(attempt) {
  attempt.checking?.abort();
  Object.assign(attempt, { outcome: null, checking: null });
}

/** An outcome is only ever about the answer beside it. @param {Answer} answer */
export function setAnswer(answer) {
  const attempt = attemptAt(store.scene);
  if (same(answer, attempt.answer)) return;
  dropOutcome(attempt);
  attempt.answer = answer;
  changed();
}

/** @param {string} hint why there is nothing to check */
export function refuse(hint) {
  attemptAt(store.scene).outcome = { state: "refused", hint };
  changed();
}

/** It goes on if the student moves to another scene. An answer that has been marked is not counted
 * again. @param {Answer} answer */
export async function check(answer) {
  setAnswer(answer);
  const scene = store.settled;
  const [attempt, question, key] = [attemptAt(scene), questionOf(scene), keyOf(scene)];
  if (!question || (attempt.outcome && attempt.outcome.state !== "refused")) return;
  const hint = attempt.ruledOut.get(answer);
  attempt.outcome = hint === undefined ? { state: "checking", hint: "" } : { state: "wrong", hint };
  changed();
  if (hint !== undefined) return;
  attempt.checking = new AbortController();
  const { signal } = attempt.checking;
  const wasOpen = key !== null && !isFinished(entryOf(key));
  const verdict = await judge(answer, question, scene, signal, screenOf(question)).catch(
    (/** @type {Error} */ error) => error,
  );
  if (signal.aborted) return;
  attempt.checking = null;
  if (verdict instanceof Error) {
    attempt.outcome = { state: "refused", hint: verdict.message };
    return changed();
  }
  const { isRight } = verdict;
  attempt.outcome = { state: isRight ? "right" : "wrong", hint: verdict.hint };
  const place = Array.isArray(answer) ? answer : null;
  if (!isRight && !place) attempt.ruledOut.set(answer, verdict.hint);
  if (key) recordAttempt(key, { text: describeAnswer(answer, question), place, isRight }, wasOpen);
  const isOnScreen = preparedOf(store.settled) === preparedOf(scene);
  if (isRight && isOnScreen && isUnrevealed(store.settled)) store.commit(revealed(store.settled));
  changed();
}

let last = { scene: store.settled, isPresenting: false };

// An outcome does not outlast the scene that it was about, nor a reveal that is taken back.
watch(() => {
  const [before, scene] = [last, store.settled];
  if (before.scene === scene && before.isPresenting === ui.isPresenting) return;
  last = { scene, isPresenting: ui.isPresenting };
  // A lecture begins with no answer filled in.
  if (before.isPresenting !== ui.isPresenting) forgetAttempts();
  const question = questionOf(scene);
  if (!question) return;
  const attempt = attemptAt(scene);
  if (preparedOf(scene) !== preparedOf(before.scene)) attempt.tool = ui.tool;
  const isOutdated = isLive(question) && !same(essentialsOf(scene), essentialsOf(before.scene));
  if (isOutdated && !scene.slide?.isRevealed) {
    dropOutcome(attempt);
    attempt.ruledOut.clear();
  }
  if (isUnrevealed(scene) && attempt.outcome?.state === "right") {
    Object.assign(attempt, { answer: null, outcome: null });
  }
});

/** The deck that was last edited, and its questions that were untried when the editor was left.
 * @type {{id: string | null, untried: string[] | null} | null} */
let edited = null;

// An author's answers in a preview last only until they edit again.
store.subscribe(() => {
  const { deck } = store.settled;
  if (deck?.isEditing) {
    const tries = edited?.id === deck.id ? edited.untried : null;
    edited = { id: deck.id, untried: null };
    if (!tries) return;
    forgetAttempts();
    forgetAnswers(tries);
  } else if (deck && edited?.id === deck.id) {
    edited.untried ??= keysIn([outlineOf(deck)]).filter((key) => !entryOf(key).time);
  }
});

/** The value with which the student's own changes have reached the goal, once the scene is at rest. */
function goalReached() {
  const { scene, settled } = store;
  const question = questionOf(scene);
  if (!question?.goal || formOf(question) !== "goal" || !isUnrevealed(scene)) return;
  if (scene !== settled || isPlaying() || !offers("lesson")) return;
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

/** Whether the plot takes a mark. Choosing a tool gives the plot back to the tools.
 * @param {Scene} scene */
export const isMarking = (scene) => isUnrevealed(scene) && attemptAt(scene).tool === ui.tool;

/** @param {boolean} isOn */
export function setMarking(isOn) {
  attemptAt(store.scene).tool = isOn ? ui.tool : null;
  changed();
}

setMarkingSource(() => {
  const { scene } = store;
  const question = questionOf(scene);
  if (!question || formOf(question) !== "place") return null;
  const { answer, outcome } = attemptAt(scene);
  const isOut = Boolean(scene.slide?.isRevealed);
  // The places would be those of another scene than the one under them.
  if (isOut && changedSettings(scene, question).length) return null;
  const key = isOut && !answer && keyOf(scene);
  const kept = key ? entryOf(key) : null;
  const place = Array.isArray(answer) ? answer : (kept?.place ?? null);
  const isMarked = outcome?.state === "right" || outcome?.state === "wrong";
  const isRight = kept?.isRight ?? (isMarked ? outcome.state === "right" : null);
  const rights = presentAnswer()?.rights;
  const { isPoint = false, isArea = false } = measureOf(question) ?? {};
  return {
    axes: question.given.axes ?? (isLive(question) ? scene : preparedOf(scene)).axes,
    ...{ isPoint, isArea },
    take: isMarking(scene) && offers("lesson") ? setAnswer : null,
    ...{ place, isRight },
    rights: rights ? placesToShow(rights, isArea, isRight === true) : [],
  };
});

/** After answers were forgotten. */
export function startAfresh() {
  forgetAttempts();
  followProgress();
}
