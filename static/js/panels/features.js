// Which features are on the axes, and what becomes of the others.

import { h } from "../lib/dom.js";
import { rounded } from "../lib/numbers.js";
import { withAxes, withSlice } from "../scene/axes.js";
import { formatCell } from "../scene/cells.js";
import { medianOf } from "../scene/columns.js";
import { fixedFeatures, isTilted, planeOf } from "../scene/plane.js";
import { spanOf } from "../scene/view.js";
import { sliderHandler, store, ui } from "../state/state.js";
import { isPicked } from "../state/visible-controls.js";
import { collapsible } from "../widgets/collapsible.js";
import { cellField, featurePage } from "../widgets/feature-fields.js";
import { slider, sliderDigits } from "../widgets/slider.js";
import { explained } from "../widgets/term.js";
import { checkbox, hint, labelled, section, segments, select } from "../widgets/widgets.js";
import { pairsMatrix } from "./pairs.js";

/** @import {Cell, Row, Scene} from "../scene/format.js" */

export const AXES = "Axes";
const AXIS_NAMES = ["Across", "Up", "Depth"];
const SLICE =
  "A flat cut through the space, with each feature that is off the axes held at one value.";
const NONE = -1;
const FIXED = "Values of the other features";
const MOST_IN_SIGHT = 12;

/** A feature that is on another axis swaps places. @param {number} axis @param {number} feature */
function choose(axis, feature) {
  const { axes } = store.scene;
  const swapped = axes.map((other) => (other === feature ? axes[axis] : other));
  const chosen = feature === NONE ? axes.slice(0, axis) : swapped.toSpliced(axis, 1, feature);
  store.commit(withAxes(store.scene, chosen));
}

/** @param {Scene} scene */
export function featuresPanel(scene) {
  if (scene.features.length === 1) return null;
  if (isPicked("data")) return section(AXES, axesControls(scene));
  return h(
    "div",
    { id: "axes" },
    collapsible(AXES, ui.unfolded.includes(AXES) && axesControls(scene)),
  );
}

/** On a tilted plane no feature is along an axis, and choosing one goes back to columns.
 * @param {Scene} scene */
function axesControls(scene) {
  const { features, axes } = scene;
  const count = isTilted(scene) ? 2 : Math.min(features.length, axes.length + 1);
  const menus = AXIS_NAMES.slice(0, count).map((title, axis) => {
    /** @type {[number, string][]} */
    const choices = [...features.entries()].filter(
      ([at]) => axis < axes.length || !axes.includes(at),
    );
    if (isTilted(scene)) choices.unshift([NONE, "Tilted"]);
    else if (axis) choices.unshift([NONE, axis === 1 ? "None: one feature" : "None: flat"]);
    return select(title, planeOf(scene).features[axis] ?? NONE, choices, (feature) =>
      choose(axis, Number(feature)),
    );
  });
  return [
    h("div.stack", null, menus),
    features.length > 2 && scene.points.length > 0 && !isPicked("data") && pairsMatrix(scene),
    !isTilted(scene) && features.length > axes.length && otherFeatures(scene),
    axes.length > 1 &&
      !planeOf(scene).hasBands &&
      !isPicked("data") &&
      checkbox("Equal units on the axes", scene.equalUnits, (equalUnits) =>
        store.set({ equalUnits }),
      ),
  ];
}

/** @param {Scene} scene */
function otherFeatures(scene) {
  const { features, axes, slice } = scene;
  /** @type {[string, string][]} */
  const modes = [
    ["alone", `Fit on ${["this one", "these two", "these three"][axes.length - 1]}`],
    ["slice", `Slice all ${features.length}`],
  ];
  const setMode = (/** @type {string} */ mode) =>
    store.commit(withSlice(store.scene, mode === "slice"));
  const others = features.length - axes.length;
  const fixed = () => slice && fixedControls(scene, slice);
  return h(
    "div.stack",
    null,
    segments("The other features", slice ? "slice" : "alone", modes, setMode),
    slice &&
      (others > MOST_IN_SIGHT
        ? collapsible(FIXED, ui.unfolded.includes(FIXED) && fixed())
        : fixed()),
    slice &&
      hint(
        "These values place the ",
        explained("slice", SLICE),
        ", and the test point with it. A point off the slice ",
        axes.length < 3 && "is fainter, and ",
        "can lie on another colour although it is classified rightly.",
      ),
  );
}

/** A slider or a menu for each feature that the slice fixes. @param {Scene} scene @param {Row} slice */
function fixedControls(scene, slice) {
  const fixed = fixedFeatures(scene).map(({ feature }) => feature);
  const { shown, pager } = featurePage(scene, fixed);
  const controls = shown.map((feature) => {
    const [name, cell] = [scene.features[feature], slice[feature]];
    /** @type {(old: Scene, to: Cell) => Scene} */
    const moved = (old, to) => ({ ...old, slice: slice.with(feature, to) });
    const enter = (/** @type {Cell} */ to) => store.commit(moved(store.scene, to));
    const field = cellField(name, scene, feature, cell, enter, sliderDigits(cell ?? 0));
    if (scene.categories[feature]) return labelled(name, field);
    const [low, high] = spanOf(scene, feature);
    const step = 10 ** Math.floor(Math.log10((high - low || 1) / 100));
    return slider(name, cell ?? medianOf(scene.points, feature), sliderHandler(moved), {
      ...{ min: rounded(low, step), max: rounded(high, step), step, field },
      spoken: formatCell(cell),
    });
  });
  return [pager, h("div.stack.named", null, controls)];
}
