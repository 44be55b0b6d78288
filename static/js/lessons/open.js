// Fetches one of the ready lessons, and opens it.

import { fetchLesson } from "../engine/download.js";
import { Unreadable } from "../lib/validators.js";
import { parseScene } from "../scene/read.js";
import { setUi, showNotice, store, ui } from "../state/state.js";
import { openScene, readOrReport } from "../storage/opening.js";
import { closeDialog } from "../widgets/dialog.js";
import { scrollTo } from "../widgets/scrolling.js";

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
  openScene(scene, "loaded");
  scrollTo("lesson");
}
