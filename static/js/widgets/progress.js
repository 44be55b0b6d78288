// Work that comes in pieces: how far it is, with a way to stop it or to have it finished.

import { h } from "../lib/dom.js";
import { sum } from "../lib/values.js";
import { button } from "./widgets.js";

/** @import {PiecedChannel} from "../client/pieces.js" */

/** Null if none is under way or unfinished. @param {PiecedChannel<any>[]} channels
 * @param {string} doing what is said meanwhile @param {string} resting and otherwise */
export function piecesView(channels, doing, resting) {
  const isGoing = channels.some((one) => one.isGoingOn);
  const counts = channels.flatMap((one) => one.progress ?? []);
  if (!counts.length) return null;
  const [value, max] = [sum(counts.map((one) => one.done)), sum(counts.map((one) => one.steps))];
  const act = () => {
    for (const channel of channels) channel.aimFor(isGoing ? "stop" : "all");
  };
  return h(
    "span.pieces",
    { key: "pieces" },
    `${isGoing ? doing : resting} `,
    isGoing && h("progress", { value, max: max || 1, "aria-label": doing }),
    // It stays one element, so that it keeps the focus.
    button(isGoing ? "Stop" : "Do the rest", act, { class: "link inline", "data-once": true }),
  );
}
