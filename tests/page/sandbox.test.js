// Where a request with a user's code goes, and what of its answers is believed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { call, setSandbox, setTransport } from "../../static/js/client/transport.js";
import { vet } from "../../static/js/pyodide/sandbox.js";
import { settle } from "./support.js";

test("a call that comes to be about code while it waits for the server leaves it", async () => {
  const sent = [];
  const transport = (name) => async (request, signal) => {
    await settle();
    const { body } = request();
    signal.throwIfAborted();
    sent.push([name, body.classifier.type]);
    return {};
  };
  setTransport(transport("server"));
  setSandbox(transport("sandbox"));
  for (const types of [
    ["knn", "code"],
    ["code", "knn"],
  ]) {
    let [type] = types;
    const answer = call(() => ({ path: "regions", body: { classifier: { type, source: "" } } }));
    type = types[1];
    await answer;
  }
  assert.deepEqual(sent, [
    ["sandbox", "code"],
    ["server", "knn"],
  ]);
});

test("a plane or a report that the page could not read back is not stored", () => {
  const columns = [{}, { categories: ["own", "rent"] }, {}];
  const request = { path: "planes", body: { columns, points: [[1, "own", 2]] } };
  const slice = { kind: "columns", axes: [0, 2], at: [1, "rent", null] };
  const given = (change) => () =>
    vet(request, { planes: [], pairs: [{ plane: { ...slice, ...change } }] });
  given({})();
  for (const change of [{ axes: [0, 3] }, { axes: [2, 2] }, { at: [1, "x", 2] }, { kind: "pca" }]) {
    assert.throws(given(change), /must be/);
  }
  const report = { agrees: false, message: "It differs.", mistake: null, fault: null, line: 3 };
  vet({ path: "check" }, report);
  assert.throws(() => vet({ path: "check" }, { ...report, mistake: {} }), /must be text/);
});
