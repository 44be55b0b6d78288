// The fewest removals and insertions that turn one list into another, by Myers' algorithm. Its time
// grows with the lists' length, and with the square of the number of edits.

import { same } from "./values.js";

/** `remove` has positions in the old list, and `at` those of `insert` in the new one. What is empty
 * is left out. @typedef {{remove?: number[], insert?: unknown[], at?: number[]}} Edits */
/** A way to match the start of `old`, up to `x`, with a start of the new list. Its last edit is in
 * `removed` or `inserted`. @typedef {{x: number, before?: Path, removed?: number,
 *   inserted?: number}} Path */

/** Null if it takes more than `most`. An entry of `old` that is only equal to its match is replaced
 * by it, so that the next comparison need not look inside them.
 * @param {unknown[]} old @param {unknown[]} list @param {number} most @returns {Edits | null} */
export function editsBetween(old, list, most) {
  if (Math.abs(old.length - list.length) > most) return null;
  /** The furthest with `count` edits, by how many of those are removals. @type {Path[]} */
  let paths = [{ x: 0 }];
  for (let count = 0; count <= most; count++) {
    for (const [removals, path] of paths.entries()) {
      let { x } = path;
      let y = x + count - 2 * removals;
      while (x < old.length && y < list.length && same(old[x], list[y])) old[x++] = list[y++];
      if (x === old.length && y === list.length) return editsOf(path, list);
      path.x = x;
    }
    paths = withOneMoreEdit(paths);
  }
  return null;
}

/** @param {Path[]} paths @returns {Path[]} */
function withOneMoreEdit(paths) {
  const count = paths.length - 1;
  return [...paths, undefined].map((own, removals) => {
    const fewer = paths[removals - 1];
    return own && !(fewer?.x >= own.x)
      ? { x: own.x, before: own, inserted: own.x + count - 2 * removals }
      : { x: fewer.x + 1, before: fewer, removed: fewer.x };
  });
}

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
