// How often the classifier is wrong, and what that costs.

import { h } from "../lib/dom.js";
import { counted, formatNumber, percent } from "../lib/numbers.js";
import { sum } from "../lib/values.js";
import { labelOf, positiveAmong } from "../scene/classes.js";
import { LARGEST_SEED } from "../scene/format.js";
import { withHoldOut, withoutTestFile } from "../scene/points.js";
import { knowsTruth, training } from "../scene/training.js";
import { modelFeatures } from "../scene/view.js";
import { answers, setUi, sliderHandler, store, ui } from "../state/state.js";
import { answerView, refusalOf } from "../widgets/answer.js";
import { answerElement } from "../widgets/stale.js";
import {
  button,
  classTag,
  hint,
  iconButton,
  section,
  select,
  slider,
  table,
  truthByDecision,
} from "../widgets/widgets.js";
import { errorAgainstK, rocCurve } from "./charts.js";
import { trialThreshold } from "./trial.js";

/** @import {Evaluated} from "../engine/answer-types.js" */
/** @import {Scene} from "../scene/format.js" */
/** @typedef {"training" | "leave_one_out" | "test" | "theoretical"} Part */

/** @param {Scene} scene @returns {[Part, string][]} */
const partsOf = (scene) => [
  ["training", "Training"],
  ["leave_one_out", "Leave-one-out"],
  ["test", scene.testFile ? "Test file" : "Hold-out"],
  ["theoretical", "By integration"],
];

/** @param {Scene} scene @returns {["error" | "rejected" | "risk", string][]} */
const measuresOf = (scene) => [
  ["error", "Error"],
  ...(scene.reject === null
    ? []
    : [/** @type {["rejected", string]} */ (["rejected", "Rejected"])]),
  ["risk", "Risk"],
];

/** @param {Scene} scene */
export function errorsPanel(scene) {
  const { evaluate } = answers.plots[ui.plot];
  const compared = scene.classifiers.map((_, plot) => answers.plots[plot].evaluate);
  return [
    compared.length > 1
      ? answerElement("div.stack.loose", compared, comparison(scene), refusalOf(evaluate))
      : answerView(evaluate, "There is nothing to count yet.", ({ data }) => totals(scene, data)),
    trialThreshold(scene),
    evaluate.answer &&
      answerElement("div.stack.loose", [evaluate], details(scene, evaluate.answer)),
    scene.points.length > 1 && heldOut(scene),
  ];
}

/** @param {Scene} scene @param {Evaluated} data */
function totals(scene, data) {
  const measures = measuresOf(scene);
  /** @param {{error?: number, rejected?: number, risk: number}} outcomes */
  const cells = (outcomes) =>
    measures.map(([name]) => (outcomes[name] === undefined ? "" : formatNumber(outcomes[name], 5)));
  const rows = partsOf(scene).flatMap(([part, title]) => {
    const outcomes = data[part];
    return outcomes ? [[title, ...cells(outcomes)]] : [];
  });
  if (data.theoretical) {
    // Rejecting brings the error as low as one likes, so it has no minimum.
    const { bayes } = data.theoretical;
    rows.push(["Bayes minimum", ...cells(scene.reject === null ? bayes : { risk: bayes.risk })]);
  }
  return [
    table("Errors", ["", ...measures.map(([, title]) => title)], rows),
    data.theoretical && aboutIntegrals(scene, data.theoretical.densities),
  ];
}

/** @param {Scene} scene @param {import("../engine/channel.js").Answer<Evaluated>} answer */
function details(scene, { data, asked }) {
  const parts = comparableParts(scene).filter(([part]) => data[part]);
  return [
    data.by_k && errorAgainstK(data.by_k, data.classifier),
    parts.length > 0 && confusion({ ...asked.scene, positive: scene.positive }, data, parts),
    data.roc && rocCurve(data.roc, data),
  ];
}

/** Without true distributions each plot would be integrated over densities of its own, and the
 * worst model could come out best. @param {Scene} scene */
const comparableParts = (scene) =>
  partsOf(scene).filter(
    ([part]) => part !== "theoretical" || scene.classifiers.length === 1 || knowsTruth(scene),
  );

/** @param {Scene} scene @param {string} densities */
const aboutIntegrals = (scene, densities) =>
  hint(
    `The integrals are of the ${densities === "truth" ? "true distributions" : "fitted Gaussians"}, over the whole space.`,
    scene.priors && " They use the priors set under “Priors and loss”.",
  );

/** @param {Scene} scene */
function comparison(scene) {
  const each = scene.classifiers.map((_, plot) => answers.plots[plot].evaluate.answer?.data);
  const rows = comparableParts(scene)
    .filter(([part]) => each.some((data) => data?.[part]))
    .flatMap(([part, title]) =>
      measuresOf(scene).map(([field]) => [
        field === "error" ? title : h("span.indented", null, field),
        ...each.map((data) =>
          data?.[part]
            ? field === "risk"
              ? formatNumber(data[part].risk, 3)
              : percent(data[part][field])
            : "–",
        ),
      ]),
    );
  const integrals = each.find((data) => data?.theoretical)?.theoretical;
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

/** @param {Scene} scene @param {Evaluated} data @param {[Part, string][]} parts */
function confusion(scene, data, parts) {
  const available = parts.map(([part]) => part);
  const wanted = /** @type {Part[]} */ ([ui.confusionOf, "test", "leave_one_out", ...available]);
  const part = wanted.find((one) => available.includes(one)) ?? available[0];
  const { confusion: counts = [], rejections = [] } = data[part] ?? {};
  const rejects = scene.reject !== null;
  const matrix = rejects ? counts.map((row, truth) => [...row, rejections[truth]]) : counts;
  // In two features, each integral is good to about five decimal places.
  const digits = part === "theoretical" && modelFeatures(scene).length > 1 ? 3 : 5;
  const cells = matrix.map((row, truth) =>
    row.map((value, decided) =>
      h(
        truth !== decided && decided < matrix.length && value ? "span.wrong" : "span",
        null,
        formatNumber(value, digits),
      ),
    ),
  );
  const tags = data.classes.map((name) => classTag(scene, name));
  return section(
    "Confusion matrix",
    select("Counted on", part, parts, (confusionOf) => setUi({ confusionOf })),
    truthByDecision("Confusion matrix", tags, cells, rejects ? ["Rejected"] : []),
    data.classes.length === 2 && errorKinds(scene, data.classes, matrix),
  );
}

/** @param {Scene} scene @param {string[]} classes two @param {number[][]} matrix */
function errorKinds(scene, classes, matrix) {
  const positive = positiveAmong(scene, classes);
  /** @type {[string, string][]} */
  const choices = classes.map((name) => [name, name]);
  const choose = (/** @type {string} */ name) => {
    // An older answer may name a class that has gone.
    const label = labelOf(store.scene, name);
    if (label >= 0) store.set({ positive: label });
  };
  const kind = (/** @type {string} */ name, /** @type {number} */ truth) =>
    h(
      "p",
      null,
      h("strong", null, name),
      ` “${classes[truth]}” taken for “${classes[1 - truth]}”`,
      sum(matrix[truth]) > 0 &&
        `, ${percent(matrix[truth][1 - truth] / sum(matrix[truth]))} of that class.`,
    );
  return [
    h("div.positive", null, select("Positive class", positive, choices, choose)),
    kind("False positives (type I):", 1 - classes.indexOf(positive)),
    kind("False negatives (type II):", classes.indexOf(positive)),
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
  return section(
    "Held-out points",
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
  );
}
