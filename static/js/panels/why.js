// Why this label? The working at the test point.

import { viewOf } from "../classifiers/views.js";
import { costsOf } from "../engine/costs.js";
import { h } from "../lib/dom.js";
import { formula, m, operand } from "../lib/math.js";
import { formatNumber, formatScore } from "../lib/numbers.js";
import { wholeQuery, withQuery, withQueryValue } from "../scene/points.js";
import { isSliced, middleOf, modelFeatures } from "../scene/view.js";
import { answers, store, ui } from "../state/state.js";
import { answerView } from "../widgets/answer.js";
import {
  button,
  classTag,
  hint,
  iconButton,
  numberField,
  section,
  table,
} from "../widgets/widgets.js";
import { featureFields } from "./features.js";

/** @import {Explained} from "../engine/answer-types.js" */
/** @import {Answer} from "../engine/channel.js" */
/** @import {Scene} from "../scene/format.js" */

const ROUNDING = 1e-9;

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
  return [
    testPoint(scene, query),
    answerView(answers.plots[ui.plot].explain, "There is no classifier to ask yet.", explanation),
  ];
}

/** A field for every feature of the model. @param {Scene} scene @param {number[]} query */
function testPoint(scene, query) {
  const features = modelFeatures(scene);
  const field = (/** @type {number} */ feature) =>
    numberField(`Test point ${scene.features[feature]}`, query[feature], (typed) =>
      store.commit(withQueryValue(store.scene, feature, typed)),
    );
  const named = features.length > 2 || isSliced(scene);
  return h(
    "div.stack",
    null,
    h(
      "div.row",
      null,
      h("span.nowrap", null, "Test point"),
      !named && h("div.row.test-point", null, features.map(field)),
      iconButton("close", "Remove the test point", () => store.set({ query: null }), {
        class: "icon end",
      }),
    ),
    named && featureFields(scene, features, field),
  );
}

/** @param {Answer<Explained>} answer */
function explanation(answer) {
  const { data, asked } = answer;
  const view = viewOf(data.classifier);
  const { posteriors, risks, scores } = data;
  const winner = data.label === null ? -1 : data.classes.indexOf(data.label);
  const row = (/** @type {string} */ title, /** @type {string[]} */ cells) => [
    title,
    ...cells.map((cell, code) => h(code === winner ? "strong" : "span", null, cell)),
  ];
  const rows = view.steps?.(answer) ?? [];
  if (posteriors && risks) {
    const format = (/** @type {number} */ value) => formatNumber(value);
    rows.push(row("Posterior", posteriors.map(format)), row("Conditional risk", risks.map(format)));
  } else if (scores) rows.push(row("Score", scores.map(formatScore)));
  const tags = data.classes.map((name) => classTag(asked.scene, name));
  return [
    winner < 0
      ? h("p.verdict", null, h("strong", null, "Rejected"), rejection(answer))
      : h(
          "p.verdict",
          null,
          "Decided as ",
          h("strong", null, tags[winner]),
          reason(answer, winner),
        ),
    rows.length > 0 && table("The working for each class", ["", ...tags], rows),
    asked.scene.loss && riskWorking(answer),
    view.working?.(answer),
  ];
}

/** @param {Answer<Explained>} answer */
function rejection({ data, asked }) {
  const least = Math.min(...costsOf(data).map((risk) => risk ?? Infinity));
  const [reject, risk] = [asked.request.body.reject, least].map((loss) => formatNumber(loss));
  return `. Not deciding costs ${reject}, and the best decision risks ${risk}.`;
}

/** How the verdict goes on. @param {Answer<Explained>} answer @param {number} winner */
function reason({ data, asked }, winner) {
  const { tie, posteriors, scores } = data;
  if (tie) return `. ${tie}`;
  // A user's own model may have a threshold of its own.
  const costs = costsOf(data);
  const decided = costs[winner];
  if (costs.some((cost) => cost < decided - ROUNDING * Math.abs(cost))) {
    return ", by the model's own rule.";
  }
  if (posteriors)
    return `, which has the ${asked.scene.loss ? "least risk" : "largest posterior"}.`;
  return scores ? ", which has the largest score." : ". This classifier gives only a label.";
}

/** @param {Answer<Explained>} answer */
function riskWorking({ data: { classes, posteriors, risks }, asked: { scene, request } }) {
  if (!posteriors || !risks) return null;
  // A user's own model may have classes that the request's loss does not name.
  const { loss } = request.body;
  const entry = (/** @type {string} */ truth, /** @type {string} */ decided) =>
    [truth, decided].every((name) => Object.hasOwn(loss, name))
      ? loss[truth][decided]
      : Number(truth !== decided);
  const lines = classes.map((decided, code) => {
    const terms = classes.map(
      (truth, at) => m`${at ? "+" : "l ="} ${operand(entry(truth, decided))} × ${posteriors[at]}`,
    );
    return h("div", null, classTag(scene, decided), formula(...terms, m`= ${risks[code]}`));
  });
  return section("The risk of each decision", formula(m`lⱼ(x) = ∑ λᵢⱼ P(ωᵢ|x)`), lines);
}
