// Your code in scenes, in requests and in a student's progress.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { forgetRun, noteRun, noteTyped } from "../../static/js/client/last-run.js";
import { disagreementRequest, mapRequest } from "../../static/js/client/requests.js";
import * as kept from "../../static/js/lessons/marker/kept-code.js";
import { entryOf, recordAttempt, recordShown } from "../../static/js/lessons/marker/progress.js";
import { keysOf } from "../../static/js/lessons/marker/question-keys.js";
import * as code from "../../static/js/scene/code.js";
import { DECK_FORMAT, VERSION } from "../../static/js/scene/format.js";
import { sceneOfTable } from "../../static/js/scene/loading.js";
import { readScene } from "../../static/js/scene/read.js";
import { stored, storedWhole } from "../../static/js/scene/write.js";
import { classifier, sceneWith } from "./support.js";

beforeEach(() => {
  const items = new Map();
  globalThis.localStorage = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
  forgetRun();
});

const plots = (source, reference = classifier("knn", { k: 3 })) => [
  classifier("code", { source }),
  reference,
];
const POINTS = {
  points: [
    [1, 2],
    [6, 5],
  ],
  labels: [0, 1],
};
const written = (source, reference) =>
  sceneWith({ ...POINTS, classifiers: plots(source, reference) });
const again = (value) => readScene(JSON.parse(JSON.stringify(value)));
const step = (source, slide = {}, task = {}) => ({
  classifiers: plots(source),
  slide: { question: { text: `Mend ${source[0]}`, code: task }, ...slide },
});
const deckOf = (...scenes) =>
  readScene({ format: DECK_FORMAT, version: VERSION, title: "Lab", scenes }).deck;

test("a lone plot gets the starter, and a reference with a fixed k", () => {
  const scene = code.withYourCode(sceneWith(POINTS), 0);
  assert.equal(code.sourceIn(scene), code.STARTER);
  assert.deepEqual(code.likeOf(scene), { type: "knn", k: 3 });
  assert.ok(scene.show.disagreement);
  assert.deepEqual(again(stored(scene)), scene);
});

test("the classifier that was on screen becomes the reference, if it can be checked", () => {
  const likeAfter = (one) => code.likeOf(code.withYourCode(sceneWith({ classifiers: [one] }), 0));
  const shared = { covariance: "shared" };
  assert.deepEqual(likeAfter(classifier("gaussian", shared)), { type: "gaussian", ...shared });
  assert.deepEqual(likeAfter(classifier("parzen")), { type: "parzen", width: 1 });
  assert.deepEqual(likeAfter(classifier("tree")), { type: "knn", k: 3 });
});

test("a check leaves out what is done to the rows before the code gets them", () => {
  const reference = classifier("knn", { k: 1, standardize: true });
  const both = [classifier("code", { source: "", standardize: true }), reference];
  assert.deepEqual(code.likeOf(sceneWith({ classifiers: both })), { type: "knn", k: 1 });
  assert.equal(code.likeOf(written("", reference)).standardize, true);
});

test("on a table, the code gets its rows standardised if the reference does", () => {
  const table = {
    points: [
      [1, 2],
      [6, 5],
    ],
    labels: ["a", "b"],
    opening: { knn: { standardize: true } },
  };
  const isStandardised = (scene) => scene.classifiers[0].options.code.standardize ?? false;
  const loaded = sceneOfTable(written("a"), table, {});
  const chosen = code.withYourCode(sceneOfTable(sceneWith({}), table, {}), 0);
  const scenes = [loaded, chosen, code.withReference(loaded, "gaussian")];
  assert.deepEqual(scenes.map(isStandardised), [true, true, false]);
});

test("code that is too long, or no text, is refused", () => {
  for (const source of ["#".repeat(20_001), 5, ["a"], "\ud800"]) {
    assert.throws(() => written(source), /source must be text of at most 20000 characters/);
  }
});

test("requests carry the code that was run, and none are made for other code", () => {
  const sent = (scene) =>
    mapRequest(scene, scene.classifiers[0], scene.view)?.body.classifier.source;
  assert.equal(sent(written("a")), undefined);
  assert.equal(disagreementRequest(written("a"), written("a").view), null);
  noteRun("a", "a");
  noteTyped("a", "ab");
  noteTyped("a stranger's", "a stranger's!");
  const sources = ["a", "ab", "a stranger's!"].map((source) => sent(written(source)));
  assert.deepEqual(sources, ["a", "a", undefined]);
});

test("an example keeps the user's scene through a reload, and out of a link", () => {
  const own = written("a");
  const small = sceneWith({ points: [[0, 0]], labels: [0] });
  const first = code.withExample(own, small);
  const second = code.withExample(code.withSource(first, "b"), small);
  assert.deepEqual(second.points, small.points);
  assert.deepEqual(code.withoutExample(again(stored(second))), written("b"));
  assert.equal(again(storedWhole(second)).setAside, undefined);
});

test("an example's code goes back to its own plot, and new data has all the plots", () => {
  const three = (last) =>
    sceneWith({ ...POINTS, classifiers: [...plots("a"), classifier("code", { source: last })] });
  const small = sceneWith({ points: [[0, 0]], labels: [0] });
  const first = code.withExample(three("b"), small, 2);
  assert.equal(code.sourceIn(first), "b");
  const second = code.withExample(code.withSource(first, "c"), small, 1);
  assert.deepEqual(code.withoutExample(again(stored(second))), three("c"));
  const loaded = sceneOfTable(second, { ...POINTS, labels: ["x", "y"] }, {});
  assert.deepEqual(loaded.classifiers.map(code.codeText), ["a", "", "c"]);
});

test("a step has the student's code, that of the step before, or its starter", () => {
  const deck = deckOf(step("a"), step("b", { carriesCode: true }), step("c", { question: null }));
  const atEach = () => deck.scenes.map((_, at) => kept.stepCode({ ...deck, at }));
  assert.deepEqual(atEach(), ["a", "b", "c"]);
  kept.keepStepCode(deck, "mine");
  assert.deepEqual(atEach(), ["mine", "mine", "c"]);
  recordShown(keysOf(deck)[0]);
  assert.deepEqual(atEach(), ["mine", "b", "c"]);
  kept.keepStepCode({ ...deck, at: 1 }, "");
  kept.keepStepCode({ ...deck, at: 2 }, "last");
  assert.deepEqual(atEach(), ["mine", "", "last"]);
  kept.forgetCode(keysOf(deck).slice(0, 2));
  assert.deepEqual(atEach(), ["a", "b", "c"]);
});

test("a record from a file brings its code back", () => {
  const deck = deckOf(step("a"));
  recordAttempt(keysOf(deck)[0], { text: "agrees", isRight: true, code: "restored" });
  assert.equal(kept.stepCode(deck), "restored");
});

test("a mended starter or solution costs no progress, and another reference does", () => {
  const keyOf = (scene) => keysOf(deckOf(scene))[0];
  assert.equal(
    keyOf({ ...step("a # mended", {}, { solution: "s" }), ...POINTS }),
    keyOf(step("a")),
  );
  const other = plots("a", classifier("knn", { k: 5 }));
  assert.notEqual(keyOf({ ...step("a"), classifiers: other }), keyOf(step("a")));
});

test("each piece of code is one attempt, and its mistakes outlast the right answer", () => {
  const attempt = (source, mistake) =>
    recordAttempt("key", {
      text: `${mistake}`,
      isRight: !mistake,
      about: source,
      code: source,
      mistake,
    });
  for (const one of [
    ["a", "Ties"],
    ["a", "Ties"],
    ["b", "Ties"],
    ["c", "Few"],
    ["d", null],
  ])
    attempt(...one);
  const { attempts, mistakes, isRight, code: last } = entryOf("key");
  assert.deepEqual([attempts, mistakes, isRight, last], [4, ["Ties", "Few"], true, "d"]);
});

test("earlier code has each piece once, and what was deleted at a stroke", () => {
  const long = "x".repeat(200);
  for (const [source, before] of [
    ["a", ""],
    ["ab", "a"],
    [long, "other"],
    ["", long],
    ["c", ""],
  ]) {
    kept.rememberTyped(source, before);
  }
  assert.deepEqual(
    kept.earlierCode().map(({ source }) => source),
    ["c", long, "ab"],
  );
});
