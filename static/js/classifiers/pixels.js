// The working as images, where the features are pixels. For any other table, each function gives
// nothing, or just the `numbers` that show the same.

import { h } from "../lib/dom.js";
import { imageFormatOf } from "../scene/images.js";
import { modelFeatures, wholeQuery } from "../scene/plane.js";
import { training } from "../scene/training.js";
import { collapsible } from "../widgets/collapsible.js";
import { pointRow } from "../widgets/highlight.js";
import { image, imageRow, pointImage, signedLook } from "../widgets/image.js";
import { classTag, hint } from "../widgets/widgets.js";
import { inputsOf } from "./inputs.js";

/** @import {Modelled} from "../client/answer-types.js" */
/** @import {Answer} from "../client/channel.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Row, Scene} from "../scene/format.js" */
/** @import {PreparedAnswer} from "./inputs.js" */
/** @import {Listed} from "./kernel-terms.js" */

const MOST_NEAREST = 5;

/** Null unless the model is given whole images. @param {Scene} scene */
const formatOfModel = (scene) =>
  modelFeatures(scene).length === scene.features.length ? imageFormatOf(scene) : null;

/** Null if it reduces them to components, or to some of their pixels. @param {PreparedAnswer} answer */
function formatOfInputs(answer) {
  const [inputs, { scene }] = [inputsOf(answer), answer.asked];
  const areAll = scene.features.every((_, at) => inputs[at]?.feature === at);
  return areAll ? imageFormatOf(scene) : null;
}

const folded = (/** @type {Child} */ numbers) => collapsible("In numbers", numbers);

/** @param {Scene} scene */
export function testImage(scene) {
  const [format, query] = [formatOfModel(scene), wholeQuery(scene)];
  return format && query && image("The test point", query, format);
}

/** @param {Answer<Modelled>} answer @param {((number | null)[] | undefined)[]} means one for each class
 * @param {Child} numbers */
export function meanImages(answer, means, numbers) {
  const format = formatOfInputs(answer);
  if (!format) return numbers;
  /** @type {Parameters<typeof imageRow>[0]} */
  const figures = answer.data.classes.flatMap((name, code) =>
    means[code]
      ? [[image(`The mean of ${name}`, means[code], format), classTag(answer.asked.scene, name)]]
      : [],
  );
  return [imageRow(figures), folded(numbers)];
}

/** @param {PreparedAnswer} answer @param {{name: string, caption?: Child, w: number[]}[]} sets
 * @param {number[]} spreads of the pixels, unless they are standardised. A pixel that hardly varies
 *   can have a huge weight and no effect.
 * @param {Child} numbers */
export function weightImages(answer, sets, spreads, numbers) {
  const format = formatOfInputs(answer);
  // Powers and products of pixels have no place in an image.
  if (!format || sets.some(({ w }) => w.length !== format.side ** 2)) return numbers;
  const effects = sets.map(({ w }) => w.map((weight, at) => weight * (spreads[at] ?? 1)));
  const look = signedLook(format.side, effects);
  return [
    imageRow(
      sets.map(({ name, caption = sets.length > 1 && name }, at) => [
        image(`The weights of ${name}`, effects[at], look),
        caption,
      ]),
    ),
    hint("Each pixel's weight × its standard deviation: red above 0, and blue below."),
    folded(numbers),
  ];
}

/** The test point beside another row. @param {Scene} scene @param {string} name @param {Row} row */
export function besideTestPoint(scene, name, row) {
  const [format, query] = [formatOfModel(scene), wholeQuery(scene)];
  if (!format || !query) return null;
  const difference = row.map((cell, at) =>
    cell === null || query[at] === null ? null : cell - query[at],
  );
  const look = signedLook(format.side, [difference]);
  return [
    imageRow([
      [testImage(scene), "Test point"],
      [image(name, row, format), name],
      [image("The difference", difference, look), "Difference"],
    ]),
    hint("Red pixels are higher than the test point's, and blue ones lower."),
  ];
}

/** @param {PreparedAnswer} answer @param {number} index of a point in the scene
 * @param {Child} numbers */
export function pairImages(answer, index, numbers) {
  const { scene } = answer.asked;
  if (!formatOfInputs(answer)) return numbers;
  return [besideTestPoint(scene, `No. ${index + 1}`, scene.points[index]), folded(numbers)];
}

/** @param {Scene} scene @param {Listed[]} points the nearest to the test point first */
export function nearestImages(scene, points) {
  if (!formatOfModel(scene) || !points.length) return null;
  const { indices } = training(scene);
  const figure = (/** @type {Listed} */ { index, label }) =>
    /** @type {[Child, Child]} */ ([
      h("span", pointRow(indices[index]), pointImage(scene, indices[index])),
      classTag(scene, label),
    ]);
  const figures = points.slice(0, MOST_NEAREST).map(figure);
  return h("div.nearest", null, h("span.soft", null, "Nearest"), imageRow(figures));
}
