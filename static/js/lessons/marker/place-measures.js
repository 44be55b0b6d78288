// The measures whose answer is a place on the plot. Each finds a list of right places.

import { inputsAlong } from "../../classifiers/inputs.js";
import { faithfulnessRequest } from "../../client/planes.js";
import { boundaryRequest, classifierRequest } from "../../client/requests.js";
import { along, argmin, extent, mean, memoize, minus, pick, range } from "../../lib/values.js";
import { namedRow } from "../../scene/cells.js";
import { labelOf } from "../../scene/classes.js";
import { dimensionsOf, modelFeatures, planeOf, restOf, showsAll } from "../../scene/plane.js";
import { training } from "../../scene/training.js";

/** @import {Scene} from "../../scene/format.js" */
/** @import {Measure, Subject} from "./measures.js" */

// As shares of the view. A thumb on a phone's plot is good to about `NEAR`.
const [NEAR, EXACT, SPACING] = [0.04, 1e-9, 0.004];
// How many places along each axis are tried for a region, with one axis and with two.
const TRIED = [400, 40];
const MOST_RINGED = 60;

/** As a share of the scene's view. @param {Scene} scene @param {number[]} a @param {number[]} b */
export function apart({ view, equalUnits }, a, b) {
  const widths = view.map(([low, high]) => high - low);
  const widest = Math.max(...widths);
  return Math.hypot(...minus(a, b).map((gap, axis) => gap / (equalUnits ? widest : widths[axis])));
}

/** @param {Scene} scene @param {number[][]} places @param {number[]} place */
const nearestOf = (scene, places, place) =>
  places[argmin(places.map((other) => apart(scene, other, place)))];

/** Those of a question's right places that are ringed. Of a line or a region, one stands for all,
 * unless the student has found one. */
export const placesToShow = memoize(
  /** @param {{values: number[][], scene: Scene}} rights @param {boolean} isArea
   * @param {boolean} isFound */
  ({ values, scene }, isArea, isFound) => {
    if (!isArea) return values.slice(0, MOST_RINGED);
    if (isFound || !values.length) return [];
    return [
      nearestOf(
        scene,
        values,
        scene.view.map((_, axis) => mean(values.map((one) => one[axis]))),
      ),
    ];
  },
);

/** @param {Subject} subject @param {import("../../scene/cells.js").NamedCell[][]} queries
 * @returns {Promise<(string | null)[]>} */
const predicted = async ({ scene, classifier, ask }, queries) =>
  (await ask(classifierRequest("predict", scene, classifier, { queries }))).labels ?? [];

/** The places of a grid that get a label, and the student's own if it does.
 * @param {Subject} subject @param {string | null} label */
async function placesLabelled(subject, label) {
  const { scene, place } = subject;
  const count = TRIED[dimensionsOf(scene) - 1];
  const [across, up] = scene.view.map(([low, high]) =>
    range(count).map((step) => low + ((step + 0.5) * (high - low)) / count),
  );
  const grid = up ? up.flatMap((y) => across.map((x) => [x, y])) : across.map((x) => [x]);
  const places = place ? [...grid, place] : grid;
  const [rest, features] = [restOf(scene), modelFeatures(scene)];
  const rows = places.map((one) => namedRow(scene, planeOf(scene).rowAt(one, rest), features));
  const labels = await predicted(subject, rows);
  return places.filter((_, at) => labels[at] === label);
}

/** The screen may show more than the scene's view, so the student's place is taken in.
 * @param {Subject} subject */
async function placesOnBoundary({ scene, classifier, place, ask }) {
  const view = scene.view.map(([low, high], axis) => {
    const around = [-NEAR, NEAR].map((share) => Number(place?.[axis]) + share * (high - low));
    return place ? extent([low, high, ...around]) : [low, high];
  });
  /** @type {import("../../client/answer-types.js").Mapped} */
  const { intervals, borders = [] } = await ask(
    boundaryRequest(scene, classifier, view, { borders: view.length === 2 }),
  );
  if (intervals) return intervals.slice(1).map(({ low }) => [low]);
  return borders.flatMap(({ path }) =>
    path.slice(1).flatMap((end, at) => {
      const steps = Math.min(Math.ceil(apart(scene, path[at], end) / SPACING), 1 / SPACING);
      return range(steps).map((step) => along(path[at], minus(end, path[at]), step / steps));
    }),
  );
}

/** Of the class's Gaussians, or else of its training points. @param {Subject} subject */
async function placesOfMean({ scene, classifier, name, ask }) {
  /** @type {import("../../client/answer-types.js").Modelled} */
  const data = await ask(classifierRequest("model", scene, classifier));
  const inputs = inputsAlong({ data, asked: { scene } });
  if (data.gaussians && inputs) {
    return data.gaussians.filter((one) => one.label === name).map((one) => pick(one.mean, inputs));
  }
  const label = labelOf(scene, name);
  const own = scene.points.filter((_, at) => scene.labels[at] === label && !scene.held[at]);
  const places = own.map((row) => planeOf(scene).placeOf(row));
  return own.length ? [scene.view.map((_, axis) => mean(places.map((one) => one[axis])))] : [];
}

/** A rejection is not a wrong label. @param {Subject} subject */
async function misclassifiedPoints(subject) {
  const { points, labels } = training(subject.scene).rows;
  const decided = points.length ? await predicted(subject, points) : [];
  return [...decided.keys()].filter((at) => decided[at] !== null && decided[at] !== labels[at]);
}

/** @param {Subject} subject @returns {Promise<import("../../client/planes.js").Judged | undefined>} */
export const judgedPlane = async ({ scene, classifier, ask }) =>
  (await ask(showsAll(scene) ? null : faithfulnessRequest(scene, classifier))).planes?.[0];

/** @param {Subject} subject */
async function unfaithfulPoints(subject) {
  const { length } = training(subject.scene).indices;
  return (await judgedPlane(subject))?.unfaithful?.filter((at) => at < length) ?? [];
}

/** A place is marked on a flat plot only. @param {string} title @param {number} reach
 * @param {(subject: Subject) => Promise<number[][]>} find @returns {Measure} */
const place = (title, reach, find) => ({
  title,
  form: "place",
  reach,
  find: async (subject) => (dimensionsOf(subject.scene) < 3 ? find(subject) : []),
  // The test point could be dragged about until its verdict changes.
  shownBy: ["verdict", "regions"],
  isArea: true,
});

/** @param {string} title @param {(subject: Subject) => Promise<number[]>} find gives positions among
 * the training points @returns {Measure} */
const point = (title, find) => ({
  ...place(title, EXACT, async (subject) => {
    const { scene } = subject;
    const indices = pick(training(scene).indices, await find(subject));
    return indices.map((index) => planeOf(scene).placeOf(scene.points[index]));
  }),
  isPoint: true,
  isArea: false,
});

/** Of the points that a classifier's own fields pick out.
 * @param {import("../../classifiers/views.js").MeasureName} name @param {string} title */
const ownPoint = (name, title) => ({
  ...point(title, async ({ readOwn }) => /** @type {number[]} */ ((await readOwn(name)) ?? [])),
  isOwn: true,
});

/** @satisfies {Record<string, Measure>} */
export const PLACE_MEASURES = {
  place_in_region: {
    ...place("A place in a class's region", 0, (subject) => placesLabelled(subject, subject.name)),
    ofClass: true,
  },
  place_rejected: place("A place that is rejected", 0, (subject) => placesLabelled(subject, null)),
  place_on_boundary: place("A place on the boundary", NEAR, placesOnBoundary),
  place_of_mean: { ...place("A class's mean", NEAR, placesOfMean), ofClass: true, isArea: false },
  place_of_nearest: {
    ...ownPoint("place_of_nearest", "The test point's nearest neighbour"),
    shownBy: ["verdict"],
    atTestPoint: true,
  },
  place_of_support_vector: ownPoint("place_of_support_vector", "A support vector"),
  place_misclassified: {
    ...point("A misclassified point", misclassifiedPoints),
    shownBy: ["verdict", "regions", "errors"],
  },
  place_unfaithful: {
    ...point("A point where the picture is unfaithful", unfaithfulPoints),
    // It takes the regions to find one, and its mark goes with the errors.
    shownBy: ["errors"],
  },
};
