// All the working that lies under a plot's points, on screen and in a picture.

import { viewOf } from "../classifiers/views.js";
import { marksUnder } from "../plot/marks.js";
import { answers } from "../state/state.js";

/** @import {Frame} from "../plot/frame.js" */
/** @import {Scene} from "../scene/format.js" */

/** The classifier's own marks, and then those that all share.
 * @param {Scene} scene @param {number} plot @param {Frame} frame
 * @param {boolean} isMoving the labels of the shared marks would then jump about, and slow a drag */
export function workingMarks(scene, plot, frame, isMoving = false) {
  const explained = answers.plots[plot].explain.recent;
  const own = explained && viewOf(explained.data.classifier).marks?.(explained, scene, frame);
  const shared = marksUnder(scene, answers, plot, frame);
  return [...(own ?? []), ...(isMoving ? shared.map(({ label, ...mark }) => mark) : shared)];
}
