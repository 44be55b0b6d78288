// What the plot shows beside its regions, and how closely.

import { learns } from "../client/validation.js";
import { showExport } from "../dialogs/export.js";
import { h } from "../lib/dom.js";
import { percent } from "../lib/numbers.js";
import { specOf } from "../scene/classifiers.js";
import { canDrawDirections } from "../scene/directions.js";
import { HIDEABLE } from "../scene/format.js";
import { dimensionsOf, isTilted } from "../scene/plane.js";
import { isUnrevealed } from "../scene/slide.js";
import { knowsTruth } from "../scene/training.js";
import { plots } from "../stage/plots.js";
import { answers, setHidden, store, ui } from "../state/state.js";
import { hasPanel, offers } from "../state/visible-controls.js";
import { fit, ZOOM_STEP, zoomBy } from "../tools/viewing.js";
import { answerElement } from "../widgets/answer.js";
import { dropdown, menuItem } from "../widgets/dropdown.js";
import { button, checkbox, icon, iconButton } from "../widgets/widgets.js";
import { refitSamples } from "./validation.js";

/** @import {Scene} from "../scene/format.js" */

/** @param {Scene} scene */
export const viewMenu = (scene) =>
  dropdown("View", [icon("eye"), h("span", null, "View")], () => [
    hasPanel("switches") && dimensionsOf(scene) < 3 && [switches(scene), h("hr")],
    hasPanel("switches") && !isUnrevealed(scene) && [hiding(scene), h("hr")],
    h(
      "div.row.zoom",
      null,
      h("span", null, "Zoom"),
      iconButton("minus", "Zoom out", () => zoomBy(plots[0].frame, 1 / ZOOM_STEP)),
      iconButton("plus", "Zoom in", () => zoomBy(plots[0].frame, ZOOM_STEP)),
      iconButton("fit", "Fit the view to the data", fit),
    ),
    ui.embedded && [h("hr"), menuItem("Export", showExport, { icon: "save" })],
  ]);

/** @param {Scene} scene */
const hiding = ({ hide }) =>
  h(
    "div.row.hiding",
    null,
    h("span", null, "Hide"),
    HIDEABLE.map((thing) =>
      button(thing, () => setHidden([thing], !hide[thing]), {
        "aria-label": `Hide the ${thing}`,
        "aria-pressed": hide[thing],
      }),
    ),
  );

let hasHadDirections = false;

/** @param {Scene} scene */
export function switches(scene) {
  hasHadDirections ||= scene.show.pca || scene.show.fisher;
  const specs = scene.classifiers.map(specOf);
  const overlays = specs.flatMap((spec) =>
    spec.from_truth ? "The true distributions" : (spec.overlays[dimensionsOf(scene) - 1] ?? []),
  );
  const { disagreement } = answers;
  const share = disagreement.answer?.data.share;
  /** @param {string} name @param {string} label @param {import("../lib/dom.js").Child} meaning */
  const toggle = (name, label, meaning) =>
    offers(`switches:${name}`) &&
    checkbox(h("span", null, label, h("small", null, meaning)), scene.show[name], (on) =>
      store.set({ show: { ...scene.show, [name]: on } }),
    );
  return [
    specs.some((spec) => spec.posteriors) &&
      toggle("confidence", "Confidence", "Paler where the classifier is less sure"),
    toggle("misclassified", "Misclassified", "A ring round each point that it gets wrong"),
    knowsTruth(scene) && toggle("bayes", "Bayes boundary", "The best boundary there is, dashed"),
    overlays.length > 0 &&
      !isTilted(scene) &&
      toggle("model", "Model", [...new Set(overlays)].join(". ")),
    scene.classifiers.some(learns) &&
      toggle("refits", "Refits", [
        `The boundaries that it learns from ${refitSamples(scene)}`,
        answers.validation.refits.some((one) => one.pending && !one.recent) && ". Working…",
      ]),
    specs.length > 1 &&
      toggle("disagreement", "Disagreement", [
        "Hatched where the plots differ",
        share !== undefined &&
          answerElement("span", [disagreement], `: ${percent(share)} of the view`),
      ]),
    // They are for teaching, so only a deck has them, and a scene that came from one.
    canDrawDirections(scene) &&
      (scene.deck || hasHadDirections) && [
        toggle("pca", "Principal components", "The directions in which the points spread"),
        toggle("fisher", "Fisher's direction", "The one that best parts the classifier's labels"),
      ],
    toggle("grid", "Gridlines", "For reading values off the plot"),
  ];
}
