// One-off requests, such as for a preset.

import { call, Failed, Refused } from "../engine/transport.js";
import { showError, store } from "./state.js";

/** @import {Request} from "../engine/transport.js" */

/** @type {AbortController | undefined} */
let latest;
let before = store.scene;

// Data that arrives late must not replace what was drawn in the meantime, nor land in another scene
// of a deck, which may have the same points.
store.subscribe(() => {
  const { points, deck } = store.scene;
  const isElsewhere = deck?.scenes !== before.deck?.scenes || deck?.at !== before.deck?.at;
  if (points !== before.points || isElsewhere) latest?.abort();
  before = store.scene;
});

/**
 * A later call cancels it, and so does a change of the points. Resolves to whether it was cancelled.
 * @param {Request} request @param {(answer: any) => void} use
 * @param {(cause: string) => void} [refused] by default a notice
 * @returns {Promise<boolean>}
 */
export function requestOnce(request, use, refused) {
  latest?.abort();
  latest = new AbortController();
  const report = refused
    ? (/** @type {Refused} */ error) => refused(error.message)
    : notifying(() => requestOnce(request, use));
  return run(request, use, report, latest.signal);
}

/** For work that leaves the scene alone, and so is never cancelled.
 * @param {Request} request @param {(answer: any) => void} use @returns {Promise<boolean>} */
export function requestInBackground(request, use) {
  const report = notifying(() => requestInBackground(request, use));
  return run(request, use, report, new AbortController().signal);
}

/** @param {() => void} again offered where another try may help */
const notifying = (again) => (/** @type {Refused} */ error) =>
  showError(
    error.message,
    error instanceof Failed ? { label: "Try again", run: again } : undefined,
  );

/** @param {Request} request @param {(answer: any) => void} use
 * @param {(error: Refused) => void} report @param {AbortSignal} signal */
async function run(request, use, report, signal) {
  let answer;
  try {
    answer = await call(() => request, signal);
  } catch (error) {
    if (signal.aborted) return true;
    if (!(error instanceof Refused)) throw error;
    report(error);
    return false;
  }
  use(answer);
  return false;
}
