// A question's answers and its goal, in words.

import {
  formatIntegral,
  formatNumber,
  formatThreshold,
  percent,
  typableNumber,
} from "../../lib/numbers.js";
import { clamp } from "../../lib/values.js";
import { formOf, isNumeric, measureOf, REJECTED } from "./measures.js";
import { readNumber, ZERO } from "./typed-numbers.js";

/** @import {Question} from "../../scene/slide.js" */
/** @import {Answer} from "./marking.js" */

const MOST_LISTED = 6;

/** @param {number} position */
export const letterOf = (position) => String.fromCharCode(65 + position);

/** The page writes a posterior as a decimal. @param {Question} question */
export const isPercentage = (question) =>
  measureOf(question)?.form === "share" && question.measure !== "posterior";

/** As the page writes that quantity elsewhere. @param {any} value @param {Question} question
 * @param {number} span the range of the data, for a position on an axis */
export function describeValue(value, question, span = Infinity) {
  const form = measureOf(question)?.form ?? formOf(question);
  if (form === "choice") return letterOf(value);
  if (Array.isArray(value)) {
    const listed = value.map((one) => formatNumber(one)).join(", ");
    return value.length > 1 ? `(${listed})` : listed;
  }
  if (typeof value !== "number") return value === REJECTED ? "Rejected" : String(value);
  if (Number.isFinite(span)) return formatThreshold(value, [0, span], 4);
  if (question.measure === "threshold" && Math.abs(value) < ZERO) return "0";
  if (!isPercentage(question)) return formatNumber(value);
  return question.measure === "probability_of_error" ? formatIntegral(value) : percent(value);
}

/** @param {unknown[]} values @param {Question} question @param {number} [span] */
export function describeValues(values, question, span) {
  const listed = values.slice(0, MOST_LISTED).map((value) => describeValue(value, question, span));
  const rest = values.length - listed.length;
  return [...listed, ...(rest ? [`${rest} more`] : [])].join(" or ");
}

/** The same, with all its digits. @param {number} value @param {Question} question */
export const typableValue = (value, question) =>
  isPercentage(question) ? `${typableNumber(100 * value, 12)}%` : typableNumber(value, 12);

/** @param {Question} question */
export function describeGoal(question) {
  const [above, below] = [question.goal?.above, question.goal?.below].map(
    (end) => end !== undefined && typableValue(end, question).replace("-", "−"),
  );
  if (above && below) return `between ${above} and ${below}`;
  return above ? `above ${above}` : below ? `below ${below}` : "any value";
}

/** What a question's own tolerance accepts. @param {Question} question @param {number} right
 * @param {number} tolerance */
export function describeRange(question, right, tolerance) {
  const ends = [right - tolerance, right + tolerance];
  const isShare = measureOf(question)?.form === "share";
  const [low, high] = ends.map((end) => describeValue(isShare ? clamp(end, 0, 1) : end, question));
  return `from ${low} to ${high}`;
}

/** A student's own, in a form that a spreadsheet keeps: 1/4 would become a date.
 * @param {Answer} answer @param {Question} question */
export function describeAnswer(answer, question) {
  const form = formOf(question);
  if (form === "choice")
    return `${letterOf(Number(answer))}: ${question.choices[Number(answer)].text}`;
  if (form === "place") return `at ${describeValue(answer, question)}`;
  if (!isNumeric(form)) return describeValue(answer, question).replace("−", "-");
  const { bound, value, isPercentage: hasSign } = readNumber(String(answer));
  return `${bound}${typableNumber(value, 6)}${hasSign ? "%" : ""}`;
}

/** @param {Question} question whose answer is a place */
export const describeRings = (question) =>
  `${measureOf(question)?.isArea ? "One right place" : "The answer"} is ringed on the plot.`;
