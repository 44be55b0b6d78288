// What an author is told of their question: its present answer, and whatever would spoil it.

import { h } from "../../lib/dom.js";
import { listInWords } from "../../lib/words.js";
import { hideableIn } from "../../scene/format.js";
import { withQuestion } from "../../scene/slide.js";
import { setHidden, store } from "../../state/state.js";
import { button, hint } from "../../widgets/widgets.js";
import { describeRange, describeRings, describeValues, letterOf } from "../marker/answer-words.js";
import { formOf, isNumeric, measureOf, thingsToHide, toleranceOf } from "../marker/measures.js";
import { liveAnswer } from "../player/live-answer.js";
import { otherSettings } from "./question-settings.js";

/** @import {Scene} from "../../scene/format.js" */
/** @import {Question} from "../../scene/slide.js" */

// The model's overlay marks each class's mean, even while the regions are hidden.
const SHOWN_BY_OVERLAY = ["mean", "place_of_mean"];

/** @param {Scene} scene @param {Question} question */
export function questionReport(scene, question) {
  const { rights, faults = [], isCurrent } = liveAnswer() ?? {};
  const [form, values] = [formOf(question), rights?.values ?? []];
  const sentence =
    form === "place"
      ? describeRings(question)
      : `${form === "goal" ? "Its value as the scene opens is" : "The answer is now"} ${describeValues(values, question)}.`;
  const tolerance = isNumeric(form) && values.length === 1 && toleranceOf(question);
  const range = tolerance
    ? ` Anything ${describeRange(question, values[0], tolerance)} is right.`
    : "";
  const blanks = question.choices.flatMap(({ text }, at) => (text ? [] : letterOf(at)));
  return h(
    "div.stack.report",
    { role: "status", "aria-busy": !isCurrent },
    isCurrent === undefined
      ? hint("Finding the answer…")
      : values.length > 0 && form !== "choice" && h("p", null, sentence, range),
    faults.map((fault) => h("p.warning", null, fault)),
    blanks.length > 0 &&
      h(
        "p.warning",
        null,
        `Write ${blanks.length > 1 ? "choices" : "choice"} ${listInWords(blanks)}.`,
      ),
    giveaway(scene, question),
    otherSettings(scene, question),
  );
}

/** @param {Scene} scene @param {Question} question */
function giveaway(scene, question) {
  const { hide, show } = scene;
  if (!measureOf(question) || formOf(question) === "goal") return null;
  const things = thingsToHide(question).filter(
    (one) => !hide[one] && hideableIn(scene).includes(one),
  );
  const isOverlaid = show.model && SHOWN_BY_OVERLAY.includes(question.measure);
  const conceal = () => {
    if (things.length) return setHidden(things, true);
    const hidden = { ...store.scene, show: { ...show, model: false } };
    store.commit(
      withQuestion(hidden, ({ given }) => ({ given: { ...given, show: { model: true } } })),
    );
  };
  const names = things.length ? things : ["model's marks"];
  return (
    (things.length > 0 || isOverlaid) &&
    h(
      "p.warning",
      null,
      `The ${listInWords(names)} would give the answer away. `,
      button("Hide until it is answered", conceal, { class: "link inline" }),
    )
  );
}
