// Pictures, the points, and the calls that reproduce the view.

import { addressOf } from "../engine/http.js";
import { boundaryRequest } from "../engine/requests.js";
import { cmdCall, curlCall, powerShellCall, pythonCall } from "../exporting/calls.js";
import { pointsCsv } from "../exporting/csv.js";
import { download } from "../exporting/download.js";
import { picture } from "../exporting/picture.js";
import { h } from "../lib/dom.js";
import { memoize } from "../lib/values.js";
import { plotly } from "../plot/plotly.js";
import { catalogue } from "../scene/catalogue.js";
import { plots } from "../stage/plots.js";
import { answers, changed, setUi, showError, store, ui } from "../state/state.js";
import { copyable, openDialog } from "../widgets/dialog.js";
import { button, hint, section, segments } from "../widgets/widgets.js";

/** @type {Record<string, typeof curlCall>} */
const LANGUAGES = {
  curl: curlCall,
  "curl in PowerShell": powerShellCall,
  "curl in cmd": cmdCall,
  Python: pythonCall,
};
let language = navigator.userAgent.includes("Windows") ? "curl in PowerShell" : "curl";
let makingPicture = false;

const OWN_SERVER = "http://127.0.0.1:8000/";
const NO_API = "This site has no API, so the call is to a Boundary Lab that you run yourself.";

/** @param {"svg" | "png"} format */
async function savePicture(format) {
  if (makingPicture) return;
  makingPicture = true;
  setUi({ notice: null });
  try {
    download(await picture(store.scene, plots[0].frame, format), `boundary-lab.${format}`);
  } catch (error) {
    const cause = error instanceof Error ? error.message : "the browser could not draw it";
    showError(`The picture could not be made: ${cause.replace(/\.$/, "")}.`);
  } finally {
    makingPicture = false;
  }
}

/** Each is written when it is first shown: a large scene makes a long text. */
const callOf = memoize(
  /** @param {string} name @param {import("../engine/requests.js").PostRequest} request */
  (name, request) =>
    LANGUAGES[name](
      addressOf(catalogue.isStatic ? OWN_SERVER : document.baseURI, request),
      request.body,
    ),
);

/** @param {string} name */
function choose(name) {
  language = name;
  changed();
}

function view() {
  const { scene } = store;
  const request = boundaryRequest(scene, scene.classifiers[ui.plot], plots[0].frame.view);
  // A picture must not show the answers for an older scene.
  const disabled = !plotly() || answers.isWaiting(store.isDrawing);
  return [
    h(
      "div.row.wrap",
      null,
      button("Picture as SVG", () => savePicture("svg"), { disabled, "data-once": true }),
      button("Picture as PNG", () => savePicture("png"), { disabled, "data-once": true }),
      button("Points as CSV", () => download(pointsCsv(scene), "points.csv"), {
        disabled: !scene.points.length,
        "data-once": true,
      }),
    ),
    disabled && hint("Pictures can be made once the answers have arrived."),
    request &&
      section(
        "The call that gives this view",
        catalogue.isStatic && hint(NO_API),
        segments(
          "Language",
          language,
          Object.keys(LANGUAGES).map((name) => [name, name]),
          choose,
        ),
        copyable("Call", callOf(language, request), 9),
      ),
  ];
}

export const showExport = () => openDialog("Export", view);
