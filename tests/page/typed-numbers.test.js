// Whether what a student typed is right.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readTolerance, readValue } from "../../static/js/lessons/editor/question-fields.js";
import { describeValues } from "../../static/js/lessons/marker/answer-words.js";
import { matches, reaches, readNumber } from "../../static/js/lessons/marker/typed-numbers.js";
import { BLANK_QUESTION } from "../../static/js/scene/slide.js";
import "./support.js";

const isRight = (typed, real, rule) => matches(readNumber(typed), real, rule);

// The true value, its form, what is right, and what is wrong.
const CASES = [
  [1 / 160, "share", ["0.6%", "0.006", "1/160", "0.00625"], ["0.7%", "0.6"]],
  [0.0003, "share", ["<0.1%", "< 0,1 %", "0.03%"], ["0", "<0.2%"]],
  [0.003, "share", ["0.3%"], ["<0.1%"]],
  [0.9998, "share", [">99.9%", "0.9998"], ["1", "100%"]],
  [0.985, "share", ["0.985", "98%", "0.99"], ["1", "0.97"]],
  [0.25, "share", ["0,25", "25 %", "25", "1/4", " 1 / 4 ", ".25.", "25 per cent"], ["0.26", "0.3"]],
  [41 / 200, "share", ["20.5%", "P = 41/200 = 0.205"], ["19.5%", "21.5%"]],
  [1.2341e-5, "number", ["1.234×10⁻⁵", "1.23e-5", "1.2 x 10^-5"], ["0", "1.234"]],
  [1.049, "number", ["1.0", "1.06", "1.05 cm", "1.05cm²", "d = 1.05", "≈1.05"], ["1.1"]],
  [-3, "number", ["−3", "- 3", "–3.", "-3.01"], ["3"]],
  [125, "number", ["125", "124.6"], ["130", "124"]],
  [12500, "number", ["12 500"], ["12.5"]],
  [25, "number", ["25%"], ["0.25"]],
  [
    9.7,
    "number",
    ["9.7 percentage points", "9.7 %-points", "9.7pp", "9.7 p.p.", "9.7 points"],
    ["9"],
  ],
  [0.005, "share", ["0.5 percentage points", "0.5% of the points", "0.5 pct"], ["0.5"]],
  [3, "count", ["3 hidden units", "3 support vectors."], ["4 hidden units"]],
  [1e-12, "number", ["0"], ["0.1"]],
  [101, "count", ["101", "101 leaves", "101.0"], ["100", "101.4", "101%"]],
];

test("a number is read as people type it, and marked to two digits", () => {
  for (const [real, form, right, wrong] of CASES) {
    const accepted = [...right, ...wrong].filter((typed) => isRight(typed, real, { form }));
    assert.deepEqual(accepted, right, `${real}`);
  }
});

test("text that is no number is refused with its cause", () => {
  for (const text of ["many", "2π", "2 pi", "3k", "1 2", "1 1/2", "1/0", "3 or 4", "2²", "%"]) {
    assert.throws(() => readNumber(text), /is not a number/, text);
  }
  for (const text of [
    "2 thirds",
    "1 half",
    "3 million",
    "4 squared",
    "3 or more",
    "1 in ten",
    "3 and a half",
    "5 hundredths",
  ]) {
    assert.throws(() => readNumber(text), /is not a number/, text);
  }
  assert.throws(() => readNumber(" "), /A number is needed/);
  assert.throws(() => readNumber("1,250"), /could be 1.250 or 1250/);
});

test("a position on an axis is judged against the range of the data", () => {
  const accepted = (typed, real, span) =>
    typed.filter((one) => isRight(String(one), real, { form: "number", span }));
  assert.deepEqual(accepted([167, 170, 171, 171.5, 172, 176], 171.5, 60), [171, 171.5, 172]);
  assert.deepEqual(accepted([1.1, 1.19, 1.2], 1.1931, 6), [1.19, 1.2]);
  assert.deepEqual(accepted([2019, 2019.6, 2020], 2019.61, 2), [2019.6]);
  const question = { choices: [], value: null, goal: null, measure: "mean" };
  assert.equal(describeValues([2019.61], question, 2), "2019.61");
});

test("a question's own tolerance replaces the usual one", () => {
  const accepted = (tolerance) =>
    ["10%", "15%", "0.201", "20%"].filter((one) => isRight(one, 0.2, { form: "share", tolerance }));
  assert.deepEqual(accepted(0.05), ["15%", "0.201", "20%"]);
  assert.deepEqual(accepted(0), ["20%"]);
});

test("an author's numbers are read in the unit in which the answer is shown", () => {
  const asking = (fields) => ({ ...BLANK_QUESTION, ...fields });
  const [error, posterior, distance] = ["training_error", "posterior", "distance"].map((measure) =>
    asking({ measure }),
  );
  for (const [question, right, typed, tolerance] of [
    [error, 0.075, "1", 0.01],
    [error, 0.075, "0.5 percentage points", 0.005],
    [error, 0.075, "0", 0],
    [posterior, 0.6, "0.02", 0.02],
    [posterior, 0.6, "1", 0.01],
    [asking({ value: 0.075 }), 0.075, "1", 0.01],
    [distance, 120, "1", 1],
    [distance, 120, "5%", 6],
    [distance, 120, " ", null],
  ]) {
    assert.equal(readTolerance(typed, question, right), tolerance, typed);
  }
  assert.throws(() => readTolerance("0.5", error, 0.075), /could be 0.5% or 50%/);
  assert.throws(() => readTolerance("100%", error, 0.075), /every answer/);
  assert.throws(() => readTolerance("5%", distance, undefined), /no answer yet/);
  const read = (question) => ["1", "5", "0.2"].map((typed) => readValue(typed, question));
  assert.deepEqual(read(error), [0.01, 0.05, 0.2]);
  assert.deepEqual(read(posterior), [1, 0.05, 0.2]);
});

test("a goal's ends are not part of it, whatever the rounding", () => {
  const values = [0.09, 1 - 0.9, 0.1, 0, undefined];
  const reached = values.map((value) => reaches(value, { below: 0.1, above: 0 }));
  assert.deepEqual(reached, [true, false, false, false, false]);
});
