// Which controls the page offers: all, or those that an embed, a lecture or a deck's scene keeps.

import { isHidden, PARTS, partOf } from "../scene/controls.js";
import { PRESENTABLE } from "../scene/format.js";
import { isUnrevealed } from "../scene/slide.js";
import { store, ui } from "./state.js";

/** An embed's link names some parts together. @type {Record<string, string>} */
const IN_LINKS = { why: "working", errors: "working", model: "working", risk: "stakes" };

/** @type {Record<string, boolean>} */
const ON_EXAMPLE = { why: true, classifier: false, errors: false, risk: false };

/** Whether the scene of a deck names the controls, and the page keeps to those. */
export function isGuided() {
  const { slide, deck } = store.scene;
  return Boolean(slide?.controls) && !deck?.isEditing && !ui.hasAllControls;
}

/** The controls that the scene of a deck names. */
export const namedControls = () => store.scene.slide?.controls ?? [];

/** Whether a part of the page is in its usual place, whole. What else a deck's scene names is on
 * its card. @param {string} part @returns {boolean} */
export function hasPanel(part) {
  if (part === "player") return hasPanel("classifier");
  // The example of a check has the reference's working, and nothing that would change the reference.
  if (store.scene.setAside && part in ON_EXAMPLE) return ON_EXAMPLE[part];
  if (ui.isPresenting) return !(part in PRESENTABLE) || store.scene.present.includes(part);
  if (ui.embedded) return ui.embedded.has(IN_LINKS[part] ?? part);
  return !(part in PARTS && isGuided());
}

/** Whether a part is there only for single things of it, which then come unfolded.
 * @param {string} part */
export const isPicked = (part) => !hasPanel(part) && !namedControls().includes(part);

/** The error curve marks the best k. The nearest change says where the boundary is, and moves the
 * test point there, which could settle a question of any kind. @param {string} name */
const isAnswer = (name) =>
  name === "why:change" ||
  (name === "errors:curve" && store.scene.slide?.question?.measure === "best_k");

/** Whether a control is there. A part's name asks for all of it: see scene/controls.js.
 * @param {string} name */
export function offers(name) {
  const { scene } = store;
  if (isUnrevealed(scene) && (isHidden(name, scene.hide) || isAnswer(name))) return false;
  return !isPicked(partOf(name)) || namedControls().includes(name);
}

/** Whether anything of a part is there. @param {string} part */
export const offersSome = (part) =>
  offers(part) || namedControls().some((name) => partOf(name) === part && offers(name));
