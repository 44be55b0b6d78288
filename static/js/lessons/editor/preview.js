// An author's preview of their deck, as a student gets it. Its answers are never kept.

import { prepared } from "../../scene/deck.js";
import { setUi, showNotice, store, ui } from "../../state/state.js";
import { isPreview, markAsPreview } from "../marker/question-keys.js";
import { settledDeck, showScene } from "../player/navigation.js";
import { editDeck } from "./editing.js";

const NOTICE = "This is what a student sees.";
// In the tab's storage: the id of the deck that is being previewed.
const PREVIEWED = "boundary-lab-previewed";

export function previewDeck() {
  if (!settledDeck()?.isEditing) return;
  setUi({ isDataOpen: false, isGalleryOpen: false });
  const scene = prepared(store.settled, false);
  if (scene.deck) markAsPreview(scene.deck);
  showScene(scene);
  showNotice(NOTICE, { label: "Back to editing", run: editDeck });
}

store.subscribe(() => {
  const isPlayed = store.settled.deck?.isEditing === false;
  if (!isPlayed && ui.notice?.text === NOTICE) setUi({ notice: null });
});

let isFirstScene = true;

// It stays a preview through a reload.
store.subscribe((change) => {
  const { deck } = store.settled;
  if (change === "preview") return;
  try {
    // A link to the same deck opens it as a student has it.
    const isReloaded = isFirstScene && !location.hash && deck?.isEditing === false;
    if (isReloaded && deck.id && sessionStorage.getItem(PREVIEWED) === deck.id) markAsPreview(deck);
    sessionStorage.setItem(PREVIEWED, (deck && isPreview(deck) && deck.id) || "");
  } catch {
    // The storage is blocked, so no answer outlasts a reload.
  }
  isFirstScene = false;
});
