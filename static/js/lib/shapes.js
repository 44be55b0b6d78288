// Checks for values from outside the page. Each gives the value back, or says what is wrong.

/** @typedef {(value: any, path: string) => any} Shape */

/** What was opened cannot be used. The message names the cause. */
export class Unreadable extends Error {}

/** @param {unknown} holds @param {string} path @param {string} need */
export function demand(holds, path, need) {
  if (!holds) throw new Unreadable(`${path} must be ${need}`);
}

/** @param {(value: any) => boolean} test @param {string} need @returns {Shape} */
const passing = (test, need) => (value, path) => {
  demand(test(value), path, need);
  return value;
};

export const flag = passing((value) => typeof value === "boolean", "true or false");

/** @param {number} low @param {number} high */
export const number = (low, high) =>
  passing(
    (value) => typeof value === "number" && value >= low && value <= high,
    `a number from ${low} to ${high}`,
  );

/** @param {number} low @param {number} high */
export const integer = (low, high) =>
  passing(
    (value) => Number.isInteger(value) && value >= low && value <= high,
    `a whole number from ${low} to ${high}`,
  );

/** @param {number} longest */
export const text = (longest, shortest = 0) =>
  passing((value) => {
    const length = typeof value === "string" && value.isWellFormed() ? [...value].length : -1;
    return length >= shortest && length <= longest;
  }, `text of ${shortest} to ${longest} characters`);

/** @param {string[]} choices */
export const oneOf = (choices) =>
  passing((value) => choices.includes(value), `one of ${choices.join(", ")}`);

/** @param {Shape} shape @returns {Shape} */
export const nullable = (shape) => (value, path) => (value === null ? null : shape(value, path));

/** @param {Shape} shape @param {number} fewest @returns {Shape} */
export const list =
  (shape, fewest, most = fewest) =>
  (value, path) => {
    const length = fewest === most ? fewest : `${fewest} to ${most}`;
    const fits = Array.isArray(value) && value.length >= fewest && value.length <= most;
    demand(fits, path, `a list of ${length}`);
    return /** @type {unknown[]} */ (value).map((item, at) => shape(item, `${path}[${at}]`));
  };

/**
 * An object with no other fields than these. One that is missing takes its default, and a
 * default of `undefined` leaves it out.
 * @param {Record<string, Shape>} fields @param {Record<string, unknown>} defaults
 * @returns {Shape}
 */
export const record =
  (fields, defaults = {}) =>
  (value, path) => {
    demand(value && typeof value === "object" && !Array.isArray(value), path, "an object");
    const stray = Object.keys(value).find((key) => !Object.hasOwn(fields, key));
    if (stray !== undefined) throw new Unreadable(`${path} has no field “${stray.slice(0, 40)}”`);
    const entries = Object.entries(fields).map(([key, shape]) => [
      key,
      key in value || !(key in defaults) ? shape(value[key], `${path}.${key}`) : defaults[key],
    ]);
    return Object.fromEntries(entries.filter(([, field]) => field !== undefined));
  };
