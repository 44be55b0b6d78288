// Where a tree's nodes go in a narrow panel. One path is always open, and as much of the rest as
// fits beside it. A branch that does not fit is folded.

import { sum } from "../lib/values.js";

/**
 * As answers list it, with its number of `points`. Only a split has the fields from `feature` on.
 * While the errors are hidden, `counts` is empty and there are no impurities.
 * @typedef {{id: number, depth: number, points: number, counts: number[], impurity: number, label: string | null,
 *   leaves: number, feature: number, threshold: number, left: number, right: number,
 *   impurity_after: number, gain: number}} TreeNode
 */
/**
 * @typedef {object} Placed
 * @property {TreeNode} node
 * @property {Placed | null} parent
 * @property {boolean} isLeft
 * @property {number} skipped how many splits between it and its parent are left out
 * @property {boolean} isOpen whether it is a split whose children are shown
 * @property {number} width with the gap to its neighbours
 * @property {number} x of its middle
 * @property {number} level
 */

export const WIDTH = 288;
export const SMALL_WIDTH = 30;
// Below this level only the path goes on.
const MOST_FULL_LEVELS = 7;
// Of a longer path, the middle is left out.
const LONGEST_PATH = 12;
const PATH_START = 4;
const BALANCING_ROUNDS = 12;

/** @param {TreeNode} node */
export const isSplit = (node) => node.leaves > 1;

/** Level by level, from left to right.
 * @param {Map<number, TreeNode>} nodes @param {TreeNode[]} path from the root, perhaps with a gap
 * @param {TreeNode[]} favoured the first to be opened beside it
 * @param {(split: TreeNode) => number} widthOf @param {number} across @returns {Placed[][]} */
export function layOut(nodes, path, favoured, widthOf, across = WIDTH) {
  const isLong = path.length > LONGEST_PATH;
  const kept = isLong
    ? [...path.slice(0, PATH_START), ...path.slice(PATH_START - LONGEST_PATH + 1)]
    : path;
  const canOpen = (/** @type {TreeNode} */ node) => nodes.has(node.left) && nodes.has(node.right);
  /** @type {Placed[][]} */
  const levels = [];
  let level = [placed(path[0], null, true, 0)];
  while (level.length) {
    levels.push(level);
    const [onPath, next] = kept.slice(levels.length - 1);
    const closed = level.filter(({ node }) => canOpen(node));
    // The rest take their turns in the order in which they were split.
    const turn = (/** @type {Placed} */ { node }) =>
      node === onPath ? -1 : favoured.includes(node) ? 0 : node.left;
    closed.sort((a, b) => turn(a) - turn(b));
    let room = across - SMALL_WIDTH * level.length;
    let roomBelow = across - (next && isSplit(next) ? widthOf(next) - SMALL_WIDTH : 0);
    const isFull = levels.length < (isLong ? PATH_START : MOST_FULL_LEVELS);
    for (const one of closed) {
      const width = widthOf(one.node);
      const fits = width - SMALL_WIDTH <= room && 2 * SMALL_WIDTH <= roomBelow;
      if (one.node !== onPath && !(fits && isFull)) continue;
      Object.assign(one, { isOpen: true, width });
      room -= width - SMALL_WIDTH;
      roomBelow -= 2 * SMALL_WIDTH;
    }
    level = level.flatMap((parent) =>
      (parent.isOpen ? [parent.node.left, parent.node.right] : []).map((id, side) => {
        const child = /** @type {TreeNode} */ (nodes.get(id));
        const shown = next && path[levels.length] === child ? next : child;
        return placed(shown, parent, side === 0, shown.depth - child.depth);
      }),
    );
  }
  balance(levels, across);
  return levels;
}

/** @param {TreeNode} node @param {Placed | null} parent @param {boolean} isLeft
 * @param {number} skipped @returns {Placed} */
function placed(node, parent, isLeft, skipped) {
  const level = parent ? parent.level + 1 : 0;
  return { node, parent, isLeft, skipped, level, isOpen: false, width: SMALL_WIDTH, x: 0 };
}

/** Draws children towards their own side of their parent, and parents over their children.
 * @param {Placed[][]} levels @param {number} across */
function balance(levels, across) {
  for (const one of levels.flat()) one.x = across / 2;
  for (let round = 0; round < BALANCING_ROUNDS; round++) {
    for (const level of levels.slice(1)) {
      spread(level, across, ({ parent, isLeft, width }) => {
        const reach = Math.max(width / 2, (parent?.width ?? 0) / 2.5);
        return (parent?.x ?? 0) + (isLeft ? -reach : reach);
      });
    }
    for (let at = levels.length - 2; at >= 0; at--) {
      spread(levels[at], across, (one) => {
        const children = levels[at + 1].filter(({ parent }) => parent === one);
        return one.isOpen ? (children[0].x + children[1].x) / 2 : one.x;
      });
    }
  }
  const all = levels.flat();
  const left = Math.min(...all.map(({ x, width }) => x - width / 2));
  const right = Math.max(...all.map(({ x, width }) => x + width / 2));
  for (const one of all) one.x += (across - left - right) / 2;
}

/** As near to where they are wanted as they can be without overlapping: neighbours that would
 * overlap form a block, which moves as one.
 * @param {Placed[]} level @param {number} across @param {(one: Placed) => number} wanted */
function spread(level, across, wanted) {
  /** `starts` holds where each member would like the block to start.
   * @type {{members: Placed[], starts: number[], width: number}[]} */
  const blocks = [];
  const startOf = (/** @type {(typeof blocks)[number]} */ { starts, width }) =>
    Math.max(Math.min(sum(starts) / starts.length, across - width), 0);
  for (const one of level) {
    let block = { members: [one], starts: [wanted(one) - one.width / 2], width: one.width };
    for (let last = blocks.at(-1); last; last = blocks.at(-1)) {
      const { members, starts, width } = last;
      if (startOf(last) + width <= startOf(block)) break;
      blocks.pop();
      block = {
        members: [...members, ...block.members],
        starts: [...starts, ...block.starts.map((start) => start - width)],
        width: width + block.width,
      };
    }
    blocks.push(block);
  }
  for (const block of blocks) {
    let x = startOf(block);
    for (const one of block.members) {
      one.x = x + one.width / 2;
      x += one.width;
    }
  }
}
