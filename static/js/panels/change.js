// What would change the test point's label: one feature alone, and the nearest row.

import { besideTestPoint } from "../classifiers/pixels.js";
import { h } from "../lib/dom.js";
import { formatNumber } from "../lib/numbers.js";
import { same } from "../lib/values.js";
import { withQueryValue } from "../scene/axes.js";
import { formatCell, numberedRows } from "../scene/cells.js";
import { modelFeatures } from "../scene/plane.js";
import { answers, store } from "../state/state.js";
import { answerView } from "../widgets/answer.js";
import { folding } from "../widgets/collapsible.js";
import { described } from "../widgets/term.js";
import { button, classTag, hint } from "../widgets/widgets.js";

/** @import {Changed, OtherRow} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Row, Scene} from "../scene/format.js" */

const MOST_NAMED = 4;
// The API has rounded each step so that it still works, and no digit of that may be lost.
const ALL_DIGITS = 15;
const MEASURE = "A number counts in standard deviations, and another category counts 1.";

export const CHANGE = folding("change", "What would change it", () => false);

/** @param {Scene} scene */
export const changeSection = (scene) =>
  CHANGE.view(scene, () => answerView(answers.change, "There is no classifier to ask yet.", lines));

/** @param {Answer<Changed>} answer */
function lines({ data: { nearest, single, exact }, asked: { scene } }) {
  if (!nearest) return hint("No change was found that gives another decision.");
  // An image has no categories, so its cells are as the scene holds them.
  const pictures = besideTestPoint(scene, "Changed", /** @type {Row} */ (nearest.row));
  const how =
    pictures && nearest.steps.length > 1
      ? `${nearest.steps.length} pixels changed as below`
      : undefined;
  return [
    single && !same(single.row, nearest.row) && line(scene, "One feature alone", single),
    line(scene, exact ? "The nearest" : "The nearest found", nearest, how),
    pictures,
  ];
}

/** @param {Scene} scene @param {string} title @param {OtherRow} other */
function line(scene, title, other, how = condition(scene, other)) {
  const move = () => {
    // An older answer is about another test point.
    if (!answers.change.pending) store.commit(movedTo(store.scene, other));
  };
  const decision = other.label === null ? "rejected" : classTag(scene, other.label);
  return h(
    "p.change",
    { key: title },
    described(title, `It is ${formatNumber(other.distance, 3)} away. ${MEASURE}`),
    `: if ${how}, it would be `,
    h("span.nowrap", null, h("strong", null, decision), "."),
    " ",
    button("Try it", move, {
      class: "link inline",
      "aria-label": `Try it: make ${title.toLowerCase()} the test point`,
      "data-once": true,
    }),
  );
}

/** As in "Sex were female and Age 3.5 less". @param {Scene} scene @param {OtherRow} other */
function condition(scene, { row, steps }) {
  const features = modelFeatures(scene);
  const named = steps.length > MOST_NAMED ? steps.slice(0, MOST_NAMED - 1) : steps;
  const phrases = named.map(({ feature, by }, at) => {
    const value =
      by === null
        ? formatCell(row[feature], ALL_DIGITS)
        : `${formatNumber(Math.abs(by), ALL_DIGITS)} ${by > 0 ? "more" : "less"}`;
    const name = scene.features[features[feature]];
    // "column 2 2.67 more" would read as one number.
    return `${/\d$/.test(name) ? `“${name}”` : name} ${at ? "" : "were "}${value}`;
  });
  const others = steps.length - named.length;
  if (others) return `${phrases.join(", ")}, and ${others} other features changed too`;
  return [phrases.slice(0, -1).join(", "), phrases.at(-1)].filter(Boolean).join(" and ");
}

/** @param {Scene} scene @param {OtherRow} other */
function movedTo(scene, { row, steps }) {
  const features = modelFeatures(scene);
  const categories = features.map((feature) => scene.categories[feature]);
  const [cells] = numberedRows(categories, [row]).points;
  return steps.reduce(
    (moved, { feature }) => withQueryValue(moved, features[feature], cells[feature]),
    scene,
  );
}
