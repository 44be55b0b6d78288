// Words on a plot. A label says where it may go, and is written in the clearest of those places.

import { along, clamp, minus } from "../lib/values.js";
import { planeOf } from "../scene/plane.js";
import { contextOf } from "./canvas.js";
import { dotRadius, isNumbered, pixelsOf } from "./dots.js";
import { Room, stepsAlong, WEIGHTS } from "./label-placement.js";
import { fontOf, unit } from "./shapes.js";
import { FONT } from "./styles.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Frame} from "./frame.js" */
/** @import {Placed} from "./label-placement.js" */
/** @import {Mark} from "./shapes.js" */
/** @import {Palette} from "./styles.js" */
/** `spots` and `gaps` are as `Room.place` takes them.
 * @typedef {{sides: number[], spots: number[][], gaps: number[], mostCover?: number,
 *   marks: (placed: Placed) => Mark[]}} Label */
/** What a figure has to say, and its lines in pixels, which are to be left clear.
 * @typedef {{labels: Label[], marks?: Mark[], boundaries: () => number[][][],
 *   curves?: () => number[][][]}} Lettering */

const MOST_BY_COLOUR = 8;
const MOST_SPOTS = 96;
const LINE_HEIGHT = 1.2;
// From this gap on, a line leads to the label.
const LED = 18;
// So short a label can sit on its line, as on a contour.
const SHORT = 2;
// The radius of what a mark with one pixel and no dot stands for.
const ANCHOR = 6;
const LEAST_WITH_VALUES = 0.8;

const ruler = contextOf(document.createElement("canvas"));

/** @param {string} text @param {{font: number, weight: number}} type */
export function widthOf(text, { font, weight }) {
  ruler.font = `${weight} ${font}px ${FONT}`;
  return ruler.measureText(text).width;
}

/** Whether colours no longer tell them apart, so that their regions are named.
 * @param {unknown[]} classes */
export const hasManyClasses = (classes) => classes.length > MOST_BY_COLOUR;

/** A class's name, cut to a length that a label can hold. Its end stays, since names such as
 * "cultivar 1" differ there. @param {string} name */
export function shortName(name, most = 20, end = Math.floor(most / 4)) {
  const letters = [...name];
  if (letters.length <= most) return name;
  return [...letters.slice(0, most - end - 1), "…", ...letters.slice(-end)].join("");
}

/** Cut likewise, to so many pixels. @param {string} name @param {number} font @param {number} room */
export function fittedName(name, font, room) {
  let most = [...name].length;
  while (most > 4 && widthOf(shortName(name, most), { font, weight: 400 }) > room) most--;
  return shortName(name, most);
}

/** @param {string} text @param {number[][]} spots @param {number[]} gaps at size 1
 * @param {Frame} frame @param {Partial<Mark>} look
 * @param {number} clearance how far from its spot a leading line starts @returns {Label} */
export function textLabel(text, spots, gaps, frame, look = {}, clearance = 0) {
  const { small, colour, dashed } = look;
  const type = fontOf(frame, small);
  const sides = [widthOf(text, type) + 4 * frame.size, LINE_HEIGHT * type.font];
  const every = Math.ceil(spots.length / MOST_SPOTS);
  return {
    sides,
    spots: spots.filter((_, at) => at % every === 0),
    gaps: gaps.map((gap) => gap * frame.size),
    marks({ corner, sides, spot, gap }) {
      const words = { path: [along(corner, sides, 0.5)], text, small, colour };
      if (gap < LED * frame.size) return [words];
      const end = spot.map((value, at) => clamp(value, corner[at], corner[at] + sides[at]));
      const start = along(spot, unit(minus(end, spot)), clearance * frame.size);
      return [{ path: [start, end], width: 1, opacity: 0.7, dashed }, words];
    },
  };
}

/** On or beside some lines. @param {string} text @param {number[][][]} paths @param {Frame} frame
 * @param {Partial<Mark>} look */
export function lineLabel(text, paths, frame, look = {}) {
  const spots = paths.flatMap((path) => stepsAlong(path, 10, frame));
  return textLabel(text, spots, [text.length <= SHORT ? 0 : 4], frame, { small: true, ...look });
}

/** One for each `label` that the marks have. @param {Mark[]} marks @param {Frame} frame */
export function markLabels(marks, frame) {
  const texts = new Set(marks.flatMap(({ label }) => label ?? []));
  return [...texts].map((text) => {
    const own = marks.filter(({ label }) => label === text);
    const paths = own.map(({ path }) => path);
    const { colour, dot = ANCHOR } = own[0];
    const look = {
      small: true,
      colour: own.every((one) => one.colour === colour) ? colour : undefined,
    };
    const label =
      paths[0].length > 1
        ? lineLabel(text, paths, frame, look)
        : textLabel(text, paths.flat(), [dot + 5, dot + 15], frame, look);
    // In a crowd of points, a label would hide more than it tells.
    return { ...label, mostCover: 16 * WEIGHTS.point };
  });
}

/** A point's values along the axes. @param {Scene} scene @param {number} index @param {number} digits */
export const valuesOf = (scene, index, digits) =>
  inBrackets(planeOf(scene).wordsOf(scene.points[index], digits));

/** A sheet has no values. @param {string[]} words */
export const inBrackets = (words) => (words.length ? `(${words.join(", ")})` : "");

/** The labels as marks, and the points' numbers if they are few.
 * @param {Lettering} lettering @param {Mark[]} drawn @param {Scene} scene @param {Frame} frame
 * @param {Palette} colours @returns {Mark[]} */
export function placedLabels({ labels, boundaries, curves }, drawn, scene, frame, colours) {
  const pixels = frame.inSpace ? [] : pixelsOf(scene, frame);
  const hasNumbers = !frame.inSpace && isNumbered(scene);
  if (!labels.length && !hasNumbers) return [];
  const [room, radius] = [new Room(frame), dotRadius(scene, frame)];
  for (const pixel of pixels) room.addDot(pixel, radius, WEIGHTS.point);
  for (const path of boundaries()) room.addLine(path, WEIGHTS.boundary);
  for (const path of curves?.() ?? []) room.addLine(path, WEIGHTS.boundary);
  for (const { path, dot = ANCHOR, text, small, align, colour, width = 0 } of drawn) {
    if (text) {
      const { sides } = textLabel(text, [], [], frame, { small });
      const corner = minus(path[0], [align === "left" ? 0 : sides[0] / 2, sides[1] / 2]);
      room.taken.add({ corner, sides });
    } else if (path.length === 1) room.addDot(path[0], dot * frame.size, WEIGHTS.point);
    else room.addLine(path, !colour && width > 1 ? WEIGHTS.boundary : WEIGHTS.line);
  }
  const marks = labels.flatMap((label) => {
    const placed = room.place(label.sides, label.spots, label.gaps, label.mostCover);
    return placed ? label.marks(placed) : [];
  });
  return hasNumbers ? [...marks, ...pointNumbers(room, scene, frame, colours)] : marks;
}

/** Every point gets its number first, and then its values too, if nearly all have room for theirs.
 * @param {Room} room @param {Scene} scene @param {Frame} frame @param {Palette} colours */
function pointNumbers(room, scene, frame, colours) {
  const gap = dotRadius(scene, frame) / frame.size + 4;
  const pixels = pixelsOf(scene, frame);
  const attempt = (/** @type {number} */ index, /** @type {string} */ text, most = Infinity) => {
    const spots = [pixels[index]].filter((pixel) => frame.holds(pixel));
    const label = textLabel(text, spots, [gap], frame, { small: true, colour: colours.soft });
    const placed = room.place(label.sides, label.spots, label.gaps, most);
    return placed && { placed, marks: label.marks(placed) };
  };
  const numbers = pixels.map((_, index) => attempt(index, String(index + 1)));
  // The names of bands are on the axes already.
  if (frame.plane.hasBands) return numbers.flatMap((short) => short?.marks ?? []);
  const fuller = numbers.map((short, index) => {
    if (!short) return null;
    room.taken.delete(short.placed);
    const long = attempt(index, `${index + 1} ${valuesOf(scene, index, 3)}`, WEIGHTS.point - 1);
    if (!long) room.taken.add(short.placed);
    return long;
  });
  const hasRoom =
    fuller.filter(Boolean).length >= LEAST_WITH_VALUES * numbers.filter(Boolean).length;
  return numbers.flatMap((short, index) => ((hasRoom && fuller[index]) || short)?.marks ?? []);
}
