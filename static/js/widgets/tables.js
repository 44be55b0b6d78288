// Tables, and the box in which a wide one scrolls.

import { h } from "../lib/dom.js";
import { formatNumber } from "../lib/numbers.js";
import { same } from "../lib/values.js";

/** @import {Child, Children} from "../lib/dom.js" */

export const MOST_CLASS_COLUMNS = 3;
const MOST_ALIKE = 4;

/** For what may be wider than its panel. @param {string} label @param {Children} content */
export const scrolling = (label, ...content) =>
  h("div.scrolling", { role: "group", "aria-label": label, tabindex: 0 }, content);

/** A table's box is a tab stop only while there is something to scroll to. */
const overflows = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const box = target.closest(".scrolling");
    if (box && (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight)) {
      box.setAttribute("tabindex", "0");
    } else box?.removeAttribute("tabindex");
    if (!target.isConnected) overflows.unobserve(target);
  }
});

const watchOverflow = (/** @type {Element} */ element) => overflows.observe(element);

/** The first cell of each row is its heading. Numbers are rounded for reading.
 * @param {string} label @param {Child[]} headings @param {(Child | Child[])[][]} rows */
export function table(label, headings, rows) {
  const cell = (/** @type {Child} */ value) =>
    typeof value === "number" ? formatNumber(value) : value;
  const heading = (/** @type {Child} */ text) => (text ? h("th", { scope: "col" }, text) : h("td"));
  return h(
    "div.scrolling",
    { key: "table", role: "group", "aria-label": label, after: watchOverflow },
    h(
      "table",
      { after: watchOverflow },
      h("thead", null, h("tr", null, headings.map(heading))),
      h(
        "tbody",
        null,
        rows.map(([first, ...rest]) =>
          h(
            "tr",
            null,
            h("th", { scope: "row" }, cell(first)),
            rest.map((value) => h("td", null, cell(value))),
          ),
        ),
      ),
    ),
  );
}

/** A column for each class. Where some would be cut off, a row for each, with the decided one on top.
 * @param {string} label @param {Child[]} classes @param {number} decided its position, or −1
 * @param {Child[][]} quantities each is its heading, and then its value for each class */
export function byClass(label, classes, decided, quantities) {
  if (classes.length <= MOST_CLASS_COLUMNS) return table(label, ["", ...classes], quantities);
  const rows = classes.map((name, code) => [name, ...quantities.map((one) => one[code + 1])]);
  const first = decided < 0 ? [] : rows.splice(decided, 1);
  const headings = ["", ...quantities.map(([title]) => title)];
  return h("div.row-per-class", null, table(label, headings, [...first, ...joinAlike(rows)]));
}

/** Where most rows have the same figures, such as no votes, one last row stands for those.
 * @param {Child[][]} rows */
function joinAlike(rows) {
  const alike = rows
    .map((row) => rows.filter((other) => same(other.slice(1), row.slice(1))))
    .find(({ length }) => length > Math.max(rows.length / 2, MOST_ALIKE));
  if (!alike) return rows;
  const others = h("span.soft", null, `${alike.length} others`);
  return [...rows.filter((row) => !alike.includes(row)), alike[0].with(0, others)];
}

/** Names the axes of a matrix from true classes to decisions. @param {Child} matrix */
export const withMatrixAxes = (matrix) =>
  h(
    "div.truth-by-decision",
    null,
    h("span.across", null, "Decided class"),
    h("span.down", null, "True class"),
    matrix,
  );

/** @param {string} label @param {Child[]} classes @param {Child[][]} cells
 * @param {Child[]} others decisions that are no class */
export const truthByDecision = (label, classes, cells, others = []) =>
  withMatrixAxes(
    table(
      label,
      ["", ...classes, ...others],
      cells.map((row, truth) => [classes[truth], ...row]),
    ),
  );
