// The dialog of a class's results. They last as long as the page, and are neither saved nor sent.

import { Refused } from "../../client/transport.js";
import { download } from "../../exporting/files.js";
import { byId, chooseFiles, h } from "../../lib/dom.js";
import { counted } from "../../lib/numbers.js";
import { Unreadable } from "../../lib/validators.js";
import { same } from "../../lib/values.js";
import { listInWords } from "../../lib/words.js";
import { fetchQuestionFormulas } from "../../state/formulas.js";
import { changed, showError } from "../../state/state.js";
import { isDialogOpen, openDialog } from "../../widgets/dialog.js";
import { button, hint, icon, menu } from "../../widgets/widgets.js";
import { formOf } from "../marker/measures.js";
import { isAnswered } from "../marker/read-answers.js";
import { restoreAnswers } from "../player/save-and-restore.js";
import { gather, isSceneFile, memberOf } from "./collect-files.js";
import { resultsCsv, resultsOf } from "./counting.js";
import { decksTitled, mistakesOf, plottedScene, questionScene, regionsOf } from "./deck-lookup.js";
import { overview, questionCard } from "./question-card.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Member} from "../../lib/zip.js" */
/** @import {DeckResults} from "./counting.js" */
/** @import {Gathered} from "./collect-files.js" */
/** @import {Known} from "./question-card.js" */
/** The deck on show. `lost` counts its questions whose scenes were not found.
 * @typedef {{deck: DeckResults, overview: Child, cards: Child[], lost: number, isBusy: boolean}} Shown */

const PRACTICE =
  "This is practice, and no examination: students' own browsers mark their answers, and a file can be edited. The files stay in this browser.";
const MOST_NOTED = 200;

/** @type {Gathered} */
const NOTHING = { handIns: [], decks: [], strays: [] };
let files = NOTHING;
let results = resultsOf([]);
/** @type {Shown | null} */
let shown = null;
/** @type {Child} */
let notes = null;
let readings = 0;

const isOpen = () => isDialogOpen() && byId("dialog").querySelector(".results") !== null;

export function showResults() {
  openDialog("Class results", view);
  // Its deck may have been opened since.
  showDeck(shown?.deck.title);
}

/** Whether they were taken: while the results are open all are, and otherwise if any are answers.
 * @param {Member[]} members */
export async function takeAnswers(members) {
  const wasOpen = isOpen();
  if (!wasOpen && members.every(isSceneFile)) return false;
  readings++;
  changed();
  try {
    const found = await gather(members);
    const hasAnswers = found.handIns.length > 0 || found.strays.some((one) => one.isDamaged);
    if (!wasOpen && !hasAnswers) return false;
    // Files that are dropped on the page are another class than one that was looked at before.
    setFiles(wasOpen ? joined(files, found) : found);
    if (!isOpen()) openDialog("Class results", view);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    showError(`These files cannot be opened: ${error.message}.`);
  } finally {
    readings--;
    changed();
  }
  return true;
}

/** A file that is given again counts once. @param {Gathered} old @param {Gathered} added */
function joined(old, added) {
  const paths = new Set([...added.handIns, ...added.strays].map(({ path }) => path));
  return {
    handIns: [
      ...old.handIns,
      ...added.handIns.filter(
        (one) => !old.handIns.some((other) => other.path === one.path && same(other, one)),
      ),
    ],
    decks: [...old.decks, ...added.decks],
    strays: [...old.strays.filter(({ path }) => !paths.has(path)), ...added.strays],
  };
}

/** @param {Gathered} gathered */
function setFiles(gathered) {
  files = gathered;
  results = resultsOf(files.handIns);
  notes = notesView();
  showDeck(shown?.deck.title);
}

/** It shows at once what the files say, and then what its deck adds. @param {string} [title] */
async function showDeck(title) {
  const { decks } = results;
  const deck =
    decks.find((one) => one.title === title) ??
    decks.toSorted((a, b) => b.students - a.students)[0];
  const own = deck && {
    deck,
    overview: overview(deck.questions),
    cards: deck.questions.map((one) => questionCard(one, {})),
    lost: 0,
    isBusy: true,
  };
  shown = own ?? null;
  changed();
  if (!own) return;
  const sources = await decksTitled(deck.title, files.decks);
  await fetchQuestionFormulas(sources);
  const scenes = deck.questions.map((asked) => questionScene(asked, sources));
  own.lost = scenes.filter((scene) => !scene).length;
  for (const [at, scene] of scenes.entries()) {
    if (shown !== own) return;
    own.cards[at] = questionCard(deck.questions[at], await knownOf(scene));
    changed();
  }
  own.isBusy = false;
  changed();
}

/** @param {import("../../scene/format.js").Scene | undefined} scene @returns {Promise<Known>} */
async function knownOf(scene) {
  const question = scene?.slide?.question;
  if (!question) return {};
  const plotted = formOf(question) === "place" ? plottedScene(scene, question) : undefined;
  try {
    const map = plotted && (await regionsOf(plotted));
    return { scene, plotted, map, mistakeOf: await mistakesOf(scene, question) };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { scene, plotted, fault: error.message };
  }
}

/** @param {Parameters<typeof chooseFiles>[1]} kind */
const choose = (kind) => () =>
  chooseFiles((chosen) => takeAnswers(chosen.map((file) => memberOf(file))), kind);

function view() {
  const props = { "aria-busy": readings > 0 || Boolean(shown?.isBusy) };
  return h("div.results.stack.loose", props, results.students.length ? filledView() : emptyView());
}

function emptyView() {
  return [
    h(
      "div.drop-here.stack.loose",
      null,
      h(
        "p",
        { role: "status" },
        readings
          ? "Reading…"
          : "Drop the files that your students handed in, or a zip or a folder of them.",
      ),
      h(
        "div.row.wrap",
        null,
        button([icon("open"), "Choose files"], choose({ multiple: true }), { class: "primary" }),
        button("Choose a folder", choose({ webkitdirectory: true })),
      ),
      hint("A student gets that file from Download as CSV, at the end of a deck."),
    ),
    notes,
    hint(PRACTICE),
  ];
}

function filledView() {
  const { students, decks } = results;
  const [only] = files.handIns;
  const save = () =>
    download(
      resultsCsv(results),
      `${decks.length === 1 ? decks[0].title.slice(0, 60) : "Class"} - results.csv`,
    );
  return [
    h(
      "div.row.wrap.results-head",
      null,
      h(
        "p",
        { role: "status" },
        h("strong", null, readings ? "Reading…" : counted(students.length, "student")),
        ` in ${counted(files.handIns.length, "file")}`,
      ),
      button("Download the table", save, { class: "primary", "data-once": true }),
      button("Add files", choose({ multiple: true })),
      button("Clear", () => setFiles(NOTHING)),
    ),
    hint(PRACTICE),
    students.length === 1 &&
      files.handIns.length === 1 &&
      h(
        "p",
        null,
        `Is this your own file${students[0].isNamed ? `, ${students[0].name}` : ""}? `,
        button("Restore these answers as mine", () => restoreAnswers(only.path, async () => only), {
          class: "link inline",
        }),
      ),
    notes,
    decks.length > 1
      ? menu(
          "Deck",
          shown?.deck.title ?? "",
          decks.map(({ title, students }) => [title, `${title} (${counted(students, "student")})`]),
          showDeck,
        )
      : h("h3.results-title", null, decks[0]?.title),
    Boolean(shown?.lost) &&
      hint(
        `The deck is missing for ${counted(shown?.lost ?? 0, "question")}. Add its file, to see the scenes and named mistakes.`,
      ),
    shown?.overview,
    shown?.cards,
  ];
}

/** Whatever was not simply one named student's file. */
function notesView() {
  const { students } = results;
  const withPaths = (/** @type {typeof students} */ some) =>
    some.map(({ name, paths }) => [name, paths.join(", ")]);
  const flawed = files.handIns.flatMap(({ path, lacks }) =>
    lacks.length ? [[path, `it has no ${listInWords(lacks.map((name) => `“${name}”`))}`]] : [],
  );
  const unsure = files.handIns.flatMap(({ path, isExact, rows: [{ name }] }) =>
    !isExact && /[^ -~]|\?/.test(name) ? [[name, path]] : [],
  );
  const strays = files.strays.toSorted(
    (a, b) => Number(b.isDamaged) - Number(a.isDamaged) || (a.path < b.path ? -1 : 1),
  );
  /** @type {[string, string, string[][]][]} */
  const kinds = [
    ["file", "left out", strays.map(({ path, cause }) => [path, cause])],
    ["file", "with columns missing", flawed],
    ["name", "not saved as Unicode, so perhaps misspelt", unsure],
    [
      "student",
      "with several files, counted once",
      withPaths(students.filter(({ paths }) => paths.length > 1)),
    ],
    [
      "student",
      "with no name, known by their folder or file",
      withPaths(students.filter((one) => !one.isNamed)),
    ],
    [
      "student",
      "with another's name but other answers, counted apart",
      withPaths(students.filter((one) => one.isNamesake)),
    ],
    [
      "student",
      "with no answers",
      withPaths(students.filter(({ rows }) => ![...rows.values()].some(isAnswered))),
    ],
  ];
  const views = kinds
    .filter(([, , lines]) => lines.length)
    .map(([thing, words, lines]) =>
      h(
        "details",
        { key: words, open: !students.length },
        h("summary", null, `${counted(lines.length, thing)} ${words}`),
        h(
          "ul",
          null,
          lines
            .slice(0, MOST_NOTED)
            .map(([subject, more]) =>
              h("li", null, h("bdi", null, subject), h("span.soft", null, `: ${more}`)),
            ),
          lines.length > MOST_NOTED && h("li", null, `And ${lines.length - MOST_NOTED} more.`),
        ),
      ),
    );
  return views.length > 0 && h("div.results-notes", null, views);
}
