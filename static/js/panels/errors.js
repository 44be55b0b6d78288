// How often the classifier is wrong, and what that costs.

import { learns } from "../engine/validation.js";
import { h } from "../lib/dom.js";
import { counted, formatNumber, percent } from "../lib/numbers.js";
import { LARGEST_SEED } from "../scene/format.js";
import { withHoldOut, withoutTestFile } from "../scene/points.js";
import { knowsTruth, training } from "../scene/training.js";
import { answers, sliderHandler, store, ui } from "../state/state.js";
import { answerView, refusalOf } from "../widgets/answer.js";
import { answerElement } from "../widgets/stale.js";
import { button, hint, iconButton, slider, table } from "../widgets/widgets.js";
import { confusionFold } from "./confusion.js";
import { errorsFold } from "./on-demand.js";
import { rocFold } from "./roc.js";
import { sweepSection } from "./sweep.js";
import { trialThreshold } from "./trial.js";
import { biasAndVariance, crossValidation, learningCurve } from "./validation.js";

/** @import {Counting, Evaluated, Outcomes} from "../engine/answer-types.js" */
/** @import {Scene} from "../scene/format.js" */

/** @param {Scene} scene */
export function errorsPanel(scene) {
  const { evaluate } = answers.plots[ui.plot];
  const compared = scene.classifiers.map((_, plot) => answers.plots[plot].evaluate);
  const [data, classifier] = [evaluate.answer?.data, scene.classifiers[ui.plot]];
  const countable = partsOf(scene).filter(([part]) => isThere(part, ui.plot));
  const isValidated = learns(classifier) && training(scene).indices.length > 1;
  return [
    // The curve comes first, to be on screen with its knob, unless there are plots to compare.
    compared.length === 1 && sweepSection(scene),
    compared.length > 1
      ? answerElement("div.stack", compared, comparison(scene), refusalOf(evaluate))
      : answerView(evaluate, "There is nothing to count yet.", ({ data }) => totals(scene, data)),
    trialThreshold(scene),
    compared.length > 1 && sweepSection(scene),
    h(
      "div.error-folds",
      { key: "folds" },
      countable.length > 0 && confusionFold(scene, countable),
      data?.classes.length === 2 && rocFold(),
      scene.points.length > 1 && heldOut(scene),
      isValidated && crossValidation(scene),
      isValidated && learningCurve(),
      isValidated && biasAndVariance(scene),
    ),
  ];
}

/** What the plots can be judged on. Without true distributions each would be integrated over
 * densities of its own, and the worst model could come out best.
 * @param {Scene} scene @returns {[Counting, string][]} */
function partsOf(scene) {
  const { part, title } = answers.headline(scene);
  /** @type {[Counting, string][]} */
  const parts = [
    ["training", scene.classifiers.some(learns) ? "Training" : "On the points"],
    [part, title],
    ["test", scene.testFile ? "Test file" : "Hold-out"],
  ];
  const canIntegrate = scene.classifiers.length === 1 || knowsTruth(scene);
  return canIntegrate ? [...parts, ["theoretical", "By integration"]] : parts;
}

/** Cross-validation comes late, and its place is kept. @param {Counting} part @param {number} plot */
function isThere(part, plot) {
  const { answer, pending } = answers.channelOf(part, plot);
  return Boolean(answer?.data[part]) || (part === "cross_validation" && pending);
}

/** @param {Scene} scene @returns {["error" | "rejected" | "risk", string][]} */
const measuresOf = (scene) => [
  ["error", "Error"],
  ...(scene.reject === null
    ? []
    : [/** @type {["rejected", string]} */ (["rejected", "Rejected"])]),
  ["risk", "Risk"],
];

/** One figure in a table of a plot's quick errors. That of the folds goes out of date by itself.
 * @param {Counting} part @param {number} plot @param {(outcomes: Outcomes) => string} format */
function figure(part, plot, format) {
  const channel = answers.channelOf(part, plot);
  const outcomes = channel.answer?.data[part];
  const text = outcomes ? format(outcomes) : isThere(part, plot) ? "…" : "–";
  return part === "cross_validation" ? answerElement("span", [channel], text) : text;
}

/** @param {Scene} scene @param {Evaluated} data */
function totals(scene, data) {
  const measures = measuresOf(scene);
  const rows = partsOf(scene)
    .filter(([part]) => isThere(part, ui.plot))
    .map(([part, title]) => [
      title,
      ...measures.map(([name]) => figure(part, ui.plot, (found) => formatNumber(found[name], 5))),
    ]);
  if (data.theoretical) {
    const { error, risk } = data.theoretical.bayes;
    // Rejecting brings the error as low as one likes, so it has no minimum.
    const errors = scene.reject === null ? [formatNumber(error, 5)] : ["", ""];
    rows.push(["Bayes minimum", ...errors, formatNumber(risk, 5)]);
  }
  return [
    table("Errors", ["", ...measures.map(([, title]) => title)], rows),
    data.theoretical && aboutIntegrals(scene, data.theoretical.densities),
  ];
}

/** @param {Scene} scene @param {string} densities */
const aboutIntegrals = (scene, densities) =>
  hint(
    `The integrals are of the ${densities === "truth" ? "true distributions" : "fitted Gaussians"}, over the whole space.`,
    scene.priors && " They use the priors set in the Risk tab.",
  );

/** @param {Scene} scene */
function comparison(scene) {
  const plots = [...scene.classifiers.keys()];
  const rows = partsOf(scene)
    .filter(([part]) => plots.some((plot) => isThere(part, plot)))
    .flatMap(([part, title]) =>
      measuresOf(scene).map(([field]) => [
        field === "error" ? title : h("span.indented", null, field),
        ...plots.map((plot) =>
          figure(part, plot, (found) =>
            field === "risk" ? formatNumber(found.risk, 3) : percent(found[field]),
          ),
        ),
      ]),
    );
  const integrals = plots
    .map((plot) => answers.plots[plot].evaluate.answer?.data.theoretical)
    .find(Boolean);
  const headings = scene.classifiers.map((_, plot) =>
    h("span", { title: answers.caption(scene, plot) }, `Plot ${plot + 1}`),
  );
  return [
    h("div.side-by-side", null, table("Errors side by side", ["Error", ...headings], rows)),
    integrals?.densities === "truth" && [
      hint(
        `The Bayes minimum is ${formatNumber(integrals.bayes.error, 3)}, `,
        `and the least risk ${formatNumber(integrals.bayes.risk, 3)}.`,
      ),
      aboutIntegrals(scene, "truth"),
    ],
    integrals?.densities === "fitted" &&
      hint("No integrals are compared: each model would be judged on densities of its own."),
  ];
}

/** @param {Scene} scene */
function heldOut(scene) {
  const held = scene.held.filter(Boolean).length;
  const untested = held - training(scene).test.points.length;
  const { share, seed } = scene.holdOut;
  const setShare = sliderHandler((old, value) => withHoldOut(old, { seed, share: value / 100 }));
  const reseed = () =>
    store.commit(withHoldOut(store.scene, { share, seed: (seed + 1) % LARGEST_SEED }));
  return errorsFold("held_out", "Held-out points", () => [
    scene.testFile
      ? h(
          "div.row",
          null,
          h("span", null, `From “${scene.testFile}”`),
          button("Remove", () => store.commit(withoutTestFile(store.scene)), { class: "link end" }),
        )
      : h(
          "div.row",
          null,
          slider("Hold out, %", 100 * share, setShare, { min: 0, max: 90, step: 5 }),
          iconButton("dice", `Hold out other points (seed ${seed})`, reseed, { disabled: !share }),
        ),
    hint(
      held
        ? `${counted(held, "point")}, drawn hollow, play no part in the fit.`
        : "Keep a share of each class out of the fit, or open a second file as the test set.",
      untested > 0 && ` ${untested} of them are not counted: their class has no training point.`,
    ),
  ]);
}
