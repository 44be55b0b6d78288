// Where the model has more features than the plot has axes: the whole row that the place under the
// cursor stands for, and its label, on a card in a corner. It needs no request.

import { h, render } from "../lib/dom.js";
import { rounded } from "../lib/numbers.js";
import { argmin, same } from "../lib/values.js";
import { pixelsOf } from "../plot/dots.js";
import { labelAt } from "../plot/label-at.js";
import { formatCell, namedCell } from "../scene/cells.js";
import { summaryOf } from "../scene/columns.js";
import { planeFields, planeOf, restOf, showsAll } from "../scene/plane.js";
import { tellingFeatures } from "../scene/spread.js";
import { answers, store } from "../state/state.js";
import { rowImage } from "../widgets/image.js";
import { classTag, FINGERS } from "../widgets/widgets.js";

/** @import {Frame} from "../plot/frame.js" */
/** @import {Row, Scene} from "../scene/format.js" */

const [MOST_VALUES, MOST_IF_SLIM] = [5, 3];
// In pixels: from the axes, from the lower one, where the readout may be, and from the cursor.
const [INSET, FOOT, CLEARANCE] = [6, 24, 36];

export class RowCard {
  root = Object.assign(document.createElement("div"), { className: "row-card", hidden: true });
  /** What it shows, for a screen reader. */
  words = "";
  /** @type {number[] | null} */
  #cursor = null;
  /** Top left, top right, bottom left or bottom right; −1 until one is chosen. */
  #corner = -1;
  #plot;

  /** @param {{frame: Frame, index: number, textPixels: number[][]}} plot */
  constructor(plot) {
    this.#plot = plot;
  }

  /** @param {number[] | null} cursor its pixel */
  show(cursor = this.#cursor) {
    this.#cursor = cursor;
    const [{ scene, settled }, { frame, index }] = [store, this.#plot];
    if (!cursor || frame.inSpace || showsAll(scene) || !scene.points.length) return this.#hide();
    // A finger may hold the test point by its edge.
    const [plane, carried] = [planeOf(scene), scene.query !== settled.query && scene.query];
    const place = carried ? plane.placeOf(carried) : frame.place(cursor);
    const [row, label] = [plane.rowAt(place, restOf(settled)), drawnLabel(scene, index, place)];

    const picture = rowImage("The row here", settled, row);
    const values = (picture ? [] : tellingFeatures(settled))
      .slice(0, frame.isSlim ? MOST_IF_SLIM : MOST_VALUES)
      .map((feature) => [scene.features[feature], inBrief(row, feature)]);
    const decision = label === null ? "rejected" : label;
    this.words = [decision && `Here: ${decision}`, ...values.map((pair) => pair.join(" "))]
      .filter(Boolean)
      .join(", ");
    render(
      this.root,
      picture,
      h("p", null, "Here", h("strong", null, label ? classTag(scene, label) : decision)),
      values.map(([name, value]) => h("p", null, h("bdi", null, name), h("bdi", null, value))),
    );
    if (this.root.hidden) this.root.hidden = false;
    this.root.classList.toggle("slim", frame.isSlim);
    this.#keepClear(cursor, frame);
  }

  #hide() {
    if (!this.root.hidden) this.root.hidden = true;
    [this.words, this.#corner] = ["", -1];
  }

  /** It takes the corner with the fewest points and labels, and stays until the cursor comes near.
   * @param {number[]} cursor @param {Frame} frame */
  #keepClear(cursor, frame) {
    const { offsetWidth: width, offsetHeight: height } = this.root;
    // A hand hides what is below its finger.
    const tops = [frame.top + INSET, ...(FINGERS.matches ? [] : [frame.bottom - FOOT - height])];
    const corners = tops.flatMap((top) =>
      [frame.left + INSET, frame.right - INSET - width].map((left) => [left, top]),
    );
    /** @type {(corner: number[], pixel: number[]) => number} */
    const gap = ([left, top], [x, y]) =>
      Math.max(left - x, x - left - width, top - y, y - top - height);
    const nearness = corners.map((corner) => Math.max(CLEARANCE - gap(corner, cursor), 0));
    if (nearness[this.#corner] !== 0) {
      const pixels = [...pixelsOf(store.scene, frame), ...this.#plot.textPixels];
      const least = Math.min(...nearness);
      const covered = corners.map((corner, at) =>
        nearness[at] > least ? Infinity : pixels.filter((one) => gap(corner, one) < 0).length,
      );
      this.#corner = argmin(covered);
    }
    const [left, top] = corners[this.#corner];
    this.root.style.translate = `${left}px ${top}px`;
  }
}

/** That of the region on screen. A lesson's mask has taken out any that are hidden.
 * @param {Scene} scene @param {number} plot @param {number[]} place */
function drawnLabel(scene, plot, place) {
  const answer = answers.plots[plot].map.recent;
  const isOfPlane = answer && same(planeFields(answer.asked.scene), planeFields(scene));
  return isOfPlane && !scene.hide.verdict ? labelAt(answer.data, place) : undefined;
}

/** A number has about as many digits as the eye can follow. @param {Row} row @param {number} feature */
function inBrief(row, feature) {
  const { settled } = store;
  const cell = namedCell(settled, feature, row[feature]);
  if (typeof cell !== "number") return formatCell(cell);
  return formatCell(rounded(cell, summaryOf(settled.points, feature).deviation / 10), 15);
}
