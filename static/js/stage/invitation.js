// The line on the chosen plot that says how to begin.

import { canFit, waitsForRun } from "../client/requests.js";
import { byId, h } from "../lib/dom.js";
import { shortName, widthOf } from "../plot/labels.js";
import { whyNoEngine } from "../pyodide/your-code.js";
import { specOf } from "../scene/classifiers.js";
import { dimensionsOf } from "../scene/plane.js";
import { whyNoTruth } from "../scene/truth.js";
import { runShownCode } from "../state/code.js";
import { setUi, ui } from "../state/state.js";
import { offers } from "../state/visible-controls.js";
import { button, tapOrClick } from "../widgets/widgets.js";

/** @import {Scene} from "../scene/format.js" */

// As in plot.css.
const TYPE = { font: 13, weight: 500 };
const [PADDING, LINE] = [[13, 4], 19];
const EDGE = 8;

const narrow = matchMedia("(width < 700px)");

/** @param {Scene} scene */
export function invitation(scene) {
  const classifier = scene.classifiers[ui.plot];
  if (waitsForRun(classifier)) return null;
  if (specOf(classifier).from_truth && !canFit(scene, classifier)) {
    return (
      whyNoTruth(scene) ?? "Bayes needs the true distributions: type them in under Classifier."
    );
  }
  const isAdding = offers("tools:add") && ui.tool === "add" && dimensionsOf(scene) < 3;
  const verb = tapOrClick();
  // Compared plots have no room to spare, and whoever compares has started.
  const isWanted = !canFit(scene, classifier) || (ui.hint && scene.classifiers.length === 1);
  const whose = narrow.matches ? "" : ` of class ${shortName(scene.classes[ui.label].name)}`;
  return isAdding && isWanted && `${verb} to add a point${whose}`;
}

/** On any plot whose code has not been run. @param {Scene} scene @param {number} plot */
export function runInvitation(scene, plot) {
  const runPlot = () => {
    setUi({ plot });
    runShownCode();
  };
  return (
    waitsForRun(scene.classifiers[plot]) &&
    !whyNoEngine() &&
    h(
      "p.row.code-waits",
      null,
      "Not running",
      button("Run", runPlot, { class: "primary", "aria-label": `Run plot ${plot + 1}` }),
    )
  );
}

/** It is placed as a label is, along the top or the bottom, so that it covers none.
 * @param {Scene} scene @param {import("../plot/frame.js").Frame} frame @param {Element} area
 * @returns {import("../plot/labels.js").Label[]} */
export function invitationLabel(scene, frame, area) {
  const text = invitation(scene);
  if (!text) return [];
  const length = Math.ceil(widthOf(text, TYPE)) + 2;
  const inner = Math.min(length, frame.lengths[0] - 2 * (EDGE + PADDING[0]));
  const lines = inner < length ? Math.ceil((1.15 * length) / inner) : 1;
  const sides = [inner + 2 * PADDING[0], lines * LINE + 2 * PADDING[1]];
  const slack = (frame.lengths[0] - sides[0]) / 2 - EDGE;
  const floor = frame.dimensions === 1 ? frame.rugTop : frame.bottom;
  const reach = sides[1] / 2 + EDGE;
  const spots = [frame.top + reach, floor - reach, frame.top + 3 * reach, frame.centre[1]].flatMap(
    (y) => [0, 0.5, -0.5, 1, -1].map((share) => [frame.centre[0] + share * slack, y]),
  );
  const element = byId("invitation");
  if (element.parentNode !== area) area.append(element);
  const { style } = element;
  style.visibility = "hidden";
  const marks = (/** @type {{corner: number[]}} */ { corner }) => {
    const [left, top, width] = [...corner, sides[0]].map((pixels) => `${Math.round(pixels)}px`);
    Object.assign(style, { left, top, width, visibility: "" });
    return [];
  };
  // Where there are curves to see, it is left out rather than cover one.
  const isSpare = frame.dimensions === 1 && canFit(scene, scene.classifiers[ui.plot]);
  return [{ sides, spots, gaps: [0], marks, mostCover: isSpare ? 0 : Infinity }];
}
