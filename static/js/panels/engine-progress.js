// On the plot, while a static site's engine is fetched and started.

import { progress } from "../client/transport.js";
import { h } from "../lib/dom.js";

const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(0);

/** @param {{bytes: number, total: number} | null} fetched */
export const startingWords = (fetched) =>
  fetched?.total
    ? `Fetching Python: ${megabytes(fetched.bytes)} of ${megabytes(fetched.total)} MB`
    : "Starting Python in your browser";

export function engineProgress() {
  if (!progress) return null;
  const { bytes, total } = progress;
  const text = startingWords(progress);
  const [key, amounts] = total ? ["fetching", { value: bytes, max: total }] : ["starting", {}];
  return [h("span", null, text), h("progress", { key, "aria-label": text, ...amounts })];
}
