// A density from its logarithm, which is null for 0. One that is too small or too large for floating
// point is written as a power of e.

import { inline, m, power } from "../lib/math.js";
import { formatNumber } from "../lib/numbers.js";

const LARGEST_LOGARITHM = 700;

const isExtreme = (/** @type {number | null} */ logarithm) =>
  Math.abs(logarithm ?? 0) > LARGEST_LOGARITHM;

/** For a formula. @param {number | null} logarithm */
export const exponential = (logarithm) =>
  isExtreme(logarithm) ? power(m`e`, m`${logarithm}`) : m`${Math.exp(logarithm ?? -Infinity)}`;

/** For a table's cell. @param {number | null} logarithm */
export const exponentialCell = (logarithm) =>
  isExtreme(logarithm)
    ? inline(exponential(logarithm))
    : formatNumber(Math.exp(logarithm ?? -Infinity));
