// The changes that can be made to a scene, and their history.

import assert from "node:assert/strict";
import { test } from "node:test";
import { same } from "../../static/js/lib/values.js";
import { withAxes } from "../../static/js/scene/axes.js";
import {
  withNewClass,
  withoutClass,
  withShare,
  withTypedShare,
} from "../../static/js/scene/classes.js";
import { optionsOf } from "../../static/js/scene/classifiers.js";
import { BLANK } from "../../static/js/scene/format.js";
import { inPlaceOf, resampled, sceneOf, sceneOfTable } from "../../static/js/scene/loading.js";
import { modelFeatures, wholeQuery } from "../../static/js/scene/plane.js";
import {
  cleared,
  withHoldOut,
  withoutPoints,
  withPoints,
  withTestFile,
} from "../../static/js/scene/points.js";
import { dominantFeature } from "../../static/js/scene/spread.js";
import { Store } from "../../static/js/scene/store.js";
import { knowsTruth, training, trainingGroups } from "../../static/js/scene/training.js";
import { trialRule } from "../../static/js/scene/trial.js";
import { withGuessedTruth, withSpreadTimes, withTruePrior } from "../../static/js/scene/truth.js";
import { fittedView, isDrawable, withPlacesInView } from "../../static/js/scene/view.js";
import { assertNear, classesNamed, classifier, gaussian, sceneWith } from "./support.js";

const THREE = sceneWith({
  classes: classesNamed("A", "B", "C"),
  points: [
    [0, 0],
    [1, 1],
    [2, 4],
  ],
  labels: [0, 1, 2],
  priors: [0.2, 0.2, 0.6],
  loss: [
    [0, 1, 2],
    [3, 0, 4],
    [5, 6, 0],
  ],
  positive: 2,
  slide: { question: { class: 1, given: { priors: [1, 2, 3] } } },
  deck: { title: "T", scenes: [{}] },
});
const SLICED = sceneWith({
  features: ["a", "b", "c"],
  points: [
    [0, 0, 0],
    [2, 2, 4],
  ],
  labels: [0, 1],
  slice: [1, 1, 3],
  query: [5, 6, 7],
});

test("a class goes with its points and its entries, and the others are renumbered", () => {
  const scene = withoutClass(THREE, 1);
  assert.deepEqual(
    [scene.labels, scene.loss, scene.positive],
    [
      [0, 1],
      [
        [0, 2],
        [5, 0],
      ],
      1,
    ],
  );
  assertNear([scene.priors, scene.slide.question.given.priors], [0.25, 0.75, 0.25, 0.75]);
  assert.equal(scene.slide.question.class, null);
});

test("a new class takes the first free letter and style, and an even share", () => {
  const scene = withNewClass(withoutClass(THREE, 1));
  assert.deepEqual([scene.classes[2], scene.loss[2]], [{ name: "B", style: 1 }, [1, 1, 0]]);
  assertNear(scene.priors, [1 / 6, 1 / 2, 1 / 3]);
});

test("a slid share keeps the others' proportions, and shares typed from the top down stay", () => {
  assertNear(withShare([0.2, 0.2, 0.6], 1, 0.6), [0.1, 0.6, 0.3]);
  let [priors, scene] = [THREE.priors, withGuessedTruth(THREE)];
  for (const wanted of [
    [0.5, 0.3, 0.2],
    [0.1, 0.2, 0.7],
    [0.8, 0.2, 0],
  ]) {
    wanted.forEach((prior, label) => {
      priors = withTypedShare(priors, label, prior);
      scene = withTruePrior(scene, label, prior);
    });
    assertNear([priors, scene.truth.map(({ prior }) => prior)], [wanted, wanted]);
  }
  assertNear(withTypedShare(priors, 1, 0.6), [0.4, 0.6, 0]);
});

test("a hold-out takes the same share of each class, and a larger one keeps its points", () => {
  const points = Array.from({ length: 60 }, (_, at) => [at, 0]);
  const scene = sceneWith({ points, labels: points.map((_, at) => Number(at >= 40)) });
  const [few, many] = [0.25, 0.5].map((share) => withHoldOut(scene, { share, seed: 3 }));
  assert.deepEqual(
    [training(few).counts, training(many).counts],
    [
      [30, 15],
      [20, 10],
    ],
  );
  assert.ok(few.held.every((held, at) => !held || many.held[at]));
  assert.notDeepEqual(withHoldOut(scene, { share: 0.25, seed: 4 }).held, few.held);
  assert.deepEqual(withHoldOut(THREE, { share: 0.9, seed: 1 }).held, [false, false, false]);
});

test("a test file replaces the last one, and outlasts a new sample", () => {
  const scene = withTestFile(withTestFile(THREE, "old", [[8, 8]], [0]), "new", [[9, 9]], [1]);
  assert.deepEqual(training(scene).test, { points: [[9, 9]], labels: ["B"] });
  assert.deepEqual(resampled(scene, [[3, 3]], [1]).points, [
    [3, 3],
    [9, 9],
  ]);
});

test("in a slice, new points and the test point lie in it, and other axes pass through the latter", () => {
  assert.deepEqual(withPoints(SLICED, [[8, 9]], 0).points[2], [8, 9, 3]);
  assert.deepEqual(
    [wholeQuery(SLICED), withAxes(SLICED, [2]).slice],
    [
      [5, 6, 3],
      [5, 6, 3],
    ],
  );
  assert.deepEqual(
    [modelFeatures(SLICED), modelFeatures({ ...SLICED, slice: null })],
    [
      [0, 1, 2],
      [0, 1],
    ],
  );
});

test("the distributions are known if they cover the classes with points, and go unless in use", () => {
  const truth = [gaussian([0, 0]), gaussian([1, 1]), null];
  assert.equal(knowsTruth({ ...THREE, truth }), false);
  assert.equal(knowsTruth({ ...THREE, truth, labels: [0, 1, 1] }), true);
  assert.equal(cleared({ ...THREE, truth }).truth, null);
  assert.equal(cleared({ ...THREE, truth, classifiers: [classifier("bayes")] }).truth, truth);
  assert.deepEqual(withSpreadTimes({ ...THREE, truth }, 3).truth[0], gaussian([0, 0], 9));
});

test("the fitted view can always be drawn, and follows a place outside it", () => {
  assertNear(fittedView(THREE), [
    [-0.16, 2.16],
    [-0.32, 4.32],
  ]);
  for (const value of [0, 1e15, -1e15, 5e-324, 1.7e9]) {
    assert.ok(fittedView({ ...BLANK, points: [[value, value]] }).every(isDrawable), String(value));
  }
  assert.equal(withPlacesInView(THREE, [[1, 1]]), THREE);
  const wide = withPlacesInView(THREE, [[1000, 1]]);
  assert.deepEqual([wide.view[0][1] > 1000, wide.equalUnits], [true, false]);
});

test("a table has its opening options under every classifier, until other data comes", () => {
  const table = (heights) => ({
    points: [
      [0, heights[0]],
      [1, heights[1]],
    ],
    labels: ["a", "b"],
  });
  const old = { ...BLANK, classifiers: [classifier("bayes"), classifier("knn", { k: 3 })] };
  const opening = { knn: { standardize: true }, soft: { standardize: true } };
  const scene = sceneOfTable(old, { ...table([0, 500]), opening }, {});
  assert.deepEqual(scene.classifiers[1].options.knn, { k: 3, standardize: true });
  assert.deepEqual(dominantFeature(scene), ["x₂", "x₁"]);
  const { type, options } = scene.classifiers[0];
  assert.equal(type, "gaussian");
  assert.deepEqual(
    [options.knn, options.soft, options.tree],
    [{ standardize: true }, { standardize: true }, undefined],
  );
  assert.deepEqual(sceneOf(scene, table([0, 1]), {}).classifiers[1], old.classifiers[1]);

  const constant = sceneOfTable(BLANK, table([0.3, 0.1 + 0.2]), {});
  assert.equal(optionsOf(constant.classifiers[0]).standardize, null);
  assertNear(constant.view[1], [0.15, 0.45]);
});

test("no category dominates or is drowned, and nor is one faint feature among many alike", () => {
  const dominant = (...points) =>
    dominantFeature(sceneOfTable(BLANK, { points, labels: ["a", "b"] }, {}));
  assert.equal(dominant(["u", 0], ["v", 500]), null);
  assert.deepEqual(dominant(["u", 0, 0], ["v", 500, 10]), ["x₂", "x₃"]);
  assert.equal(dominant([0, 0, 0], [16, 15, 1]), null);
});

test("a trial moves one threshold, and pushes along those that it meets", () => {
  const rule = { thresholds: [-2, 1], labels: ["B", "A", "B"] };
  const moved = (trial, trialIndex) =>
    trialRule({ ...BLANK, axes: [0], trial, trialIndex }, rule).thresholds;
  assert.deepEqual(
    [moved(-1.5, 1), moved(-3, 1), moved(-1.5, null)],
    [
      [-2, -1.5],
      [-3, -3],
      [-1.5, 1],
    ],
  );
});

test("a gesture is one step, and undo leaves a later zoom alone", () => {
  const store = new Store(BLANK);
  for (const x of [1, 2]) store.preview(withPoints(store.settled, [[x, 0]], 0));
  assert.deepEqual([store.isDrawing, store.canUndo], [true, false]);
  store.commit();
  store.commit();
  store.look(THREE.view);
  store.undo();
  assert.deepEqual([store.scene, store.canUndo], [{ ...BLANK, view: THREE.view }, false]);
  store.redo();
  assert.deepEqual(store.scene.points, [[2, 0]]);

  const { work } = store;
  store.load(SLICED);
  assert.notEqual(store.work, work);
  store.undo();
  assert.deepEqual([store.work === work, store.scene.view], [true, THREE.view]);
});

test("under other classes, mistaken labels follow their names and mistaken numbers stay", () => {
  const mistakes = [0, 1].map((value) => ({ value, hint: "No." }));
  const after = (fields) => {
    const slide = { question: { text: "?", mistakes, ...fields } };
    const old = sceneWith({ deck: { title: "T", scenes: [{ slide }] } });
    const { question } = inPlaceOf(old, sceneWith({ classes: classesNamed("B", "C") })).slide;
    return question.mistakes.map(({ value }) => value);
  };
  assert.deepEqual(after({}), [0]);
  assert.deepEqual(after({ value: 5 }), [0, 1]);
});

test("values with different fields differ, though one is undefined", () => {
  assert.ok(!same({ overlays: undefined }, { surfaces: [] }));
  assert.ok(same({ overlays: undefined }, { overlays: undefined }));
});

test("each point keeps its group through edits, and a new one has none", () => {
  const grouped = { ...THREE, groups: [7, 8, 7], groupedBy: "patient" };
  const added = withTestFile(withPoints(grouped, [[5, 5]], 0), "test.csv", [[6, 6]], [0]);
  assert.deepEqual(trainingGroups(added), [7, 8, 7, null]);
  assert.deepEqual(trainingGroups(withoutPoints(added, (index) => index === 0)), [8, 7, null]);
  assert.deepEqual(trainingGroups(withoutClass(added, 1)), [7, 7, null]);
  assert.deepEqual([cleared(added).groups, resampled(added, [[0, 0]], [0]).groups], [[], []]);
});

test("a single group is held out as if there were none", () => {
  const scene = { ...THREE, labels: [0, 0, 0] };
  const heldIn = (groups) => withHoldOut({ ...scene, groups }, { share: 0.3, seed: 1 }).held;
  assert.deepEqual(heldIn([7, 7, 7]), heldIn([]));
  assert.equal(heldIn([7, 7, 7]).filter(Boolean).length, 1);
});

test("a class that is rare within the groups is both trained on and held out", () => {
  const rows = [...Array(40).keys()];
  const scene = sceneWith({
    points: rows.map((row) => [row, 0]),
    labels: rows.map((row) => Number(row === 1 || row === 3)),
    groups: rows.map((row) => row >> 1),
  });
  for (const seed of rows) {
    assert.deepEqual(training(withHoldOut(scene, { share: 0.5, seed })).counts, [19, 1]);
  }
});
