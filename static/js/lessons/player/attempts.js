// A student's attempts at the question on screen, and the checking of one.

import { Refused } from "../../client/transport.js";
import { same } from "../../lib/values.js";
import { isUnrevealed } from "../../scene/slide.js";
import { changed, store, ui, watch } from "../../state/state.js";
import { describeAnswer } from "../marker/answer-words.js";
import { judge } from "../marker/marking.js";
import { formOf, isNumeric } from "../marker/measures.js";
import {
  entryOf,
  isFinished,
  keysIn,
  outlineOf,
  PREFIX,
  recordAttempt,
  stateOf,
  wrongAnswers,
} from "../marker/progress.js";
import { liveFingerprint, markingDigest } from "../marker/question-keys.js";
import { isLive, preparedOf, questionOf } from "../marker/question-scene.js";
import { areOneNumber } from "../marker/typed-numbers.js";
import { essentialsOf, screenOf } from "./live-answer.js";
import { followProgress, progressKey, revealed } from "./revealing.js";

/** @import {Scene} from "../../scene/format.js" */
/** @import {Question} from "../../scene/slide.js" */
/** @import {Answer} from "../marker/marking.js" */
/** `refused` is an answer that could not be read, and `failed` one for which the model gave none.
 * Neither is an attempt.
 * @typedef {{state: "checking" | "right" | "wrong" | "refused" | "failed", hint: string}} Outcome */
/**
 * What the card holds for a question, apart from the progress that is kept.
 * @typedef {object} Attempt
 * @property {Answer | null} answer as it stands, checked or not
 * @property {Outcome | null} outcome of that answer
 * @property {Map<Answer, string>} ruledOut the answers that were wrong, with their hints
 * @property {boolean | null} wantsLines for a goal, whether a stroke adds a line to the boundary
 * @property {boolean} wantsHint for a goal, which has no wrong answer to bring one
 * @property {string | null} tool while a place is being marked, the tool that was chosen before
 * @property {AbortController | null} checking
 */

/** Under each scene as it was prepared. @type {WeakMap<Scene, Attempt>} */
let attempts = new WeakMap();
/** The checks that are under way, in any scene. @type {Set<AbortController>} */
const checks = new Set();

/** @param {Scene} scene which has a question @returns {Attempt} */
export function attemptAt(scene) {
  const [prepared, { tool }] = [preparedOf(scene), ui];
  const blank = {
    ...{ answer: null, outcome: null, ruledOut: new Map() },
    ...{ wantsHint: false, wantsLines: null, tool, checking: null },
  };
  const attempt = attempts.get(prepared) ?? blank;
  attempts.set(prepared, attempt);
  return attempt;
}

/** Whether an answer is known to be wrong, also from before a reload.
 * @param {Scene} scene @param {Question} question @returns {(answer: Answer) => boolean} */
export function ruledOutIn(scene, question) {
  const [{ ruledOut }, key] = [attemptAt(scene), progressKey(scene)];
  const kept =
    key && entryOf(key).attempts ? wrongAnswers(key, liveFingerprint(store.settled)) : [];
  return (answer) => ruledOut.has(answer) || kept.includes(describeAnswer(answer, question));
}

function forgetAttempts() {
  for (const checking of checks) checking.abort();
  attempts = new WeakMap();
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

export function askForHint() {
  attemptAt(store.scene).wantsHint = true;
  changed();
}

/** @param {string} hint why there is nothing to check */
export function refuse(hint) {
  attemptAt(store.scene).outcome = { state: "refused", hint };
  changed();
}

/** It goes on if the student moves to another scene. An answer that has been marked is not counted
 * again. @param {Answer} answer */
export async function checkAnswer(answer) {
  setAnswer(answer);
  const scene = store.settled;
  const [attempt, question, key] = [attemptAt(scene), questionOf(scene), progressKey(scene)];
  const isTaken = ["checking", "right", "wrong"].includes(attempt.outcome?.state ?? "");
  if (!question || isTaken) return;
  const hint = attempt.ruledOut.get(answer);
  attempt.outcome = hint === undefined ? { state: "checking", hint: "" } : { state: "wrong", hint };
  changed();
  if (hint !== undefined) return;
  const checking = new AbortController();
  const { signal } = checking;
  attempt.checking = checking;
  checks.add(checking);
  const wasOpen = key !== null && !isFinished(entryOf(key));
  const verdict = await judge(answer, question, scene, signal, screenOf(question)).catch(
    (/** @type {Error} */ error) => error,
  );
  checks.delete(checking);
  if (signal.aborted) return;
  attempt.checking = null;
  if (verdict instanceof Error) {
    attempt.outcome = {
      state: verdict instanceof Refused ? "failed" : "refused",
      hint: verdict.message,
    };
    return changed();
  }
  const { isRight } = verdict;
  attempt.outcome = { state: isRight ? "right" : "wrong", hint: verdict.hint };
  const place = Array.isArray(answer) ? answer : null;
  if (!isRight && !place) attempt.ruledOut.set(answer, verdict.hint);
  const marked = { isRight, about: liveFingerprint(scene), rule: markingDigest(preparedOf(scene)) };
  if (key) {
    const [text, form] = [describeAnswer(answer, question), formOf(question)];
    const known = isNumeric(form) && !isRight ? wrongAnswers(key, marked.about) : [];
    const earlier = known.find((one) => areOneNumber([one, text], form));
    recordAttempt(key, { text: earlier ?? text, place, ...marked }, wasOpen);
  }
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
  // And so does a preview.
  if (scene.deck?.isEditing && !before.scene.deck?.isEditing) forgetAttempts();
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

// Another tab has started again, so an answer that was ruled out here is a new attempt.
addEventListener("storage", ({ key: item }) => {
  const { deck } = store.settled;
  const keys = deck ? keysIn([outlineOf(deck)]) : [];
  const isReopened = (/** @type {string} */ key) =>
    (item === null || item === PREFIX + key) && stateOf(entryOf(key)) === "open";
  if (keys.some(isReopened)) forgetAttempts();
});

/** After the records have changed by other means than an answer. */
export function startAfresh() {
  forgetAttempts();
  followProgress();
}
