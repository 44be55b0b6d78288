// Loads Plotly after the first paint, and holds what all its figures have in common.

import { askKernel } from "../client/kernel.js";
import { byId } from "../lib/dom.js";
import { isInNotebook } from "../lib/framed.js";
import { shortName } from "./labels.js";
import { FONT } from "./styles.js";
import { bandsIn, MOST_PLAIN_POWER } from "./ticks.js";

/** @typedef {Record<string, any>} Trace */
/** @typedef {{data: Trace[], layout: Record<string, any>}} Figure */
/**
 * @typedef {object} Plotly
 * @property {(element: Element, figure: Figure & {config: object}) => Promise<unknown>} react
 * @property {(element: Element, changes: object) => Promise<unknown>} relayout
 * @property {(element: Element) => void} purge
 */

/** Undefined until it has loaded. @returns {Plotly | undefined} */
export const plotly = () => Reflect.get(globalThis, "Plotly");

const RETRY_MS = 2000;
const LONGEST_BAND = 28;
/** The height of an axis's title on a roomy plot. */
export const TITLE_FONT = 14;

let hasFailed = false;

/** Whether it has failed to load, and is being tried again. */
export const isPlotlyMissing = () => hasFailed && !plotly();

async function fromKernel() {
  const script = await askKernel({ kind: "file", path: "plotly.min.js" });
  return URL.createObjectURL(new Blob([script], { type: "text/javascript;charset=utf-8" }));
}

/** @param {() => void} onChange called when it has loaded, or failed to */
export async function loadPlotly(onChange) {
  const script = document.createElement("script");
  script.src = isInNotebook ? await fromKernel() : String(byId("main-script").dataset.plotly);
  script.onload = onChange;
  script.onerror = () => {
    hasFailed = true;
    script.remove();
    onChange();
    setTimeout(() => loadPlotly(onChange), RETRY_MS);
  };
  document.head.append(script);
}

/** @param {Element} element @param {Figure} figure */
export function drawFigure(element, figure, interactive = false) {
  const config = {
    staticPlot: !interactive,
    scrollZoom: false,
    displayModeBar: false,
    displaylogo: false,
    showSendToCloud: false,
  };
  return plotly()?.react(element, { ...figure, config });
}

/** An SVG file may hold no control character. @param {string} text */
const printable = (text) => text.replace(/[\p{Cc}\p{Noncharacter_Code_Point}]/gu, " ");

/** Plotly reads names as HTML and as templates. @param {string} text */
export const escapeText = (text) =>
  printable(text)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll("%", "&#37;");

/** The titles of 3-D axes know no entities, but do know templates and a few tags. A zero-width space
 * breaks those. @param {string} text */
export const escapeTextIn3d = (text) => printable(text).replace(/<|%(?={)/g, "$&\u200b");

/** The margins are fixed, so that pixels map to values by a plain proportion.
 * @param {{width: number, height: number, font?: number}} size @param {Record<string, number>} margin
 * @param {import("./styles.js").Palette} colours */
export const baseLayout = ({ width, height, font = 12 }, margin, colours) => ({
  width,
  height,
  margin: { ...margin, autoexpand: false },
  font: { family: FONT, size: font, color: colours.soft },
  paper_bgcolor: "rgba(0,0,0,0)",
  plot_bgcolor: "rgba(0,0,0,0)",
  showlegend: false,
});

/** @param {string} title @param {number[]} range @param {import("./styles.js").Palette} colours */
export const axis = (title, range, colours) => ({
  title: { text: escapeText(title), standoff: 6, font: { color: colours.ink } },
  type: "linear",
  range: [...range],
  showgrid: false,
  zeroline: false,
  showline: true,
  mirror: true,
  linecolor: colours.rule,
  ticks: "outside",
  ticklen: 4,
  tickcolor: colours.rule,
  exponentformat: "e",
  minexponent: MOST_PLAIN_POWER,
});

/** An axis of a plot, at its frame's size. @param {string} title @param {number[]} range
 * @param {import("./frame.js").Frame} frame @param {import("./styles.js").Palette} colours */
export function plotAxis(title, range, { font, size, isSlim }, colours) {
  const plain = axis(title, range, colours);
  const [standoff, titleFont] = isSlim ? [2, 12] : [6 * size, TITLE_FONT * size];
  return {
    ...plain,
    title: { ...plain.title, standoff, font: { color: colours.ink, size: titleFont } },
    tickfont: { size: font },
    ticklen: 4 * size,
  };
}

/** Ticks that name an axis's bands, if it has any. @param {import("../scene/plane.js").Axis} axis
 * @param {number[]} range @param {(name: string) => string} write */
export function bandTicks({ bands, isBare }, range, write = escapeText) {
  if (isBare) return { tickvals: [], ticktext: [] };
  if (!bands) return {};
  const tickvals = bandsIn(bands, range);
  return {
    tickvals,
    ticktext: tickvals.map((band) => write(shortName(bands[band], LONGEST_BAND))),
  };
}

/** The axis of a frame's plane. @param {number} at its position
 * @param {import("./frame.js").Frame} frame @param {import("./styles.js").Palette} colours */
export const planeAxis = (at, frame, colours) => ({
  ...plotAxis(frame.plane.titles[at], frame.view[at], frame, colours),
  ...bandTicks(frame.plane.along[at], frame.view[at]),
});

/** One trace for many paths, with gaps between them.
 * @param {number[][][]} paths @param {Trace} look @returns {Trace} */
export function pathsTrace(paths, look) {
  /** @type {(number | null)[][]} */
  const [x, y] = [[], []];
  for (const path of paths) {
    for (const vertex of [...path, [null, null]]) {
      x.push(vertex[0]);
      y.push(vertex[1]);
    }
  }
  const line = { width: 0, simplify: false, ...look.line };
  return { type: "scatter", mode: "lines", showlegend: false, x, y, ...look, line };
}
