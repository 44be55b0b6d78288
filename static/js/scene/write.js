// From a scene or a deck to the value that is stored.

import { same } from "../lib/values.js";
import { deckOf } from "./deck.js";
import { DECK_FORMAT, FORMAT, VERSION } from "./format.js";

/** @import {Deck} from "./deck.js" */
/** @import {Scene} from "./format.js" */

/** The scene as it is on screen, with the deck that it carries. @param {Scene} scene */
export function stored(scene) {
  const deck = deckOf(scene);
  const carried = deck && { ...deck, scenes: differences(deck.scenes) };
  return { format: FORMAT, version: VERSION, ...scene, deck: carried };
}

/** The deck as it was prepared, to open at its first scene. @param {Deck} deck */
export const storedDeck = ({ title, scenes }) => ({
  format: DECK_FORMAT,
  version: VERSION,
  title,
  scenes: differences(scenes),
});

/** Of each scene, its slide and the fields that differ from the scene before.
 * @param {Scene[]} scenes */
const differences = (scenes) =>
  scenes.map(({ slide, deck: _, ...fields }, at) => {
    const isNew = (/** @type {[string, unknown]} */ [key, value]) =>
      !at || !same(value, Reflect.get(scenes[at - 1], key));
    return { slide, ...Object.fromEntries(Object.entries(fields).filter(isNew)) };
  });
