// The part of a question's form for the settings that it states, or a goal's solution.

import { same } from "../../lib/values.js";
import { listInWords } from "../../lib/words.js";
import { describeClassifier } from "../../scene/classifiers.js";
import { planeFields } from "../../scene/plane.js";
import { training } from "../../scene/training.js";
import { store, ui } from "../../state/state.js";
import { editorSection } from "../../widgets/collapsible.js";
import { button, checkbox, hint, labelled, textField } from "../../widgets/widgets.js";
import { formOf, measureOf, toleranceOf } from "../marker/measures.js";
import { liveAnswer } from "../player/live-answer.js";
import { editQuestion, readTolerance, setFields, textOf } from "./question-fields.js";

/** @import {Scene} from "../../scene/format.js" */
/** @import {Given, Question} from "../../scene/slide.js" */
/** @import {Kind} from "./question-kinds.js" */

/** @type {Record<string, string>} */
const SETTING_NAMES = {
  reject: "loss of rejecting",
  truth: "distributions",
  query: "test point",
  slice: "other features",
};

/** @param {boolean} withBoundary @returns {Given} */
export function presentSettings(withBoundary) {
  const { classifiers, priors, loss, reject, truth, query, boundary } = store.scene;
  const settings = {
    classifier: classifiers[ui.plot],
    priors,
    loss,
    reject,
    truth,
    query,
    ...planeFields(store.scene),
  };
  return withBoundary ? { ...settings, boundary } : settings;
}

/** The names of the stated settings that are not the scene's. @param {Scene} scene @param {Given} given */
function differences(scene, { show: _, ...given }) {
  const own = {
    ...scene,
    classifier: scene.classifiers.find((one) => same(one, given.classifier)),
  };
  return Object.entries(given)
    .filter(([name, value]) => !same(value, Reflect.get(own, name)))
    .map(([name]) => SETTING_NAMES[name] ?? name);
}

/** As in "classifier (k-NN, k = 9) and priors". @param {Scene} scene @param {Given} given */
export function describeDifferences(scene, given, used = {}) {
  const points = training(scene).indices.length;
  const names = differences(scene, given).map((name) =>
    name === "classifier" && given.classifier
      ? `classifier (${describeClassifier(given.classifier, points, used)})`
      : name,
  );
  return listInWords(names);
}

const statePresentSettings = () =>
  editQuestion(({ measure, given: { show } }) => ({
    given: { ...presentSettings(measure === "own_error"), ...(show && { show }) },
  }));

/** A question may be about other settings than the scene opens with, but not unnoticed.
 * @param {Scene} scene @param {Question} question */
export function otherSettings(scene, question) {
  const isGoal = formOf(question) === "goal";
  const used = isGoal ? {} : liveAnswer()?.rights?.used;
  const others = describeDifferences(scene, question.given, used);
  return (
    others &&
    hint(
      `The ${isGoal ? "solution" : "question"} differs from the scene in its ${others}. `,
      button("Use the present settings", statePresentSettings, { class: "link inline" }),
    )
  );
}

/** @param {Question} question @param {Kind} kind */
export function settingsFields(question, kind) {
  const { show, ...stated } = question.given;
  const state = (/** @type {boolean} */ isOn) =>
    isOn ? statePresentSettings() : setFields({ given: show ? { show } : {} });
  const isStated = Object.keys(stated).length > 0;
  if (kind === "goal") {
    return [
      checkbox("Keep the present settings as a solution", isStated, state),
      hint("Reach the goal, tick this, and set the scene back. Show the answer then applies it."),
    ];
  }
  return editorSection("marking", "Settings and marking", () => [
    checkbox("The question keeps to the present settings and test point", isStated, state),
    hint("Tick this and then change the scene, to ask about other settings than it opens with."),
    measureOf(question) &&
      checkbox("The answer follows a student's changes to the scene", question.live, (live) =>
        setFields({ live }),
      ),
    kind === "number" && toleranceField(question),
  ]);
}

/** @param {Question} question */
function toleranceField(question) {
  const label = "Right within";
  const use = (/** @type {string} */ text) =>
    editQuestion((old) => ({
      tolerance: readTolerance(text, old, liveAnswer()?.rights?.values[0]),
    }));
  const placeholder = "The usual rounding";
  return labelled(
    label,
    textField(label, textOf(toleranceOf(question), question), use, { placeholder }),
  );
}
