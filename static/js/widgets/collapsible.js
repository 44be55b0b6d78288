// Sections that fold.

import { h } from "../lib/dom.js";
import { changed, setUi, store, ui } from "../state/state.js";
import { isPicked } from "../state/visible-controls.js";

/** @import {Child, Children} from "../lib/dom.js" */
/** @import {Scene} from "../scene/format.js" */

/** @param {string} name @param {string} title @param {boolean} open
 * @param {(open: boolean) => void} use called whenever it has opened or shut
 * @param {Children} content */
export function details(name, title, open, use, ...content) {
  const ontoggle = (/** @type {Event} */ event) => {
    use(/** @type {HTMLDetailsElement} */ (event.currentTarget).open);
  };
  const props = { key: name, open, ontoggle };
  return h("details", props, h("summary", null, title), h("div.stack", null, content));
}

/** It stays as it was left, under its name in `ui.unfolded`.
 * @param {string} name @param {string} title @param {Children} content */
export function namedCollapsible(name, title, ...content) {
  const use = (/** @type {boolean} */ open) => {
    const others = ui.unfolded.filter((one) => one !== name);
    if (open !== ui.unfolded.includes(name)) setUi({ unfolded: open ? [...others, name] : others });
  };
  return details(name, title, ui.unfolded.includes(name), use, content);
}

/** @param {string} title @param {Children} content */
export const collapsible = (title, ...content) => namedCollapsible(title, title, content);

/** A section of Why that starts open or shut to suit the scene, and stays as the user leaves it.
 * `ui.unfolded` has its name once it was opened, or "no" and its name once it was shut.
 * @param {string} name @param {string} title @param {(scene: Scene) => boolean} startsOpen */
export function folding(name, title, startsOpen) {
  const shut = `no ${name}`;
  const isOpen = (scene = store.scene) =>
    isPicked("why") ||
    ui.unfolded.includes(name) ||
    (!ui.unfolded.includes(shut) && startsOpen(scene));

  /** @param {boolean} open */
  function use(open) {
    if (open === isOpen()) return;
    const others = ui.unfolded.filter((one) => one !== name && one !== shut);
    setUi({ unfolded: [...others, open ? name : shut] });
  }

  /** @param {Scene} scene @param {() => import("../lib/dom.js").Child} content */
  function view(scene, content) {
    if (isPicked("why")) return h("div.stack.loose", { key: name }, content());
    const open = isOpen(scene);
    return h("div.steps", { key: name }, details(name, title, open, use, open && content()));
  }
  return { isOpen, view };
}

/** @type {Set<string>} */
const unfolded = new Set();

/** A section of the deck's editor. Unlike those of the working, it is no part of a scene.
 * @param {string} key @param {string} title @param {() => import("../lib/dom.js").Child} content */
export function editorSection(key, title, content) {
  const use = (/** @type {boolean} */ isOpen) => {
    if (isOpen) unfolded.add(key);
    else unfolded.delete(key);
    changed();
  };
  return details(key, title, unfolded.has(key), use, unfolded.has(key) && content());
}
