// A quiet button that opens a chart, a table or a diagram in the Export dialog.

import { control, h } from "../lib/dom.js";
import { icon } from "./widgets.js";

/** @import {Child, Description} from "../lib/dom.js" */
/** @import {Figure} from "../plot/plotly.js" */
/** @typedef {{kind: "charts", charts: Figure[]}} Charts */
/** @typedef {{kind: "matrix", classes: string[], values: number[][], texts: string[][]}} Matrix */
/** @typedef {{kind: "diagram", classes: string[], draw: (width: number) => Description}} Diagram */
/** What to say under it, which may differ in black and white, and whether it ignores the player.
 * @typedef {{note?: string, printNote?: string, isTrainedToEnd?: boolean}} About */
/** @typedef {(Charts | Matrix | Diagram) & About} Exported */

/** @type {WeakMap<Element, {title: string, describe: () => Exported}>} */
const offered = new WeakMap();

/** What a button stands for now: a later answer may have changed it, or taken it away.
 * @param {Element} button */
export const offeredBy = (button) => (button.isConnected ? offered.get(button) : undefined);

/** The dialog is on a higher floor, so it is told by an event.
 * @param {string} title @param {() => Exported} describe called only for an export */
export const exportButton = (title, describe) =>
  h(
    "button.icon.export",
    {
      "aria-label": `Export: ${title}`,
      title: "Export as a picture",
      "data-once": true,
      onclick: (/** @type {Event} */ event) =>
        control(event).dispatchEvent(new Event("export-figure", { bubbles: true })),
      after: (/** @type {Element} */ button) => offered.set(button, { title, describe }),
    },
    icon("save"),
  );

/** With that button in its corner.
 * @param {string} title @param {() => Exported} describe @param {Child} content */
export const exportable = (title, describe, content) =>
  h("div.exportable", { key: "exportable" }, content, exportButton(title, describe));
