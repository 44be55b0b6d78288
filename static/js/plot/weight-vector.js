// The weight vector w, which is normal to a straight boundary, and the test point's projection onto it.

import { costsOf } from "../client/costs.js";
import { along, argmin, dot, mean, minus } from "../lib/values.js";
import { labelOf } from "../scene/classes.js";
import { alongAxes, showsAll } from "../scene/plane.js";
import { arrow, unit } from "./shapes.js";

/** @import {Equation, Explained} from "../client/answer-types.js" */
/** @import {Scene} from "../scene/format.js" */
/** @import {Frame} from "./frame.js" */
/** @import {Mark} from "./shapes.js" */

const ARROW = 70;

/** @param {Equation[]} equations @param {Explained | undefined} explained @param {Scene} scene
 * @param {Frame} frame */
export function weightVectorMarks(equations, explained, scene, frame) {
  const equation = nearestEquation(equations, explained);
  const isInPlane = showsAll(scene) && !frame.plane.hasBands;
  return equation?.linear.length === 2 && isInPlane
    ? arrowAndProjection(equation, scene, frame)
    : [];
}

/** The line between the two classes that lead at the test point, or else the only one.
 * @param {Equation[]} equations @param {Explained} [explained] */
function nearestEquation(equations, explained) {
  const cost = (/** @type {string} */ name) =>
    (explained && costsOf(explained)[explained.classes.indexOf(name)]) ?? 0;
  const nearest =
    equations[argmin(equations.map(({ between }) => cost(between[0]) + cost(between[1])))];
  return (explained || equations.length === 1) && nearest?.shape === "line" ? nearest : null;
}

/** w, standing on the boundary w·x + b = 0, and the test point's projection onto its line.
 * @param {Equation} equation @param {Scene} scene @param {Frame} frame @returns {Mark[]} */
function arrowAndProjection({ linear, constant, between }, scene, frame) {
  const w = alongAxes(scene, linear);
  // Its projection is the verdict's working.
  const query = scene.query && !scene.hide.verdict && frame.plane.placeOf(scene.query);
  // On screen: from the boundary's point nearest the middle, aside so as to leave the data clear.
  const across = w.map((value, axis) => value / frame.scale[axis]);
  const height = dot(w, frame.exactPlace(frame.centre)) + constant;
  const middle = along(frame.centre, across, -height / dot(across, across));
  const means = between.map((name) => centreOf(scene, labelOf(scene, name), frame));
  const sideways = unit([-across[1], across[0]]);
  const aside = dot(minus(along(means[0], minus(means[1], means[0]), 0.5), middle), sideways);
  const foot = along(middle, sideways, Number.isFinite(aside) ? aside : 0);

  const direction = unit(w.map((value, axis) => value * frame.scale[axis]));
  const tip = along(foot, direction, Math.min(ARROW * frame.size, frame.lengths[1] / 4));
  /** @type {Mark[]} */
  const marks = [...arrow(foot, tip, frame, { width: 1.4 }), { path: [tip], width: 0, label: "w" }];
  if (!query) return marks;
  const origin = frame.exactPlace(foot);
  const projection = frame.pixel(along(origin, w, dot(w, minus(query, origin)) / dot(w, w)));
  return [
    ...marks,
    { path: [foot, projection], width: 0.8, opacity: 0.6 },
    { path: [frame.pixel(query), projection], width: 1, dashed: true },
    { path: [projection], dot: 3, label: "projection" },
  ];
}

/** The pixel at the mean of a class's points. @param {Scene} scene @param {number} label
 * @param {Frame} frame */
function centreOf(scene, label, frame) {
  const own = scene.points.filter((_, index) => scene.labels[index] === label);
  const pixels = own.map((row) => frame.pixelOfRow(row));
  return [0, 1].map((axis) => mean(pixels.map((pixel) => pixel[axis])));
}
