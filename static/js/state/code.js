// Typing and running Your code.

import { forgetRun, noteRun, noteStopped, noteTyped, runningFor } from "../client/last-run.js";
import { codeRun, runCode } from "../pyodide/your-code.js";
import { sourceIn, withSource } from "../scene/code.js";
import { changed, store, ui, watch } from "./state.js";

/** @import {Scene} from "../scene/format.js" */

/** The scene that the last key made. @type {Scene | null} */
let typed = null;
/** Whether the editor has a code question's solution. */
let wantsSolution = false;

/** Typing is one step to undo, up to the next Run or any other change. @param {Scene} scene */
export function commitTyped(scene) {
  if (store.settled === typed) store.amend(scene);
  else store.commit(scene);
  typed = store.settled;
}

/** The plot keeps its regions until the next Run. @param {string} source */
export function withTyped(source) {
  noteTyped(sourceIn(store.settled, ui.plot), source);
  return withSource(store.settled, source, ui.plot);
}

/** That of the editor: the scene's own, or its question's solution. @param {Scene} scene */
export const shownCode = (scene) =>
  showsSolution(scene) ? (scene.slide?.question?.code?.solution ?? "") : sourceIn(scene, ui.plot);

/** For its author to write, or for a student who has the answer. @param {Scene} scene */
export function offersSolution({ slide, deck }) {
  const task = slide?.question?.code;
  return Boolean(task && (deck?.isEditing || (slide?.isRevealed && task.solution)));
}

/** @param {Scene} scene */
export const showsSolution = (scene) => wantsSolution && offersSolution(scene);

/** @param {boolean} isShown */
export function showSolution(isShown) {
  if (isShown === wantsSolution) return;
  // The plot must not show the one while the editor shows the other.
  forgetRun();
  wantsSolution = isShown;
  changed();
}

export function runShownCode() {
  const scene = store.settled;
  typed = null;
  noteRun(shownCode(scene), sourceIn(scene, ui.plot));
  runCode(shownCode(scene));
}

/** Whether the plot shows the very code that is in the editor. @param {Scene} scene */
export const isRunning = (scene) => runningFor(sourceIn(scene, ui.plot)) === shownCode(scene);

let { state } = codeRun();
/** @type {number | undefined} */
let step;

watch(() => {
  const [wasStopped, scene] = [state === "stopped", store.settled];
  ({ state } = codeRun());
  if (state === "stopped" && !wasStopped) noteStopped();
  const isOtherStep = step !== scene.deck?.at;
  step = scene.deck?.at;
  if (isOtherStep || !offersSolution(scene)) showSolution(false);
});
