// The keys that work anywhere on the page, outside a text field.

import { showShortcuts } from "../dialogs/shortcuts.js";
import { plots } from "../plot/plots.js";
import { offers, setUi, store } from "../state.js";
import { cancelStroke } from "./pointer.js";
import { TOOLS } from "./tools.js";
import { fit, ZOOM_STEP, zoomBy } from "./viewing.js";

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionOf({ key: typed, ctrlKey, metaKey, altKey, shiftKey, target }) {
  const key = typed.toLowerCase();
  const field = /** @type {Element} */ (target).closest("input[type=text], textarea");
  if (ctrlKey || metaKey) {
    // A field that is being typed in has an undo of its own.
    if (field?.matches("[data-typing], dialog *")) return;
    if (key === "z" && !shiftKey) return () => cancelStroke() || store.undo();
    return key === "z" || key === "y" ? () => store.redo() : undefined;
  }
  if (field || altKey || target instanceof HTMLSelectElement) return;
  if (key === "escape") return () => cancelStroke() || setUi({ notice: null });
  if (key === "+" || key === "=") return () => zoomBy(plots[0].frame, ZOOM_STEP);
  if (key === "-") return () => zoomBy(plots[0].frame, 1 / ZOOM_STEP);
  if (key === "0") return fit;
  if (key === "?") return showShortcuts;
  if (!offers("tools")) return;
  if (/^[1-9]$/.test(key)) return () => setUi({ label: Number(key) - 1 });
  const tool = Object.keys(TOOLS).find((name) => TOOLS[name].key === key);
  return tool ? () => setUi({ tool }) : undefined;
}

export function listenToShortcuts() {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || document.querySelector("dialog[open], :popover-open")) return;
    const action = actionOf(event);
    if (action) event.preventDefault();
    action?.();
  });
}
