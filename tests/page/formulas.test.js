import assert from "node:assert/strict";
import { test } from "node:test";
import { Formulas } from "../../static/js/client/formulas.js";
import { delay, Failed, setTransport } from "../../static/js/client/transport.js";
import { formulasIn, splitProse } from "../../static/js/lib/markup.js";

const settle = () => new Promise(setImmediate);

test("dollars are formulas by Pandoc's rule", () => {
  const inline = (latex) => ({ latex, isDisplayed: false });
  for (const plain of ["It costs $5 or $10.", "$5-$10", "$ x$", "$x $", "$", "$$", "a\\b\\"]) {
    assert.deepEqual(splitProse(plain), [plain]);
  }
  assert.deepEqual(splitProse("\\$x\\$"), ["$x$"]);
  assert.deepEqual(splitProse("$5 buys $k$."), ["$5 buys ", inline("k"), "."]);
  assert.deepEqual(splitProse("$a\\$$$b$"), ["", inline("a\\$"), "", inline("b"), ""]);
  assert.deepEqual(splitProse("So $$ x $$"), ["So ", { latex: "x", isDisplayed: true }, ""]);
  assert.deepEqual(formulasIn([{ text: ["$a$"], question: { hint: "$b$" } }, null, 1]), ["a", "b"]);
});

/** Notes what is asked, and fails so many times first. */
function serve(failures = 0) {
  const asked = [];
  setTransport(async (request) => {
    const { formulas } = request().body;
    if (asked.push(formulas) <= failures) throw new Failed("no");
    return { formulas: formulas.map((problem) => ({ pieces: null, problem })) };
  });
  return asked;
}

test("formulas are asked for together, once, and again after a failure", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const [asked, onAnswer] = [serve(1), context.mock.fn()];
  const formulas = new Formulas(onAnswer);
  for (const latex of "aba") assert.equal(formulas.get(latex), undefined);
  await settle();
  formulas.get("\ud800");
  context.mock.timers.tick(2000);
  await settle();
  assert.equal(formulas.get("b").problem, "b");
  await settle();
  assert.deepEqual(asked, [[..."ab"], [..."ab\ufffd"]]);
  assert.equal(onAnswer.mock.callCount(), 1);
});

test("no request passes the API's limits", async () => {
  const asked = serve();
  const formulas = new Formulas(() => {});
  for (let at = 0; at < 1060; at++) formulas.get(String(at).padEnd(at < 1000 ? 1 : 1000, "x"));
  await settle();
  assert.deepEqual(
    asked.map(({ length }) => length),
    [1000, 50, 10],
  );
});

test("formulas that are fetched ahead raise no warning, however slow", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  setTransport(() => new Promise(() => {}));
  new Formulas(() => {}).get("a");
  await settle();
  context.mock.timers.tick(5000);
  assert.equal(delay(), undefined);
});
