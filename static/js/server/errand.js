// One-off work for the server, such as fetching a preset, of which only the latest counts.

import { complain, store } from "../state.js";
import { call, Refused } from "./api.js";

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
 * @param {import("./api.js").Request} request
 * @param {(answer: any) => void} use
 * @param {(cause: string) => void} refused
 */
export async function errand(request, use, refused = complain) {
  latest?.abort();
  latest = new AbortController();
  const { signal } = latest;
  try {
    use(await call(() => request, signal));
  } catch (error) {
    if (error instanceof Refused) refused(error.message);
    else if (!signal.aborted) throw error;
  }
}
