// Helpers for plain values that are never changed in place.

// The share by which two values may differ and still be equal, as on the server.
const ROUNDING = 1e-14;

/** Equal in content. It is quick where the two share their parts.
 * @param {any} a @param {any} b @returns {boolean} */
export function same(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  if (Array.isArray(a)) {
    if (a.length !== b.length) return false;
    // Each move of a drag compares lists of all the points, several times.
    for (let at = 0; at < a.length; at++) if (a[at] !== b[at] && !same(a[at], b[at])) return false;
    return true;
  }
  const keys = Object.keys(a);
  if (keys.length !== Object.keys(b).length) return false;
  return keys.every((key) => Object.hasOwn(b, key) && same(a[key], b[key]));
}

/**
 * Remembers the last result, for as long as the arguments are the same.
 * @template {any[]} Inputs @template Result
 * @param {(...inputs: Inputs) => Result} compute
 * @returns {(...inputs: Inputs) => Result}
 */
export function memoize(compute) {
  /** @type {{inputs: Inputs, result: Result} | undefined} */
  let last;
  return (...inputs) => {
    const result = last && same(last.inputs, inputs) ? last.result : compute(...inputs);
    last = { inputs, result };
    return result;
  };
}

/** 0, 1, … below `count`. @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, at) => at);

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number[]} values */
export const mean = (values) => sum(values) / values.length;

/** Whether they differ by no more than rounding, as 0.3 and 0.1 + 0.2 do. @param {number[]} values */
export function isConstant(values) {
  const [low, high] = extent(values);
  return high - low <= ROUNDING * Math.max(-low, high, 0);
}

/** The standard deviation, with divisor n. @param {number[]} values */
export function deviation(values) {
  if (isConstant(values)) return 0;
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
}

/** @param {number[]} values */
export function extent(values) {
  return [
    values.reduce((low, value) => Math.min(low, value), Infinity),
    values.reduce((high, value) => Math.max(high, value), -Infinity),
  ];
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** The position of the first smallest value. @param {number[]} values */
export const argmin = (values) => values.indexOf(extent(values)[0]);

/** @template Item @param {Item[]} items @param {number[]} positions */
export const pick = (items, positions) => positions.map((position) => items[position]);

/** At most so many, evenly spread. @template Item @param {Item[]} items @param {number} most */
export const spaced = (items, most) =>
  items.filter((_, at) => at % Math.ceil(items.length / most) === 0);

/** @param {number[]} a @param {number[]} b */
export const dot = (a, b) => sum(a.map((value, at) => value * b[at]));

/** @param {number[]} a @param {number[]} b */
export const minus = (a, b) => a.map((value, at) => value - b[at]);

/** In the plane. @param {number[]} a @param {number[]} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** `from` + `times` · `step`. @param {number[]} from @param {number[]} step @param {number} times */
export const along = (from, step, times) => from.map((value, at) => value + times * step[at]);

/** A hash that looks random, and is the same in every browser. @param {number} index
 * @param {number} seed */
export function hash(index, seed) {
  let bits = Math.imul(seed + 1, 0x9e3779b1) + index;
  for (let round = 0; round < 3; round++) bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  return bits;
}

// `randomUUID` is missing from a page that is served over plain HTTP.
export const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
