// What an option of the registry may be set to, from its JSON Schema.

import { describeBounds, isWithin } from "../lib/numbers.js";
import { limits } from "./catalogue.js";

/** @import {Bounds} from "../lib/numbers.js" */
/** @import {Option, Schema} from "./catalogue.js" */

const MOST_ITEMS = 1000;

/** A value must fit one of these. @param {Schema} schema */
const alternatives = (schema) => schema.anyOf ?? [schema];

/** @param {Schema} schema @returns {Bounds | null} */
function boundsOf({ type, minimum, maximum, exclusiveMinimum, exclusiveMaximum }) {
  if (type !== "number" && type !== "integer") return null;
  return {
    min: minimum ?? exclusiveMinimum ?? -limits.value,
    max: maximum ?? exclusiveMaximum ?? limits.value,
    minExcluded: exclusiveMinimum !== undefined,
    maxExcluded: exclusiveMaximum !== undefined,
    whole: type === "integer",
  };
}

/** @param {Schema} schema @returns {unknown[] | null} */
function listedValues(schema) {
  if (schema.type === "null") return [null];
  if (schema.type === "boolean") return [true, false];
  return "const" in schema ? [schema.const] : (schema.enum ?? null);
}

/** The numbers that it takes, if any. @param {Option} option */
export function numberBounds({ schema, at_most_points: atMostPoints }) {
  const bounds = alternatives(schema).map(boundsOf).find(Boolean);
  return bounds && atMostPoints ? { ...bounds, max: Math.min(bounds.max, limits.points) } : bounds;
}

/** The values that it takes by name, such as "auto" or a metric. @param {Option} option */
export const namedValues = ({ schema }) =>
  alternatives(schema).flatMap((one) => listedValues(one) ?? []);

/** `item` is the word for one of its values.
 * @typedef {{each: Bounds, fewest: number, most: number, item: string}} ListBounds */

/** What it takes if it is a list of numbers.
 * @param {Option} option @returns {ListBounds | null} */
export function listBounds({ schema }) {
  const list = alternatives(schema).find((one) => one.items);
  const each = list?.items && boundsOf(list.items);
  if (!each) return null;
  const item = list.items?.title ?? "value";
  return { each, fewest: list.minItems ?? 0, most: list.maxItems ?? MOST_ITEMS, item };
}

/** @param {unknown} value @param {Bounds} bounds */
const isNumberWithin = (value, bounds) => typeof value === "number" && isWithin(value, bounds);

/** @param {Option} option @param {unknown} value */
export function isAllowed(option, value) {
  const { maxLength } = option.schema;
  if (maxLength) {
    return typeof value === "string" && value.isWellFormed() && [...value].length <= maxLength;
  }
  const [numbers, list] = [numberBounds(option), listBounds(option)];
  if (!Array.isArray(value)) {
    return (
      namedValues(option).includes(value) || Boolean(numbers && isNumberWithin(value, numbers))
    );
  }
  if (!list || value.length < list.fewest || value.length > list.most) return false;
  return value.every((item) => isNumberWithin(item, list.each));
}

/** As in "a whole number from 1 to 50, or auto". @param {Option} option */
export function describeAllowed(option) {
  if (option.schema.maxLength) return `text of at most ${option.schema.maxLength} characters`;
  const [numbers, list] = [numberBounds(option), listBounds(option)];
  return [
    numbers && describeBounds(numbers),
    list && `a list of ${list.fewest} to ${list.most} values, each ${describeBounds(list.each)}`,
    ...namedValues(option).map(String),
  ]
    .filter(Boolean)
    .join(", or ");
}
