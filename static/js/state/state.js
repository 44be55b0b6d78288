// The page's mutable state: the scene's store, the latest answers, and the little of the interface
// that is not worth keeping or undoing.

import { Answers } from "../engine/answers.js";
import { watchDelay } from "../engine/transport.js";
import { isHidden, PARTS, partOf } from "../scene/controls.js";
import { BLANK, PRESENTABLE } from "../scene/format.js";
import { inPlaceOf } from "../scene/loading.js";
import { isUnrevealed } from "../scene/slide.js";
import { Store } from "../scene/store.js";

/** @import {Classifier, Hideable, Scene} from "../scene/format.js" */
/** @typedef {{text: string, fault?: boolean, action?: {label: string, run: () => void}}} Notice */

export const store = new Store(BLANK);

export const answers = new Answers(changed);

export const ui = {
  tool: "add",
  /** The class that new points get. */
  label: 0,
  /** The plot that the panels describe. */
  plot: 0,
  isPresenting: false,
  /** Whether the student has asked for more than the controls that a lesson names. */
  hasAllControls: false,
  /** Whether the card shows how a lesson went, after its last step. */
  isAtEnding: false,
  isDataOpen: false,
  isGalleryOpen: false,
  /** The name of the one that is open. @type {string | null} */
  dropdown: null,
  dataTab: "data",
  workingTab: "why",
  /** The voter whose distance is worked out. */
  neighbour: 0,
  /** The option that the error is plotted against, if it is not the classifier's knob. */
  knob: "",
  /** The titles of the sections that are unfolded. @type {string[]} */
  unfolded: [],
  /** The node of a tree that is worked out, and the diagram in which it was picked. */
  node: { id: 0, diagram: "" },
  confusionOf: "",
  tablePage: 0,
  hint: true,
  /** @type {Notice | null} */
  notice: null,
  /** The controls of an embedded scene. @type {Set<string> | null} */
  embedded: null,
};

/** @type {(() => void)[]} */
const views = [];

/** Call `view` whenever there may be something new to show. @param {() => void} view */
export function watch(view) {
  views.push(view);
}

/** The scene in which `ui.label` and `ui.plot` are positions. */
let lastScene = store.scene;
/** The controls for which the tool was last chosen. @type {unknown} */
let lastControls;

/** Where the chosen item is now that others may have come or gone.
 * @template Item @param {number} position @param {Item[]} before @param {Item[]} now */
function followed(position, before, now) {
  const moved = now.length === before.length ? -1 : now.indexOf(before[position]);
  return moved < 0 ? Math.min(position, now.length - 1) : moved;
}

export function changed() {
  const { classes, classifiers, slide, deck } = store.scene;
  ui.label = followed(ui.label, lastScene.classes, classes);
  ui.plot = followed(ui.plot, lastScene.classifiers, classifiers);
  const controls = deck?.isEditing ? undefined : slide?.controls;
  if (controls !== lastControls && !deck?.isEditing) ui.tool = namedThings("tools")[0] ?? "add";
  [lastScene, lastControls] = [store.scene, controls];
  for (const view of views) view();
}

store.subscribe(changed);
watchDelay(changed);

/** @param {Partial<typeof ui>} fields */
export function setUi(fields) {
  Object.assign(ui, fields);
  changed();
}

/** Begin on other data. @param {Scene} scene @param {Partial<typeof ui>} fields */
export function startOn(scene, fields = {}) {
  store.load(inPlaceOf(store.settled, scene));
  setUi({ label: 0, ...fields });
}

/** @param {string} text @param {Notice["action"]} [action] */
export const showNotice = (text, action) => setUi({ notice: { text, action } });

/** @param {string} text @param {Notice["action"]} [action] */
export const showError = (text, action) => setUi({ notice: { text, fault: true, action } });

/** An embed's link names some parts together. @type {Record<string, string>} */
const IN_LINKS = { why: "working", errors: "working", model: "working", risk: "stakes" };

/** Whether the scene of a deck names the controls, and the page keeps to those. */
export function isGuided() {
  const { slide, deck } = store.scene;
  return Boolean(slide?.controls) && !deck?.isEditing && !ui.hasAllControls;
}

/** The controls that the scene of a deck names. */
export const namedControls = () => store.scene.slide?.controls ?? [];

/** The single things of a part among them, without the part's name. @param {string} part */
export const namedThings = (part) =>
  namedControls().flatMap((name) => (partOf(name) === part ? (name.split(":")[1] ?? []) : []));

/** Whether a part of the page is in its usual place, whole. What else a deck's scene names is on
 * its card. @param {string} part @returns {boolean} */
export function hasPanel(part) {
  if (part === "player") return hasPanel("classifier");
  if (ui.isPresenting) return !(part in PRESENTABLE) || store.scene.present.includes(part);
  if (ui.embedded) return ui.embedded.has(IN_LINKS[part] ?? part);
  return !(part in PARTS && isGuided());
}

/** Whether a part is there only for single things of it, which then come unfolded.
 * @param {string} part */
export const isPicked = (part) => !hasPanel(part) && !namedControls().includes(part);

/** Whether a control is there. A part's name asks for all of it: see scene/controls.js.
 * @param {string} name */
export function offers(name) {
  const { scene } = store;
  if (isUnrevealed(scene) && isHidden(name, scene.hide)) return false;
  return !isPicked(partOf(name)) || namedControls().includes(name);
}

/** Whether anything of a part is there. @param {string} part */
export const offersSome = (part) =>
  offers(part) || namedControls().some((name) => partOf(name) === part && offers(name));

/** @param {readonly Hideable[]} things @param {boolean} hides */
export function setHidden(things, hides) {
  const changes = Object.fromEntries(things.map((thing) => [thing, hides]));
  store.set({ hide: { ...store.scene.hide, ...changes } });
}

/** The handler for a control that changes the scene while it is moved.
 * @param {(scene: Scene, value: number) => Scene} change */
export const sliderHandler =
  (change) =>
  (/** @type {number} */ value, done = true) => {
    const scene = change(store.settled, value);
    if (done) store.commit(scene);
    else store.preview(scene);
  };

/** Changes the classifier of the chosen plot. With `done` false it is a preview.
 * @param {(old: Classifier) => Classifier} change */
export function changeClassifier(change, done = true) {
  const { scene } = store;
  const classifiers = scene.classifiers.with(ui.plot, change(scene.classifiers[ui.plot]));
  if (done) store.set({ classifiers });
  else store.preview({ ...scene, classifiers });
}
