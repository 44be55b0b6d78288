// Finds the students' answers among files, folders and zips.

import { isWorkbook } from "../../lib/sheets.js";
import { Unreadable } from "../../lib/validators.js";
import { isZip, membersOf } from "../../lib/zip.js";
import { largestSceneBytes, parseScene } from "../../scene/read.js";
import { DamagedAnswers, LARGEST_FILE, NoAnswers, readAnswers } from "../marker/read-answers.js";

/** @import {Member} from "../../lib/zip.js" */
/** @import {Deck} from "../../scene/deck.js" */
/** @import {Answers} from "../marker/read-answers.js" */
/** @typedef {Answers & {path: string}} HandIn */
/** A file that is left out. If it `isDamaged`, it is one of answers.
 * @typedef {{path: string, cause: string, isDamaged: boolean}} Stray */
/** @typedef {{handIns: HandIn[], decks: Deck[], strays: Stray[]}} Gathered */

const MOST_FILES = 5000;
const MOST_BYTES = 200e6;
// A course site's zip may hold a student's own.
const DEEPEST_ZIP = 2;
const AT_ONCE = 32;
/** What a system puts beside people's files. */
const LITTER = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$|~\$|\.~lock\.)/i;
const NO_TABLE = /\.(pdf|docx?|pptx?|odt|rtf|png|jpe?g|gif|heic|svg|mp4|mov|py|ipynb|html?)$/i;

/** @param {Member} member */
export const isSceneFile = ({ path }) => /\.json$/i.test(path);

/** @param {File} file @returns {Member} */
export const memberOf = (file, path = file.webkitRelativePath || file.name) => ({
  ...{ path, size: file.size },
  read: async () => file,
});

/** The files in what was dropped, at any depth. @param {FileSystemEntry} entry @returns {Promise<Member[]>} */
export async function membersUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((...settle) =>
      /** @type {FileSystemFileEntry} */ (entry).file(...settle),
    );
    return [memberOf(file, entry.fullPath.slice(1))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const members = [];
  while (members.length <= MOST_FILES) {
    const entries = await new Promise((...settle) => reader.readEntries(...settle));
    if (!entries.length) break;
    members.push(...(await Promise.all(entries.map(membersUnder))).flat());
  }
  return members;
}

/** Rejects with `Unreadable` past a limit. @param {Member[]} members @returns {Promise<Gathered>} */
export async function gather(members) {
  /** @type {Gathered} */
  const found = { handIns: [], decks: [], strays: [] };
  const left = { files: MOST_FILES, bytes: MOST_BYTES };
  let level = members;
  for (let depth = 0; level.length; depth++) {
    const own = level.filter(({ path }) => !LITTER.test(path));
    left.files -= own.length;
    // A zip on the disk is not read whole.
    for (const one of own)
      if (isWanted(one, depth) && (depth || one.size <= LARGEST_FILE)) left.bytes -= one.size;
    if (left.files < 0 || left.bytes < 0) {
      throw new Unreadable(
        `there are more than ${MOST_FILES} files, or ${MOST_BYTES / 1e6} MB of tables and zips`,
      );
    }
    level = [];
    for (let at = 0; at < own.length; at += AT_ONCE) {
      const batch = own.slice(at, at + AT_ONCE);
      level = level.concat(...(await Promise.all(batch.map((one) => take(one, depth, found)))));
    }
  }
  return found;
}

/** @param {Member} member @param {number} depth in zips */
const isWanted = ({ path, size }, depth) =>
  !NO_TABLE.test(path) && (size <= LARGEST_FILE || !depth || /\.zip$/i.test(path));

/** Adds it to what is `found`, or gives the files in it.
 * @param {Member} member @param {number} depth @param {Gathered} found @returns {Promise<Member[]>} */
async function take(member, depth, found) {
  const { path } = member;
  try {
    if (!isWanted(member, depth)) throw new NoAnswers();
    const file = await member.read();
    if (isSceneFile(member) && file.size <= largestSceneBytes()) {
      const { deck } = parseScene(await file.text());
      if (!deck) throw new NoAnswers();
      found.decks.push(deck);
      return [];
    }
    const inside = depth < DEEPEST_ZIP && (await isZip(file)) && (await membersOf(file));
    if (inside && !isWorkbook(inside)) {
      return inside.map((one) => ({ ...one, path: `${path}/${one.path}` }));
    }
    const answers = await readAnswers(file);
    found.handIns.push({ ...answers, path });
  } catch (error) {
    if (!(error instanceof Unreadable || error instanceof DOMException)) throw error;
    const cause = error instanceof Unreadable ? error.message : "it cannot be read";
    found.strays.push({ path, cause, isDamaged: error instanceof DamagedAnswers });
  }
  return [];
}
