// A deck is a named list of scenes, and the scene on screen carries it. So undo and the autosave
// hold a deck just as they hold a scene.
//
// While the deck is being edited, the scene on screen is the deck's own. At other times it is a
// copy to play with, and the deck stays as it was prepared.

/** @import {Scene} from "./format.js" */
/**
 * @typedef {object} Deck
 * @property {string} title
 * @property {Scene[]} scenes each has a `slide`, and no `deck`
 * @property {number} at the position of the one on screen
 * @property {boolean} isEditing
 */

export const MOST_SCENES = 60;

/** The deck that a scene carries, with the edits that are on screen. @param {Scene} scene */
export function deckOf(scene) {
  const { deck } = scene;
  if (!deck?.isEditing) return deck;
  return { ...deck, scenes: deck.scenes.with(deck.at, { ...scene, deck: null }) };
}

/** One of a deck's scenes, to put on screen. @param {Deck} deck @returns {Scene} */
export const sceneAt = (deck, at = deck.at) => ({ ...deck.scenes[at], deck: { ...deck, at } });
