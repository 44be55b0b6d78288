// Tells the user of an error that nothing else has caught. The console still gets it too.

import { byId, render } from "./lib/dom.js";
import { distrustCode } from "./pyodide/your-code.js";
import { showError, ui } from "./state/state.js";
import { isDialogOpen, renderDialog } from "./widgets/dialog.js";
import { notice } from "./widgets/notice.js";

const OPENING = "Something went wrong on this page";

/** @param {unknown} error */
function report(error) {
  distrustCode();
  // Showing the notice redraws the page, which may fail again.
  if (ui.notice?.text.startsWith(OPENING)) return;
  const cause = error instanceof Error ? error.message : String(error);
  showError(`${OPENING} (${cause}). If it misbehaves, undo the last step or reload.`);
  // What failed may be the drawing of the panels, of which the notice is one.
  if (isDialogOpen()) renderDialog();
  else render(byId("notice"), notice());
}

/** Takes over from startup-check.js. */
export function reportFailures() {
  // With no error object, it is a browser's warning or an extension's fault.
  window.onerror = (_message, _file, _line, _column, error) => {
    if (error) report(error);
  };
  window.onunhandledrejection = ({ reason }) => report(reason);
}
