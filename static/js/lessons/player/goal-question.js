// A question that sets a goal: its present value on the card, and the moment when it is reached.

import { h } from "../../lib/dom.js";
import { same } from "../../lib/values.js";
import { listInWords } from "../../lib/words.js";
import { boundaryOf } from "../../scene/boundary.js";
import { PARTS } from "../../scene/controls.js";
import { isUnrevealed } from "../../scene/slide.js";
import { isPlaying } from "../../stage/playing.js";
import { changed, setUi, store, ui, watch } from "../../state/state.js";
import { hasPanel, offers } from "../../state/visible-controls.js";
import { setLineLimit } from "../../tools/boundary.js";
import { TOOLS } from "../../tools/tools.js";
import { button, checkbox, icon } from "../../widgets/widgets.js";
import { describeAnswer, describeGoal, describeValues } from "../marker/answer-words.js";
import { isOtherBoundary, mostLines, strayChanges } from "../marker/goal-rules.js";
import { isReached } from "../marker/marking.js";
import { formOf, isOwnBoundaryGoal, MEASURES } from "../marker/measures.js";
import { recordAttempt } from "../marker/progress.js";
import { preparedOf, putBack, questionOf } from "../marker/question-scene.js";
import { reaches } from "../marker/typed-numbers.js";
import { attemptAt } from "./attempts.js";
import { essentialsOf, liveAnswer } from "./live-answer.js";
import { progressKey, revealed } from "./revealing.js";

/** @import {Scene} from "../../scene/format.js" */
/** @import {Question} from "../../scene/slide.js" */

/** The changes that keep the goal from counting. A lecturer may use any means.
 * @param {Scene} scene @param {Question} question */
function obstacles(scene, question) {
  if (!isUnrevealed(scene) || ui.isPresenting) return [];
  const names = strayChanges(
    scene,
    question,
    ui.embedded ? Object.keys(PARTS).filter(hasPanel) : [],
  );
  return isOtherBoundary(scene, question) ? [...new Set([...names, "boundary"])] : names;
}

/** @param {Question} question */
function obstacleNote(question) {
  const names = obstacles(store.settled, question);
  const back = () => store.commit(putBack(store.settled, question, names));
  const most = mostLines(question);
  const lines =
    most === 1 ? "one straight line" : `${most < Infinity ? `${most} ` : ""}straight lines`;
  const words = isOtherBoundary(store.settled, question)
    ? `The goal is to be reached with ${lines}. `
    : `The goal is to be reached without changing the ${listInWords(names)}. `;
  return (
    names.length > 0 &&
    h(
      "p.question-note.soft",
      { role: "status" },
      words,
      button("Put it back", back, { class: "link inline", "data-once": true }),
    )
  );
}

/** The goal on screen, while a student has its boundary to draw. @param {Scene} scene */
function goalToDraw(scene) {
  const question = questionOf(scene);
  return question && isOwnBoundaryGoal(question) && isUnrevealed(scene) ? question : null;
}

/** @param {Scene} scene */
const lineCount = (scene) => boundaryOf(scene)?.lines.length ?? 0;

/** @param {Scene} scene */
const hasManyLines = (scene) =>
  (attemptAt(scene).wantsLines ?? scene.classes.length > 2) || lineCount(scene) > 1;

setLineLimit(() => {
  const question = goalToDraw(store.settled);
  if (!question) return Infinity;
  return mostLines(question) === Infinity && !hasManyLines(store.settled) ? 1 : mostLines(question);
});

/** Where the goal does not say how many lines there are, the student does. */
export function linesChoice() {
  const scene = store.settled;
  const question = goalToDraw(scene);
  if (!question || mostLines(question) < Infinity || lineCount(scene) !== 1) return null;
  return checkbox("Keep this line, and add another", hasManyLines(scene), (isOn) => {
    attemptAt(store.settled).wantsLines = isOn;
    changed();
  });
}

/** @type {Scene | undefined} */
let visited;

// A scene that keeps all the tools would open with Add.
store.subscribe(() => {
  const scene = store.settled;
  const isNew = preparedOf(scene) !== visited;
  visited = preparedOf(scene);
  if (!isNew || !goalToDraw(scene) || scene.boundary) return;
  if (offers("tools") && !TOOLS[ui.tool].drawsBoundary) setUi({ tool: "curve" });
});

/** @param {Question} question */
export const goalView = (question) => [goalMeter(question), obstacleNote(question)];

/** @param {Question} question */
function goalMeter(question) {
  const { rights, faults = [], isCurrent } = liveAnswer() ?? {};
  const isMet = Boolean(
    rights && isReached(rights, question) && !obstacles(store.settled, question).length,
  );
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
  const { rights, isCurrent } = liveAnswer() ?? {};
  if (!rights || !isCurrent || !isReached(rights, question)) return;
  if (same(essentialsOf(scene), essentialsOf(preparedOf(scene)))) return;
  if (obstacles(scene, question).length) return;
  return rights.values.find((value) => reaches(value, question.goal ?? {}));
}

/** The reveal joins the step that reached the goal, so that one undo takes back both. */
function finishGoal() {
  const [value, scene] = [goalReached(), store.settled];
  const [question, key] = [questionOf(scene), progressKey(scene)];
  if (value === undefined || !question) return;
  store.amend(revealed(scene, true));
  attemptAt(scene).outcome = { state: "right", hint: "" };
  if (key) recordAttempt(key, { text: describeAnswer(value, question), isRight: true });
}

watch(() => goalReached() !== undefined && queueMicrotask(finishGoal));
