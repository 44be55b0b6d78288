// Above the plot: the classes and the tools.

import { addClass, editClasses } from "../dialogs/classes.js";
import { h } from "../lib/dom.js";
import { limits } from "../scene/catalogue.js";
import { dimensionsOf } from "../scene/plane.js";
import { cleared } from "../scene/points.js";
import { setUi, store, ui } from "../state/state.js";
import { offers, offersSome } from "../state/visible-controls.js";
import { TOOLS } from "../tools/tools.js";
import { dropdown, menuItem } from "../widgets/dropdown.js";
import { scrollWithin } from "../widgets/scrolling.js";
import { button, classChip, icon, iconButton } from "../widgets/widgets.js";

/** @import {Scene} from "../scene/format.js" */

// The others are in a menu, and the latest of them to be used stays beside these.
const MAIN_TOOLS = ["add", "erase", "test"];
/** @type {string[]} */
let otherTool = [];
const WITH_CLASS = ["add", "brush", "relabel"];
const FEW_CLASSES = 6;
const CODE = /^([-+]?[\d.]+|.|yes|no|true|false)$/i;
const SAYS_NOTHING = /^(|y|class|label|target|column \d+)$/i;

let shownLabel = 0;

/** The chips may scroll, and a key or a new class can choose one that is out of sight.
 * @param {Element} chips */
function showChosenChip(chips) {
  if (ui.label === shownLabel) return;
  shownLabel = ui.label;
  scrollWithin(chips, chips.children[ui.label]);
}

/** Classes such as 0 and 1 mean nothing without their column's name. @param {Scene} scene */
function labelName({ source, classes }) {
  const areCodes = classes.every(({ name }) => CODE.test(name));
  const name = source?.label?.name ?? "";
  return areCodes && !SAYS_NOTHING.test(name) ? name : null;
}

/** @param {Scene} scene */
export function toolbar(scene) {
  const named = { "data-of": labelName(scene) };
  const legend = h("div.classes.legend", named, scene.classes.map(classChip));
  if (!offersSome("tools")) return legend;
  const isWhole = offers("tools");
  if (isWhole && !MAIN_TOOLS.includes(ui.tool)) otherTool = [ui.tool];
  const listed = isWhole
    ? [...MAIN_TOOLS, ...otherTool]
    : Object.keys(TOOLS).filter((tool) => offers(`tools:${tool}`));
  const chips = scene.classes.map((one, label) =>
    button(classChip(one), () => setUi({ label }), {
      "aria-pressed": label === ui.label,
      ondblclick: isWhole ? editClasses : null,
    }),
  );
  const disabled = dimensionsOf(scene) === 3;
  const tools = listed.map((tool) =>
    button([icon(tool), h("span", null, TOOLS[tool].title)], () => setUi({ tool }), {
      class: "tool",
      "aria-label": TOOLS[tool].title,
      "aria-pressed": tool === ui.tool,
      title: `${TOOLS[tool].purpose} Key: ${TOOLS[tool].key.toUpperCase()}`,
      disabled,
    }),
  );
  return [
    !listed.some((tool) => WITH_CLASS.includes(tool))
      ? legend
      : h(
          scene.classes.length > FEW_CLASSES ? "div.classes.many" : "div.classes",
          { role: "group", "aria-label": "Class of new points", after: showChosenChip, ...named },
          chips,
          // A table's classes come with it, and Edit the classes can add another.
          isWhole &&
            !scene.source &&
            iconButton("plus", "Add a class", addClass, {
              disabled: scene.classes.length >= limits.classes,
            }),
        ),
    h(
      "div.row.tools",
      null,
      h(
        "div.row.history",
        null,
        // A `disabled` button would drop the keyboard's focus at the last step.
        iconButton("undo", "Undo", () => store.undo(), { "aria-disabled": !store.canUndo }),
        iconButton("redo", "Redo", () => store.redo(), { "aria-disabled": !store.canRedo }),
      ),
      h(
        isWhole ? "div.segments" : "div.segments.picked",
        { role: "group", "aria-label": "Tool" },
        tools,
      ),
      isWhole && dropdown("More tools", icon("more"), () => moreTools(scene), { class: "icon" }),
    ),
  ];
}

/** @param {Scene} scene */
const moreTools = (scene) => [
  Object.entries(TOOLS)
    .filter(([tool]) => !MAIN_TOOLS.includes(tool))
    .map(([tool, { title, key, purpose }]) =>
      menuItem(title, () => setUi({ tool }), {
        ...{ icon: tool, keys: key.toUpperCase(), title: purpose },
        disabled: dimensionsOf(scene) === 3,
      }),
    ),
  h("hr"),
  menuItem("Edit the classes", editClasses, { icon: "pencil" }),
  menuItem("Clear", () => store.load(cleared(store.scene)), {
    icon: "clear",
    disabled: !scene.points.length,
  }),
];
