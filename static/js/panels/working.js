// The tabs that show the working.

import { byId, h } from "../lib/dom.js";
import { TABS } from "../scene/format.js";
import { choiceOf } from "../scene/gallery.js";
import { setUi, ui } from "../state/state.js";
import { hasPanel, offers, offersSome } from "../state/visible-controls.js";
import { hint, segments } from "../widgets/widgets.js";
import { CHANGE } from "./change.js";
import { isUnfolded, SECTIONS } from "./error-sections.js";
import { errorsPanel } from "./errors.js";
import { modelPanel } from "./model.js";
import { priorsAndLoss } from "./priors-and-loss.js";
import { whyPanel } from "./why.js";

/** @import {Scene} from "../scene/format.js" */

/** @type {Record<string, (scene: Scene) => import("../lib/dom.js").Child>} */
export const PANELS = {
  why: whyPanel,
  errors: errorsPanel,
  risk: priorsAndLoss,
  model: modelPanel,
};

const offeredTabs = () => Object.entries(TABS).filter(([tab]) => hasPanel(tab) && offers(tab));

/** The tab on screen, if there is one. */
function openTab() {
  const tabs = ui.isGalleryOpen ? [] : offeredTabs().map(([tab]) => tab);
  return tabs.includes(ui.workingTab) ? ui.workingTab : (tabs[0] ?? null);
}

/** Whether a part of the working, or one thing of it, is in sight: in the open tab or on the card.
 * @param {string} name */
export function isInSight(name) {
  const [part, thing] = name.split(":");
  if (hasPanel(part) && part !== openTab()) return false;
  if (!thing) return offersSome(part);
  if (name === "why:change") return offers(name) && CHANGE.isOpen();
  return offers(name) && (!SECTIONS.includes(thing) || isUnfolded(thing));
}

/** A shorter tab would pull a scrolled panel down, and the tabs from under the pointer. So the
 * panel keeps the height that it has in the window. @param {string} workingTab */
function choose(workingTab) {
  const panel = byId("working");
  const isScrolled = scrollY > 0 || Boolean(panel.parentElement?.scrollTop);
  const inSight = innerHeight - panel.getBoundingClientRect().top;
  panel.style.minHeight = isScrolled ? `${inSight}px` : "";
  setUi({ workingTab });
}

/** @param {Scene} scene */
export function workingPanel(scene) {
  const [tab, tabs] = [openTab(), offeredTabs()];
  return (
    tab && [
      h("h2.unseen", null, "The working"),
      tabs.length > 1 && segments("Working", tab, tabs, choose, "tabs"),
      // Not with the classifier: the other tabs need the room, to show a control with what it changes.
      tab === "why" &&
        hasPanel("classifier") &&
        hint(choiceOf(scene.classifiers[ui.plot]).description),
      h("div.stack.loose", { key: tab }, PANELS[tab](scene)),
    ]
  );
}
