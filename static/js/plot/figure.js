// Gathers the answers that one plot shows, and has them drawn for its number of axes.

import { dimensionsOf, modelFeatures, planeOf } from "../scene/plane.js";
import { hasTrial, ruleInView, trialRule } from "../scene/trial.js";
import { lettering1d } from "./labels-1d.js";
import { lettering2d } from "./labels-2d.js";
import { baseLayout } from "./plotly.js";
import { faded } from "./styles.js";
import { drawing1d } from "./traces-1d.js";
import { drawing2d } from "./traces-2d.js";
import { drawing3d, lettering3d } from "./traces-3d.js";

/** @import {Answers} from "../client/answers.js" */
/** @import {Scene} from "../scene/format.js" */
/** @import {Frame} from "./frame.js" */
/** @import {Figure, Trace} from "./plotly.js" */
/** @import {Palette} from "./styles.js" */
/** @typedef {ReturnType<typeof sourcesOf>} Sources */
/** @typedef {{data: Trace[], xaxis: Trace, yaxis: Trace}} Drawing */

const SLIM_LINES = 0.85;

/** All that a flat figure depends on. The points are not among it: the canvas draws those.
 * @param {Scene} scene @param {Answers} answers @param {number} plot @param {Frame} frame */
export function sourcesOf(scene, answers, plot, frame) {
  const { plots, trial, bayesMap, disagreement } = answers;
  const map = plots[plot].map.answer;
  // Along a slice, the areas under the curves are not the errors of the model.
  const intervals = modelFeatures(scene).length === 1 ? map?.data.intervals : undefined;
  const tried = plot === answers.chosenPlot ? trialRule(scene, answers.wholeRule(plot)) : null;
  // They are not asked for in a drag, so they go, and the regions need not fade for them.
  const errors = intervals && (tried ? trial : plots[plot].evaluate).recent?.data;
  const integrated = tried ? errors?.trial : errors?.theoretical;
  return {
    names: planeOf(scene).titles,
    frame,
    grid: scene.show.grid,
    map,
    refits: answers.validation.refits[plot].recent?.data.refits,
    bayes: bayesMap.answer?.data,
    disagreement: disagreement.answer?.data,
    // It gives the error areas.
    rule: scene.hide.errors ? undefined : (tried ?? (intervals && ruleInView(intervals))),
    outcomes: errors && integrated && { classes: errors.classes, ...integrated },
  };
}

/** The channels whose answers are in a plot's figure.
 * @param {Scene} scene @param {Answers} answers @param {number} plot */
export const figureChannels = (scene, answers, plot) => [
  ...[answers.plots[plot].map, answers.bayesMap, answers.disagreement],
  // A trial moves one threshold of the rule that this gives.
  ...(hasTrial(scene) && plot === answers.chosenPlot ? [answers.plots[plot].evaluate] : []),
  // Refits that are late are taken away, and must not fade the regions.
  ...[answers.validation.refits[plot]].filter(({ recent }) => recent),
];

/** @param {Sources} sources @param {Palette} colours */
export function flatDrawing(sources, colours) {
  const drawing = (sources.names.length === 1 ? drawing1d : drawing2d)(sources, colours);
  const { size, isSlim } = sources.frame;
  for (const { line } of drawing.data) if (line) line.width *= isSlim ? SLIM_LINES : size;
  const grid = { showgrid: sources.grid, gridcolor: faded(colours.ink, 0.11) };
  return { ...drawing, xaxis: { ...drawing.xaxis, ...grid }, yaxis: { ...drawing.yaxis, ...grid } };
}

/** Compared plots leave an axis's numbers and title to the plot below or to the left. With one
 * feature, each has heights of its own.
 * @param {Trace} axes @param {boolean[]} isOuter whether none is below it, and none to its left
 * @param {Frame} frame */
export function sharedAxes({ xaxis, yaxis }, [isLowest, isLeftmost], frame) {
  const bare = { title: { text: "" }, showticklabels: false, ticks: "" };
  return {
    xaxis: { ...xaxis, ...(!isLowest && bare) },
    yaxis: { ...yaxis, ...(!isLeftmost && frame.dimensions > 1 && bare) },
  };
}

/** @param {Sources} sources @param {Palette} colours */
export const letteringOf = (sources, colours) =>
  [lettering1d, lettering2d, lettering3d][sources.names.length - 1](sources, colours);

/** @param {Scene} scene @param {Sources} sources @param {Palette} colours @returns {Figure} */
export function figureOf(scene, sources, colours) {
  const inSpace = dimensionsOf(scene) === 3;
  const { data, ...layout } = inSpace
    ? drawing3d(scene, sources, colours)
    : flatDrawing(sources, colours);
  return {
    data,
    layout: { ...baseLayout(sources.frame, sources.frame.margin, colours), ...layout },
  };
}
