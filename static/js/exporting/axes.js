// The frame round a flat plot or a chart, with its ticks and titles.

import { formatNumber } from "../lib/numbers.js";
import { range } from "../lib/values.js";
import { rectangle } from "../plot/shapes.js";
import { LIGHT } from "../plot/styles.js";
import { multiplesOf, roundStep } from "../plot/ticks.js";
import { line } from "./svg.js";
import {
  block,
  boxAround,
  centred,
  fromPlotly,
  isClear,
  PLAIN,
  SOFT,
  upright,
  written,
} from "./text.js";

/** @import {Trace} from "../plot/plotly.js" */
/** @import {Block, Box} from "./text.js" */
/** `share` is how far along its axis it is. @typedef {{share: number, words: Block}} Tick */

const TICK = 4;
const GAP = 3;
const TICK_SPACING = { across: 64, up: 38 };
const ROW = 15;
const RULE = "#8a93a3";

/** At round values, about `count` of them at most, unless the axis has its own.
 * @param {Trace} axis as Plotly takes it, and perhaps with a `leastStep`
 * @param {number} count @returns {Tick[]} */
export function ticksOf(
  { range: [low, high], tickvals, ticktext, tickformat, leastStep = 0 },
  count,
) {
  const roughStep = Math.max((high - low) / Math.max(count, 3), leastStep);
  /** @type {number[]} */
  const values = tickvals ?? multiplesOf(roundStep(0.8 * roughStep), low, high);
  const times = tickformat?.endsWith("%") ? 100 : 1;
  // As many digits as tell any two apart, and none that rounding has made.
  const digits = 3 + Math.ceil(Math.log10(Math.max(-low, high) / (high - low) + 1));
  return values
    .map((value, at) => {
      const number = formatNumber(times * value, digits) + (times > 1 ? "%" : "");
      const words = block(ticktext ? fromPlotly(ticktext[at]) : number, SOFT);
      return { share: (value - low) / (high - low), words };
    })
    .filter(({ share }) => share > -1e-9 && share < 1 + 1e-9);
}

/** Each on the first of `rows` rows where it is clear of those before. The rest are left out.
 * @param {Tick[]} ticks @param {(tick: Tick, row: number) => number[]} middleOf */
function spaced(ticks, middleOf, rows = 1) {
  /** @type {Box[]} */
  const taken = [];
  return ticks.flatMap((tick) => {
    const boxAt = (/** @type {number} */ row) => boxAround(tick.words, middleOf(tick, row));
    const row = range(rows).find((one) => isClear(boxAt(one), taken, 2 * GAP));
    if (row === undefined) return [];
    taken.push(boxAt(row));
    return [{ ...tick, middle: middleOf(tick, row), box: boxAt(row) }];
  });
}

/** The room that they take round an area whose top left corner is the origin, and their drawing.
 * @param {{xaxis: Trace, yaxis: Trace}} axes @param {number} width @param {number} height */
export function axesAround({ xaxis, yaxis }, width, height) {
  const across = spaced(
    ticksOf(xaxis, width / TICK_SPACING.across),
    ({ share }, row) => [share * width, height + TICK + GAP + 1 + (row + 0.5) * ROW],
    // A name cannot be told from its neighbours, as a number can.
    xaxis.ticktext ? 3 : 1,
  );
  const up = spaced(ticksOf(yaxis, height / TICK_SPACING.up), ({ share, words }) => [
    -TICK - GAP - words.width / 2,
    (1 - share) * height,
  ]);
  const [xLabels, yLabels] = [
    xaxis.showticklabels === false ? [] : across,
    yaxis.showticklabels === false ? [] : up,
  ];
  const xTitle = block(fromPlotly(xaxis.title.text), PLAIN, width);
  const yTitle = block(fromPlotly(yaxis.title.text), PLAIN, height);
  const below = Math.max(height, ...xLabels.map(({ box }) => box[3])) + 1;
  const beside =
    -Math.max(0, ...yLabels.map(({ words }) => words.width + TICK + GAP)) - GAP - yTitle.height;
  const [xs, ys] = [across.map(({ middle }) => middle[0]), up.map(({ middle }) => middle[1])];
  /** @param {number} x @param {number} y @param {number[]} step */
  const stroke = (x, y, [right, down], colour = RULE) =>
    line(
      [0, 1].map((end) => [x + end * right, y + end * down]),
      colour,
      0.8,
    );
  const zero = (yaxis.range[1] / (yaxis.range[1] - yaxis.range[0])) * height;
  return {
    left: -Math.min(beside, ...xLabels.map(({ box }) => box[0])),
    right: Math.max(width + 1, ...xLabels.map(({ box }) => box[2])) - width,
    bottom: below + xTitle.height - height,
    under: [
      xaxis.showgrid && xs.map((x) => stroke(x, 0, [0, height], LIGHT.rule)),
      yaxis.showgrid && ys.map((y) => stroke(0, y, [width, 0], LIGHT.rule)),
      yaxis.zeroline && stroke(0, zero, [width, 0], LIGHT.rule),
    ],
    over: [
      line(rectangle([0, 0], [width, height]), RULE, 0.8, { class: "frame" }),
      xs.map((x) => stroke(x, height, [0, TICK])),
      ys.map((y) => stroke(0, y, [-TICK, 0])),
      [...xLabels, ...yLabels].map(({ words, middle }) =>
        centred(words, middle, { class: "tick" }),
      ),
      written(xTitle, [width / 2, below], "middle"),
      upright(yTitle, [beside, height / 2]),
    ],
  };
}

/** @param {{xaxis: Trace, yaxis: Trace}} axes @param {number} width @param {number} height
 * @returns {import("./traces.js").PixelOf} */
export function pixelsWithin({ xaxis, yaxis }, width, height) {
  const [[left, right], [bottom, top]] = [xaxis.range, yaxis.range];
  return ([x, y]) => [(width * (x - left)) / (right - left), (height * (top - y)) / (top - bottom)];
}
