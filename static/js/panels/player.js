// Under the plot: the buttons that play a training, and a scrubber over its loss curve.

import { rejectedShare } from "../client/costs.js";
import { canFit } from "../client/requests.js";
import { trainingCharts } from "../exporting/charts.js";
import { h } from "../lib/dom.js";
import { formatNumber, formatTrainingLoss, percent } from "../lib/numbers.js";
import { extent } from "../lib/values.js";
import { capitalised } from "../lib/words.js";
import { LAST_STEP, specOf } from "../scene/classifiers.js";
import { stepOf } from "../scene/steps.js";
import { goTo, history, isPlaying, lastStep, pause, play, presentStep } from "../stage/playing.js";
import { answers, ui } from "../state/state.js";
import { answerElement, refusalOf } from "../widgets/answer.js";
import { exportButton } from "../widgets/exportable.js";
import { thumb } from "../widgets/slider.js";
import { described } from "../widgets/term.js";
import { hint, iconButton, numberField } from "../widgets/widgets.js";

/** @import {History} from "../client/answer-types.js" */
/** @import {Scene} from "../scene/format.js" */
/** @typedef {NonNullable<import("../scene/catalogue.js").ClassifierSpec["training"]>} Words */

/** @param {Scene} scene */
export function player(scene) {
  const classifier = scene.classifiers[ui.plot];
  const words = specOf(classifier).training;
  if (!words) return null;
  const playing = isPlaying();
  const toggle = iconButton(
    playing ? "pause" : "play",
    "Play the training",
    playing ? pause : play,
    {
      class: "icon play",
      "aria-pressed": playing,
      "data-once": true,
      disabled: !canFit(scene, classifier),
    },
  );
  if (stepOf(classifier) === null)
    return [toggle, hint(`Watch it train, one ${words.step} at a time.`)];

  const [whole, step, last] = [history(), presentStep(), lastStep() ?? 0];
  /** From the step of the moment, since clicks can come faster than this is drawn.
   * @param {string} name @param {string} label @param {number} by @param {boolean} isAtEnd */
  const mover = (name, label, by, isAtEnd) =>
    iconButton(name, label, () => moveBy(by), { "aria-disabled": step === null || isAtEnd });
  return [
    toggle,
    mover("back", `Back one ${words.step}`, -1, step === 0),
    mover("forward", `Forward one ${words.step}`, 1, step === last),
    answerElement("div.progress", [answers.history], progress(scene, whole, step, words)),
    whole &&
      whole.error.length > 0 &&
      exportButton("The training", () => trainingCharts(whole, step, words)),
    iconButton("close", "Stop watching the training", () => goTo(null)),
  ];
}

/** Or the next frame would write over what is typed. @param {Element} element */
const pauseOnFocus = (element) => element.addEventListener("focusin", pause);

/** @param {number} by */
function moveBy(by) {
  const step = presentStep();
  if (step !== null) goTo(Math.max(step + by, 0));
}

/** @param {Scene} scene @param {History | null} whole @param {number | null} step
 * @param {Words} words */
function progress(scene, whole, step, words) {
  if (!whole || step === null) {
    const { pending } = answers.history;
    return (
      refusalOf(answers.history) ?? hint(pending ? "Training…" : "There is nothing to train on.")
    );
  }
  const last = whole.steps[whole.steps.length - 1];
  const name = capitalised(words.step);
  // Of a long training not every step is measured.
  const at = whole.steps.findLastIndex((one) => one <= step);
  const measured = whole.steps[at] === step ? "" : ` at ${formatNumber(whole.steps[at])}`;
  const ends = { min: 0, max: LAST_STEP, whole: true };
  return [
    h(
      "div.readings",
      null,
      h(
        "span.step",
        { after: pauseOnFocus },
        name,
        numberField(name, step, goTo, ends),
        `of ${formatNumber(last)}`,
      ),
      // There are none while the errors are hidden.
      whole.error.length > 0 && [
        h(
          "span.loss",
          null,
          described(`Loss ${formatTrainingLoss(whole.loss[at])}`, `${words.loss}${measured}.`),
        ),
        h(
          "span.error",
          null,
          described(
            [h("span.in-full", null, "Training "), `error ${percent(whole.error[at])}${measured}`],
            "The share of the training points that it gets wrong.",
          ),
        ),
        scene.reject !== null &&
          h("span.soft", null, rejectedShare(scene, { rejected: whole.rejected[at] })),
      ],
    ),
    h(
      "div.scrubber",
      null,
      curves(whole, step / (last || 1)),
      h("input", {
        type: "range",
        "aria-label": `${name} slider`,
        "aria-valuetext": `${step} of ${last}`,
        ...{ min: 0, max: last, step: 1 },
        ...thumb(step, goTo),
      }),
    ),
  ];
}

/** Each from 0 to its own highest value. What is still to come is paler.
 * @param {History} whole @param {number} share of the steps that are taken */
function curves({ steps, loss, error }, share) {
  const last = steps[steps.length - 1] || 1;
  const line = (/** @type {string} */ name, /** @type {(number | null)[]} */ values) => {
    const top = extent(values.map((value) => value ?? 0))[1] || 1;
    const points = values.map((value, at) => [steps[at] / last, 1 - (value ?? top) / top]);
    return h(`polyline.${name}`, {
      points: points
        .flat()
        .map((one) => one.toFixed(4))
        .join(" "),
    });
  };
  return h(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
    // While the errors are hidden there are no curves, and the thumb needs a track.
    error.length > 0
      ? [line("error", error), line("loss", loss)]
      : h("polyline.loss", { points: "0 0.5 1 0.5" }),
    h("rect", { x: share, y: -0.1, width: 1.01 - share, height: 1.2 }),
    h("line", { x1: share, x2: share, y1: 0, y2: 1 }),
  );
}
