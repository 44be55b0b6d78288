// The generated examples, as thumbnails.

import { presetRequest } from "../client/requests.js";
import { h } from "../lib/dom.js";
import { extent, memoize } from "../lib/values.js";
import { catalogue, styles } from "../scene/catalogue.js";
import { bayesClassifier, forNewData } from "../scene/classifiers.js";
import { withoutExample } from "../scene/code.js";
import { BLANK } from "../scene/format.js";
import { sceneOf } from "../scene/loading.js";
import { withGuessedTruth } from "../scene/truth.js";
import { awaitData } from "../state/awaiting.js";
import { startOn, store, ui } from "../state/state.js";
import { icon } from "../widgets/widgets.js";

/** @import {PresetChoice, Scene} from "../scene/format.js" */

/** @param {import("../scene/catalogue.js").Sample} sample */
function thumbnail({ points, labels }) {
  const names = [...new Set(labels)];
  // A single feature gets a row for each class.
  const places = points.map((row, at) => [row[0], row[1] ?? 0.9 * names.indexOf(labels[at])]);
  const [xs, ys] = [0, 1].map((axis) => extent(places.map((place) => place[axis])));
  const scale = 34 / Math.max(xs[1] - xs[0], ys[1] - ys[0]);
  const dot = (/** @type {number[]} */ [x, y]) =>
    `M${((x - (xs[0] + xs[1]) / 2) * scale).toFixed(1)} ${(((ys[0] + ys[1]) / 2 - y) * scale).toFixed(1)}h0`;
  return h(
    "svg.thumbnail",
    { viewBox: "-20 -20 40 40", "aria-hidden": true },
    names.map((name, style) => {
      const own = places.filter((_, at) => labels[at] === name);
      return h("path", { d: own.map(dot).join(""), stroke: styles[style].colour });
    }),
  );
}

const thumbnails = memoize(() => catalogue.presets.map((preset) => thumbnail(preset.thumbnail)));

/** The controls show data that is on its way as if it had come. @param {Scene} scene */
export const chosenPreset = (scene) => (ui.awaited ? ui.awaited.preset : scene.preset);

/** @param {string} title @param {PresetChoice} preset */
export function loadPreset(title, preset) {
  awaitData({ title, preset }, presetRequest(preset), (sample) =>
    startOn(sceneOf(store.scene, sample, { title, preset })),
  );
}

/** @param {Scene} scene */
export function presetTiles(scene) {
  /** @param {string} title @param {import("../lib/dom.js").Child} picture @param {object} props */
  const tile = (title, picture, props) => h("button.tile", props, picture, h("span", null, title));
  const chosen = chosenPreset(scene);
  const { classifiers, show, hide, present } = withoutExample(scene);
  const blank = { ...BLANK, show, hide, present };
  const start = (/** @type {Scene} */ empty) => startOn(empty, { tool: "add" });
  const fitting = classifiers.map((one) => forNewData(one, catalogue.classifiers[0].type));
  return h(
    "div.tiles",
    null,
    catalogue.presets.map(({ name, title, description, size }, at) =>
      tile(title, thumbnails()[at], {
        title: description,
        "aria-pressed": chosen?.name === name,
        onclick: () => loadPreset(title, { name, size, noise: 1, seed: chosen?.seed ?? 1 }),
      }),
    ),
    tile("Known", icon("known"), {
      title: "Type in means and covariances, with no points.",
      onclick: () => start(withGuessedTruth({ ...blank, classifiers: [bayesClassifier()] })),
    }),
    tile("Blank", icon("blank"), {
      title: "An empty plot to draw on.",
      onclick: () => start({ ...blank, classifiers: fitting }),
    }),
  );
}
