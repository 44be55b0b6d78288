// The generated examples, as thumbnails, with their size, noise and seed.

import { catalogue, limits } from "../catalogue.js";
import { h } from "../lib/dom.js";
import { extent } from "../lib/values.js";
import { STYLES } from "../plot/styles.js";
import { BLANK } from "../scene/format.js";
import { sceneOf } from "../scene/loading.js";
import { withHoldOut } from "../scene/points.js";
import { LARGEST_SEED } from "../scene/read.js";
import { withGuessedTruth } from "../scene/truth.js";
import { errand } from "../server/errand.js";
import { changed, startOn, store } from "../state.js";
import { icon, iconButton, numberField, slider } from "./widgets.js";

/** @import {PresetChoice, Scene} from "../scene/format.js" */

/** What a slider shows until its points have arrived. @type {PresetChoice | null} */
let asked = null;
store.subscribe((change) => {
  if (change === "edit" || change === "load") asked = null;
});

/** @param {import("../catalogue.js").Sample} sample */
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
      return h("path", { d: own.map(dot).join(""), stroke: STYLES[style].colour });
    }),
  );
}

const THUMBNAILS = catalogue.presets.map((preset) => thumbnail(preset.thumbnail));

/** @param {PresetChoice} choice @param {(sample: any) => void} use */
function generate({ name, size, noise, seed }, use) {
  errand(
    { path: `presets/${encodeURIComponent(name)}?size=${size}&noise=${noise}&seed=${seed}` },
    use,
  );
}

/** @param {(typeof catalogue.presets)[number]} preset */
function loadPreset({ name, title, size }) {
  const preset = { name, size, noise: 1, seed: store.scene.preset?.seed ?? 1 };
  generate(preset, (sample) => {
    startOn(sceneOf(store.scene, sample, { title, preset }));
  });
}

/** Other points from the same preset, in the same view and under the same settings.
 * @param {PresetChoice} preset */
function adjust(preset, done = true) {
  asked = preset;
  changed();
  generate(preset, (sample) => {
    const old = store.settled;
    const { points, labels, held, truth, classes } = sceneOf(old, sample, {});
    const fresh = { ...old, preset, points, labels, held, truth, testFile: null };
    const recast =
      classes.length === old.classes.length
        ? {}
        : { classes, priors: null, loss: null, lesson: null };
    const scene = withHoldOut({ ...fresh, ...recast }, old.holdOut);
    if (done) store.load(scene);
    else store.preview(scene);
  });
}

/** @param {Scene} scene */
export function presetTiles(scene) {
  /** @param {string} title @param {import("../lib/dom.js").Child} picture @param {object} props */
  const tile = (title, picture, props) => h("button.tile", props, picture, h("span", null, title));
  const blank = { ...BLANK, show: scene.show };
  const start = (/** @type {Scene} */ empty) => startOn(empty, { tool: "add" });
  const fitting = scene.classifiers.map(({ standardize: _, ...options }) =>
    options.type === "bayes" ? { ...options, type: "knn" } : options,
  );
  return h(
    "div.tiles",
    null,
    catalogue.presets.map((preset, at) =>
      tile(preset.title, THUMBNAILS[at], {
        title: preset.description,
        "aria-pressed": scene.preset?.name === preset.name,
        onclick: () => loadPreset(preset),
      }),
    ),
    tile("Known", icon("known"), {
      title: "Type in means and covariances, with no points.",
      onclick: () => start(withGuessedTruth({ ...blank, classifiers: [{ type: "bayes" }] })),
    }),
    tile("Blank", icon("blank"), {
      title: "An empty plot to draw on.",
      onclick: () => start({ ...blank, classifiers: fitting }),
    }),
  );
}

/** @param {PresetChoice} present */
export function presetControls(present) {
  const preset = asked ?? present;
  const setSeed = (/** @type {number} */ seed) => adjust({ ...preset, seed });
  return h(
    "div.stack",
    null,
    slider("Size", preset.size, (size, done) => adjust({ ...preset, size }, done), {
      ...{ min: 10, max: 2000, step: 0.01, logarithmic: true },
      typed: { min: 1, max: limits.points, whole: true },
    }),
    slider("Noise", preset.noise, (noise, done) => adjust({ ...preset, noise }, done), {
      ...{ min: 0.1, max: 3, step: 0.05 },
    }),
    h(
      "div.slider",
      null,
      h("span", null, "Seed"),
      iconButton("dice", "Next seed", () => setSeed((preset.seed + 1) % LARGEST_SEED), {
        class: "icon end",
      }),
      numberField("Seed", preset.seed, setSeed, { min: 0, max: LARGEST_SEED, whole: true }),
    ),
  );
}
