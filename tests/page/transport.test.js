// When a request is sent again, on a clock that the test turns, and what happens at a swap.

import assert from "node:assert/strict";
import { test } from "node:test";
import { httpTransport } from "../../static/js/client/http.js";
import { call, delay, setTransport } from "../../static/js/client/transport.js";
import { settle } from "./support.js";

const BASE = "https://lab.example/course/#scene=1";
const UP = { status: 200, body: '{"status": "ok"}' };
const ANSWER = { status: 200, body: '{"label": "A"}' };
const WAKING = { status: 502, body: "<html>" };
const CRASH = { status: 500, body: "Internal Server Error" };
const refusal = (field) => ({ status: 422, body: JSON.stringify({ field, cause: "too large" }) });

/** Gives each API request the next of `replies`, and the health check `health`. */
async function tryOut(context, replies, health) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const reply = async (one) => {
    if (one === "dropped") throw new TypeError("Failed to fetch");
    if (one.wait) await new Promise((done) => setTimeout(done, one.wait));
    return new Response(one.body, one);
  };
  const times = [];
  context.mock.method(globalThis, "fetch", (address, { signal }) => {
    if (address === "https://lab.example/course/healthz") return reply(health);
    assert.equal(address, "https://lab.example/course/api/v1/model?name=a%26b");
    const aborted = new Promise((_, fail) => signal.addEventListener("abort", fail));
    const next = replies[Math.min(times.push(Date.now()), replies.length) - 1];
    return Promise.race([aborted, reply(next)]);
  });
  setTransport(httpTransport(BASE));
  let outcome;
  call(
    () => ({ path: "model", params: [["name", "a&b"]], body: {} }),
    new AbortController().signal,
  ).then(
    (answer) => {
      outcome = answer.label;
    },
    (error) => {
      outcome = `${error.constructor.name}: ${error.message}`;
    },
  );
  for (let seconds = 0; !outcome && seconds < 1000; seconds++) {
    await settle();
    context.mock.timers.tick(1000);
  }
  return { outcome, times };
}

const CASES = [
  ["a slow server", [{ ...ANSWER, wait: 100_000 }], UP, 1, /^A$/],
  ["one crash", [CRASH, ANSWER], UP, 2, /^A$/],
  ["a crash each time", [CRASH], UP, 3, /^Failed: The server failed on this request\.$/],
  ["a proxy's timeout", [{ status: 504, body: "<html>" }], UP, 3, /error 504/],
  ["a proxy's limit", [{ status: 413, body: "<html>" }], UP, 3, /too large for a proxy/],
  ["a dropped request", ["dropped"], UP, 3, /connection broke/],
  ["a waking server", [...Array(12).fill(WAKING), ANSWER], WAKING, 13, /^A$/],
  ["no network", [...Array(12).fill("dropped"), ANSWER], "dropped", 13, /^A$/],
  ["a refusal", [refusal("k")], UP, 1, /^Refused: Too large\.$/],
  [
    "a refused distribution",
    [refusal("truth.a.b: c.components[1]")],
    UP,
    1,
    /of “a\.b: c”, too large/,
  ],
];

for (const [name, replies, health, tries, expected] of CASES) {
  test(name, async (context) => {
    const { outcome, times } = await tryOut(context, replies, health);
    assert.match(outcome, expected);
    assert.deepEqual([times.length, delay()], [tries, undefined]);
  });
}

test("a busy server is left alone for as long as it asks", async (context) => {
  const busy = { status: 503, body: "{}", headers: { "Retry-After": "600" } };
  const { outcome, times } = await tryOut(context, [busy, ANSWER], UP);
  assert.deepEqual([outcome, times[1] - times[0] >= 600_000], ["A", true]);
});

test("long work that must wait holds up no other call", async (context) => {
  const busy = { status: 503, headers: { "Retry-After": "1" } };
  const { mock } = context.mock.method(globalThis, "fetch", async (address) =>
    address.endsWith("evaluate") ? new Response("{}", busy) : new Response(ANSWER.body),
  );
  setTransport(httpTransport(BASE));
  const long = new AbortController();
  const waiting = call(() => ({ path: "evaluate", isLong: true }), long.signal);
  while (delay() !== "busy") await settle();
  const quick = call(() => ({ path: "regions" }), new AbortController().signal);
  assert.equal(mock.callCount(), 2);
  long.abort();
  await Promise.all([quick, assert.rejects(waiting)]);
});

test("a waiting call moves to a new transport, unless it has been given up", async () => {
  setTransport((_, signal, report) => {
    report("away");
    return new Promise((_, fail) => signal.addEventListener("abort", () => fail(signal.reason)));
  });
  const [kept, dropped] = [new AbortController(), new AbortController()];
  const calls = [kept, dropped].map(({ signal }) => call(() => ({ path: "model" }), signal));
  assert.equal(delay(), "away");
  dropped.abort();
  setTransport(async (request) => request().path);
  await assert.rejects(calls[1]);
  assert.deepEqual([await calls[0], delay()], ["model", undefined]);
});

test("a slow server stays so between calls, while more are due", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  setTransport(() => new Promise((done) => setTimeout(done, 1000, {})));
  const answer = call(() => ({ path: "model" }));
  context.mock.timers.tick(1000);
  await answer;
  assert.deepEqual([delay(true), delay(false)], ["slow", undefined]);
  const long = call(() => ({ path: "planes", isLong: true }));
  context.mock.timers.tick(5000);
  await long;
  assert.equal(delay(true), "slow");
  context.mock.timers.tick(2000);
  assert.equal(delay(true), undefined);
});
