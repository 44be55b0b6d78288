import { limits } from "../../scene/catalogue.js";
import { withQuestion } from "../../scene/slide.js";
import { store } from "../../state/state.js";
import { classChoices, labelled, select, textField } from "../../widgets/widgets.js";
import { isPercentage, typableValue } from "../marker/answer-words.js";
import { measureOf } from "../marker/measures.js";
import { asShare, readNumber } from "../marker/typed-numbers.js";

/** @import {Scene} from "../../scene/format.js" */
/** @import {Choice, Question} from "../../scene/slide.js" */

/** @param {(old: Question) => Partial<Question>} change */
export const editQuestion = (change) => store.commit(withQuestion(store.scene, change));
/** @param {Partial<Question>} fields */
export const setFields = (fields) => editQuestion(() => fields);

/** @param {number} at @param {Partial<Choice>} fields */
export const setChoice = (at, fields) =>
  editQuestion(({ choices }) => ({ choices: choices.with(at, { ...choices[at], ...fields }) }));

/** @param {string} label @param {Scene} scene @param {number | null} chosen
 * @param {(label: number) => void} use */
export function classMenu(label, scene, chosen, use) {
  const classes = classChoices(scene);
  if (chosen === null) classes.unshift([-1, "A removed class"]);
  return select(label, chosen ?? -1, classes, (to) => use(Number(to)));
}

/** @param {number | null | undefined} value @param {Question} question */
export const textOf = (value, question) =>
  typeof value === "number" ? typableValue(value, question) : "";

/** It may be left empty.
 * @param {string} label @param {number | null | undefined} value @param {Question} question
 * @param {(value: number | null) => void} use */
export const valueField = (label, value, question, use) =>
  labelled(
    label,
    textField(label, textOf(value, question), (text) => use(readValue(text, question))),
  );

/** Throws an error that names the cause. @param {string} text */
function readAlone(text) {
  const typed = readNumber(text);
  if (typed.bound) throw new Error("type the number alone.");
  if (Math.abs(typed.value) > limits.value) throw new Error("that is too large.");
  return typed;
}

/** An answer, a mistake, or an end of a goal. @param {string} text @param {Question} question */
export function readValue(text, question) {
  if (!text.trim()) return null;
  const { value, isPercentage: hasSign } = readAlone(text);
  // A posterior of 1 is certainty, and an error of 1 is 1%.
  const isShare = measureOf(question)?.form === "share";
  const isBarePercentage = isPercentage(question) ? value >= 1 : isShare && value > 1;
  return hasSign || isBarePercentage ? asShare(value) : value;
}

/** In the answer's own unit. A percentage is in points if the answer may be a share, and otherwise
 * of the answer. @param {string} text @param {Question} question
 * @param {number | undefined} right the present answer */
export function readTolerance(text, question, right) {
  if (!text.trim()) return null;
  const typed = readAlone(text);
  const [size, stored] = [Math.abs(typed.value), question.value ?? 0];
  const mayBeShare = measureOf(question)?.form === "share" || (0 < stored && stored < 1);
  if (mayBeShare && (typed.isPercentage || size >= 1)) {
    if (size >= 100) throw new Error("every answer would be right.");
    return asShare(size);
  }
  if (isPercentage(question) && size) {
    const other = Number((100 * size).toPrecision(12));
    throw new Error(`“${text.trim()}” could be ${size}% or ${other}%. Type one of those.`);
  }
  if (!typed.isPercentage) return size;
  if (right === undefined) throw new Error("there is no answer yet to take a percentage of.");
  return asShare(size * Math.abs(right));
}
