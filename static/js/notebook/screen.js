// Tells the Python that opened this page what is on it: see library/screen.py.

import { askKernel } from "../client/kernel.js";
import { classifierRequest } from "../client/requests.js";
import { call } from "../client/transport.js";
import { editsBetween } from "../lib/edits.js";
import { isInNotebook } from "../lib/framed.js";
import { memoize } from "../lib/values.js";
import { catalogue } from "../scene/catalogue.js";
import { modelFeatures } from "../scene/plane.js";
import { stored } from "../scene/write.js";
import { store, ui, watch } from "../state/state.js";

const LISTS = /** @type {const} */ (["points", "labels", "held"]);
const MOST_REPLACED = 200;
const PAUSE_MS = 200;

const page = Math.random().toString(36).slice(2);
let turn = 0;

/** For each list: its edits since the page opened, or the whole list if they are many. */
const shorteners = LISTS.map((name) => {
  /** @type {unknown[]} */
  let first;
  return memoize((/** @type {unknown[]} */ list) => {
    first ??= [...(Object(catalogue.scene)[name] ?? [])];
    const isNear = Math.abs(list.length - first.length) <= 10 * MOST_REPLACED;
    return (isNear && editsBetween(first, list, MOST_REPLACED)) || list;
  });
});

function report() {
  const scene = store.settled;
  const asked = classifierRequest("model", scene, scene.classifiers[ui.plot])?.body ?? {};
  const { points: _points, labels: _labels, columns: _columns, ...request } = asked;
  const lists = LISTS.map((name, at) => [name, shorteners[at](scene[name])]);
  const body = {
    ...{ page, turn: turn++, sceneNumber: catalogue.sceneNumber, request },
    scene: { ...stored(scene), ...Object.fromEntries(lists) },
    features: modelFeatures(scene),
  };
  if (isInNotebook) askKernel({ kind: "screen", body });
  else call(() => ({ path: "screen", body, isLong: true })).catch(() => {});
}

export function reportScreen() {
  /** @type {number | undefined} */
  let timer;
  let { plot } = ui;
  const reportIn = (/** @type {number} */ ms) => {
    clearTimeout(timer);
    timer = setTimeout(report, ms);
  };
  // A pan or a training that plays changes the scene at every frame.
  store.subscribe((change) => change !== "preview" && reportIn(change === "look" ? PAUSE_MS : 0));
  watch(() => {
    if (plot !== ui.plot) reportIn(0);
    ({ plot } = ui);
  });
  report();
}
