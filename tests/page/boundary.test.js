// The user's own boundary in the scene.

import assert from "node:assert/strict";
import { test } from "node:test";
import { leftSideOf, simplified } from "../../static/js/lib/paths.js";
import { withAxes } from "../../static/js/scene/axes.js";
import { linesRule, takerAmong, withLine } from "../../static/js/scene/boundary.js";
import { withoutClass } from "../../static/js/scene/classes.js";
import { readScene } from "../../static/js/scene/read.js";
import { trialRule } from "../../static/js/scene/trial.js";
import { stored } from "../../static/js/scene/write.js";
import { classesNamed, sceneWith } from "./support.js";

const pairs = (...values) => values.flatMap((x, at) => (at % 2 ? [] : [[x, values[at + 1]]]));

const SCENE = sceneWith({
  classes: classesNamed("A", "B", "C"),
  points: pairs(-3, 0, -2, -1, -2, 0, 3, 0, 2, -1, 2, 0, -1, 4, 1, 4),
  labels: [0, 0, 0, 1, 1, 1, 2, 2],
});

function decided({ boundary, points }) {
  const takerOf = takerAmong(boundary.lines);
  return points.map((place) => boundary.lines[takerOf(place)]?.label ?? boundary.rest);
}

test("the ends of a path run on, and a loop's inside is its left", () => {
  const cup = leftSideOf(pairs(-1, 1, -1, 0, 1, 0, 1, 1));
  assert.deepEqual(pairs(0, 99, 2, 99, -2, 99, 0, -1).map(cup), [true, false, false, false]);
  const clockwise = leftSideOf(pairs(0, 0, 0, 2, 2, 2, 2, 0, 0, 0));
  assert.deepEqual(pairs(1, 1, 3, 1, -1, 1).map(clockwise), [true, false, false]);
  assert.deepEqual(simplified(pairs(0, 0, 5, 0.1, 9, 0, 9, 9), 1), pairs(0, 0, 9, 0, 9, 9));
});

test("two lines get the classes that part three groups, in any order and direction", () => {
  const [upright, level] = [pairs(0, 0, 0, 1), pairs(0, 2, 1, 2)];
  for (const paths of [
    [upright, level],
    [level, upright],
    [level.toReversed(), upright.toReversed()],
  ]) {
    const scene = paths.reduce(withLine, SCENE);
    assert.deepEqual(decided(scene), SCENE.labels);
    assert.deepEqual(readScene(stored(scene)), scene);
    for (const label of [0, 1, 2]) {
      const smaller = withoutClass(scene, label);
      assert.deepEqual(decided(readScene(stored(smaller))), smaller.labels);
    }
  }
});

test("thresholds are read from left to right, and a boundary waits on its own axes", () => {
  const line = [[[1.5]], [[-1.5]]].reduce(withLine, withAxes(SCENE, [0]));
  assert.deepEqual(trialRule(line, null), { thresholds: [-1.5, 1.5], labels: ["A", "C", "B"] });
  const plane = withAxes(line, [0, 1]);
  assert.deepEqual([trialRule(plane, null), linesRule(plane)], [null, null]);
  assert.deepEqual(withAxes(plane, [0]).boundary, line.boundary);
});

test("a damaged boundary is refused with the cause", () => {
  const read = (line) => () =>
    sceneWith({ boundary: { axes: [0, 1], rest: 0, lines: [{ label: 1, ...line }] } });
  assert.throws(read({ path: pairs(1, 1, 1, 1) }), /path must be places that each differ/);
  assert.throws(read({ path: pairs(1, 1) }), /path must be a list of 2 to 100/);
  assert.throws(read({ path: pairs(1, 1, 2, 2), label: 2 }), /label must be a whole number/);
});
