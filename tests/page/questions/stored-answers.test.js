// Stored answers: marking them again, and their CSV. The files in stored/ are as the first release
// with decks wrote them, for a student who did one problem set and the whole course.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import { call } from "../../../static/js/client/transport.js";
import { markAgain } from "../../../static/js/lessons/marker/outdated-marks.js";
import * as progress from "../../../static/js/lessons/marker/progress.js";
import { keysOf, markingDigest } from "../../../static/js/lessons/marker/question-keys.js";
import { entriesFor, readAnswers } from "../../../static/js/lessons/marker/read-answers.js";
import { answersCsv } from "../../../static/js/lessons/marker/write-answers.js";
import { plainMath } from "../../../static/js/lib/plain-math.js";
import { parseScene } from "../../../static/js/scene/read.js";
import { withQuestion } from "../../../static/js/scene/slide.js";
import { fetchFormulas, plainProse } from "../../../static/js/state/formulas.js";

const rowsIn = async (text) => (await readAnswers(new Blob([text]))).rows;

import "../support.js";
import "./server.js";

const textOf = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const LESSONS = "../../../static/lessons/";
const DECK = parseScene(textOf("stored/deck.json")).deck;
const COURSE = readdirSync(new URL(LESSONS, import.meta.url))
  .filter((file) => file.endsWith(".json"))
  // The release had these.
  .filter((file) => file < "25")
  .map((file) => parseScene(textOf(LESSONS + file)).deck);

let items;
globalThis.localStorage = {
  getItem: (key) => items.get(key) ?? null,
  setItem: (key, value) => items.set(key, value),
  removeItem: (key) => items.delete(key),
};
beforeEach(() => {
  items = new Map();
});

function load(name) {
  items = new Map(Object.entries(JSON.parse(textOf(`stored/${name}-storage.json`))));
}

async function restore(text, decks) {
  await fetchFormulas(decks.map(({ scenes }) => scenes.map(({ slide }) => slide)));
  for (const deck of decks) {
    for (const entry of entriesFor(await rowsIn(text), deck, plainProse))
      progress.mergeEntry(...entry);
  }
}

async function written(decks, plain = String) {
  for (const deck of decks) await markAgain(deck);
  return answersCsv(decks.map(progress.outlineOf), "", plain).text();
}

const marksIn = async (text) =>
  (await rowsIn(text)).map((row) =>
    ["first", "last", "attempts", "isRight", "isShown", "time"].map((name) => row[name]),
  );

const changed = (deck, at, fields) => ({
  ...deck,
  scenes: deck.scenes.with(
    at,
    withQuestion(deck.scenes[at], () => fields),
  ),
});

for (const [source, open] of Object.entries({
  storage: load,
  CSV: (name, decks) => restore(textOf(`stored/${name}-answers.csv`), decks),
})) {
  test(`the course's answers in the release's ${source} keep their marks`, async () => {
    await open("course", COURSE);
    const before = await marksIn(textOf("stored/course-answers.csv"));
    assert.ok(before.length > 100 && before.every((row) => row[3]));
    assert.deepEqual(await marksIn(await written(COURSE)), before);
  });

  test(`of a deck's answers in the release's ${source}, only the wrong marks change`, async () => {
    await open("deck", [DECK]);
    const marks = await marksIn(textOf("stored/deck-answers.csv"));
    // 90% was "within 1" of 14.3%, and a goal with no solution was "shown".
    marks[0].splice(3, 2, false, true);
    marks[6] = ["", "", 0, false, false, ""];
    assert.deepEqual(await marksIn(await written([DECK])), marks);
    assert.equal(progress.stepProgress(DECK)[0], "tried");
    assert.deepEqual(progress.wrongAnswers(keysOf(DECK)[3], ""), ["B: $\\sqrt{\\sigma}$"]);
  });
}

test("a corrected tolerance corrects the mark, either way", async () => {
  const within = (tolerance) => changed(DECK, 0, { tolerance });
  const [key] = keysOf(DECK);
  progress.recordAttempt(key, {
    text: "20%",
    isRight: true,
    rule: markingDigest(within(0.1).scenes[0]),
  });
  const marks = [];
  for (const tolerance of [0.1, null, 0.06, 0.05]) {
    marks.push([await markAgain(within(tolerance)), progress.entryOf(key).isRight]);
  }
  assert.deepEqual(marks, [
    [[], true],
    [[1], false],
    [[1], true],
    [[1], false],
  ]);
});

test("the release's mark is also corrected where the tolerance has been cleared", async () => {
  load("deck");
  assert.deepEqual(await markAgain(changed(DECK, 0, { tolerance: null })), [1, 7]);
});

test("a mark stays where the model's own answer may have changed since", async () => {
  const deck = changed(DECK, 0, { measure: "validated_error", tolerance: null });
  const [key] = keysOf(deck);
  for (const [last, isRight] of [
    ["30%", true],
    ["90%", false],
  ]) {
    const entry = {
      first: last,
      last,
      place: null,
      attempts: 1,
      isRight: true,
      isShown: false,
      time: 1,
    };
    items.set(progress.PREFIX + key, JSON.stringify(entry));
    await markAgain(deck);
    assert.equal(progress.entryOf(key).isRight, isRight, last);
  }
});

test("the CSV has no LaTeX, and comes back from a deck in another order", async () => {
  load("deck");
  await restore(textOf("stored/deck-answers.csv"), [DECK]);
  const text = await written([DECK], plainProse);
  const rows = await rowsIn(text);
  assert.deepEqual(
    [rows[1].question, rows[2].question, rows[3].last],
    ["What is P(ω₂ ∣ x)?", '=What is 1/3 of $1, "exactly"?', "B: √σ"],
  );
  items.clear();
  await restore(text, [{ ...DECK, scenes: DECK.scenes.toReversed() }]);
  assert.equal(await written([DECK], plainProse), text);
});

test("a file gives no mark to a question that has changed since, or to another deck", async () => {
  const text = textOf("stored/deck-answers.csv");
  const choices = DECK.scenes[3].slide.question.choices.toReversed();
  const later = changed(changed(DECK, 1, { class: 0 }), 3, { choices: choices.slice(0, 1) });
  await restore(text, [later]);
  await markAgain(later);
  assert.deepEqual(progress.stepProgress(later).slice(1, 4), ["tried", "right", "open"]);
  assert.deepEqual(entriesFor(await rowsIn(text), { ...DECK, title: "Week 2" }, plainProse), []);
});

test("another file, or a damaged one, is refused with its cause", async () => {
  const text = textOf("stored/deck-answers.csv");
  await assert.rejects(rowsIn("x,y\n1,2"), /not a file of answers/);
  await assert.rejects(rowsIn(text.slice(0, 250)), /row 3 is damaged/);
  const miscounted = text.replace('"90%",1,', '"90%",many,');
  await assert.rejects(rowsIn(miscounted), /row 2 has “many” under “attempts”/);
});

test("a formula in plain text keeps its meaning", async () => {
  const cases = {
    "\\frac{a+b}{2c}": "(a + b)/(2c)",
    "e^{-x^2}": "e^(−x²)",
    "\\hat\\mu_i": "μ\u0302_i",
    "\\sum_{i=1}^n x_i": "∑_(i=1)^n x_i",
    "\\sqrt{x_1+1}": "√(x₁ + 1)",
    "2\\frac{1}{2}x": "2(1/2)x",
    "\\frac{1}{2}^2": "(1/2)²",
    "\\begin{pmatrix}1&2\\\\3&4\\end{pmatrix}": "(1, 2; 3, 4)",
  };
  const { formulas } = await call(() => ({
    path: "formulas",
    body: { formulas: Object.keys(cases) },
  }));
  assert.deepEqual(
    formulas.map(({ pieces }) => plainMath(pieces)),
    Object.values(cases),
  );
});
