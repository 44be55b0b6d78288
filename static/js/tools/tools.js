// Each tool turns a press into a gesture, which previews the scene until it is committed or
// cancelled. The pointer and the keyboard drive the same gestures.

import { distanceToEdge } from "../lib/paths.js";
import { along, distance, minus, range } from "../lib/values.js";
import { pixelsOf } from "../plot/dots.js";
import { withQueryRow } from "../scene/axes.js";
import { limits } from "../scene/catalogue.js";
import { isTilted, showsAll } from "../scene/plane.js";
import { relabelled, withoutPoints, withPointAt, withPoints, withQuery } from "../scene/points.js";
import { showError, store, ui } from "../state/state.js";
import { drawLine } from "./boundary.js";
import { draggedPlace, handlesOf } from "./handles.js";
import { lookAt, orbit } from "./viewing.js";

/** @import {Frame} from "../plot/frame.js" */
/** @import {Scene} from "../scene/format.js" */
/** `reach` is how near counts as on a point, in pixels.
 * @typedef {{pixel: number[], frame: Frame, plot: number, reach: number}} Press */
/**
 * @typedef {object} Gesture
 * @property {(pixel: number[], frame: Frame) => void} move the view may have changed since the press
 * @property {() => void} [hold] called over and over while the pointer is down
 * @property {boolean} [movesView]
 */
/**
 * @typedef {object} Tool
 * @property {string} title
 * @property {string} purpose
 * @property {string} key
 * @property {(press: Press) => Gesture} start
 * @property {number} [radius] of the ring that shows what it covers
 * @property {boolean} [carries] whether it is of no use without a move
 * @property {boolean} [drawsBoundary]
 */

const BRUSH_RADIUS = 26;
const SWEEP_RADIUS = 13;
const PIXELS_PER_SPRAYED_POINT = 9;
// In radians, for a drag as long as the plot is high.
const TURN = Math.PI;

/** @type {Record<string, Tool>} */
export const TOOLS = {
  add: {
    title: "Add",
    purpose: "A click adds a point, and a drag moves one.",
    key: "a",
    start: add,
  },
  brush: {
    title: "Brush",
    purpose: "Sprays points while it is held.",
    key: "b",
    start: brush,
    radius: BRUSH_RADIUS,
  },
  move: {
    title: "Move",
    purpose: "Drags a point, or else the view.",
    key: "m",
    carries: true,
    start: (press) => grab(press, true) ?? pan(press),
  },
  relabel: {
    title: "Relabel",
    purpose: "Gives points the chosen class.",
    key: "r",
    radius: SWEEP_RADIUS,
    start: (press) => sweep(press, (scene, chosen) => relabelled(scene, chosen, ui.label)),
  },
  erase: {
    title: "Erase",
    purpose: "Removes the points that it touches.",
    key: "e",
    radius: SWEEP_RADIUS,
    start: (press) => sweep(press, withoutPoints),
  },
  test: {
    title: "Test point",
    purpose: "Places the point whose label is explained.",
    key: "t",
    start: placeQuery,
  },
  pan: { title: "Pan", purpose: "Drags the view.", key: "p", carries: true, start: pan },
  curve: {
    title: "Draw a boundary",
    purpose: "A drag draws a boundary of your own, to set beside the classifier's.",
    key: "d",
    carries: true,
    drawsBoundary: true,
    start: (press) => grab(press, false) ?? drawLine(press, false),
  },
  straight: {
    title: "Straight boundary",
    purpose: "A drag lays a straight boundary of your own, with handles to move and turn it.",
    key: "s",
    carries: true,
    drawsBoundary: true,
    start: (press) => grab(press, false) ?? drawLine(press, true),
  },
};

/** The position of the nearest of `pixels` that is within reach, or −1. Later ones lie on top.
 * @param {number[][]} pixels @param {Press} press */
export function nearest(pixels, { pixel, reach }) {
  let [found, least] = [-1, reach];
  pixels.forEach((other, at) => {
    if (Math.abs(other[0] - pixel[0]) > least) return;
    const apart = distance(other, pixel);
    if (apart <= least) [found, least] = [at, apart];
  });
  return found;
}

/** Drag the nearest of the handles and, if `points` is set, the points. Null if none is in reach.
 * @param {Press} press @param {boolean} points @returns {Gesture | null} */
export function grab(press, points) {
  if (press.frame.inSpace) return null;
  const handles = handlesOf(store.settled, press.plot, press.frame);
  // A handle with a dot of its own hides the points under it, so they are not picked.
  const covered = handles.some(({ pixel, marks, isFirst }) => {
    const apart = distance(pixel, press.pixel);
    return isFirst ? apart <= press.reach : marks?.some(({ dot: radius = 0 }) => apart < radius);
  });
  const dots = points && !covered ? pixelsOf(store.scene, press.frame) : [];
  const pixels = [...dots, ...handles.map(({ pixel }) => pixel)];
  const found = nearest(pixels, press);
  if (found < 0) return null;
  const offset = minus(pixels[found], press.pixel);
  return found < dots.length
    ? dragPoint(found, offset)
    : dragHandle(press.plot, found - dots.length, offset);
}

/** @param {number} plot @param {number} index @param {number[]} offset @returns {Gesture} */
const dragHandle = (plot, index, offset) => ({
  move(to, frame) {
    const handle = handlesOf(store.settled, plot, frame)[index];
    store.preview(handle.moveTo(store.scene, along(to, offset, 1)));
  },
});

/** On a tilted plane a row's own place may be far from the pointer, since categories come whole and
 * a sheet bends. So the point in hand is drawn at this place until it is dropped.
 * @type {import("../plot/canvas.js").InHand} */
export let inHand = null;

store.subscribe(() => {
  if (!store.isInGesture) inHand = null;
});

/** @param {number} index @param {number[]} place */
function takeInHand(index, place) {
  if (!isTilted(store.scene)) return;
  inHand = { index, place };
  // It is a gesture even while the row stays as it was.
  store.preview({ ...store.scene });
}

/** @param {number} index @returns {Gesture} */
function dragPoint(index, offset = [0, 0]) {
  const { scene } = store;
  return {
    move(to, frame) {
      const [row, pixel] = [scene.points[index], along(to, offset, 1)];
      store.preview(withPointAt(store.scene, index, draggedPlace(scene, row, pixel, frame), row));
      takeInHand(index, frame.place(pixel));
    },
  };
}

/** Whether any could be added. @param {number[][]} places */
export function addPoints(places) {
  const { scene } = store;
  const most = Math.min(limits.points, Math.floor(limits.cells / scene.features.length));
  const room = most - scene.held.filter((held) => !(held && scene.testFile)).length;
  if (room > 0) store.preview(withPoints(scene, places.slice(0, room), ui.label));
  else showError(`A scene holds at most ${most.toLocaleString("en")} points.`);
  return room > 0;
}

/** @param {Press} press @returns {Gesture} */
function add({ pixel, frame }) {
  if (!addPoints([frame.place(pixel)])) return { move() {} };
  const index = store.scene.points.length - 1;
  takeInHand(index, frame.place(pixel));
  return dragPoint(index);
}

/** @param {Press} press @returns {Gesture} */
function brush({ pixel, frame }) {
  let [last, here] = [pixel, pixel];
  const spray = (/** @type {number[][]} */ centres) => {
    const scattered = centres.map((centre) => {
      const angle = 2 * Math.PI * Math.random();
      return along(
        centre,
        [Math.cos(angle), Math.sin(angle)],
        BRUSH_RADIUS * Math.sqrt(Math.random()),
      );
    });
    const places = scattered.filter((one) => frame.holds(one)).map((one) => frame.place(one));
    if (places.length) addPoints(places);
  };
  spray([pixel, pixel, pixel]);
  return {
    hold: () => spray([here]),
    move(to, now) {
      [here, frame] = [to, now];
      const count = Math.floor(distance(last, to) / PIXELS_PER_SPRAYED_POINT);
      spray(range(count).map((step) => along(last, minus(to, last), (step + 1) / count)));
      if (count) last = to;
    },
  };
}

/** A press changes the nearest point alone, and a stroke all that it passes over.
 * @param {Press} press @param {(scene: Scene, chosen: (index: number) => boolean) => Scene} change
 * @returns {Gesture} */
function sweep(press, change) {
  const reach = Math.max(press.reach, SWEEP_RADIUS);
  const first = nearest(pixelsOf(store.scene, press.frame), { ...press, reach });
  if (first >= 0) store.preview(change(store.scene, (index) => index === first));
  let from = press.pixel;
  return {
    move(to, frame) {
      const touched = pixelsOf(store.scene, frame).map(
        (pixel) => distanceToEdge(pixel, from, to) <= SWEEP_RADIUS && frame.holds(pixel),
      );
      if (touched.includes(true)) store.preview(change(store.scene, (index) => touched[index]));
      from = to;
    },
  };
}

/** @param {Press} press @returns {Gesture} */
function placeQuery(press) {
  /** @type {Gesture["move"]} */
  const move = (to, frame) => store.preview(withQuery(store.scene, frame.place(to)));
  if (!pickRow(press)) move(press.pixel, press.frame);
  return { move };
}

/** Makes the point under a press the test point, where its place alone would give another row.
 * @param {Press} press @returns {boolean} whether it has */
export function pickRow(press) {
  const { scene } = store;
  const found =
    showsAll(scene) || press.frame.inSpace ? -1 : nearest(pixelsOf(scene, press.frame), press);
  if (found >= 0) store.preview(withQueryRow(scene, scene.points[found]));
  return found >= 0;
}

/** In three dimensions it turns the view. @param {Press} press @returns {Gesture} */
function pan({ pixel }) {
  let from = pixel;
  return {
    movesView: true,
    move(to, frame) {
      const [across, down] = minus(to, from).map((pixels) => (TURN * pixels) / frame.height);
      if (frame.inSpace) orbit(-across, down);
      else lookAt(frame.moved(from, to));
      from = to;
    },
  };
}
