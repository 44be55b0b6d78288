// How a class did on one question.

import { h } from "../../lib/dom.js";
import { counted, wholePercent } from "../../lib/numbers.js";
import { plainProse } from "../../state/formulas.js";
import { prose } from "../../widgets/prose.js";
import { hint } from "../../widgets/widgets.js";
import { formOf } from "../marker/measures.js";
import { isChoice, says } from "../marker/write-answers.js";
import { OUTCOMES, outcomeOf, placesOf, wrongsOf } from "./counting.js";
import { isSameChoice } from "./match-questions.js";
import { placesPlot, sceneAround } from "./places-plot.js";

/** @import {Mapped} from "../../client/answer-types.js" */
/** @import {Scene} from "../../scene/format.js" */
/** @import {Counted, Wrong} from "./counting.js" */
/** What is known of a question from its deck, and why there is not more.
 * @typedef {{scene?: Scene, plotted?: Scene, map?: Mapped, mistakeOf?: (answer: string) => string,
 *   fault?: string}} Known */

const MOST_LISTED = 5;
const UNNAMED = "Differs from the reference, with no named mistake";

/** @param {Counted} asked @param {Known} known */
export function questionCard(asked, known) {
  const { step, name, text, rows } = asked;
  const { slide } = known.scene ?? {};
  const marks = placesOf(rows);
  const isPlace = marks.length > 0 && (!slide?.question || formOf(slide.question) === "place");
  const words = slide?.question
    ? prose(slide.question.text, { isVerbatim: Boolean(slide.verbatim) })
    : text;
  const wrongs = wrongsView(asked, known, isPlace);
  return h(
    "section.result",
    null,
    h(
      "div.stack",
      null,
      h("h3", null, step > 0 && h("span.soft", null, `Step ${step} `), name),
      h("p", null, words),
      successView(asked),
      isPlace && wrongs,
      known.fault && h("p.warning", null, `Its regions or mistakes may be missing. ${known.fault}`),
    ),
    isPlace ? placesPlot(known.plotted ?? sceneAround(marks), known.map, marks) : wrongs,
  );
}

/** Those that any student had. @param {Counted} asked */
function outcomesOf({ rows }) {
  const outcomes = rows.map(outcomeOf);
  const countOf = (/** @type {string[]} */ ...kinds) =>
    outcomes.filter((one) => kinds.includes(one)).length;
  const parts = Object.entries(OUTCOMES)
    .map(([outcome, words]) => ({ outcome, words, count: countOf(outcome) }))
    .filter(({ count }) => count);
  const bar = h(
    "span.outcome-bar",
    { "aria-hidden": true },
    parts.map(({ outcome, count }) =>
      h("span", { "data-outcome": outcome, style: `flex-grow: ${count}` }),
    ),
  );
  const [atOnce, inTheEnd] = [countOf("first"), countOf("first", "later")].map((count) =>
    wholePercent(count / rows.length),
  );
  return { parts, bar, atOnce, inTheEnd };
}

/** @param {Counted} asked */
function successView(asked) {
  const { parts, bar, atOnce, inTheEnd } = outcomesOf(asked);
  return [
    h(
      "p.success",
      null,
      h("strong", null, `${atOnce} right at once`),
      ` and ${inTheEnd} in the end, of ${counted(asked.rows.length, "student")}`,
    ),
    bar,
    h(
      "div.row.wrap.outcome-key.soft",
      null,
      parts.map(({ outcome, words, count }) =>
        h("span", { "data-outcome": outcome }, `${count} ${words}`),
      ),
    ),
  ];
}

/** A line for each question, which leads to its card. @param {Counted[]} questions */
export function overview(questions) {
  const lines = questions.map((asked, at) => {
    const { bar, atOnce } = outcomesOf(asked);
    const onclick = () => document.querySelectorAll(".result")[at].scrollIntoView();
    const words = asked.name || plainProse(asked.text, true);
    const title = h("span", null, asked.step > 0 && `${asked.step}. `, words);
    return h("button", { onclick }, title, bar, h("span", null, atOnce));
  });
  return (
    questions.length > 1 &&
    h(
      "div.overview",
      { role: "group", "aria-label": "Right at once" },
      h("h4.soft", null, "Right at once"),
      lines,
    )
  );
}

/** Every named mistake, and the commonest other answers. The plot has the places.
 * @param {Counted} asked @param {Known} known @param {boolean} isPlace */
function wrongsView({ rows }, { scene, mistakeOf }, isPlace) {
  const question = scene?.slide?.question;
  const all = wrongsOf(rows, mistakeOf, Boolean(question && formOf(question) === "share"));
  const listed = all.filter(({ mistake }, at) => mistake || (!isPlace && at < MOST_LISTED));
  if (!listed.length) return !isPlace && hint("No wrong answers.");
  const rest = isPlace ? 0 : all.length - listed.length;
  return h(
    "div.stack.wrongs",
    null,
    h("h4.soft", null, isPlace ? "Named mistakes" : "Commonest wrong answers"),
    h(
      "ol",
      null,
      listed.map((wrong) =>
        h(
          "li",
          null,
          h("div", null, wrongView(isPlace ? { ...wrong, answer: "" } : wrong, scene)),
          h(
            "span.how-many",
            { style: `--share: ${wrong.count / rows.length}` },
            counted(wrong.count, "student"),
          ),
        ),
      ),
    ),
    rest > 0 && hint(`And ${counted(rest, "other answer")}.`),
  );
}

/** A choice's own hint names its mistake. Only the deck's words are read as markup.
 * @param {Wrong} wrong @param {Scene | undefined} scene */
function wrongView({ answer, mistake }, scene) {
  const { question, verbatim = false } = scene?.slide ?? {};
  const own = (/** @type {string} */ text) => prose(text, { isVerbatim: verbatim });
  if (answer === "differs") return UNNAMED;
  if (!answer) return question && !question.code ? own(mistake) : mistake;
  const choice = choiceIn(answer, question?.choices ?? []);
  const named = choice?.hint || mistake;
  return [
    h("p.given", null, choice ? [answer.slice(0, 3), own(choice.text)] : h("bdi", null, answer)),
    named && h("p.soft", null, own(named)),
  ];
}

/** Unless the deck now has another at that letter. @param {string} answer
 * @param {import("../../scene/slide.js").Choice[]} choices */
function choiceIn(answer, choices) {
  const choice = isChoice(answer) ? choices[answer.charCodeAt(0) - 65] : undefined;
  const isIt =
    choice &&
    !choice.right &&
    (says(answer.slice(3), choice.text, plainProse) ||
      isSameChoice(answer, answer.slice(0, 3) + choice.text));
  return isIt ? choice : undefined;
}
