// The API's answers, as far as the page reads them. A server's /redoc describes each field.

/** @typedef {{classes: string[], notes: string[]}} Common */
/** class-order.js adds `order`, and a mask of classifiers/hiding.js says what it has hidden.
 * @template [Options=Record<string, unknown>]
 * @typedef {Common & {classifier: {type: string} & Options, priors: number[],
 *   positive: string | null, order: number[], areErrorsHidden?: boolean,
 *   isWorkingHidden?: boolean}} Fitted */
/** @typedef {{name: string, kind: "number" | "category" | "gap" | "component",
 *   feature: number | null, category: string | null}} Input */
/** @typedef {{of: Input[], standardized: boolean, variances: number[], shares: number[],
 *   directions: number[][]}} Components */
/** @typedef {{inputs: Input[], filled: {feature: number, gaps: number, median: number}[],
 *   unknown: number[], left_out: number[], separations: (number | null)[] | null,
 *   components: Components | null}} Preparation */
/** @typedef {{preparation: Preparation | null}} Prepared */
/** @typedef {{shape: "line" | "faint line" | "dashed line" | "cross" | "rings", name?: string,
 *   label: string | null, path: number[][], points?: number[]}} Overlay */
/** @typedef {{coordinates: number[][][][]}} MultiPolygon */
/** @typedef {{label: string | null, low: number, high: number}} Interval */
/** @typedef {{x: number[], posteriors: number[][] | null, truth: number[][] | null,
 *   fitted: number[][] | null, scores: number[][] | null}} Profiles */
/** @typedef {Fitted & {view: Record<string, number[]>, ranges: Record<string, number[]>,
 *   regions?: Record<string, MultiPolygon>,
 *   rejected?: MultiPolygon, intervals?: Interval[], profiles?: Profiles, confidence?: number[][], misclassified?: number[],
 *   borders?: {path: number[][]}[], overlays?: Overlay[],
 *   surfaces?: {between: (string | null)[], vertices: number[][], triangles: number[][]}[]}} Mapped */
/** @typedef {Common & {share: number, region?: MultiPolygon, intervals?: number[][]}} Disagreement */
/** A classifier's view gives the types of its own working, and of the options that it reads.
 * @template [Own={}], [Options=Record<string, unknown>]
 * @typedef {Fitted<Options> & Prepared & Own & {label: string | null, posteriors: number[] | null,
 *   risks: (number | null)[] | null, scores: (number | null)[] | null,
 *   tie: string | null}} Explained */
/** @typedef {{row: (number | string | null)[], label: string | null, distance: number,
 *   steps: {feature: number, by: number | null}[]}} OtherRow */
/** @typedef {Fitted & {nearest: OtherRow | null, single: OtherRow | null, exact: boolean}} Changed */
/** @typedef {{between: string[], shape: string, square: number[][] | null, linear: number[],
 *   constant: number, loss_term: number, solved: number[] | null,
 *   roots: number[] | null}} Equation */
/** @typedef {{label: string, weight: number, mean: number[],
 *   covariance: number[][] | null}} Gaussian */
/** @typedef {{steps: number[], loss: (number | null)[], error: number[],
 *   rejected: number[]}} History */
/** Likewise, with its own parameters.
 * @template [Own={}], [Options=Record<string, unknown>]
 * @typedef {Fitted<Options> & Prepared & Own & {counts: number[], gaussians: Gaussian[] | null,
 *   history: History | null, equations: Equation[] | null, no_equations: string | null,
 *   reject_edges: Equation[] | null, pictures: number[][][][] | null}} Modelled */
/** @typedef {{confusion: number[][], error: number, risk: number, rejected: number,
 *   rejections: number[]}} Outcomes */
/** The parts of `evaluate` that give `Outcomes`.
 * @typedef {"training" | "leave_one_out" | "cross_validation" | "test" | "theoretical"} Counting */
/** @typedef {Outcomes & {folds: number, errors: number[], spread: number | null}} CrossValidated */
/** @typedef {{training: number[], validated: number[], test: number[] | null}} Figures */
/** @typedef {Figures & {risk: Figures, notes: string[]}} Curves */
/** @typedef {Curves & {knob: string, values: unknown[], folds: number | null}} Sweep */
/** @typedef {Curves & {sizes: number[], folds: number}} LearningCurve */
/** @typedef {Record<"refits" | "error" | "bayes" | "bias" | "variance", number>} Split */
/** The page reads only these two, and sends it all back. @typedef {{done: number, steps: number}} Resume */
/** @typedef {Fitted & {refits: {borders?: {path: number[][]}[], thresholds?: number[]}[],
 *   resume: Resume | null}} Refitted */
/** @typedef {{label: string, training: number, test: number | null}} Baseline */
/**
 * @typedef {object} Errors
 * @property {Baseline | null} baseline
 * @property {Outcomes | null} training
 * @property {Outcomes | null} leave_one_out
 * @property {Outcomes | null} test
 * @property {Outcomes | null} trial
 * @property {Outcomes | null} trial_training
 * @property {Outcomes | null} trial_test
 * @property {Outcomes & {densities: string, bayes: {error: number, risk: number},
 *   rule?: {thresholds: number[], labels: (string | null)[]} | null} | null} theoretical
 * @property {CrossValidated | null} cross_validation
 * @property {Sweep | null} sweep
 * @property {LearningCurve | null} learning_curve
 * @property {{k: number[], leave_one_out: number[]} | null} by_k
 * @property {Split | null} bias_variance
 * @property {Resume | null} resume
 * @property {{positive: string, source: string, curve: number[][], operating_point: number[],
 *   area: number, folds: number | null} | null} roc
 */
/** @typedef {Fitted & Errors} Evaluated */
/**
 * @typedef {object} Table
 * @property {import("../scene/cells.js").NamedCell[][]} points
 * @property {string[]} labels
 * @property {string[]} features
 * @property {string | null} label
 * @property {string[]} label_choices
 * @property {{name: string, type: "number" | "text", feature: number | null,
 *   categories: string[] | null, gaps: number, gap_code: number | null, fate: string}[]} columns
 * @property {import("../scene/format.js").Scene["sample"]} sample
 * @property {{row: number, reason: string}[]} skipped
 * @property {number[]} rows
 * @property {string[][]} preview
 * @property {string | null} group
 * @property {(number | null)[] | null} groups
 * @property {boolean[] | null} held
 * @property {import("../scene/format.js").Classifier["options"]} opening the options that suit it
 * @property {import("../scene/format.js").Source | null} source
 * @property {Line[] | null} echo
 * @property {string | null} encoding
 */
/** @typedef {{row: number, cells: string[]}} Line */
/** @typedef {{sheets: string[], sheet: string | null, header: number | null, top: Line[],
 *   hidden_rows: number, separator: string, merged: boolean | null,
 *   ambiguous_decimal: boolean, encodings: Record<string, string>, other_names: boolean}} Layout */
/** @typedef {Common & Table} Imported */
/** @typedef {Imported & {layout: Layout, problem: string | null}} Draft */

export {};
