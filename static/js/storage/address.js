// Each item of the tab's history names the work that it shows, so that a reload, Back and Forward
// all find that work again.

import { isInNotebook } from "../lib/framed.js";
import { same } from "../lib/values.js";
import { deckOf, sceneAt } from "../scene/deck.js";
import { axesOf, sameAxes } from "../scene/plane.js";
import { isPresentedFromEditor } from "../stage/presenting.js";
import { ui } from "../state/state.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Work} from "./work.js" */
/**
 * What an item of the history holds.
 * @typedef {object} Bookmark
 * @property {string} [id]
 * @property {string | null} [source]
 * @property {Pick<Scene, "axes" | "view" | "camera">} [look] of borrowed work, which has no entry
 * @property {{at: number, isEditing: boolean, isPresenting?: boolean, isFromEditor?: boolean}} [deck]
 */

export const fragment = () => new URLSearchParams(location.hash.slice(1));

/** @returns {Bookmark} */
export const readBookmark = () => history.state ?? {};

/** @param {Work} work @param {boolean} [asNewItem] so that Back returns to the present one */
export function writeBookmark({ id, source, link, state, scene }, asNewItem = false) {
  if (isInNotebook) return;
  const { view, camera, deck } = scene;
  const bookmark = {
    id,
    source,
    ...(state === "borrowed" && { look: { ...axesOf(scene), view, camera } }),
    ...(deck && {
      deck: {
        at: deck.at,
        isEditing: deck.isEditing,
        isPresenting: ui.isPresenting,
        isFromEditor: isPresentedFromEditor(),
      },
    }),
  };
  // Safari refuses a page that writes its history often.
  if (same(bookmark, history.state) && location.hash === (link ?? "")) return;
  history[asNewItem ? "pushState" : "replaceState"](bookmark, "", location.pathname + (link ?? ""));
}

/** The scene that this bookmark showed, in the view that it had. @param {Scene} opened
 * @param {Bookmark} bookmark @returns {Scene} */
export function asSeenAt(opened, { look, deck: seen }) {
  const deck = deckOf(opened);
  const scene =
    seen && deck?.scenes[seen.at]
      ? sceneAt({ ...deck, isEditing: seen.isEditing }, seen.at)
      : opened;
  return sameAxes(look, scene) ? { ...scene, ...look } : scene;
}

// A frame's history does not outlast a reload of the page around it, but the tab's storage does.
// That may be blocked in a frame, which then starts at the first scene.
const embedKey = () => `boundary-lab-embed ${fragment().get("scene")}`;

/** @returns {Bookmark} */
export function readEmbedBookmark() {
  try {
    return { deck: { at: Number(sessionStorage.getItem(embedKey())), isEditing: false } };
  } catch {
    return { deck: { at: 0, isEditing: false } };
  }
}

/** @param {number} at */
export function writeEmbedBookmark(at) {
  try {
    sessionStorage.setItem(embedKey(), String(at));
  } catch {
    // See `embedKey`.
  }
}
