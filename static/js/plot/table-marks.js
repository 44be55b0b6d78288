// What a table adds to a plot: the lines between bands, a stroke through each point that is drawn
// at a median, and the counts of its piles.

import { counted } from "../lib/numbers.js";
import { along, range, sum } from "../lib/values.js";
import { gapsIn } from "../scene/columns.js";
import { planeOf } from "../scene/plane.js";
import { dotRadius, isNumbered, pilesOf, pixelsOf } from "./dots.js";
import { widthOf } from "./labels.js";
import { countsIn, FEW_CLASSES } from "./piles.js";
import { COMPASS, fontOf } from "./shapes.js";
import { lookOf } from "./styles.js";
import { bandsIn } from "./ticks.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Frame} from "./frame.js" */
/** @import {Label} from "./labels.js" */
/** @import {Pile} from "./piles.js" */
/** @import {Mark} from "./shapes.js" */

// In pixels.
const [NARROWEST_RULED, STROKE, STROKE_PITCH] = [8, 4, 4];
// Piles are counted where they are few, and hold nearly all the points.
const [MOST_COUNTED, LEAST_PILED] = [50, 0.8];

/** @param {Frame} frame @returns {Mark[]} */
export const bandLines = (frame) =>
  frame.plane.along.flatMap(({ bands }, axis) => {
    if (!bands || Math.abs(frame.scale[axis]) < NARROWEST_RULED) return [];
    return bandsIn(bands, frame.view[axis])
      .slice(1)
      .map((band) => {
        const [x, y] = frame.pixel([band - 0.5, band - 0.5]);
        const path = axis
          ? [frame.left, frame.right].map((end) => [end, y])
          : [frame.top, frame.bottom].map((end) => [x, end]);
        return { path, width: 0.8, opacity: 0.18 };
      });
  });

/** Each stroke runs along the axis on which its point could be anywhere.
 * @param {Scene} scene @param {Frame} frame @returns {Mark[]} */
export function gapStrokes(scene, frame) {
  const reach = dotRadius(scene, frame) + STROKE * frame.size;
  return axesWithMedians(scene).flatMap(({ axis, title }) => {
    const own = pixelsOf(scene, frame).filter(
      (pixel, index) => frame.plane.filledIn(scene.points[index])[axis] && frame.holds(pixel),
    );
    const cellOf = (/** @type {number[]} */ pixel) =>
      String(pixel.map((value) => Math.round(value / STROKE_PITCH)));
    return [...new Map(own.map((pixel) => [cellOf(pixel), pixel])).values()].map((pixel) => ({
      path: [-reach, reach].map((far) => along(pixel, COMPASS[axis], far)),
      ...{ width: 1, opacity: 0.8, label: `${title} missing` },
    }));
  });
}

/** Those of numbers in which some points have gaps. @param {Scene} scene */
function axesWithMedians(scene) {
  const plane = planeOf(scene);
  return plane.features.flatMap((feature, axis) => {
    const [{ title, bands }, gaps] = [plane.along[axis], gapsIn(scene.points, feature)];
    return gaps && !bands ? [{ axis, title, gaps }] : [];
  });
}

/** For under the plot. @param {Scene} scene */
export const gapNotes = (scene) =>
  axesWithMedians(scene).map(
    ({ title, gaps }) =>
      `${counted(gaps, "point")} with no “${title}” ${gaps > 1 ? "are" : "is"} drawn at its median.`,
  );

/** @param {Scene} scene @param {Frame} frame @returns {Label[]} */
export function pileLabels(scene, frame) {
  if (frame.isTiny || isNumbered(scene)) return [];
  const piles = pilesOf(scene, frame);
  const piled = sum(piles.map(({ members }) => members.length));
  const shown = piles.filter(({ centre }) => frame.holds(centre));
  if (shown.length > MOST_COUNTED || piled < LEAST_PILED * scene.points.length) return [];
  return shown
    .sort((a, b) => b.members.length - a.members.length)
    .map((pile) => pileLabel(pile, scene, frame));
}

/** A marker and a count for each class, or of many classes the total.
 * @param {Pile} pile @param {Scene} scene @param {Frame} frame @returns {Label} */
function pileLabel(pile, scene, frame) {
  const counts = countsIn(pile.members, scene.labels);
  const pieces =
    counts.length > FEW_CLASSES
      ? [{ text: pile.members.length.toLocaleString("en") }]
      : counts.map(({ label, count }) => {
          const { colour, glyphs } = lookOf(scene.classes[label]);
          return { text: `${glyphs[0]} ${count.toLocaleString("en")}`, colour };
        });
  const widths = pieces.map(({ text }) => widthOf(text, fontOf(frame, true)) + frame.font / 2);
  const sides = [sum(widths), 1.2 * frame.font];
  const clearance = dotRadius(scene, frame) + 4 * frame.size;
  // Below it, above it, and to each side.
  const spots = [1, 0].flatMap((axis) =>
    [1, -1].map((sign) =>
      along(pile.centre, COMPASS[axis], sign * ((pile.sides[axis] + sides[axis]) / 2 + clearance)),
    ),
  );
  return {
    sides,
    // With one axis, above and below are other classes' rows.
    spots: frame.dimensions === 1 ? spots.slice(2) : spots,
    gaps: [0],
    marks: ({ corner }) =>
      range(pieces.length).map((at) => ({
        ...pieces[at],
        path: [along(corner, [sum(widths.slice(0, at)) + widths[at] / 2, sides[1] / 2], 1)],
        small: true,
      })),
  };
}
