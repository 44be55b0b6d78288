// Answers that take several requests, through a transport that is no server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LATE_MS } from "../../static/js/client/channel.js";
import { PiecedChannel } from "../../static/js/client/pieces.js";
import { setTransport } from "../../static/js/client/transport.js";
import { sceneWith, settle } from "./support.js";

const SCENE = sceneWith({});
const STEPS = 4;
const requestOf = (k) => ({ path: "evaluate", body: { k } });

/** Each request does one step, and waits for `answer`. `sent` has each one's k and steps done. */
function start(part, soFar = () => null) {
  const [sent, waiting] = [[], []];
  setTransport((request, signal) => {
    const { k, resume } = request().body;
    const done = (resume?.done ?? 0) + 1;
    sent.push(`${k}:${done - 1}`);
    const rest = done < STEPS ? { done, steps: STEPS } : null;
    const data = { classes: [], resume: rest, [part]: soFar(done) ?? (rest ? null : k) };
    return new Promise((resolve, reject) => {
      waiting.push(() => resolve(data));
      signal.addEventListener("abort", () => reject(signal.reason));
    });
  });
  const channel = new PiecedChannel(part, () => queueMicrotask(() => channel.send()));
  const want = (k) => {
    channel.want(k && requestOf(k), SCENE);
    channel.send();
  };
  const answer = async (times = 1) => {
    for (let turn = 0; turn < times; turn++) {
      await settle();
      for (const resolve of waiting.splice(0)) resolve();
      await settle();
    }
  };
  return { channel, sent, want, answer };
}

test("with nothing to show it goes on to the end, which is kept for a return", async () => {
  const { channel, sent, want, answer } = start("sweep");
  want(1);
  await answer(2);
  assert.deepEqual([channel.progress.done, channel.isGoingOn, channel.answer], [2, true, null]);
  await answer(2);
  assert.deepEqual([channel.answer.data.sweep, channel.progress], [1, null]);
  want(null);
  want(1);
  await settle();
  assert.deepEqual([channel.answer.data.sweep, sent], [1, ["1:0", "1:1", "1:2", "1:3"]]);
});

test("it stops at once, and goes on from where it was", async () => {
  const { channel, sent, want, answer } = start("sweep");
  want(1);
  await answer(2);
  channel.aimFor("stop");
  await answer(3);
  assert.deepEqual([channel.pending, channel.isGoingOn, channel.progress.done], [false, false, 2]);
  channel.aimFor("all");
  await answer(2);
  assert.deepEqual([channel.answer.data.sweep, sent], [1, ["1:0", "1:1", "1:2", "1:2", "1:3"]]);
});

test("an edit drops the progress, even with a piece on its way", async () => {
  const { channel, sent, want, answer } = start("sweep");
  want(1);
  await answer(2);
  want(2);
  assert.equal(channel.progress, null);
  await answer(5);
  assert.equal(channel.answer.data.sweep, 2);
  assert.deepEqual(sent.slice(3), ["2:0", "2:1", "2:2", "2:3"]);
});

test("with something to show it waits to be asked, and refits add up", async () => {
  const { channel, sent, want, answer } = start("refits", (done) => [done]);
  want(1);
  await answer(3);
  assert.deepEqual([channel.answer.data.refits, channel.pending, sent.length], [[1], false, 1]);
  channel.aimFor("all");
  await answer(3);
  assert.deepEqual(channel.answer.data.refits, [1, 2, 3, 4]);
  want(2);
  await answer(3);
  assert.deepEqual(channel.answer.data.refits, [1]);
});

test("what is shown turns late after an edit, also while the rest is being done", async (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  const { channel, want, answer } = start("refits", (done) => [done]);
  want(1);
  await answer();
  channel.aimFor("all");
  await answer();
  t.mock.timers.tick(LATE_MS);
  assert.deepEqual([channel.isGoingOn, channel.late], [true, false]);
  want(2);
  t.mock.timers.tick(LATE_MS);
  assert.deepEqual([channel.late, channel.recent], [true, null]);
});

test("to stop the rest of a curve leaves the curve that was there", async () => {
  const { channel, sent, want, answer } = start("sweep", (done) => (done === 1 ? "short" : null));
  want(1);
  await answer();
  channel.aimFor("all");
  await answer();
  channel.aimFor("stop");
  await answer();
  assert.deepEqual([channel.answer.data.sweep, channel.progress.done], ["short", 2]);
  channel.aimFor("all");
  await answer(2);
  assert.deepEqual([channel.answer.data.sweep, sent.at(-1)], [1, "1:3"]);
});
