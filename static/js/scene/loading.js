// New data in the scene.

import { pick, range, same } from "../lib/values.js";
import { withSlice } from "./axes.js";
import { styles } from "./catalogue.js";
import { numberedRows } from "./cells.js";
import { withQuestionRenumbered } from "./classes.js";
import { fittedBayesClassifier, forNewData, withOptionsByType } from "./classifiers.js";
import { withoutExample, withRowsAlike } from "./code.js";
import { BLANK, classNames, symbolOf } from "./format.js";
import { axesOf } from "./plane.js";
import { withHoldOut, withQuery, withTestFile } from "./points.js";
import { withGiven } from "./slide.js";
import { countOutside, fittedView, middleOf, withRowsInView } from "./view.js";

/** @import {Sample} from "./catalogue.js" */
/** @import {Row, Scene} from "./format.js" */
/** @typedef {{points: import("./cells.js").NamedCell[][], labels: string[], classes?: string[],
 *   columns?: {name?: string, feature?: number | null, categories?: string[] | null}[],
 *   opening?: import("./format.js").Classifier["options"]}} Table */

const OUTSIDE_SHARE = 0.05;
/** What new data keeps, and what is only a way of looking at the old. */
const NOT_LOST = [
  ..."classifiers show hide present slide deck layout".split(" "),
  ..."axes slice plane seeksPlane query queryPlace view camera".split(" "),
];

/**
 * A scene of new data, which keeps the classifiers and the switches of the old one.
 * @param {Scene} shown @param {Omit<Sample, "points"> & {points: Row[], classes?: string[]}} sample
 * @param {Partial<Scene>} fields
 * @returns {Scene}
 */
export function sceneOf(shown, { points, labels, truth, classes }, fields) {
  const old = withoutExample(shown);
  const names = classes ?? [...new Set(labels)];
  const features = points[0].length;
  const scene = {
    ...BLANK,
    features: range(features).map(symbolOf),
    categories: range(features).map(() => null),
    classes: names.map((name, at) => ({ name, style: at % styles.length })),
    points,
    labels: labels.map((name) => names.indexOf(name)),
    held: points.map(() => false),
    truth: truth ? names.map((name) => truth[name]) : null,
    classifiers: old.classifiers.map((one) =>
      forNewData(one, truth ? null : fittedBayesClassifier().type),
    ),
    show: old.show,
    hide: old.hide,
    present: old.present,
    ...fields,
  };
  const turned = { ...scene, ...axesOf({ axes: range(Math.min(features, 2)) }, fields) };
  const framed = { ...turned, view: fittedView(turned) };
  return old.query ? withQuery(framed, middleOf(framed)) : framed;
}

/** Whether new data would discard something that has changed between the two.
 * @param {Scene} before @param {Scene} now */
export const hasDataChanged = (before, now) =>
  Object.entries(now).some(
    ([field, value]) => !NOT_LOST.includes(field) && !same(value, Reflect.get(before, field)),
  );

/** The same for other points from the same source. @type {typeof hasDataChanged} */
export const havePointsChanged = (before, now) =>
  !same([before.points, before.labels], [now.points, now.labels]);

/** As `sceneOf`, for the rows that `import` gives: in their own units, and with every feature in
 * the model. @param {Scene} old @param {Table} table @param {Partial<Scene>} fields @returns {Scene} */
export function sceneOfTable(old, table, fields) {
  const known = table.points[0].map(
    (_, at) => table.columns?.find(({ feature }) => feature === at)?.categories ?? null,
  );
  const { points, categories } = numberedRows(known, table.points);
  const own = { categories, equalUnits: false, ...fields };
  const scene = withSlice(sceneOf(old, { ...table, points }, own), true);
  const classifiers = scene.classifiers.map((one) => withOptionsByType(one, table.opening ?? {}));
  return withRowsAlike({ ...scene, classifiers });
}

/** New data takes the place of a deck's scene, and keeps its words. The question loses any setting
 * that was about other classes or features. @param {Scene} old @param {Scene} fresh @returns {Scene} */
export function inPlaceOf(old, fresh) {
  const { slide, deck, layout } = old;
  if (!deck) return fresh;
  const [oldNames, names] = [old, fresh].map(classNames);
  const unfit = [
    ...(same(oldNames, names) ? [] : ["priors", "loss", "truth", "boundary"]),
    ...(same([old.features, old.categories], [fresh.features, fresh.categories])
      ? []
      : ["truth", "query", "axes", "slice", "plane", "boundary"]),
  ];
  const scene = withQuestionRenumbered({ ...fresh, slide, deck, layout }, (label) => {
    const found = names.indexOf(oldNames[label ?? -1]);
    return found < 0 ? null : found;
  });
  return withGiven(scene, (given) =>
    Object.fromEntries(Object.entries(given).filter(([key]) => !unfit.includes(key))),
  );
}

/** Other points of the same classes. The view follows them, unless it was zoomed in on a part of
 * the old ones. All else stays, and so does a test file.
 * @param {Scene} scene @param {Row[]} points @param {number[]} labels @returns {Scene} */
export function resampled(scene, points, labels) {
  let drawn = withHoldOut(
    { ...scene, points, labels, groups: [], groupedBy: "", testFile: null, sample: null },
    scene.holdOut,
  );
  if (scene.testFile !== null) {
    const test = range(scene.points.length).filter((index) => scene.held[index]);
    drawn = withTestFile(drawn, scene.testFile, pick(scene.points, test), pick(scene.labels, test));
  }
  const { view, equalUnits } = scene;
  return isZoomedIn(scene) ? { ...drawn, view, equalUnits } : withRowsInView(drawn, points);
}

/** A few points outside do not count: equal units show more than the view, and they may be there.
 * @param {Scene} scene */
const isZoomedIn = (scene) => countOutside(scene, scene.view) > OUTSIDE_SHARE * scene.points.length;
