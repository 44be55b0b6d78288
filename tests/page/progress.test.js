// A student's answers in the browser's storage, and as a CSV.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { describeAnswer } from "../../static/js/lessons/marker/answer-words.js";
import * as progress from "../../static/js/lessons/marker/progress.js";
import { keysOf } from "../../static/js/lessons/marker/question-keys.js";
import { entriesFor, readAnswers } from "../../static/js/lessons/marker/read-answers.js";
import { answersCsv } from "../../static/js/lessons/marker/write-answers.js";
import { DECK_FORMAT, VERSION } from "../../static/js/scene/format.js";
import { readScene } from "../../static/js/scene/read.js";
import { storedDeck } from "../../static/js/scene/write.js";
import { plainProse } from "../../static/js/state/formulas.js";
import { ui } from "../../static/js/state/state.js";

const rowsIn = async (text) => (await readAnswers(new Blob([text]))).rows;

import "./support.js";

const { recordAttempt, recordShown, stepProgress } = progress;

const items = new Map();
beforeEach(() => {
  items.clear();
  globalThis.localStorage = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
});

const step = (text, value, fields = {}) => ({ slide: { question: { text, value } }, ...fields });
const deckOf = (scenes, fields = {}) =>
  readScene({ format: DECK_FORMAT, version: VERSION, title: "Week 1", scenes, ...fields }).deck;
const STEPS = [step("One?", 111), { slide: { text: ["Teh idea"] } }, step("Two?", 222)];
const attempt = (text, isRight = false) => ({ text, isRight });

test("progress outlasts a change elsewhere in the deck, and belongs to no other deck", () => {
  const deck = deckOf(STEPS);
  recordAttempt(keysOf(deck)[0], attempt("111", true));
  recordAttempt(keysOf(deck)[2], attempt("5"));
  assert.deepEqual(stepProgress(readScene(storedDeck(deck)).deck), ["right", null, "tried"]);

  const hinted = { slide: { name: "Two", question: { text: "Two?", value: 222, hint: "Add." } } };
  const mended = deckOf([{ slide: { text: ["The idea"] } }, hinted, STEPS[0], STEPS[0]]);
  assert.deepEqual(stepProgress(mended), [null, "tried", "right", "open"]);

  const others = [step("One?", 3), step("Uno?", 111), step("One?", 111, { query: [1, 1] })];
  assert.deepEqual(stepProgress(deckOf(others)), ["open", "open", "open"]);
  assert.deepEqual(stepProgress(deckOf(STEPS, { title: "Week 2" })), ["open", null, "open"]);
});

test("an older deck keeps its words, its keys and its rows, also once it is formatted", async () => {
  const choices = [{ text: "- `a`", right: true }];
  const scenes = [{ slide: { question: { text: "1. Is *w* [x](http://y)?", choices } } }];
  const [old, formatted] = [deckOf(scenes, { version: 3 }), deckOf(scenes)];
  assert.deepEqual(keysOf(formatted), keysOf(old));
  const starred = {
    text: "1. Is *w* `x` or $w^*$ [y](http://z)?",
    choices: [{ text: "- **no**" }, { text: "*yes*", right: true }],
  };
  // As the release of format 3 stored it.
  const stars = deckOf([{ slide: { question: starred } }], { version: 3, title: "Stars" });
  assert.deepEqual(keysOf(stars), ["fmqt1o-kr0a4m:1oh77u3-1rjrxkl:0"]);
  recordAttempt(keysOf(old)[0], attempt("A: - `a`", true));
  for (const [deck, question, answer] of [
    [readScene(storedDeck(old)).deck, "1. Is *w* [x](http://y)?", "A: - `a`"],
    [formatted, "1. Is w x?", "A: - a"],
  ]) {
    const rows = await rowsIn(await answersCsv([progress.outlineOf(deck)], "", plainProse).text());
    assert.deepEqual([rows[0].question, rows[0].last], [question, answer]);
    assert.equal(entriesFor(rows, formatted, plainProse)[0][1].last, "A: - `a`");
  }
});

test("code and its mistakes come back from a file as they were, and cannot run in it", async () => {
  const deck = deckOf(STEPS);
  const code = "=1\n@cache\ndef f(x):\n\t\tif x:\n\t\t\ta = \"b\";-c\n\n  '+d'\n'=e ";
  recordAttempt(keysOf(deck)[0], { ...attempt("1"), code, mistake: "+ for −." });
  recordAttempt(keysOf(deck)[0], { ...attempt("2"), code, mistake: "-1, twice." });
  const text = await answersCsv([progress.outlineOf(deck)], "", String, "BCDFGH").text();
  assert.doesNotMatch(text, /(^|[,;\t\n])"?[=+@-]/);
  const [[, entry]] = entriesFor(await rowsIn(text), deck, String);
  assert.deepEqual([entry.code, entry.mistakes], [code, ["+ for −.", "-1, twice."]]);
});

test("a deck with an id keeps its progress under another title, and shares it with none", () => {
  recordShown(keysOf(deckOf(STEPS, { id: "mine" }))[0]);
  assert.equal(stepProgress(deckOf(STEPS, { id: "mine", title: "Week one" }))[0], "shown");
  assert.equal(stepProgress(deckOf(STEPS, { id: "yours" }))[0], "open");
});

test("no attempt counts once the answer is out, and a lesson is ticked by its file", () => {
  const deck = deckOf(STEPS);
  const [first, , second] = keysOf(deck);
  assert.equal(progress.lessonProgress("a.json"), null);
  progress.rememberLesson("a.json", deck);
  recordAttempt(first, attempt("111", true));
  recordAttempt(first, attempt("0"));
  recordShown(first);
  assert.equal(progress.lessonProgress("a.json").isDone, false);
  recordShown(second);
  recordAttempt(second, attempt("222", true));
  assert.deepEqual(stepProgress(deck), ["right", null, "shown"]);
  const { right, done, isDone } = progress.lessonProgress("a.json");
  assert.deepEqual([right, done, isDone, progress.entryOf(first).attempts], [1, 2, true, 1]);
  progress.forgetAnswers(progress.keysIn([progress.outlineOf(deck)]));
  assert.equal(progress.deckProgress(deck).begun, 0);
});

test("a wrong answer counts once, and starting again hides no attempt", () => {
  const deck = deckOf(STEPS);
  const [first, , second] = keysOf(deck);
  const recordOf = (key) => {
    const entry = progress.entryOf(key);
    return [entry.first, entry.last, entry.attempts, entry.isRight, entry.isShown];
  };
  for (const text of ["5", "6", "7", "6"]) recordAttempt(first, attempt(text));
  recordShown(second);
  progress.reopenQuestions([first, second]);
  assert.deepEqual(stepProgress(deck), ["open", null, "open"]);
  recordAttempt(first, attempt("111", true));
  recordAttempt(second, attempt("222", true));
  assert.deepEqual(stepProgress(deck), ["right", null, "right"]);
  assert.deepEqual(recordOf(first), ["5", "111", 4, true, false]);
  assert.deepEqual(recordOf(second), ["222", "222", 1, true, true]);

  // Practice after a right answer costs nothing.
  progress.reopenQuestions([first]);
  recordAttempt(first, attempt("5"));
  recordShown(first);
  assert.equal(stepProgress(deck)[0], "shown");
  assert.deepEqual(recordOf(first), ["5", "111", 4, true, false]);
});

test("the same wrong answer counts again for another scene of a live question", () => {
  const [key] = keysOf(deckOf(STEPS));
  for (const about of ["", "", "moved", "moved"]) recordAttempt(key, { ...attempt("5"), about });
  assert.equal(progress.entryOf(key).attempts, 2);
});

test("a merged record takes back no attempt, no right answer and no shown one", () => {
  const [key] = keysOf(deckOf(STEPS));
  const merged = (fields) => {
    progress.mergeEntry(key, { ...progress.UNTRIED, ...fields });
    const { attempts, isRight, isShown } = progress.entryOf(key);
    return [attempts, isRight, isShown];
  };
  const right = { first: "111", attempts: 1, isRight: true, time: 7000 };
  const wrong = { first: "5", attempts: 2, time: 5000 };
  assert.deepEqual(merged(wrong), [2, false, false]);
  assert.deepEqual(merged({ isShown: true, time: 6000 }), [2, false, true]);
  for (const again of [right, right, wrong, { first: "9", attempts: 9, time: 9000 }]) {
    assert.deepEqual(merged(again), [3, true, true]);
  }
});

test("the CSV has a row for each question, no right answer and no formula", async () => {
  const deck = deckOf([step('=SUM(A1)\n"é"', 111), step("Two?", 222)], { title: "@Week" });
  const { question } = deck.scenes[0].slide;
  for (const typed of ["1/4", "7", "−3 %"]) {
    recordAttempt(keysOf(deck)[0], attempt(describeAnswer(typed, question)));
  }
  const bytes = await answersCsv([progress.outlineOf(deck)], " +Zoë", String).arrayBuffer();
  const text = Buffer.from(bytes)
    .toString()
    .replace(/\d{4}-\d\d-\d\d \d\d:\d\d:\d\d/, "TIME");
  assert.deepEqual(text.split("\r\n"), [
    '\ufeff"name","deck","step","step name","question","first answer","last answer","attempts","right","answer shown","time (UTC)"',
    `"'+Zoë","'@Week",1,"","'=SUM(A1) ""é""","0.25","'-3%",3,no,no,TIME`,
    `"'+Zoë","'@Week",2,"","Two?","","",0,no,no,`,
    "",
  ]);
});

test("damaged storage counts as empty, and blocked storage is told once", () => {
  const deck = deckOf(STEPS, { title: "Blocked" });
  const [key] = keysOf(deck);
  for (const damaged of ["{", '{"attempts": "many"}', "null"]) {
    items.set(progress.PREFIX + key, damaged);
    assert.equal(stepProgress(deck)[0], "open");
  }
  globalThis.localStorage = undefined;
  recordAttempt(key, attempt("1"));
  assert.match(ui.notice.text, /cannot keep your answers/);
  ui.notice = null;
  recordAttempt(key, attempt("111", true));
  assert.deepEqual([ui.notice, progress.entryOf(key).attempts], [null, 2]);
});
