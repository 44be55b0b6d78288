// The part of a question's form for its hints and likely mistakes.

import { h } from "../../lib/dom.js";
import { MOST_MISTAKES } from "../../scene/slide.js";
import { editorSection } from "../../widgets/collapsible.js";
import { proseField } from "../../widgets/prose-field.js";
import { button, hint, iconButton } from "../../widgets/widgets.js";
import { letterOf } from "../marker/answer-words.js";
import { formOf, isNumeric, measureOf } from "../marker/measures.js";
import { withSettings } from "../marker/question-scene.js";
import { classMenu, editQuestion, setChoice, setFields, valueField } from "./question-fields.js";
import { describeDifferences, presentSettings } from "./question-settings.js";

/** @import {Scene} from "../../scene/format.js" */
/** @import {Mistake, Question} from "../../scene/slide.js" */

/** @param {Scene} scene @param {Question} question */
export function hintFields(scene, question) {
  const form = formOf(question);
  const takesValue = isNumeric(form) || form === "class";
  /** @param {number | null} value */
  const add = (value) => {
    const given = value === null ? presentSettings(false) : {};
    editQuestion(({ mistakes }) => ({ mistakes: [...mistakes, { value, given, hint: "" }] }));
  };
  const hasRoom = question.mistakes.length < MOST_MISTAKES;
  return editorSection("hints", "Hints", () => [
    question.choices.map(
      ({ right, hint: own }, at) =>
        !right &&
        proseField(`After choice ${letterOf(at)}`, own, (to) => setChoice(at, { hint: to })),
    ),
    question.mistakes.map((mistake, at) => mistakeFields(scene, question, mistake, at)),
    proseField("After any wrong answer", question.hint, (to) => setFields({ hint: to })),
    hasRoom && takesValue && button("Add a likely wrong answer", () => add(0), { class: "link" }),
    hasRoom &&
      measureOf(question) &&
      button("Add the present settings as a mistake", () => add(null), { class: "link" }),
  ]);
}

/** @param {Scene} scene @param {Question} question @param {Mistake} mistake @param {number} at */
function mistakeFields(scene, question, { value, given, hint: words }, at) {
  const name = `Mistake ${at + 1}`;
  /** @param {Partial<Mistake>} fields */
  const change = (fields) =>
    editQuestion(({ mistakes }) => ({
      mistakes: mistakes.with(at, { ...mistakes[at], ...fields }),
    }));
  const remove = () => editQuestion(({ mistakes }) => ({ mistakes: mistakes.toSpliced(at, 1) }));
  const others = describeDifferences(withSettings(scene, question.given), given);
  const byValue =
    formOf(question) === "class"
      ? classMenu(name, scene, value, (to) => change({ value: to }))
      : valueField(name, value, question, (to) => change({ value: to ?? 0 }));
  const bySettings = hint(
    others
      ? `${name}: the answer with another ${others}.`
      : `${name} has the present settings. Now set the scene back.`,
  );
  return h(
    "div.choice-field",
    null,
    h(
      "div.row",
      null,
      value === null ? bySettings : byValue,
      iconButton("close", `Remove mistake ${at + 1}`, remove, { class: "icon end" }),
    ),
    proseField(`After mistake ${at + 1}`, words, (to) => change({ hint: to })),
  );
}
