// Marking a place on the plot, as the answer to a question. It leaves the scene alone.

import { along } from "../lib/values.js";
import { pixelsOf } from "../plot/dots.js";
import { arc, COMPASS } from "../plot/shapes.js";
import { sameAxes } from "../scene/plane.js";
import { store } from "../state/state.js";
import { nearest } from "./tools.js";

/** @import {Frame} from "../plot/frame.js" */
/** @import {Mark} from "../plot/shapes.js" */
/** @import {Press, Tool} from "./tools.js" */
/**
 * @typedef {object} Marking
 * @property {import("../scene/plane.js").OnAxes} on what the places are on
 * @property {boolean} isPoint whether the answer is one of the points
 * @property {boolean} isArea whether `rights` is only an example
 * @property {((place: number[]) => void) | null} take null while the plot takes no mark
 * @property {number[] | null} place the student's
 * @property {boolean | null} isRight null until it is checked
 * @property {number[][]} rights the places to show as the answer
 */

// In pixels: how far from a point a press still means that point.
const SNAP = 32;
const [RING, RIGHT_RING, ARM] = [11, 15, 6];
const COLOURS = { open: "#6a5cf0", right: "#12824f", wrong: "#c5321b" };

/** @type {() => Marking | null} */
let source = () => null;

/** The questions are on a higher floor. @param {typeof source} present */
export function setMarkingSource(present) {
  source = present;
}

/** @param {Frame} frame */
function markingOn(frame) {
  const marking = frame.inSpace ? null : source();
  return marking && sameAxes(marking.on, store.scene) ? marking : null;
}

/** @type {Tool} */
const MARK = {
  title: "Mark",
  purpose: "Marks the place that a question asks for.",
  key: "",
  start(press) {
    mark(press);
    return { move: (pixel, frame) => mark({ ...press, pixel, frame }) };
  },
};

/** It takes the place of the chosen tool while a question asks for a place. @param {Frame} frame */
export const markingTool = (frame) => (markingOn(frame)?.take ? MARK : null);

/** @param {Press} press */
function mark(press) {
  const { scene } = store;
  const marking = markingOn(press.frame);
  if (!marking?.isPoint) return marking?.take?.(press.frame.place(press.pixel));
  const index = nearest(pixelsOf(scene, press.frame), { ...press, reach: SNAP });
  if (index >= 0) marking.take?.(press.frame.plane.placeOf(scene.points[index]));
}

/** The student's mark, and a ring round each right place. @param {Frame} frame @returns {Mark[]} */
export function placeMarks(frame) {
  const marking = markingOn(frame);
  if (!marking) return [];
  const { place, isRight, rights, isPoint, isArea } = marking;
  /** With one axis, a point lies in its class's row. @param {number[]} one */
  const pixelOf = (one) => {
    const { points, labels } = store.scene;
    const inRug = isPoint && frame.dimensions === 1;
    return frame.pixel(
      one,
      inRug ? labels[points.findIndex((row) => frame.plane.placeOf(row)[0] === one[0])] : -1,
    );
  };
  const marks = rights.map((one) => ({
    path: arc(pixelOf(one), RIGHT_RING * frame.size),
    ...{ width: 2.5, fill: 0.1, label: isArea ? "A right place" : "The answer" },
  }));
  if (!place) return marks;
  const centre = pixelOf(place);
  const colour = isRight === null ? COLOURS.open : isRight ? COLOURS.right : COLOURS.wrong;
  const look = { colour, width: 2.5 };
  const arms = COMPASS.map((way) =>
    [RING - ARM / 2, RING + ARM].map((far) => along(centre, way, far * frame.size)),
  );
  // With one axis only the position counts, however high the press was.
  const upright = [[centre[0], frame.top], along(centre, [0, -1], (RING + ARM) * frame.size)];
  return [
    ...marks,
    ...(place.length === 1 && !isPoint ? [{ colour, dashed: true, path: upright }] : []),
    ...arms.map((path) => ({ ...look, path })),
    { ...look, path: arc(centre, RING * frame.size), label: "Your mark" },
  ];
}
