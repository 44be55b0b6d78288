// Reads a number as a student types it, and says whether it is a given value.

import {
  formatIntegral,
  formatNumber,
  percent,
  SUPERSCRIPTS,
  typedNumber,
} from "../../lib/numbers.js";

/** @import {Goal} from "../../scene/slide.js" */
/** `value` is the number without its % sign, and `digits` counts the significant ones that were typed.
 * @typedef {{value: number, digits: number, isPercentage: boolean, bound: string}} Typed */
/** `span` is the range of the data, for a position on an axis. `tolerance` is the question's own.
 * @typedef {{form: string, span?: number, tolerance?: number | null}} Rule */

// Enough for working that was rounded on the way.
const TOLERANCE = 0.02;
// The same for a share near 1, which is worked out to two or three digits.
const LARGE_SHARE_TOLERANCE = 0.005;
// A position on an axis must also be this near, as a share of the range of the data.
const AXIS_TOLERANCE = 0.01;
// A threshold of 0 comes out of the search as nearly 0.
export const ZERO = 1e-8;
// Not a letter that touches the number, as in 3k.
const UNIT = /(?<=[\d%])((\s+[a-z]+)+|[cmk]m|[mk]?g|°)[²³]?$/i;
const PERCENT = /(%|per\s?cent(age)?|pct)([\s-]*(points?|pts?))?|(?<=\d\s*)p\.?p$/i;
// Words that would change the number, and so are no units.
const FACTOR =
  /\b(pi|squared|cubed|half|halves|(third|quarter|(four|fif|six|seven|eigh|nin|ten)th|(hundred|thousand|[mb]illion)(th)?)s?)\b/i;
// Likewise, as in "3 or more" and "1 in ten".
const OTHER_NUMBER = /\b(or|to|not|one|two|three|four|five|six|seven|eight|nine|ten)\b/i;

/** Without what people put round a number. @param {string} text */
const tidied = (text) =>
  text
    .replace(/\s*[×x*·]\s*10(\^|(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]))/, "e")
    .replace(/(?<=\de⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]*)[⁰¹²³⁴⁵⁶⁷⁸⁹]/g, (digit) => `${SUPERSCRIPTS.indexOf(digit)}`)
    .replace(/[−–⁻]/g, "-")
    .replace(/^.*=|^\s*(about|[≈~])/i, "")
    .trim()
    .replace(/(?<=\D|\d)\.$/, "")
    .replace(PERCENT, "%")
    .replace(UNIT, (unit) => (FACTOR.test(unit) || OTHER_NUMBER.test(unit) ? unit : ""))
    .replace(/(?<=\d)\s(?=\d{3}(?!\d))/g, "")
    .replace(/^([<>]?)\s*([+-]?)\s*/, "$1$2");

/** Throws an error that names the cause. @param {string} text @returns {Typed} */
export function readNumber(text) {
  const [, bound, number, sign] = /^([<>]?)(.*?)\s*(%?)$/s.exec(tidied(text)) ?? [];
  if (!/\d/.test(number) && text.trim()) throw new Error(`“${text.trim()}” is not a number.`);
  const digits = number.includes("/")
    ? 15
    : number.replace(/e.*|\D/gi, "").replace(/^0+/, "").length;
  return { value: typedNumber(number), digits, isPercentage: Boolean(sign), bound };
}

/** @param {number} percentage */
export const asShare = (percentage) => Number((percentage / 100).toPrecision(12));

/** What it may stand for. A share above 1 is a percentage, and "25%" may answer "what percentage?".
 * @param {Typed} typed @param {string} form */
function readings({ value, isPercentage }, form) {
  const share = asShare(value);
  if (form === "share") return [isPercentage || value > 1 ? share : value];
  return isPercentage ? [share, ...(form === "number" ? [value] : [])] : [value];
}

/** As 90%, 90 and 0.9 are for a share. @param {string[]} texts @param {string} form */
export function areOneNumber(texts, form) {
  const meaning = (/** @type {Typed} */ typed) => `${typed.bound}${readings(typed, form)}`;
  try {
    return new Set(texts.map(readNumber).map(meaning)).size === 1;
  } catch {
    return false; // a restored file may hold any text
  }
}

/** Whether it is the value itself, as the page shows it or rounded to two digits or more.
 * @param {Typed} typed @param {number} right @param {Rule} rule */
export function isRounded(typed, right, { form, span = Infinity }) {
  if (readings(typed, form).every((value) => Math.abs(value - right) > AXIS_TOLERANCE * span)) {
    return false;
  }
  const isShare = form === "share";
  const shown = isShare ? [percent(right), formatIntegral(right)] : [];
  const isShown = [...shown, formatNumber(right)].map(readNumber).some((one) => {
    return one.bound === typed.bound && readings(typed, form).includes(readings(one, form)[0]);
  });
  if (isShown || typed.bound || form === "count") return isShown;
  // Half a unit of the last digit, so that a half may be rounded either way.
  const half = 5 * 10 ** (Math.floor(Math.log10(Math.abs(right))) - Math.max(typed.digits, 2));
  return readings(typed, form).some(
    (value) =>
      Math.abs(value - right) <= (value ? half * (1 + ZERO) : ZERO) &&
      !isOtherWhole(value, right, form),
  );
}

/** 100 is no rounding of 101, and neither is certainty of 99.6%.
 * @param {number} value @param {number} right @param {string} form */
const isOtherWhole = (value, right, form) =>
  Number.isInteger(value) &&
  Math.abs(value - right) > ZERO &&
  (form === "share" || Math.abs(right - Math.round(right)) < ZERO);

/** @param {number} right @param {Rule} rule */
function allowance(right, { form, span = Infinity }) {
  if (form === "count") return 0;
  if (form !== "share") return Math.min(TOLERANCE * Math.abs(right), AXIS_TOLERANCE * span);
  return right > 0.5 ? Math.max(TOLERANCE * (1 - right), LARGE_SHARE_TOLERANCE) : TOLERANCE * right;
}

/** @param {Typed} typed @param {number} right @param {Rule} rule */
export function matches(typed, right, rule) {
  const { form, tolerance = null } = rule;
  if (typed.bound) return isRounded(typed, right, rule);
  const values = readings(typed, form);
  if (tolerance !== null) return values.some((one) => Math.abs(one - right) <= tolerance + ZERO);
  const isClose = (/** @type {number} */ value) =>
    Math.abs(value - right) <= allowance(right, rule) && !isOtherWhole(value, right, form);
  return isRounded(typed, right, rule) || values.some(isClose);
}

/** Whether it is the value, rounded to a single digit. @param {Typed} typed @param {number} right
 * @param {Rule} rule */
export const isRoundedTooFar = (typed, right, { form }) =>
  form !== "count" &&
  !Number.isInteger(right) &&
  typed.digits === 1 &&
  readings(typed, form).includes(Number(right.toPrecision(1)));

/** A value that equals an end but for rounding has not passed it.
 * @param {unknown} value @param {Goal} goal */
export function reaches(value, { below = Infinity, above = -Infinity }) {
  if (typeof value !== "number") return false;
  const exact = Number(value.toPrecision(12));
  return above < exact && exact < below;
}
