// A plot of one or two features in a picture, from what the page itself draws.

import { h } from "../lib/dom.js";
import { argmin, same } from "../lib/values.js";
import { dotRadius, opacitiesOf, pixelsOf, ringAround } from "../plot/dots.js";
import { flatDrawing, sharedAxes, sourcesOf } from "../plot/figure.js";
import { Frame } from "../plot/frame.js";
import { keyRows } from "../plot/labels-1d.js";
import { escapeText } from "../plot/plotly.js";
import { finished, rectangle } from "../plot/shapes.js";
import { LIGHT, lookOf, styleOf } from "../plot/styles.js";
import { layersOf } from "../stage/layers.js";
import { answers } from "../state/state.js";
import { axesAround, pixelsWithin } from "./axes.js";
import { DOTS, HATCHES } from "./hatching.js";
import { SYMBOL } from "./legend.js";
import { marker, markerKey, stamps } from "./markers.js";
import { labels, shape } from "./marks.js";
import { clipped, moved } from "./svg.js";
import { drawnTraces, legendKey, pathsOf } from "./traces.js";

/** @import {Trace} from "../plot/plotly.js" */
/** @import {Scene} from "../scene/format.js" */
/** @import {Key} from "./legend.js" */
/** @import {Subject} from "./plots.js" */

const MARKER_WIDTH = 18;
/** @type {Record<string, Trace>} */
const IN_PRINT = {
  rejected: { fillcolor: "#c4c4c4", fillpattern: null },
  disagreement: { hatch: { ...DOTS, colour: "#000000" }, line: { width: 0.5 } },
};

/** @param {Scene} scene @param {Trace} trace */
const labelOfTrace = ({ classes }, trace) =>
  classes.findIndex(({ name }) => escapeText(name) === trace.name);

/** @param {Subject} subject @param {Frame} frame */
function sourcesIn({ scene, plot }, frame) {
  const sources = sourcesOf(scene, answers, plot, frame);
  // In the colours of this scene, which may be tones.
  const map = sources.map && { ...sources.map, asked: { ...sources.map.asked, scene } };
  return { ...sources, map };
}

/** @param {Subject} subject @param {Frame} frame */
function drawingOf(subject, frame) {
  const { scene, isPrint } = subject;
  const drawing = flatDrawing(sourcesIn(subject, frame), LIGHT);
  /** @type {(trace: Trace) => Trace} */
  const printed = (trace) =>
    trace.meta === "region"
      ? {
          ...trace,
          fillcolor: null,
          hatch: HATCHES.at(labelOfTrace(scene, trace) % HATCHES.length),
        }
      : { ...trace, ...IN_PRINT[trace.meta] };
  return isPrint ? { ...drawing, data: drawing.data.map(printed) } : drawing;
}

/** One whose axes are so long. Its margins depend on its size, and so are found in turns.
 * @param {Scene} scene @param {number} width @param {number} height @returns {Frame} */
function frameOf(scene, width, height, { l = 0, r = 0, t = 0, b = 0 } = {}) {
  const frame = new Frame(scene, width + l + r, height + t + b);
  return same(frame.margin, { l, r, t, b }) ? frame : frameOf(scene, width, height, frame.margin);
}

/** @param {Subject} subject @returns {import("./grid.js").Panel["at"]} */
export function flatPanel(subject) {
  const onScreen = drawingOf(subject, subject.frame);
  return (width, height, isOuter) => ({
    ...axesAround(sharedAxes(onScreen, isOuter, subject.frame), width, height),
    draw: () => drawn(subject, width, height, isOuter),
  });
}

/** @param {Subject} subject @param {number} width @param {number} height @param {boolean[]} isOuter */
function drawn(subject, width, height, isOuter) {
  const frame = frameOf(subject.scene, width, height);
  // A small picture spares no label that the page shows.
  frame.isTiny &&= subject.frame.isTiny;
  // Anew, since with one feature the rug's share of the height decides the other axis's range.
  const drawing = drawingOf(subject, frame);
  const { under, over } = axesAround(sharedAxes(drawing, isOuter, frame), width, height);
  const pixelOf = pixelsWithin(drawing, width, height);
  const inside = [
    drawnTraces(drawing.data, pixelOf),
    subject.isPrint && curveMarkers(subject.scene, drawing.data, pixelOf),
    moved([-frame.left, -frame.top], pointsAndMarks(subject, frame)),
  ];
  return [under, clipped([rectangle([0, 0], [width, height])], inside), over];
}

/** With no colour to tell whose a curve is, its class's marker sits on its peak.
 * @param {Scene} scene @param {Trace[]} traces @param {import("./traces.js").PixelOf} pixelOf */
const curveMarkers = (scene, traces, pixelOf) =>
  traces
    .filter(({ meta }) => meta === "curve" || meta === "weighted")
    .map((trace) => {
      const [one, places] = [scene.classes[labelOfTrace(scene, trace)], pathsOf(trace).flat()];
      const highest = places[argmin(places.map(([, y]) => -y))];
      // The middle of it, if it is flat.
      const peak = places.filter(([, y]) => y === highest[1]);
      const place = peak[Math.floor(peak.length / 2)];
      return one && place && moved(pixelOf(place), marker(one, 5.5, { isPrint: true }));
    });

/** @param {number[]} pixel @param {number} radius of the point */
function ring([cx, cy], radius) {
  const { radius: r, width } = ringAround(radius);
  const look = { fill: "none", stroke: LIGHT.ink, "stroke-width": width };
  return h("circle.misclassified", { cx, cy, r, ...look });
}

/** Some marks have the colours that the classes had when the regions were asked for.
 * @param {import("../plot/shapes.js").Finished[]} marks @param {Scene} scene in tones
 * @param {number} plot */
function printedMarks(marks, scene, plot) {
  const asked = answers.plots[plot].map.answer?.asked.scene.classes ?? [];
  const tones = new Map(asked.map((one) => [lookOf(one).colour, styleOf(scene, one.name).colour]));
  return marks.map((mark) => ({
    ...mark,
    colour: mark.text ? LIGHT.ink : (tones.get(mark.colour) ?? mark.colour),
  }));
}

/** In the frame's pixels. @param {Subject} subject @param {Frame} frame */
function pointsAndMarks({ scene, plot, isPrint, isDrawn }, frame) {
  const layers = layersOf(scene, plot, frame, LIGHT);
  const [under, over] = [layers.under, layers.over].map((marks) =>
    isPrint ? printedMarks(marks, scene, plot) : marks,
  );
  const [pixels, radius] = [pixelsOf(scene, frame), dotRadius(scene, frame)];
  const opacities = opacitiesOf(scene);
  const { definitions, stamp } = stamps(scene, radius, isPrint, plot);
  const texts = [...under, ...over].filter(({ text }) => text);
  const shapes = (/** @type {typeof under} */ marks) =>
    marks.filter(({ text }) => !text).map(shape);
  return [
    definitions,
    shapes(under),
    pixels.map(
      (pixel, at) =>
        isDrawn(at) &&
        frame.holds(pixel, 2 * radius) &&
        stamp(pixel, scene.labels[at], scene.held[at], opacities?.[at]),
    ),
    layers.ringed.filter(isDrawn).map((index) => ring(pixels[index], radius)),
    shapes(over),
    labels(texts, frame, isPrint),
  ];
}

/** The classes, and all else that has a name. @param {Subject[]} subjects one for each plot
 * @returns {{classes: Key[], others: Key[]}} */
export function flatKeys(subjects) {
  const [{ scene, frame, isPrint }] = subjects;
  const traces = subjects.flatMap((subject) => drawingOf(subject, frame).data);
  const layers = subjects.map(({ plot }) => layersOf(scene, plot, frame, LIGHT));
  const regions = traces.filter(({ meta }) => meta === "region");
  const classes = scene.classes.map((one, label) => {
    const region = regions.find((trace) => labelOfTrace(scene, trace) === label);
    const area = region && legendKey({ ...region, line: { width: 0.5, color: LIGHT.soft } }).symbol;
    if (!isPrint || !regions.length) {
      return { name: one.name, symbol: [area, markerKey(one, { isPrint }).symbol] };
    }
    // Beside the hatching, which needs all of its box to be told from another.
    const { symbol } = markerKey(one, { isPrint }, MARKER_WIDTH / 2 - 1);
    const width = MARKER_WIDTH + SYMBOL.width;
    return { name: one.name, symbol: [symbol, moved([MARKER_WIDTH, 0], area)], width };
  });
  const middle = [SYMBOL.width / 2, 0];
  const stroke = [2, SYMBOL.width - 2].map((x) => [x, 0]);
  const area = rectangle([2, -SYMBOL.height / 2 + 1], [SYMBOL.width - 4, SYMBOL.height - 2]);
  // Compared plots may be too small for keys of their own.
  const keyed = (subjects.length > 1 ? subjects : [])
    .flatMap((subject) => keyRows(sourcesIn(subject, frame), LIGHT))
    .map(({ name, swatch }) => finished({ ...swatch, name, path: [] }, frame, LIGHT));
  const marks = [...layers.flatMap(({ under, over }) => [...under, ...over]), ...keyed];
  const others = [
    ...marks.flatMap(({ name, ...mark }) => {
      const path = mark.dot ? [middle] : mark.fill ? area : stroke;
      return name ? [{ name, symbol: shape({ ...mark, path }) }] : [];
    }),
    ...(layers.some(({ ringed }) => ringed.length)
      ? [{ name: "Misclassified", symbol: ring(middle, 3.5) }]
      : []),
    ...traces.filter(({ showlegend }) => showlegend).map(legendKey),
  ];
  return { classes, others };
}
