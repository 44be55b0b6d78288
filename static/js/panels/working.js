// The tabs that show the working.

import { h } from "../lib/dom.js";
import { TABS } from "../scene/format.js";
import { offers, setUi, ui } from "../state/state.js";
import { segments } from "../widgets/widgets.js";
import { errorsPanel } from "./errors.js";
import { modelPanel } from "./model.js";
import { priorsAndLoss } from "./priors-and-loss.js";
import { whyPanel } from "./why.js";

/** @import {Scene} from "../scene/format.js" */

/** @type {Record<string, (scene: Scene) => import("../lib/dom.js").Child>} */
const PANELS = { why: whyPanel, errors: errorsPanel, risk: priorsAndLoss, model: modelPanel };

const offeredTabs = () => Object.entries(TABS).filter(([tab]) => offers(tab));

/** The tab on screen, if there is one. */
export function openTab() {
  const tabs = ui.isGalleryOpen ? [] : offeredTabs().map(([tab]) => tab);
  return tabs.includes(ui.workingTab) ? ui.workingTab : (tabs[0] ?? null);
}

/** @param {Scene} scene */
export function workingPanel(scene) {
  const [tab, tabs] = [openTab(), offeredTabs()];
  const choose = (/** @type {string} */ workingTab) => setUi({ workingTab });
  return (
    tab && [
      h("h2", null, "The working"),
      tabs.length > 1 && segments("Working", tab, tabs, choose, "tabs"),
      h("div.stack.loose", { key: tab }, PANELS[tab](scene)),
    ]
  );
}
