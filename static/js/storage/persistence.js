// A browser may clear a site's storage: Safari does after seven days away. The page asks it not
// to, and offers a file if it will not promise. Both happen at most once a month.

import { showNotice, ui } from "../state/state.js";
import { SAVE_AS_FILE } from "./scene-file.js";

// In localStorage: when the user first made work of their own, and when each step was last taken.
const BEGAN = "boundary-lab-began";
const ASKED = "boundary-lab-asked";
const OFFERED = "boundary-lab-offered";
const HOUR_MS = 3_600_000;
const MONTH_MS = 30 * 24 * HOUR_MS;
const EDITS_WORTH_A_FILE = 30;

export const MAY_BE_CLEARED =
  "This browser may clear what it keeps for this site, as Safari does after seven days away.";

let edits = 0;

/** A page that is served over plain HTTP has no `storage`. */
export const isPersistent = async () => Boolean(await navigator.storage?.persisted());

export const askToPersist = async () => Boolean(await navigator.storage?.persist());

/** Infinite if it never happened. @param {string} key */
const timeSince = (key) => Date.now() - Number(localStorage.getItem(key) ?? -Infinity);

/** @param {string} key */
const recordTime = (key) => localStorage.setItem(key, String(Date.now()));

/** Safari has no such permission, and so no prompt for it. */
const mayPrompt = () =>
  navigator.permissions.query({ name: "persistent-storage" }).then(
    ({ state }) => state === "prompt",
    () => false,
  );

async function ask() {
  if (timeSince(BEGAN) === Infinity) recordTime(BEGAN);
  const isFirstVisit = timeSince(BEGAN) < 6 * HOUR_MS;
  if (timeSince(ASKED) < MONTH_MS || (isFirstVisit && (await mayPrompt()))) return;
  recordTime(ASKED);
  await askToPersist();
}

async function offerFile() {
  if (timeSince(OFFERED) < MONTH_MS || (await isPersistent()) || ui.notice) return;
  recordTime(OFFERED);
  showNotice(MAY_BE_CLEARED, SAVE_AS_FILE);
}

/** Call after each step. @param {import("./work.js").Work} work */
export async function protectStorage(work) {
  // A lecture must not be interrupted, and playing a deck adds nothing to keep.
  if (work.state !== "edited" || ui.isPresenting || work.scene.deck?.isEditing === false) return;
  edits++;
  try {
    if (edits === 1) await ask();
    if (edits % EDITS_WORTH_A_FILE === 0 && work.ownPoints) await offerFile();
  } catch {
    // The storage is blocked, which the autosave reports.
  }
}
