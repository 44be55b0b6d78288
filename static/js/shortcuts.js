// The keys that work anywhere on the page, outside a text field.

import { showShortcuts } from "./dialogs/shortcuts.js";
import { click } from "./lessons/player/clicker.js";
import { goToScene } from "./lessons/player/navigation.js";
import { HIDEABLE } from "./scene/format.js";
import { isUnrevealed } from "./scene/slide.js";
import { plots } from "./stage/plots.js";
import { cancelStroke } from "./stage/pointer.js";
import { startPresenting, stopPresenting } from "./stage/presenting.js";
import { setHidden, setUi, store, ui } from "./state/state.js";
import { offers, offersSome } from "./state/visible-controls.js";
import { TOOLS } from "./tools/tools.js";
import { fit, ZOOM_KEYS, zoomBy } from "./tools/viewing.js";
import { isDialogOpen } from "./widgets/dialog.js";

/** @type {Record<string, 1 | -1>} */
const TURNS = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
const TEXT_FIELDS = "input[type=text], textarea";
const USES_ARROWS = "canvas, input[type=range], select, .scrolling, svg *";

/** A control that was only clicked leaves the arrows to the clicker. */
let isFocusByTab = false;

function dismiss() {
  if (cancelStroke()) return;
  if (ui.notice || ui.dropdown) setUi({ notice: null, dropdown: null });
  else if (ui.isPresenting) stopPresenting();
}

function hideOrRevealAll() {
  const { hide } = store.scene;
  setHidden(HIDEABLE, !HIDEABLE.every((thing) => hide[thing]));
}

/** It comes before the control that has the focus. @param {KeyboardEvent} event */
function stepByKey(event) {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (key === "Tab") isFocusByTab = true;
  if (!ui.isPresenting || !(key in TURNS) || isDialogOpen()) return;
  const { deck } = store.settled;
  if (ctrlKey || metaKey || altKey || (shiftKey && !deck)) return;
  const target = /** @type {Element} */ (event.target);
  const needsArrows = target.matches(TEXT_FIELDS) || (isFocusByTab && target.matches(USES_ARROWS));
  if (key.startsWith("Arrow") ? needsArrows : target.matches("textarea")) return;
  event.preventDefault();
  event.stopPropagation();
  if (deck && shiftKey) turnTo(deck.at + TURNS[key]);
  else click(TURNS[key]);
}

/** @param {number} at */
function turnTo(at) {
  if (!store.isInGesture) goToScene(at);
}

/** A stroke that is changing the scene is itself the step to take back. */
function undo() {
  if (!(store.isInGesture && cancelStroke())) store.undo();
}

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionOf({ key: typed, ctrlKey, metaKey, altKey, shiftKey, target, repeat }) {
  const key = typed.toLowerCase();
  // A text field takes every key, and has an undo of its own.
  if (/** @type {Element} */ (target).closest(TEXT_FIELDS)) return;
  if (ctrlKey || metaKey) {
    if (key === "z" && !shiftKey) return undo;
    return key === "z" || key === "y" ? () => store.redo() : undefined;
  }
  if (altKey || target instanceof HTMLSelectElement) return;
  if (key === "escape") return dismiss;
  const { deck } = store.settled;
  const next = deck && typed.startsWith("Page") && offers("lesson") ? deck.at + TURNS[typed] : -1;
  if (deck?.scenes[next]) return () => turnTo(next);
  if (key === "f" && !repeat) return ui.isPresenting ? stopPresenting : startPresenting;
  const mayReveal = offers("switches") && !isUnrevealed(store.scene);
  if (key === "h" && !repeat && mayReveal) return hideOrRevealAll;
  if (key in ZOOM_KEYS) return () => zoomBy(plots[0].frame, ZOOM_KEYS[key]);
  if (key === "0") return fit;
  if (key === "?") return showShortcuts;
  if (!offersSome("tools")) return;
  if (/^[1-9]$/.test(key)) return () => setUi({ label: Number(key) - 1 });
  const tool = Object.keys(TOOLS).find((name) => TOOLS[name].key === key);
  return tool && offers(`tools:${tool}`) ? () => setUi({ tool }) : undefined;
}

export function listenToShortcuts() {
  addEventListener("keydown", stepByKey, true);
  addEventListener("pointerdown", () => (isFocusByTab = false), true);
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || isDialogOpen()) return;
    const action = actionOf(event);
    if (action) event.preventDefault();
    action?.();
  });
}
