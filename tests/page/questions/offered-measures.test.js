// The measures that an author is offered, beside those to which the model has an answer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Refused } from "../../../static/js/client/transport.js";
import { measuresFor } from "../../../static/js/lessons/editor/offered-measures.js";
import { rightAnswers } from "../../../static/js/lessons/marker/marking.js";
import { MEASURES } from "../../../static/js/lessons/marker/measures.js";
import { BLANK_QUESTION } from "../../../static/js/scene/slide.js";
import { classesNamed, classifier, gaussian, sceneWith } from "../support.js";
import "./server.js";

const { signal } = new AbortController();
const XS = [-3, -2.5, -1, 1, 2, 3];
const TWO = { labels: [0, 0, 0, 1, 1, 1] };
const PLANE = { ...TWO, points: XS.map((x, at) => [x, at % 3]), query: [0.5, 0] };
const LINE = { features: ["x"], axes: [0], query: [0] };
const SCENES = {
  known: { ...PLANE, truth: [gaussian([-2, 0]), gaussian([2, 0])], reject: 0.45 },
  three: {
    ...{ ...PLANE, classes: classesNamed("A", "B", "C"), labels: [0, 0, 2, 2, 1, 1] },
    held: XS.map((_, at) => at === 0),
  },
  line: { ...LINE, ...TWO, points: XS.map((x) => [x]) },
  space: {
    ...{ ...TWO, features: ["x", "y", "z"], axes: [0, 1, 2], query: [0, 0, 0] },
    points: PLANE.points.map(([x, y]) => [x, y, x * y]),
  },
  slice: {
    ...{ ...TWO, features: ["x", "y", "z"], slice: [0, 0, 0], show: { pca: true } },
    query: [0, 0, 0],
    points: PLANE.points.map(([x, y]) => [x, y, x * y]),
  },
  directions: { ...PLANE, show: { pca: true, fisher: true } },
  bells: { ...LINE, truth: [gaussian([0]), gaussian([2])] },
};
const CLASSIFIERS = [
  ...["knn", "gaussian", "bayes", "parzen", "logistic", "perceptron", "svm", "tree"].map((type) =>
    classifier(type),
  ),
  classifier("network", { epochs: 50 }),
  classifier("forest", { trees: 5 }),
  ...[2, 3].map((degree) => classifier("svm", { kernel: "polynomial", degree })),
  classifier("svm", { kernel: "linear" }),
  classifier("logistic", { degree: 3 }),
  classifier("logistic", { steps: 5 }),
];
// Whether there is such a place depends on where the points lie.
const BY_CHANCE = ["place_misclassified", "place_rejected", "place_in_region", "place_unfaithful"];
// They have a value that says nothing, where nothing is rejected or learnt.
const TRIVIAL = ["rejected_share", "validated_error", "place_of_mean"];

async function hasAnswer(scene, measure) {
  try {
    const question = { ...BLANK_QUESTION, measure, class: 1 };
    return (await rightAnswers(scene, question, signal)).values.length > 0;
  } catch (error) {
    if (error instanceof Refused) return false;
    throw error;
  }
}

test("an author is offered just the measures that the scene can give", async () => {
  const wrong = [];
  for (const [name, fields] of Object.entries(SCENES)) {
    for (const one of CLASSIFIERS) {
      const scene = sceneWith({ ...fields, classifiers: [one] });
      const offered = measuresFor(scene, false);
      for (const measure of Object.keys(MEASURES)) {
        const isOffered = offered.includes(measure);
        if ((isOffered ? BY_CHANCE : TRIVIAL).includes(measure)) continue;
        if (isOffered === (await hasAnswer(scene, measure))) continue;
        wrong.push(
          `${name} ${JSON.stringify(one)}: ${measure} is ${isOffered ? "" : "not "}offered`,
        );
      }
    }
  }
  assert.equal(wrong.join("\n"), "");
});
