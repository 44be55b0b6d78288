// The live model's answers to questions, beside answers that were worked out by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { faultsOf, judge, rightAnswers } from "../../../static/js/lessons/marker/marking.js";
import { MEASURES } from "../../../static/js/lessons/marker/measures.js";
import {
  changedSettings,
  putBack,
  questionOf,
} from "../../../static/js/lessons/marker/question-scene.js";
import { withNewClass, withoutClass } from "../../../static/js/scene/classes.js";
import { DECK_FORMAT, VERSION } from "../../../static/js/scene/format.js";
import { inPlaceOf } from "../../../static/js/scene/loading.js";
import { readScene } from "../../../static/js/scene/read.js";
import { fittedView } from "../../../static/js/scene/view.js";
import { classifier, gaussian } from "../support.js";
import "./server.js";

const { signal } = new AbortController();

/** Two triangles, whose nearest corners are (−1, 0) and (1, 0). */
const PLANE = {
  points: [
    [-1, 0],
    [-3, 1],
    [-3, -1],
    [1, 0],
    [3, 1],
    [3, -2],
  ],
  labels: [0, 0, 0, 1, 1, 1],
  view: [
    [-5, 5],
    [-5, 5],
  ],
  query: [0.5, 0],
  classifiers: [classifier("knn", { k: 3 })],
};
/** The A at 5 lies among the Bs. */
const LINE = {
  features: ["x"],
  points: [[0], [1], [5], [4], [6.5], [7]],
  labels: [0, 0, 0, 1, 1, 1],
  axes: [0],
  view: [[-1, 9]],
  query: [3.5],
};
const BELLS = {
  ...{ ...LINE, points: [], labels: [], query: [0] },
  truth: [gaussian([0]), gaussian([2])],
  classifiers: [classifier("bayes")],
};
const using = (base, type, options) => ({ ...base, classifiers: [classifier(type, options)] });

function asking(question, fields = PLANE) {
  const scenes = [{ ...fields, slide: { question: { text: "?", ...question } } }];
  return readScene({ format: DECK_FORMAT, version: VERSION, title: "Set", scenes });
}
const valuesOf = async (scene) => (await rightAnswers(scene, questionOf(scene), signal)).values;
/** True, or the hint. */
async function marked(scene, answer) {
  const { isRight, hint } = await judge(answer, questionOf(scene), scene, signal);
  return isRight || hint;
}
const faults = (scene) => faultsOf(scene, questionOf(scene), signal);

const svm = using(PLANE, "svm", { kernel: "linear", C: 100 });
const knn = using(LINE, "knn", { k: 3 });
const drawn = { axes: [0], lines: [{ path: [[2]], label: 1 }], rest: 0 };
const twoHills = {
  ...gaussian([0]),
  components: [-4, 4].flatMap((mean) => gaussian([mean]).components),
};
// The measure, its scene, and its answers. A measure of a class is of B.
const WORKED = [
  ["label", PLANE, ["B"]],
  ["label", { ...PLANE, reject: 0.1 }, [""]],
  ["posterior", PLANE, [2 / 3]],
  ["risk", PLANE, [1 / 3]],
  ["score", svm, [0.5]],
  ["score", BELLS, [Math.log(0.5) - 2 - Math.log(2 * Math.PI) / 2]],
  ["density", BELLS, [Math.exp(-2) / Math.sqrt(2 * Math.PI)]],
  ["density", using(LINE, "parzen", { kernel: "box", width: 2 }), [1 / 6]],
  ["voters", using(PLANE, "knn", { k: 2 }), [2]],
  ["distance", PLANE, [0.5]],
  ["mean", using(LINE, "gaussian"), [17.5 / 3]],
  ["mean", { ...BELLS, truth: [gaussian([0]), twoHills] }, [-4, 4]],
  ["variance", { ...BELLS, truth: [gaussian([0]), twoHills] }, [1]],
  ["variance", using(PLANE, "gaussian", { estimator: "unbiased" }), [4 / 3]],
  ["shape", svm, ["line"]],
  ["threshold", BELLS, [1]],
  ["training_error", knn, [1 / 6]],
  [
    "test_error",
    { ...using(LINE, "knn", { k: 1 }), held: [false, false, true, false, false, true] },
    [0.5],
  ],
  ["leave_one_out_error", using(LINE, "knn", { k: 1 }), [2 / 6]],
  ["validated_error", using(LINE, "knn", { k: 1 }), [2 / 6]],
  ["validated_error", using(LINE, "tree"), [2 / 6]],
  ["out_of_bag_error", using({ ...LINE, labels: [0, 0, 0, 0, 0, 0] }, "forest"), [0]],
  ["own_error", { ...knn, boundary: drawn }, [1 / 6]],
  ["own_error", knn, []],
  ["rejected_share", { ...using(LINE, "knn", { k: 2 }), reject: 0.2 }, [2 / 6]],
  ["probability_of_error", BELLS, [0.158655]],
  [
    "average_risk",
    {
      ...BELLS,
      loss: [
        [0, 2],
        [2, 0],
      ],
    },
    [0.31731],
  ],
  ["disagreement", { ...LINE, classifiers: [1, 3].map((k) => classifier("knn", { k })) }, [0.25]],
  ["training_loss", using(PLANE, "logistic", { steps: 0 }), [Math.LN2]],
  ["margin", svm, [2]],
  ["margin", PLANE, []],
  ["support_vectors", svm, [2]],
  ["leaves", using(LINE, "tree"), [4]],
  ["parameters", using(PLANE, "network", { hidden: [3], epochs: 1 }), [17]],
  ["parameters", using(PLANE, "perceptron", { degree: 2 }), [6]],
  ["parameters", using(PLANE, "logistic"), [6]],
  ["parameters", using(PLANE, "gaussian", { covariance: "shared" }), [7]],
  ["parameters", PLANE, []],
  ["place_of_mean", PLANE, [[7 / 3, -1 / 3]]],
  ["place_of_mean", BELLS, [[2]]],
  [
    "place_of_nearest",
    { ...PLANE, query: [0, 3] },
    [
      [-1, 0],
      [1, 0],
    ],
  ],
  [
    "place_of_support_vector",
    svm,
    [
      [-1, 0],
      [1, 0],
    ],
  ],
  ["place_misclassified", knn, [[5]]],
  ["place_on_boundary", BELLS, [[1]]],
];

test("each measure gives the answer that was worked out by hand", async () => {
  const rounded = (values) =>
    values.flat().map((one) => (typeof one === "number" ? Math.round(one * 1000) + 0 : one));
  const found = [];
  for (const [measure, fields] of WORKED) {
    found.push([measure, rounded(await valuesOf(asking({ measure, class: 1 }, fields)))]);
  }
  assert.deepEqual(
    found,
    WORKED.map(([measure, , values]) => [measure, rounded(values)]),
  );
  const best = await valuesOf(asking({ measure: "best_k" }, PLANE));
  assert.deepEqual(
    [3, 1].map((k) => best.includes(k)),
    [true, false],
  );
});

test("every measure has an answer or none in an empty scene, and in three dimensions", async () => {
  const space = {
    features: ["x", "y", "z"],
    axes: [0, 1, 2],
    points: [
      [0, 0, 0],
      [1, 1, 1],
    ],
    labels: [0, 1],
  };
  for (const [measure, { form }] of Object.entries(MEASURES)) {
    assert.deepEqual(await valuesOf(asking({ measure }, {})), [], measure);
    if (form === "place") assert.deepEqual(await valuesOf(asking({ measure }, space)), [], measure);
  }
});

test("a place is right near the answer, and also beyond the prepared view", async () => {
  const accepts = async (question, fields, right, wrong) => {
    const scene = asking({ class: 1, ...question }, fields);
    for (const place of right) assert.equal(await marked(scene, place), true, `${place}`);
    for (const place of wrong) assert.equal(await marked(scene, place), "", `${place}`);
  };
  await accepts(
    { measure: "place_on_boundary" },
    svm,
    [
      [0.3, 2],
      [-0.3, 8],
    ],
    [
      [0.5, 2],
      [1, 8],
    ],
  );
  await accepts(
    { measure: "place_in_region" },
    svm,
    [
      [0.01, 0],
      [9, 9],
    ],
    [[-0.01, 0]],
  );
  await accepts(
    { measure: "place_of_mean" },
    PLANE,
    [[2.1, -0.2]],
    [
      [3, 0],
      [-2.3, 0],
    ],
  );
  await accepts({ measure: "place_of_nearest" }, PLANE, [[1, 0]], [[-1, 0]]);
  await accepts({ measure: "place_rejected" }, { ...BELLS, reject: 0.3 }, [[1.3]], [[1.5], [0]]);
});

test("a likely mistake has its own hint, even where it is nearly right", async () => {
  const mistakes = [
    { value: 0.5, hint: "half" },
    { given: { classifier: classifier("knn", { k: 1 }) }, hint: "one voter" },
  ];
  const scene = asking({ measure: "posterior", class: 0, mistakes, hint: "count" });
  assert.equal(await marked(scene, "1/3"), true);
  assert.equal(await marked(scene, "50 %"), "half");
  assert.equal(await marked(scene, "0"), "one voter");
  assert.equal(await marked(scene, "0.9"), "count");
  assert.match(await marked(scene, "0.3"), /two significant digits/);
  assert.match(await marked(asking({ value: 0.25 }), "25"), /% sign/);
  await assert.rejects(marked(scene, "a third"), /not a number/);

  // The variances with n and with n − 1 are 1% apart.
  const points = Array.from({ length: 200 }, (_, at) => [at % 2 ? 1 : -1]);
  const many = using(
    { ...LINE, points, labels: points.map((_, at) => Number(at >= 100)) },
    "gaussian",
  );
  const variance = asking(
    {
      measure: "variance",
      given: { classifier: classifier("gaussian", { estimator: "unbiased" }) },
    },
    many,
  );
  assert.equal(await marked(variance, "1.01"), true);
  assert.match(await marked(variance, "1.000"), /divides by n\./);
});

test("a question is about the prepared scene, unless it is live", async () => {
  const moved = (question) => ({ ...asking(question), query: [-2, 0] });
  const scene = moved({ measure: "label" });
  assert.deepEqual(changedSettings(scene, questionOf(scene)), ["test point"]);
  assert.equal(await marked(scene, "B"), true);
  assert.match(await marked(scene, "A"), /as you have changed it/);
  assert.deepEqual(putBack(scene, questionOf(scene)).query, PLANE.query);
  assert.equal(await marked(moved({ measure: "label", live: true }), "A"), true);
  const unconcerned = moved({ measure: "training_error" });
  assert.deepEqual(changedSettings(unconcerned, questionOf(unconcerned)), []);

  const given = { classifier: classifier("knn", { k: 1 }) };
  const stated = asking({ measure: "voters", given });
  assert.match(await marked(stated, "3"), /settings on screen/);
  const followed = { ...stated, classifiers: [given.classifier] };
  assert.deepEqual(changedSettings(followed, questionOf(followed)), []);

  const live = asking({ measure: "distance", live: true });
  const edited = { ...live, points: live.points.with(3, [1.5, 0]) };
  assert.match(await marked(edited, "0.5"), /points that the scene opened with/);
});

test("other data is put back whole, with its view and the question's settings", () => {
  const scene = asking({ measure: "label", given: { priors: [0.9, 0.1] } });
  const far = { ...scene, points: scene.points.map(([x, y]) => [x + 100, y]) };
  const renamed = scene.classes.map((one) => ({ ...one, name: `Other ${one.name}` }));
  for (const other of [{ title: "Other" }, { classes: renamed }]) {
    const loaded = inPlaceOf(scene, { ...far, ...other, view: fittedView(far) });
    const present = ["classifier"];
    assert.deepEqual(putBack({ ...loaded, present }, questionOf(loaded)), { ...scene, present });
  }
});

test("a question follows its classes, and never passes to another", async () => {
  const scene = asking({
    measure: "posterior",
    class: 1,
    live: true,
    given: { priors: [0.5, 0.5] },
  });
  assert.equal(questionOf(withNewClass(scene)).given.priors.length, 3);
  assert.equal(await marked(withoutClass(scene, 0), "100%"), true);
  await assert.rejects(marked(withoutClass(scene, 1), "100%"), /no such value/);
  const fewer = withoutClass(asking({ measure: "posterior", class: 1 }), 1);
  assert.equal(await marked(fewer, "2/3"), true);
  assert.deepEqual(putBack(fewer, questionOf(fewer)).labels, PLANE.labels);
});

test("an author is told what would spoil a question", async () => {
  const goal = (fields) =>
    asking({ measure: "training_error", goal: { below: 0.1 }, ...fields }, knn);
  const solution = (k) => ({ given: { classifier: classifier("knn", { k }) } });
  assert.deepEqual(await faults(goal(solution(1))), []);
  for (const [scene, fault] of [
    [goal(solution(5)), /solution does not reach/],
    [goal({ goal: { below: 0.5 } }), /reached as the scene opens/],
    [goal({ goal: { below: 0.1, above: 0.2 } }), /No value/],
    [asking({ measure: "leaves" }), /no such value/],
    [asking({ choices: [{ text: "a" }, { text: "b" }] }), /No choice/],
    [asking({ value: 2.5, mistakes: [{ value: 2.51, hint: "" }] }), /Mistake 1 gives a right/],
  ]) {
    assert.match((await faults(scene)).join(), fault);
  }
});
