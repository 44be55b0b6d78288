// Whether what a student typed is a given value.

import { formatIntegral, formatNumber, percent, typedNumber } from "../lib/numbers.js";

/** @import {Measure} from "./measures.js" */

// Enough for working that was rounded on the way.
const TOLERANCE = 0.025;
// A place on an axis must also be this near, as a share of the range of the data.
const PLACE_TOLERANCE = 0.01;
// A threshold of 0 comes out of the search as nearly 0.
const ZERO = 1e-8;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** From the page's 1.2×10⁻⁵ to 1.2e-5. @param {string} text */
const withPlainExponent = (text) =>
  text
    .replace(/\s*×\s*10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])/, "e")
    .replace("⁻", "-")
    .replace(/[⁰¹²³⁴⁵⁶⁷⁸⁹]/g, (digit) => String(SUPERSCRIPTS.indexOf(digit)));

/** Throws an error that names the cause. @param {string} typed @param {Measure["form"]} form
 * @returns {string | number} */
export function readAnswer(typed, form) {
  if (form === "class" || form === "shape") return typed;
  // The page shows a share that is nearly 0 or 1 as a bound.
  if (form === "share" && /^\s*[<>]/.test(typed)) return typed.replace(/\s/g, "").replace(",", ".");
  const value = typedNumber(withPlainExponent(typed.replace(/%\s*$/, "")));
  const isPercentage = typed.includes("%") || (form === "share" && value > 1);
  return isPercentage ? Number((value / 100).toPrecision(12)) : value;
}

/** Right if it is close, or rounded to two digits, or what the page itself shows.
 * @param {string | number} given @param {unknown} right @param {Measure["form"]} form
 * @param {number} span for a place on an axis, the range of the data along it */
export function matches(given, right, form, span = Infinity) {
  if (typeof right !== "number" || form === "count") return given === right;
  const shown = form === "share" ? [percent(right), formatIntegral(right)] : [];
  if (shown.some((text) => given === readAnswer(text, form))) return true;
  if (typeof given !== "number") return false;
  if (given === readAnswer(formatNumber(right), "number")) return true;
  if (Math.abs(given - right) > PLACE_TOLERANCE * span) return false;
  const allowed = given ? TOLERANCE * Math.abs(right) : ZERO;
  return Math.abs(given - right) <= allowed || given === Number(right.toPrecision(2));
}
