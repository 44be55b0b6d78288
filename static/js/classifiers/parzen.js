// Parzen windows: each class's density at the test point, and each point's share of it.

import { perClass } from "../client/class-order.js";
import { h } from "../lib/dom.js";
import { formula, fraction, inline, m, power, root } from "../lib/math.js";
import { counted, percent } from "../lib/numbers.js";
import { range, sum } from "../lib/values.js";
import { rectangle } from "../plot/shapes.js";
import { styleOf } from "../plot/styles.js";
import { sameAxes, showsAll } from "../scene/plane.js";
import { training } from "../scene/training.js";
import { offers } from "../state/visible-controls.js";
import { scrolling, table } from "../widgets/tables.js";
import { term } from "../widgets/term.js";
import { classTag, hint, section } from "../widgets/widgets.js";
import { pairTable } from "./columns.js";
import { inputsAlong, inputsOf } from "./inputs.js";
import { pointNamer, termLines } from "./kernel-terms.js";
import { exponential, exponentialCell } from "./logarithms.js";
import { vector } from "./weighted-sums.js";

/** @import {Explained, Modelled} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Frame} from "../plot/frame.js" */
/** @import {Mark} from "../plot/shapes.js" */
/** @typedef {{index: number, label: string, u: number, window: number, share: number}} Share */
/**
 * What is not finite arrives as null.
 * @typedef {{widths: number[], volume: number | null, log_volume: number}} Size
 * @typedef {Record<"window_sums" | "log_window_sums" | "densities" | "log_densities",
 *   (number | null)[]>} Densities
 * @typedef {{kernel: string, width: number, standardize: boolean}} Options
 * @typedef {Explained<Size & Densities & {counts: number[], reached: number, shares: Share[],
 *   by_column: import("./columns.js").ByColumn<number | null> | null}, Options>} Why
 * @typedef {Modelled<Size & {width: number, held: number | null}, Options>} Model
 */

const MOST_WRITTEN_OUT = 6;
const MOST_WIDTHS = 13;
const MOST_IN_BOX = 60;
const PROFILE_ABOVE_RUG = 16;
const SQUARE = rectangle([-1, -1], [2, 2]);
const STEP = [
  [-0.5, 0],
  [-0.5, 1],
  [0.5, 1],
  [0.5, 0],
];
const BELL = range(81).map((step) => [step / 10 - 4, Math.exp(-((step / 10 - 4) ** 2) / 2)]);
const CIRCLE = range(73).map((step) => [Math.cos, Math.sin].map((f) => f((step * Math.PI) / 36)));

const isBox = (/** @type {Why | Model} */ data) => data.classifier.kernel === "box";

/** The estimate, its window and that window's volume. @param {Answer<Why | Model>} answer */
function definitions(answer) {
  const [{ data }, inputs] = [answer, inputsOf(answer)];
  const { width } = data.classifier;
  const has = (/** @type {string} */ kind) => inputs.some((one) => one.kind === kind);
  const standardize = data.classifier.standardize && has("number");
  const isShort = !has("category") && inputs.length <= MOST_WIDTHS;
  const factor = (/** @type {number} */ length) =>
    isBox(data) ? m`${length}` : m`(${root(m`2π`)} × ${length})`;
  const features = data.widths.length;
  const factors = standardize
    ? data.widths.map((one, at) => m`${at ? "×" : ""} ${factor(one)}`)
    : [features > 1 ? power(factor(width), m`${features}`) : factor(width)];
  const isPlain = (features === 1 && isBox(data)) || factors.length > MOST_WRITTEN_OUT;
  return scrolling(
    "The estimate of a density",
    formula(m`p(x|ωᵢ) = ${fraction(m`∑ φ(uⱼ)`, m`nᵢ V`)},`, m`uⱼ = ${fraction(m`x − xⱼ`, m`h`)}`),
    isBox(data)
      ? hint(
          inline(m`φ(u)`),
          " is 1 if every entry of ",
          inline(m`u`),
          " is less than ½ in size, and otherwise 0. So the box's edge is outside it.",
        )
      : formula(m`φ(u) = exp(−½ ‖u‖²)`),
    standardize && isShort
      ? formula(m`h = ${width} × deviations =`, ...vector(data.widths))
      : formula(m`h = ${width}`),
    standardize && !isShort && hint("For a number, h is multiplied by its standard deviation."),
    has("category") &&
      hint(
        "Each category counts as a feature that is 1 or 0, so ",
        isBox(data)
          ? `this box ${width > 2 ? "reaches across all categories" : "holds only points with all the same categories"}.`
          : [
              "a change of category adds ",
              inline(m`2/h² = ${2 / width ** 2}`),
              " to ",
              inline(m`‖u‖²`),
              ".",
            ],
      ),
    formula(m`V =`, ...(isPlain ? [] : [...factors, m`=`]), exponential(data.log_volume)),
  );
}

/** @param {Answer<Why>} answer */
function densities(answer) {
  const { data, asked } = answer;
  const [sums, values] = [data.log_window_sums, data.log_densities].map((own) =>
    perClass(data, own),
  );
  const lines = data.classes.map((name, code) => {
    const count = data.counts[code];
    if (!count) return null;
    const own = data.shares.filter(({ label }) => label === name).sort((a, b) => a.index - b.index);
    const isShort = !isBox(data) && own.length === count && count > 1 && count <= MOST_WRITTEN_OUT;
    const total = exponential(sums[code]);
    return h(
      "div",
      null,
      classTag(asked.scene, name),
      isShort &&
        formula(...own.map((one, at) => m`${at ? "+" : "∑ φ ="} ${one.window}`), m`= ${total}`),
      formula(
        m`p = ${fraction(total, m`${count} × ${exponential(data.log_volume)}`)}`,
        m`= ${exponential(values[code])}`,
      ),
    );
  });
  const informs = values.some((value, code) => data.priors[code] && value !== null);
  return section(
    "The densities",
    definitions(answer),
    lines,
    hint(
      informs
        ? "Each posterior is that class's density × prior, over the sum for all classes."
        : `No box ${data.reached ? "of a class with a prior " : ""}reaches the test point, so the posteriors are the priors.`,
    ),
  );
}

/** @param {Answer<Why>} answer */
function shares({ data, asked }) {
  if (!data.reached) return null;
  const name = pointNamer(asked.scene);
  const bar = (/** @type {Share} */ { label, share }) =>
    h(
      "span.share",
      null,
      percent(share),
      h(
        "svg",
        { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
        h("rect", { width: share.toFixed(4), height: 1, fill: styleOf(asked.scene, label).colour }),
      ),
    );
  const headings = ["Point", inline(isBox(data) ? m`max |u|` : m`‖u‖`), inline(m`φ(u)`), "Share"];
  const rows = data.shares.map((one) => [name(one), one.u, one.window, bar(one)]);
  const unlisted = (isBox(data) ? data.reached : sum(data.counts)) - rows.length;
  return section(
    isBox(data)
      ? `${counted(data.reached, "point")} in the box`
      : "Each point's share, nearest first",
    h("div.capped", null, table("Each point's share of its class's density", headings, rows)),
    hint(
      "A share is the part of its own class's density that the point gives.",
      unlisted > 0 && " Only the nearest are listed.",
    ),
  );
}

/** @param {Answer<Why>} answer */
function nearestByColumn(answer) {
  const { data, asked } = answer;
  if (!data.by_column) return null;
  const [{ index, u, window }] = data.shares;
  const [heading, exponent] = isBox(data) ? ["Size of u", 1] : ["Adds", 2];
  return section(
    `The window of point ${training(asked.scene).indices[index] + 1}`,
    pairTable(answer, data.by_column, { index, heading, exponent, units: data.widths }),
    !isBox(data) && formula(m`φ(u) = exp(−½ × ${u ** 2})`, m`= ${window}`),
  );
}

/** The box, or the Gaussian at σ and 2σ. With one feature, its profile stands on the rug.
 * @param {Why} data @param {number[]} widths along the axes @param {number[]} centre
 * @param {Frame} frame @returns {Mark[]} */
function windowMarks(data, widths, [x, y], frame) {
  const [across, up] = widths.map((width, axis) => width * frame.scale[axis]);
  if (widths.length === 1) {
    const height = frame.bottom - frame.rugTop + PROFILE_ABOVE_RUG;
    const path = (isBox(data) ? STEP : BELL).map(([u, value]) => [
      x + u * across,
      frame.bottom - value * height,
    ]);
    return [{ path, fill: 0.08, width: 1 }];
  }
  const outline = (/** @type {number[][]} */ shape, size = 1) =>
    shape.map(([u, v]) => [x + size * u * across, y + size * v * up]);
  if (isBox(data)) return [{ path: outline(SQUARE, 0.5), fill: 0.06, width: 0.8 }];
  return [
    { path: outline(CIRCLE, 2), fill: 0.04, width: 0.4 },
    { path: outline(CIRCLE), fill: 0.06, width: 0.8 },
  ];
}

/** @type {import("./views.js").ClassifierView<Why, Model>} */
export const parzen = {
  reason: ({ data }) =>
    data.reached
      ? isBox(data)
        ? "that class has the most points in the box around it"
        : "that class's bumps pile highest there"
      : "no window reaches it, and that class is the most common",

  nearest: ({ shares: points }) => points,

  steps: ({ data }) => [
    [
      isBox(data) ? "In the box" : ["Bumps ", inline(m`∑ φ`)],
      ...perClass(data, data.log_window_sums).map(exponentialCell),
    ],
    [term("density", "Density"), ...perClass(data, data.log_densities).map(exponentialCell)],
    [term("prior", "Prior"), ...data.priors],
  ],

  working: (answer) => [densities(answer), shares(answer), nearestByColumn(answer)],

  model(answer) {
    const { data, asked } = answer;
    return (
      offers("model:parameters") && [
        section(
          "The window",
          definitions(answer),
          hint(
            `Parzen windows fit nothing: the model is the ${counted(sum(data.counts), "training point")}. `,
            data.held !== null &&
              (isBox(data)
                ? `The width was chosen so that the box about a typical point holds ${counted(data.held, "distinct point")}.`
                : `The width was chosen to match the ball that holds ${counted(data.held, "distinct point")} about a typical one.`),
          ),
        ),
        table(
          "Training points",
          ["", ["Points ", inline(m`nᵢ`)], "Prior"],
          data.classes.map((name, code) => [
            classTag(asked.scene, name),
            data.counts[code],
            data.priors[code],
          ]),
        ),
      ]
    );
  },

  marks(answer, scene, frame) {
    const { data, asked } = answer;
    if (!scene.query || !sameAxes(asked.scene, scene)) return [];
    const inputs = showsAll(scene) ? inputsAlong(answer) : null;
    const widths = inputs?.map((input) => data.widths[input]);
    const strength = (/** @type {Share} */ one) => one.window;
    const most = isBox(data) ? MOST_IN_BOX : undefined;
    return [
      ...(widths ? windowMarks(data, widths, frame.pixelOfRow(scene.query), frame) : []),
      ...termLines(data.shares, strength, asked.scene, scene, frame, most),
    ];
  },

  hiding: { isWorkingLocal: true },

  measures: { atTestPoint: { density: (data, code) => perClass(data, data.densities)[code] } },
};
