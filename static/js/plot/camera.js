// Where a 3-D view is seen from. The cube is about one unit wide, and at the origin.

import { clamp } from "../lib/values.js";

/** @import {Scene} from "../scene/format.js" */

const FIRST_EYE = [1.05, -1.8, 0.7];
const [NEAREST, FURTHEST] = [0.3, 10];
// Short of straight above, where the camera's up direction is undefined.
const STEEPEST = 1.5;

/** The scene's eye after going round the middle, by angles in radians, and coming closer.
 * @param {Scene} scene @param {number} sideways @param {number} upwards @param {number} zoom */
export function orbited({ camera }, sideways, upwards, zoom) {
  const [x, y, z] = camera ?? FIRST_EYE;
  const distance = clamp(Math.hypot(x, y, z) / zoom, NEAREST, FURTHEST);
  const azimuth = Math.atan2(y, x) + sideways;
  const elevation = clamp(Math.atan2(z, Math.hypot(x, y)) + upwards, -STEEPEST, STEEPEST);
  const level = distance * Math.cos(elevation);
  const eye = [
    level * Math.cos(azimuth),
    level * Math.sin(azimuth),
    distance * Math.sin(elevation),
  ];
  return eye.map((value) => Number(value.toFixed(4)) || 0);
}

/** As Plotly takes it. A file may hold any eye, so it is brought within bounds. @param {Scene} scene */
export function cameraOf(scene) {
  const [x, y, z] = orbited(scene, 0, 0, 1);
  return { eye: { x, y, z }, center: { x: 0, y: 0, z: -0.15 }, up: { x: 0, y: 0, z: 1 } };
}
