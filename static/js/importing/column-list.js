// In the preview, a line for each of the file's columns: its use, its gaps and what became of it.

import { h } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { capitalised } from "../lib/words.js";
import { limits } from "../scene/catalogue.js";
import { changed } from "../state/state.js";
import { button, checkbox, menu } from "../widgets/widgets.js";

/** @import {Draft} from "../client/answer-types.js" */
/** @import {Reading, Role} from "./reading.js" */
/** @typedef {Draft["columns"][number] & {role: Role, cells: string[]}} Column */

const FEW_COLUMNS = 8;
// In a wider table than this, a longer run of columns that are alike takes one line.
const [MANY_COLUMNS, LONG_RUN] = [40, 8];
const CATEGORIES_SHOWN = 12;
const LEFT_OUT = "left out";
/** @type {[Role, string][]} */
const ROLES = [
  ["label", "Label"],
  ["number", "Numbers"],
  ["category", "Categories"],
  ["group", "Groups"],
  ["drop", "Left out"],
];

/** @param {Reading} reading @param {Draft} draft */
export function columnList(reading, draft) {
  const columns = draft.columns.map((column, at) => ({
    ...column,
    role: roleOf(reading, draft, column),
    cells: draft.preview.map((row) => row[at]),
  }));
  const isFolded = columns.length > MANY_COLUMNS && !reading.showsEveryColumn;
  const runs = isFolded ? runsOf(columns) : columns.map((column) => [column]);
  const head = ["Column", "Use", "Gaps", "Holds"].map((title) => h("th", null, title));
  const lines = runs.map((run) => line(reading, run));
  return h(
    "div.stack",
    null,
    h("table.preview", null, h("thead", null, h("tr", null, head)), h("tbody", null, lines)),
    !reading.use.matches && columns.length > FEW_COLUMNS && shortcuts(reading, columns),
  );
}

/** As the user chose, or else as the server took it.
 * @param {Reading} reading @param {Draft} draft @param {Draft["columns"][number]} column
 * @returns {Role} */
function roleOf({ choices, use }, draft, { name, type, fate }) {
  const chosen = choices.roles.get(name);
  if (chosen) return chosen;
  if (use.labelled && name === (choices.label ?? draft.label)) return "label";
  if (fate === "the groups" && ![...choices.roles.values()].includes("group")) return "group";
  if (fate.startsWith(LEFT_OUT)) return "drop";
  return type === "number" ? "number" : "category";
}

/** @param {Column[]} columns */
function runsOf(columns) {
  /** @type {Column[][]} */
  const runs = [];
  for (const column of columns) {
    const run = runs.at(-1);
    if (run?.[0].role === column.role) run.push(column);
    else runs.push([column]);
  }
  return runs.flatMap((run) => (run.length > LONG_RUN ? [run] : run.map((column) => [column])));
}

/** @param {Reading} reading @param {Column[]} run */
function line(reading, run) {
  const [first, isOne] = [run[0], run.length === 1];
  const name = isOne ? first.name : `${first.name} to ${run[run.length - 1].name}`;
  const roles = ROLES.filter(([role]) => isOne || !["label", "group"].includes(role));
  const assign = (/** @type {string} */ role) =>
    reading.assign(namesOf(run), /** @type {Role} */ (role));
  const showAll = () => {
    reading.showsEveryColumn = true;
    changed();
  };
  const gaps = run.reduce((total, column) => total + column.gaps, 0);
  return h(
    "tr",
    { key: first.name, "data-role": first.role },
    h("th", { scope: "row" }, h("bdi", null, name)),
    h(
      "td",
      null,
      reading.use.matches
        ? roles.find(([role]) => role === first.role)?.[1]
        : menu(`Use of ${name}`, first.role, roles, assign),
    ),
    h(
      "td.gaps",
      null,
      gaps > 0 && [gaps.toLocaleString("en"), h("span", null, gaps > 1 ? " gaps" : " gap")],
    ),
    isOne
      ? holdings(reading, first)
      : h(
          "td.holds",
          null,
          button(`Show the ${counted(run.length, "column")}`, showAll, { class: "link" }),
        ),
  );
}

/** Why it is left out, or what its nines are, or else its categories or its first cells.
 * @param {Reading} reading @param {Column} column */
function holdings(reading, { name, fate, gap_code, categories, cells }) {
  if (gap_code) {
    const { nines } = reading.choices;
    const keep = (/** @type {boolean} */ kept) =>
      reading.choose({ nines: kept ? [...nines, name] : nines.filter((one) => one !== name) });
    const title = `Keep ${String(gap_code).replace("-", "−")} as a number`;
    return h("td.holds.choice", null, checkbox(title, nines.includes(name), keep));
  }
  if (fate.startsWith(`${LEFT_OUT}: `) || fate.startsWith("the same")) {
    return h("td.holds.reason", null, capitalised(fate.replace(`${LEFT_OUT}: `, "")));
  }
  const shown = (categories?.slice(0, CATEGORIES_SHOWN) ?? cells.filter(Boolean)).join(" · ");
  const text = categories ? `${fate}: ${shown}` : shown;
  return h("td.holds", { title: text }, text);
}

/** @param {Column[]} columns */
const namesOf = (columns) => columns.map(({ name }) => name);

/** @param {Reading} reading @param {Column[]} columns */
function shortcuts(reading, columns) {
  const features = namesOf(columns.filter(({ role }) => role === "number" || role === "category"));
  const link = (/** @type {string} */ title, /** @type {() => void} */ run) =>
    button(title, run, { class: "link" });
  const keep = (/** @type {number} */ count) => () => reading.assign(features.slice(count), "drop");
  const most = limits.features;
  return h(
    "div.row.wrap",
    null,
    features.length > most && link(`Keep the first ${most.toLocaleString("en")}`, keep(most)),
    features.length > 0 && link("Leave all out", keep(0)),
    reading.choices.roles.size > 0 && link("Reset", () => reading.choose({ roles: new Map() })),
  );
}
