// The API call that reproduces the view, for the Export dialog.

import { addressOf } from "../client/http.js";
import { boundaryRequest } from "../client/requests.js";
import { cmdCall, curlCall, powerShellCall, pythonCall } from "../exporting/calls.js";
import { memoize } from "../lib/values.js";
import { catalogue } from "../scene/catalogue.js";
import { isCode } from "../scene/code.js";
import { plots } from "../stage/plots.js";
import { changed, ui } from "../state/state.js";
import { collapsible } from "../widgets/collapsible.js";
import { copyable } from "../widgets/dialog.js";
import { hint, segments } from "../widgets/widgets.js";

/** @type {Record<string, typeof curlCall>} */
const LANGUAGES = {
  curl: curlCall,
  "curl in PowerShell": powerShellCall,
  "curl in cmd": cmdCall,
  Python: pythonCall,
};
let language = navigator.userAgent.includes("Windows") ? "curl in PowerShell" : "curl";

const TITLE = "The call that gives this view";
const OWN_SERVER = "http://127.0.0.1:8000/";
const NO_API = "This site has no API, so the call is to a Boundary Lab that you run yourself.";

/** Each is written when it is first shown: a large scene makes a long text. */
const callOf = memoize(
  /** @param {string} name @param {import("../client/requests.js").PostRequest} request */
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

/** @param {import("../scene/format.js").Scene} scene */
export function callSection(scene) {
  if (isCode(scene.classifiers[ui.plot])) {
    return hint(
      "No server runs your code, so this view has no API call. The editor's ⋯ menu downloads the code.",
    );
  }
  const request = boundaryRequest(scene, scene.classifiers[ui.plot], plots[0].frame.view);
  if (!request) return null;
  /** @type {[string, string][]} */
  const choices = Object.keys(LANGUAGES).map((name) => [name, name]);
  return collapsible(
    TITLE,
    ui.unfolded.includes(TITLE) && [
      catalogue.isStatic && hint(NO_API),
      segments("Language", language, choices, choose, "segments.wrap"),
      copyable("Call", callOf(language, request), 9),
    ],
  );
}
