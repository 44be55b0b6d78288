// The copy of a deck's scene that is played with goes when the deck moves on. Points that were drawn
// or imported there get an entry of their own in Recent, so that they do not go with it.

import { nameOf, withoutDeck } from "../scene/deck.js";
import { BLANK } from "../scene/format.js";
import { store } from "../state/state.js";
import { isImported, Work } from "./work.js";

/** @import {Scene} from "../scene/format.js" */

/** That of the copy on screen. @type {Work | null} */
let drawn = null;

/**
 * Call at each step. Gives the work to save or, once all of its points are undone, to remove.
 * @param {Scene} before @param {Scene} scene @param {boolean} isEdit and not a load
 * @returns {{kept?: Work, undone?: Work}}
 */
export function followDrawing(before, scene, isEdit) {
  const { deck, points } = scene;
  if (!isEdit || deck !== before.deck) drawn = null;
  if (!deck || deck.isEditing || deck !== before.deck) return {};
  if (scene.setAside || before.setAside) return {};
  const original = deck.scenes[deck.at];
  if (points === original.points) {
    const undone = store.canRedo ? drawn : null;
    drawn = null;
    return undone ? { undone } : {};
  }
  const isNewTable = isImported(scene) && scene.title !== before.title;
  if (!drawn && !isNewTable && !(isEdit && points.length > before.points.length)) return {};
  const isOwnTable = isImported(scene) && scene.title !== original.title;
  const title = isOwnTable
    ? scene.title
    : `Your points in ${deck.title}: ${nameOf(scene, deck.at)}`;
  drawn ??= new Work(scene, "edited");
  drawn.scene = { ...withoutDeck(scene), title, hide: BLANK.hide, layout: BLANK.layout };
  return { kept: drawn };
}
