// All that is drawn over a plot's regions apart from the points, on screen and in a picture.

import { viewOf } from "../classifiers/views.js";
import { memoize, range } from "../lib/values.js";
import { boundaryMarks } from "../plot/boundary-marks.js";
import { misclassifiedIn } from "../plot/dots.js";
import { letteringOf, sourcesOf } from "../plot/figure.js";
import { markLabels, placedLabels } from "../plot/labels.js";
import { introduction } from "../plot/labels-2d.js";
import { marksOver, marksUnder } from "../plot/marks.js";
import { featureArrows, testPointBox, unfaithfulBoxes } from "../plot/plane-marks.js";
import { finished } from "../plot/shapes.js";
import { bandLines, gapStrokes, pileLabels } from "../plot/table-marks.js";
import { MOST_PLOTS } from "../scene/format.js";
import { answers } from "../state/state.js";
import { placeMarks } from "../tools/place.js";

/** @import {Frame} from "../plot/frame.js" */
/** @import {Label} from "../plot/labels.js" */
/** @import {Mark} from "../plot/shapes.js" */
/** @import {Palette} from "../plot/styles.js" */
/** @import {Scene} from "../scene/format.js" */

// A point moves more often than new regions come.
const letterings = range(MOST_PLOTS).map(() => memoize(letteringOf));

/** No text or arrowhead lies under a point. @param {Mark} mark */
const isRaised = ({ text, fill }) => Boolean(text) || fill === 1;

/** The marks under the points and over them, and the points that are ringed as misclassified.
 * @param {Scene} scene @param {number} plot @param {Frame} frame @param {Palette} colours
 * @param {{handles?: Mark[], invitation?: Label[], isIntroduced?: boolean, isMoving?: boolean}} screen
 *   what a picture does not have */
export function layersOf(scene, plot, frame, colours, screen = {}) {
  const { handles = [], invitation = [], isIntroduced, isMoving } = screen;
  const sources = sourcesOf(scene, answers, plot, frame);
  const lettering = letterings[plot](sources, colours);
  const finish = (/** @type {Mark} */ mark) => finished(mark, frame, colours);
  /** @param {Label[]} labels @param {Mark[]} drawn */
  const placed = (labels, drawn) =>
    placedLabels({ ...lettering, labels }, drawn, scene, frame, colours);
  if (frame.inSpace) {
    const words = placed([...lettering.labels, ...invitation], []);
    return { under: [], over: words.map(finish), ringed: [] };
  }

  const { map, explain } = answers.plots[plot];
  const under = [
    ...bandLines(frame),
    ...featureArrows(scene, frame),
    ...gapStrokes(scene, frame),
    ...testPointBox(scene, map.recent, explain.recent, frame),
    ...workingMarks(scene, plot, frame, isMoving),
    ...boundaryMarks(scene, frame),
  ];
  // Only the screen has handles, and a picture has no student's mark either.
  const answer = screen.handles ? placeMarks(frame) : [];
  const over = [...(lettering.marks ?? []), ...handles, ...marksOver(scene, frame), ...answer];
  const drawn = [...under, ...over];
  const labels = [
    ...pileLabels(scene, frame),
    ...lettering.labels,
    ...invitation,
    ...(isIntroduced ? introduction(scene, sources) : []),
    ...(frame.isTiny ? [] : markLabels(drawn, frame)),
  ];
  const boxes = unfaithfulBoxes(scene, answers.planes.judged[plot].recent, frame, isMoving);
  return {
    under: [...boxes.under, ...under.filter((mark) => !isRaised(mark))].map(finish),
    over: [...boxes.over, ...under.filter(isRaised), ...over, ...placed(labels, drawn)].map(finish),
    ringed: misclassifiedIn(scene, map.recent),
  };
}

/** The classifier's own marks, and then those that all share.
 * @param {Scene} scene @param {number} plot @param {Frame} frame
 * @param {boolean} isMoving the labels of the shared marks would then jump about, and slow a drag */
export function workingMarks(scene, plot, frame, isMoving = false) {
  const explained = answers.plots[plot].explain.recent;
  const own = explained && viewOf(explained.data.classifier).marks?.(explained, scene, frame);
  const shared = marksUnder(scene, answers, plot, frame);
  return [...(own ?? []), ...(isMoving ? shared.map(({ label, ...mark }) => mark) : shared)];
}
