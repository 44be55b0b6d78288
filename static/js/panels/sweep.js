// The error against one of the classifier's options, which a click or the arrow keys set.

import { h } from "../lib/dom.js";
import { counted, formatNumber, formatRisk, percent } from "../lib/numbers.js";
import { argmin, extent } from "../lib/values.js";
import { axis, escapeText } from "../plot/plotly.js";
import { palette } from "../plot/styles.js";
import {
  formatOption,
  specOf,
  sweepableOptions,
  sweptOption,
  usableOptions,
  withOptions,
} from "../scene/classifiers.js";
import { numberBounds } from "../scene/options.js";
import { trainedToEnd } from "../scene/steps.js";
import { training } from "../scene/training.js";
import { answers, changeClassifier, setUi, ui } from "../state/state.js";
import { isPicked } from "../state/visible-controls.js";
import { hint, menu } from "../widgets/widgets.js";
import { chart, errorCurves, plotsRisk, roundTicks, shareAcross, wholeTraining } from "./charts.js";
import { methodOf, partView } from "./error-sections.js";

/** @import {Sweep} from "../client/answer-types.js" */
/** @import {Option} from "../scene/catalogue.js" */
/** @import {Scene} from "../scene/format.js" */

const PADDING = 0.04;
// "None" stands this share of the numbers' range beyond them.
const GAP_BEFORE_NONE = 0.16;

/** @param {Scene} scene */
export function sweepSection(scene) {
  const classifier = scene.classifiers[ui.plot];
  const option = sweptOption(classifier, ui.sweptOption);
  const points = training(scene).indices.length;
  if (!option || points < 2) return null;
  const { type } = specOf(classifier);
  const values = { ...usableOptions(classifier, points), ...answers.chosenOptions(scene, ui.plot) };
  /** @type {[string, string][]} */
  const choices = sweepableOptions(classifier).map((one) => [one.name, inSentence(one)]);
  // The plot then shows the fit that was chosen on the curve.
  const set = (/** @type {unknown} */ value) =>
    changeClassifier((old) => withOptions(trainedToEnd(old), { [option.name]: value }, type));
  const title = `${plotsRisk(scene) ? "Risk" : "Error"} against`;
  return h(
    "section.stack.sweep",
    { key: "sweep" },
    choices.length > 1 && !isPicked("errors")
      ? h(
          "div.row",
          null,
          h("h3", null, title),
          menu(title, option.name, choices, (name) => setUi({ sweptOption: name })),
        )
      : h("h3", null, `${title} ${inSentence(option)}`),
    partView(
      answers.validation.sweep,
      "There is no curve for these points.",
      ({ data: { sweep, classifier: swept }, asked }) =>
        sweep?.knob === option.name &&
        swept.type === type &&
        sweepChart(asked.scene, sweep, option, values[option.name], set),
    ),
  );
}

/** A symbol such as C keeps its capital. @param {Option} option */
const inSentence = ({ label }) =>
  /^\p{Lu}\p{Ll}/u.test(label) ? label[0].toLowerCase() + label.slice(1) : label;

/** @param {Option} option @param {any} value */
const named = (option, value) => option.choices?.[value] ?? formatOption(value);

/** Short enough to fit under the axis. @param {Option} option @param {any} value */
function tickText(option, value) {
  const power = Math.round(Math.log10(value));
  if (Math.abs(power) > 3 && value === Number(`1e${power}`)) {
    return `10<sup>${formatNumber(power)}</sup>`;
  }
  return escapeText(named(option, value).split(" (")[0]);
}

/** @param {Scene} scene @param {Sweep} sweep @param {Option} option @param {unknown} present
 * @param {(value: unknown) => void} set */
function sweepChart(scene, sweep, option, present, set) {
  const { values } = sweep;
  const { position, ends, ticks } = (option.choices ? menuScale : numberScale)(
    option,
    values,
    present,
  );
  const [x, at] = [values.map(position), position(present)];
  const method = methodOf(sweep);
  const { figures, traces, yaxis, key } = errorCurves(scene, sweep, x, method, !option.choices);
  const colours = palette();
  const marker = {
    name: escapeText(`${option.label} = ${named(option, present)}`),
    mode: "lines",
    x: [at, at],
    y: yaxis.range,
    line: { color: colours.ink, width: 1 },
  };
  const xaxis = {
    ...axis(option.label, ends, colours),
    tickvals: ticks.map(position),
    ticktext: ticks.map((one) => tickText(option, one)),
    tickangle: 0,
  };

  const figure = (/** @type {number} */ which) =>
    plotsRisk(scene) ? formatRisk(figures.validated[which]) : percent(figures.validated[which]);
  const nearest = (/** @type {number} */ place) => argmin(x.map((one) => Math.abs(one - place)));
  const onclick = (/** @type {MouseEvent} */ event) => {
    const share = shareAcross(event);
    if (share !== null) set(values[nearest(ends[0] + share * (ends[1] - ends[0]))]);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const [before, after] = [x.findLastIndex((one) => one < at), x.findIndex((one) => one > at)];
    /** @type {Record<string, number>} */
    const targets = {
      ...{ ArrowLeft: before, ArrowDown: before, ArrowRight: after, ArrowUp: after },
      ...{ Home: 0, End: x.length - 1 },
    };
    if (!(event.key in targets) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (targets[event.key] >= 0) set(values[targets[event.key]]);
  };
  const [here, best] = [x.indexOf(at), argmin(figures.validated)];
  const ties = figures.validated.filter((one) => one === figures.validated[best]).length - 1;
  return [
    key,
    chart(
      `${plotsRisk(scene) ? "Risk" : "Error"} against ${inSentence(option)}`,
      [marker, ...traces],
      { xaxis, yaxis, bargap: 0.4 },
      { isTrainedToEnd: true },
      {
        ...{ class: "chart picks", role: "slider", tabindex: 0, onclick, onkeydown },
        ...{ "aria-valuemin": 0, "aria-valuemax": x.length - 1 },
        "aria-valuenow": Math.max(nearest(at), 0),
        "aria-valuetext": named(option, present) + (here < 0 ? "" : `: ${method} ${figure(here)}`),
      },
    ),
    hint(
      wholeTraining(scene, ui.plot),
      `The least ${method.toLowerCase()} ${plotsRisk(scene) ? "risk" : "error"} is ${figure(best)}, `,
      `at ${inSentence(option)} = ${named(option, values[best])}`,
      ties > 0 && ` and ${counted(ties, "other value")}`,
      ". Choose a value on the chart.",
    ),
  ];
}

/** Where each value lies across the chart, the ends of that axis, and the values to name under it.
 * @typedef {(option: Option, values: any[], present: any) =>
 *   {position: (value: any) => number, ends: number[], ticks: any[]}} Scale */

/** @type {Scale} */
function menuScale(option) {
  const ticks = Object.keys(option.choices ?? {});
  return { position: (value) => ticks.indexOf(value), ends: [-0.5, ticks.length - 0.5], ticks };
}

/** @type {Scale} */
function numberScale(option, values, present) {
  const [low, high] = extent([...values, present].filter((one) => typeof one === "number"));
  const logarithmic = option.slider?.logarithmic && low > 0;
  const scaled = logarithmic ? Math.log10 : Number;
  const span = scaled(high) - scaled(low) || 1;
  const hasNone = values.includes(null);
  const last = scaled(high) + (hasNone ? GAP_BEFORE_NONE * span : 0);
  const ticks = roundTicks(low, high, { logarithmic, whole: numberBounds(option)?.whole });
  return {
    position: (value) =>
      typeof value === "number" ? scaled(value) : value === null && hasNone ? last : NaN,
    ends: [scaled(low) - PADDING * span, last + PADDING * span],
    ticks: hasNone ? [...ticks, null] : ticks,
  };
}
