// The bar that takes the place of the header while presenting.

import { h } from "../lib/dom.js";
import { PRESENTABLE } from "../scene/format.js";
import { stopPresenting } from "../stage/presenting.js";
import { answers, store, ui } from "../state/state.js";
import { dropdown } from "../widgets/dropdown.js";
import { button, check, icon } from "../widgets/widgets.js";

/** @import {Scene} from "../scene/format.js" */

/** @param {Scene} scene */
export const presentingBar = (scene) => [
  h(
    "p.subject",
    { key: "subject" },
    scene.title && h("bdi", null, scene.title),
    scene.classifiers.length === 1 && h("span.soft", null, answers.caption(scene, ui.plot)),
  ),
  dropdown("Panels", ["Panels", icon("down")], () => choices(scene)),
  button(icon("close"), stopPresenting, {
    key: "stop",
    "aria-label": "Stop presenting",
    title: "Key: F or Esc",
    "data-once": true,
  }),
];

/** @param {Scene} scene */
function choices({ present, deck }) {
  const toggle = (/** @type {string} */ part) => {
    const old = store.scene.present;
    store.set({ present: old.includes(part) ? old.filter((one) => one !== part) : [...old, part] });
  };
  return Object.entries(PRESENTABLE)
    .filter(([part]) => part !== "lesson" || deck)
    .map(([part, title]) => check(title, present.includes(part), () => toggle(part)));
}
