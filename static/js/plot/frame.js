// Where things are on a plot: between values along the axes (a place) and pixels.

import { rounded } from "../lib/numbers.js";
import { clamp } from "../lib/values.js";
import { limits } from "../scene/catalogue.js";
import { dimensionsOf, planeOf } from "../scene/plane.js";
import { bandNameWidth, SHORT_TICK, tickWidth } from "./ticks.js";

/** @import {Row} from "../scene/format.js" */

// The left margin is for the title and the ticks. Their numbers add to it.
const ROOMY = { font: 12, margin: { l: 28, r: 10, t: 6, b: 42 } };
const SLIM = { font: 11, margin: { l: 24, r: 4, t: 4, b: 34 } };
const TINY = { font: 11, margin: { l: 6, r: 3, t: 3, b: 20 } };
// The least width and height for each.
const [LEAST_ROOMY, LEAST_SLIM] = [
  [480, 360],
  [240, 190],
];
const RUG_ROW = 17;
// Of a plot's width, the most that the names of bands may take.
const NAMES_SHARE = 0.22;
// The shape of a tall plot, in which equal units lengthen the upright range.
const UPRIGHT = [1, 1.5];

export class Frame {
  /** @param {import("../scene/format.js").Scene} scene @param {number} width @param {number} height
   * @param {number} size how many times as large as usual the margins, text, lines and points are */
  constructor(scene, width, height, size = 1) {
    const isUnder = (/** @type {number[]} */ least) => width < least[0] || height < least[1];
    this.isSlim = size === 1 && (scene.classifiers.length > 1 || isUnder(LEAST_ROOMY));
    /** Too small for the axes' titles, or for any label that can be spared. */
    this.isTiny = size === 1 && isUnder(LEAST_SLIM);
    const { font, margin } = this.isTiny ? TINY : this.isSlim ? SLIM : ROOMY;
    // A 3-D view has its axes inside it.
    const scale = dimensionsOf(scene) === 3 ? 0 : size;
    const [across, up] = planeOf(scene).along.map(
      ({ bands }, axis) => bands && font * bandNameWidth(bands, scene.view[axis]),
    );
    const numbers = planeOf(scene).along[1]?.isBare ? 0 : font * numbersWidth(scene);
    const left = up ? Math.min(up, (NAMES_SHARE * width) / size) : numbers;
    const band = (width / size - margin.l - left) / (scene.view[0][1] - scene.view[0][0]);
    /** Names that are too long for the bands across take turns on two lines. */
    this.nameLines = across && across > band && !this.isTiny ? 2 : 1;
    /** The room for the names of the upright axis's bands. */
    this.nameRoom = left * size;
    const [l, r, t, b] = [
      margin.l + Math.ceil(left),
      margin.r,
      margin.t,
      margin.b + (this.nameLines - 1) * 1.3 * font,
    ].map((length) => Math.round(length * scale));
    this.size = size;
    /** The height of the smallest text. */
    this.font = font * size;
    this.margin = { l, r, t, b };
    this.width = width;
    this.height = height;
    this.plane = planeOf(scene);
    this.dimensions = dimensionsOf(scene);
    this.inSpace = dimensionsOf(scene) === 3;
    this.left = l;
    this.top = t;
    this.right = Math.max(width - r, this.left + 1);
    this.bottom = Math.max(height - b, this.top + 1);
    this.lengths = [this.right - this.left, this.bottom - this.top];
    this.view =
      scene.equalUnits && dimensionsOf(scene) === 2
        ? withEqualUnits(scene.view, this.lengths)
        : scene.view;
    /** Pixels per unit along each axis. Pixels run downwards. */
    this.scale = this.view
      .slice(0, 2)
      .map(([low, high], axis) => ((axis ? -1 : 1) * this.lengths[axis]) / (high - low));

    // With one feature, each class has a row of its own below the curves.
    const rows = scene.classes.length + 0.6;
    this.rugRow = Math.min(RUG_ROW * size, (0.4 * this.lengths[1]) / rows);
    this.rugTop = this.bottom - this.rugRow * rows;
  }

  /** @param {number[]} place @param {number} label whose row of the rug; −1 is the line above it */
  pixel(place, label = -1) {
    const x = this.left + (place[0] - this.view[0][0]) * this.scale[0];
    if (this.dimensions > 1) return [x, this.bottom + (place[1] - this.view[1][0]) * this.scale[1]];
    return [x, this.rugTop + (label < 0 ? 0 : (label + 0.8) * this.rugRow)];
  }

  /** The same for a row with every feature. @param {Row} row @param {number} [label] */
  pixelOfRow(row, label) {
    return this.pixel(this.plane.placeOf(row), label);
  }

  /** @param {number[]} pixel */
  exactPlace([x, y]) {
    const offsets = [x - this.left, y - this.bottom];
    return this.scale.map((scale, axis) => this.view[axis][0] + offsets[axis] / scale);
  }

  /** Within the view, and with no more digits than a pixel can tell. @param {number[]} pixel */
  place(pixel) {
    return this.exactPlace(this.inside(pixel)).map((value, axis) =>
      rounded(value, 1 / Math.abs(this.scale[axis])),
    );
  }

  /** The nearest pixel within the axes. @param {number[]} pixel */
  inside([x, y]) {
    return [clamp(x, this.left, this.right), clamp(y, this.top, this.bottom)];
  }

  /** @param {number[]} pixel */
  holds([x, y], slack = 0) {
    const across = x >= this.left - slack && x <= this.right + slack;
    return across && y >= this.top - slack && y <= this.bottom + slack;
  }

  /** The least and the most pixel within the axes, across and down. */
  get box() {
    return [
      [this.left, this.right],
      [this.top, this.bottom],
    ];
  }

  get centre() {
    return [(this.left + this.right) / 2, (this.top + this.bottom) / 2];
  }

  /** Where what is at `pixel` here is in another frame. @param {number[]} pixel @param {Frame} other */
  pixelIn(other, pixel) {
    const [x, y] = other.pixel(this.exactPlace(pixel));
    return [x, other.dimensions > 1 ? y : pixel[1]];
  }

  /** The view in which what is at the pixel `from` comes to `to`, and all is `zoom` times as large.
   * @param {number[]} from @param {number[]} to */
  moved(from, to, zoom = 1) {
    const [held, target] = [this.exactPlace(from), this.exactPlace(to)];
    return this.view.map((range, axis) =>
      range.map((end) => held[axis] + (end - target[axis]) / zoom),
    );
  }
}

/** In em: the room for the upright axis's numbers. It goes by the scene alone, since the lengths of
 * the axes depend on it. @param {import("../scene/format.js").Scene} scene */
function numbersWidth({ view, equalUnits }) {
  if (view.length !== 2) return SHORT_TICK;
  const shown = equalUnits ? [view, withEqualUnits(view, UPRIGHT)] : [view];
  return Math.max(SHORT_TICK, ...shown.map(([, upright]) => tickWidth(upright)));
}

/** Widens one range, so that a unit is equally long on both axes.
 * @param {number[][]} view @param {number[]} lengths */
function withEqualUnits(view, lengths) {
  const perPixel = Math.max(...view.map(([low, high], axis) => (high - low) / lengths[axis]));
  return view.map(([low, high], axis) => {
    const extra = (perPixel * lengths[axis] - (high - low)) / 2;
    return [Math.max(low - extra, -limits.value), Math.min(high + extra, limits.value)];
  });
}
