// The small charts of the Errors panel.

import { h } from "../lib/dom.js";
import { formatNumber, percent } from "../lib/numbers.js";
import { argmin, extent, same, sum } from "../lib/values.js";
import { axis, baseLayout, drawFigure, plotly } from "../plot/plotly.js";
import { palette } from "../plot/styles.js";
import { withOptions } from "../scene/classifiers.js";
import { changeClassifier } from "../state/state.js";
import { hint, section } from "../widgets/widgets.js";

/** @import {Evaluated} from "../engine/answer-types.js" */
/** @import {Trace} from "../plot/plotly.js" */

const MARGIN = { l: 56, r: 10, t: 22, b: 38 };
const HEIGHT = 190;
const ACCENT = "#4f6bed";
/** @type {Record<string, string>} */
const ROC_SOURCES = {
  test: "the held-out points",
  leave_one_out: "leave-one-out posteriors",
  training: "the points",
  simulated: "points simulated from the distributions",
};

/** @type {WeakMap<Element, unknown>} */
const drawn = new WeakMap();

/** @param {string} label @param {Trace[]} data @param {Trace} layout */
function chart(label, data, layout, props = {}) {
  const after = (/** @type {HTMLElement} */ element) => {
    const size = { width: element.clientWidth, height: HEIGHT };
    const figure = { data, layout: { ...baseLayout(size, MARGIN, palette()), ...layout } };
    if (!plotly() || same(drawn.get(element), figure)) return;
    drawn.set(element, figure);
    // Plotly writes into what it is given.
    drawFigure(element, structuredClone(figure));
  };
  return h("div.chart", { role: "img", "aria-label": label, after, ...props });
}

/** @param {NonNullable<Evaluated["by_k"]>} errors @param {Evaluated["classifier"]} classifier */
export function errorAgainstK({ k, training, leave_one_out: leftOut }, { type, k: present }) {
  const colours = palette();
  const ends = [0, k[k.length - 1] + 1];
  const top = 1.15 * extent([...training, ...leftOut, 0.01])[1];
  const best = argmin(leftOut);
  const data = [
    {
      x: [present, present],
      y: [0, top],
      showlegend: false,
      line: { color: colours.ink, width: 1 },
    },
    { name: "Training", x: k, y: training, line: { color: colours.soft, width: 1.5, dash: "dot" } },
    { name: "Leave-one-out", x: k, y: leftOut, line: { color: ACCENT, width: 2 } },
  ].map((trace) => ({ mode: "lines", ...trace }));
  const layout = {
    xaxis: axis("k", ends, colours),
    yaxis: axis("Error", [0, top], colours),
    showlegend: true,
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
  };
  const onclick = (/** @type {MouseEvent} */ event) => {
    const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const clicked = (ends[1] * (event.clientX - left - MARGIN.l)) / (width - MARGIN.l - MARGIN.r);
    const nearest = k[argmin(k.map((one) => Math.abs(one - clicked)))];
    changeClassifier((old) => withOptions(old, { k: nearest }, type));
  };
  return section(
    "Error against k",
    chart("Training and leave-one-out error against k", data, layout, {
      onclick,
      class: "chart picks",
    }),
    hint(
      `Leave-one-out is least at k = ${k[best]}, with ${percent(leftOut[best])}. Click to set k.`,
    ),
  );
}

/** @param {NonNullable<Evaluated["roc"]>} roc @param {Evaluated} data */
export function rocCurve({ curve, operating_point: counted, area, positive, source }, data) {
  // Simulated points only estimate the rates that the integrals give exactly.
  const joint = source === "simulated" ? data.theoretical : null;
  const yes = data.classes.indexOf(positive);
  const exact =
    joint &&
    [1 - yes, yes].map(
      (at) => joint.confusion[at][yes] / (sum(joint.confusion[at]) + joint.rejections[at]),
    );
  const [x, y] = exact?.every(Number.isFinite) ? exact : counted;
  const colours = palette();
  const rates = (/** @type {number} */ which) => curve.map((point) => point[which]);
  const traces = [
    { mode: "lines", x: [0, 1], y: [0, 1], line: { color: colours.rule, width: 1 } },
    { mode: "lines", x: rates(0), y: rates(1), line: { color: ACCENT, width: 2 } },
    { mode: "markers", x: [x], y: [y], marker: { color: colours.ink, size: 9 } },
  ];
  const layout = {
    xaxis: axis("False positive rate", [-0.03, 1.03], colours),
    yaxis: axis("True positive rate", [-0.03, 1.05], colours),
  };
  return section(
    "ROC curve",
    chart("ROC curve", traces, layout),
    hint(
      `“${positive}” is positive. The area is ${formatNumber(area, 3)}, from ${ROC_SOURCES[source]}. `,
      `The dot, at (${formatNumber(x, 3)}, ${formatNumber(y, 3)}), is where the priors and the loss put the classifier.`,
    ),
  );
}
