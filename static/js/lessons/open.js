// Fetches one of the ready lessons, and opens it.

import { fetchLesson } from "../engine/site-files.js";
import { Unreadable } from "../lib/validators.js";
import { sceneAt } from "../scene/deck.js";
import { parseScene } from "../scene/read.js";
import { setUi, showNotice, store, ui } from "../state/state.js";
import { openScene, readOrReport } from "../storage/opening.js";
import { closeDialog } from "../widgets/dialog.js";
import { rememberLesson, stepProgress } from "./progress.js";

const SLOW_MS = 800;
const WAITING = "Fetching the lesson. The server is slow, or waking up.";

let opened = 0;

/** @param {string} file */
export async function openLesson(file) {
  const [turn, before] = [++opened, store.scene.points];
  const slow = setTimeout(() => turn === opened && showNotice(WAITING), SLOW_MS);
  const scene = await readOrReport("The lesson", async () => {
    const text = await fetchLesson(file);
    if (!text) throw new Unreadable("the server cannot be reached");
    return parseScene(text);
  });
  clearTimeout(slow);
  if (ui.notice?.text === WAITING && turn === opened) setUi({ notice: null });
  if (!scene || turn !== opened || before !== store.scene.points) return;
  closeDialog();
  // These would stand between the lesson and the controls that it is about.
  setUi({ isDataOpen: false, isGalleryOpen: false });
  if (scene.deck) rememberLesson(file, scene.deck);
  openScene(scene.deck ? sceneAt(scene.deck, stepToGoOnAt(scene.deck)) : scene, "loaded");
}

/** In a lesson that was left part of the way through, the step after the answered ones.
 * @param {import("../scene/deck.js").Deck} deck */
function stepToGoOnAt(deck) {
  const progress = stepProgress(deck);
  const isLeft = (/** @type {string | null} */ state) => state === "open" || state === "tried";
  const firstLeft = progress.findIndex(isLeft);
  return firstLeft < 0 ? 0 : progress.slice(0, firstLeft).findLastIndex(Boolean) + 1;
}
