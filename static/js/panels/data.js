// Where the points come from: presets, real data sets, files, or the table.

import { chooseFile } from "../importing/files.js";
import { loadTable } from "../importing/uses.js";
import { h } from "../lib/dom.js";
import { catalogue } from "../scene/catalogue.js";
import { BLANK } from "../scene/format.js";
import { requestOnce } from "../state/request-once.js";
import { setUi, ui } from "../state/state.js";
import { button, hint, icon, segments } from "../widgets/widgets.js";
import { featuresPanel } from "./features.js";
import { pointTable } from "./point-table.js";
import { presetControls } from "./preset-controls.js";
import { presetTiles } from "./presets.js";

/** @import {Scene} from "../scene/format.js" */

/** @param {(typeof catalogue.datasets)[number]} dataset */
function loadDataset({ name, title, credit, licence, axes }) {
  requestOnce({ path: `datasets/${name}` }, (table) =>
    loadTable(table, { title, axes, credit: `${credit}. Licence: ${licence}.` }),
  );
}

/** @param {Scene} scene */
export function dataPanel(scene) {
  /** @type {[string, string][]} */
  const tabs = [
    ["data", "Examples"],
    ["points", "Points"],
  ];
  return [
    segments("Data tabs", ui.dataTab, tabs, (dataTab) => setUi({ dataTab }), "tabs"),
    h(
      "div.stack.loose",
      { key: ui.dataTab },
      ui.dataTab === "data" ? sources(scene) : pointTable(scene),
    ),
  ];
}

/** @param {Scene} scene */
const sources = (scene) => [
  presetTiles(scene),
  scene.preset && presetControls(scene, scene.preset),
  h(
    "div.row.even",
    null,
    catalogue.datasets.map((dataset) =>
      button(dataset.title, () => loadDataset(dataset), {
        title: dataset.description,
        "aria-pressed": scene.credit !== BLANK.credit && scene.title === dataset.title,
      }),
    ),
  ),
  scene.credit && hint(scene.credit),
  h(
    "div.stack",
    null,
    button([icon("open"), "Open a file"], chooseFile),
    !scene.credit && hint("Or drop one on the page, or paste cells from a spreadsheet."),
  ),
  featuresPanel(scene),
];
