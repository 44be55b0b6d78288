// The decision tree: the test point's path and leaf, and how each split was chosen.

import { perClass } from "../client/class-order.js";
import { counted } from "../lib/numbers.js";
import { clamp, sum } from "../lib/values.js";
import { rectangle } from "../plot/shapes.js";
import { isTilted, sameAxes } from "../scene/plane.js";
import { offers } from "../state/visible-controls.js";
import { term } from "../widgets/term.js";
import { section } from "../widgets/widgets.js";
import { choiceWorking } from "./tree-choice.js";
import {
  drawnTree,
  nodesWithoutErrors,
  nodeWorking,
  pathTable,
  shareRows,
  splitList,
  treeOf,
} from "./tree-working.js";

/** @import {Explained, Modelled} from "../client/answer-types.js" */
/** @import {Choice} from "./tree-choice.js" */
/** @import {ListedNode} from "./tree-working.js" */
/**
 * @typedef {{criterion: string, steps: number | null}} Options
 * @typedef {Explained<{nodes: ListedNode[], path: number[], values: (number | null)[],
 *   cell: (number | null)[][] | null, prior_ratios: number[]}, Options>} Why
 * @typedef {Modelled<{nodes: ListedNode[], depth: number, newest: number[] | null,
 *   choices: Choice[]}, Options>} Model
 */

/** The test point's leaf, or the split that has no branch for it. @param {Why} data */
function endOf(data) {
  const end = data.nodes.find(({ id }) => id === data.path.at(-1));
  const { counts = [], leaves = 1, depth = 0 } = end ?? {};
  return { counts: perClass(data, counts), isLeaf: leaves === 1, depth };
}

/** @type {import("./views.js").ClassifierView<Why, Model>} */
export const tree = {
  reason({ data }, winner) {
    const { counts, isLeaf } = endOf(data);
    const where = !isLeaf
      ? "where its path stops"
      : data.preparation
        ? "in its leaf"
        : "in its box";
    if (sum(counts) === 1) return `the one point ${where} is`;
    const share =
      counts[winner] === sum(counts) ? "all" : `${counts[winner].toLocaleString("en")} of the`;
    return `${share} ${counted(sum(counts), "point")} ${where} are`;
  },

  steps(answer) {
    const { counts, isLeaf } = endOf(answer.data);
    const title = isLeaf ? ["Points in its ", term("leaf")] : "Points where it stops";
    return shareRows(answer, title, counts);
  },

  working(answer) {
    const { data, asked } = answer;
    const { isLeaf, depth } = endOf(data);
    const usual = data.classifier.steps === null ? 0 : (data.path.at(isLeaf ? -2 : -1) ?? 0);
    const shown = treeOf(answer, data, "why", usual);
    const toLeaf = depth
      ? `${counted(depth, "question")} to its leaf`
      : "The tree is a single leaf";
    return [
      section(
        isLeaf ? toLeaf : "Its path stops short of a leaf",
        drawnTree(shown),
        pathTable(shown, data, asked.request.body.query),
      ),
      nodeWorking(shown),
    ];
  },

  model(answer) {
    const { data } = answer;
    const { leaves } = data.nodes[0];
    const path = data.newest ?? [];
    const shown = treeOf(answer, { nodes: data.nodes, path }, "model", path.at(-1) ?? 0);
    const choice = data.choices.find(({ node }) => node === shown.chosen?.id);
    const size = `${counted(leaves, "leaf", "leaves")}, depth ${data.depth}`;
    return [
      offers("model:diagram")
        ? section(size, drawnTree(shown, offers("model:node")))
        : offers("model:parameters") && section(size),
      offers("model:node") && [nodeWorking(shown), choice && choiceWorking(shown, choice, data)],
      offers("model:splits") &&
        splitList(shown, "The next leaf to be split is the one with the most points × gain."),
    ];
  },

  marks({ data, asked }, scene, frame) {
    if (!scene.query || !data.cell || isTilted(scene) || !sameAxes(asked.scene, scene)) return [];
    // A leaf may skip bands, and is then several boxes.
    const [across, up] = data.cell.map((ends, axis) => {
      const [least, most] = frame.view[axis];
      const places = ends.map((end, at) => clamp(end ?? frame.view[axis][at % 2], least, most));
      const pixels = places.map((place) => frame.pixel([place, place])[axis]);
      const pairs = pixels.flatMap((end, at) => (at % 2 ? [[pixels[at - 1], end]] : []));
      return pairs.filter(([low, high]) => low !== high);
    });
    return across.flatMap(([left, right]) =>
      (up ?? [[frame.bottom, frame.top]]).map(([bottom, top]) => ({
        path: rectangle([left, bottom], [right - left, top - bottom]),
        fill: 0.06,
        width: 1,
        name: "The test point's leaf",
      })),
    );
  },

  hiding: {
    whyWithoutErrors: (data) => ({ nodes: nodesWithoutErrors(data) }),
    modelWithoutErrors: (data) => ({ nodes: nodesWithoutErrors(data), choices: [] }),
  },

  measures: { ofModel: { leaves: ({ nodes }) => nodes[0].leaves } },
};
