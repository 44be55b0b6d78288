// A deck is a named list of scenes, and the scene on screen carries it. So undo and the autosave
// hold a deck just as they hold a scene.
//
// While the deck is being edited, the scene on screen is the deck's own. At other times it is a
// copy to play with, and the deck stays as it was prepared.

import { BLANK } from "./format.js";
import { BLANK_SLIDE } from "./slide.js";

/** @import {Scene} from "./format.js" */
/**
 * @typedef {object} Deck
 * @property {string} title
 * @property {string | null} id under which answers are kept, so that they outlast a new title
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

/** The deck's scene as it was prepared, to edit or to play with.
 * @param {Scene} scene @param {boolean} isEditing */
export function prepared(scene, isEditing) {
  const deck = deckOf(scene);
  return deck ? sceneAt({ ...deck, isEditing }) : scene;
}

/** @param {Scene} scene @returns {Scene} */
export const withoutDeck = (scene) => ({ ...scene, slide: null, deck: null });

/** As one of a deck's, with no words. What it hid only for its question shows again.
 * @param {Scene} scene @returns {Scene} */
export const withBlankSlide = ({ setAside: _, ...scene }) => ({
  ...scene,
  hide: scene.slide?.question ? BLANK.hide : scene.hide,
  slide: BLANK_SLIDE,
  deck: null,
});

/** Without the deck's other scenes. It stays a deck of one if it has words, and a question that was
 * answered is asked again. @param {Scene} scene @returns {Scene} */
export function sceneAlone(scene) {
  const { slide, deck } = scene;
  if (!deck) return scene;
  if (!slide?.text.length && !slide?.task && !slide?.question) return withoutDeck(scene);
  const isPassing = slide.isRevealed || scene.setAside;
  const scenes = [isPassing ? deck.scenes[deck.at] : { ...scene, deck: null }];
  return sceneAt({ title: slide.name || deck.title, id: null, scenes, at: 0, isEditing: false });
}

/** Without the player among its controls, the step of a training is only a setting.
 * @param {Scene} scene */
export const keepsPlayer = ({ slide }) => slide?.controls?.includes("player") ?? true;

/** What a scene is called in a list. @param {Scene} scene @param {number} at */
export const nameOf = ({ slide }, at) => slide?.name || `Scene ${at + 1}`;

/** They follow the present scene, and the first of them takes its place on screen.
 * @param {Deck} deck @param {Scene[]} scenes @returns {Deck} */
export const withScenes = (deck, scenes) => ({
  ...deck,
  scenes: deck.scenes.toSpliced(deck.at + 1, 0, ...scenes),
  at: deck.at + 1,
});

/** @param {Deck} deck @param {number} from @param {number} to @returns {Deck} */
export const withSceneMoved = (deck, from, to) => ({
  ...deck,
  scenes: deck.scenes.toSpliced(from, 1).toSpliced(to, 0, deck.scenes[from]),
  at: to,
});

/** Without the present scene. @param {Deck} deck of two or more @returns {Deck} */
export const withoutScene = (deck) => ({
  ...deck,
  scenes: deck.scenes.toSpliced(deck.at, 1),
  at: Math.min(deck.at, deck.scenes.length - 2),
});
