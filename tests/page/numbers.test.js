// Each quantity's one format.

import assert from "node:assert/strict";
import { test } from "node:test";
import { latexOf } from "../../static/js/lib/latex.js";
import { polynomial } from "../../static/js/lib/math.js";
import {
  formatError,
  formatIntegral,
  formatNumber,
  formatThreshold,
  percent,
} from "../../static/js/lib/numbers.js";

test("an error is a percentage, and an integral has the places of a table", () => {
  assert.equal(formatError(1 / 112, "training"), "0.9%");
  assert.equal(formatError(0.2397501, "theoretical"), "23.98%");
  const shown = [0, 3e-7, 0.00135, -0.0123, 0.99999, 1].map(formatIntegral);
  assert.deepEqual(shown, ["0%", "<0.001%", "0.135%", "−1.23%", ">99.99%", "100%"]);
});

test("a threshold has the digits that its axis needs", () => {
  assert.equal(formatThreshold(0.153426, [-2, 3]), "0.153");
  assert.equal(formatThreshold(2019.3726, [2010, 2025]), "2019.4");
  assert.equal(formatThreshold(-3e-12, [-2, 3]), "0");
  assert.equal(formatThreshold(-3e-12, [-5e-12, 0]), "−3×10⁻¹²");
});

test("a half is rounded up, however floating point stores it", () => {
  assert.deepEqual([23 / 80, 21 / 80, 41 / 80].map(percent), ["28.8%", "26.3%", "51.3%"]);
  assert.equal(formatIntegral(23 / 160), "14.38%");
  const shown = [23 / 160, -1.0005, 0.1437499].map((value) => formatNumber(value));
  assert.deepEqual(shown, ["0.1438", "−1.001", "0.1437"]);
  assert.equal(formatNumber(0.123456789012345, 15), "0.123456789012345");
});

test("a polynomial leaves out terms of 0 and factors of 1", () => {
  const written = (...weights) =>
    latexOf(polynomial(weights.map((weight, at) => [weight, ["x", "y", ""][at]]))).replaceAll(
      " ",
      "",
    );
  assert.equal(written(-1, 1.000001, -1), "-x+y-1");
  assert.equal(written(1, -1, 0), "x-y");
  assert.equal(written(-2, 0, 1), "-2x+1");
  assert.equal(written(0, 0, -1), "-1");
});
