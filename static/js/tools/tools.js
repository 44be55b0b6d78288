// Each tool turns a press into a gesture, which previews the scene until it is committed or
// cancelled. The pointer and the keyboard drive the same gestures.

import { limits } from "../catalogue.js";
import { along, clamp, dot, minus, range } from "../lib/values.js";
import { pixelsOf } from "../plot/dots.js";
import { relabelled, withoutPoints, withPointAt, withPoints, withQuery } from "../scene/points.js";
import { complain, store, ui } from "../state.js";
import { handlesOf } from "./handles.js";
import { lookAt } from "./viewing.js";

/** @import {Frame} from "../plot/frame.js" */
/** @import {Scene} from "../scene/format.js" */
/** `reach` is how near counts as on a point, in pixels.
 * @typedef {{pixel: number[], frame: Frame, plot: number, reach: number}} Press */
/** `hold` is called over and over while the pointer is down.
 * @typedef {{move: (pixel: number[]) => void, hold?: () => void}} Gesture */
/**
 * @typedef {object} Tool
 * @property {string} title
 * @property {string} key
 * @property {(press: Press) => Gesture} start
 * @property {number} [radius] of the ring that shows what it covers
 * @property {boolean} [carries] whether it is of no use without a move
 */

const BRUSH_RADIUS = 26;
const SWEEP_RADIUS = 13;
const PIXELS_PER_SPRAYED_POINT = 9;

/** @type {Record<string, Tool>} */
export const TOOLS = {
  add: { title: "Add", key: "a", start: add },
  brush: { title: "Brush", key: "b", start: brush, radius: BRUSH_RADIUS },
  move: {
    title: "Move",
    key: "m",
    carries: true,
    start: (press) => grab(press, true) ?? pan(press),
  },
  relabel: {
    title: "Relabel",
    key: "r",
    radius: SWEEP_RADIUS,
    start: (press) => sweep(press, (scene, chosen) => relabelled(scene, chosen, ui.label)),
  },
  erase: {
    title: "Erase",
    key: "e",
    radius: SWEEP_RADIUS,
    start: (press) => sweep(press, withoutPoints),
  },
  test: { title: "Test point", key: "t", start: placeQuery },
  pan: { title: "Pan", key: "p", carries: true, start: pan },
};

/** @param {number[]} a @param {number[]} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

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

/** Drag the handle under the press, or else, if `points` is set, the point. Null if there is none.
 * @param {Press} press @param {boolean} points @returns {Gesture | null} */
export function grab(press, points) {
  const { frame } = press;
  const handles = handlesOf(store.scene, press.plot, frame);
  const handle =
    handles[
      nearest(
        handles.map(({ pixel }) => pixel),
        press,
      )
    ];
  if (handle) {
    const offset = minus(handle.pixel, press.pixel);
    return { move: (to) => store.preview(handle.moveTo(store.scene, along(to, offset, 1))) };
  }
  const pixels = points ? pixelsOf(store.scene, frame) : [];
  const index = nearest(pixels, press);
  return index < 0 ? null : dragPoint(index, frame, minus(pixels[index], press.pixel));
}

/** @param {number} index @param {Frame} frame @returns {Gesture} */
const dragPoint = (index, frame, offset = [0, 0]) => ({
  move: (to) => store.preview(withPointAt(store.scene, index, frame.place(along(to, offset, 1)))),
});

/** Whether any could be added. @param {number[][]} places */
export function addPoints(places) {
  const { scene } = store;
  const room = limits.points - scene.held.filter((held) => !(held && scene.testFile)).length;
  if (room > 0) store.preview(withPoints(scene, places.slice(0, room), ui.label));
  else complain(`A scene holds at most ${limits.points.toLocaleString("en")} points.`);
  return room > 0;
}

/** @param {Press} press @returns {Gesture} */
function add({ pixel, frame }) {
  if (!addPoints([frame.place(pixel)])) return { move() {} };
  return dragPoint(store.scene.points.length - 1, frame);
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
    move(to) {
      here = to;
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
    move(to) {
      const stroke = minus(to, from);
      const touched = pixelsOf(store.scene, press.frame).map((pixel) => {
        const share = clamp(dot(minus(pixel, from), stroke) / dot(stroke, stroke) || 0, 0, 1);
        return (
          distance(pixel, along(from, stroke, share)) <= SWEEP_RADIUS && press.frame.holds(pixel)
        );
      });
      if (touched.includes(true)) store.preview(change(store.scene, (index) => touched[index]));
      from = to;
    },
  };
}

/** @param {Press} press @returns {Gesture} */
function placeQuery({ pixel, frame }) {
  const move = (/** @type {number[]} */ to) =>
    store.preview(withQuery(store.scene, frame.place(to)));
  move(pixel);
  return { move };
}

/** @param {Press} press @returns {Gesture} */
function pan({ pixel, frame }) {
  return { move: (to) => lookAt(frame.moved(pixel, to)) };
}
