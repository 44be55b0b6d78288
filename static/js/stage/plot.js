// One plot: Plotly's figure below, and above it the canvas that takes the pointer.

import { byId, h, render } from "../lib/dom.js";
import { percent } from "../lib/numbers.js";
import { memoize, same } from "../lib/values.js";
import { cameraOf } from "../plot/camera.js";
import { paint } from "../plot/canvas.js";
import { figureChannels, figureOf, sourcesOf } from "../plot/figure.js";
import { Frame } from "../plot/frame.js";
import { drawFigure, plotly } from "../plot/plotly.js";
import { palette } from "../plot/styles.js";
import { answers, offers, setUi, store, ui } from "../state/state.js";
import { handlesOf } from "../tools/handles.js";
import { answerElement, markStale } from "../widgets/stale.js";
import { iconButton } from "../widgets/widgets.js";
import { invitationLabel } from "./invitation.js";
import { listenToKeys } from "./keyboard.js";
import { layersOf } from "./layers.js";
import { isPlaying } from "./playing.js";
import { listenToPointer, takesFingers } from "./pointer.js";
import { showTip } from "./tip.js";

/** @import {Scene} from "../scene/format.js" */

const AXES = ["xaxis", "yaxis"];
// As in plot.css.
const COLUMNS = 2;

export class Plot {
  // Each repaints only when what it is given has changed.
  #repaint = memoize(
    (/** @type {unknown} */ _, /** @type {Parameters<typeof paint>[3]} */ layers) => {
      paint(this.canvas, store.scene, this.frame, layers, palette(), devicePixelRatio);
      this.texts = [...layers.under, ...layers.over].flatMap(({ text }) => text ?? []);
    },
  );
  #redraw = memoize(
    (/** @type {ReturnType<typeof sourcesOf>} */ sources, /** @type {unknown} */ _) =>
      this.#drawFigure(sources),
  );
  #redrawAxes = memoize((/** @type {object} */ layout) =>
    drawFigure(this.axes, { data: [], layout: structuredClone(layout) }),
  );
  /** What is written on the canvas. @type {string[]} */
  texts = [];
  #drawnInSpace = false;
  /** The camera of the 3-D figure, as it is drawn. @type {Scene["camera"]} */
  #camera = null;
  #followView;

  /** @param {number} index */
  constructor(index) {
    this.index = index;
    const template = /** @type {HTMLTemplateElement} */ (byId("plot-template"));
    this.root = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
    const part = (/** @type {string} */ selector) =>
      /** @type {HTMLElement} */ (this.root.querySelector(selector));
    this.caption = part("figcaption");
    this.area = part(".area");
    this.figure = part(".figure");
    this.axes = part(".axes");
    this.cursor = part(".cursor");
    this.tip = Object.assign(document.createElement("div"), { className: "tip", hidden: true });
    this.area.append(this.tip);
    this.canvas = /** @type {HTMLCanvasElement} */ (part("canvas"));
    this.canvas.id = index ? `surface-${index + 1}` : "surface";
    this.frame = new Frame(store.scene, 0, 0);
    listenToPointer(this);
    this.#followView = listenToKeys(this);
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { scene } = store;
    const { inSpace } = frame;
    const before = this.frame;
    this.frame = frame;
    if (!same(before, frame)) this.#followView(before);
    const { l, r, t, b } = frame.margin;
    this.canvas.style.clipPath = `inset(${t}px ${r}px ${b}px ${l}px)`;
    this.root.classList.toggle("in-space", inSpace);
    this.root.classList.toggle("chosen", this.index === ui.plot);
    this.root.classList.toggle("takes-fingers", takesFingers(frame));
    const { map, explain, model } = answers.plots[this.index];
    markStale(this.figure, figureChannels(scene, answers, this.index));
    markStale(this.canvas, [map, explain, model]);
    render(this.caption, scene.classifiers.length > 1 && this.#captionOf(scene));

    const { points, labels, held, classes, slice, query } = scene;
    const dots = [points, labels, held, classes, slice, palette(), devicePixelRatio];
    const handles = inSpace ? [] : handlesOf(scene, this.index, frame);
    const isMoving = scene !== store.settled || isPlaying();
    const layers = layersOf(scene, this.index, frame, palette(), {
      handles: handles.flatMap(({ marks }) => marks ?? []),
      invitation: this.index === ui.plot ? invitationLabel(scene, frame, this.area) : [],
      isIntroduced: ui.hint && !ui.embedded && !isMoving && !store.canUndo && !store.canRedo,
      isMoving,
    });
    const ringed = inSpace ? [] : layers.ringed;
    this.#repaint([frame, dots], { ...layers, ringed, settled: store.settled.points });
    showTip(this);
    const also = inSpace ? [dots, query, scene.equalUnits] : [classes, palette(), this.#ownAxes()];
    if (!plotly()) return;
    this.#redraw(sourcesOf(scene, answers, this.index, frame), also);
    if (inSpace && scene.camera !== this.#camera) {
      // Far quicker than drawing the points and surfaces again.
      plotly()?.relayout(this.figure, { "scene.camera": cameraOf(scene) });
      this.#camera = scene.camera;
    }
  }

  remove() {
    for (const part of [this.figure, this.axes]) plotly()?.purge(part);
    // The invitation must outlast the plot that it is on.
    this.root.replaceWith(...this.root.querySelectorAll("#invitation"));
  }

  /** Whether it numbers each axis itself, or leaves that to the plot below it or to its left.
   * With one feature, each plot has heights of its own. */
  #ownAxes() {
    const { classifiers, axes } = store.scene;
    return [
      this.index + COLUMNS >= classifiers.length,
      this.index % COLUMNS === 0 || axes.length === 1,
    ];
  }

  /** @param {ReturnType<typeof sourcesOf>} sources */
  #drawFigure(sources) {
    const { inSpace } = sources.frame;
    if (inSpace !== this.#drawnInSpace) plotly()?.purge(this.figure);
    this.#drawnInSpace = inSpace;
    this.#camera = store.scene.camera;
    const { data, layout } = figureOf(store.scene, sources, palette());
    if (!inSpace) {
      // Ticks and titles take over half of a redraw and seldom change, so they are drawn apart.
      const [xaxis, yaxis] = this.#ownAxes().map((isOwn, at) => ({
        ...layout[AXES[at]],
        ...((!isOwn || sources.frame.isTiny) && { title: { text: "" } }),
        // A number at the end of an axis would run into the next plot's.
        ...(store.scene.classifiers.length > 1 && !at && { ticklabeloverflow: "hide past domain" }),
        ...(!isOwn && { showticklabels: false, ticks: "" }),
      }));
      this.#redrawAxes({ ...layout, xaxis, yaxis });
      for (const name of AXES) layout[name] = { ...layout[name], visible: false };
    }
    drawFigure(this.figure, { data, layout }, inSpace);
  }

  /** @param {Scene} scene */
  #captionOf(scene) {
    const name = answers.caption(scene, this.index);
    const { part, title } = answers.headline(scene);
    const channel = answers.channelOf(part, this.index);
    const errors = channel.answer?.data[part];
    const close = () =>
      store.set({ classifiers: store.scene.classifiers.toSpliced(this.index, 1) });
    return [
      h(
        "button.plot-name",
        {
          "aria-pressed": this.index === ui.plot,
          onclick: () => setUi({ plot: this.index }),
        },
        `${this.index + 1}. ${name}`,
      ),
      answerElement(
        "span.soft",
        [channel],
        h("span", { title: `${title} error` }, errors && percent(errors.error)),
      ),
      offers("classifier") && iconButton("close", `Close the plot of ${name}`, close),
    ];
  }
}
