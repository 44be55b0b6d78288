// Moving between the scenes of a deck, and what changes on the page when another comes on screen.

import { same } from "../../lib/values.js";
import { sweepableOptions } from "../../scene/classifiers.js";
import { namedThings } from "../../scene/controls.js";
import { deckOf, sceneAt, withoutDeck } from "../../scene/deck.js";
import { BLANK, MOST_UNFOLDED } from "../../scene/format.js";
import { pause } from "../../stage/playing.js";
import { withTickedPanels } from "../../stage/presenting.js";
import { setUi, showNotice, store, ui, watch } from "../../state/state.js";
import { current } from "../../storage/autosave.js";
import { openWork, showLayout, showOpeningLayout } from "../../storage/opening.js";

/** The deck on screen. A field that is being typed in takes effect first, in its own scene. */
export function settledDeck() {
  const field = document.activeElement;
  if (field instanceof HTMLElement && field.matches("input[type=text], textarea")) field.blur();
  return deckOf(store.settled);
}

/** As one step of the same work, which can be undone. @param {import("../../scene/format.js").Scene} scene */
export function showScene(scene) {
  store.load(scene, store.work);
  showOpeningLayout();
}

/** @param {number} at */
export function goToScene(at) {
  const deck = settledDeck();
  if (!deck?.scenes[at] || (deck.isEditing && at === deck.at)) return;
  showScene(withTickedPanels(sceneAt(deck, at)));
}

/** The scene stays, as new work, so that the deck keeps its entry in Recent. */
export function closeDeck() {
  const [deck, work] = [settledDeck(), current];
  const { slide, hide } = store.settled;
  const scene = { ...store.settled, hide: slide?.question ? BLANK.hide : hide };
  store.load({ ...withoutDeck(scene), layout: BLANK.layout });
  if (!work.isKept) return;
  showNotice(`“${deck?.title}” is kept under Recent.`, {
    label: "Open it again",
    run: () => openWork(work),
  });
}

/** Which scene's layout the panels were last in step with. @type {unknown[]} */
let followed = [];

const position = ({ deck, layout } = store.settled) => [deck?.at, deck?.isEditing, layout];

/** The panels follow the scene, also through undo. While it is edited, it follows them too. */
function followLayout() {
  const scene = store.settled;
  if (position().some((part, at) => part !== followed[at])) {
    followed = position();
    if (scene.deck) showLayout();
  } else if (scene.deck?.isEditing && store.scene === scene) {
    const layout = { tab: ui.workingTab, unfolded: ui.unfolded.slice(-MOST_UNFOLDED) };
    if (same(layout, scene.layout)) return;
    followed = position({ ...scene, layout });
    store.amend({ ...scene, layout });
  }
}

watch(followLayout);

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
