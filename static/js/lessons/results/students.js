// Tells whose each file is, so that a student who hands in twice counts once.

import { freeName } from "../../storage/database.js";
import { plainNumber } from "../marker/read-answers.js";

/** @import {Row} from "../marker/read-answers.js" */
/** @import {Asked, Script} from "./match-questions.js" */
/** Unless they typed a name, they go by their folder or their file.
 * @typedef {{name: string, isNamed: boolean, isNamesake: boolean, paths: string[],
 *   rows: Map<Asked, Row>}} Student */

// So many right answers at the same second are no coincidence.
const SAME_SECONDS = 2;
const COLLATOR = new Intl.Collator(undefined, { numeric: true });

/** Its seconds are 0 if they were dropped. Dates come back in too many forms to be compared.
 * @param {Row} row */
const clockOf = ({ time }) =>
  /\d:(\d\d)(?::(\d\d))?/
    .exec(time)
    ?.slice(1)
    .map((part) => Number(part ?? 0));

/** A record ends with its right answer, so one student's files have the same time for that.
 * @param {Row} a @param {Row} b @returns {"same" | "other" | "unknown"} */
function compareRows(a, b) {
  const [early, late] = [a, b].sort(byProgress);
  if (!early.attempts) return "unknown";
  const [first, second] = [a, b].map((row) =>
    plainNumber(row.first).replace(/^([A-H]): .*|^at .*/, "$1"),
  );
  if (first && second && first !== second) return "other";
  if (!early.isRight) return "unknown";
  if (early.attempts !== late.attempts) return "other";
  const [x, y] = [clockOf(a), clockOf(b)];
  if (!x || !y) return "unknown";
  if (x[0] !== y[0]) return "other";
  return !x[1] || !y[1] ? "unknown" : x[1] === y[1] ? "same" : "other";
}

/** How many records are surely the same, or −1 if any differ. @param {Script} a @param {Script} b */
function sharedRecords(a, b) {
  let count = 0;
  for (const [asked, row] of a.rows) {
    const other = b.rows.get(asked);
    const verdict = other && compareRows(row, other);
    if (verdict === "other") return -1;
    if (verdict === "same") count++;
  }
  return count;
}

/** @param {string} name */
const folded = (name) => name.toLowerCase();

/** @param {Script} a @param {Script} b */
function isOneStudent(a, b) {
  if (a.name && b.name && folded(a.name) !== folded(b.name)) return false;
  if (a.browser && a.browser === b.browser) return true;
  return sharedRecords(a, b) >= (a.name && b.name ? 0 : SAME_SECONDS);
}

/** From the outermost. @param {string} path */
const foldersOf = (path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/** Without its ending, and what Moodle adds. @param {string} path */
const labelOf = (path) =>
  path.replace(/^.*\//, "").replace(/_\d+_assignsubmission.*|\.[a-z]{3,4}$/i, "") || path;

/** A nameless file takes its name from a folder that holds one student's files.
 * @param {Script[]} scripts @returns {Script[]} */
function namedByFolder(scripts) {
  /** @type {Map<string, Script[]>} */
  const folders = new Map();
  for (const script of scripts) {
    for (const folder of foldersOf(script.path)) {
      if (!folders.get(folder)?.push(script)) folders.set(folder, [script]);
    }
  }
  /** @param {Script} a @param {Script} b */
  const areTwo = (a, b) =>
    Boolean(a.browser && b.browser && !isOneStudent(a, b)) ||
    Boolean(a.name && b.name && folded(a.name) !== folded(b.name)) ||
    sharedRecords(a, b) < 0;
  for (const [folder, own] of folders) {
    if (own.some((a, at) => own.slice(0, at).some((b) => areTwo(a, b)))) folders.delete(folder);
  }
  return scripts.map((script) => {
    const folder = foldersOf(script.path).find((one) => folders.has(one));
    if (script.name || !folder) return script;
    return {
      ...script,
      name: folders.get(folder)?.find(({ name }) => name)?.name ?? labelOf(folder),
    };
  });
}

/** @param {Row} a @param {Row} b */
const byProgress = (a, b) =>
  a.attempts - b.attempts ||
  Number(a.isRight) - Number(b.isRight) ||
  Number(a.isShown) - Number(b.isShown);

/** By name. Each has the furthest of their records of a question. @param {Script[]} scripts
 * @returns {Student[]} */
export function studentsOf(scripts) {
  const typed = new Set(scripts.map(({ name }) => name));
  /** @type {(Script & {paths: string[]})[]} */
  const joined = [];
  const named = namedByFolder(scripts).sort((a, b) => Number(!a.name) - Number(!b.name));
  for (const script of named) {
    const known = joined.find((one) => isOneStudent(one, script));
    if (!known) joined.push({ ...script, rows: new Map(script.rows), paths: [script.path] });
    else {
      known.paths.push(script.path);
      for (const [asked, row] of script.rows) {
        const old = known.rows.get(asked);
        if (!old || byProgress(old, row) < 0) known.rows.set(asked, row);
      }
    }
  }
  const taken = new Set();
  return joined
    .map(({ name, path, paths, rows }) => {
      const wanted = name || labelOf(path);
      const free = freeName(wanted, taken);
      taken.add(free);
      const isNamed = Boolean(name) && typed.has(name);
      return { name: free, isNamed, isNamesake: isNamed && free !== name, paths, rows };
    })
    .sort((a, b) => COLLATOR.compare(a.name, b.name));
}
