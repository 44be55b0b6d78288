// Other features on the axes, and the slice through those that are off them.

import { typicalRow, wholeQuery } from "./points.js";
import { fittedView } from "./view.js";

/** @import {Scene} from "./format.js" */

/** The new slice passes through the test point.
 * @param {Scene} scene @param {number[]} axes @returns {Scene} */
export function withAxes(scene, axes) {
  const query = wholeQuery(scene);
  const slice = scene.slice && (query ?? scene.slice);
  const turned = { ...scene, axes, slice, query, trial: null, trialIndex: null };
  return { ...turned, view: fittedView(turned) };
}

/** @param {Scene} scene @param {boolean} sliced @returns {Scene} */
export function withSlice(scene, sliced) {
  if (sliced === (scene.slice !== null)) return scene;
  const query = wholeQuery(scene);
  return { ...scene, query, slice: sliced ? (query ?? typicalRow(scene)) : null };
}
