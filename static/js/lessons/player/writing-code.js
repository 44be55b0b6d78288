// Where typed code goes. In a deck that is played it is the student's progress, which the scene
// follows, so neither undo nor a reset takes it back. Anywhere else it is a change to the scene.

import { hasCode, sourceIn, withSource } from "../../scene/code.js";
import { withQuestion } from "../../scene/slide.js";
import { commitTyped, shownCode, showsSolution, withTyped } from "../../state/code.js";
import { showNotice, store, ui, watch } from "../../state/state.js";
import { keepStepCode, rememberTyped, stepCode } from "../marker/kept-code.js";
import { preparedOf } from "../marker/question-scene.js";

/** @import {Scene} from "../../scene/format.js" */

/** The deck, if the scene's code is a student's. A lecture keeps none. @param {Scene} scene */
function playedDeck(scene) {
  const { deck } = scene;
  const isPlayed = deck && !deck.isEditing && !ui.isPresenting;
  return isPlayed && hasCode(scene) && hasCode(preparedOf(scene)) ? deck : null;
}

/** @param {string} source in place of the editor's @param {boolean} isTyped */
export function writeCode(source, isTyped = true) {
  const [scene, deck] = [store.settled, playedDeck(store.settled)];
  const before = shownCode(scene);
  const written = showsSolution(scene)
    ? withQuestion(scene, ({ code }) => ({ code: { ...code, solution: source } }))
    : withTyped(source);
  if (isTyped) rememberTyped(source, before);
  if (deck) {
    keepStepCode(deck, source);
    store.amend(written);
  } else if (isTyped) commitTyped(written);
  else store.commit(written);
}

/** @param {string} source @param {string} name */
export function replaceCode(source, name) {
  const before = shownCode(store.settled);
  writeCode(source, false);
  const isStale = () => shownCode(store.settled) !== source;
  const action = { label: "Undo", run: () => writeCode(before, false) };
  if (source !== before) showNotice(`The editor now has ${name}.`, action, isStale);
}

/** The student's code, if the scene has other code on screen. */
function missingCode() {
  const deck = !store.isInGesture && playedDeck(store.settled);
  return deck && stepCode(deck) !== sourceIn(store.settled, ui.plot) ? stepCode(deck) : null;
}

function followCode() {
  const source = missingCode();
  if (source !== null) store.amend(withSource(store.settled, source, ui.plot));
}

// After the other listeners, since the autosave must first learn which work this is.
watch(() => missingCode() !== null && queueMicrotask(followCode));
