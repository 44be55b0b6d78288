// From a scene or a deck to the value that is stored.

import { same, sum } from "../lib/values.js";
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
export const storedDeck = ({ title, id, scenes }) => ({
  format: DECK_FORMAT,
  version: VERSION,
  title,
  id,
  scenes: differences(scenes),
});

/** What a file or a link holds: the deck if there is one, or else the scene. @param {Scene} scene */
export function storedWhole(scene) {
  const deck = deckOf(scene);
  // Whoever shares an example does not mean to share the points behind it.
  const { setAside: _, ...shown } = scene;
  return deck ? storedDeck(deck) : stored(shown);
}

/** The length of a deck's file, or a few bytes more. @param {Deck} deck */
export function deckBytes(deck) {
  const { scenes, ...head } = storedDeck(deck);
  const fields = scenes.flatMap((scene) => Object.entries(scene));
  const bytes = fields.map(([key, value]) => `{"${key}":},`.length + bytesOf(value));
  return bytesOf({ ...head, scenes: [] }) + sum(bytes) + 1;
}

/** So that a step measures only what it changed. @type {WeakMap<object, number>} */
const measured = new WeakMap();

/** @param {any} value */
function bytesOf(value) {
  const bytes = measured.get(value) ?? new TextEncoder().encode(JSON.stringify(value)).length;
  if (value && typeof value === "object") measured.set(value, bytes);
  return bytes;
}

/** Of each scene, its slide and the fields that differ from the scene before.
 * @param {Scene[]} scenes */
const differences = (scenes) =>
  scenes.map(({ slide, deck: _, ...fields }, at) => {
    const isNew = (/** @type {[string, unknown]} */ [key, value]) =>
      !at || !same(value, Reflect.get(scenes[at - 1], key));
    return { slide, ...Object.fromEntries(Object.entries(fields).filter(isNew)) };
  });
