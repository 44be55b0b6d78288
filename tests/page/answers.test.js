// What is asked and when, through a transport that is no server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { masksFor } from "../../static/js/classifiers/hiding.js";
import { Answers } from "../../static/js/client/answers.js";
import { Channel } from "../../static/js/client/channel.js";
import { refusedFor, setTransport } from "../../static/js/client/transport.js";
import { classifier, gaussian, sceneWith, settle } from "./support.js";

const SCENE = sceneWith({
  features: ["x"],
  axes: [0],
  points: [[0], [1]],
  labels: [0, 1],
  query: [0.5],
  truth: [gaussian([0]), gaussian([1])],
});

const SCREEN = {
  plot: 0,
  neighbour: 0,
  shows: () => false,
  hasErrorLine: true,
  sweptOption: "",
  isDrawing: false,
};

const showing = (...things) => ({ shows: (name) => things.includes(name.replace("errors:", "")) });

/** Asks again at each change, as the page does. `show` gives the requests that a scene led to. */
function start(context, reply) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  let [scene, screen, requests] = [SCENE, {}, []];
  setTransport(async (request, signal) => {
    requests.push(request());
    return { classes: ["A", "B"], leave_one_out: {}, ...(await reply(request(), signal)) };
  });
  const ask = () =>
    answers.ask(scene, { ...SCREEN, view: scene.view, masks: masksFor(scene.hide), ...screen });
  const answers = new Answers(() => queueMicrotask(ask));
  const show = async (next, shown = {}) => {
    [scene, screen, requests] = [next, shown, []];
    ask();
    for (let turn = 0; turn < 5; turn++) {
      await settle();
      context.mock.timers.tick(100);
    }
    return requests;
  };
  return { answers, show };
}

test("the regions go first, the errors last, and nothing is asked twice", async (context) => {
  const { answers, show } = start(context, () => ({ classifier: { type: "knn", k: 1 } }));
  const paths = async (scene) => (await show(scene)).map(({ path }) => path);
  assert.deepEqual(await paths(SCENE), ["regions", "explain", "evaluate"]);
  assert.deepEqual(await paths({ ...SCENE, query: [2] }), ["explain"]);
  assert.deepEqual(
    [answers.isWaiting(false), answers.caption(SCENE, 0)],
    [false, "k-NN, k = 1, Euclidean"],
  );
});

test("a fault in the distributions costs a fitted classifier only what needs them", async (context) => {
  const { answers, show } = start(context, ({ body }) => {
    if (body.truth?.B.components[0].covariance[0][0] < 0) {
      throw refusedFor({ field: "truth.B.components[0]", cause: "it is negative" });
    }
    return { parts: body.parts };
  });
  const faulty = { ...SCENE, truth: [gaussian([0]), gaussian([1], -1)] };
  const [{ map, evaluate }] = answers.plots;
  await show(faulty);
  assert.match(answers.truthRefusal(faulty).message, /of “B”, it is negative/);
  assert.deepEqual(
    [map.refusal, evaluate.answer.data.parts],
    [null, ["training", "leave_one_out", "test"]],
  );
  await show(SCENE);
  assert.ok(map.answer.asked.request.body.truth && !answers.truthRefusal(SCENE));
});

test("what is hidden goes at once, and the regions come back unasked", async (context) => {
  const { answers, show } = start(context, () => ({
    classifier: { type: "svm" },
    notes: ["“B” wins nowhere in this view."],
    intervals: [{ label: "A", low: 0, high: 1 }],
    profiles: { x: [0], truth: [[1], [2]], scores: [[1], [2]] },
    overlays: [{ shape: "dashed line" }],
    theoretical: { error: 0.3, rule: { thresholds: [0.5], labels: ["A", "B"] } },
    fieldOfTomorrow: 1,
  }));
  const hiding = (fields) => ({ ...SCENE, hide: { ...SCENE.hide, ...fields } });
  const [{ map, explain, evaluate }] = answers.plots;
  await show(SCENE);
  const whole = map.answer;
  const asked = show(hiding({ regions: true }));
  assert.doesNotMatch(JSON.stringify(map.answer.data), /wins|intervals|overlays|Tomorrow/);
  const { truth, scores } = map.answer.data.profiles;
  assert.deepEqual([truth, scores, answers.wholeRule(0)], [[[1], [2]], null, null]);
  assert.deepEqual([await asked, await show(SCENE), map.answer], [[], [], whole]);

  const moved = show({ ...hiding({ verdict: true, errors: true }), points: [[0], [2]] });
  assert.deepEqual([explain.answer, evaluate.answer], [null, null]);
  assert.deepEqual(
    (await moved).map(({ path }) => path),
    ["regions"],
  );
});

test("someone who keeps editing still hears from a slow server", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  setTransport(() => new Promise((done) => setTimeout(done, 8000, { classes: [] })));
  const channel = new Channel(() => {});
  for (let edits = 0; edits < 20 && !channel.answer; edits++) {
    channel.want({ path: "model", body: { edits } }, SCENE);
    channel.send();
    context.mock.timers.tick(3000);
    await settle();
  }
  assert.ok(channel.answer);
});

const longOnes = (requests) =>
  requests.filter(({ isLong }) => isLong).map(({ path, body }) => body.parts?.[0] ?? path);

test("what takes many fits is asked for last, and only while it is on screen", async (context) => {
  const { show } = start(context, ({ body }) => ({
    leave_one_out: body.classifier.type === "knn" ? {} : null,
  }));
  const asked = async (...shown) => longOnes(await show(...shown));
  const unfolded = ["learning_curve", "bias_variance"];
  assert.deepEqual(await asked(SCENE), []);
  assert.deepEqual(await asked(SCENE, showing("curve")), ["sweep"]);
  assert.deepEqual(await asked(SCENE, showing("curve", ...unfolded)), unfolded);

  const both = { ...SCENE, classifiers: [classifier("knn"), classifier("tree")] };
  assert.deepEqual(await asked(both, { isMoving: true }), []);
  assert.deepEqual(await asked(both), ["cross_validation", "cross_validation"]);
  const paths = (await show({ ...both, points: [[0], [2]] })).map(({ isLong }) => Boolean(isLong));
  assert.deepEqual(paths, [...Array(paths.length - 2).fill(false), true, true]);
});

test("one long request is in flight at a time, and any change stops it", async (context) => {
  const signals = [];
  const { answers, show } = start(context, ({ isLong }, signal) => {
    if (!isLong) return {};
    signals.push(signal);
    return new Promise((_, fail) => signal.addEventListener("abort", () => fail(signal.reason)));
  });
  const scene = { ...SCENE, show: { ...SCENE.show, refits: true } };
  assert.deepEqual(longOnes(await show(scene, showing("curve"))), ["refits"]);
  const moved = show({ ...scene, query: [3] }, showing("curve"));
  assert.ok(signals[0].aborted);
  assert.deepEqual(
    (await moved).map(({ path }) => path),
    ["explain", "refits"],
  );
  assert.deepEqual(longOnes(await show(SCENE, showing("curve"))), ["sweep"]);
  await show(SCENE);
  assert.deepEqual(
    [signals.map(({ aborted }) => aborted), answers.isWaiting(false)],
    [[true, true, true], false],
  );
});

/** A drag of a point on two axes, against a server whose maps take `mapMs`. */
function dragging(context, mapMs) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  let scene = sceneWith({
    points: [
      [0, 0],
      [1, 1],
    ],
    labels: [0, 1],
    query: [2, 2],
  });
  const sent = [];
  setTransport(async (request, signal) => {
    const { path, body } = request();
    sent.push({ kind: body.draft ? "draft" : path, x: body.points[0][0], signal });
    if (path === "regions") await new Promise((done) => setTimeout(done, mapMs));
    return { classes: ["A", "B"], leave_one_out: {} };
  });
  const screen = { ...SCREEN, view: scene.view, masks: masksFor(scene.hide), isDrawing: true };
  const ask = () => answers.ask(scene, screen);
  const answers = new Answers(() => queueMicrotask(ask));
  const wait = async (ms) => {
    for (let passed = 0; passed < ms; passed += 10) {
      context.mock.timers.tick(10);
      await settle();
    }
  };
  const change = (fields, ms = 20) => {
    scene = { ...scene, ...fields };
    ask();
    return wait(ms);
  };
  const move = (x, ms) =>
    change(
      {
        points: [
          [x, 0],
          [1, 1],
        ],
      },
      ms,
    );
  const maps = () => sent.filter(({ kind }) => kind !== "explain");
  return { map: answers.plots[0].map, answers, sent, maps, move, change, wait };
}

test("a steady drag gets drafts and its working, and a pause the exact map", async (context) => {
  const { map, answers, sent, maps, move, change, wait } = dragging(context, 30);
  await move(0, 300);
  // A single change is not worth two maps.
  await change({ labels: [1, 0] }, 300);
  assert.deepEqual(
    maps().map(({ kind }) => kind),
    ["regions", "regions"],
  );
  sent.length = 0;
  for (let x = 2; x <= 40; x++) await move(x);
  assert.ok(
    maps().length > 15 &&
      maps()
        .slice(1)
        .every(({ kind }) => kind === "draft"),
  );
  const explained = sent.length - maps().length;
  assert.ok(explained >= 2 && explained <= 3);

  await wait(100);
  assert.deepEqual([map.answer.asked.scene.points[0][0], map.isDraft], [40, true]);
  assert.ok(answers.isWaiting(true));
  await wait(200);
  assert.deepEqual([maps().at(-1).kind, maps().at(-1).x], ["regions", 40]);
  assert.ok(!map.isDraft && !answers.isWaiting(true));
});

test("a drag that goes on does not wait for the exact map of its pause", async (context) => {
  const { map, maps, move, wait } = dragging(context, 100);
  await move(0, 300);
  await move(1, 120);
  await move(2, 200);
  const exact = maps().at(-1);
  assert.deepEqual([exact.kind, exact.x, map.isDraft], ["regions", 2, true]);
  await move(3);
  assert.deepEqual([exact.signal.aborted, maps().at(-1).x], [true, 3]);
  await wait(400);
  assert.deepEqual([map.pending, map.answer.asked.scene.points[0][0]], [false, 3]);
});

test("a drag of the test point leaves the exact map alone", async (context) => {
  const { map, maps, move, change } = dragging(context, 30);
  await move(0, 300);
  for (let x = 1; x < 9; x++) await change({ query: [x, 0] });
  assert.deepEqual([maps().length, map.pending], [1, false]);
});
