// A plane that does not run along the columns, as the API gave it. The sums are those of
// app/boundary_lab/planes/, which docs/planes.md describes.

import { along, argmin, clamp, minus, range, same, sum } from "../lib/values.js";
import { limits } from "./catalogue.js";
import { formatCell } from "./cells.js";

/** @import {Cell, Row, Scene} from "./format.js" */
/** @typedef {{name: string, kind: "number" | "category" | "gap", feature: number,
 *   category: string | null}} Input */
/** `step` is how far a row moves when that input rises by one standard deviation.
 * @typedef {{name: string, step: number[]}} Arrow */
/** @typedef {{titles: string[], inputs: Input[], medians: number[], mean: number[], scale: number[],
 *   weights: number[][], arrows?: Arrow[], made_of?: string[]}} Shared */
/** @typedef {Shared & {kind: "pca" | "fisher" | "through", origin: number[], directions: number[][],
 *   working?: Record<string, any>}} Flat */
/** @typedef {Shared & {kind: "sheet", biases: number[], centres: number[][] | null,
 *   anchors: number[][], pinned: number[][], softness: number}} Sheet */
/** @typedef {Flat | Sheet} Tilted */

// How far from its class's centre a row may lie on a sheet.
const REACH = 0.4;

/** For each plane: the cell that sets each input, and the rows that have been placed.
 * @type {WeakMap<Tilted, {codes: Cell[], places: WeakMap<Row, number[]>}>} */
const known = new WeakMap();

export class TiltedPlane {
  /** No feature is along an axis. @type {number[]} */
  features = [];
  hasBands = false;
  #scene;
  #known;

  /** @param {Scene} scene @param {Tilted} stored */
  constructor(scene, stored) {
    this.stored = stored;
    const madeOf = stored.made_of ?? [];
    this.titles = stored.titles.map((title, axis) =>
      madeOf[axis] ? `${title}: ${madeOf[axis]}` : title,
    );
    /** @type {import("./plane.js").Axis[]} */
    this.along = this.titles.map((title, axis) => ({
      ...{ title, shortTitle: stored.titles[axis], bands: null, gap: 0 },
      isBare: stored.kind === "sheet",
    }));
    this.#scene = scene;
    this.#known = known.get(stored) ?? {
      codes: stored.inputs.map(({ feature, category }) =>
        category === null ? null : Number(scene.categories[feature]?.indexOf(category)),
      ),
      places: new WeakMap(),
    };
    known.set(stored, this.#known);
  }

  /** A place's row may have a place of its own elsewhere, since categories come whole and a sheet
   * bends. The test point stays where it was put, which has its colour. @param {Row} row */
  placeOf(row) {
    const { query, queryPlace } = this.#scene;
    const isPut = row === query && queryPlace && same(this.rowAt(queryPlace, row), row);
    if (isPut) return queryPlace;
    const place = this.#known.places.get(row) ?? placeOfZ(this.stored, this.#z(row));
    this.#known.places.set(row, place);
    return place;
  }

  /** The row that a place stands for. `rest` has the features that the plane leaves out, such as ids.
   * @param {Cell[]} place @param {Row} rest */
  rowAt(place, rest) {
    return this.#rowOf(zAt(this.stored, place.map(Number)), rest);
  }

  /** A row, changed as the plane's own rows change on the way to a place. It keeps its gaps in
   * numbers, and all else that is off the plane. @param {Row} row @param {Cell[]} place */
  movedTo(row, place) {
    const [to, from] = [place.map(Number), this.placeOf(row)].map((one) => zAt(this.stored, one));
    const moved = this.#rowOf(along(this.#z(row), minus(to, from), 1), row);
    const { categories } = this.#scene;
    return moved.map((cell, at) => (row[at] === null && !categories[at] ? null : cell));
  }

  filledIn() {
    return [false, false];
  }

  /** A sheet's places have no unit. @param {Cell[]} place @param {number} [digits] */
  wordsAt(place, digits = 3) {
    return this.along[0].isBare ? [] : place.map((value) => formatCell(value, Math.min(digits, 3)));
  }

  /** @param {Row} row @param {number} [digits] */
  wordsOf(row, digits) {
    return this.wordsAt(this.placeOf(row), digits);
  }

  /** Filled, encoded, centred and scaled. @param {Row} row */
  #z(row) {
    const { inputs, medians, mean, scale } = this.stored;
    return inputs.map(({ kind, feature }, at) => {
      const cell = row[feature];
      const input = kind === "number" ? (cell ?? medians[at]) : +(cell === this.#known.codes[at]);
      return (input - mean[at]) / scale[at];
    });
  }

  /** Of a feature's categories, it takes the one whose input is largest.
   * @param {number[]} z @param {Row} rest @returns {Row} */
  #rowOf(z, rest) {
    const { inputs, mean, scale } = this.stored;
    const [row, largest] = [[...rest], rest.map(() => -Infinity)];
    inputs.forEach(({ kind, feature }, at) => {
      const input = z[at] * scale[at] + mean[at];
      if (kind === "number") row[feature] = clamp(input || 0, -limits.value, limits.value);
      else if (input > largest[feature] + 1e-9) {
        [row[feature], largest[feature]] = [this.#known.codes[at], input];
      }
    });
    return row;
  }
}

/** @param {number[][]} weights @param {number[]} z */
const times = (weights, z) =>
  weights.map((row) => row.reduce((total, weight, at) => total + weight * z[at], 0));

/** `start` + Σ `shares` · `rows`. @param {number[]} start @param {number[][]} rows
 * @param {number[]} shares */
const blend = (start, rows, shares) =>
  rows.reduce((total, row, at) => along(total, row, shares[at]), start);

/** @param {number[]} values */
function asShares(values) {
  const total = sum(values);
  return values.map((value) => value / total);
}

/** @param {Tilted} plane @param {number[]} z */
function placeOfZ(plane, z) {
  if (plane.kind !== "sheet") return times(plane.weights, minus(z, plane.origin));
  const [sums, { centres }] = [along(plane.biases, times(plane.weights, z), 1), plane];
  if (!centres) return sums;
  const [scores, offsets] = [sums.slice(0, centres.length), sums.slice(centres.length)];
  const highest = Math.max(...scores);
  const beside = range(centres.length).map((label) => {
    const offset = offsets.slice(2 * label, 2 * label + 2);
    return along(centres[label], offset, 1 / Math.max(Math.hypot(...offset) / REACH, 1));
  });
  return blend([0, 0], beside, asShares(scores.map((score) => Math.exp(score - highest))));
}

/** @param {Tilted} plane @param {number[]} place */
function zAt(plane, place) {
  if (plane.kind !== "sheet") return blend(plane.origin, plane.directions, place);
  const { anchors, pinned, softness, mean } = plane;
  // With products alone, every browser gives the very same row.
  const square = (/** @type {number} */ value) => value * value;
  const squares = anchors.map((anchor) => sum([...minus(anchor, place), softness].map(square)));
  const least = squares[argmin(squares)];
  const shares = asShares(squares.map((one) => square(square(least / one))));
  return blend(Array(mean.length).fill(0), pinned, shares);
}
