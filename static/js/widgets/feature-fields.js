// The controls for a row's features: a menu for a category, and a field for a number.

import { h } from "../lib/dom.js";
import { typableNumber } from "../lib/numbers.js";
import { range } from "../lib/values.js";
import { GAP } from "../scene/cells.js";
import { changed } from "../state/state.js";
import { boundedNumber, menu, textField } from "./widgets.js";

/** @import {Cell, Scene} from "../scene/format.js" */

const TYPED_GAP = new RegExp(`^(\\?|na|n/a|${GAP})$`, "i");
// A table may have a thousand features, so their controls come a page at a time.
const PAGE = 24;

/** All that list the features are on the same page. */
let chosenPage = 0;

/** Throws an error that names the cause. @param {string} text @returns {Cell} */
export const typedCell = (text) => (TYPED_GAP.test(text.trim()) ? null : boundedNumber(text));

/** For a menu, whose values `typedCell` reads. @param {string[]} categories
 * @returns {[string | number, string][]} */
export const categoryChoices = (categories) => [...categories.entries(), ["?", `(${GAP})`]];

/** @param {string} label @param {Scene} scene @param {number} feature @param {Cell} cell
 * @param {(cell: Cell) => void} use */
export function cellField(label, scene, feature, cell, use, digits = 12) {
  const categories = scene.categories[feature];
  const enter = (/** @type {string} */ text) => use(typedCell(text));
  if (categories) return menu(label, cell ?? "?", categoryChoices(categories), enter);
  const text = cell === null ? GAP : typableNumber(cell, digits);
  const look = { class: cell === null ? "number gap" : "number" };
  return textField(label, text, enter, { ...look, style: `--characters: ${text.length}` });
}

/** The features on the page, and the menu of pages if there are several.
 * @param {Scene} scene @param {number[]} features in order */
export function featurePage(scene, features) {
  if (features.length <= PAGE) return { shown: features, pager: null };
  const names = scene.features;
  /** @type {[number, string][]} */
  const pages = range(Math.ceil(names.length / PAGE)).map((page) => {
    const own = names.slice(page * PAGE, (page + 1) * PAGE);
    return [page, own.length > 1 ? `Features ${own[0]} to ${own.at(-1)}` : own[0]];
  });
  const page = chosenPage < pages.length ? chosenPage : 0;
  const turn = (/** @type {string} */ to) => {
    chosenPage = Number(to);
    changed();
  };
  return {
    shown: features.filter((feature) => Math.floor(feature / PAGE) === page),
    pager: menu("Page of features", page, pages, turn),
  };
}

/** A field under each feature's name. @param {Scene} scene @param {number[]} features
 * @param {(feature: number) => import("../lib/dom.js").Child} field */
export function featureFields(scene, features, field) {
  const { shown, pager } = featurePage(scene, features);
  const fields = shown.map((feature) =>
    h("div", { key: feature }, h("span.soft", null, scene.features[feature]), field(feature)),
  );
  return [pager, h("div.feature-fields", null, fields)];
}
