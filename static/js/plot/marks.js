// The working, drawn over the regions: ellipses, w and the test point.

import { formatThreshold } from "../lib/numbers.js";
import { along, pick, range } from "../lib/values.js";
import { specOf } from "../scene/classifiers.js";
import { isTilted, showsAll } from "../scene/plane.js";
import { training } from "../scene/training.js";
import { hasTrial } from "../scene/trial.js";
import { marginal } from "../scene/truth.js";
import { directionMarks } from "./directions.js";
import { dotRadius, hasSameNumbering, isNumbered, pixelsOf } from "./dots.js";
import { hasManyClasses } from "./labels.js";
import { arc, COMPASS } from "./shapes.js";
import { LIGHT, styleOf } from "./styles.js";
import { weightVectorMarks } from "./weight-vector.js";

/** @import {Overlay} from "../client/answer-types.js" */
/** @import {Answers} from "../client/answers.js" */
/** @import {Component, Scene} from "../scene/format.js" */
/** @import {Frame} from "./frame.js" */
/** @import {Mark} from "./shapes.js" */

const RING_GAP = 4;
const CROWD = 5000;
// Of a numbered series, as of splits, the first few say what all are.
const MOST_NAMED = 3;
const LINES = {
  line: { width: 1.3 },
  "faint line": { width: 1, opacity: 0.55 },
  "dashed line": { width: 1.2, dashed: true },
};

/** Those that lie under the points. @param {Scene} scene @param {Answers} answers
 * @param {number} plot @param {Frame} frame @returns {Mark[]} */
export function marksUnder(scene, answers, plot, frame) {
  const { map, explain, model } = answers.plots[plot];
  const marks = [];
  if (scene.show.model && map.recent) {
    const { data, asked } = map.recent;
    const renumbered = !hasSameNumbering(asked.scene, scene);
    const overlays = (data.overlays ?? [])
      .filter(({ points }) => !(points && renumbered))
      // One line for each of many classes is clutter enough.
      .filter(
        ({ shape, label }) => !(shape === "faint line" && label && hasManyClasses(data.classes)),
      );
    marks.push(...thinlyNamed(overlays).flatMap((overlay) => overlayMarks(overlay, scene, frame)));
  }
  if (scene.show.model && frame.dimensions === 2 && !isTilted(scene)) {
    const known = specOf(scene.classifiers[plot]).from_truth ? trueOverlays(scene, frame) : [];
    marks.push(...known.flatMap((overlay) => overlayMarks(overlay, scene, frame)));
    // Those of principal components are not in the plot's units.
    const equations =
      (!model.recent?.data.preparation?.components && model.recent?.data.equations) || [];
    marks.push(...weightVectorMarks(equations, explain.recent?.data, scene, frame));
  }
  marks.push(...directionMarks(scene, answers.directions.recent?.data.planes, frame));
  if (scene.query) {
    const look = {
      dot: frame.isSlim ? 5.5 : 7,
      colour: LIGHT.ink,
      rim: LIGHT.paper,
      name: "Test point",
      // This raises it over the points, since a pile or a crowd would bury it.
      ...((frame.plane.hasBands || !showsAll(scene)
        ? !isNumbered(scene)
        : scene.points.length > CROWD) && { fill: 1 }),
    };
    marks.push({ path: [frame.pixelOfRow(scene.query)], ...look });
  }
  return marks;
}

/** Those that can be dragged, over the points. @param {Scene} scene @param {Frame} frame
 * @returns {Mark[]} */
export function marksOver(scene, frame) {
  const marks = [];
  if (hasTrial(scene)) {
    const handle = trialHandle(frame, Number(scene.trial));
    marks.push(
      { path: [frame.top, frame.bottom].map((y) => [handle[0], y]), width: 1.6, dashed: true },
      {
        path: [handle],
        dot: 6,
        label: `Your boundary at ${formatThreshold(Number(scene.trial), frame.view[0])}`,
      },
    );
  }
  if (scene.query) {
    // The test point lies under the points, so as to hide none. These ticks show it in a crowd.
    const centre = frame.pixelOfRow(scene.query);
    for (const way of COMPASS) {
      marks.push({
        path: (frame.isSlim ? [8, 12] : [10, 15]).map((far) =>
          along(centre, way, far * frame.size),
        ),
        width: 2,
      });
    }
  }
  return marks;
}

/** @param {Frame} frame @param {number} trial */
export const trialHandle = (frame, trial) => [
  frame.pixel([trial])[0],
  frame.top + Math.min(90 * frame.size, 0.4 * frame.lengths[1]),
];

/** The known distributions need no answer, so their ellipses keep up with a drag of their handles.
 * @param {Scene} scene @param {Frame} frame */
const trueOverlays = ({ classes, truth }, { plane }) =>
  classes.flatMap(
    ({ name }, label) =>
      truth?.[label]?.components.flatMap((one) => ellipses(marginal(one, plane.features), name)) ??
      [],
  );

/** μ + L u, for u on circles of radius 1 and 2, where L Lᵀ = Σ.
 * @param {Component} component @param {string} label @returns {Overlay[]} */
function ellipses({ mean, covariance: [[xx, xy], [, yy]] }, label) {
  const [a, b, c] = [Math.sqrt(xx), xy / Math.sqrt(xx), Math.sqrt(yy - xy ** 2 / xx)];
  const outline = (/** @type {number} */ deviations) =>
    range(97).map((step) => {
      const [u, v] = [Math.cos, Math.sin].map((f) => deviations * f((step * Math.PI) / 48));
      return [mean[0] + a * u, mean[1] + b * u + c * v];
    });
  /** @type {Overlay} */
  const centre = { shape: "cross", name: "mean", label, path: [mean] };
  if (!(c > 0)) return [centre];
  return [
    { shape: "line", name: "1σ", label, path: outline(1) },
    { shape: "faint line", name: "2σ", label, path: outline(2) },
    centre,
  ];
}

/** @param {Overlay[]} overlays */
function thinlyNamed(overlays) {
  const named = [...new Set(overlays.map(({ name }) => name))].slice(0, MOST_NAMED);
  return overlays.map((one) =>
    one.shape === "faint line" && !named.includes(one.name) ? { ...one, name: undefined } : one,
  );
}

/** @param {Overlay} overlay @param {Scene} scene @param {Frame} frame @returns {Mark[]} */
function overlayMarks({ shape, name, label, path, points = [] }, scene, frame) {
  const colour = label === null ? undefined : styleOf(scene, label).colour;
  const text = name?.toLowerCase();
  if (shape === "rings") {
    const radius = dotRadius(scene, frame) + RING_GAP * frame.size;
    return pick(training(scene).indices, points).map((index) => ({
      path: arc(pixelsOf(scene, frame)[index], radius),
      colour,
      width: points.length > 1 ? 1 : 1.6,
      label: text,
    }));
  }
  const pixels = path.map((place) => frame.pixel(place));
  if (shape !== "cross") {
    // Ink is stronger than any class's colour.
    const look = { ...LINES[shape], ...(shape === "faint line" && !colour && { opacity: 0.22 }) };
    const upright = [frame.top, frame.bottom].map((y) => [pixels[0][0], y]);
    return [{ path: frame.dimensions === 1 ? upright : pixels, colour, label: text, ...look }];
  }
  const arms = COMPASS.slice(0, 2).map((way) => ({
    path: [-6, 6].map((far) => along(pixels[0], way, far * frame.size)),
    width: 1.6,
  }));
  return [...arms, { path: pixels, width: 0, label: text }];
}
