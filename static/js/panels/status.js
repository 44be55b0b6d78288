// Around the plot: the summary, the notes, and how far the engine has got.

import { rejectedShare } from "../client/costs.js";
import { delay, Failed, progress } from "../client/transport.js";
import { learns } from "../client/validation.js";
import { h } from "../lib/dom.js";
import { counted, formatError } from "../lib/numbers.js";
import { isPlotlyMissing } from "../plot/plotly.js";
import { gapNotes } from "../plot/table-marks.js";
import { codeRun } from "../pyodide/your-code.js";
import { optionsOf, specOf, usableOptions, usesTruth } from "../scene/classifiers.js";
import { hasCode } from "../scene/code.js";
import { sampleWords } from "../scene/format.js";
import { dimensionsOf } from "../scene/plane.js";
import { pausedAt } from "../scene/steps.js";
import { training } from "../scene/training.js";
import { countOutside } from "../scene/view.js";
import { isPlaying } from "../stage/playing.js";
import { plots } from "../stage/plots.js";
import { answers, store, ui } from "../state/state.js";
import { hasPanel, isGuided, offersSome } from "../state/visible-controls.js";
import { fit } from "../tools/viewing.js";
import { answerElement, cause, piecesView } from "../widgets/answer.js";
import { baselineOf, baselineWords } from "../widgets/baseline.js";
import { GLOSSARY } from "../widgets/glossary.js";
import { described } from "../widgets/term.js";
import { button } from "../widgets/widgets.js";
import { glossaryName } from "./counted-parts.js";
import { ownNotes } from "./error-sections.js";

/** @import {Outcomes} from "../client/answer-types.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Scene} from "../scene/format.js" */

const NO_PLOTLY = "Plotly, which draws the axes and charts, could not be loaded. Trying again.";
const DELAYS = {
  slow: "The server is slow, or waking up. You can go on editing.",
  busy: "The server is busy. Trying again shortly; you can go on editing.",
  away: "The server cannot be reached. Trying again; you can go on editing.",
  computing: "Still working it out. You can go on editing.",
};

/** A step that is not about errors gives only that of its held-out points, if it has any. */
export const hasErrorLine = () => !isGuided() || offersSome("errors");

/** @param {Scene} scene */
export function summary(scene) {
  const { evaluate } = answers.plots[ui.plot];
  const errors = evaluate.answer?.data;
  const { part, title } = answers.headline(scene);
  const channel = answers.channelOf(part, ui.plot);
  const validated = channel.answer?.data[part];
  const isAwaited = answers.validation.byFolds && channel.pending;
  const unvalidated = validated || isAwaited || !hasErrorLine() ? undefined : errors;
  // Only a classifier that learns nothing from the points is fairly judged on them.
  const onPoints = !learns(scene.classifiers[ui.plot]) && unvalidated?.training;
  // A phone has room for two errors with their rejected shares.
  const integrated = !(onPoints && scene.reject !== null) && unvalidated?.theoretical;
  const isKnown = !scene.points.length && scene.truth && usesTruth(scene);
  // But not for a long subject before them.
  const hasSubject = !(isKnown && scene.reject !== null && integrated);
  /** @param {Child} name @param {Outcomes | null | false | undefined} outcomes */
  const error = (name, outcomes, source = "") =>
    outcomes
      ? [[name, ` ${formatError(outcomes.error, source)}`], rejectedShare(scene, outcomes, source)]
      : [];
  /** @param {typeof channel} source @param {Child[]} parts */
  const figures = (source, parts) =>
    parts.some(Boolean) &&
    answerElement(
      "span",
      [source],
      parts.filter(Boolean).map((one, at) => [(hasSubject || at > 0) && " · ", one]),
    );
  const meaning = GLOSSARY[glossaryName(scene, part)];
  const method = [described(title.toLowerCase(), meaning), " error"];
  const baseline = baselineOf(scene);
  const onTraining = (hasErrorLine() && (validated || isAwaited)) || onPoints;
  const all = [
    hasErrorLine() &&
      figures(channel, validated ? error(method, validated) : [isAwaited && [method, " …"]]),
    figures(evaluate, [
      ...error("error on the points", onPoints),
      ...error("held-out error", errors?.test),
      baseline && baselineWords(baseline, Boolean(onTraining), Boolean(errors?.test)),
      ...error("probability of error", integrated, "theoretical"),
    ]),
  ];
  const step = all.some(Boolean) && !isPlaying() && pausedAt(scene.classifiers[ui.plot]);
  return [
    hasSubject && (isKnown ? "Known distributions" : counted(scene.points.length, "point")),
    scene.sample && ` ${sampleWords(scene)}`,
    outOfView(scene),
    all,
    step && h("span.at-step", null, ` · at ${step}`),
  ];
}

/** @param {Scene} scene */
function outOfView(scene) {
  // With equal units, more is on screen than the scene's view.
  const view = plots[0]?.frame.view;
  if (view?.length !== dimensionsOf(scene)) return null;
  const count = countOutside(scene, view);
  return h(
    "span.warning",
    null,
    count > 0 && [
      `, ${count.toLocaleString("en")} out of view `,
      button("Show all", fit, { class: "link inline" }),
    ],
  );
}

/** Why answers are late or refused, or else what was decided for the user. @param {Scene} scene */
export function remarks(scene) {
  if (isPlotlyMissing()) return h("span.warning", null, NO_PLOTLY);
  const late = delay(answers.isWaiting(store.isDrawing));
  if (late) return h("span.warning", null, DELAYS[late]);
  const { map, evaluate } = answers.plots[ui.plot];
  const undrawn = [
    ...answers.plots.map((one) => one.map),
    answers.bayesMap,
    answers.disagreement,
  ].find((one) => one.refusal);
  const refused = undrawn ?? answers.channels.find((one) => one.refusal instanceof Failed);
  // The editor has that, beside its line.
  if (refused && hasCode(scene) && codeRun().error && !(refused.refusal instanceof Failed))
    return null;
  if (refused?.refusal) {
    const heading = undrawn ? "This cannot be drawn. " : "Some results are missing. ";
    return answerElement("span.warning", [refused], heading, cause(refused.refusal));
  }
  const { refits, folds, byFolds } = answers.validation;
  const unrefitted = refits.find((one) => one.refusal);
  if (unrefitted?.refusal) {
    const words = ["The refits cannot be drawn. ", cause(unrefitted.refusal)];
    return answerElement("span.warning", [unrefitted], words);
  }
  const truthRefusal = answers.truthRefusal(scene);
  if (truthRefusal)
    return h("span.warning", null, "The true distributions are left out. ", truthRefusal.message);
  const served = [map, evaluate]
    .flatMap((one) => one.recent?.data.notes ?? [])
    // The folds take its place, so nothing is missing.
    .filter((note) => !(byFolds && note.startsWith("The leave-one-out error was left out")));
  const [refitted, folded] = [refits, folds].map((each) => each[ui.plot].recent?.data);
  const pieces =
    piecesView(refits, "Drawing the other refits…", "To save time, only some refits are drawn.") ??
    piecesView(folds, "Judging the other folds…", "To save time, only some folds are judged.");
  const own = [
    refitted && !refits[ui.plot].answer?.data.resume && ownNotes(refitted),
    // These say why there is no figure.
    byFolds && folded && !folds[ui.plot].answer?.data.cross_validation && ownNotes(folded),
    ...substitutions(scene),
    dimensionsOf(scene) === 3 &&
      !ui.isPresenting &&
      `Drag to turn the view.${hasPanel("data") ? " Edit points under Data, Points." : ""}`,
    ...gapNotes(scene),
  ];
  return [
    served.length > 0 &&
      answerElement("span", [map, evaluate], `${[...new Set(served)].join(" ")} `),
    own.filter(Boolean).join(" "),
    pieces && [" ", pieces],
  ];
}

/** Where the chosen plot is not what the scene asks for. @param {Scene} scene */
function substitutions(scene) {
  const classifier = scene.classifiers[ui.plot];
  const [spec, wanted] = [specOf(classifier), optionsOf(classifier)];
  const used = usableOptions(classifier, training(scene).indices.length);
  const lowered = spec.options.filter(({ name }) => used[name] < wanted[name]);
  return [
    spec.type !== classifier.type &&
      `This site has no classifier “${classifier.type}”, so ${spec.title} is shown.`,
    ...lowered.map(
      ({ name, label }) =>
        `Using ${label} = ${used[name]} until there are ${counted(wanted[name], "point")}.`,
    ),
  ];
}

const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(0);

/** @param {{bytes: number, total: number} | null} fetched */
export const startingWords = (fetched) =>
  fetched?.total
    ? `Fetching Python: ${megabytes(fetched.bytes)} of ${megabytes(fetched.total)} MB`
    : "Starting Python in your browser";

/** On the plot, while a static site's engine is fetched and started. */
export function engineProgress() {
  if (!progress) return null;
  const { bytes, total } = progress;
  const text = startingWords(progress);
  const [key, amounts] = total ? ["fetching", { value: bytes, max: total }] : ["starting", {}];
  return [h("span", null, text), h("progress", { key, "aria-label": text, ...amounts })];
}
