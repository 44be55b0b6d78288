// Brings a panel that was just opened into view. On a phone it may lie far below the plot.

import { byId } from "../lib/dom.js";

/** Call it after the change that opens the panel, which is drawn in the next frame.
 * @param {string} id */
export function scrollTo(id) {
  requestAnimationFrame(() => byId(id).scrollIntoView({ block: "nearest" }));
}
