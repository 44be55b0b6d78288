// The list of keys and gestures.

import { h } from "../lib/dom.js";
import { TOOLS } from "../tools/tools.js";
import { openDialog } from "../widgets/dialog.js";

/** @param {string} title @param {string[][]} entries */
const list = (title, entries) =>
  h(
    "section.stack",
    null,
    h("h3", null, title),
    h(
      "dl",
      null,
      entries.map(([keys, effect]) => [h("dt", null, h("kbd", null, keys)), h("dd", null, effect)]),
    ),
  );

const view = () =>
  h(
    "div.columns",
    null,
    list(
      "Tools",
      Object.values(TOOLS).map(({ key, title }) => [key.toUpperCase(), title]),
    ),
    list("Anywhere", [
      ["1 to 9", "Choose a class"],
      ["Ctrl/⌘ Z", "Undo"],
      ["Shift Ctrl/⌘ Z", "Redo"],
      ["+ −", "Zoom"],
      ["0", "Fit the view"],
      ["Esc", "Cancel a gesture, or what is being typed"],
      ["?", "This list"],
    ]),
    list("Presenting", [
      ["F", "Start or stop"],
      ["H", "Hide or reveal the verdict, regions and errors"],
      ["→ ↓ Page Down", "Reveal, then step a training, then the next scene"],
      ["← ↑ Page Up", "Take that back"],
      ["Shift → ←", "Straight to the next or previous scene"],
    ]),
    list("In a deck", [
      ["Page Down, Up", "Next or previous scene"],
      ["Shift → ←", "On a thumbnail: move its scene"],
      ["Delete", "On a thumbnail: remove its scene"],
    ]),
    list("After tabbing to the plot", [
      ["Arrows", "Move the cursor, or turn a 3-D view"],
      ["Shift Arrows", "In long steps"],
      ["N, Shift N", "Next or previous point"],
      ["Enter", "Use the tool; with Move, Pan or a boundary, begin and end a drag"],
      ["Delete", "Remove the point"],
    ]),
    list("With the pointer", [
      ["Drag a point", "Move it, with Add or Move"],
      ["Right or Alt click", "Erase"],
      ["Wheel, pinch", "Zoom"],
      ["Middle drag", "Pan; so do two fingers"],
    ]),
  );

export const showShortcuts = () => openDialog("Shortcuts", view);
