// The page's own buttons, above everything else.

import { showExport } from "../dialogs/export.js";
import { showLessons } from "../dialogs/lessons.js";
import { showRecent } from "../dialogs/recent.js";
import { showShare } from "../dialogs/share.js";
import { showShortcuts } from "../dialogs/shortcuts.js";
import { chooseFile } from "../importing/files.js";
import { editDeck, startDeck } from "../lessons/editor/editing.js";
import { showResults } from "../lessons/results/dialog.js";
import { h } from "../lib/dom.js";
import { isInNotebook } from "../lib/framed.js";
import { miniature } from "../plot/miniature.js";
import { catalogue } from "../scene/catalogue.js";
import { startPresenting } from "../stage/presenting.js";
import { store, ui } from "../state/state.js";
import { dropdown, menuItem } from "../widgets/dropdown.js";
import { button, icon } from "../widgets/widgets.js";
import { closeData, openData } from "./data.js";

export function navigation() {
  // Not the scene of a drag, whose every frame would be drawn again here.
  const scene = store.settled;
  return [
    button(
      [
        (scene.points.length > 0 || scene.truth) && miniature(scene),
        h("span.soft", null, "Data"),
        h("bdi", null, scene.title),
        icon("down"),
      ],
      ui.isDataOpen ? closeData : openData,
      { class: "data-button", "aria-label": "Data", "aria-expanded": ui.isDataOpen },
    ),
    button([icon("book"), h("span", null, "Lessons")], showLessons, {
      class: "lessons-button end",
    }),
    button([icon("present"), h("span", null, "Present")], startPresenting, {
      id: "present",
      title: "Gives the plot the screen. Key: F",
    }),
    dropdown("Menu", [icon("menu"), h("span", null, "Menu")], menu),
  ];
}

function menu() {
  const [href, title] = catalogue.isStatic ? ["licences.txt", "Licences"] : ["docs", "API"];
  return [
    menuItem("Share", showShare, { icon: "link" }),
    menuItem("Export", showExport, { icon: "save" }),
    h("hr"),
    menuItem("Make a deck", startDeck, { icon: "deck" }),
    store.scene.deck?.isEditing === false &&
      menuItem("Edit this deck", editDeck, { icon: "pencil" }),
    menuItem("Class results", showResults, { icon: "tick" }),
    menuItem("Open a file", chooseFile, { icon: "open" }),
    menuItem("Recent", showRecent, { icon: "clock" }),
    h("hr"),
    menuItem("Keyboard shortcuts", showShortcuts, { icon: "keys", keys: "?" }),
    !isInNotebook && h("a.menu-item", { href, target: "_blank" }, icon("code"), title),
  ];
}
