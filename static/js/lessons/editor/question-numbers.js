// Reads the numbers that an author types into a question's form. Each throws an error that names
// the cause, and gives null for an empty field.

import { limits } from "../../scene/catalogue.js";
import { isPercentage } from "../marker/answer-words.js";
import { measureOf } from "../marker/measures.js";
import { asShare, readNumber } from "../marker/typed-numbers.js";

/** @import {Question} from "../../scene/slide.js" */

/** @param {string} text */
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
