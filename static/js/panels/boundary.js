// Under the plot: the classes on each side of the user's own boundary, and its errors beside the
// classifier's.

import { h } from "../lib/dom.js";
import { capitalised } from "../lib/words.js";
import { onAxesOf } from "../scene/axes.js";
import { boundaryOf, flipped, withLineChanged, withLines } from "../scene/boundary.js";
import { choiceOf } from "../scene/gallery.js";
import { axesOf, dimensionsOf, planeOf } from "../scene/plane.js";
import { training } from "../scene/training.js";
import { hasTrial } from "../scene/trial.js";
import { answers, setUi, store, ui } from "../state/state.js";
import { offers } from "../state/visible-controls.js";
import { TOOLS } from "../tools/tools.js";
import { answerElement, refusalOf } from "../widgets/answer.js";
import { table } from "../widgets/tables.js";
import { button, classChoices, hint, iconButton, menu } from "../widgets/widgets.js";
import { formatMeasure, measuresOf } from "./counted-parts.js";

/** @import {Outcomes} from "../client/answer-types.js" */
/** @import {Boundary, Scene} from "../scene/format.js" */

/** @param {Scene} scene */
const hasBoundaryTool = (scene) =>
  offers(`tools:${ui.tool}`) && TOOLS[ui.tool].drawsBoundary && dimensionsOf(scene) < 3;

/** It is there as soon as a tool is chosen, so that the plot keeps its size during a stroke.
 * @param {Scene} scene */
export const hasBoundaryBar = (scene) =>
  Boolean(scene.boundary || hasTrial(scene) || hasBoundaryTool(scene));

/** @param {Scene} scene */
export function boundaryBar(scene) {
  if (!hasBoundaryBar(scene)) return null;
  const [boundary, isDrawing] = [boundaryOf(scene), hasBoundaryTool(scene)];
  const close = () => {
    store.set({ boundary: null, trial: null, trialIndex: null });
    if (isDrawing && offers("tools:add")) setUi({ tool: "add" });
  };
  const isOnPlot = boundary || hasTrial(scene);
  return [
    h(
      "div.side-classes",
      null,
      h("strong", null, "Your boundary"),
      boundary ? sides(scene, boundary) : !isOnPlot && whereabouts(scene),
    ),
    isOnPlot && scores(scene),
    iconButton("clear", "Remove your boundary", close),
  ];
}

/** @param {Scene} scene */
function whereabouts(scene) {
  const { boundary } = scene;
  if (!boundary) {
    const isLoop = ui.tool === "curve" && ", or round a group of points";
    return hint(
      dimensionsOf(scene) === 1
        ? "Place a threshold on the plot."
        : ["Drag across the plot", isLoop, "."],
    );
  }
  const show = () => store.commit(onAxesOf(store.scene, boundary));
  return hint(
    `It was drawn on ${boundary.plane ? "another plane" : planeOf({ ...scene, plane: null, ...axesOf(boundary) }).titles.join(" and ")}. `,
    button("Show it", show, { class: "link inline" }),
  );
}

/** @param {Scene} scene @param {Boundary} boundary */
function sides(scene, boundary) {
  const { lines, rest } = boundary;
  const set = (/** @type {Boundary | null} */ changed) => store.set({ boundary: changed });
  /** @param {string} name @param {number} label @param {(label: number) => void} use */
  const classMenu = (name, label, use) =>
    menu(name, label, classChoices(scene), (chosen) => use(Number(chosen)));
  /** @param {string} name @param {number} at */
  const lineMenu = (name, at) =>
    classMenu(name, lines[at].label, (label) =>
      store.commit(withLineChanged(store.scene, at, { label })),
    );
  const restMenu = (/** @type {string} */ name) =>
    classMenu(name, rest, (label) => set({ ...boundary, rest: label }));
  if (lines.length === 1) {
    const swap = () =>
      set({ ...boundary, lines: [{ ...lines[0], label: rest }], rest: lines[0].label });
    return h(
      "div.row",
      { key: "one" },
      restMenu("Class on one side"),
      iconButton("swap", "Swap the sides", swap),
      lineMenu("Class on the other side", 0),
    );
  }
  const chips = lines.map((line, at) =>
    h(
      "div.row.line",
      null,
      lineMenu(`Class of line ${at + 1}`, at),
      dimensionsOf(boundary) > 1 &&
        iconButton("swap", `Take the other side of line ${at + 1}`, () =>
          set({ ...boundary, lines: lines.with(at, flipped(line)) }),
        ),
      iconButton("close", `Remove line ${at + 1}`, () =>
        set(withLines(boundary, lines.toSpliced(at, 1))),
      ),
    ),
  );
  return h(
    "div.row",
    { key: "many" },
    chips,
    h("span.soft", null, "else"),
    restMenu("Class of the rest"),
  );
}

/** @param {Scene} scene */
function scores(scene) {
  const { evaluate } = answers.plots[ui.plot];
  const [yours, its] = [answers.trial.answer?.data, evaluate.answer?.data];
  const { refusal } = answers.trial;
  if (refusal) {
    const lacksClass = /^trial\..*(label|labels|rest)$/.test(refusal.field);
    const why = lacksClass
      ? hint("One of its classes has no training points yet.")
      : refusalOf(answers.trial);
    return h("div.scores", null, why);
  }
  const { indices, test } = training(scene);
  /** @type {[string, string, unknown, (Outcomes | null | undefined)[]][]} */
  const all = [
    ["training", "Training", indices.length, [yours?.trial_training, its?.training]],
    ["test", "Held out", test.points.length, [yours?.trial_test, its?.test]],
    ["theoretical", "By integration", yours?.trial, [yours?.trial, its?.theoretical]],
  ];
  const columns = all.filter(([, , applies]) => applies);
  const measures = measuresOf(scene);
  const missing = scene.hide.errors ? "?" : "…";
  const rows = ["Yours", choiceOf(scene.classifiers[ui.plot]).title].map((name, row) => [
    name,
    ...columns.map(([part, , , outcomes]) => {
      const found = outcomes[row];
      if (!found) return missing;
      const [error, ...others] = measures.map((one) => formatMeasure(found, one, part));
      return [error, others.map((text) => h("span.soft", null, ` · ${text}`))];
    }),
  ]);
  const headings = [capitalised(measures.join(" · ")), ...columns.map(([, title]) => title)];
  return answerElement(
    "div.scores",
    [answers.trial, evaluate],
    columns.length > 0 && table("Your boundary's errors", headings, rows),
  );
}
