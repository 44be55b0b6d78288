// The table of some directions, such as principal components: their eigenvalues and their weights.

import { h } from "../lib/dom.js";
import { formatNumber, percent } from "../lib/numbers.js";
import { table } from "../widgets/tables.js";

/** So many inputs are listed whole, in their own order. */
export const FEW_INPUTS = 4;
const MOST_WEIGHTS = 3;

/** What is left of a 0 after rounding is shown as 0. @param {number[][]} rows */
export function withoutNoise(rows) {
  const largest = Math.max(...rows.map((row) => Math.max(...row.map(Math.abs))));
  return rows.map((row) => row.map((value) => (Math.abs(value) > 1e-12 * largest ? value : 0)));
}

/** @param {string} label @param {import("../lib/dom.js").Child[]} titles of the directions
 * @param {{name: string, kind: string}[]} inputs
 * @param {{eigenvalues?: (number | null)[], shares?: number[], directions: number[][]}} found any of them may
 *   stop short of the titles */
export function directionsTable(label, titles, inputs, found) {
  const { eigenvalues = [] } = found;
  const [shares] = withoutNoise([found.shares ?? []]);
  const names = inputs.map(({ name, kind }) => (kind === "number" ? name : `(${name})`));
  const isWhole = inputs.length <= FEW_INPUTS;
  const weighted = withoutNoise(found.directions).map((weights) => {
    const largest = [...weights.keys()]
      .sort((a, b) => Math.abs(weights[b]) - Math.abs(weights[a]))
      .slice(0, MOST_WEIGHTS);
    return (isWhole ? [...weights.keys()] : largest).map((input) =>
      h("div", null, `${formatNumber(weights[input], isWhole ? 3 : 2)} × ${names[input]}`),
    );
  });
  const figure = (/** @type {number} */ at) =>
    at < eigenvalues.length
      ? [formatNumber(shares[at] && eigenvalues[at]), h("div.soft", null, percent(shares[at]))]
      : "";
  const hasFigures = eigenvalues.length > 0;
  const rows = titles.map((title, at) => [
    title,
    ...(hasFigures ? [figure(at)] : []),
    weighted[at] ?? "",
  ]);
  const headings = [
    "",
    ...(hasFigures ? [["Eigenvalue", h("div", null, "and share")]] : []),
    isWhole ? "Weights" : "Largest weights",
  ];
  return h(
    weighted.length > 2 ? "div.components.capped" : "div.components",
    null,
    table(label, headings, rows),
  );
}
