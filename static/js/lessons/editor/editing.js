// Making a deck and changing it. Each change is one step to undo.

import { randomId, same } from "../../lib/values.js";
import { catalogue } from "../../scene/catalogue.js";
import { withoutExample } from "../../scene/code.js";
import {
  deckOf,
  MOST_SCENES,
  sceneAt,
  withBlankSlide,
  withoutScene,
  withSceneMoved,
  withScenes,
} from "../../scene/deck.js";
import { BLANK } from "../../scene/format.js";
import { largestSceneBytes } from "../../scene/read.js";
import { BLANK_SLIDE } from "../../scene/slide.js";
import { deckBytes } from "../../scene/write.js";
import { setUi, showError, showNotice, store, ui } from "../../state/state.js";
import { current } from "../../storage/autosave.js";
import { scrollTo } from "../../widgets/scrolling.js";
import { settledDeck, showScene } from "../player/navigation.js";
import { passDraftsOn } from "./question-kinds.js";
import { withSetupForQuestion } from "./question-setup.js";

/** @import {Deck} from "../../scene/deck.js" */
/** @import {Scene} from "../../scene/format.js" */

const UNTITLED = "Untitled deck";

/** The scene on screen becomes a deck's first. Any deck that it is from stays as other work. */
export function startDeck() {
  const old = settledDeck();
  const first = { ...withBlankSlide(withoutExample(store.settled)), layout: BLANK.layout };
  const title = (!old && current.name) || UNTITLED;
  const deck = { title, id: randomId(), scenes: [first], at: 0, isEditing: true };
  store.load(sceneAt(deck), old ? undefined : store.work);
  showEditor();
}

export function editDeck() {
  const deck = settledDeck();
  if (!deck || deck.isEditing) return showEditor();
  const played = withoutExample(store.settled);
  // Its students keep their answers, but an edited lesson of the course must not share that lesson's.
  const isListed = catalogue.lessons.some(({ title }) => title === deck.title);
  const id = deck.id ?? (isListed ? randomId() : deck.title);
  showScene(sceneAt({ ...deck, id, isEditing: true }));
  showEditor();
  const { view, camera, hide, present, slide } = deck.scenes[deck.at];
  const kept = { ...played, view, camera, hide, present, slide, deck: null };
  if (played.slide?.isRevealed || same(kept, deck.scenes[deck.at])) return;
  showNotice("What you changed outside the editor is not in the deck.", {
    label: "Add it as a scene",
    run: () => addScenes([withBlankSlide(played)]),
  });
}

function showEditor() {
  setUi({ isDataOpen: false, isGalleryOpen: false, hint: false, notice: null });
  scrollTo("deck");
}

/** @param {(deck: Deck) => Deck | false} change */
function changeDeck(change) {
  const deck = settledDeck();
  const changed = deck?.isEditing && change(deck);
  if (!changed) return;
  if (ui.notice?.fault) setUi({ notice: null });
  showScene(sceneAt(changed));
}

/** @param {Scene[]} scenes */
export const addScenes = (scenes) => changeDeck((deck) => withScenes(deck, scenes));

/** It starts as the present one is set up, with no words. */
export const addScene = () =>
  changeDeck((deck) => withScenes(deck, [withBlankSlide(deck.scenes[deck.at])]));

export const duplicateScene = () => changeDeck((deck) => withScenes(deck, [deck.scenes[deck.at]]));

export const removeScene = () => changeDeck((deck) => deck.scenes.length > 1 && withoutScene(deck));

/** @param {number} from @param {number} to */
export const moveScene = (from, to) =>
  changeDeck((deck) => from !== to && to in deck.scenes && withSceneMoved(deck, from, to));

/** @param {string} title */
export function setTitle(title) {
  const { deck } = store.scene;
  if (deck?.isEditing) store.set({ deck: { ...deck, title: title || UNTITLED } });
}

/** @param {Partial<import("../../scene/slide.js").Slide>} fields */
export function setSlide(fields) {
  const { slide, deck } = store.scene;
  if (deck?.isEditing) store.set({ slide: { ...BLANK_SLIDE, ...slide, ...fields } });
}

/** Why its file could not be opened again, if so. @param {Deck} deck */
function pastLimit(deck) {
  if (deck.scenes.length > MOST_SCENES) return `A deck can have ${MOST_SCENES} scenes`;
  if (deckBytes(deck) <= largestSceneBytes()) return null;
  return `The deck's file would be larger than the limit of ${largestSceneBytes() / 1e6} MB`;
}

// Any control can change a scene that is being edited, so these hold for every step.
store.addRule((scene, before) => {
  const deck = deckOf(scene);
  if (!deck?.isEditing) return scene;
  const cause = pastLimit(deck);
  if (cause) {
    showError(`${cause}. Nothing was changed.`);
    return null;
  }
  if (scene.deck !== before.deck) return scene;
  passDraftsOn(scene, before);
  return withSetupForQuestion(scene, before);
});
