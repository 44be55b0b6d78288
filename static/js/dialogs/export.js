// Pictures, the points, and the calls that reproduce the view.

import { curlCall, pythonCall } from "../exporting/calls.js";
import { pointsCsv } from "../exporting/csv.js";
import { download } from "../exporting/download.js";
import { picture } from "../exporting/picture.js";
import { h } from "../lib/dom.js";
import { button, hint, section, segments } from "../panels/widgets.js";
import { plotly } from "../plot/plotly.js";
import { plots } from "../plot/plots.js";
import { answers } from "../server/answers.js";
import { boundaryRequest } from "../server/requests.js";
import { changed, store, ui } from "../state.js";
import { copyable, openDialog } from "./dialog.js";

/** @type {Record<string, typeof curlCall>} */
const LANGUAGES = { curl: curlCall, Python: pythonCall };
let language = "curl";

export function showExport() {
  const { scene } = store;
  const request = boundaryRequest(scene, scene.classifiers[ui.plot], plots[0].frame.view);
  const calls = new Map(
    Object.entries(LANGUAGES).map(([name, write]) => [name, request && write(request)]),
  );
  const choose = (/** @type {string} */ name) => {
    language = name;
    changed();
  };
  openDialog("Export", () => {
    // A picture must not show the regions of an older scene.
    const disabled = !plotly() || answers.some((plot) => plot.map.pending);
    const save = (/** @type {"svg" | "png"} */ format) => async () =>
      download(await picture(scene, plots[0].frame, format), `boundary-lab.${format}`);
    return [
      h(
        "div.row.wrap",
        null,
        button("Picture as SVG", save("svg"), { disabled }),
        button("Picture as PNG", save("png"), { disabled }),
        button("Points as CSV", () => download(pointsCsv(scene), "points.csv"), {
          disabled: !scene.points.length,
        }),
      ),
      disabled && hint("Pictures can be made once the regions have arrived."),
      request &&
        section(
          "The call that gives this view",
          segments(
            "Language",
            language,
            [...calls.keys()].map((name) => [name, name]),
            choose,
          ),
          copyable("Call", String(calls.get(language)), 9),
        ),
    ];
  });
}
