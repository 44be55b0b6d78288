// A decision tree as an SVG picture.

import { h } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { sum } from "../lib/values.js";
import { shortName } from "../plot/labels.js";
import { styleOf } from "../plot/styles.js";
import { isSplit, layOut, SMALL_WIDTH, WIDTH } from "./tree-layout.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Placed, TreeNode} from "./tree-layout.js" */
/**
 * @typedef {object} Drawing
 * @property {Scene} scene
 * @property {string[]} classes
 * @property {import("./tree-questions.js").Questions} questions
 * @property {Map<number, TreeNode>} nodes
 * @property {TreeNode[]} open a path from the root, which is never folded
 * @property {TreeNode[]} lit the path to the test point's leaf, or to the newest split
 * @property {TreeNode} [chosen]
 * @property {(node: TreeNode) => void} [choose]
 */

// About the widths of letters in the widest common font. From U+2E80 on they are square.
/** @type {[RegExp, number][]} */
const LETTERS = [
  [/[ fijlrt.,:;'()/₀-₉⁰-⁹]/u, 4.2],
  [/[mwMW%@…]|[^ -\u2e7f]/u, 11.5],
  [/[A-Z≤−×]/u, 8.8],
];
const USUAL_LETTER = 7.2;
const LINE = 13;
const PADDING = 5;
const GAP = 4;
const BAR = 4;
const EDGE = 24;
const SMALL_HEIGHT = 32;
// A longer name has a line of its own, and a still longer one loses its middle.
const SHORT_NAME = 3;
const WIDEST_NAME = 112;
const MORE_ROOM = 1.7;
// A category's name stands over its branch, in smaller letters.
const LABEL = { height: 12, scale: 0.87, widest: 88 };

/** @param {Drawing} drawing @param {number} across the width that it may take */
export function treeDiagram(drawing, across = WIDTH) {
  const { questions, nodes, open, lit, chosen, choose } = drawing;
  const splits = [...nodes.values()].filter(isSplit);
  const isTall = splits.some(
    (node) =>
      !node.branches && (questions.name(node).length > SHORT_NAME || node.threshold === null),
  );
  const short = shortener(
    splits.flatMap((node) => [questions.name(node), questions.condition(node)]),
    WIDEST_NAME,
  );
  /** @param {TreeNode} node */
  function linesOf(node) {
    const [name, condition] = [short(questions.name(node)), questions.condition(node)];
    if (node.branches) return [`${name}?`];
    if (node.threshold === null) return [name, `${short(condition)}?`];
    return isTall ? [name, condition] : [questions.whole(node)];
  }
  const widthOf = (/** @type {TreeNode} */ node) =>
    Math.max(...linesOf(node).map(textWidth)) + 2 * PADDING + GAP;
  /** @param {TreeNode} node */
  function labelsOf(node) {
    const names = node.branches ? questions.answers(node) : [];
    return names.map(shortener(names, LABEL.widest));
  }
  const labelWidths = (/** @type {TreeNode} */ node) =>
    labelsOf(node).map((label) => LABEL.scale * textWidth(label) + GAP);
  const all = layOut(nodes, open, lit, widthOf, across, labelWidths).flat();

  const boxHeight = (isTall ? 2 : 1) * LINE + BAR + 8;
  const between = EDGE + (splits.some((node) => node.branches) ? LABEL.height : 0);
  const top = (/** @type {Placed} */ { level }) => 2 + level * (boxHeight + between);
  const height = top(all[all.length - 1]) + SMALL_HEIGHT;
  // Yes is always to the left, so it is said once.
  const firstOfTwo = all.find(({ isOpen, node }) => isOpen && !node.branches);

  /** @param {Placed} one */
  function edge(one) {
    const { parent, side, skipped, others } = one;
    if (!parent) return null;
    const label = !others && labelsOf(parent.node)[one.branch];
    const [x1, y1] = [parent.x + 8 * side, top(parent) + boxHeight];
    const [x2, y2] = [one.x, top(one) - (label ? LABEL.height : 0)];
    const y = (y1 + y2) / 2;
    const isLit = !others && lit.includes(one.node);
    const words = skipped
      ? `${skipped} more`
      : parent === firstOfTwo && questions.answers(parent.node)[one.branch];
    const outwards = side < 0 ? -1 : 1;
    return [
      h(`path.edge${isLit ? ".lit" : ""}${skipped || others ? ".long" : ""}`, {
        d: `M${x1},${y1}C${x1},${y} ${x2},${y} ${x2},${y2}`,
      }),
      label && h("text.branch", { x: x2, y: top(one) - 3 }, label),
      words &&
        h(
          `text.aside.${side < 0 ? "before" : "after"}`,
          skipped
            ? { x: x2 + 8 * outwards, y: y2 - 4 }
            : { x: (x1 + x2) / 2 + 12 * outwards, y: y - 1 },
          words,
        ),
    ];
  }

  /** @param {Placed} one */
  function shape({ node, isOpen, others }) {
    if (others) return otherBranches(others);
    if (isOpen) return question(drawing, node, linesOf(node), widthOf(node) - GAP, boxHeight);
    return isSplit(node) ? folded(drawing, node) : leaf(drawing, node);
  }

  /** @param {Placed} one */
  function described({ node, parent, branch, others }) {
    if (others) return `${counted(others, "more branch", "more branches")}`;
    const way = parent?.node.branches ? `${questions.answers(parent.node)[branch]} → ` : "";
    const points = counted(node.points, "point");
    if (isSplit(node)) return `${way}${questions.whole(node)}? ${points} in ${node.leaves} leaves`;
    return `${way}${node.label ?? "Rejected"}: ${points}`;
  }

  const [root] = open;
  const summary = isSplit(root)
    ? `A tree of ${counted(root.leaves, "leaf", "leaves")}, which first asks ${root.branches ? "about" : "whether"} ${questions.whole(root)}`
    : "A tree that is a single leaf";
  return h(
    "svg.tree",
    { viewBox: `-2 0 ${across + 4} ${height}`, role: "img", "aria-label": summary },
    all.map(edge),
    all.map((one) => {
      // The branches that are left out are listed in their parent's working.
      const own = one.others ? null : one.node;
      return h(
        `g.node${own && lit.includes(own) ? ".lit" : ""}${own === chosen ? ".chosen" : ""}`,
        {
          transform: `translate(${one.x.toFixed(1)},${top(one)})`,
          "data-node": own?.id,
          onclick: choose && (() => choose(one.node)),
        },
        h("title", null, described(one)),
        shape(one),
      );
    }),
  );
}

/** @param {string} text */
const textWidth = (text) =>
  sum([...text].map((one) => LETTERS.find(([kind]) => kind.test(one))?.[1] ?? USUAL_LETTER));

/** For any of `names`. Those that would then look alike get more room.
 * @param {string[]} names @param {number} widest */
function shortener(names, widest) {
  const forms = [...new Set(names)].map((name) => shortened(name, widest));
  return (/** @type {string} */ name) => {
    const own = shortened(name, widest);
    const isShared = forms.indexOf(own) !== forms.lastIndexOf(own);
    return isShared ? shortened(name, MORE_ROOM * widest) : own;
  };
}

/** @param {string} name @param {number} widest */
function shortened(name, widest) {
  const fitting = Math.floor(([...name].length * widest) / textWidth(name));
  return shortName(name, fitting, Math.floor(fitting / 3));
}

/** @param {Drawing} drawing @param {TreeNode} node @param {string[]} lines @param {number} width
 * @param {number} height */
const question = (drawing, node, lines, width, height) => [
  h("rect.box", { x: -width / 2, width, height, rx: 6 }),
  lines.map((line, at) => h("text", { y: height / 2 + (at - lines.length / 2) * LINE + 8 }, line)),
  bar(drawing, node.counts, width - 2 * PADDING, height - BAR - 3),
];

/** Its class's marker, over its number of points. @param {Drawing} drawing @param {TreeNode} node */
function leaf(drawing, { label, counts, points }) {
  const style = label === null ? null : styleOf(drawing.scene, label);
  const isMixed = counts.filter(Boolean).length > 1;
  return [
    h("rect.ground", { x: -SMALL_WIDTH / 2 + 1, width: SMALL_WIDTH - 2, height: 31, rx: 6 }),
    style
      ? h("path", { d: style.path, fill: style.colour, transform: "translate(0,9) scale(5)" })
      : h("text", { y: 13 }, "?"),
    isMixed && bar(drawing, counts, SMALL_WIDTH - 10, 16),
    h("text.count", { y: isMixed ? 29 : 27 }, brief(points)),
  ];
}

/** A small box with a plus, over its number of points. @param {Drawing} drawing @param {TreeNode} node */
const folded = (drawing, { counts, points }) => [
  h("rect.ground", { x: -SMALL_WIDTH / 2 + 1, width: SMALL_WIDTH - 2, height: 31, rx: 6 }),
  h("rect.fold", { x: -11, width: 22, height: 19, rx: 5 }),
  h("text", { y: 11 }, "+"),
  bar(drawing, counts, 15, 13),
  h("text.count", { y: 29 }, brief(points)),
];

/** @param {number} count */
const otherBranches = (count) => [
  h("rect.ground", { x: -SMALL_WIDTH / 2, width: SMALL_WIDTH, height: 31, rx: 6 }),
  h("text.count", { y: 12 }, count),
  h("text.count", { y: 24 }, "more"),
];

/** In four characters at most. @param {number} count */
const brief = (count) => (count < 10_000 ? count : `${Math.round(count / 1000)}k`);

/** The classes' shares, side by side about x = 0.
 * @param {{scene: Scene, classes: string[]}} drawing @param {number[]} counts @param {number} width
 * @param {number} y */
export function bar({ scene, classes }, counts, width, y, height = BAR - 1) {
  const unit = width / sum(counts);
  return counts.map(
    (count, code) =>
      count > 0 &&
      h("rect", {
        x: unit * sum(counts.slice(0, code)) - width / 2,
        y,
        width: unit * count,
        height,
        fill: styleOf(scene, classes[code]).colour,
      }),
  );
}
