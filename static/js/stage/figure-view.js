// What lies under a plot's points: its axes and its regions. Plotly draws them, but until it has
// loaded, and in a gesture, the regions are sketched.

import { clamp, memoize } from "../lib/values.js";
import { cameraOf } from "../plot/camera.js";
import { figureChannels, figureOf, sharedAxes, sourcesOf } from "../plot/figure.js";
import { fittedName } from "../plot/labels.js";
import { drawFigure, escapeText, plotly } from "../plot/plotly.js";
import { sketch } from "../plot/sketch.js";
import { palette } from "../plot/styles.js";
import { bandsIn, MOST_TICKS, tickWidth } from "../plot/ticks.js";
import { answers, store } from "../state/state.js";
import { markStale } from "../widgets/answer.js";

/** @import {Sources} from "../plot/figure.js" */
/** @import {Frame} from "../plot/frame.js" */
/** @import {Figure} from "../plot/plotly.js" */
/** @import {Scene} from "../scene/format.js" */

const AXES = ["xaxis", "yaxis"];
// Plotly's own, across a plot.
const TICK_SPACING = 80;
// In em.
const SHORTEST_NAME = 3.5;

/** The names of an axis's bands, cut to their room. Where even that is too little, some are left out.
 * @param {Frame} frame @param {number} axis */
function fittedBands({ plane, view, scale, font, nameLines, nameRoom }, axis) {
  const { bands } = plane.along[axis];
  if (!bands) return {};
  const [lines, pitch] = [axis ? 1 : nameLines, Math.abs(scale[axis])];
  const every = Math.ceil(((axis ? 1.1 : SHORTEST_NAME) * font) / (lines * pitch));
  const room = axis ? nameRoom : lines * every * pitch - font / 2;
  const tickvals = bandsIn(bands, view[axis]).filter((band) => band % every === 0);
  const ticktext = tickvals.map(
    (band, at) => (at % lines ? " <br>" : "") + escapeText(fittedName(bands[band], font, room)),
  );
  return { tickvals, ticktext };
}

export class FigureView {
  #plot;
  #element;
  #axesElement;
  #sketch = Object.assign(document.createElement("canvas"), { className: "sketch" });
  /** Whether what is drawn now will soon be drawn over. */
  #isPassing = false;
  #isInSpace = false;
  /** The camera of the 3-D figure, as it is drawn. @type {Scene["camera"]} */
  #camera = null;
  // Each redraws only when what it is given has changed.
  #redraw = memoize((/** @type {Sources} */ sources, /** @type {unknown} */ _) =>
    this.#draw(sources),
  );
  #redrawAxes = memoize((/** @type {object} */ layout) =>
    drawFigure(this.#axesElement, { data: [], layout: structuredClone(layout) }),
  );

  /** @param {number} plot @param {HTMLElement} element @param {HTMLElement} axesElement */
  constructor(plot, element, axesElement) {
    this.#plot = plot;
    this.#element = element;
    this.#axesElement = axesElement;
    Object.assign(this.#sketch.style, { width: "100%", height: "100%" });
  }

  /** @param {Frame} frame @param {unknown} dots all that the look of the points depends on */
  update(frame, dots) {
    const { scene } = store;
    const channels = figureChannels(scene, answers, this.#plot);
    markStale(this.#element, channels);
    const { answer, isDraft } = answers.plots[this.#plot].map;
    const mapped = answer?.asked.scene;
    const isPanned = mapped?.points === scene.points && mapped.view !== scene.view;
    const isChanging = isDraft || isPanned || this.#sketch.isConnected;
    const isAwaited = isChanging && channels.some(({ pending }) => pending);
    this.#isPassing = store.isInGesture || isAwaited || !plotly();
    const sources = sourcesOf(scene, answers, this.#plot, frame);
    const look = frame.inSpace
      ? [dots, scene.query, scene.equalUnits]
      : [scene.classes, palette(), this.#isOuter()];
    this.#redraw(sources, [...look, Boolean(plotly())]);
    if (this.#sketch.isConnected && !this.#isPassing) this.#draw(sources);
    if (frame.inSpace && scene.camera !== this.#camera) {
      // Far quicker than drawing the points and surfaces again.
      plotly()?.relayout(this.#element, { "scene.camera": cameraOf(scene) });
      this.#camera = scene.camera;
    }
  }

  remove() {
    for (const part of [this.#element, this.#axesElement]) plotly()?.purge(part);
  }

  /** @param {Sources} sources */
  #draw(sources) {
    const { frame } = sources;
    if (frame.inSpace !== this.#isInSpace) plotly()?.purge(this.#element);
    this.#isInSpace = frame.inSpace;
    this.#camera = store.scene.camera;
    const figure = figureOf(store.scene, sources, palette());
    if (!frame.inSpace && plotly()) this.#drawAxesApart(figure.layout, sources);
    const isSketched = this.#isPassing && !frame.inSpace;
    this.#showSketch(isSketched);
    if (isSketched) sketch(this.#sketch, figure, frame, devicePixelRatio);
    else drawFigure(this.#element, figure, frame.inSpace);
  }

  /** In place of Plotly's drawing. @param {boolean} isShown */
  #showSketch(isShown) {
    if (isShown === this.#sketch.isConnected) return;
    this.#element.querySelector(".plot-container")?.toggleAttribute("hidden", isShown);
    if (isShown) this.#element.append(this.#sketch);
    else this.#sketch.remove();
  }

  /** Ticks and titles take over half of a redraw and seldom change.
   * @param {Figure["layout"]} layout is left without them @param {Sources} sources */
  #drawAxesApart(layout, { frame, names }) {
    const { xaxis, yaxis } = sharedAxes(layout, this.#isOuter(), frame);
    if (frame.isTiny) xaxis.title = yaxis.title = { text: "" };
    [xaxis, yaxis].slice(0, names.length).forEach((axis, at) => {
      Object.assign(axis, fittedBands(frame, at));
      const { text, font } = axis.title;
      if (!text) return;
      const fitted = (/** @type {string} */ name) => fittedName(name, font.size, frame.lengths[at]);
      const { shortTitle = names[at] } = frame.plane.along[at];
      const title = fitted(names[at]) === names[at] ? names[at] : fitted(shortTitle);
      axis.title = { ...axis.title, text: escapeText(title) };
    });
    // Plotly would turn long numbers on their side, into the title.
    const fitting = frame.lengths[0] / (frame.font * (tickWidth(frame.view[0]) + 1));
    const usual = clamp(frame.lengths[0] / TICK_SPACING, 4, MOST_TICKS - 1) + 1;
    if (fitting < usual) xaxis.nticks = Math.max(Math.floor(fitting), 1);
    xaxis.tickangle = 0;
    // A number at the end of an axis would run into the next plot's.
    if (store.scene.classifiers.length > 1) xaxis.ticklabeloverflow = "hide past domain";
    this.#redrawAxes({ ...layout, xaxis, yaxis });
    for (const name of AXES) layout[name] = { ...layout[name], visible: false };
  }

  /** Whether no plot is below it, and none to its left. */
  #isOuter() {
    const columns = Number(getComputedStyle(this.#element).getPropertyValue("--columns"));
    return [this.#plot + columns >= store.scene.classifiers.length, this.#plot % columns === 0];
  }
}
