// Above the plot: the classes and the tools. Above those: the page's own buttons.

import { addClass, editClasses } from "../dialogs/classes.js";
import { showExport } from "../dialogs/export.js";
import { showLessons } from "../dialogs/lessons.js";
import { showRecent } from "../dialogs/recent.js";
import { showShare } from "../dialogs/share.js";
import { showShortcuts } from "../dialogs/shortcuts.js";
import { h } from "../lib/dom.js";
import { catalogue, limits } from "../scene/catalogue.js";
import { cleared } from "../scene/points.js";
import { offers, setUi, store, ui } from "../state/state.js";
import { TOOLS } from "../tools/tools.js";
import { button, classChip, icon, iconButton } from "../widgets/widgets.js";

/** @import {Scene} from "../scene/format.js" */

// In characters, of which a chip's marker and padding take about five.
const ROOM_FOR_NAMES = 24;

export const navigation = () => [
  button("Lessons", showLessons),
  button("Recent", showRecent, { class: "end" }),
  button("Share", showShare),
  button("Export", showExport),
  catalogue.isStatic
    ? h("a", { href: "licences.txt", target: "_blank" }, "Licences")
    : h("a", { href: "docs", target: "_blank" }, "API"),
  iconButton("keys", "Keyboard shortcuts", showShortcuts),
];

/** @param {Scene} scene */
export function toolbar(scene) {
  if (!offers("tools")) return h("div.classes.legend", null, scene.classes.map(classChip));
  const chips = scene.classes.map((one, label) =>
    button(classChip(one), () => setUi({ label }), {
      "aria-pressed": label === ui.label,
      ondblclick: editClasses,
    }),
  );
  const crowded = scene.classes.map((one) => one.name).join("     ").length > ROOM_FOR_NAMES;
  const tools = Object.entries(TOOLS).map(([tool, { title, key }]) =>
    h(
      "button.tool",
      {
        "aria-label": title,
        "aria-pressed": tool === ui.tool,
        title: `${title} (${key.toUpperCase()})`,
        disabled: scene.axes.length === 3,
        onclick: () => setUi({ tool }),
      },
      icon(tool),
      h("span", null, title),
    ),
  );
  return [
    h(
      "div.row.class-bar",
      null,
      h("div.classes", { role: "group", "aria-label": "Class of new points" }, chips),
      iconButton("plus", "Add a class", addClass, {
        disabled: scene.classes.length >= limits.classes,
      }),
      iconButton("pencil", "Rename or remove classes", editClasses),
    ),
    h(
      `div.segments.tools${crowded ? ".crowded" : ""}`,
      { role: "group", "aria-label": "Tool" },
      tools,
    ),
    h(
      "div.row.history",
      null,
      iconButton("undo", "Undo", () => store.undo(), { disabled: !store.canUndo }),
      iconButton("redo", "Redo", () => store.redo(), { disabled: !store.canRedo }),
      iconButton("clear", "Clear", () => store.load(cleared(store.scene)), {
        disabled: !scene.points.length,
      }),
    ),
  ];
}
