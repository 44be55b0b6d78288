// A scene as a file, which outlasts the browser's storage.

import { download } from "../exporting/download.js";
import { stored } from "../scene/write.js";
import { store } from "../state/state.js";
import { titleOf } from "./work.js";

/** @import {Scene} from "../scene/format.js" */

/** @type {WeakSet<Scene>} */
const filed = new WeakSet();

/** @param {Scene} scene */
export const isInFile = (scene) => filed.has(scene);

/** The browser replaces what a file's name cannot hold. @param {unknown} value @param {string} name */
export function downloadStored(value, name) {
  const json = `${JSON.stringify(value)}\n`;
  download(new Blob([json], { type: "application/json" }), `${name.slice(0, 80)}.json`);
}

export function saveScene() {
  const scene = store.settled;
  filed.add(scene);
  downloadStored(stored(scene), titleOf(scene) || "scene");
}

/** A notice's button. */
export const SAVE_AS_FILE = { label: "Save as a file", run: saveScene };
