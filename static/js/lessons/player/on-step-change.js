// What changes when another step of a deck comes on screen, whichever way it came.

import { sweepableOptions } from "../../scene/classifiers.js";
import { namedThings } from "../../scene/controls.js";
import { pause } from "../../stage/playing.js";
import { setUi, store, ui } from "../../state/state.js";

/** The deck's title and the position in it. @type {{title?: string, at?: number}} */
let last = {};
let furthest = 0;
let wantsFocus = false;

/** The steps before this one have been passed. */
export const furthestStep = () => furthest;

store.subscribe((change) => {
  const { deck, classifiers } = store.scene;
  const now = deck && !deck.isEditing ? { title: deck.title, at: deck.at } : {};
  const isOtherDeck = now.title !== last.title;
  if (!isOtherDeck && now.at === last.at) {
    // The last step, opened again.
    if (change === "load" && ui.isAtEnding) showEnding(false);
    return;
  }
  last = now;
  furthest = Math.max(isOtherDeck ? 0 : furthest, now.at ?? 0);
  // A page that has just loaded leaves the focus alone: it may be in somebody else's page.
  wantsFocus = change !== "look" && now.at !== undefined;
  const sweepable = sweepableOptions(classifiers[0]).map(({ name }) => name);
  setUi({
    isAtEnding: false,
    isGalleryOpen: false,
    hasAllControls: ui.hasAllControls && !isOtherDeck,
    sweptOption:
      namedThings(store.scene, "classifier").find((name) => sweepable.includes(name)) ?? "",
  });
});

/** @param {boolean} isAtEnding */
export function showEnding(isAtEnding) {
  pause();
  wantsFocus = true;
  if (isAtEnding) furthest = Infinity;
  setUi({ isAtEnding });
}

/** So that a screen reader reads on from the new step, and Tab goes on from there.
 * @param {HTMLElement} heading */
export function focusIfArrived(heading) {
  if (wantsFocus) heading.focus({ preventScroll: true });
  wantsFocus = false;
}
