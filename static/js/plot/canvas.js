// Paints the points and the marks. As Plotly markers, thousands of points could not follow a drag.

import { memoize } from "../lib/values.js";
import { dotRadius, opacitiesOf, pixelsOf, ringAround } from "./dots.js";
import { FONT, lookOf } from "./styles.js";

/** @import {Row, Scene} from "../scene/format.js" */
/** @import {Frame} from "./frame.js" */
/** @import {Finished} from "./shapes.js" */
/** @import {Palette} from "./styles.js" */
/** A point that is drawn away from its row's place.
 * @typedef {{index: number, place: number[]} | null} InHand */
/** `settled` has the points as they were before the gesture.
 * @typedef {{under: Finished[], over: Finished[], ringed: number[], settled: Row[],
 *   inHand: InHand}} Layers */
/** @typedef {Pick<Scene, "classes" | "labels" | "held"> & {opacities: number[] | null,
 *   radius: number, density: number, colours: Palette, frame: Frame}} Look */

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** Clears a canvas, and gives it pixels of the page within the axes, until `restore`.
 * @param {HTMLCanvasElement} canvas @param {Frame} frame
 * @param {number} density device pixels per pixel */
export function blankContext(canvas, frame, density) {
  const [width, height] = [frame.width, frame.height].map((length) => Math.round(length * density));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = contextOf(canvas);
  context.clearRect(0, 0, width, height);
  context.save();
  context.scale(density, density);
  context.beginPath();
  context.rect(frame.left, frame.top, frame.lengths[0], frame.lengths[1]);
  context.clip();
  return context;
}

/** @param {HTMLCanvasElement} canvas @param {Scene} scene @param {Frame} frame
 * @param {Layers} layers @param {Palette} colours @param {number} density device pixels per pixel */
export function paint(canvas, scene, frame, layers, colours, density) {
  const { under, over, ringed } = layers;
  const context = blankContext(canvas, frame, density);
  for (const mark of under) paintMark(context, mark);
  if (!frame.inSpace) stampPoints(context, scene, frame, layers, colours, density);

  const [pixels, ring] = [pixelsOf(scene, frame), ringAround(dotRadius(scene, frame), frame.size)];
  context.strokeStyle = colours.ink;
  context.lineWidth = ring.width;
  context.setLineDash([]);
  for (const index of ringed) {
    context.beginPath();
    context.arc(pixels[index][0], pixels[index][1], ring.radius, 0, 2 * Math.PI);
    context.stroke();
  }
  for (const mark of over) paintMark(context, mark);
  context.restore();
}

/** @param {CanvasRenderingContext2D} context @param {Finished} mark */
function paintMark(context, mark) {
  const { path, colour, width, dash, fill, opacity = 1, dot, rim, text } = mark;
  const [[x, y]] = path;
  context.fillStyle = colour;
  context.strokeStyle = dot || text ? rim : colour;
  context.lineWidth = width;
  context.lineJoin = context.lineCap = "round";
  context.setLineDash(dash);
  context.beginPath();
  if (text) {
    Object.assign(context, {
      font: `${mark.weight} ${mark.font}px ${FONT}`,
      textAlign: mark.align ?? "center",
      textBaseline: "middle",
    });
    if (width) context.strokeText(text, x, y);
    context.fillText(text, x, y);
    return;
  }
  if (dot) context.arc(x, y, dot, 0, 2 * Math.PI);
  else for (const [toX, toY] of path) context.lineTo(toX, toY);
  context.globalAlpha = opacity;
  if (width) context.stroke();
  context.globalAlpha = fill ?? 1;
  if (dot || fill) context.fill();
  context.globalAlpha = 1;
}

/** A picture of each class, filled and then hollow, to stamp onto the canvas. */
const spritesFor = memoize(
  /** @param {number} radius @param {number} density @param {Palette} colours
   * @param {Scene["classes"]} classes */
  (radius, density, colours, classes) =>
    classes.map(lookOf).map(({ colour, path }) =>
      [false, true].map((hollow) => {
        const sprite = document.createElement("canvas");
        sprite.width = sprite.height = 2 * Math.ceil((1.5 * radius + 2) * density);
        const context = contextOf(sprite);
        context.translate(sprite.width / 2, sprite.height / 2);
        context.scale(radius * density, radius * density);
        context.lineJoin = "round";
        context.lineWidth = Math.min(hollow ? 4.2 : 2.2, radius * (hollow ? 1 : 0.6)) / radius;
        context.strokeStyle = hollow ? colour : colours.outline;
        context.fillStyle = hollow ? colours.paper : colour;
        if (hollow) context.scale(0.78, 0.78);
        context.stroke(new Path2D(path));
        context.fill(new Path2D(path));
        return sprite;
      }),
    ),
);

/** @param {CanvasRenderingContext2D} context in device pixels @param {(number[] | null)[]} pixels
 * @param {Look} look */
function stamp(
  context,
  pixels,
  { classes, labels, held, opacities, radius, density, colours, frame },
) {
  const sprites = spritesFor(radius, density, colours, classes);
  const half = sprites[0][0].width / 2;
  pixels.forEach((pixel, index) => {
    if (!pixel || !frame.holds(pixel, 2 * radius)) return;
    if (opacities) context.globalAlpha = opacities[index];
    const sprite = sprites[labels[index]][Number(held[index])];
    const [x, y] = pixel.map((value) => Math.round(value * density - half));
    context.drawImage(sprite, x, y);
  });
}

const still = document.createElement("canvas");
const stampStill = memoize(
  (/** @type {(number[] | null)[]} */ pixels, /** @type {Look} */ look) => {
    still.width = Math.ceil(look.frame.width * look.density) || 1;
    still.height = Math.ceil(look.frame.height * look.density) || 1;
    stamp(contextOf(still), pixels, look);
  },
);

/** Those that a gesture has not moved are stamped only once.
 * @param {CanvasRenderingContext2D} context @param {Scene} scene @param {Frame} frame
 * @param {Layers} layers @param {Palette} colours @param {number} density */
function stampPoints(context, scene, frame, { settled, inHand }, colours, density) {
  const { points, classes, labels, held } = scene;
  const [opacities, radius] = [opacitiesOf(scene, settled), dotRadius(scene, frame)];
  const look = { classes, labels, held, opacities, radius, density, colours, frame };
  const own = pixelsOf(scene, frame);
  const pixels = inHand ? own.with(inHand.index, frame.pixel(inHand.place)) : own;
  const hasMoved = (/** @type {number} */ at) => points[at] !== settled[at] || at === inHand?.index;
  const only = (/** @type {boolean} */ moved) =>
    pixels.map((pixel, at) => (hasMoved(at) === moved ? pixel : null));
  stampStill(only(false), look);
  context.save();
  context.resetTransform();
  context.drawImage(still, 0, 0);
  stamp(context, only(true), look);
  context.restore();
}
