// What a panel shows of the server's answer, or in its place. An element that shows an answer to an
// older scene gets `data-stale` at once, with the value "late" once that has lasted long enough for
// the style sheets to fade it.

import { Failed } from "../client/transport.js";
import { h } from "../lib/dom.js";
import { sum } from "../lib/values.js";
import { answers, changed } from "../state/state.js";
import { button, hint } from "./widgets.js";

/** @import {Answer, Channel} from "../client/channel.js" */
/** @import {PiecedChannel} from "../client/pieces.js" */

/** For each element of `answerElement`, what updates its mark. @type {WeakMap<Element, () => void>} */
const markers = new WeakMap();

/** @param {Element} element @param {Channel<any>[]} channels whose answers it shows */
export function markStale(element, channels, stale = channels.some((one) => one.pending)) {
  if (!stale) element.removeAttribute("data-stale");
  else element.setAttribute("data-stale", channels.some((one) => one.late) ? "late" : "");
}

/** An element that shows the answers of `channels`.
 * @param {string} tag @param {Channel<any>[]} channels
 * @param {import("../lib/dom.js").Children} children */
export function answerElement(tag, channels, ...children) {
  const drawn = channels.map((one) => one.answer);
  const isStale = () => channels.some((one, at) => one.pending || one.answer !== drawn[at]);
  const after = (/** @type {Element} */ element) => {
    const mark = () => markStale(element, channels, isStale());
    markers.set(element, mark);
    mark();
  };
  return h(tag, { key: "answer", "data-answer": "", after }, children);
}

/** The panels are drawn a little after a change, and their marks must not wait for that. */
export function updateStaleMarks() {
  for (const element of document.querySelectorAll("[data-answer]")) markers.get(element)?.();
}

/** Sends every failed request again, since they tend to fail together. */
function tryAgain() {
  for (const channel of answers.channels) if (channel.refusal instanceof Failed) channel.retry();
  changed();
}

/** The cause, with a button if another try may help. @param {Error} refusal */
export const cause = (refusal) => [
  `${refusal.message} `,
  refusal instanceof Failed && button("Try again", tryAgain, { class: "link inline" }),
];

/** @param {Channel<any>} channel */
export const refusalOf = ({ refusal }) => refusal && hint(cause(refusal));

/**
 * @template Data
 * @param {Channel<Data>} channel @param {string} nothing what to say if there is nothing to ask
 * @param {(answer: Answer<Data>) => import("../lib/dom.js").Child} view
 */
export function answerView(channel, nothing, view) {
  const { answer, pending } = channel;
  const otherwise = refusalOf(channel) ?? hint(pending ? "Working it out…" : nothing);
  return answerElement("div.stack.loose", [channel], answer ? view(answer) : otherwise);
}

/** Work that comes in pieces: how far it is, with a way to stop it or to have it finished. Null if
 * none is under way or unfinished. @param {PiecedChannel<any>[]} channels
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
