// Brings things into view.

import { byId } from "../lib/dom.js";

/** On a phone a panel may lie far below the plot. Call it after the change that opens the panel,
 * which is drawn in the next frame.
 * @param {string} id */
export function scrollTo(id) {
  requestAnimationFrame(() => byId(id).scrollIntoView({ block: "nearest" }));
}

/** Scrolls only the box: `scrollIntoView` would scroll a phone's page as well.
 * @param {Element} box @param {Element} item */
export function scrollWithin(box, item) {
  const [all, one] = [box, item].map((element) => element.getBoundingClientRect());
  box.scrollBy(
    Math.min(one.left - all.left, 0) + Math.max(one.right - all.right, 0),
    Math.min(one.top - all.top, 0) + Math.max(one.bottom - all.bottom, 0),
  );
}
