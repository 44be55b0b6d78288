// Long lists go to the API once, and whatever happens to it, it ends up with the page's own rows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { call, refusedFor, setTransport } from "../../static/js/client/transport.js";
import { editsBetween } from "../../static/js/lib/edits.js";
import { sleep } from "../../static/js/lib/sleep.js";
import { hash, range } from "../../static/js/lib/values.js";
import { settle } from "./support.js";

function edited(entries, { remove = [], insert = [], at = [] }) {
  const list = entries.filter((_, position) => !remove.includes(position));
  for (const [index, entry] of insert.entries()) list.splice(at[index], 0, entry);
  return list;
}

/** Answers with the lists that it took the request to have. */
class Api {
  lists = new Map();
  /** The paths of the lists that came whole. */
  received = [];
  refusal = null;

  send = async (request, signal) => {
    const [body, hashes, missing] = [JSON.parse(JSON.stringify(request().body)), {}, []];
    const resolve = (holder, start) => {
      for (const [name, value] of Object.entries(holder)) {
        const path = start + name;
        if (name === "test") resolve(value, "test.");
        if (name === "planes") resolve(value[0], "planes[0].");
        if (value.keep) {
          this.received.push(path);
          hashes[path] = JSON.stringify(value.keep);
          this.lists.set(hashes[path], value.keep);
        }
        if (value.hash && !this.lists.has(value.hash)) missing.push(path);
        else if (value.keep || value.hash)
          holder[name] = edited(value.keep ?? this.lists.get(value.hash), value);
      }
    };
    resolve(body, "");
    await settle();
    signal.throwIfAborted();
    if (missing.length) throw refusedFor({ field: missing[0], cause: "not kept", missing, hashes });
    if (this.refusal) throw refusedFor({ field: "request", cause: "no", hashes, ...this.refusal });
    return { ...body, hashes };
  };
}

let tables = 0;

function table(size = 1200) {
  const seed = ++tables;
  return {
    points: range(size).map((at) => [at, hash(at, seed), "a"]),
    labels: range(size).map((at) => `${seed}.${hash(at, seed) & 1}`),
  };
}

function start(api = new Api()) {
  setTransport(api.send);
  return api;
}

async function ask(body, signal) {
  assert.deepEqual(await call(() => ({ path: "regions", body }), signal), body);
}

const together = (body) => Promise.all(range(4).map((k) => ask({ ...body, k })));
const moved = (body, step) => ({ ...body, points: body.points.with(7, [step, step, "b"]) });

test("the edits between two lists are right, and the fewest", () => {
  for (const seed of range(400)) {
    const [old, list] = [1, 2].map((own) =>
      range(hash(own, seed) & 7).map((at) => [Math.abs(hash(10 * at + own, seed)) % 3]),
    );
    const common = (x, y) =>
      x === old.length || y === list.length
        ? 0
        : old[x][0] === list[y][0]
          ? 1 + common(x + 1, y + 1)
          : Math.max(common(x + 1, y), common(x, y + 1));
    const fewest = Math.min(old.length, list.length) - common(0, 0);
    assert.deepEqual(edited(old, editsBetween([...old], list, fewest)), list);
    const { remove = [] } = editsBetween([...old], list, 9);
    assert.equal(remove.length, old.length - common(0, 0));
    if (fewest) assert.equal(editsBetween([...old], list, fewest - 1), null);
  }
});

test("requests that go together, edits, undo and a copy send a table once", async () => {
  const [api, body] = [start(), table()];
  await together(body);
  await together(moved(body, 1));
  await ask({ ...body, labels: body.labels.with(3, "new") });
  await ask({
    points: [...body.points.slice(9), [0, 0, "c"]],
    labels: [...body.labels.slice(9), "new"],
  });
  await ask(structuredClone(body));
  assert.deepEqual(api.received, ["points", "labels"]);
  await ask(table());
  await ask(body);
  assert.equal(api.received.length, 4);
});

test("a test set is sent once, also as queries", async () => {
  const [api, body, held] = [start(), table(), table()];
  await Promise.all([ask({ ...body, queries: held.points }), ask({ ...body, test: held })]);
  await ask({ ...body, test: held });
  assert.deepEqual(api.received, ["points", "labels", "queries", "test.labels"]);
});

test("so are the rows of a sheet", async () => {
  const [api, body] = [start(), { planes: [{ kind: "sheet", pinned: table().points }, "pca"] }];
  await together(body);
  assert.deepEqual(api.received, ["planes[0].pinned"]);
});

test("a small scene goes as it is", async () => {
  const request = { path: "regions", body: table(300) };
  setTransport(async (newest) => newest());
  assert.equal(await call(() => request), request);
});

test("after a restart, or a hand-over in the middle of calls, it is sent once more", async () => {
  const [api, body] = [start(), table()];
  await ask(body);
  api.lists.clear();
  await together(moved(body, 1));
  assert.equal(api.received.length, 4);

  const other = table();
  await ask(other);
  const calls = together(other);
  const engine = start();
  await calls;
  assert.deepEqual(engine.received, ["points", "labels"]);
});

test("a call need not wait for the answer to a long one that sends it again", async () => {
  const [api, body] = [start(), table()];
  await ask(body);
  api.lists.clear();
  const long = new AbortController();
  setTransport(async (request, signal) => {
    if (!request().body.points.keep) return api.send(request, signal);
    // It arrives only after the other call's miss, and is never answered.
    await sleep(50, signal);
    await api.send(request, signal);
    await sleep(10 ** 6, signal);
  });
  const carrier = assert.rejects(ask(body, long.signal));
  await ask(body);
  long.abort();
  await carrier;
  assert.equal(api.received.length, 4);
});

for (const count of [2, 3]) {
  test(`${count} replicas that take turns all come to have it`, async () => {
    const [replicas, body] = [range(count).map(() => new Api()), table()];
    const sent = () => replicas.flatMap(({ received }) => received).length / 2;
    let turn = 0;
    setTransport((...given) => replicas[turn++ % count].send(...given));
    for (const step of range(12)) await ask(moved(body, step));
    const before = sent();
    for (const step of range(12)) await together(moved(body, step));
    assert.ok(sent() === before && before <= 2 * count + 1, `it was sent ${sent()} times`);
  });
}

test("an API that keeps nothing still answers every call", async () => {
  const [api, body] = [start(), table()];
  api.lists.has = () => false;
  for (const step of range(5)) await together(moved(body, step));
  assert.equal(api.received.length, 2 * 20);
});

test("when the call that carries it is given up, another takes over", async () => {
  const [body, first, waiting] = [table(), new AbortController(), new AbortController()];
  const api = start();
  const calls = [ask(body, first.signal), ask(body, waiting.signal), together(body)];
  waiting.abort();
  first.abort();
  const ends = (await Promise.allSettled(calls)).map(({ status }) => status);
  assert.deepEqual(ends, ["rejected", "rejected", "fulfilled"]);
  assert.equal(api.received.length, 4);
});

test("a refusal keeps a list, but one that was itself refused is not built on", async () => {
  const [api, body, faulty] = [start(), table(), table()];
  api.refusal = {};
  await assert.rejects(ask(body), /No\./);
  api.refusal = { hashes: undefined };
  await assert.rejects(ask(faulty), /No\./);
  api.refusal = null;
  await ask(body);
  assert.equal(api.received.length, 4);
  const mended = moved(faulty, 1);
  await ask(mended);
  assert.ok(api.lists.has(JSON.stringify(mended.points)));
});
