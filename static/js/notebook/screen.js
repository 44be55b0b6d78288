// Tells the Python that opened this page what is on it: see library/explore/screen_state.py.

import { askKernel } from "../client/kernel.js";
import { classifierRequest } from "../client/requests.js";
import { call } from "../client/transport.js";
import { editsBetween } from "../lib/edits.js";
import { isInNotebook } from "../lib/framed.js";
import { memoize, range } from "../lib/values.js";
import { catalogue } from "../scene/catalogue.js";
import { modelFeatures } from "../scene/plane.js";
import { stored } from "../scene/write.js";
import { store, ui, watch } from "../state/state.js";

/** @import {Row, Scene} from "../scene/format.js" */

const LISTS = /** @type {const} */ (["points", "labels", "groups", "held"]);
const MOST_REPLACED = 200;
const MOST_CHANGE_IN_LENGTH = 2000;
const PAUSE_MS = 200;

/** @param {unknown[]} first @param {unknown[]} list */
const editsFrom = (first, list) =>
  Math.abs(list.length - first.length) <= MOST_CHANGE_IN_LENGTH &&
  editsBetween(first, list, MOST_REPLACED);

/** Gives a list as its edits to `first`, or whole if they are many. @param {unknown[]} first */
function shortener(first = []) {
  const own = [...first];
  return memoize((/** @type {unknown[]} */ list) => editsFrom(own, list) || list);
}

/** Gives each point's position in `first`, or null, so that a data frame's rows keep their index.
 * @param {Row[]} first */
function followRows(first) {
  let { work, settled } = store;
  // Comparing puts the page's own rows in place of their equals.
  const matched = [...first];
  editsFrom(matched, settled.points);
  const origins = new WeakMap(matched.map((row, at) => [row, at]));
  store.subscribe(() => {
    const [old, now] = [settled.points, store.settled.points];
    // A point that is moved becomes a new row, at the same position.
    if (work === store.work && old !== now && old.length === now.length) {
      for (const [at, row] of now.entries()) {
        const origin = origins.get(row) ?? origins.get(old[at]);
        if (origin !== undefined) origins.set(row, origin);
      }
    }
    ({ work, settled } = store);
  });
  return () => store.settled.points.map((row) => origins.get(row) ?? null);
}

/** Gives what makes each report. @param {Scene} first */
function reporter(first) {
  const page = Math.random().toString(36).slice(2);
  const lists = LISTS.map((name) => ({ name, shortened: shortener(first[name]) }));
  const origins = shortener(range(first.points.length));
  const originsNow = followRows(first.points);
  let turn = 0;
  return () => {
    const scene = store.settled;
    const asked = classifierRequest("model", scene, scene.classifiers[ui.plot])?.body ?? {};
    const { points: _points, labels: _labels, columns: _columns, ...request } = asked;
    return {
      ...{ page, turn: turn++, sceneNumber: catalogue.sceneNumber, request },
      scene: {
        ...stored(scene),
        ...Object.fromEntries(lists.map(({ name, shortened }) => [name, shortened(scene[name])])),
      },
      origins: origins(originsNow()),
      features: modelFeatures(scene),
    };
  };
}

export function reportScreen() {
  const makeReport = reporter(/** @type {Scene} */ (catalogue.scene));
  let last = new AbortController();
  function report() {
    const body = makeReport();
    if (isInNotebook) return void askKernel({ kind: "screen", body });
    last.abort();
    last = new AbortController();
    // The page's other calls say why Python does not answer.
    call(() => ({ path: "screen", body, isLong: true }), last.signal).catch(() => {});
  }

  /** @type {number | undefined} */
  let timer;
  let { plot } = ui;
  const reportIn = (/** @type {number} */ ms) => {
    clearTimeout(timer);
    timer = setTimeout(report, ms);
  };
  // A pan, or a training that plays, changes the scene at every frame.
  store.subscribe((change) => change !== "preview" && reportIn(change === "look" ? PAUSE_MS : 0));
  watch(() => {
    if (plot !== ui.plot) reportIn(0);
    ({ plot } = ui);
  });
  report();
}
