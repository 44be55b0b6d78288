// A class's results, from its files. Those in questions/stored/ are as the first release with decks
// wrote them, and those in its saved-again/ are deck-answers.csv as LibreOffice saved it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { placeIn } from "../../static/js/lessons/marker/read-answers.js";
import { gather, memberOf } from "../../static/js/lessons/results/collect-files.js";
import {
  outcomeOf,
  placesOf,
  resultsCsv,
  resultsOf,
  wrongsOf,
} from "../../static/js/lessons/results/counting.js";
import { csvCells } from "../../static/js/lib/sheets.js";
import "./support.js";

const stored = (name) => readFileSync(new URL(`questions/stored/${name}`, import.meta.url));
const RELEASE = stored("deck-answers.csv").toString().slice(1);
const LINES = RELEASE.trim().split(/\r?\n/);
const CELLS = csvCells(RELEASE.trim(), ",");

const joined = (cells, separator = ",") =>
  cells.map((row) => row.map((one) => `"${one.replaceAll('"', '""')}"`).join(separator)).join("\n");
const without = (...names) =>
  joined(CELLS.map((row) => row.filter((_, at) => !names.includes(CELLS[0][at]))));

async function opened(files) {
  const members = Object.entries(files).map(([path, bytes]) =>
    memberOf(new File([bytes], "a"), path),
  );
  const { handIns, strays } = await gather(members);
  return { ...resultsOf(handIns), handIns, strays };
}

const wrongsIn = (rows, ...rest) =>
  wrongsOf(rows, ...rest).map(({ answer, mistake, count }) => [mistake || answer, count]);
const summary = ({ students, decks }) => [
  students.map(({ name }) => name),
  decks.map(({ title, questions }) => [
    title,
    questions.map(({ step, text, rows }) => [
      step,
      text,
      rows.map(outcomeOf),
      wrongsIn(rows),
      placesOf(rows),
    ]),
  ]),
];

/** Each answer is its first and last, attempts, and marks. */
function file({ name = "", id = "", deck = "Week", time = "10:05:27", texts = [] }, ...answers) {
  const rows = answers.map(
    ([first, last = first, attempts = 1, right = "no", shown = "no", mistakes = ""], at) =>
      [
        name,
        deck,
        at + 1,
        texts[at] ?? `Question ${at + 1}`,
        first,
        last,
        attempts,
        right,
        shown,
        `2027-01-02 ${time}`,
        id,
        mistakes,
      ].map(String),
  );
  const headings =
    "name,deck,step,question,first answer,last answer,attempts,right,answer shown,time (UTC),browser id,mistakes";
  return joined([headings.split(","), ...rows]);
}
const RIGHT = ["1", "1", 1, "yes"];

test("a file of the release", async () => {
  const { students, decks } = await opened({ "a.csv": stored("deck-answers.csv") });
  assert.equal(students[0].name, "Zoë");
  assert.equal(
    decks[0].questions.map(({ rows }) => outcomeOf(rows[0])).join(" "),
    "first later first wrong later first shown open shown wrong",
  );
  assert.deepEqual(wrongsIn(decks[0].questions[9].rows), [["-5%", 1]]);
  assert.deepEqual(placesOf(decks[0].questions[5].rows), [{ place: [4, 3], isRight: true }]);
});

test("a space in an empty cell is neither a mistake nor code", async () => {
  const { handIns } = await opened({
    "a.csv": "step, question, attempts, right, mistakes, code\n1, Why?, 1, no, , \n",
  });
  const [{ mistakes, code }] = handIns[0].rows;
  assert.deepEqual([mistakes, code], [[], ""]);
});

const SAVED_AGAIN = {
  ...Object.fromEntries(
    ["german.csv", "answers.xlsx", "answers.ods"].map((name) => [
      name,
      stored(`saved-again/${name}`),
    ]),
  ),
  "UTF-16 with tabs": Buffer.from(`\ufeff${joined(CELLS, "\t")}`, "utf16le"),
  "other dates": RELEASE.replace(/2027-01-02 (\d+:\d+):\d+/g, "1/2/27 $1"),
  "columns and rows reversed": joined(
    [CELLS[0], ...CELLS.slice(1).reverse()].map((row) => row.toReversed()),
  ),
  "counts with decimals": RELEASE.replace(/,(\d+),/g, ",$1.00E+00,"),
  "columns dropped": without("step name", "time (UTC)"),
  "a title, gaps and a total": `sep=,\rMy answers\r\r${LINES.join("\r,,,\r")}\rTotal,,,,,,,9`,
  "all in one column": joined(
    LINES.map((line) => [line.replace(/^"(.*?)"/, "$1"), "", ""]),
    ";",
  ),
};
for (const [name, content] of Object.entries(SAVED_AGAIN)) {
  test(`saved again: ${name}`, async () => {
    const [again, clean] = await Promise.all(
      [content, RELEASE].map((one) => opened({ [name]: one })),
    );
    assert.deepEqual(again.strays, []);
    assert.deepEqual(summary(again), summary(clean));
  });
}

test("what cannot be counted is named, with its cause", async () => {
  const { strays, students, handIns } = await opened({
    "a.csv": without("right"),
    "b.csv": RELEASE.slice(0, 250),
    "c.xls": stored("saved-again/answers.xls"),
    "d.csv": "deck,question,right\n1,2,3",
    "e.zip": "PK\x03\x04 and no more",
    "f.csv": LINES[0],
    "g.csv": without("deck", "first answer"),
    "__MACOSX/._g.csv": RELEASE,
  });
  const causes = strays.map(({ path, cause, isDamaged }) => `${path} ${isDamaged} ${cause}`);
  assert.deepEqual(causes.sort(), [
    "a.csv true it has lost its column “right”",
    "b.csv true its row 3 is damaged or cut short",
    "c.xls true it is in Excel's old format, so save it as CSV or .xlsx",
    "d.csv false it is not a file of answers from Download as CSV",
    "e.zip false it is damaged or cut short",
    "f.csv true it has headings and no rows",
  ]);
  assert.deepEqual([students.length, handIns[0].lacks], [1, ["deck", "first answer"]]);
});

test("a question is the same in LaTeX, with lost letters, and at another step", async () => {
  const { decks } = await opened({
    "a.csv": file(
      { name: "A", deck: "Тема 1", texts: ["What is ω₂ here?", "With k = 3?"] },
      ["A: √σ"],
      RIGHT,
    ),
    "b.csv": file({ name: "B", deck: "Тема 1", texts: ["What is $\\omega_2$ here?"] }, [
      "A: $\\sqrt\\sigma$",
    ]),
    "c.csv": file({ name: "C", deck: "???? 1", texts: ["What is ?? here?"] }, ["A: vs"]),
    "d.csv": file(
      { name: "D", deck: "Тема 1", texts: ["With k = 3?", "With k = 5?"] },
      RIGHT,
      RIGHT,
    ),
  });
  const counts = decks.flatMap(({ questions }) =>
    questions.map(({ text, rows }) => [text, rows.length]),
  );
  assert.deepEqual(counts, [
    ["What is ω₂ here?", 3],
    ["With k = 3?", 2],
    ["With k = 5?", 1],
  ]);
  assert.deepEqual(wrongsIn(decks[0].questions[0].rows), [["A: √σ", 3]]);
});

test("a file in plain ASCII keeps its own deck and questions", async () => {
  const { decks } = await opened({
    "a.csv": file({ name: "A", texts: ["What is it with k = 3?"] }, RIGHT),
    "b.csv": file({ name: "B", texts: ["What is it with k = 5?"] }, RIGHT),
    "c.csv": file({ name: "C", deck: "Week 1.1" }, RIGHT),
    "d.csv": file({ name: "D", deck: "Week 11" }, RIGHT),
  });
  assert.deepEqual(
    decks.map(({ questions }) => questions.length),
    [2, 1, 1],
  );
});

test("a repeat counts once, and namesakes and the nameless count apart", async () => {
  const nameless = (time) => file({ time }, RIGHT, RIGHT);
  const { students } = await opened({
    "early.csv": file({ name: "Ann Lee" }, RIGHT, ["5"]),
    "late.csv": file({ name: "ann  lee" }, RIGHT, ["5", "1", 2, "yes"]),
    "wei 1.csv": file({ name: "Wei", time: "11:00:01" }, RIGHT),
    "wei 2.csv": file({ name: "Wei", time: "11:07:09" }, RIGHT),
    "x.csv": file({ id: "BCD" }, ["7"]),
    "x (1).csv": file({ id: "BCD", name: "Xena" }, ["7", "8", 2]),
    "y.csv": file({ id: "FGH" }, ["7"]),
    "all/Bo Ek_12_assignsubmission_file_/answers.csv": nameless("12:00:01"),
    "all/Cy(cy7)/Attachments/answers.csv": nameless("12:00:02"),
    "z.csv": nameless("12:00:03"),
    "z copy.csv": nameless("12:00:03"),
  });
  assert.deepEqual(
    students.map(
      ({ name, paths, rows }) => `${name}: ${paths.length} ${[...rows.values()].map(outcomeOf)}`,
    ),
    [
      "Ann Lee: 2 first,later",
      "Bo Ek: 1 first,first",
      "Cy(cy7): 1 first,first",
      "Wei: 1 first",
      "Wei (2): 1 first",
      "Xena: 2 wrong",
      "y: 1 wrong",
      "z copy: 2 first,first",
    ],
  );
});

test("of the whole course, a student counts in the lessons that they began", async () => {
  const begun = file({ name: "A" }, RIGHT, ["", "", 0]);
  const { decks } = await opened({
    "a.csv": `${begun}\n${file({ name: "A", deck: "Later" }, ["", "", 0])}`,
    "b.csv": file({ name: "B" }, ["", "", 0], ["", "", 0]),
  });
  assert.deepEqual(
    decks.map(({ title, students }) => [title, students]),
    [["Week", 2]],
  );
});

test("wrong answers count by their meaning, and once for a student", async () => {
  const answers = [
    ["0.25", "25%", 2],
    ["0,25"],
    ["25"],
    ["0.6667", "1", 2, "yes"],
    ["0.67"],
    ["0.4"],
    RIGHT,
  ];
  const { decks } = await opened(
    Object.fromEntries(answers.map((one, at) => [at, file({ name: `S${at}` }, one)])),
  );
  const mistakeOf = (answer) => (answer.startsWith("0.6") ? "That is A's." : "");
  assert.deepEqual(wrongsIn(decks[0].questions[0].rows, mistakeOf, true), [
    ["0.25", 3],
    ["That is A's.", 2],
    ["0.4", 1],
  ]);
});

test("every mistake that a check named is counted", async () => {
  const { decks } = await opened({
    a: file({ name: "A" }, ["differs: Ties.", "agrees", 3, "yes", "no", "Ties.\nOne too few."]),
    b: file({ name: "B" }, ["differs", "differs: Ties.", 2, "no", "no", "Ties."]),
  });
  assert.deepEqual(wrongsIn(decks[0].questions[0].rows), [
    ["Ties.", 2],
    ["One too few.", 1],
    ["differs", 1],
  ]);
});

test("places, however their signs were saved", () => {
  assert.deepEqual(["at (−6, 1.5×10⁻⁵)", "at ?0.5", "at home", "A"].map(placeIn), [
    [-6, 1.5e-5],
    [-0.5],
    null,
    null,
  ]);
});

test("the table has a row for each student, and no formula", async () => {
  const results = await opened({
    "=a.csv": file({ texts: ["=1+1", "b;=2"] }, RIGHT, ["2", "1", 2, "yes", "yes"]),
    "b.csv": file({ name: "@SUM(A1)", texts: ["=1+1"] }, ["3"]),
  });
  assert.deepEqual((await resultsCsv(results).text()).trim().split("\r\n"), [
    `"student","files","right at once","right later","answer shown","still wrong","Step 1: =1+1","Step 2: b;'=2"`,
    `"'@SUM(A1)","b.csv",0,0,0,1,still wrong,`,
    `"'=a","'=a.csv",1,0,1,0,right at once,answer shown`,
  ]);
});
