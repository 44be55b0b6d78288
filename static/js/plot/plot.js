// One plot: Plotly's figure below, and above it the canvas that takes the pointer.

import { describe } from "../classifiers/kinds.js";
import { byId, h, render } from "../lib/dom.js";
import { percent } from "../lib/numbers.js";
import { remembering } from "../lib/values.js";
import { icon } from "../panels/widgets.js";
import { answers } from "../server/answers.js";
import { delay } from "../server/api.js";
import { changed, offers, setUi, store, ui } from "../state.js";
import { handlesOf } from "../tools/handles.js";
import { listenToKeys } from "../tools/keyboard.js";
import { listenToPointer } from "../tools/pointer.js";
import { paint } from "./canvas.js";
import { misclassifiedIn } from "./dots.js";
import { figureOf, sourcesOf } from "./figure.js";
import { Frame } from "./frame.js";
import { marksOver, marksUnder } from "./marks.js";
import { drawFigure, plotly } from "./plotly.js";
import { camera, lookFrom } from "./space.js";
import { penOf } from "./stamps.js";
import { palette } from "./styles.js";

/** @import {Scene} from "../scene/format.js" */

export class Plot {
  // Each repaints only when what it is given has changed.
  #repaint = remembering(
    (/** @type {unknown} */ _, /** @type {Parameters<typeof paint>[3] | null} */ layers) =>
      layers
        ? paint(this.canvas, store.scene, this.frame, layers, palette(), devicePixelRatio)
        : penOf(this.canvas).reset(),
  );
  #redraw = remembering(
    (/** @type {ReturnType<typeof sourcesOf>} */ sources, /** @type {unknown} */ _) =>
      this.#drawFigure(sources),
  );
  #redrawAxes = remembering((/** @type {object} */ layout) =>
    drawFigure(this.axes, { data: [], layout: structuredClone(layout) }),
  );
  #turns = false;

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
    this.canvas = /** @type {HTMLCanvasElement} */ (part("canvas"));
    this.canvas.id = index ? `surface-${index + 1}` : "surface";
    this.frame = new Frame(store.scene, 0, 0);
    listenToPointer(this);
    listenToKeys(this);
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { scene } = store;
    const inSpace = scene.axes.length === 3;
    this.frame = frame;
    this.root.classList.toggle("in-space", inSpace);
    this.root.classList.toggle("chosen", this.index === ui.plot);
    this.root.classList.toggle("stale", Boolean(delay()) && answers[this.index].map.pending);
    render(this.caption, scene.classifiers.length > 1 && this.#captionOf(scene));

    const { points, labels, held, classes, slice, query } = scene;
    const dots = [points, labels, held, classes, slice, palette(), devicePixelRatio];
    if (inSpace) this.#repaint(null, null);
    else {
      const handles = handlesOf(scene, this.index, frame).flatMap(({ marks }) => marks ?? []);
      this.#repaint([frame, dots], {
        under: marksUnder(scene, this.index, frame),
        over: [...handles, ...marksOver(scene, frame)],
        ringed: misclassifiedIn(scene, this.index),
      });
    }
    const also = inSpace ? [dots, query, camera.eye, scene.equalUnits] : [classes, palette()];
    if (plotly()) this.#redraw(sourcesOf(scene, this.index, frame), also);
  }

  remove() {
    for (const part of [this.figure, this.axes]) plotly()?.purge(part);
    this.root.remove();
  }

  /** @param {ReturnType<typeof sourcesOf>} sources */
  #drawFigure(sources) {
    const inSpace = sources.names.length === 3;
    const switches = inSpace !== this.#turns;
    this.#turns = inSpace;
    if (switches) plotly()?.purge(this.figure);
    const { data, layout } = figureOf(store.scene, sources, palette());
    if (!inSpace) {
      // Ticks and titles take over half of a redraw and seldom change, so they are drawn apart.
      this.#redrawAxes({ ...layout, annotations: [] });
      for (const name of ["xaxis", "yaxis"]) layout[name] = { ...layout[name], visible: false };
    }
    drawFigure(this.figure, { data, layout }, inSpace);
    if (!switches || !inSpace) return;
    Reflect.get(this.figure, "on")("plotly_relayout", (/** @type {any} */ change) => {
      if (!change["scene.camera"]) return;
      lookFrom(change["scene.camera"].eye);
      changed();
    });
  }

  /** @param {Scene} scene */
  #captionOf(scene) {
    const name = describe(scene, scene.classifiers[this.index]);
    const errors = answers[this.index].evaluate.answer?.data.leave_one_out;
    const close = () =>
      store.set({ classifiers: store.scene.classifiers.toSpliced(this.index, 1) });
    return [
      h(
        "button.plot-name",
        { "aria-pressed": this.index === ui.plot, onclick: () => setUi({ plot: this.index }) },
        `${this.index + 1}. ${name}`,
      ),
      h("span.soft", { title: "Leave-one-out error" }, errors && percent(errors.error)),
      offers("classifier") &&
        h(
          "button.icon",
          { "aria-label": `Close the plot of ${name}`, onclick: close },
          icon("close"),
        ),
    ];
  }
}
