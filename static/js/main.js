// Starts the page.

import "./start.js";
import { reportFailures } from "./failures.js";
import { acceptDropsAndPastes } from "./importing/files.js";
import { isInNotebook } from "./lib/framed.js";
import { sendPictures } from "./notebook/picture.js";
import { reportScreen } from "./notebook/screen.js";
import { loadPlotly } from "./plot/plotly.js";
import { startRedrawing } from "./redraw.js";
import { catalogue } from "./scene/catalogue.js";
import { listenToShortcuts } from "./shortcuts.js";
import { answers, changed, watch } from "./state/state.js";
import { openFirstScene } from "./storage/opening.js";
import { copyLatex } from "./widgets/dialog.js";
import { ignoreRepeats } from "./widgets/double-click-guard.js";

const PLOTLY_WAITS_MS = 400;

await openFirstScene();
startRedrawing();
reportFailures();
ignoreRepeats();
listenToShortcuts();
acceptDropsAndPastes();
if (catalogue.scene) reportScreen();
if (isInNotebook) sendPictures();
addEventListener("copy-latex", copyLatex);
// Evaluating Plotly holds the page up, so the first regions are painted first, unless they are late.
await new Promise((done) => {
  setTimeout(done, PLOTLY_WAITS_MS);
  watch(() => answers.plots[0].map.answer && done(null));
});
requestAnimationFrame(() => setTimeout(() => loadPlotly(changed)));
