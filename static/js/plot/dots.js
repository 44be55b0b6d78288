// Where each point is drawn, and how.

import { clamp, memoize, same } from "../lib/values.js";
import { isTable } from "../scene/format.js";
import { distanceFromSlice, fixedFeatures, isSliced } from "../scene/plane.js";
import { training } from "../scene/training.js";
import { countsIn, FEW_CLASSES, piledUp } from "./piles.js";

/** @import {Mapped} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Row, Scene} from "../scene/format.js" */
/** @import {Frame} from "./frame.js" */

const RING_GAP = 4.5;
const FAINTEST = 0.3;
const [SMALLEST, LARGEST] = [2, 5];
// From this size on, a plot is for the back of a room, and no point is under LARGEST pixels.
const PROJECTED = 1.5;
const [MOST_NUMBERED, NUMBER_ROOM] = [20, 24];

/** The more points, the smaller they are drawn. @param {Scene} scene @param {Frame} frame */
export function dotRadius(scene, frame) {
  const room = Math.sqrt((frame.lengths[0] * frame.lengths[1]) / (scene.points.length + 1));
  const radius = frame.size * clamp(1.6 + room / frame.size / 14, SMALLEST, LARGEST);
  return Math.max(Math.round(2 * radius) / 2, frame.size >= PROJECTED ? LARGEST : 0);
}

/** So few points each have their number beside them. @param {Scene} scene */
export const isNumbered = ({ points }) => points.length > 0 && points.length <= MOST_NUMBERED;

/** @type {{points: Row[], labels: number[], frame: Frame, exact: number[][], pixels: number[][],
 *   piles: import("./piles.js").Pile[]} | undefined} */
let located;

/** A drag moves few points, so the others keep their pixels.
 * @param {Scene} scene @param {Frame} frame */
function locate(scene, frame) {
  const { points, labels } = scene;
  const old = same(located?.frame, frame) ? located : undefined;
  if (old?.points === points && old.labels === labels) return old;
  const exact = points.map((row, at) =>
    old?.points[at] === row && old.labels[at] === labels[at]
      ? old.exact[at]
      : frame.pixelOfRow(row, labels[at]),
  );
  const radius = dotRadius(scene, frame);
  const pitch = 2 * radius + (isNumbered(scene) ? NUMBER_ROOM : 1) * frame.size;
  const drawn =
    isTable(scene) && !frame.inSpace
      ? (withLoneMove(old, exact) ?? piledUp(exact, labels, frame, radius, pitch))
      : { pixels: exact, piles: [] };
  located = { points, labels, frame, exact, ...drawn };
  return located;
}

/** The piles stay as they are if just one point has moved, and it is alone at both places.
 * @param {typeof located} old @param {number[][]} exact */
function withLoneMove(old, exact) {
  if (old?.exact.length !== exact.length) return null;
  const index = exact.findIndex((pixel, at) => pixel !== old.exact[at]);
  const [from, to] = [old.exact[index], exact[index]];
  const isApart = (/** @type {number[]} */ pixel, /** @type {number} */ at) =>
    at === index || (pixel === old.exact[at] && !same(pixel, from) && !same(pixel, to));
  if (index < 0 || !exact.every(isApart)) return null;
  return { pixels: old.pixels.with(index, to), piles: old.piles };
}

/** Where each point is drawn. @param {Scene} scene @param {Frame} frame */
export const pixelsOf = (scene, frame) => locate(scene, frame).pixels;

/** @param {Scene} scene @param {Frame} frame */
export const pilesOf = (scene, frame) => locate(scene, frame).piles;

/** As in "One of 5 here: 3 “No”, 2 “Yes”", or empty for a point that is alone.
 * @param {Scene} scene @param {Frame} frame @param {number} index */
export function pileWords(scene, frame, index) {
  const pile = pilesOf(scene, frame).find(({ members }) => members.includes(index));
  if (!pile) return "";
  const counts = countsIn(pile.members, scene.labels)
    .sort((a, b) => b.count - a.count)
    .map(({ label, count }) => `${count.toLocaleString("en")} “${scene.classes[label].name}”`);
  if (counts.length === 1) return `One of ${counts[0]} here`;
  const listed = counts.length > FEW_CLASSES ? [...counts.slice(0, FEW_CLASSES), "…"] : counts;
  return `One of ${pile.members.length.toLocaleString("en")} here: ${listed.join(", ")}`;
}

/** Gives a row's opacity. A drag moves few rows, so the others keep theirs. */
const fading = memoize(
  /** @param {ReturnType<typeof fixedFeatures>} fixed @param {Row[]} settled */
  (fixed, settled) => {
    const distanceOf = distanceFromSlice(fixed, settled);
    const opacityOf = (/** @type {Row} */ row) =>
      FAINTEST + (1 - FAINTEST) * Math.exp(-1.5 * distanceOf(row));
    const known = settled.map(opacityOf);
    return memoize((/** @type {Row[]} */ points) =>
      points.map((row, at) => (row === settled[at] ? known[at] : opacityOf(row))),
    );
  },
);

/** In a slice, points fade with their distance from it.
 * @param {Scene} scene @param {Row[]} settled the points as they were before the gesture */
export const opacitiesOf = (scene, settled = scene.points) =>
  isSliced(scene) ? fading(fixedFeatures(scene), settled)(scene.points) : null;

/** The ring round a misclassified point. @param {number} radius of the point @param {number} size */
export const ringAround = (radius, size = 1) => ({
  radius: radius + Math.min(radius, RING_GAP * size),
  width: (radius > 3 ? 1.3 : 0.7) * size,
});

/** Positions in the scene of the training points that get another label than their own.
 * @param {Scene} scene @param {Answer<Mapped> | null} answer */
export function misclassifiedIn(scene, answer) {
  if (!answer?.data.misclassified || !hasSameNumbering(answer.asked.scene, scene)) return [];
  const { indices } = training(scene);
  return answer.data.misclassified.map((row) => indices[row]);
}

/** Whether an older answer's row numbers still mean the same points.
 * @param {Scene} asked @param {Scene} scene */
export const hasSameNumbering = (asked, scene) =>
  asked.held.length <= scene.held.length && asked.held.every((held, at) => held === scene.held[at]);
