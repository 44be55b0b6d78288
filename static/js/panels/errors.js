// How often the classifier is wrong, and what that costs.

import { hasOwnLoss } from "../client/costs.js";
import { learns } from "../client/validation.js";
import { h } from "../lib/dom.js";
import { counted, formatIntegral, formatRisk } from "../lib/numbers.js";
import { isGrouped, LARGEST_SEED, sampleWords } from "../scene/format.js";
import { ungrouped, withHoldOut, withoutTestFile } from "../scene/points.js";
import { training } from "../scene/training.js";
import { answers, sliderHandler, store, ui } from "../state/state.js";
import { isPicked, offers } from "../state/visible-controls.js";
import { answerElement, answerView, refusalOf } from "../widgets/answer.js";
import { baselineOf, baselineSentence, baselineTerm, formatBaseline } from "../widgets/baseline.js";
import { GLOSSARY } from "../widgets/glossary.js";
import { placeholder } from "../widgets/hidden.js";
import { slider } from "../widgets/slider.js";
import { table } from "../widgets/tables.js";
import { described, term } from "../widgets/term.js";
import { button, hint, iconButton } from "../widgets/widgets.js";
import { confusionSection } from "./confusion.js";
import {
  formatMeasure,
  isThere,
  MEASURE_HEADINGS,
  measuresOf,
  partsOf,
  partTerm,
  pauseHint,
} from "./counted-parts.js";
import { ownNotes } from "./error-sections.js";
import { rocSection } from "./roc.js";
import { sweepSection } from "./sweep.js";
import { trialThreshold } from "./trial.js";
import { biasAndVariance, crossValidation, learningCurve } from "./validation.js";

/** @import {Counting, Evaluated} from "../client/answer-types.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Scene} from "../scene/format.js" */
/** @import {Measure} from "./counted-parts.js" */

/** @param {Scene} scene */
export function errorsPanel(scene) {
  const holdOut = offers("errors:holdout") && canHoldOut(scene) && heldOut(scene);
  if (scene.hide.errors)
    return [placeholder("errors"), holdOut && h("div.stack", { key: "totals" }, null, holdOut)];
  const { evaluate } = answers.plots[ui.plot];
  const compared = scene.classifiers.map((_, plot) => answers.plots[plot].evaluate);
  const [data, classifier] = [evaluate.answer?.data, scene.classifiers[ui.plot]];
  const isValidated = learns(classifier) && training(scene).indices.length > 1;
  const curve = offers("errors:curve") && sweepSection(scene);
  const figures =
    (offers("errors:table") || offers("errors:theoretical")) &&
    (compared.length > 1
      ? answerElement("div.stack", compared, comparison(scene), refusalOf(evaluate))
      : answerView(evaluate, "There is nothing to count yet.", ({ data }) => totals(scene, data)));
  return [
    // The curve comes first, to be on screen with its slider, unless there are plots to compare.
    compared.length === 1 && curve,
    (figures || holdOut) &&
      h(
        "div.stack",
        { key: "totals" },
        figures,
        holdOut,
        figures && isGrouped(scene) && aboutGroups(scene),
        figures && scene.sample && hint(`These are counted on points ${sampleWords(scene)}.`),
        figures && [pauseHint(scene, [...compared.keys()]), notesOnFolds()],
      ),
    compared.length > 1 &&
      !isPicked("errors") &&
      h("h3.of-plot", { key: "plot" }, `Plot ${ui.plot + 1}: ${answers.caption(scene, ui.plot)}`),
    offers("errors:threshold") && trialThreshold(scene),
    compared.length > 1 && curve,
    h(
      isPicked("errors") ? "div.stack.loose" : "div.error-sections",
      { key: "sections" },
      confusionSection(scene),
      data?.classes.length === 2 && rocSection(),
      isValidated && crossValidation(scene),
      isValidated && learningCurve(),
      isValidated && biasAndVariance(scene),
    ),
  ];
}

/** @param {Scene} scene */
const aboutGroups = ({ groupedBy, testFile }) =>
  hint(
    `Rows with the same “${groupedBy || "id"}” stay together, in one fold`,
    testFile
      ? ". The test error is too low if its file has any of these groups. "
      : " or held out. ",
    !isPicked("errors") &&
      button("Ungroup", () => store.commit(ungrouped(store.scene)), { class: "link" }),
  );

/** Such as that copies flatter the k-fold error. Those on the others are in the status line. */
function notesOnFolds() {
  const { byFolds, folds } = answers.validation;
  const data = folds[ui.plot].answer?.data;
  const notes = byFolds && offers("errors:table") && data?.cross_validation && ownNotes(data);
  return notes && answerElement("p.soft", [folds[ui.plot]], notes);
}

/** @param {Scene} scene */
const canHoldOut = (scene) => scene.points.length > 1;

/** The hold-out's row is there before it has a figure, so that its slider does not move.
 * @param {Scene} scene @param {number[]} plots */
const listedParts = (scene, plots) =>
  partsOf(scene)
    .filter(([part]) => part === "theoretical" || offers("errors:table"))
    .filter(
      ([part]) =>
        (part === "test" && canHoldOut(scene) && offers("errors:holdout")) ||
        plots.some((plot) => isThere(part, plot)),
    );

/** One figure in a table of a plot's quick errors. That of the folds goes out of date by itself.
 * @param {Counting} part @param {number} plot @param {Measure} measure */
function figure(part, plot, measure) {
  const channel = answers.channelOf(part, plot);
  const outcomes = channel.answer?.data[part];
  const text = outcomes ? formatMeasure(outcomes, measure, part) : isThere(part, plot) ? "…" : "–";
  return part === "cross_validation" ? answerElement("span", [channel], text) : text;
}

/** Plots side by side may have had time for different numbers of folds.
 * @param {Counting} part @param {number} plot */
function foldsJudged(part, plot) {
  const found = answers.channelOf(part, plot).answer?.data.cross_validation;
  if (part !== "cross_validation" || !found || found.errors.length === found.folds) return null;
  return h("div.soft", null, counted(found.errors.length, "fold"));
}

/** @param {Scene} scene @param {Evaluated} data */
function totals(scene, { theoretical }) {
  const measures = measuresOf(scene);
  const baseline = offers("errors:table") && baselineOf(scene);
  /** @type {(cells: Child[], beside: Child) => Child[]} */
  const withBaseline = (cells, beside) => (baseline ? cells.toSpliced(1, 0, beside) : cells);
  const rows = listedParts(scene, [ui.plot]).map(([part, title]) => [
    partTerm(scene, part, title),
    ...withBaseline(
      measures.map((measure) => figure(part, ui.plot, measure)),
      baseline && h("span.soft", null, formatBaseline(baseline, part)),
    ),
  ]);
  if (theoretical) {
    const { error, risk } = theoretical.bayes;
    // Rejecting brings the error as low as one likes, so it has no minimum.
    const least = {
      error: scene.reject === null ? formatIntegral(error) : "",
      rejected: "",
      risk: formatRisk(risk),
    };
    rows.push([
      term("Bayes minimum"),
      ...withBaseline(
        measures.map((measure) => least[measure]),
        "",
      ),
    ]);
  }
  const headings = withBaseline(
    measures.map((measure) => MEASURE_HEADINGS[measure]),
    baseline && baselineTerm(baseline),
  );
  return [
    table("Errors", ["", ...headings], rows),
    theoretical && aboutIntegrals(scene, theoretical.densities),
  ];
}

/** @param {Scene} scene @param {string} densities */
function aboutIntegrals({ priors, points }, densities) {
  const sentences = [
    densities === "fitted" && "The integrals take the fitted Gaussians to be the truth.",
    priors &&
      `The integrals use the priors ${isPicked("errors") ? "of this step" : "set in the Risk tab"}.`,
    priors && points.length > 0 && "The counts weigh every point alike.",
  ];
  return sentences.some(Boolean) && hint(sentences.filter(Boolean).join(" "));
}

/** @param {Scene} scene */
function comparison(scene) {
  const plots = [...scene.classifiers.keys()];
  const rows = listedParts(scene, plots).flatMap(([part, title]) =>
    measuresOf(scene).map((measure) => [
      measure === "error" ? partTerm(scene, part, title) : h("span.indented", null, measure),
      ...plots.map((plot) => [figure(part, plot, measure), foldsJudged(part, plot)]),
    ]),
  );
  const integrals = plots
    .map((plot) => answers.plots[plot].evaluate.answer?.data.theoretical)
    .find(Boolean);
  const baseline = offers("errors:table") && baselineOf(scene);
  const headings = plots.map((plot) => described(`Plot ${plot + 1}`, answers.caption(scene, plot)));
  return [
    h("div.side-by-side", null, table("Errors side by side", ["Error", ...headings], rows)),
    baseline && hint(baselineSentence(baseline)),
    integrals?.densities === "truth" && [
      hint(
        "The ",
        term("Bayes minimum"),
        scene.reject === null && ` is ${formatIntegral(integrals.bayes.error)}`,
        scene.reject === null && hasOwnLoss(scene) && ", and that",
        hasOwnLoss(scene) && ` of the risk is ${formatRisk(integrals.bayes.risk)}`,
        ".",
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
  const range = { min: 0, max: 90, step: 5, description: GLOSSARY["hold-out"] };
  return [
    scene.testFile
      ? h(
          "div.row",
          null,
          h("span", null, `Test points from “${scene.testFile}”`),
          button("Remove", () => store.commit(withoutTestFile(store.scene)), { class: "link end" }),
        )
      : h(
          "div.row",
          null,
          slider("Hold out, %", 100 * share, setShare, range),
          iconButton("dice", `Hold out other points (seed ${seed})`, reseed, { disabled: !share }),
        ),
    held > 0 &&
      hint(
        `${counted(held, "point")}, drawn hollow, ${held > 1 ? "play" : "plays"} no part in the fit.`,
        untested > 0 && ` ${untested} of them are not counted: their class has no training point.`,
      ),
  ];
}
