// A table of many features is loaded at once, and gets its best plane when that comes. Until then
// no regions are drawn, since those of its first two columns would most likely be false. If
// it is refused they are drawn after all, as a slice, and the scene goes on seeking its plane.

import { Failed } from "../client/transport.js";
import { unfaithfulIn } from "../plot/plane-marks.js";
import { typicalPoint, withPlane, withQueryRow } from "../scene/axes.js";
import { namedThings } from "../scene/controls.js";
import { answers, changed, setUi, store, ui, watch } from "./state.js";

/** @import {Scene} from "../scene/format.js" */

// After this long the points are shown by themselves, on the first two columns.
const BLANK_MS = 2500;

/** How each table's wait has gone, under its list of axes, which all its steps share. `map` is the
 * one that was on screen when its plane was last asked for.
 * @type {WeakMap<number[], {isLate: boolean, isRefused: boolean, map: unknown}>} */
const waits = new WeakMap();

/** The test point that was chosen for the user, until it is known to be on its own colour.
 * @type {{query: Scene["query"], index: number} | null} */
let chosen = null;
/** Whether the Test point tool stands in for Add, which would put made-up rows in a table. */
let hasLentTool = false;

const hasWideRows = ({ points, features } = store.settled) =>
  points.length > 0 && features.length > 2;

watch(() => {
  if (!hasLentTool || (ui.tool === "test" && hasWideRows())) return;
  hasLentTool = false;
  // A lesson may have chosen it since.
  const isNamed = namedThings(store.scene, "tools").includes("test");
  if (ui.tool === "test" && !isNamed) setUi({ tool: "add" });
});

/** The work on screen, while it is such a table. @type {object | null} */
let tableWork = null;

// A table also comes back by a reload, from Recent, or by undo and redo.
store.subscribe(() => {
  const [{ source, deck }, before] = [store.settled, tableWork];
  tableWork = source && !deck && hasWideRows() ? store.work : null;
  if (tableWork && tableWork !== before) lendTestTool();
});

/** Call it once a table is loaded. */
export function lendTestTool() {
  if (ui.tool !== "add" || !hasWideRows()) return;
  hasLentTool = true;
  setUi({ tool: "test" });
}

/** Its own list of axes tells this load from others of the same data. @param {Scene} scene */
export const seekingPlane = (scene) => ({ ...scene, axes: [...scene.axes], seeksPlane: true });

/** It begins when a scene that seeks its plane is first seen. @param {Scene} scene */
function waitOf({ axes }) {
  const known = waits.get(axes);
  if (known) return known;
  const wait = { isLate: false, isRefused: false, map: undefined };
  waits.set(axes, wait);
  setTimeout(() => {
    wait.isLate = true;
    changed();
  }, BLANK_MS);
  return wait;
}

/** Whether the regions are held back. */
export const isOpening = () => store.scene.seeksPlane && !waitOf(store.scene).isRefused;

/** Whether the plot is not shown at all. */
export const isBlank = () => isOpening() && !waitOf(store.scene).isLate;

/** If the answer has come. It is no step to undo. */
export function takeBestPlane() {
  keepTestPointFaithful();
  const [{ scene }, { best }] = [store, answers.planes];
  if (!scene.seeksPlane || store.isInGesture) return;
  // To draw a boundary on the slice is to choose it, and so is to hand it out in a deck.
  const isPrepared =
    scene.deck?.isEditing === false && scene.deck.scenes[scene.deck.at].axes === scene.axes;
  if (scene.boundary || isPrepared || scene.held.every(Boolean))
    return store.amend({ ...scene, seeksPlane: false });
  const asked = best.answer?.asked.scene ?? best.refusedScene;
  if (best.pending || asked?.axes !== scene.axes || !asked.seeksPlane) return;
  if (best.answer) return turnTo(best.answer.data.planes[0].plane);
  const [wait, map] = [waitOf(scene), answers.plots[ui.plot].map.answer];
  wait.isRefused = true;
  // A new map shows that the server answers again.
  if (best.refusal instanceof Failed && map && map !== wait.map) {
    wait.map = map;
    best.retry();
  }
}

/** @param {import("../client/planes.js").Given} plane */
function turnTo(plane) {
  const [{ axes, points }, index] = [store.scene, typicalPoint(store.scene)];
  /** @param {Scene} scene */
  const turn = (scene) => {
    if (scene.axes !== axes || !scene.seeksPlane) return scene;
    // A slice stays where it was judged, so there the row gives only its values along the axes.
    return { ...withPlane(scene, plane), query: scene.query && [...points[index]] };
  };
  store.rewrite(() => true, turn);
  chosen = { query: store.scene.query, index };
}

/** Moves the opening test point, if it is still there and proves to be on another colour. */
function keepTestPointFaithful() {
  const [{ scene }, { pending, answer }] = [store, answers.planes.judged[0]];
  if (!chosen || pending || !answer || store.isInGesture) return;
  const { query, index } = chosen;
  chosen = null;
  const boxed = new Set(unfaithfulIn(scene, answer).map((one) => one.index));
  if (!query || scene.query !== query || !scene.plane || !boxed.has(index)) return;
  store.amend(withQueryRow(scene, scene.points[typicalPoint(scene, boxed)]));
}
