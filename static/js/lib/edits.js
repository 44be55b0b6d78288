// The fewest removals and insertions that turn one list into another, by Myers' algorithm. Its time
// grows with the lists' length, and with the removals times the insertions.

import { same } from "./values.js";

/** `remove` has positions in the old list, and `at` those of `insert` in the new one. What is empty
 * is left out. @typedef {{remove?: number[], insert?: unknown[], at?: number[]}} Edits */
/** A way to match the start of `old`, up to `x`, with a start of the new list. Its last edit is in
 * `removed` or `inserted`. @typedef {{x: number, before?: Path, removed?: number,
 *   inserted?: number}} Path */

/** Null if more than `most` entries must be replaced, beside those that make up the lengths. An
 * entry of `old` that is only equal to its match is replaced by it, so that the next comparison need
 * not look inside them.
 * @param {unknown[]} old @param {unknown[]} list @param {number} most @returns {Edits | null} */
export function editsBetween(old, list, most) {
  const mostRemoved = most + Math.max(old.length - list.length, 0);
  const mostInserted = most + Math.max(list.length - old.length, 0);
  /** The furthest with one edit fewer than `count`, by its number of removals. @type {Path[]} */
  const paths = [];
  for (let count = 0; count <= mostRemoved + mostInserted; count++) {
    const fewest = Math.max(count - mostInserted, 0);
    for (let removals = Math.min(count, mostRemoved); removals >= fewest; removals--) {
      const shift = count - 2 * removals;
      const path = count ? further(paths[removals], paths[removals - 1], shift) : { x: 0 };
      let [x, y] = [path.x, path.x + shift];
      while (x < old.length && y < list.length && same(old[x], list[y])) old[x++] = list[y++];
      if (x === old.length && y === list.length) return editsOf(path, list);
      path.x = x;
      paths[removals] = path;
    }
  }
  return null;
}

/** Of an insertion after one path and a removal after another, the one that gets further.
 * @param {Path | undefined} one @param {Path} other
 * @param {number} shift from a position in the old list to its match @returns {Path} */
const further = (one, other, shift) =>
  one && !(other?.x >= one.x)
    ? { x: one.x, before: one, inserted: one.x + shift - 1 }
    : { x: other.x + 1, before: other, removed: other.x };

/** @param {Path} last @param {unknown[]} list @returns {Edits} */
function editsOf(last, list) {
  const [remove, at] = /** @type {number[][]} */ ([[], []]);
  for (let path = last; path.before; path = path.before) {
    if (path.removed !== undefined) remove.unshift(path.removed);
    if (path.inserted !== undefined) at.unshift(path.inserted);
  }
  return {
    ...(remove.length > 0 && { remove }),
    ...(at.length > 0 && { insert: at.map((position) => list[position]), at }),
  };
}
