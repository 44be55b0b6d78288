// Copies a formula's LaTeX, or else shows it to be copied by hand.

import { showNotice } from "../state/state.js";
import { copyable, openDialog } from "../widgets/dialog.js";

/** @param {Event} event from a formula's button: see lib/math.js */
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
