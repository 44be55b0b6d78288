// The page's plots as the content of a picture.

import { errorInWords } from "../client/costs.js";
import { counted, formatNumber, wholePercent } from "../lib/numbers.js";
import { unfaithfulIn } from "../plot/plane-marks.js";
import { LIGHT } from "../plot/styles.js";
import { gapNotes } from "../plot/table-marks.js";
import { formatCell } from "../scene/cells.js";
import { shares } from "../scene/classes.js";
import { specOf } from "../scene/classifiers.js";
import { sampleWords } from "../scene/format.js";
import { dimensionsOf, fixedFeatures, isSliced } from "../scene/plane.js";
import { answers } from "../state/state.js";
import { baselineOf, baselineSentence } from "../widgets/baseline.js";
import { ANY_SHAPE, grid } from "./grid.js";
import { inTones, markerKey } from "./markers.js";
import { flatKeys, flatPanel } from "./plot-2d.js";
import { spaceKeys, spacePanel } from "./plot-3d.js";

/** @import {Frame} from "../plot/frame.js" */
/** @import {Scene} from "../scene/format.js" */
/** One plot. `frame` is the one on screen, whose view `scene` has.
 * @typedef {{scene: Scene, plot: number, frame: Frame, isPrint: boolean,
 *   isDrawn: (point: number) => boolean}} Subject */

const MOST_PRIORS_LISTED = 4;
const MOST_VALUES_LISTED = 24;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
const SPACE_SHAPE = [1.1, 1.5];

/** @param {Scene} shown @param {Frame} frame @param {boolean} isPrint
 * @returns {import("./page-layout.js").Content} */
export function plotsContent(shown, frame, isPrint, mostPoints = Infinity) {
  // The regions are known only in the view on screen, so equal units fix the shape too.
  const scene = { ...(isPrint ? inTones(shown) : shown), view: frame.view };
  const shape = frame.lengths[0] / frame.lengths[1];
  const isFixed = scene.equalUnits && dimensionsOf(scene) === 2;
  const shapes = frame.inSpace ? SPACE_SHAPE : isFixed ? [shape, shape] : ANY_SHAPE;

  const share = mostPoints / scene.points.length;
  // Every nth row could be all of one class.
  const isDrawn = (/** @type {number} */ point) => (point * GOLDEN_RATIO) % 1 < share;
  const thinningNotes = () =>
    share < 1 ? [`About ${counted(mostPoints, "point")} are drawn.`] : [];
  const subjects = scene.classifiers.map((_, plot) => ({ scene, plot, frame, isPrint, isDrawn }));
  const panels = subjects
    .map(frame.inSpace ? spacePanel : flatPanel)
    .map((at, plot) => ({ at, caption: captionOf(shown, plot) }));
  const { classes, others } = (frame.inSpace ? spaceKeys : flatKeys)(subjects);
  const held = { name: "Held out", style: 0, colour: LIGHT.soft };
  return {
    keys: [
      ...classes,
      ...(scene.held.includes(true) ? [markerKey(held, { isPrint, isHollow: true })] : []),
      ...new Map(others.map((key) => [key.name, key])).values(),
    ],
    notes: [sampleNotes, thinningNotes, baselineNotes, sliceNotes, planeNotes, gapNotes].flatMap(
      (of) => of(scene),
    ),
    body: (room) => grid(panels, shapes, room),
  };
}

/** Plots that are compared have their errors, as on the page. @param {Scene} scene
 * @param {number} plot */
function captionOf(scene, plot) {
  const { part, title } = answers.headline(scene);
  const errors = scene.classifiers.length > 1 && answers.channelOf(part, plot).answer?.data[part];
  const error = errors ? `${title} error ${errorInWords(scene, errors)}` : "";
  const share = answers.planes.faithful(plot);
  const faithful = share !== undefined && `${wholePercent(share)} faithful to the model`;
  return [classifierCaption(scene, plot), [error, faithful].filter(Boolean).join("; ")];
}

/** With what else has moved the boundary. @param {Scene} scene @param {number} plot */
export function classifierCaption(scene, plot) {
  const { priors, loss, reject } = scene;
  const listed = priors && priors.length <= MOST_PRIORS_LISTED && shares(priors);
  const weights = listed
    ? `priors ${listed.map((prior) => formatNumber(prior, 2)).join(" : ")}`
    : "own priors";
  const rejecting = reject !== null && `rejects at ${formatNumber(reject)}`;
  const { posteriors, weighted } = specOf(scene.classifiers[plot]);
  const others =
    posteriors || weighted ? [priors && weights, loss && "own loss", posteriors && rejecting] : [];
  return [answers.caption(scene, plot), ...others].filter(Boolean).join("; ");
}

/** @param {Scene} scene */
export const sampleNotes = (scene) =>
  scene.sample ? [`The points are ${sampleWords(scene)}.`] : [];

/** Beside the errors of compared plots. @param {Scene} scene */
function baselineNotes(scene) {
  const baseline = scene.classifiers.length > 1 && baselineOf(scene);
  return baseline ? [baselineSentence(baseline)] : [];
}

/** A reader has no tooltip to say what the figure and the boxes mean. @param {Scene} scene */
function planeNotes(scene) {
  const { judged } = answers.planes;
  const hasBoxes =
    dimensionsOf(scene) < 3 && judged.some(({ answer }) => unfaithfulIn(scene, answer).length);
  const kind = scene.plane?.kind === "sheet" ? "curved sheet" : "flat cut";
  return [
    scene.plane && `A ${kind} through all ${scene.features.length} features.`,
    judged.some(({ answer }) => answer) &&
      "A picture is faithful at a point whose region is the model's own label for it.",
    hasBoxes && "Boxes show where it is not.",
  ].flatMap((note) => note || []);
}

/** Where a slice is. @param {Scene} scene */
function sliceNotes(scene) {
  if (!isSliced(scene)) return [];
  const values = fixedFeatures(scene).map(
    ({ feature, value }) => `${scene.features[feature]} = ${formatCell(value)}`,
  );
  const where =
    values.length > MOST_VALUES_LISTED
      ? `that fixes the other ${values.length} features`
      : `at ${values.join(", ")}`;
  return [`A slice ${where}.`, "Fainter points lie further from it."];
}
