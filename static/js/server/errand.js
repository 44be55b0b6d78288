// One-off work for the server, such as fetching a preset.

import { complain, store } from "../state.js";
import { call, Refused } from "./api.js";

/** @import {Request} from "./api.js" */

/** @type {AbortController | undefined} */
let latest;
let before = store.scene;

// Data that arrives late must not replace what was drawn in the meantime.
store.subscribe(() => {
  const { points, classes } = store.scene;
  if (points !== before.points || classes !== before.classes) latest?.abort();
  before = store.scene;
});

/**
 * Gives way to a later errand, and to a change of the points.
 * @param {Request} request @param {(answer: any) => void} use
 * @param {(cause: string) => void} refused
 */
export function errand(request, use, refused = complain) {
  latest?.abort();
  latest = new AbortController();
  return run(request, use, refused, latest.signal);
}

/** For work that leaves the scene alone, and so need give way to nothing.
 * @param {Request} request @param {(answer: any) => void} use */
export const lastingErrand = (request, use) =>
  run(request, use, complain, new AbortController().signal);

/** @param {Request} request @param {(answer: any) => void} use
 * @param {(cause: string) => void} refused @param {AbortSignal} signal */
async function run(request, use, refused, signal) {
  try {
    use(await call(() => request, signal));
  } catch (error) {
    if (error instanceof Refused) refused(error.message);
    else if (!signal.aborted) throw error;
  }
}
