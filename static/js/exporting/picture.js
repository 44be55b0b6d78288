// The plots as one picture for a slide: on white, with the points, a legend and axis titles.

import { formatNumber } from "../lib/numbers.js";
import { pick, range } from "../lib/values.js";
import { RING_GAP } from "../plot/canvas.js";
import { dotRadius, misclassifiedIn, opacitiesOf, pixelsOf } from "../plot/dots.js";
import { flatDrawing, sourcesOf } from "../plot/figure.js";
import { Frame } from "../plot/frame.js";
import { marksOver } from "../plot/marks.js";
import { baseLayout, escapeText, pathsTrace, plotly } from "../plot/plotly.js";
import { spaceDrawing } from "../plot/space.js";
import { faded, LIGHT, lookOf } from "../plot/styles.js";
import { shares } from "../scene/classes.js";
import { kindOf } from "../scene/classifiers.js";
import { workingMarks } from "../stage/working-marks.js";
import { answers } from "../state/state.js";

/** @import {Figure, Trace} from "../plot/plotly.js" */
/** @import {Scene} from "../scene/format.js" */

const FONT_SIZE = 15;
const GUTTER = { left: 76, top: 40, bottom: 58 };
const MOST_PRIORS_LISTED = 4;
const SPACE_SIZE = /** @type {const} */ ([640, 560]);
const CAPTION_LINE = 22;
const CHARACTER_WIDTH = 9;
const PNG_WIDTH = 2400;

/** @param {Scene} scene @param {Frame} frame @param {"svg" | "png"} format @returns {Promise<Blob>} */
export async function picture(scene, frame, format) {
  // Plotly would give a picture with a hole in it.
  if (frame.inSpace && !document.createElement("canvas").getContext("webgl")) {
    throw new Error("a 3-D view needs WebGL, which is off in this browser");
  }
  const figure = slide(scene, frame.inSpace ? new Frame(scene, ...SPACE_SIZE) : frame);
  const { width, height } = figure.layout;
  const scale = format === "png" ? PNG_WIDTH / width : 1;
  const image = String(
    await plotly()?.toImage(figure, { format, width, height, scale, imageDataOnly: true }),
  );
  if (format === "svg") return new Blob([image], { type: "image/svg+xml" });
  return new Blob([Uint8Array.from(atob(image), (byte) => byte.charCodeAt(0))], {
    type: "image/png",
  });
}

/** @param {Scene} scene @param {Frame} frame @returns {Figure} */
function slide(scene, frame) {
  const count = scene.classifiers.length;
  const columns = count === 4 ? 2 : count;
  const [across, up] = frame.lengths;
  const cell = [GUTTER.left + across, GUTTER.top + up + GUTTER.bottom];
  const longest = Math.max(14, ...scene.classes.map((one) => one.name.length));
  const width = columns * cell[0] + 84 + CHARACTER_WIDTH * longest;
  const caption = sliceCaption(scene, (width - GUTTER.left) / CHARACTER_WIDTH);
  const size = { width, height: (count / columns) * cell[1] + CAPTION_LINE * caption.length };
  const base = baseLayout(size, { l: 0, r: 0, t: 0, b: 0 }, LIGHT);
  /** @type {Figure} */
  const figure = {
    data: [],
    layout: {
      ...base,
      font: { ...base.font, size: FONT_SIZE, color: LIGHT.ink },
      paper_bgcolor: LIGHT.paper,
      showlegend: true,
      legend: {
        x: (columns * cell[0] + 12) / size.width,
        y: 1 - GUTTER.top / size.height,
        itemsizing: "constant",
      },
      annotations: caption.map((line, at) => ({
        ...{ xref: "paper", yref: "paper", x: 0, y: 0, xanchor: "left", yanchor: "bottom" },
        ...{ xshift: GUTTER.left, yshift: CAPTION_LINE * (caption.length - 1 - at) + 4 },
        text: escapeText(line),
        font: { color: LIGHT.soft },
        showarrow: false,
      })),
    },
  };
  scene.classifiers.forEach((classifier, plot) => {
    const left = (plot % columns) * cell[0] + GUTTER.left;
    const top = Math.floor(plot / columns) * cell[1] + GUTTER.top;
    const x = [left, left + across].map((pixel) => pixel / size.width);
    const y = [top + up, top].map((pixel) => 1 - pixel / size.height);
    (frame.inSpace ? addSpace : addFlat)(figure, scene, plot, frame, { x, y });
    figure.layout.annotations.push({
      ...{ xref: "paper", yref: "paper", x: x[0], y: y[1], xanchor: "left", yanchor: "bottom" },
      text: escapeText(
        answers.caption(scene, plot) + (kindOf(classifier).posteriors ? priorsAndLoss(scene) : ""),
      ),
      showarrow: false,
      yshift: 4,
    });
  });
  return figure;
}

/** Where a slice is, in lines of about so many characters.
 * @param {Scene} scene @param {number} characters */
function sliceCaption({ slice, features, axes }, characters) {
  if (!slice || axes.length === features.length) return [];
  const values = features.flatMap((name, at) =>
    axes.includes(at) ? [] : [`${name} = ${formatNumber(slice[at])}`],
  );
  const lines = [`A slice at ${values[0]}`];
  for (const value of values.slice(1)) {
    const longer = `${lines.at(-1)}, ${value}`;
    if (longer.length > characters) lines.push(value);
    else lines[lines.length - 1] = longer;
  }
  return axes.length < 3 ? [...lines, "Fainter points lie further from it."] : lines;
}

/** What else has moved the boundary. @param {Scene} scene */
function priorsAndLoss({ priors, loss, reject }) {
  const listed = priors && priors.length <= MOST_PRIORS_LISTED;
  const weights = listed
    ? `priors ${shares(priors)
        .map((prior) => formatNumber(prior, 2))
        .join(" : ")}`
    : "own priors";
  const rejecting = reject !== null && `rejects at ${formatNumber(reject)}`;
  return [priors && weights, loss && "own loss", rejecting]
    .map((part) => (part ? `; ${part}` : ""))
    .join("");
}

/** Only the first plot fills the legend. @param {Trace[]} traces @param {number} plot
 * @param {Trace} place */
const placed = (traces, plot, place) =>
  traces.map((trace) => ({
    ...trace,
    ...place,
    showlegend: Boolean(trace.showlegend) && plot === 0,
  }));

/** Plotly numbers its axes x, x2, x3 … @param {number} count */
const numbered = (count) => (count ? String(count + 1) : "");

/** @param {Figure} figure @param {Scene} scene @param {number} plot @param {Frame} frame
 * @param {{x: number[], y: number[]}} domain */
function addSpace({ data, layout }, scene, plot, frame, domain) {
  const drawing = spaceDrawing(scene, sourcesOf(scene, answers, plot, frame), LIGHT);
  layout[`scene${numbered(plot)}`] = { ...drawing.scene, domain };
  data.push(...placed(drawing.data, plot, { scene: `scene${numbered(plot)}` }));
}

/** Two pairs of axes: one in the data's units, and over it an unseen one in pixels.
 * @type {typeof addSpace} */
function addFlat({ data, layout }, scene, plot, frame, domain) {
  const drawing = flatDrawing(sourcesOf(scene, answers, plot, frame), LIGHT);
  const [units, pixels] = [numbered(2 * plot), numbered(2 * plot + 1)];
  layout[`xaxis${units}`] = { ...drawing.xaxis, domain: domain.x, anchor: `y${units}` };
  layout[`yaxis${units}`] = { ...drawing.yaxis, domain: domain.y, anchor: `x${units}` };
  layout[`xaxis${pixels}`] = {
    visible: false,
    domain: domain.x,
    anchor: `y${pixels}`,
    range: [frame.left, frame.right],
  };
  layout[`yaxis${pixels}`] = {
    visible: false,
    domain: domain.y,
    anchor: `x${pixels}`,
    range: [frame.bottom, frame.top],
  };
  layout.annotations.push(
    ...drawing.annotations.map((one) => ({ ...one, xref: `x${units}`, yref: `y${units}` })),
  );
  const over = [
    ...workingMarks(scene, plot, frame).map(markTrace),
    ...pointTraces(scene, plot, frame),
    ...marksOver(scene, frame).map(markTrace),
  ];
  data.push(
    ...placed(drawing.data, plot, { xaxis: `x${units}`, yaxis: `y${units}`, legendrank: 2000 }),
    ...placed(over, plot, { xaxis: `x${pixels}`, yaxis: `y${pixels}`, zorder: 3 }),
  );
}

/** @param {import("../plot/marks.js").Mark} mark */
function markTrace(mark) {
  const { path, colour = LIGHT.ink, width = 1.2, dashed, fill, opacity, dot, text, name } = mark;
  if (text) return pathsTrace([path], { mode: "text", text, textfont: { color: colour } });
  if (dot)
    return pathsTrace([path], {
      mode: "markers",
      marker: outlined(colour, 2 * dot + 2),
      name,
      showlegend: Boolean(name),
    });
  const filled = fill ? { fill: "toself", fillcolor: faded(colour, fill) } : {};
  return pathsTrace([path], {
    line: { color: colour, width, dash: dashed ? "4px,5px" : "solid" },
    opacity,
    ...filled,
  });
}

/** @param {string} color @param {number} size */
const outlined = (color, size) => ({ color, size, line: { color: LIGHT.paper, width: 1 } });

/** @param {Scene} scene @param {number} plot @param {Frame} frame */
function pointTraces(scene, plot, frame) {
  const [pixels, opacities] = [pixelsOf(scene, frame), opacitiesOf(scene)];
  const radius = dotRadius(scene, frame);
  const trace = (/** @type {number[]} */ indices, /** @type {Trace} */ marker) =>
    pathsTrace([pick(pixels, indices)], {
      mode: "markers",
      marker: { ...marker, opacity: opacities && indices.length ? pick(opacities, indices) : 1 },
    });
  // A trace of no points, since the legend would fade with the points of a slice.
  const key = (/** @type {string} */ name, /** @type {Trace} */ marker) =>
    pathsTrace([[]], { mode: "markers", name: escapeText(name), showlegend: true, marker });
  const hollow = (/** @type {string} */ color, symbol = "circle") => ({
    ...{ color: LIGHT.paper, size: 2 * radius - 1, symbol },
    line: { color, width: 1.6 },
  });
  const traces = scene.classes.flatMap(({ name }, label) => {
    const { colour, symbol } = lookOf(scene.classes[label]);
    const own = (/** @type {boolean} */ held) =>
      range(pixels.length).filter(
        (index) => scene.labels[index] === label && scene.held[index] === held,
      );
    const filled = { ...outlined(colour, 2 * radius + 1), symbol };
    return [key(name, filled), trace(own(false), filled), trace(own(true), hollow(colour, symbol))];
  });
  if (scene.held.includes(true)) traces.push(key("Held out", hollow(LIGHT.soft)));
  const ringed = misclassifiedIn(scene, answers.plots[plot].map.recent);
  const ring = { symbol: "circle-open", color: LIGHT.ink, size: 2 * (radius + RING_GAP) };
  return ringed.length ? [...traces, key("Misclassified", ring), trace(ringed, ring)] : traces;
}
