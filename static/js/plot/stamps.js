// Stamps the points onto a canvas. Those that a gesture has not moved are stamped only once.

import { remembering } from "../lib/values.js";
import { store } from "../state.js";
import { dotRadius, opacitiesOf, pixelsOf } from "./dots.js";
import { STYLES } from "./styles.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Frame} from "./frame.js" */
/** @import {Palette} from "./styles.js" */
/** @typedef {Pick<Scene, "classes" | "labels" | "held"> & {opacities: number[] | null,
 *   radius: number, density: number, colours: Palette, frame: Frame}} Look */

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** A picture of each style, filled and then hollow, to stamp onto the canvas. */
const spritesFor = remembering(
  /** @param {number} radius @param {number} density @param {Palette} colours */
  (radius, density, colours) =>
    STYLES.map(({ colour, path }) =>
      [false, true].map((hollow) => {
        const sprite = document.createElement("canvas");
        sprite.width = sprite.height = 2 * Math.ceil((1.5 * radius + 2) * density);
        const pen = penOf(sprite);
        pen.translate(sprite.width / 2, sprite.height / 2);
        pen.scale(radius * density, radius * density);
        pen.lineJoin = "round";
        pen.lineWidth = Math.min(hollow ? 4.2 : 2.2, radius * (hollow ? 1 : 0.6)) / radius;
        pen.strokeStyle = hollow ? colour : colours.outline;
        pen.fillStyle = hollow ? colours.paper : colour;
        if (hollow) pen.scale(0.78, 0.78);
        pen.stroke(new Path2D(path));
        pen.fill(new Path2D(path));
        return sprite;
      }),
    ),
);

/** @param {CanvasRenderingContext2D} pen in device pixels @param {(number[] | null)[]} pixels
 * @param {Look} look */
function stamp(pen, pixels, { classes, labels, held, opacities, radius, density, colours, frame }) {
  const sprites = spritesFor(radius, density, colours);
  const half = sprites[0][0].width / 2;
  pixels.forEach((pixel, index) => {
    if (!pixel || !frame.holds(pixel, 2 * radius)) return;
    if (opacities) pen.globalAlpha = opacities[index];
    const sprite = sprites[classes[labels[index]].style][Number(held[index])];
    const [x, y] = pixel.map((value) => Math.round(value * density - half));
    pen.drawImage(sprite, x, y);
  });
}

const sheet = document.createElement("canvas");
const stampSheet = remembering(
  (/** @type {(number[] | null)[]} */ pixels, /** @type {Look} */ look) => {
    sheet.width = Math.ceil(look.frame.width * look.density) || 1;
    sheet.height = Math.ceil(look.frame.height * look.density) || 1;
    stamp(penOf(sheet), pixels, look);
  },
);

/** @param {CanvasRenderingContext2D} pen @param {Scene} scene @param {Frame} frame
 * @param {Palette} colours @param {number} density device pixels per pixel */
export function stampPoints(pen, scene, frame, colours, density) {
  const { points, classes, labels, held } = scene;
  const [opacities, radius] = [opacitiesOf(scene), dotRadius(scene, frame)];
  const look = { classes, labels, held, opacities, radius, density, colours, frame };
  const pixels = pixelsOf(scene, frame);
  const only = (/** @type {boolean} */ moved) =>
    pixels.map((pixel, at) => ((points[at] !== store.settled.points[at]) === moved ? pixel : null));
  stampSheet(only(false), look);
  pen.save();
  pen.resetTransform();
  pen.drawImage(sheet, 0, 0);
  stamp(pen, only(true), look);
  pen.restore();
}
