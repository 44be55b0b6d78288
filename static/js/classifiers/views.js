// The one list of the classifiers' views. A view has all that the page knows of its classifier
// beyond the registry: the types of its answers, how to draw them, what to hide of them, and what a
// question can ask of them. A classifier needs none, since the panels show what all answers have.

import { bayes } from "./bayes.js";
import { forest } from "./forest.js";
import { gaussian } from "./gaussian.js";
import { knn } from "./knn.js";
import { logistic } from "./logistic.js";
import { network } from "./network.js";
import { parzen } from "./parzen.js";
import { perceptron } from "./perceptron.js";
import { svm } from "./svm.js";
import { tree } from "./tree.js";

/** @import {Explained, Modelled} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {OptionValues} from "../scene/classifiers.js" */
/** @import {Scene} from "../scene/format.js" */
/** @typedef {import("../scene/slide.js").Question["measure"]} MeasureName */
/**
 * tests/page/test_answer_types.py holds both types to what the API sends.
 * @template [Why=Explained] its answer to `explain`
 * @template [Model=Modelled] its answer to `model`
 * @typedef {object} ClassifierView
 * @property {(answer: Answer<Why>, winner: number) => string | false} [reason] what follows
 *   "because" in the verdict, unless priors, a loss or a tie decide
 * @property {(data: Why) => import("./kernel-terms.js").Listed[]} [nearest] the points that it
 *   goes by, nearest first
 * @property {(answer: Answer<Why>) => Child[][]} [steps] the first rows of the Why table
 * @property {(answer: Answer<Why>) => Child} [working] what is in the section under that table
 * @property {(answer: Answer<Model>) => Child} [model] what it has learnt
 * @property {(answer: Answer<Model>) => boolean} [isModelFirst] whether that matters more than
 *   the boundaries' equations
 * @property {(answer: Answer<Why>, scene: Scene, frame: import("../plot/frame.js").Frame)
 *   => import("../plot/shapes.js").Mark[]} [marks] its working on a plot of one axis or two
 * @property {(options: OptionValues) => boolean} [ignoresUnits] whether no feature can drown another
 * @property {(answer: Answer<Model>) => string[] | null} [weightNames] for an option that lists its
 *   weights, unless w₁, w₂ and b will do
 * @property {Hiding<Why, Model>} [hiding]
 * @property {Measures<Why, Model>} [measures]
 */
/**
 * What a lesson must keep back. By default its working and overlays go with the regions, and all
 * of its own fields stay while only the errors are hidden.
 * @template Why, Model
 * @typedef {object} Hiding
 * @property {boolean} [isWorkingLocal] its working is of one place, so it stays without the regions
 * @property {"neither" | "errors"} [overlaysShow] if they show neither regions nor errors, or both
 * @property {(data: Why) => Partial<Why>} [whyWithoutErrors] the fields to replace
 * @property {(data: Model) => Partial<Model>} [modelWithoutErrors] likewise
 */
/**
 * The measures that a question reads from its own fields. Each gives the right answer, or a list
 * of them. A point is given by its position among the training points.
 * @template Why, Model
 * @typedef {object} Measures
 * @property {{[name in MeasureName]?: (data: Why, code: number) => unknown}} [atTestPoint] `code` is
 *   the position in `data.classes` of the class that is asked about
 * @property {{[name in MeasureName]?: (data: Model) => unknown}} [ofModel]
 * @property {(options: OptionValues, scene: Scene) => {[name in MeasureName]?: boolean}} [needs]
 *   for any measure that it has only at times, whether it has it now
 * @property {boolean} [haveChanged] whether an earlier release gave other answers
 */

/** By type. */
export const VIEWS = {
  knn,
  parzen,
  gaussian,
  bayes,
  logistic,
  perceptron,
  svm,
  network,
  tree,
  forest,
};

/** An answer's `classifier` picks the view, so each gets only answers of its own types.
 * @param {{type: string}} classifier @returns {ClassifierView} */
export const viewOf = ({ type }) => (Object.hasOwn(VIEWS, type) ? Reflect.get(VIEWS, type) : {});
