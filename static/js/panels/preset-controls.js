// A preset's size, noise and seed. Each draws the points anew, and leaves all else as the user set it.

import { presetRequest, sampleRequest } from "../client/requests.js";
import { h } from "../lib/dom.js";
import { pick, range } from "../lib/values.js";
import { catalogue, limits } from "../scene/catalogue.js";
import { labelOf } from "../scene/classes.js";
import { LARGEST_SEED } from "../scene/format.js";
import { resampled } from "../scene/loading.js";
import { withSpreadTimes } from "../scene/truth.js";
import { awaitData } from "../state/awaiting.js";
import { store, ui } from "../state/state.js";
import { isPicked } from "../state/visible-controls.js";
import { GLOSSARY } from "../widgets/glossary.js";
import { slider } from "../widgets/slider.js";
import { described } from "../widgets/term.js";
import { button, hint, icon, iconButton, numberField } from "../widgets/widgets.js";
import { chosenPreset, loadPreset } from "./presets.js";

/** @import {PresetChoice, Scene} from "../scene/format.js" */

/** A preset of Gaussians is drawn from the scene's own, which the user may have changed.
 * @param {Scene} scene */
const drawsFromTruth = ({ preset, truth }) =>
  catalogue.presets.some((one) => one.name === preset?.name && one.thumbnail.truth) &&
  Boolean(truth?.some(Boolean));

/** A preset's class is known by its style, which outlasts renaming and the removal of others.
 * @param {Scene} scene @param {{classes: string[], points: number[][], labels: string[]}} sample */
function withPresetPoints(scene, { classes, points, labels }) {
  const own = labels.map((name) =>
    scene.classes.findIndex((one) => one.style === classes.indexOf(name)),
  );
  const kept = range(points.length).filter((index) => own[index] >= 0);
  const rows = pick(points, kept).map((row) => scene.features.map((_, at) => row[at] ?? 0));
  return resampled(scene, rows, pick(own, kept));
}

/** @param {PresetChoice} preset */
async function adjust(preset, done = true) {
  if (ui.awaited?.preset && !ui.awaited.isResample) return loadPreset(ui.awaited.title, preset);
  const before = store.settled;
  if (before.preset?.name !== preset.name) return;
  const fromTruth = drawsFromTruth(before);
  const source = withSpreadTimes(before, fromTruth ? preset.noise / before.preset.noise : 1);
  const request = fromTruth
    ? sampleRequest(source, preset.size, preset.seed)
    : presetRequest(preset);

  await awaitData({ title: "the new sample", preset, isResample: true }, request, (sample) => {
    const now = store.settled;
    if (now.truth !== before.truth || now.preset !== before.preset)
      return adjust({ ...preset }, done);
    const base = { ...now, preset, truth: source.truth };
    const labels = sample.labels.map((/** @type {string} */ name) => labelOf(before, name));
    const scene = fromTruth
      ? resampled(base, sample.points, labels)
      : withPresetPoints(base, sample);
    if (done) store.load(scene);
    else store.preview(scene);
  });
  // If its last points were not loaded, a slider has left a preview of others.
  const isOver = done && !ui.awaited?.isResample;
  if (isOver && store.scene.preset !== store.settled.preset) store.cancel();
}

/** Whether some of the preset's points are left out, with their class. @param {Scene} scene */
function lacksPresetClass(scene) {
  const own = catalogue.presets.find(({ name }) => name === scene.preset?.name);
  const count = new Set(own?.thumbnail.labels).size;
  const isPresent = (/** @type {number} */ style) =>
    scene.classes.some((one) => one.style === style);
  return !drawsFromTruth(scene) && !range(count).every(isPresent);
}

/** @param {Scene} scene */
export function presetControls(scene) {
  const preset = chosenPreset(scene);
  if (!preset) return null;
  const setSeed = (/** @type {number} */ seed) => adjust({ ...preset, seed });
  const reseed = () => setSeed((preset.seed + 1) % LARGEST_SEED);
  return h(
    "div.stack",
    null,
    slider("Size", preset.size, (size, done) => adjust({ ...preset, size }, done), {
      ...{ min: 10, max: 2000, step: 0.01, logarithmic: true },
      typed: { min: 1, max: limits.points, whole: true },
    }),
    preset.name === scene.preset?.name &&
      lacksPresetClass(scene) &&
      hint("The size also counts the points of removed classes."),
    slider("Noise", preset.noise, (noise, done) => adjust({ ...preset, noise }, done), {
      ...{ min: 0.1, max: 3, step: 0.05 },
      description: "How widely the points scatter. The more noise, the more the classes overlap.",
    }),
    isPicked("data")
      ? button([icon("dice"), "New sample"], reseed)
      : h(
          "div.slider",
          null,
          h("span", null, described("Seed", GLOSSARY.seed)),
          iconButton("dice", "Next seed", reseed, {
            class: "icon end",
          }),
          numberField("Seed", preset.seed, setSeed, { min: 0, max: LARGEST_SEED, whole: true }),
        ),
  );
}
