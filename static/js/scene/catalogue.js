// What the server offers: its limits, the classifiers, the presets, the data sets and the lessons.
// It is set once, before any scene is made or read.

/** @typedef {{points: number[][], labels: string[],
 *   truth?: Record<string, import("./format.js").Distribution> | null}} Sample */
/**
 * As much of JSON Schema as the registry's options use.
 * @typedef {{type?: string, anyOf?: Schema[], enum?: unknown[], const?: unknown, items?: Schema,
 *   minimum?: number, maximum?: number, exclusiveMinimum?: number, exclusiveMaximum?: number,
 *   minItems?: number, maxItems?: number, maxLength?: number, default?: unknown,
 *   title?: string}} Schema
 */
/**
 * `Option` and `ClassifierSpec` in app/boundary_lab/api/classifier_spec.py describe these two.
 * @typedef {object} Option
 * @property {string} name
 * @property {string} label
 * @property {string} description
 * @property {Record<string, string> | null} choices
 * @property {{low: number, high: number, step: number, logarithmic: boolean,
 *   unit_power: number} | null} slider
 * @property {unknown} start
 * @property {Record<string, unknown[]> | null} only_if
 * @property {boolean} at_most_points
 * @property {boolean} at_most_features
 * @property {boolean} with_steps
 * @property {boolean} two_classes it matters only if there are no more
 * @property {boolean} with_categories it matters only if a feature has them
 * @property {boolean} advanced
 * @property {string | Record<string, string> | null} caption
 * @property {Schema} schema
 */
/**
 * @typedef {object} ClassifierSpec
 * @property {string} type
 * @property {string} title
 * @property {string} description
 * @property {Option[]} options
 * @property {Record<string, Record<string, unknown>[]>} comparisons
 * @property {boolean} from_truth
 * @property {boolean} posteriors
 * @property {string} family
 * @property {{title: string, description: string, options: Record<string, unknown>}[]} variants
 * @property {string | null} swept_option
 * @property {{step: string, loss: string} | null} training
 * @property {{fixed: Record<string, unknown>, takes: string[]} | null} as_reference
 * @property {boolean} weighted it has no posteriors, but priors and loss weigh its training
 * @property {boolean} refittable
 * @property {boolean} equations
 * @property {boolean} gaussians it models each class by some
 * @property {boolean} leave_one_out it has a quick one
 * @property {boolean} errors_by_k
 * @property {{name: string, title: string, shows_errors: boolean}[]} sections its own, in Model
 * @property {boolean} pictures
 * @property {(string | null)[]} overlays what they show, on one axis and on two
 */
/**
 * @typedef {object} Catalogue
 * @property {Record<"bodyBytes" | "points" | "features" | "classes" | "components" | "nameLength"
 *   | "value" | "cells", number>} limits
 * @property {ClassifierSpec[]} classifiers the first is the default
 * @property {{name: string, title: string, description: string, size: number,
 *   thumbnail: Sample}[]} presets
 * @property {{styles: {colour: string, shape: number}[], named: Record<string, string>,
 *   alike: number}} palette
 * @property {Sample & {name: string}} opening
 * @property {{name: string, title: string, description: string, credit: string, licence: string,
 *   axes: number[]}[]} datasets
 * @property {{file: string, title: string}[]} lessons
 * @property {any} [engine] its files, if the site has one
 * @property {boolean} [buildsEngine] whether one is built beside the server, only to run code
 * @property {boolean} [isStatic] whether the site has no API of its own
 * @property {unknown} [scene] a stored scene to open on, from a server that shows a user's own model
 * @property {number} [sceneNumber] by which that server knows it
 */

/** @type {Catalogue} */
export let catalogue;
/** @type {Catalogue["limits"]} */
export let limits;
/** A class's `style` is a position here. @type {Catalogue["palette"]["styles"]} */
export let styles;

/** @param {Catalogue} served */
export function setCatalogue(served) {
  catalogue = served;
  limits = served.limits;
  styles = served.palette.styles;
}
