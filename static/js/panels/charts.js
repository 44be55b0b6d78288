// What the small charts of the Errors tab share.

import { h, isNewTo } from "../lib/dom.js";
import { percent } from "../lib/numbers.js";
import { extent } from "../lib/values.js";
import { axis, baseLayout, drawFigure, plotly } from "../plot/plotly.js";
import { palette } from "../plot/styles.js";
import { heightTicks, roundStep } from "../plot/ticks.js";
import { pausedAt } from "../scene/steps.js";
import { baselineOf, baselineTerm } from "../widgets/baseline.js";
import { exportable } from "../widgets/exportable.js";

/** @import {Curves} from "../client/answer-types.js" */
/** @import {Trace} from "../plot/plotly.js" */
/** @import {Scene} from "../scene/format.js" */

// At the usual size of text. The style sheet gives the height in em, and the rest follows that.
const MARGIN = { l: 58, r: 10, t: 6, b: 38 };
const HEIGHT = 168;
const MOST_MARKED = 21;
// A line that is higher than this, beside the largest error, would flatten the others.
const HIGHEST_BASELINE = 2;
export const ACCENT = "#4f6bed";
const HELD_OUT = "#d9770b";
const BASELINE = "#2f9e6f";

/** @param {number} height of the chart */
const marginAt = (height) =>
  Object.fromEntries(
    Object.entries(MARGIN).map(([side, length]) => [side, Math.round((length * height) / HEIGHT)]),
  );

/** @param {string} label @param {Trace[]} data @param {Trace} layout
 * @param {import("../widgets/exportable.js").About} about for an exported picture */
export function chart(label, data, layout, about = {}, props = {}) {
  const after = (/** @type {HTMLElement} */ element) => {
    const size = { width: element.clientWidth, height: element.clientHeight };
    const base = baseLayout(size, marginAt(size.height), palette());
    const font = { ...base.font, size: (base.font.size * size.height) / HEIGHT };
    const figure = { data, layout: { ...base, font, ...layout } };
    // Plotly writes into what it is given.
    if (plotly() && isNewTo(element, figure)) drawFigure(element, structuredClone(figure));
  };
  return exportable(
    label,
    () => ({ kind: "charts", charts: [{ data, layout }], ...about }),
    h("div.chart", { key: "chart", role: "img", "aria-label": label, after, ...props }),
  );
}

/** How far across a chart's axes a click is, from 0 to 1. Null outside them.
 * @param {MouseEvent} event */
export function shareAcross({ currentTarget, clientX, clientY }) {
  const { left, top, width, height } = /** @type {Element} */ (
    currentTarget
  ).getBoundingClientRect();
  const { l, r, t, b } = marginAt(height);
  const [across, down] = [
    (clientX - left - l) / (width - l - r),
    (clientY - top - t) / (height - t - b),
  ];
  return [across, down].every((share) => share >= 0 && share <= 1) ? across : null;
}

/** From 0 to a little above the errors. @param {number[]} errors */
export const errorAxis = (errors) => ({
  ...axis("Error", [0, 1.1 * extent([...errors, 0.02])[1]], palette()),
  tickformat: "~%",
  nticks: 6,
});

/** @param {number[]} risks */
function riskAxis(risks) {
  const [least, most] = extent([0, ...risks]);
  const ends = [1.1 * least, 1.1 * most || 1];
  const { title, ...ticks } = heightTicks("Risk", ends[0], ends[1]);
  return { ...axis(title, ends, palette()), ...ticks };
}

/** Rejecting brings the error as low as one likes, so then the risk is what is plotted.
 * @param {Scene} scene */
export const plotsRisk = (scene) => scene.reject !== null;

/** On a table: its level line across a chart of errors, if it is near them, and its entry in the key.
 * @param {Scene} scene @param {number[]} errors @param {number[]} ends of the line */
export function baselineIn(scene, errors, ends) {
  const baseline = baselineOf(scene);
  if (!baseline) return { traces: [], heights: errors, key: null };
  const { training: error } = baseline;
  const isNear = error <= HIGHEST_BASELINE * extent(errors)[1];
  const line = { color: BASELINE, width: 1 };
  const trace = {
    name: `Baseline ${percent(error)}`,
    mode: "lines",
    x: ends,
    y: [error, error],
    line,
  };
  const sample = isNear && h("i.solid.thin", { style: `border-color: ${line.color}` });
  return {
    traces: isNear ? [trace] : [],
    heights: isNear ? [...errors, error] : errors,
    key: h("span", null, sample, h("span", null, baselineTerm(baseline), ` ${percent(error)}`)),
  };
}

/** The training, validated and held-out curves: their figures, traces, axis and key.
 * @param {Scene} scene that they are about @param {Curves} curves @param {number[]} x
 * @param {string} validated how @param {boolean} [joined] false for bars, where the places have no order */
export function errorCurves(scene, curves, x, validated, joined = true) {
  const figures = plotsRisk(scene) ? curves.risk : curves;
  const lines = [
    { name: "Training", y: figures.training, color: palette().soft, width: 1.5, dash: "dot" },
    { name: "Held out", y: figures.test, color: HELD_OUT, width: 1.5, dash: "dash" },
    { name: validated, y: figures.validated, color: ACCENT, width: 2.2, dash: "solid" },
  ].filter(({ y }) => y);
  const mode = x.length <= MOST_MARKED ? "lines+markers" : "lines";
  const traces = lines.map(({ name, y, ...line }) => {
    const { color, width } = line;
    return joined
      ? { name, x, y, mode, line, marker: { color, size: 2.4 * width }, cliponaxis: false }
      : { name, x, y, type: "bar", marker: { color, opacity: 0.75 } };
  });
  const all = lines.flatMap(({ y }) => y ?? []);
  const [first, last] = extent(x);
  const ends = joined ? [first, last] : [first - 0.5, last + 0.5];
  const baseline = plotsRisk(scene) ? null : baselineIn(scene, all, ends);
  const yaxis = baseline ? errorAxis(baseline.heights) : riskAxis(all);
  const key = h(
    "div.chart-key",
    null,
    lines.map(({ name, color, dash }) =>
      h("span", null, h(`i.${joined ? dash : "bar"}`, { style: `border-color: ${color}` }), name),
    ),
    baseline?.key,
  );
  return { figures, traces: [...traces, ...(baseline?.traces ?? [])], yaxis, key };
}

/** For a curve whose fits go on past the player. @param {Scene} scene @param {number} plot */
export const wholeTraining = (scene, plot) =>
  pausedAt(scene.classifiers[plot]) && "Here every fit is trained to the end. ";

/** Round values within a range, for ticks: at most about six.
 * @param {number} low @param {number} high @param {{logarithmic?: boolean, whole?: boolean}} how */
export function roundTicks(low, high, { logarithmic, whole }) {
  const within = (/** @type {number} */ first, /** @type {(at: number) => number} */ value) => {
    const ticks = [];
    for (let at = first; value(at) <= high; at++) if (value(at) >= low) ticks.push(value(at));
    return ticks;
  };
  if (!(high > low)) return [low];
  if (logarithmic) {
    const first = Math.floor(Math.log10(low));
    const decades = within(first, (at) => Number(`1e${at}`));
    const stride = Math.ceil(decades.length / 5);
    if (decades.length > 2)
      return decades.filter((one) => Math.round(Math.log10(one)) % stride === 0);
    const series = (/** @type {number} */ at) =>
      `${[1, 2, 5][at % 3]}e${first + Math.floor(at / 3)}`;
    const ticks = within(0, (at) => Number(series(at)));
    return ticks.length > 1 ? ticks : [low, high];
  }
  const step = Math.max(roundStep((high - low) / 7), whole ? 1 : 0);
  return within(Math.floor(low / step), (at) => Number((at * step).toPrecision(12)));
}
