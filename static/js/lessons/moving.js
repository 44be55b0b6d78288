// Moving between the scenes of a deck.

import { deckOf, sceneAt } from "../scene/deck.js";
import { store } from "../state/state.js";
import { showOpeningLayout } from "../storage/opening.js";

/** As one step of the same work, which can be undone. @param {number} at */
export function goToScene(at) {
  const deck = deckOf(store.settled);
  if (!deck?.scenes[at]) return;
  store.load(sceneAt(deck, at), store.work);
  showOpeningLayout();
}
