// The scene: the one value that tools change and views draw. Files, links and the autosave hold
// it as it is; docs/scenes.md describes it. It is never changed in place.

import { subscript } from "../lib/numbers.js";

export const FORMAT = "boundary-lab-scene";
export const DECK_FORMAT = "boundary-lab-deck";
export const VERSION = 4;
export const MOST_PLOTS = 4;
export const LARGEST_SEED = 2 ** 32 - 1;
export const MOST_FOLDS = 100;
export const MOST_UNFOLDED = 100;
export const LONGEST_TEXT = 2000;
/** The tabs that show the working, with their titles. */
export const TABS = { why: "Why", errors: "Errors", risk: "Risk", model: "Model" };
/** What can be hidden, in the order in which it is revealed. */
export const HIDEABLE = /** @type {const} */ (["verdict", "regions", "errors"]);
/** The parts of the page that can stay while presenting, with their titles. */
export const PRESENTABLE = {
  tools: "Drawing tools",
  classifier: "Classifier",
  ...TABS,
  data: "Data",
};
// Of the user's own boundary, as in the API.
export const MOST_LINES = 8;
export const MOST_VERTICES = 100;

/** @import {Tilted} from "./tilted.js" */
/** A number, the position of a category, or null for a gap. @typedef {number | null} Cell */
/** A cell for each feature. @typedef {Cell[]} Row */
/** @typedef {{mean: number[], covariance: number[][], weight: number}} Component */
/** @typedef {{prior: number, components: Component[]}} Distribution */
/** `options` has those that were set, under each type that the plot has had.
 * @typedef {{type: string, options: Record<string, Record<string, any>>}} Classifier */
/** @typedef {(typeof HIDEABLE)[number]} Hideable */
/** It gives one of its sides to a class. On one axis its path is a single place.
 * @typedef {{path: number[][], label: number, side: "left" | "right"}} Line */
/** `rest` is the class of what no line takes.
 * @typedef {{axes: number[], plane?: Tilted, lines: Line[], rest: number}} Boundary */
/** @typedef {{name: string, size: number, noise: number, seed: number}} PresetChoice */
/** @typedef {{name: string, position: number, unit: string, values: string[] | null,
 *   gap_code?: number | null}} SourceColumn */
/** @typedef {{width: number, label: SourceColumn | null, features: SourceColumn[],
 *   decimal: string | null, omit: string[]}} Source */
/**
 * Lists that are per class follow `classes`, and a label is a position in it.
 * @typedef {object} Scene
 * @property {string} title
 * @property {string} credit
 * @property {PresetChoice | null} preset
 * @property {Source | null} source how the table was read, for a second file to follow
 * @property {{of: number, seed: number} | null} sample if the points are only some of a file's rows
 * @property {string[]} features
 * @property {(string[] | null)[]} categories of each feature; null if it is a number
 * @property {{name: string, style: number, colour?: string}[]} classes `colour` overrides the style's
 * @property {Row[]} points
 * @property {number[]} labels
 * @property {(number | null)[]} groups whose each point is. Any past its end are in no group.
 * @property {string} groupedBy the name of the column that those came from
 * @property {boolean[]} held whether each point is kept out of the training
 * @property {{share: number, seed: number}} holdOut
 * @property {number} folds of cross-validation
 * @property {string | null} testFile where the held points came from, if not from `holdOut`
 * @property {Classifier[]} classifiers one for each plot
 * @property {number[] | null} priors
 * @property {number[][] | null} loss
 * @property {number | null} reject the loss of not deciding; null always decides
 * @property {number | null} positive the positive one of two classes; null is the obvious one
 * @property {(Distribution | null)[] | null} truth
 * @property {number[]} axes
 * @property {Row | null} slice fixes the features off the axes; null fits on the axes alone
 * @property {Tilted | null} plane it takes the place of `axes` and `slice`
 * @property {boolean} seeksPlane whether the slice only stands in for the table's best plane
 * @property {number[][]} view a low and a high value for each axis
 * @property {number[] | null} camera where the eye is in a 3-D view
 * @property {boolean} equalUnits
 * @property {Row | null} query the test point
 * @property {number[] | null} queryPlace where on `plane` it was put, while it is that place's row
 * @property {number | null} trial the trial threshold
 * @property {number | null} trialIndex which of the classifier's thresholds it replaces, from the left
 * @property {Boundary | null} boundary the user's own
 * @property {Record<string, boolean>} show
 * @property {Record<Hideable, boolean>} hide
 * @property {string[]} present the parts that stay while presenting
 * @property {{tab: string | null, unfolded: string[] | null}} layout how the panels open; null leaves
 *   that as it is
 * @property {import("./slide.js").Slide | null} slide what it says and asks, in a deck
 * @property {import("./deck.js").Deck | null} deck the one that it is from
 * @property {Scene} [setAside] the user's own, while this is the example of a check: see code.js
 */

/** The symbol of a feature in formulas, and its name until it has another. @param {number} feature */
export const symbolOf = (feature) => `x${subscript(feature + 1)}`;

/** Whether its points are rows of data, and not just drawn.
 * @param {Scene} scene */
export const isTable = ({ source, features, categories }) =>
  source !== null || features[0] !== symbolOf(0) || categories.some(Boolean);

/** Whether validation keeps some of its points together. @param {Scene} scene */
export const isGrouped = ({ groups }) => groups.length > 0;

/** To stand beside the figures of a scene that is only a sample. @param {Scene} scene */
export const sampleWords = ({ sample }) =>
  sample ? `sampled from ${sample.of.toLocaleString("en")} rows` : "";

/** @param {Pick<Scene, "classes">} scene */
export const classNames = ({ classes }) => classes.map(({ name }) => name);

/** With no test point there is no verdict to see. @param {Pick<Scene, "query">} scene */
export const hideableIn = ({ query }) => HIDEABLE.filter((thing) => thing !== "verdict" || query);

/** @type {Scene} */
export const BLANK = {
  title: "",
  credit: "",
  preset: null,
  source: null,
  sample: null,
  features: [symbolOf(0), symbolOf(1)],
  categories: [null, null],
  classes: [
    { name: "A", style: 0 },
    { name: "B", style: 1 },
  ],
  points: [],
  labels: [],
  groups: [],
  groupedBy: "",
  held: [],
  holdOut: { share: 0, seed: 1 },
  folds: 10,
  testFile: null,
  classifiers: [{ type: "knn", options: {} }],
  priors: null,
  loss: null,
  reject: null,
  positive: null,
  truth: null,
  axes: [0, 1],
  slice: null,
  plane: null,
  seeksPlane: false,
  view: [
    [-5, 5],
    [-5, 5],
  ],
  camera: null,
  equalUnits: true,
  query: null,
  queryPlace: null,
  trial: null,
  trialIndex: null,
  boundary: null,
  show: {
    confidence: false,
    misclassified: false,
    bayes: false,
    model: true,
    disagreement: false,
    refits: false,
    grid: false,
    pca: false,
    fisher: false,
  },
  hide: { verdict: false, regions: false, errors: false },
  present: [],
  layout: { tab: null, unfolded: null },
  slide: null,
  deck: null,
};
