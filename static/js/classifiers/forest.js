// The random forest: each tree's vote, one tree in full, and what the trees say together.

import { perClass } from "../client/class-order.js";
import { rejectedShare } from "../client/costs.js";
import { h } from "../lib/dom.js";
import { counted, formatNumber, percent } from "../lib/numbers.js";
import { argmin, mean, sum } from "../lib/values.js";
import { styleOf } from "../plot/styles.js";
import { isGrouped } from "../scene/format.js";
import { modelFeatures } from "../scene/plane.js";
import { setUi } from "../state/state.js";
import { offers } from "../state/visible-controls.js";
import { placeholder } from "../widgets/hidden.js";
import { table } from "../widgets/tables.js";
import { term } from "../widgets/term.js";
import { hint, numberField, section } from "../widgets/widgets.js";
import { inputsOf } from "./inputs.js";
import { bar } from "./tree-diagram.js";
import { WIDTH } from "./tree-layout.js";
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
/** @import {Answer} from "../client/channel.js" */
/**
 * @typedef {import("./tree-working.js").ListedTree & {index: number}} OneTree
 * @typedef {{points: number, wrong: number, error: number, rejected: number}} OutOfBag
 * @typedef {Explained<{votes: number[], prior_ratios: number[], tree_votes: number[][],
 *   tree: OneTree | null}, {}>} Why
 * @typedef {Modelled<{features_per_split: number, leaves: number[], depths: number[],
 *   drawn: number[], out_of_bag: OutOfBag | null, importances: number[] | null,
 *   tree: OneTree | null}, {}>} Model
 */

const NO_TREES = "There is no tree yet, so all that it knows is how common each class is.";

/** @type {import("./views.js").ClassifierView<Why, Model>} */
export const forest = {
  reason: ({ data }, winner) =>
    data.tree
      ? `that class gets ${formatNumber(perClass(data, data.votes)[winner])} of the trees' ${counted(data.tree_votes.length, "vote")}`
      : "that class is the most common",

  steps: (answer) =>
    answer.data.tree ? shareRows(answer, "Votes", perClass(answer.data, answer.data.votes)) : [],

  working(answer) {
    const { data, asked } = answer;
    if (!data.tree) return hint(NO_TREES);
    const [trees, number] = [data.tree_votes.length, data.tree.index + 1];
    const shown = treeOf(answer, data.tree, `why ${number}`);
    const choose = (/** @type {number} */ index) => setUi({ neighbour: index });
    const isDivided = data.tree_votes.flat().some((vote) => vote % 1);
    return [
      section(
        trees > 1 ? `The votes of ${trees} trees` : "The one tree's vote",
        voteDiagram(answer, choose),
        hint(
          "Each tree votes for the class of the test point's leaf",
          isDivided ? ", and divides its vote as a mixed leaf's points are divided." : ".",
        ),
      ),
      h(
        "section.stack",
        null,
        h(
          "div.row",
          null,
          h("h3", null, "The path in tree"),
          numberField("Tree to show", number, (typed) => choose(typed - 1), {
            min: 1,
            max: trees,
            whole: true,
          }),
        ),
        drawnTree(shown),
        pathTable(shown, data.tree, asked.request.body.query),
      ),
      nodeWorking(shown),
    ];
  },

  model(answer) {
    const { data } = answer;
    if (!data.tree) return hint(NO_TREES);
    const [points, number] = [sum(data.counts), data.tree.index + 1];
    const features = new Set(inputsOf(answer).map(({ feature, name }) => feature ?? name)).size;
    const things = data.preparation?.components ? "components" : "features";
    const shown = treeOf(answer, data.tree, `model ${number}`);
    const row = (/** @type {string} */ title, /** @type {number[]} */ values) => [
      title,
      formatNumber(mean(values), 3),
      values[number - 1],
    ];
    return [
      offers("model:parameters") &&
        section(
          counted(number, "tree"),
          hint(
            `Each is grown on ${counted(points, "draw")} from the points, which may repeat some and`,
            " miss others. ",
            features > 1 &&
              `Each split chooses from a random ${data.features_per_split} of the ${features} ${things}.`,
          ),
          table(
            "The trees",
            ["", "Mean", `Tree ${number}`],
            [
              row("Different points", data.drawn),
              row("Leaves", data.leaves),
              row("Depth", data.depths),
            ],
          ),
        ),
      offers("model:out_of_bag") && outOfBag(answer),
      offers("model:importances") && importances(answer),
      offers("model:diagram") &&
        section(`Tree ${number}, the newest`, drawnTree(shown, offers("model:node"))),
      offers("model:node") && nodeWorking(shown),
      offers("model:splits") && splitList(shown, "Level by level, from left to right."),
    ];
  },

  hiding: {
    whyWithoutErrors: treeWithoutErrors,
    modelWithoutErrors: (data) => ({ ...treeWithoutErrors(data), out_of_bag: null }),
  },

  measures: { ofModel: { out_of_bag_error: (data) => data.out_of_bag?.error } },
};

/** @param {{tree: OneTree | null}} data */
function treeWithoutErrors({ tree }) {
  return { tree: tree && { ...tree, nodes: nodesWithoutErrors(tree) } };
}

/** A marker for each tree, in reading order.
 * @param {Answer<Why>} answer @param {(index: number) => void} choose */
function voteDiagram({ data, asked: { scene } }, choose) {
  const votes = data.tree_votes.map((own) => perClass(data, own));
  const { classes } = data;
  const across = votes.length > 200 ? 20 : votes.length > 60 ? 15 : 10;
  const size = WIDTH / across;
  const [height, radius] = [Math.min(size, 22), Math.min(size / 3.2, 5.5)];
  const cells = votes.map((shares, index) => {
    const leading = classes[argmin(shares.map((share) => -share))];
    const { path, colour } = styleOf(scene, leading);
    const [x, y] = [((index % across) + 0.5) * size, (Math.floor(index / across) + 0.5) * height];
    const isDivided = shares.filter(Boolean).length > 1;
    const parts = shares.flatMap((share, code) =>
      share ? `${classes[code]}${isDivided ? ` ${formatNumber(share, 2)}` : ""}` : [],
    );
    return h(
      `g.node${index === data.tree?.index ? ".chosen" : ""}`,
      { transform: `translate(${x},${y})`, onclick: () => choose(index) },
      h("title", null, `Tree ${index + 1}: ${parts.join(", ")}`),
      h("rect.ground", { x: -size / 2, y: -height / 2, width: size, height, rx: 5 }),
      isDivided
        ? bar({ scene, classes }, shares, 0.7 * size, -radius, 2 * radius)
        : h("path", { d: path, fill: colour, transform: `scale(${radius})` }),
    );
  });
  const tally = perClass(data, data.votes).map(
    (total, code) => `${formatNumber(total)} for ${classes[code]}`,
  );
  return h(
    "svg.tree",
    {
      viewBox: `-2 -2 ${WIDTH + 4} ${Math.ceil(votes.length / across) * height + 4}`,
      role: "img",
      "aria-label": `The trees' votes: ${tally.join(", ")}`,
    },
    cells,
  );
}

/** @param {Answer<Model>} answer */
function outOfBag({ data, asked: { scene } }) {
  if (data.areErrorsHidden) return placeholder("errors");
  const title = [term("out-of-bag", "Out-of-bag"), " error"];
  if (isGrouped(scene)) {
    return section(
      title,
      hint("It would be too low, since a tree that missed a row has seen others of its group."),
    );
  }
  const found = data.out_of_bag;
  const unjudged = sum(data.counts) - (found?.points ?? 0);
  return section(
    title,
    found &&
      h(
        "p",
        null,
        h("strong", null, percent(found.error)),
        `: ${found.wrong} of ${found.points}`,
        scene.reject !== null && `, with ${rejectedShare(scene, found)}`,
      ),
    unjudged > 0 && hint(`That leaves out ${counted(unjudged, "point")}, which every tree drew.`),
  );
}

/** @param {Answer<Model>} answer */
function importances(answer) {
  const { importances: shares, preparation } = answer.data;
  const { scene } = answer.asked;
  const columns = modelFeatures(scene);
  // A column that was left out has no share to show.
  const inputs = preparation?.components?.of ?? preparation?.inputs;
  const used = inputs
    ? [...new Set(inputs.map(({ feature }) => Number(feature)))]
    : [...columns.keys()];
  if (!shares || used.length < 2) return null;
  const order = used.sort((a, b) => shares[b] - shares[a]);
  const rows = order.map((feature) => [
    scene.features[columns[feature]],
    h("span.importance", { style: `--share: ${shares[feature] / shares[order[0]]}` }),
    percent(shares[feature]),
  ]);
  return section(
    "What each feature does",
    h("div.capped", null, table("Importances", ["Feature", "", "Share"], rows)),
    hint(
      "Its share of all the impurity that the splits removed, as points × gain.",
      preparation?.components &&
        " A component's share goes to the features by the squares of their weights in it.",
    ),
  );
}
