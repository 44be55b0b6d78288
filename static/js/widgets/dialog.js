// The page's one dialog.

import { byId, h, render } from "../lib/dom.js";
import { setUi, showNotice, ui } from "../state/state.js";
import { notice } from "./notice.js";
import { button, iconButton } from "./widgets.js";

/** @import {Child} from "../lib/dom.js" */

const COPIED = "Copied.";
const SELECTED = "It is selected. Press Ctrl+C or ⌘C to copy it.";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
/** @type {{title: string, view: () => Child} | null} */
let current = null;

dialog.onclose = () => {
  if (dialog.open) return;
  current = null;
  renderDialog();
  // A notice moves from the dialog to the page, unless it is about the dialog's own text.
  const text = ui.notice?.text;
  setUi({ notice: text === COPIED || text === SELECTED ? null : ui.notice });
};
// Only the backdrop is not covered by the content. Closing on the press would give the click to
// what lies behind, and a selection that is dragged out of the content also ends in a click here.
let pressedBackdrop = false;
dialog.onpointerdown = (event) => {
  pressedBackdrop = event.target === dialog;
};
dialog.onclick = (event) => {
  if (pressedBackdrop && event.target === dialog) closeDialog();
};

/** @param {string} title @param {() => Child} view called again whenever anything changes */
export function openDialog(title, view) {
  current = { title, view };
  setUi({ notice: null });
  renderDialog();
  dialog.showModal();
}

export const closeDialog = () => dialog.close();

export const isDialogOpen = () => dialog.open;

/** A dialog that cannot be drawn is given up, or it would fail every later redraw of the page.
 * @param {() => Child} view */
function contentOf(view) {
  try {
    return view();
  } catch (error) {
    current = null;
    closeDialog();
    throw error;
  }
}

export function renderDialog() {
  render(
    dialog,
    current &&
      h(
        "div.stack.loose",
        { key: current.view },
        h(
          "div.row",
          null,
          h("h2", { id: "dialog-title" }, current.title),
          iconButton("close", "Close", closeDialog, { class: "icon end" }),
        ),
        h("div.stack.loose", null, contentOf(current.view)),
        h("div.dialog-notice", { role: "status" }, notice()),
      ),
  );
}

/** Text to take away, with a button that copies it. @param {string} label @param {string} text */
export function copyable(label, text, rows = 1) {
  const copy = async () => {
    /** @type {HTMLTextAreaElement} */ (dialog.querySelector(`[aria-label="${label}"]`)).select();
    try {
      await navigator.clipboard.writeText(text);
      showNotice(COPIED);
    } catch {
      showNotice(SELECTED);
    }
  };
  return h(
    "div.row.copyable",
    null,
    h("textarea", { "aria-label": label, readonly: true, rows, wrap: "off", value: text }),
    button("Copy", copy, { class: "primary", "aria-label": `Copy: ${label}` }),
  );
}

/** Copies a formula's LaTeX, or else shows it to be copied by hand.
 * @param {Event} event from a formula's button: see lib/math.js */
export async function copyLatex(event) {
  const latex = /** @type {CustomEvent<string>} */ (event).detail;
  try {
    await navigator.clipboard.writeText(latex);
    showNotice("Copied as LaTeX.");
  } catch {
    // As in an embedded page, or one that is served over plain HTTP.
    openDialog("The formula as LaTeX", () => copyable("LaTeX", latex, 3));
  }
}
