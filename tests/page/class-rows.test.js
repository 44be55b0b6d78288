import assert from "node:assert/strict";
import { test } from "node:test";
import { withClassName } from "../../static/js/scene/classes.js";
import { sameAxes } from "../../static/js/scene/plane.js";
import { classesNamed, classifier, sceneWith } from "./support.js";

test("a renamed class keeps its start, and two classes keep the one that they share", () => {
  const renamed = (labels, start) => {
    const scene = sceneWith({
      classes: classesNamed("B", "A", "D", "C"),
      points: labels.map((label) => [label, 0]),
      labels,
      classifiers: [classifier("perceptron", { start })],
    });
    return withClassName(scene, 1, "E").classifiers[0].options.perceptron.start;
  };
  // D has no points, and so no row.
  assert.deepEqual(renamed([0, 1, 3], [1, 1, 1, 2, 2, 2, 3, 3, 3]), [2, 2, 2, 3, 3, 3, 1, 1, 1]);
  assert.deepEqual(renamed([0, 1], [1, 2, 3]), [1, 2, 3]);
});

test("a renamed class has its new name in the working of a plane that was chosen before", () => {
  const plane = { kind: "fisher", working: { classes: ["A", "B", null] } };
  const scene = { ...sceneWith({ classes: classesNamed("B", "A") }), plane };
  const renamed = withClassName(scene, 1, "E");
  assert.deepEqual(renamed.plane.working.classes, ["E", "B", null]);
  assert.ok(sameAxes(scene, renamed));
  assert.ok(!sameAxes(scene, { plane: { ...plane, kind: "pca" } }));
});
