// Brings a question's answer out, and keeps the scene on screen in step with the student's progress.

import { BLANK } from "../../scene/format.js";
import { isUnrevealed } from "../../scene/slide.js";
import { showSolution } from "../../state/code.js";
import { changed, store, ui } from "../../state/state.js";
import { hasAnswerToShow, hasSolution } from "../marker/goal-rules.js";
import { entryOf, isFinished, PREFIX, recordShown } from "../marker/progress.js";
import { keysOf } from "../marker/question-keys.js";
import { isLive, preparedOf, putBack, withSettings } from "../marker/question-scene.js";

/** @import {Scene} from "../../scene/format.js" */

/** The key under which answers to the scene's question are kept. An author's tries and those of a
 * lecture have none. @param {Scene} scene */
export const progressKey = ({ deck }) =>
  deck && !deck.isEditing && !ui.isPresenting ? keysOf(deck)[deck.at] : null;

/** With nothing hidden, and the scene that the answer is about on screen.
 * @param {Scene} scene @param {boolean} isSolved whether the student's own settings are the answer
 * @returns {Scene} */
export function revealed(scene, isSolved = false) {
  const asked = preparedOf(scene).slide?.question;
  if (!asked) return scene;
  // A solution reaches its goal from the prepared scene.
  const isSolving = !isSolved && hasSolution(scene);
  const restored = isSolving ? asPrepared(scene) : putBack(scene, asked);
  // Its own copy of the question has followed any change to the classes.
  const { slide } = restored;
  if (!slide?.question) return scene;
  const { given } = slide.question;
  const plot = isLive(slide.question) ? Math.min(ui.plot, restored.classifiers.length - 1) : 0;
  const set = withSettings(restored, isSolved ? { show: given.show } : given, plot);
  return { ...set, hide: BLANK.hide, slide: { ...slide, isRevealed: true } };
}

/** @param {Scene} scene */
export const canReveal = (scene) => isUnrevealed(scene) && hasAnswerToShow(scene);

/** "Show the answer", as one step that can be undone. */
export function reveal() {
  const scene = store.settled;
  if (!canReveal(scene)) return;
  const key = progressKey(scene);
  store.commit(revealed(scene));
  if (key) recordShown(key);
  showSolution(true);
}

/** @param {Scene} scene @returns {Scene} */
function asPrepared(scene) {
  const prepared = preparedOf(scene);
  const slide = prepared.slide && { ...prepared.slide, isRevealed: false };
  return { ...prepared, slide, present: scene.present, deck: scene.deck };
}

/** Takes a reveal back, as one step that can be undone. */
export function askAgain() {
  if (store.settled.slide?.isRevealed) store.commit(asPrepared(store.settled));
}

/** A question is revealed if its entry says so, and not otherwise. This is no step of its own. */
export function followProgress() {
  const scene = store.settled;
  const key = progressKey(scene);
  if (!key || isFinished(entryOf(key)) !== isUnrevealed(scene)) return;
  store.amend(isUnrevealed(scene) ? revealed(scene) : asPrepared(scene));
}

/** @type {Scene | undefined} */
let visited;

store.subscribe((change) => {
  const { deck } = store.settled;
  const prepared = deck?.isEditing ? undefined : deck?.scenes[deck.at];
  // After the other listeners, since the autosave must first learn which work this is.
  if (prepared !== visited || change === "load") queueMicrotask(followProgress);
  visited = prepared;
});

addEventListener("storage", ({ key }) => {
  if (key !== null && !key.startsWith(PREFIX)) return;
  if (key === null || key === PREFIX + progressKey(store.settled)) followProgress();
  changed();
});
