// What the server offers: its limits, the presets, the data sets and the lessons.

/** @typedef {{prior: number, components: import("./scene/format.js").Component[]}} Known */
/** @typedef {{points: number[][], labels: string[], truth?: Record<string, Known> | null}} Sample */
/**
 * @typedef {object} Catalogue
 * @property {Record<"bodyBytes" | "points" | "features" | "classes" | "components" | "nameLength"
 *   | "value", number>} limits
 * @property {{name: string, title: string, description: string, size: number,
 *   thumbnail: Sample}[]} presets
 * @property {Sample & {name: string}} opening
 * @property {{name: string, title: string, description: string, credit: string, licence: string,
 *   axes: number[]}[]} datasets
 * @property {{file: string, title: string}[]} lessons
 */

/** @type {Catalogue} */
export const catalogue = await (await fetch(new URL("../catalogue.json", import.meta.url))).json();

export const { limits } = catalogue;
