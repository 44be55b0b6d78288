// One tree, drawn and worked out. The decision tree and the forest both show theirs with this.

import { perClass } from "../client/class-order.js";
import { h } from "../lib/dom.js";
import { formula, fraction, m, power } from "../lib/math.js";
import { counted, formatNumber } from "../lib/numbers.js";
import { sum } from "../lib/values.js";
import { formatCell } from "../scene/cells.js";
import { modelFeatures } from "../scene/plane.js";
import { setUi, ui } from "../state/state.js";
import { isPicked } from "../state/visible-controls.js";
import { collapsible } from "../widgets/collapsible.js";
import { exportable } from "../widgets/exportable.js";
import { placeholder } from "../widgets/hidden.js";
import { table } from "../widgets/tables.js";
import { term } from "../widgets/term.js";
import { button, classTag, hint, section } from "../widgets/widgets.js";
import { treeDiagram } from "./tree-diagram.js";
import { childrenOf, isSplit } from "./tree-layout.js";
import { questionsOf } from "./tree-questions.js";

/** @import {Fitted, Prepared} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Drawing} from "./tree-diagram.js" */
/** @import {TreeNode} from "./tree-layout.js" */
/** @typedef {Drawing & {choose: (node: TreeNode) => void, criterion: string,
 *   areErrorsHidden?: boolean}} Tree */
/** As an answer lists it. A leaf has none of a split's fields, and `nodesWithoutErrors` takes more.
 * @typedef {Pick<TreeNode, "id" | "depth" | "label" | "leaves"> & Partial<TreeNode>} ListedNode */
/** @typedef {{nodes: ListedNode[], path?: number[], values?: (number | null)[]}} ListedTree */
/** @typedef {[title: import("../lib/dom.js").Child, node: TreeNode]} Row */

const MOST_ROWS = 100;
// Of more branches, the impurities are only listed.
const MOST_WORKED_OUT = 6;
const SPACE = h("mspace", { width: "0.17em" });
const LOG = m`${SPACE} log₂ ${SPACE}`;

/**
 * A node that was picked stays so until `name` or the tree's size changes. Until then it is the
 * node `usual`, if any.
 * @param {Answer<Fitted<{criterion?: string}> & Prepared>} answer @param {ListedTree} listed
 * @param {string} name @param {number} [usual] @returns {Tree}
 */
export function treeOf({ data, asked }, listed, name, usual) {
  const all = listed.nodes.map(
    ({ counts, points, ...node }) =>
      /** @type {TreeNode} */ ({
        ...node,
        points: points ?? sum(counts ?? []),
        counts: counts ? perClass(data, counts) : [],
      }),
  );
  const nodes = new Map(all.map((node) => [node.id, node]));
  const [root] = all;
  const lit = (listed.path ?? []).flatMap((id) => nodes.get(id) ?? []);
  const diagram = [name, root.leaves, lit.at(-1)?.id].join();
  const picked = ui.node.diagram === diagram ? nodes.get(ui.node.id) : undefined;
  const chosen = picked ?? all.find(({ id }) => id === usual);
  return {
    scene: asked.scene,
    classes: data.classes,
    questions: questionsOf({ data, asked }),
    criterion: data.classifier.criterion ?? "gini",
    areErrorsHidden: data.areErrorsHidden,
    nodes,
    lit,
    chosen,
    open: lit.includes(chosen ?? root) ? lit : pathTo(chosen ?? root, all, lit),
    choose: ({ id }) => setUi({ node: { id, diagram } }),
  };
}

/** A leaf's counts are its mistakes, and an impurity of 0 says that it has none. Those of the test
 * point's leaf stay, as its posteriors do. @param {ListedTree} tree @returns {ListedNode[]} */
export const nodesWithoutErrors = ({ nodes, path }) =>
  nodes.map(({ counts = [], impurity, impurity_after, gain, ...node }) => ({
    ...node,
    points: sum(counts),
    ...(node.id === path?.at(-1) && { counts }),
  }));

/** A node whose parent is not listed follows the gap in `lit`.
 * @param {TreeNode} end @param {TreeNode[]} nodes by id @param {TreeNode[]} lit */
function pathTo(end, nodes, lit) {
  const path = [end];
  for (const node of nodes.toReversed()) {
    if (node.left <= path[0].id && path[0].id <= node.right) path.unshift(node);
  }
  return [...lit.filter(({ depth }) => depth < path[0].depth), ...path];
}

/** The first rows of the Why table, from a count for each class.
 * @param {Answer<Fitted<{}> & {prior_ratios: number[]}>} answer @param {import("../lib/dom.js").Child} title
 * @param {number[]} counts */
export function shareRows({ data, asked }, title, counts) {
  // Without priors, the shares are the posteriors.
  if (!asked.scene.priors) return [[title, ...counts]];
  const total = sum(counts);
  return [
    [title, ...counts],
    [
      "Share",
      ...counts.map((count) =>
        counts.every(Number.isInteger) ? `${count}/${total}` : count / total,
      ),
    ],
    ["× prior / frequency", ...perClass(data, data.prior_ratios)],
  ];
}

/** @param {Tree} tree @param {boolean} isWorkedOut whether the chosen node is */
export const drawnTree = (tree, isWorkedOut = true) => [
  exportable(
    "The tree",
    () => ({
      kind: "diagram",
      classes: tree.classes,
      draw: (width) => treeDiagram({ ...tree, chosen: undefined }, width),
      note: "Bars show the classes' shares, numbers count points, and + is a branch that is left out.",
    }),
    treeDiagram(isWorkedOut ? tree : { ...tree, chosen: undefined, choose: undefined }),
  ),
  isSplit(tree.open[0]) &&
    (tree.areErrorsHidden
      ? hint("Numbers count points.")
      : hint(
          "Bars show the classes' shares, and numbers count points.",
          isWorkedOut && " Choose a node to work it out.",
        )),
];

/** @param {Tree} tree @param {TreeNode} node @param {string} words */
const nodeButton = ({ chosen, choose }, node, words) =>
  button(words, () => choose(node), {
    class: "link",
    "aria-pressed": node.id === chosen?.id,
    title: "Work out this node",
  });

/** Each question on the test point's path, with its answer. @param {Tree} tree
 * @param {ListedTree} route @param {import("../scene/cells.js").NamedCell[]} query */
export function pathTable(tree, { values = [] }, query) {
  const { lit, scene, questions } = tree;
  const rows = lit.filter(isSplit).map((node, at) => {
    const [next, value] = [lit.at(at + 1), values[at] ?? 0];
    // Nothing is known of the way on from the last node before a gap.
    if (next && next.depth > node.depth + 1) {
      return [h("span.soft", null, `${next.depth - node.depth} more`), "", ""];
    }
    const both = node.threshold !== null && questions.compared(node.feature, value, node.threshold);
    if (both && !questions.hasCategories) {
      const [sign, side] = next?.id === node.left ? [" ≤ ", "left"] : [" > ", "right"];
      return [nodeButton(tree, node, questions.name(node)), both.join(sign), side];
    }
    const cell = query[modelFeatures(scene).indexOf(Number(questions.column(node)))];
    const asked = both ? `${questions.name(node)} ≤ ${both[1]}` : questions.whole(node);
    return [
      nodeButton(tree, node, `${asked}?`),
      both ? both[0] : formatCell(cell),
      next ? questions.answers(node)[next.id - node.left] : "no branch",
    ];
  });
  const [first, last] = questions.hasCategories ? ["Question", "Answer"] : ["Feature", "Goes"];
  return [
    rows.length > 0 &&
      h("div.capped.worded", null, table("The path", [first, "Test point", last], rows)),
    rows.length === lit.length &&
      hint(
        "No training point in that node has this category, so the node decides as a leaf would.",
      ),
  ];
}

/** The diagram as a table. @param {Tree} tree @param {string} order what decides it */
export function splitList(tree, order) {
  if (tree.areErrorsHidden) return null;
  const { questions } = tree;
  const splits = [...tree.nodes.values()].filter(isSplit).sort((a, b) => a.left - b.left);
  const rows = splits
    .slice(0, MOST_ROWS)
    .map((node, at) => [
      nodeButton(tree, node, `${at + 1}. ${questions.whole(node)}`),
      node.impurity,
      node.impurity_after,
      node.gain,
    ]);
  return (
    rows.length > 0 &&
    (isPicked("model") ? section : collapsible)(
      "The splits, in order",
      h(
        "div.capped.worded",
        null,
        table("The splits", ["Split", "Before", "After", term("gain", "Gain")], rows),
      ),
      hint(order, splits.length > rows.length && ` The first ${rows.length} are listed.`),
    )
  );
}

/** The chosen node's impurity and, for a split, its gain. @param {Tree} tree */
export function nodeWorking(tree) {
  const { chosen: node, nodes, scene, classes, criterion, questions } = tree;
  if (!node) return null;
  if (tree.areErrorsHidden) return placeholder("errors");
  const present = [...classes.keys()].filter((code) => node.counts[code]);
  const counts = (/** @type {Row[]} */ rows) =>
    table(
      "Points of each class",
      ["", ...present.map((code) => classTag(scene, classes[code])), term("impurity", "Impurity")],
      rows.map(([title, one]) => [title, ...present.map((code) => one.counts[code]), one.impurity]),
    );
  const rule = formula(criterion === "gini" ? m`I = 1 − ∑ pᵢ²` : m`I = −∑ pᵢ ${LOG} pᵢ`);
  const title = isSplit(node)
    ? `The split ${node.threshold === null ? `“${questions.whole(node)}?”` : questions.whole(node)}`
    : `A leaf of ${counted(sum(node.counts), "point")}`;
  const children = isSplit(node) ? childrenOf(nodes, node) : [];
  if (!children.length) {
    return section(
      title,
      counts([["Points", node]]),
      rule,
      impurity(criterion, m`I`, node),
      isSplit(node) &&
        hint(
          `Its gain is ${formatNumber(node.gain)}. The tree is too large to list all of the`,
          ` ${node.leaves} leaves below it.`,
        ),
    );
  }
  const { hasCategories } = questions;
  const names = hasCategories ? questions.sides(node) : ["Left", "Right"];
  // The diagram may have no room for a category's branch, so each can be chosen here.
  const heading = (/** @type {string} */ name, /** @type {TreeNode} */ child) =>
    node.branches ? nodeButton(tree, child, name) : name;
  const symbol = (/** @type {string} */ name) =>
    hasCategories ? m`I(${h("mtext", null, name)})` : m`${name.toLowerCase()}`;
  const weighted = children.map(
    (one, at) => m`${at ? "+" : "after ="} ${share(sum(one.counts), node)} × ${one.impurity}`,
  );
  return section(
    title,
    h(
      "div.capped.worded",
      null,
      counts([
        ["Before", node],
        ...children.map((one, at) => /** @type {Row} */ ([heading(names[at], one), one])),
      ]),
    ),
    rule,
    impurity(criterion, m`before`, node),
    children.length <= MOST_WORKED_OUT &&
      children.map((one, at) => impurity(criterion, symbol(names[at]), one)),
    formula(...weighted, m`= ${node.impurity_after}`),
    formula(m`gain = ${node.impurity} − ${node.impurity_after}`, m`= ${node.gain}`),
    node.gain === 0 && hint("It gains nothing by itself, but may open the way to splits that do."),
  );
}

/** @param {number} count @param {TreeNode} node */
const share = (count, node) => fraction(m`${count}`, m`${sum(node.counts)}`);

/** @param {string} criterion @param {import("../lib/dom.js").Description} name
 * @param {TreeNode} node */
function impurity(criterion, name, node) {
  const terms = node.counts.filter(Boolean).map((count) => {
    if (criterion === "gini") return m`− ${power(m`(${count}/${sum(node.counts)})`, m`2`)}`;
    return m`− ${share(count, node)} ${LOG} ${share(count, node)}`;
  });
  return formula(m`${name} = ${criterion === "gini" ? "1" : ""}`, ...terms, m`= ${node.impurity}`);
}
