// Why this label? The working at the test point.

import { nearestImages, testImage } from "../classifiers/pixels.js";
import { viewOf } from "../classifiers/views.js";
import { costsOf, hasOwnLoss, lossBetween } from "../client/costs.js";
import { h, isNewTo } from "../lib/dom.js";
import { formula, m, operand } from "../lib/math.js";
import { formatNumber, formatRisk, formatScore } from "../lib/numbers.js";
import { withQueryValue } from "../scene/axes.js";
import { hasCategories } from "../scene/cells.js";
import { isSliced, modelFeatures, wholeQuery } from "../scene/plane.js";
import { withQuery } from "../scene/points.js";
import { middleOf } from "../scene/view.js";
import { answers, store, ui } from "../state/state.js";
import { isPicked, offers } from "../state/visible-controls.js";
import { answerElement, answerView } from "../widgets/answer.js";
import { collapsible, folding } from "../widgets/collapsible.js";
import { cellField, featureFields } from "../widgets/feature-fields.js";
import { placeholder } from "../widgets/hidden.js";
import { byClass, MOST_CLASS_COLUMNS } from "../widgets/tables.js";
import { term } from "../widgets/term.js";
import { button, classTag, hint, iconButton, section } from "../widgets/widgets.js";
import { changeSection } from "./change.js";
import { preparedQuery } from "./preparation.js";

/** @import {Explained} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Row, Scene} from "../scene/format.js" */

const ROUNDING = 1e-9;
// So few points are an exercise, to be checked by hand.
const FEW_POINTS = 20;

const STEPS = folding("steps", "Step by step", ({ points }) => points.length <= FEW_POINTS);

/** @param {Scene} scene */
export function whyPanel(scene) {
  const query = wholeQuery(scene);
  if (!query) {
    const place = () => store.commit(withQuery(store.scene, middleOf(store.scene)));
    return [
      hint("See how one point gets its label, line by line."),
      button("Place a test point", place),
    ];
  }
  const { explain } = answers.plots[ui.plot];
  const change =
    offers("why:change") && !scene.hide.regions && explain.answer && changeSection(scene);
  // There it adds no control to the first screen.
  const isAmongSteps = !isPicked("why");
  return [
    scene.hide.verdict
      ? placeholder("verdict")
      : (offers("why:verdict") || offers("why:table")) &&
        answerView(explain, "There is no classifier to ask yet.", (answer) => [
          offers("why:verdict") && verdict(answer),
          offers("why:table") && classTable(answer),
        ]),
    !isAmongSteps && change,
    offers("why:steps") &&
      STEPS.view(scene, () => [
        isAmongSteps && change,
        testPoint(scene, query),
        explain.answer && answerElement("div.stack.loose", [explain], working(explain.answer)),
        explain.answer?.data.isWorkingHidden && placeholder("regions"),
      ]),
  ];
}

/** A field for every feature of the model. @param {Scene} scene @param {Row} query */
function testPoint(scene, query) {
  const features = modelFeatures(scene);
  const field = (/** @type {number} */ feature) =>
    cellField(`Test point ${scene.features[feature]}`, scene, feature, query[feature], (typed) =>
      store.commit(withQueryValue(store.scene, feature, typed)),
    );
  const named = features.length > 2 || isSliced(scene) || hasCategories(scene);
  const [picture, fields] = [testImage(scene), named && featureFields(scene, features, field)];
  return h(
    "div.stack",
    null,
    h(
      "div.row",
      null,
      picture,
      h("span.nowrap", null, "Test point"),
      !named && h("div.row.test-point", null, features.map(field)),
      iconButton("close", "Remove the test point", () => store.set({ query: null }), {
        class: "icon end",
      }),
    ),
    picture ? collapsible("Its pixels", fields) : fields,
  );
}

/** @param {Answer<Explained>} answer */
function verdict(answer) {
  const { data, asked } = answer;
  const [name, goesOn] =
    data.label === null
      ? ["rejected", rejection(answer)]
      : [classTag(asked.scene, data.label), reason(answer, data.classes.indexOf(data.label))];
  const [picture, words] = [
    testImage(asked.scene),
    ["The test point is ", h("strong", null, name), goesOn],
  ];
  if (!picture) return h("p.verdict", null, words);
  return [
    h("p.verdict.beside-image", null, picture, h("span", null, words)),
    nearestImages(asked.scene, viewOf(data.classifier).nearest?.(data) ?? []),
  ];
}

/** @param {Answer<Explained>} answer */
function rejection({ data, asked }) {
  const least = Math.min(...costsOf(data).map((risk) => risk ?? Infinity));
  const [reject, risk] = [asked.request.body.reject, least].map(formatRisk);
  return `. Not deciding costs ${reject}, and the best decision risks ${risk}.`;
}

/** How the verdict goes on. @param {Answer<Explained>} answer @param {number} winner */
function reason(answer, winner) {
  const { data, asked } = answer;
  const { tie, posteriors, scores } = data;
  if (tie) return `. ${tie}`;
  // A user's own model may have a threshold of its own.
  const costs = costsOf(data).map((cost) => cost ?? Infinity);
  const decided = costs[winner];
  if (costs.some((cost) => cost < decided - ROUNDING * Math.abs(cost))) {
    return ", by the model's own rule.";
  }
  if (posteriors && hasOwnLoss({ ...asked.scene, reject: null })) {
    return ", because that decision risks the least.";
  }
  if (posteriors && asked.scene.priors) {
    return ", because under these priors that class is the most probable there.";
  }
  const own = viewOf(data.classifier).reason?.(answer, winner);
  if (own) return `, because ${own}.`;
  if (posteriors) return ", because that class is the most probable there.";
  if (scores) return ", because that class has the largest score there.";
  return ". This classifier gives only a label.";
}

/** @param {Answer<Explained>} answer */
function classTable(answer) {
  const { data, asked } = answer;
  const { posteriors, risks, scores } = data;
  const row = (/** @type {Child} */ title, /** @type {string[]} */ cells) => [
    title,
    ...cells.map((cell, code) =>
      h(data.classes[code] === data.label ? "strong" : "span", null, cell),
    ),
  ];
  const rows = viewOf(data.classifier).steps?.(answer) ?? [];
  if (posteriors) {
    const cells = posteriors.map((posterior) => formatNumber(posterior));
    rows.push(row(term("posterior", "Posterior"), cells));
  } else if (scores) rows.push(row(term("score", "Score"), scores.map(formatScore)));
  if (risks && hasOwnLoss(asked.scene)) {
    rows.push(row(term("conditional risk", "Conditional risk"), risks.map(formatRisk)));
  }
  const decided = data.classes.indexOf(data.label ?? "");
  const tags = data.classes.map((name) => classTag(asked.scene, name));
  return (
    rows.length > 0 &&
    h(
      "div.class-table",
      { after: showDecided },
      byClass("The working for each class", tags, decided, rows),
    )
  );
}

/** Long numbers can still make the table wider than its panel. It then scrolls to the figure that
 * decides, when that moves to another column. @param {HTMLElement} element */
function showDecided(element) {
  const [box, cell] = [
    element.querySelector(".scrolling"),
    element.querySelector("td:has(strong)"),
  ];
  if (!box || !(cell instanceof HTMLTableCellElement) || !isNewTo(box, cell.cellIndex)) return;
  box.scrollLeft = cell.offsetLeft + cell.offsetWidth - box.clientWidth;
}

/** With a loss of the user's own, the risks are the news. @param {Answer<Explained>} answer */
function working(answer) {
  const parts = [viewOf(answer.data.classifier).working?.(answer), riskWorking(answer)];
  return [preparedQuery(answer), hasOwnLoss(answer.asked.scene) ? parts.reverse() : parts];
}

/** @param {Answer<Explained>} answer */
function riskWorking({ data: { classes, posteriors, risks }, asked }) {
  if (!posteriors || !risks) return null;
  const isMany = classes.length > MOST_CLASS_COLUMNS;
  // Written out, the sums of many classes would fill the panel with ones.
  if (!hasOwnLoss(isMany ? { ...asked.scene, reject: null } : asked.scene)) {
    return hint(
      "Every error costs 1, so each ",
      term("conditional risk"),
      " is 1 − its posterior",
      isMany
        ? `. The least is ${formatRisk(Math.min(...risks.map((risk) => risk ?? Infinity)))}.`
        : `: ${risks.map(formatRisk).join(", ")}.`,
    );
  }
  const lines = classes.map((decided, code) => {
    const terms = classes.map(
      (truth, at) =>
        m`${at ? "+" : "l ="} ${operand(lossBetween(asked, truth, decided))} × ${posteriors[at]}`,
    );
    return h("div", null, classTag(asked.scene, decided), formula(...terms, m`= ${risks[code]}`));
  });
  return section("The risk of each decision", formula(m`lⱼ(x) = ∑ λᵢⱼ P(ωᵢ|x)`), lines);
}
