// Stored scenes: every format opens whole, and what is damaged is refused with its cause.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { Unreadable } from "../../static/js/lib/validators.js";
import { limits } from "../../static/js/scene/catalogue.js";
import { BLANK, VERSION } from "../../static/js/scene/format.js";
import { linkCode, sceneInLink } from "../../static/js/scene/link.js";
import { parseScene, readScene } from "../../static/js/scene/read.js";
import { BLANK_QUESTION, BLANK_SLIDE } from "../../static/js/scene/slide.js";
import { stored, storedWhole } from "../../static/js/scene/write.js";
import { classifier, storedWith } from "./support.js";

const file = (name) => readFileSync(new URL(`../browser/stored/${name}`, import.meta.url), "utf8");
const codeIn = (name) => file(name).trim().replace("#scene=", "");
const codeOf = (text) => deflateSync(text).toString("base64url");
const inFormat1 = (fields) => storedWith({ version: 1, ...fields });

/** A lesson's scene as a deck of one. */
function asDeck(fields, { title, text, task, question, ...answer }) {
  const asked = { ...BLANK_QUESTION, ...answer, live: true, text: question };
  const categories = fields.features.map(() => null);
  const scene = {
    ...fields,
    categories,
    slide: { name: "", text, task, question: asked, controls: null },
  };
  return { ...scene, deck: { title, id: null, scenes: [scene], at: 0, isEditing: false } };
}

test("format 1 keeps every value, with its options under their types", async () => {
  const {
    format: _,
    version: __,
    classifiers: ___,
    lesson: old,
    ...rest
  } = JSON.parse(file("version-1.json"));
  const { panel, ...lesson } = old;
  const fields = {
    ...BLANK,
    ...rest,
    show: { ...BLANK.show, ...rest.show },
    classifiers: [
      classifier("knn", {
        k: 3,
        metric: "minkowski",
        p: 1.5,
        weights: "distance",
        standardize: true,
      }),
      {
        type: "gaussian",
        options: { gaussian: { covariance: "shared", estimator: "mle" }, knn: { k: 1 } },
      },
      classifier("logistic", { penalty: 0.1 }),
      classifier("bayes"),
    ],
    layout: { tab: panel, unfolded: ["steps"] },
  };
  const given = { ...lesson.given, classifier: classifier("knn", { k: 1 }) };
  const expected = asDeck(fields, { ...lesson, given });
  assert.deepEqual(parseScene(file("version-1.json")), expected);
  assert.deepEqual(await sceneInLink(codeIn("version-1.link")), expected);
});

test("what format 1 left out has its default", () => {
  assert.deepEqual(readScene(inFormat1({ view: BLANK.view })), BLANK);
  assert.equal(readScene(inFormat1({ lesson: { title: "T", text: [] } })).layout.tab, "why");
});

test("format 2 opens whole, and reads back as it is written", async () => {
  const scene = parseScene(file("version-2.json"));
  const { format: _, version: __, lesson, ...written } = JSON.parse(file("version-2.json"));
  const show = { ...BLANK.show, ...written.show };
  const layout = { unfolded: ["steps"], ...written.layout };
  assert.deepEqual(scene, asDeck({ ...BLANK, ...written, show, layout }, lesson));
  assert.deepEqual(readScene(stored(scene)), scene);
  assert.deepEqual(await sceneInLink(codeIn("version-2.link")), scene);
  assert.deepEqual(await sceneInLink(await linkCode(scene)), scene);
});

/** Later releases may add fields. */
function assertKept(now, old, path) {
  if (old === null || typeof old !== "object") return assert.equal(now, old, path);
  for (const key of Object.keys(old)) assertKept(now[key], old[key], `${path}.${key}`);
}

for (const version of [3, 4]) {
  test(`format ${version} opens whole, as a deck, a link and an autosave`, async () => {
    const [deck, autosave] = [`version-${version}-deck.json`, `version-${version}.json`].map(file);
    const scene = parseScene(deck);
    assertKept({ ...storedWhole(scene), version }, JSON.parse(deck), "deck");
    assertKept({ ...stored(scene), version }, JSON.parse(autosave), "scene");
    assert.deepEqual(parseScene(autosave), scene);
    assert.deepEqual(await sceneInLink(codeIn(`version-${version}.link`)), scene);
  });
}

test("the manual names every field", () => {
  const manual = readFileSync(new URL("../../docs/scenes.md", import.meta.url), "utf8");
  const fields = [BLANK, BLANK.show, BLANK.hide, BLANK.layout, BLANK_SLIDE].flatMap(Object.keys);
  const missing = fields.filter((field) => !manual.includes(`\`${field}\``));
  assert.deepEqual(missing, []);
});

test("a refusal names the cause, in a file and in a link", async () => {
  const withOptions = (type, values) => storedWith({ classifiers: [classifier(type, values)] });
  const withSex = (fields) => storedWith({ categories: [["female", "male"], null], ...fields });
  const cases = [
    [storedWith({ version: VERSION + 1 }), "from a newer Boundary Lab"],
    [storedWith({ version: 0 }), "version must be"],
    [
      storedWith({
        points: [
          [0, 0],
          [1, 1],
        ],
        labels: [0, 7],
      }),
      "scene.labels[1] must be",
    ],
    [
      withSex({ points: [[2, 30]], labels: [0] }),
      "points[0][0] must be a whole number from 0 to 1",
    ],
    [withSex({ query: ["female", 30] }), "scene.query[0] must be a whole number"],
    [withSex({ truth: [null, null] }), "truth must be null in a scene with categories"],
    [storedWith({ categories: [["a", "a"], null] }), "categories[0] must be named differently"],
    [storedWith({ categories: [null] }), "scene.categories must be a list of 2"],
    [storedWith({ pionts: [] }), "has no field “pionts”"],
    [
      storedWith({ points: Array(2 * limits.points + 1).fill([0, 0]) }),
      "scene.points must be a list of 0 to",
    ],
    [{ points: [] }, "not a Boundary Lab scene"],
    [storedWith({ classifiers: [{ type: "knn", k: 3 }] }), "has no field “k”"],
    [inFormat1({ classifiers: [{ type: "knn", kk: 3 }] }), "has no field “kk”"],
    [
      inFormat1({ classifiers: [{ type: "knn", k: 0 }] }),
      "k must be a whole number from 1 to 50000",
    ],
    [withOptions("knn", { penalty: 1 }), "options.knn has no field “penalty”"],
    [withOptions("knn", { metric: "near" }), "metric must be euclidean, or manhattan"],
    [withOptions("knn", { standardize: 1 }), "standardize must be true, or false"],
    [withOptions("logistic", { penalty: 0 }), "penalty must be a number above 0"],
    [withOptions("soft", { bonuses: [1, "2"] }), "bonuses must be a list of 0 to 3"],
  ].map(([value, cause]) => [JSON.stringify(value), cause]);
  cases.push([file("version-2.json").slice(0, -40), "damaged or cut short"]);
  for (const [text, cause] of cases) {
    const namesIt = (error) => error instanceof Unreadable && error.message.includes(cause);
    assert.throws(() => parseScene(text), namesIt, cause);
    await assert.rejects(sceneInLink(codeOf(text)), namesIt, cause);
  }
  await assert.rejects(sceneInLink(codeOf("{}".repeat(99)).slice(0, -3)), /damaged/);
  await assert.rejects(sceneInLink("A".repeat(40_000)), /too large/);
});

test("a link that is cut short or has a wrong character is refused, or opens whole", async () => {
  const whole = codeIn("version-1.link");
  const scene = await sceneInLink(whole);
  for (let at = 0; at < whole.length; at += 7) {
    const changed = whole.slice(0, at) + "A_%é "[at % 5] + whole.slice(at + 1);
    for (const code of [whole.slice(0, at), changed]) {
      await sceneInLink(code).then(
        (opened) => assert.deepEqual(opened, scene),
        (error) => assert.ok(error instanceof Unreadable, error),
      );
    }
  }
});

test("any odd value anywhere is refused, or gives a scene that reads back", () => {
  const ODD = [
    null,
    -1,
    0,
    1,
    2,
    0.5,
    1e300,
    1e15,
    1e-300,
    "",
    "__proto__",
    true,
    [],
    {},
    [[]],
    [0, 0],
  ];
  function* mutations(value) {
    yield* [...ODD, undefined];
    for (const key of value && typeof value === "object" ? Object.keys(value) : []) {
      for (const part of mutations(value[key])) {
        yield Array.isArray(value) ? value.with(Number(key), part) : { ...value, [key]: part };
      }
    }
  }
  for (const name of [
    "version-1.json",
    "version-2.json",
    "version-3-deck.json",
    "version-4-deck.json",
  ]) {
    const counts = { opened: 0, refused: 0 };
    for (const value of mutations(JSON.parse(file(name)))) {
      let scene;
      try {
        scene = parseScene(JSON.stringify(value ?? null));
      } catch (error) {
        assert.ok(error instanceof Unreadable, error);
      }
      counts[scene ? "opened" : "refused"]++;
      if (scene) assert.deepEqual(parseScene(JSON.stringify(stored(scene))), scene);
    }
    assert.ok(counts.opened > 400 && counts.refused > 500, JSON.stringify(counts));
  }
});
