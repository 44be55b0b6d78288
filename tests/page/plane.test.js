// Tables in a scene: between rows and places, and what is sent for them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluateRequest, explainRequest, mapRequest } from "../../static/js/client/requests.js";
import { pointsCsv } from "../../static/js/exporting/csv.js";
import { range } from "../../static/js/lib/values.js";
import { pilesOf, pixelsOf } from "../../static/js/plot/dots.js";
import { Frame } from "../../static/js/plot/frame.js";
import { piledUp } from "../../static/js/plot/piles.js";
import { flattened, withAxes, withQueryValue } from "../../static/js/scene/axes.js";
import { BLANK } from "../../static/js/scene/format.js";
import { sceneOfTable } from "../../static/js/scene/loading.js";
import { planeOf, wholeQuery } from "../../static/js/scene/plane.js";
import { withPointAt, withPoints, withTestFile } from "../../static/js/scene/points.js";
import { readScene } from "../../static/js/scene/read.js";
import { withinBands } from "../../static/js/scene/view.js";
import { stored } from "../../static/js/scene/write.js";
import { classifier } from "./support.js";

const ROWS = [
  ["male", 20, "S", 3],
  ["female", 30, "C", 1],
  ["female", null, null, 1],
  ["male", 70, "S", 3],
];
const COLUMNS = [
  { name: "Id", feature: null },
  { feature: 0, categories: ["female", "male"] },
  { feature: 1, categories: null },
  { feature: 2, categories: ["S", "C"] },
  { feature: 3, categories: ["1", "3"] },
];
const SCENE = sceneOfTable(
  BLANK,
  { points: ROWS, labels: ["no", "yes", "yes", "no"], columns: COLUMNS },
  { features: ["Sex", "Age", "Port", "Deck"], axes: [0, 1] },
);
const KNN = classifier("knn");

test("a table is held as positions, reads back, and is sent as text", () => {
  assert.deepEqual(SCENE.points[2], [0, null, null, 0]);
  assert.deepEqual(readScene(JSON.parse(JSON.stringify(stored(SCENE)))), SCENE);
  const { points, columns, at } = mapRequest(SCENE, KNN, SCENE.view).body;
  assert.deepEqual(
    points,
    ROWS.map((row) => row.with(3, String(row[3]))),
  );
  assert.deepEqual(columns.slice(1, 3), [
    { name: "Age" },
    { name: "Port", type: "category", categories: ["S", "C"] },
  ]);
  assert.deepEqual(at, ["female", 40, "S", "1"]);
  const alone = { ...withAxes(SCENE, [2, 1]), slice: null, query: [1, null, 1, 0] };
  const { body } = explainRequest(alone, KNN);
  assert.deepEqual(
    [body.query, body.columns.map(({ name }) => name)],
    [
      ["C", null],
      ["Port", "Age"],
    ],
  );
});

test("a gap is in the last band, or at the median of the training points", () => {
  const scene = withAxes(SCENE, [2, 1]);
  assert.deepEqual(planeOf(scene).placeOf(scene.points[2]), [2, 30]);
  assert.deepEqual(planeOf(scene).wordsOf(scene.points[2]), ["missing", "missing"]);
  const held = { ...scene, held: [false, false, false, true] };
  assert.deepEqual(planeOf(held).placeOf(scene.points[2]), [2, 25]);
});

test("the band of gaps is in view only where there are some, and a pan stops at the bands", () => {
  assert.deepEqual(withAxes(SCENE, [0, 2]).view, [
    [-0.5, 1.5],
    [-0.5, 2.5],
  ]);
  assert.deepEqual(withQueryValue(SCENE, 0, null).view[0], [-0.5, 2.5]);
  assert.deepEqual(
    withinBands(SCENE, [
      [3, 3.2],
      [0, 1],
    ]),
    [
      [0.5, 1.5],
      [0, 1],
    ],
  );
  assert.equal(withAxes({ ...SCENE, equalUnits: true }, [1, 0]).equalUnits, false);
});

test("a place snaps to its band, and a move keeps the other gaps", () => {
  const added = withPoints(
    SCENE,
    [
      [0.49, 1],
      [0.51, 2],
      [-3, 3],
      [1.5, 4],
      [1.6, 5],
    ],
    0,
  );
  assert.deepEqual(
    added.points.slice(4).map(([sex]) => sex),
    [0, 1, 0, 1, null],
  );
  assert.deepEqual(withPointAt(SCENE, 2, [1.2, 44]).points[2], [1, 44, null, 0]);
  assert.deepEqual(withPointAt(SCENE, 2, [1.2, null]).points[2], [1, null, null, 0]);
  assert.deepEqual(wholeQuery(withQueryValue(SCENE, 1, null)), [0, null, 0, 0]);
});

test("a test file may bring new categories", () => {
  const scene = withTestFile(SCENE, "test.csv", [["male", null, "Q", 3]], [0]);
  assert.deepEqual(scene.categories[2], ["S", "C", "Q"]);
  const byPort = withTestFile(withAxes(SCENE, [2]), "test.csv", [["male", 5, "Q", 3]], [0]);
  assert.deepEqual(byPort.view, [[-0.5, 3.5]]);
  assert.deepEqual(evaluateRequest(scene, KNN, ["test"]).body.test.points, [
    ["male", null, "Q", "3"],
  ]);
});

test("three axes are cut at a category", () => {
  const flat = flattened({ ...withAxes(SCENE, [0, 1, 2]), slice: null, query: [0, 5, 1, 0] });
  assert.deepEqual(mapRequest(flat, KNN, flat.view).body.at, ["female", 5, "C"]);
});

test("the CSV has names, empty cells, and any order that sorting would lose", async () => {
  const lines = (await pointsCsv(SCENE).text()).trim().split("\r\n");
  assert.equal(lines[0], '"Sex","Age","Port","Deck","class","order of Port","order of Deck"');
  assert.deepEqual(lines.slice(2, 4), ['"female",30,"C","1","yes",2,1', '"female",,,"1","yes",,1']);
});

test("a pile stays in its band and on its number, and shows even a rare class", () => {
  const frame = new Frame(SCENE, 600, 400);
  const labels = range(5000).map((at) => Number(at === 17));
  const centre = frame.pixel([1, 30]);
  const { pixels, piles } = piledUp(
    labels.map(() => [...centre]),
    labels,
    frame,
    3,
    7,
  );
  assert.deepEqual(
    piles.map(({ members }) => members.length),
    [5000],
  );
  const rows = pixels.map((pixel) => frame.plane.rowAt(frame.place(pixel), [0, 0]).join());
  assert.deepEqual([...new Set(rows)], ["1,30"]);
  assert.equal(pixels.filter(([x]) => x === pixels[17][0]).length, 1);
  assert.ok(new Set(pixels.map(String)).size > 20);
});

test("a point that is dragged out of a pile, about and into another is drawn as it is at rest", () => {
  const rows = [20, 20, 20, 40, 40, 50].map((age) => [0, age, 0, 0]);
  let scene = { ...SCENE, points: rows, labels: [0, 1, 0, 1, 1, 0], held: rows.map(() => false) };
  const [frame, other] = [600, 500].map((width) => new Frame(scene, width, 400));
  const drawn = () => [pixelsOf(scene, frame), pilesOf(scene, frame)];
  drawn();
  for (const age of [25, 30, 50, 45, 40, 20]) {
    scene = { ...scene, points: scene.points.with(0, [0, age, 0, 0]) };
    const dragged = drawn();
    // Nothing is kept from one frame for another.
    pixelsOf(scene, other);
    assert.deepEqual(dragged, drawn());
  }
});
