// One plot: Plotly's figure below, and above it the canvas that takes the pointer.

import { rejectedShare } from "../client/costs.js";
import { byId, h, render } from "../lib/dom.js";
import { percent, wholePercent } from "../lib/numbers.js";
import { memoize, same } from "../lib/values.js";
import { paint } from "../plot/canvas.js";
import { Frame } from "../plot/frame.js";
import { landingMarks } from "../plot/plane-marks.js";
import { palette } from "../plot/styles.js";
import { planeFields } from "../scene/plane.js";
import { answers, setUi, store, ui } from "../state/state.js";
import { offers } from "../state/visible-controls.js";
import { handlesOf } from "../tools/handles.js";
import { inHand } from "../tools/tools.js";
import { answerElement, markStale } from "../widgets/answer.js";
import { iconButton } from "../widgets/widgets.js";
import { FigureView } from "./figure-view.js";
import { invitationLabel, runInvitation } from "./invitation.js";
import { listenToKeys } from "./keyboard.js";
import { layersOf } from "./layers.js";
import { isPlaying } from "./playing.js";
import { listenToPointer, takesFingers } from "./pointer.js";
import { RowCard } from "./row-card.js";
import { showTip } from "./tip.js";

/** @import {Scene} from "../scene/format.js" */

export class Plot {
  // It repaints only when what it is given has changed.
  #repaint = memoize(
    (/** @type {unknown} */ _, /** @type {Parameters<typeof paint>[3]} */ layers) => {
      paint(this.canvas, store.scene, this.frame, layers, palette(), devicePixelRatio);
      const written = [...layers.under, ...layers.over].filter(({ text }) => text);
      this.texts = written.map(({ text }) => String(text));
      this.textPixels = written.map(({ path }) => path[0]);
    },
  );
  /** What is written on the canvas. @type {string[]} */
  texts = [];
  /** And where. @type {number[][]} */
  textPixels = [];
  #figureView;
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
    this.#figureView = new FigureView(index, this.figure, part(".axes"));
    this.cursor = part(".cursor");
    this.tip = Object.assign(document.createElement("div"), { className: "tip", hidden: true });
    this.card = new RowCard(this);
    this.note = document.createElement("div");
    this.area.append(this.card.root, this.tip, this.note);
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
    markStale(this.canvas, [map, explain, model]);
    render(this.caption, scene.classifiers.length > 1 && this.#captionOf(scene));
    render(this.note, runInvitation(scene, this.index));

    const { points, labels, held, classes } = scene;
    const dots = [points, labels, held, classes, planeFields(scene), palette(), devicePixelRatio];
    const handles = inSpace ? [] : handlesOf(scene, this.index, frame);
    const isMoving = store.isInGesture || isPlaying();
    const layers = layersOf(scene, this.index, frame, palette(), {
      handles: [
        ...handles.flatMap(({ marks }) => marks ?? []),
        ...landingMarks(inHand, scene, frame),
      ],
      invitation: this.index === ui.plot ? invitationLabel(scene, frame, this.area) : [],
      isIntroduced: ui.hint && !ui.embedded && !isMoving && !store.canUndo && !store.canRedo,
      isMoving,
    });
    this.#repaint([frame, dots], { ...layers, settled: store.settled.points, inHand });
    showTip(this);
    this.card.show();
    this.#figureView.update(frame, dots);
  }

  remove() {
    this.#figureView.remove();
    // The invitation must outlast the plot that it is on.
    this.root.replaceWith(...this.root.querySelectorAll("#invitation"));
  }

  /** @param {Scene} scene */
  #captionOf(scene) {
    const name = answers.caption(scene, this.index);
    const { part, title } = answers.headline(scene);
    const channel = answers.channelOf(part, this.index);
    const errors = channel.answer?.data[part];
    const faithful = answers.planes.faithful(this.index);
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
        errors && [
          h("span", { title: `${title} error` }, `${percent(errors.error)} error`),
          scene.reject !== null && h("span", null, rejectedShare(scene, errors)),
        ],
      ),
      faithful !== undefined &&
        answerElement(
          "span.faithful",
          [answers.planes.judged[this.index]],
          `${wholePercent(faithful)} faithful`,
        ),
      offers("classifier") && iconButton("close", `Close the plot of ${name}`, close),
    ];
  }
}
