// The classifiers that the page offers. A new one adds its module to `KINDS`.

import { bayes } from "./bayes.js";
import { gaussian } from "./gaussian.js";
import { knn } from "./knn.js";
import { logistic } from "./logistic.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Options, Scene} from "../scene/format.js" */
/** @import {Explained, Modelled} from "../server/answer-types.js" */
/** @import {Answer} from "../server/channel.js" */
/** With `done` false it is a preview, as while a slider moves.
 * @typedef {(fields: Record<string, unknown>, done?: boolean) => void} SetOptions */
/**
 * @typedef {object} Kind
 * @property {string} type as in the API
 * @property {string} title
 * @property {Record<string, unknown>} defaults
 * @property {Record<string, import("../lib/shapes.js").Shape>} shapes of its options in a scene
 * @property {(options: Options, scene: Scene) => object} request its options in the API
 * @property {(options: Options, scene: Scene) => string} describe
 * @property {(options: Options, set: SetOptions, scene: Scene) => Child} controls
 * @property {(answer: Answer<Explained>) => Child[][]} steps rows of the Why table, before the posterior
 * @property {(answer: Answer<Explained>) => Child} working what follows that table
 * @property {(answer: Answer<Modelled>) => Child} model what it has learnt
 * @property {(answer: Answer<Explained>, scene: Scene, frame: import("../plot/frame.js").Frame)
 *   => import("../plot/marks.js").Mark[]} [marks] its working on the plot
 * @property {(options: Options, scene: Scene) => string | false} [note] for the status line
 * @property {boolean} [fromTruth] it needs known distributions, and no points
 * @property {boolean} [lazy] it has no model to draw
 */

/** @type {Kind[]} */
export const KINDS = [knn, gaussian, logistic, bayes];

/** @param {{type: string}} options */
export const kindOf = ({ type }) => KINDS.find((kind) => kind.type === type) ?? KINDS[0];

/** A scene holds only the options that were set. @param {Options} options @returns {Options} */
export const optionsOf = (options) => ({ ...kindOf(options).defaults, ...options });

/** @param {Scene} scene @param {Options} options */
export const describe = (scene, options) => kindOf(options).describe(optionsOf(options), scene);
