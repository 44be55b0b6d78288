// Which tables are images, and what is said of the row under the cursor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { hash, range } from "../../static/js/lib/values.js";
import { labelAt } from "../../static/js/plot/label-at.js";
import { imageFormatOf } from "../../static/js/scene/images.js";
import { tellingFeatures } from "../../static/js/scene/spread.js";
import { sceneWith } from "./support.js";

const FILE = new URL("../../app/boundary_lab/data/builtin/digits.csv", import.meta.url);
const LINES = readFileSync(FILE, "utf8").trim().split("\n").slice(1);
const digits = (...wanted) =>
  LINES.map((line) => line.split(",").map(Number))
    .filter((row) => !wanted.length || wanted.includes(row[64]))
    .map((row) => row.slice(0, 64));

const formatOf = (points) => imageFormatOf({ points, categories: points[0].map(() => null) });
const noise = (row, at) => hash(at, row) / 2 ** 31;
const table = (columns, cell, rows = 200) =>
  range(rows).map((row) => range(columns).map((at) => cell(row, at)));

test("the digits are images, also a few of them, two classes, or with gaps and an outlier", () => {
  const spoilt = digits().map((row, at) => row.with(at % 64, null));
  spoilt[0][1] = 99;
  for (const rows of [digits(), digits().slice(0, 10), digits(3, 8), digits(0, 1), spoilt]) {
    assert.deepEqual(formatOf(rows), { side: 8, low: 0, high: 16 });
  }
});

test("so are they at 28 by 28, with other values", () => {
  const coarse = (at) => Math.floor((at * 8) / 28);
  const enlarged = (row) =>
    range(784).map((at) => row[8 * coarse(Math.floor(at / 28)) + coarse(at % 28)] / 8 - 1);
  assert.deepEqual(formatOf(digits().slice(0, 50).map(enlarged)), { side: 28, low: -1, high: 1 });
});

test("a square number of columns on one scale is not enough", () => {
  const order = range(64).sort((a, b) => hash(a, 1) - hash(b, 1));
  const others = {
    shuffled: digits().map((row) => order.map((at) => row[at])),
    series: table(64, (row, at) => Math.sin(at / 20 + row)),
    questionnaire: table(25, (row, at) => noise(row, at) + noise(row, 99 + Math.floor(at / 5))),
    "one factor": table(16, (row, at) => noise(row, at) + noise(row, 99)),
    constant: table(16, () => 1),
    ...range(50).map((seed) => table(16, (row, at) => noise(row + 9 * seed, at), 5)),
  };
  for (const [name, rows] of Object.entries(others)) assert.equal(formatOf(rows), null, name);
  const categories = range(64).map((at) => (at ? null : ["none"]));
  assert.equal(imageFormatOf({ points: digits(), categories }), null);
});

test("a map's label is that of the region there, and not of one that surrounds it", () => {
  const square = (size) =>
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
      [-1, -1],
    ].map((one) => one.map((x) => x * size));
  const map = {
    regions: { A: { coordinates: [[square(3), square(2)]] }, B: { coordinates: [[square(1)]] } },
    rejected: { coordinates: [[square(2), square(1)]] },
  };
  assert.deepEqual(
    range(4).map((x) => labelAt(map, [x + 0.5, 0])),
    ["B", null, "A", undefined],
  );
  const intervals = [
    { label: "A", low: 0, high: 1 },
    { label: null, low: 1, high: 2 },
  ];
  assert.deepEqual(
    range(3).map((x) => labelAt({ intervals }, [x + 0.5])),
    ["A", null, undefined],
  );
});

test("the telling features are those that the plane shows, whatever their units", () => {
  const points = table(4, (row, at) => [1000 * noise(row, 0), noise(row, 1), 0, 7][at]).map((row) =>
    row.with(2, row[1] / 100),
  );
  const data = { features: [..."abcd"], points, labels: points.map((_, at) => at % 2) };
  assert.deepEqual(
    tellingFeatures(sceneWith({ ...data, axes: [0, 2], slice: [0, 0, 0, 7] })),
    [0, 2],
  );
  const plane = {
    ...{ kind: "pca", titles: ["PC1", "PC2"], medians: [0, 0, 0, 7], mean: [0, 0, 0, 7] },
    inputs: range(4).map((feature) => ({ name: "x", kind: "number", feature, category: null })),
    ...{ scale: [1000, 1, 0.01, 1], origin: [0, 0, 0, 0] },
    weights: [
      [1, 0, 0, 0],
      [0, 1, 0, 0],
    ],
    directions: [
      [0.3, 0, 0, 1e-12],
      [0, 0.6, 1, 0],
    ],
  };
  assert.deepEqual(tellingFeatures(sceneWith({ ...data, plane })), [2, 1, 0]);
});
