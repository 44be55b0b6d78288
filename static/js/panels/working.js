// The tabs that show the working.

import { h } from "../lib/dom.js";
import { setUi, ui } from "../state.js";
import { errorsPanel } from "./errors.js";
import { modelPanel } from "./model.js";
import { whyPanel } from "./why.js";
import { segments } from "./widgets.js";

/** @import {Scene} from "../scene/format.js" */

/** @type {Record<string, (scene: Scene) => import("../lib/dom.js").Child>} */
const PANELS = { why: whyPanel, errors: errorsPanel, model: modelPanel };

/** @type {[string, string][]} */
export const WORKING_TABS = [
  ["why", "Why"],
  ["errors", "Errors"],
  ["model", "Model"],
];

/** @param {Scene} scene */
export const workingPanel = (scene) => [
  segments("Working", ui.workingTab, WORKING_TABS, (workingTab) => setUi({ workingTab }), "tabs"),
  h("div.stack.loose", { key: ui.workingTab }, PANELS[ui.workingTab](scene)),
];
