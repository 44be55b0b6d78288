// Decides what the page opens on: a link's scene, the visitor's own work, or an example.

import { catalogue } from "../catalogue.js";
import { Unreadable } from "../lib/shapes.js";
import { BLANK } from "../scene/format.js";
import { sceneOf } from "../scene/loading.js";
import { complain, setUi, store, tell } from "../state.js";
import { openAutosave } from "./autosave.js";
import { sceneInLink } from "./link.js";

/** @import {Scene} from "../scene/format.js" */

/** @type {import("./autosave.js").Autosave | null} */
export let autosave = null;

const fragment = () => new URLSearchParams(location.hash.slice(1));
const dropFragment = () => history.replaceState(null, "", location.pathname);

export async function openFirstScene() {
  const embedded = fragment().get("embed");
  if (embedded !== null) {
    setUi({ embedded: new Set(embedded.split(",")) });
    const scene = await linkedScene();
    store.start(scene ?? BLANK);
    if (scene) welcome(scene);
    addEventListener("hashchange", () => location.reload());
    return;
  }

  autosave = await openAutosave();
  const own = await reading("Your saved work", async () => autosave?.recall());
  if (!autosave) complain("This browser keeps nothing. Save your work as a file, under Share.");
  const linked = await linkedScene();
  store.start(own ?? example());
  setUi({ hint: !own });
  welcome(store.scene);
  if (linked) visit(linked, Boolean(own));
  autosave?.watch(dropFragment);

  addEventListener("hashchange", async () => {
    if (fragment().has("embed")) return location.reload();
    const scene = await linkedScene();
    if (scene) visit(scene, true);
  });
}

function example() {
  const { opening, presets } = catalogue;
  const { name, title, size } = presets.find((one) => one.name === opening.name) ?? presets[0];
  const scene = sceneOf(BLANK, opening, { title, preset: { name, size, noise: 1, seed: 1 } });
  return { ...scene, query: [0.4, 0.1] };
}

function linkedScene() {
  const code = fragment().get("scene");
  return reading("This link", async () => (code === null ? null : sceneInLink(code)));
}

/** @param {Scene} scene @param {boolean} hasOwnWork */
function visit(scene, hasOwnWork) {
  const own = store.settled;
  if (autosave) autosave.visit(scene);
  else store.load(scene);
  welcome(scene);
  if (hasOwnWork) {
    tell("This is a shared scene. Your own is kept under Recent.", {
      label: "Back to my work",
      run: () => openScene(own),
    });
  }
}

/** @param {Scene} scene */
function welcome(scene) {
  if (!scene.lesson) return;
  setUi({ workingTab: scene.lesson.panel, neighbour: 0, plot: 0, hint: false });
  for (const scrolled of [window, ...document.querySelectorAll(".side")]) scrolled.scrollTo(0, 0);
}

/** Open a whole scene, as one step that can be undone. @param {Scene} scene */
export function openScene(scene) {
  store.load(scene);
  setUi({ notice: null });
  welcome(scene);
}

/** Says why, if something cannot be read.
 * @param {string} what @param {() => Promise<Scene | null | undefined>} read */
export async function reading(what, read) {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    complain(`${what} cannot be opened: ${error.message}. Nothing was changed.`);
    return null;
  }
}
