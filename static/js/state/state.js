// The page's mutable state: the scene's store, the latest answers, and the little of the interface
// that is not worth keeping or undoing.

import { Answers } from "../client/answers.js";
import { watchDelay } from "../client/transport.js";
import { watchCode } from "../pyodide/your-code.js";
import { specOf } from "../scene/classifiers.js";
import { namedThings } from "../scene/controls.js";
import { BLANK } from "../scene/format.js";
import { choiceOf } from "../scene/gallery.js";
import { inPlaceOf } from "../scene/loading.js";
import { Store } from "../scene/store.js";

/** @import {Classifier, Hideable, PresetChoice, Scene} from "../scene/format.js" */
/** It goes by itself once it `isStale`, which is asked whenever the panels have been drawn.
 * @typedef {{text: string, fault?: boolean, action?: {label: string, run: () => void},
 *   isStale?: () => boolean}} Notice */
/**
 * @typedef {object} Awaited
 * @property {string} title as it reads within a sentence
 * @property {PresetChoice} [preset] if it is one
 * @property {boolean} [isResample] whether it is only other points for the scene on screen
 */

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
  /** The option that the error is plotted against, if it is not the classifier's main one. */
  sweptOption: "",
  /** The titles of the sections that are unfolded. @type {string[]} */
  unfolded: [],
  /** The node of a tree that is worked out, and the diagram in which it was picked. */
  node: { id: 0, diagram: "" },
  confusionOf: "",
  /** Of many classes, the true one whose losses are shown. */
  lossRow: 0,
  /** Of many classes, the one whose boundary with the chosen class is shown. */
  otherClass: "",
  tablePage: 0,
  hint: true,
  /** @type {Notice | null} */
  notice: null,
  /** The data that is on its way: see awaiting.js. Null gives it up. @type {Awaited | null} */
  awaited: null,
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
  if (controls !== lastControls && !deck?.isEditing)
    ui.tool = namedThings(store.scene, "tools")[0] ?? "add";
  [lastScene, lastControls] = [store.scene, controls];
  for (const view of views) view();
}

store.subscribe(changed);
watchDelay(changed);
watchCode(changed, () => {
  for (const channel of [...answers.channels, ...answers.gallery.channels]) channel.forgetCode();
});

/** @param {Partial<typeof ui>} fields */
export function setUi(fields) {
  Object.assign(ui, fields);
  changed();
}

/** Begin on other data. @param {Scene} scene @param {Partial<typeof ui>} fields */
export function startOn(scene, fields = {}) {
  const old = store.settled;
  setUi({ awaited: null });
  store.load(inPlaceOf(old, scene));
  setUi({ label: 0, ...fields });
  sayIfReplaced(old, store.settled);
}

/** Data with no known distributions cannot keep a classifier that takes them.
 * @param {Scene} old @param {Scene} scene */
function sayIfReplaced(old, scene) {
  const at = old.classifiers.findIndex((one) => specOf(one).from_truth);
  if (at < 0 || scene.truth || specOf(scene.classifiers[at]).from_truth) return;
  const [was, now] = [old, scene].map(({ classifiers }) => choiceOf(classifiers[at]).title);
  const cause = `${scene.title || "A blank plot"} has no known distributions`;
  const isStale = () => store.settled.classifiers !== scene.classifiers;
  showNotice(`${cause}, so ${now} replaces ${was}.`, undefined, isStale);
}

/** @param {string} text @param {Notice["action"]} [action] @param {Notice["isStale"]} [isStale] */
export const showNotice = (text, action, isStale) => setUi({ notice: { text, action, isStale } });

/** @type {typeof showNotice} */
export const showError = (text, action, isStale) =>
  setUi({ notice: { text, fault: true, action, isStale } });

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
