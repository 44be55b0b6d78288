// All that is drawn over a plot's regions apart from the points, on screen and in a picture.

import { boundaryMarks } from "../plot/boundary-marks.js";
import { misclassifiedIn } from "../plot/dots.js";
import { marksOver } from "../plot/marks.js";
import { finished } from "../plot/shapes.js";
import { answers } from "../state/state.js";
import { workingMarks } from "./working-marks.js";

/** @import {Frame} from "../plot/frame.js" */
/** @import {Mark} from "../plot/shapes.js" */
/** @import {Palette} from "../plot/styles.js" */
/** @import {Scene} from "../scene/format.js" */

/** The marks under the points and over them, and the points that are ringed as misclassified.
 * @param {Scene} scene @param {number} plot @param {Frame} frame @param {Palette} colours
 * @param {{handles?: Mark[]}} screen what a picture leaves out */
export function layersOf(scene, plot, frame, colours, { handles = [] } = {}) {
  const finish = (/** @type {Mark} */ mark) => finished(mark, frame, colours);
  const under = [...workingMarks(scene, plot, frame), ...boundaryMarks(scene, frame)];
  const over = [...handles, ...marksOver(scene, frame)];
  return {
    under: under.map(finish),
    over: over.map(finish),
    ringed: misclassifiedIn(scene, answers.plots[plot].map.recent),
  };
}
