// A scene or a deck as a file, which outlasts the browser's storage.

import { download } from "../exporting/files.js";
import { storedWhole } from "../scene/write.js";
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

/** With all of its deck, as that was prepared. @param {Scene} scene */
export function saveFile(scene) {
  filed.add(scene);
  downloadStored(storedWhole(scene), titleOf(scene) || "scene");
}

export const saveScene = () => saveFile(store.settled);

/** A notice's button. */
export const SAVE_AS_FILE = { label: "Save as a file", run: saveScene };
