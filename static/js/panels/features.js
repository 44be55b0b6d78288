// Which features are on the axes, and what becomes of the others.

import { h } from "../lib/dom.js";
import { rounded } from "../lib/numbers.js";
import { withAxes, withSlice } from "../scene/loading.js";
import { spanOf } from "../scene/view.js";
import { sliding, store } from "../state.js";
import { pairsMatrix } from "./pairs.js";
import { check, fold, hint, section, segments, select, slider } from "./widgets.js";

/** @import {Scene} from "../scene/format.js" */

const AXIS_NAMES = ["Across", "Up", "Depth"];
const NONE = -1;

/** A feature that is on another axis swaps places. @param {number} axis @param {number} feature */
function choose(axis, feature) {
  const { axes } = store.scene;
  const swapped = axes.map((other) => (other === feature ? axes[axis] : other));
  const chosen = feature === NONE ? axes.slice(0, axis) : swapped.toSpliced(axis, 1, feature);
  store.commit(withAxes(store.scene, chosen));
}

/** @param {Scene} scene */
export function featuresPanel(scene) {
  const { features, axes } = scene;
  if (features.length === 1) return null;
  const menus = AXIS_NAMES.slice(0, Math.min(features.length, axes.length + 1)).map(
    (title, axis) => {
      /** @type {[number, string][]} */
      const choices = [...features.entries()].filter(
        ([at]) => axis < axes.length || !axes.includes(at),
      );
      if (axis) choices.unshift([NONE, axis === 1 ? "None: one feature" : "None: flat"]);
      return select(title, axes[axis] ?? NONE, choices, (feature) => choose(axis, Number(feature)));
    },
  );
  const content = [
    h("div.stack", null, menus),
    features.length > 2 && scene.points.length > 0 && pairsMatrix(scene),
    features.length > axes.length && otherFeatures(scene),
    axes.length > 1 &&
      check("Equal units on the axes", scene.equalUnits, (equalUnits) => store.set({ equalUnits })),
  ];
  return features.length > 2 ? section("Axes", content) : fold("Axes", content);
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
  const sliders = slice?.map((value, feature) => {
    if (axes.includes(feature)) return null;
    const [low, high] = spanOf(scene, feature);
    const step = 10 ** Math.floor(Math.log10((high - low || 1) / 100));
    const set = sliding((old, at) => ({ ...old, slice: slice.with(feature, at) }));
    const ends = { min: rounded(low, step), max: rounded(high, step) };
    return slider(features[feature], value, set, {
      ...ends,
      step,
      typed: { min: undefined, max: undefined },
    });
  });
  return h(
    "div.stack",
    null,
    segments("The other features", slice ? "slice" : "alone", modes, setMode),
    slice && h("div.stack.named", null, sliders),
    slice &&
      hint(
        "The model uses every feature, and the map is one slice through it. A point off the slice ",
        axes.length < 3 && "is fainter, and ",
        "can lie on another colour although it is classified rightly.",
      ),
  );
}
