// A question that asks for a place: its part of the card, and what the plot takes and shows.

import { h } from "../../lib/dom.js";
import { axesOf, planeOf } from "../../scene/plane.js";
import { isUnrevealed } from "../../scene/slide.js";
import { plots } from "../../stage/plots.js";
import { changed, store, ui } from "../../state/state.js";
import { offers, offersSome } from "../../state/visible-controls.js";
import { setMarkingSource } from "../../tools/place.js";
import { button, tapOrClick } from "../../widgets/widgets.js";
import { describeValue } from "../marker/answer-words.js";
import { formOf, measureOf } from "../marker/measures.js";
import { placesToShow } from "../marker/place-measures.js";
import { entryOf, stateOf } from "../marker/progress.js";
import { askedScene, changedSettings, questionOf } from "../marker/question-scene.js";
import { attemptAt, checkAnswer, refuse, setAnswer } from "./attempts.js";
import { liveAnswer } from "./live-answer.js";
import { progressKey } from "./revealing.js";

/** @import {Scene} from "../../scene/format.js" */
/** @import {Question} from "../../scene/slide.js" */

/** Whether the plot takes a mark. Choosing a tool gives the plot back to the tools.
 * @param {Scene} scene */
const isMarking = (scene) => isUnrevealed(scene) && attemptAt(scene).tool === ui.tool;

/** @param {boolean} isOn */
function setMarking(isOn) {
  attemptAt(store.scene).tool = isOn ? ui.tool : null;
  changed();
}

setMarkingSource(() => {
  const { scene } = store;
  const question = questionOf(scene);
  if (!question || formOf(question) !== "place") return null;
  const { answer, outcome } = attemptAt(scene);
  const isOut = Boolean(scene.slide?.isRevealed);
  // The places would be those of another scene than the one under them.
  if (isOut && changedSettings(scene, question).length) return null;
  const key = isOut && !answer && progressKey(scene);
  const kept = key ? entryOf(key) : null;
  const place = Array.isArray(answer) ? answer : (kept?.place ?? null);
  const isMarked = outcome?.state === "right" || outcome?.state === "wrong";
  const isRight = kept ? stateOf(kept) === "right" : isMarked ? outcome.state === "right" : null;
  const rights = liveAnswer()?.rights;
  const { isPoint = false, isArea = false } = measureOf(question) ?? {};
  return {
    on: axesOf(askedScene(scene, question), question.given),
    ...{ isPoint, isArea },
    take: isMarking(scene) && offers("lesson") ? setAnswer : null,
    ...{ place, isRight },
    rights: rights ? placesToShow(rights, isArea, isRight === true) : [],
  };
});

/** @param {Scene} scene @param {any} place @param {Question} question */
function placeInWords(scene, place, question) {
  const plane = planeOf(scene);
  const isNamed = plane.hasBands && place.length === plane.along.length;
  return isNamed ? `(${plane.wordsAt(place).join(", ")})` : describeValue(place, question);
}

/** @param {Scene} scene @param {Question} question */
export function placeForm(scene, question) {
  const toPlot = () => plots[0].canvas.focus({ preventScroll: true });
  if (!isMarking(scene)) {
    const begin = () => {
      setMarking(true);
      toPlot();
    };
    return h("div.row.answer", { key: "off" }, button("Mark it on the plot", begin));
  }
  const { answer } = attemptAt(scene);
  const thing = measureOf(question)?.isPoint ? "a point" : "a place";
  const press = tapOrClick();
  const checkMark = () => {
    if (answer) return checkAnswer(answer);
    refuse(
      `Mark ${thing} first. ${press} it on the plot, or move there with the arrow keys and press Enter.`,
    );
    toPlot();
  };
  return [
    h(
      "div.row.answer",
      { key: "on" },
      h(
        "span.marked",
        { "data-empty": !answer, "aria-live": "polite" },
        answer
          ? `Marked at ${placeInWords(scene, answer, question)}`
          : `${press} ${thing} on the plot`,
      ),
      button("Check", checkMark, { class: "primary" }),
    ),
    offersSome("tools") &&
      button("Use the tools instead", () => setMarking(false), { class: "link" }),
  ];
}
