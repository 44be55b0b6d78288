// The Risk tab: the loss matrix and the priors, which all classifiers share.

import { h } from "../lib/dom.js";
import { subscript } from "../lib/numbers.js";
import { extent, pick, range } from "../lib/values.js";
import { limits } from "../scene/catalogue.js";
import { lossOf, shares, withShare, withTypedShare } from "../scene/classes.js";
import { specOf } from "../scene/classifiers.js";
import { classNames } from "../scene/format.js";
import { training } from "../scene/training.js";
import { truePriors } from "../scene/truth.js";
import { answers, setUi, sliderHandler, store, ui } from "../state/state.js";
import { hasPanel, offers } from "../state/visible-controls.js";
import { GLOSSARY } from "../widgets/glossary.js";
import { placeholder } from "../widgets/hidden.js";
import { slider } from "../widgets/slider.js";
import { truthByDecision } from "../widgets/tables.js";
import { described, term } from "../widgets/term.js";
import {
  button,
  checkbox,
  classChip,
  hint,
  labelled,
  menu,
  numberField,
} from "../widgets/widgets.js";
import { averageRisk } from "./average-risk.js";
import { MOST_IN_MATRIX } from "./many-classes.js";

/** @import {Scene} from "../scene/format.js" */

// As a share of the range of the losses.
const USUAL_REJECT = 0.25;
// With more classes, two indices would run together.
const MOST_INDEXED = 9;

/** The classes that the chosen classifier can decide, and the priors that it gives them.
 * @param {Scene} scene */
function priorsInForce(scene) {
  const { from_truth: fromTruth } = specOf(scene.classifiers[ui.plot]);
  const { counts } = training(scene);
  const all = range(scene.classes.length);
  const present = all.filter((label) => (fromTruth ? scene.truth?.[label] : counts[label]));
  const labels = present.length ? present : all;
  // The sliders also work while the server is away, or before there is anything to ask it.
  const usual = fromTruth && scene.truth ? truePriors(scene) : counts;
  const weights = scene.priors ?? answeredPriors(scene) ?? usual;
  return { labels, priors: shares(pick(weights, labels)), fromTruth };
}

/** The classifier's own priors, if it has given them for this very scene. @param {Scene} scene */
function answeredPriors(scene) {
  const { answer } = answers.plots[ui.plot].map;
  if (answer?.asked.scene !== scene) return null;
  const { classes, priors } = answer.data;
  return scene.classes.map(({ name }) => priors[classes.indexOf(name)] ?? 0);
}

/** A class that has no points yet keeps an even share, for when it gets some.
 * @param {Scene} scene @param {number} position @param {number} prior @returns {Scene} */
function withPrior(scene, position, prior, reshare = withShare) {
  const { labels, priors } = priorsInForce(scene);
  const moved = reshare(priors, position, prior);
  const weights = scene.classes.map(
    (_, label) => moved[labels.indexOf(label)] ?? 1 / labels.length,
  );
  return { ...scene, priors: shares(weights) };
}

/** @param {Scene} scene */
export function priorsAndLoss(scene) {
  const { labels, priors, fromTruth } = priorsInForce(scene);
  const { posteriors, weighted } = specOf(scene.classifiers[ui.plot]);
  const classes = pick(scene.classes, labels);
  const loss = lossOf(scene);
  const sliders = classes.map((one, position) => {
    const set = sliderHandler((old, prior) => withPrior(old, position, prior));
    // The field has room for four decimals.
    const typed = { digits: labels.length > MOST_IN_MATRIX && priors[position] < 0.1 ? 3 : 4 };
    const range = { min: 0, max: 1, step: 0.01, caption: classChip(one), typed };
    const enter = (/** @type {number} */ prior) =>
      store.commit(withPrior(store.scene, position, prior, withTypedShare));
    return slider(`Prior of ${one.name}`, priors[position], set, { ...range, enter });
  });
  const heading = (
    /** @type {import("../lib/dom.js").Child} */ title,
    /** @type {"priors" | "loss"} */ field,
    usual = "",
  ) =>
    h(
      "div.row",
      null,
      h("h3", null, title),
      scene[field]
        ? button(`Reset the ${field}`, () => store.set({ [field]: null }), { class: "link end" })
        : h("span.soft.end", null, usual),
    );
  // An embed's link can name the controls without the working.
  const hasAverage = hasPanel("working") || !hasPanel("risk");
  return [
    offers("risk:loss") &&
      h(
        "section.stack.loss",
        null,
        heading(term("loss", "Loss matrix"), "loss", "every error costs 1"),
        labels.length > MOST_IN_MATRIX ? lossRow(scene, labels) : lossMatrix(scene, labels),
      ),
    offers("risk:average") &&
      hasAverage &&
      (scene.hide.errors ? placeholder("errors") : averageRisk(scene)),
    !posteriors &&
      hint(
        weighted
          ? "This classifier gives no posteriors, so it cannot reject. Priors and loss set the price of each mistake that its training cannot avoid."
          : "This classifier gives no posteriors, so priors, loss and rejecting do not move its boundary. The loss still prices its errors.",
      ),
    offers("risk:priors") &&
      h(
        "section.stack.ruled",
        { key: "priors" },
        heading(
          term("prior", "Priors"),
          "priors",
          fromTruth ? "the true ones" : "the class frequencies",
        ),
        labels.length > MOST_IN_MATRIX ? h("div.stack.capped", null, sliders) : sliders,
      ),
    offers("risk:reject") && h("div.stack.ruled", { key: "rejecting" }, rejecting(scene, loss)),
  ];
}

/** @param {Scene} scene @param {number} truth @param {number} decided */
function lossField(scene, truth, decided) {
  const [loss, names] = [lossOf(scene), classNames(scene)];
  return numberField(
    `Loss of deciding ${names[decided]} when the truth is ${names[truth]}`,
    loss[truth][decided],
    (value) => store.set({ loss: loss.with(truth, loss[truth].with(decided, value)) }),
  );
}

/** @param {Scene} scene @param {number[]} labels */
function lossMatrix(scene, labels) {
  const cells = labels.map((truth) =>
    labels.map((decided) => {
      const field = lossField(scene, truth, decided);
      const symbol = `λ${subscript(truth + 1)}${subscript(decided + 1)}`;
      if (scene.classes.length > MOST_INDEXED) return field;
      return h("span.loss-cell", null, h("span", { "aria-hidden": true }, symbol), field);
    }),
  );
  return truthByDecision("Loss matrix", pick(scene.classes, labels).map(classChip), cells);
}

/** Of many classes, one row at a time. @param {Scene} scene @param {number[]} labels */
function lossRow(scene, labels) {
  const truth = labels.includes(ui.lossRow) ? ui.lossRow : labels[0];
  const loss = lossOf(scene);
  /** @type {[number, string][]} */
  const choices = labels.map((label) => {
    const isUsual = labels.every((decided) => loss[label][decided] === Number(decided !== label));
    return [label, `${scene.classes[label].name}${isUsual ? "" : " (changed)"}`];
  });
  const longest = Math.max(...labels.map((label) => scene.classes[label].name.length));
  const fields = labels.map((decided) =>
    h(
      "label",
      { key: `${truth} ${decided}` },
      classChip(scene.classes[decided]),
      lossField(scene, truth, decided),
    ),
  );
  return [
    labelled(
      "True class",
      menu("True class of the losses", truth, choices, (label) =>
        setUi({ lossRow: Number(label) }),
      ),
    ),
    hint("The loss of each decision:"),
    h("div.loss-row", { style: `--letters: ${longest}` }, fields),
  ];
}

/** @param {Scene} scene @param {number[][]} loss */
function rejecting({ reject }, loss) {
  const [min, max] = extent([...loss.flat(), 0]);
  const step = 10 ** Math.floor(Math.log10((max - min || 1) / 100));
  const start = Number((min + USUAL_REJECT * (max - min)).toPrecision(2));
  const set = sliderHandler((old, value) => ({ ...old, reject: value }));
  const typed = { min: -limits.value, max: limits.value };
  return [
    checkbox(described("Reject when in doubt", GLOSSARY.rejecting), reject !== null, (on) =>
      store.set({ reject: on ? start : null }),
    ),
    reject !== null && [
      slider("Loss of rejecting", reject, set, { min, max, step, typed, caption: "Its loss" }),
      hint("No class is decided where every one would risk more than this."),
    ],
  ];
}
