// The panels' charts, and a training's, as the content of a picture.

import { extent } from "../lib/values.js";
import { capitalised } from "../lib/words.js";
import { axis } from "../plot/plotly.js";
import { LIGHT, palette } from "../plot/styles.js";
import { axesAround, pixelsWithin } from "./axes.js";
import { ANY_SHAPE, grid } from "./grid.js";
import { HATCHES } from "./hatching.js";
import { drawnTraces, legendKey } from "./traces.js";

/** @import {Figure, Trace} from "../plot/plotly.js" */

/** They were described in the page's colours, which may be the dark ones. @param {Figure[]} charts
 * @returns {Figure[]} */
function onPaper(charts) {
  const light = new Map(
    Object.entries(palette()).map(([name, colour]) => [colour, Reflect.get(LIGHT, name)]),
  );
  return JSON.parse(JSON.stringify(charts), (key, value) =>
    key === "color" ? (light.get(value) ?? value) : value,
  );
}

/** Lines differ in their dashes already. @param {Trace} trace @param {number} at */
function printed(trace, at) {
  const black = { color: "#000000" };
  if (trace.type === "bar") {
    const hatch = { ...HATCHES[at], gap: 4 };
    return { ...trace, hatch, marker: { color: LIGHT.paper }, line: { ...black, width: 0.8 } };
  }
  if (!trace.name) return trace;
  return { ...trace, line: { ...trace.line, ...black }, marker: { ...trace.marker, ...black } };
}

/** @param {import("../widgets/exportable.js").Charts} described @param {boolean} isPrint
 * @returns {Omit<import("./page-layout.js").Content, "notes">} */
export function chartsContent(described, isPrint) {
  const charts = onPaper(described.charts).map(({ data, layout: { xaxis, yaxis } }) => ({
    traces: isPrint ? data.map(printed) : data,
    both: { xaxis, yaxis },
  }));
  const panels = charts.map(({ traces, both }) => ({
    caption: [],
    at(/** @type {number} */ width, /** @type {number} */ height) {
      const { under, over, ...room } = axesAround(both, width, height);
      const draw = () => [under, over, drawnTraces(traces, pixelsWithin(both, width, height))];
      return { ...room, draw };
    },
  }));
  return {
    keys: charts.flatMap(({ traces }) => traces.filter(({ name }) => name).map(legendKey)),
    body: (room) => grid(panels, ANY_SHAPE, room),
  };
}

const [LOSS, ERROR] = ["#4f6bed", "#d9770b"];

/** Its loss and error. On the page they are only a line under the scrubber.
 * @param {import("../client/answer-types.js").History} history
 * @param {number | null} step that is shown
 * @param {{step: string, loss: string}} words @returns {import("../widgets/exportable.js").Exported} */
export function trainingCharts({ steps, loss, error, rejected }, step, words) {
  const name = capitalised(words.step);
  const xaxis = { ...axis(name, [0, steps.at(-1) || 1], LIGHT), leastStep: 1 };
  /** @param {string} title @param {(number | null)[]} y @param {string} color */
  function chart(title, y, color, format = {}) {
    const ends = [0, 1.1 * extent(y.map((value) => value ?? 0))[1] || 1];
    const data = [
      { x: [step, step], y: ends, line: { color: LIGHT.ink, width: 1 } },
      { x: steps, y, line: { color, width: 2.2 } },
    ];
    return { data, layout: { xaxis, yaxis: { ...axis(title, ends, LIGHT), ...format } } };
  }
  const marked = step === null ? "" : ` The upright line is at ${words.step} ${step}.`;
  return {
    kind: "charts",
    charts: [
      chart("Loss", loss, LOSS),
      chart("Training error", error, ERROR, { tickformat: "~%" }),
      ...(rejected.some(Boolean)
        ? [chart("Rejected", rejected, LIGHT.soft, { tickformat: "~%" })]
        : []),
    ],
    note: `Loss: ${words.loss[0].toLowerCase()}${words.loss.slice(1)}.${marked}`,
  };
}
