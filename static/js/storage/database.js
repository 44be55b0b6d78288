// The entries of Recent and their scenes, in IndexedDB: a large table would not fit in localStorage.

import { same } from "../lib/values.js";
import { VERSION } from "../scene/format.js";
import { readScene } from "../scene/read.js";
import { stored } from "../scene/write.js";

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} savedAt
 * @property {string} title
 * @property {number} points
 * @property {number} [scenes] of a deck
 * @property {boolean} edited
 * @property {boolean} ownPoints
 * @property {boolean} [isShared]
 */
/** A name that the page gave has the `title` that it was made from; the user's own has none.
 * @typedef {{id: string, name: string, title?: string}} Name */

const MOST_UNEDITED = 10;

// A name is a record of its own, so that a save from another tab cannot undo a renaming. It is in
// the store of scenes.
const nameKey = (/** @type {string} */ id) => ["name", id];
const allNames = () => IDBKeyRange.bound(["name"], ["name", []]);

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

async function connect() {
  const opening = indexedDB.open("boundary-lab", 1);
  // Entries stand apart from their scenes, so that listing them reads no points.
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("entries", { keyPath: "id" });
    opening.result.createObjectStore("scenes");
  };
  const database = await result(opening);
  // Clearing the site's data ends the connection. The next use opens another.
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = null;
  };
  return database;
}

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  try {
    connection ??= connect();
    return (await connection).transaction(["entries", "scenes"], mode);
  } catch (error) {
    // The fault may pass, so the next use connects anew.
    connection = null;
    throw error;
  }
}

/** Rejects if the browser's storage is blocked or full.
 * @template Result @param {IDBTransactionMode} mode
 * @param {(entries: IDBObjectStore, scenes: IDBObjectStore) => Result} use
 * @returns {Promise<Awaited<Result>>} */
async function transact(mode, use) {
  const transaction = await begin(mode);
  const complete = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const used = async () =>
    use(transaction.objectStore("entries"), transaction.objectStore("scenes"));
  const [outcome] = await Promise.all([used(), complete]);
  return outcome;
}

/** For a change that can be left undone, and gives `undefined` if it is. It reads before it writes,
 * so it goes only as fast as the page. A save that waited behind it would be lost with the page, so
 * it is given up when the page is left.
 * @template Result @param {(entries: IDBObjectStore, scenes: IDBObjectStore) => Result} use */
function tidy(use) {
  const ended = new AbortController();
  return transact("readwrite", (entries, scenes) => {
    function giveUp() {
      try {
        entries.transaction.abort();
      } catch {
        // It is ending already.
      }
    }
    for (const type of ["beforeunload", "pagehide"]) {
      addEventListener(type, giveUp, { signal: ended.signal });
    }
    return use(entries, scenes);
  })
    .catch(() => undefined)
    .finally(() => ended.abort());
}

/** Newest first. An entry that does not say whose its points are may hold an imported table.
 * @param {IDBObjectStore} entries @returns {Promise<Entry[]>} */
const listed = async (entries) =>
  (await result(entries.getAll()))
    .map((entry) => ({ ownPoints: true, ...entry }))
    .sort((a, b) => b.savedAt - a.savedAt);

export const readEntries = () => transact("readonly", listed);

/** @param {string} id @returns {Promise<unknown>} */
export const readStored = (id) => transact("readonly", (_, scenes) => result(scenes.get(id)));

/** @returns {Promise<Name[]>} */
export const readNames = () =>
  transact("readonly", (_, scenes) => result(scenes.getAll(allNames())));

/** @param {Name[]} names */
export const writeNames = (names) =>
  transact("readwrite", (_, scenes) => names.map((one) => scenes.put(one, nameKey(one.id))));

/** @param {string} id */
export const removeName = (id) => transact("readwrite", (_, scenes) => scenes.delete(nameKey(id)));

/** @param {Entry} entry @param {unknown} scene */
export const writeEntry = (entry, scene) =>
  transact("readwrite", (entries, scenes) => {
    entries.put(entry);
    scenes.put(scene, entry.id);
    // Committed at once, it is written even if the tab is closing.
    entries.transaction.commit();
  });

/** Make an entry the newest. @param {string} id */
export const touchEntry = (id) =>
  tidy(async (entries) => {
    const entry = await result(entries.get(id));
    if (entry) entries.put({ ...entry, savedAt: Date.now() });
  });

/** @param {IDBObjectStore} entries @param {IDBObjectStore} scenes @param {string} id */
function remove(entries, scenes, id) {
  entries.delete(id);
  scenes.delete(id);
  scenes.delete(nameKey(id));
}

/** @param {string} id */
export const removeEntry = (id) =>
  transact("readwrite", (entries, scenes) => remove(entries, scenes, id));

/** @param {IDBObjectStore} scenes @param {string} id @returns {Promise<string | null>} */
async function givenName(scenes, id) {
  const record = await result(scenes.get(nameKey(id)));
  return record && record.title === undefined ? record.name : null;
}

/** The name that the user gave an entry, if any. @param {string} id */
export const readGivenName = (id) => transact("readonly", (_, scenes) => givenName(scenes, id));

/** Remove the entry that was `left`, and the oldest, of those that were neither edited nor named.
 * @param {string | null} left */
export const removeUnedited = (left) =>
  tidy(async (entries, scenes) => {
    const unedited = (await listed(entries)).filter((entry) => !entry.edited && !entry.ownPoints);
    for (const [age, { id }] of unedited.entries()) {
      const goes = id === left || age >= MOST_UNEDITED;
      if (goes && !(await givenName(scenes, id))) remove(entries, scenes, id);
    }
  });

/** A deck in whatever way it was played, or a scene in whatever view, in the present format.
 * @param {any} kept */
function contentOf(kept) {
  try {
    const scene = kept.version === VERSION ? kept : stored(readScene(kept));
    return scene.deck ? [scene.deck.id, scene.deck.scenes] : { ...scene, view: null, camera: null };
  } catch {
    return kept;
  }
}

/** The other entries with the same content, of those that are `isWanted`.
 * @param {IDBObjectStore} entries @param {IDBObjectStore} scenes @param {string} id
 * @param {(other: Entry) => boolean} isWanted */
async function* copiesOf(entries, scenes, id, isWanted) {
  const all = await listed(entries);
  const own = all.find((entry) => entry.id === id);
  const content = async (/** @type {Entry} */ entry) =>
    contentOf(await result(scenes.get(entry.id)));
  let ownContent;
  for (const other of all) {
    if (!own || other === own || !isWanted(other)) continue;
    // The first release gave known distributions no title.
    if (other.title && other.title !== own.title) continue;
    if (!own.scenes && other.points !== own.points) continue;
    ownContent ??= await content(own);
    if (same(ownContent, await content(other))) yield other;
  }
}

/** Whether it stays until the user deletes it. @param {Entry} entry */
const isLasting = ({ edited, ownPoints, isShared }) => edited || (ownPoints && !isShared);

/** Remove an entry whose content a lasting one keeps too.
 * @param {string} id @returns {Promise<string | undefined>} the id of that other entry */
export const removeIfCopy = (id) =>
  tidy(async (entries, scenes) => {
    if (await givenName(scenes, id)) return;
    for await (const other of copiesOf(entries, scenes, id, isLasting)) {
      remove(entries, scenes, id);
      return other.id;
    }
  });

/** Remove the entries from earlier visits to this entry's deck. @param {string} id */
export const removeEarlierVisits = (id) =>
  tidy(async (entries, scenes) => {
    for await (const other of copiesOf(entries, scenes, id, ({ edited }) => !edited)) {
      if (!(await givenName(scenes, other.id))) remove(entries, scenes, other.id);
    }
  });

/** @typedef {Entry & {name: string}} NamedEntry */

/** Newest first. No two names are alike, and an entry keeps its name while its title stays.
 * @returns {Promise<NamedEntry[]>} */
export async function namedEntries() {
  const [entries, known] = await Promise.all([readEntries(), readNames()]);
  const titles = new Map(entries.map(({ id, title }) => [id, title]));
  const valid = known.filter(({ id, title }) => title === undefined || title === titles.get(id));
  const names = new Map(valid.map(({ id, name }) => [id, name]));
  const fresh = entries
    .filter(({ id }) => !names.has(id))
    .reverse()
    .map(({ id, title }) => {
      const name = freeName(title || "Drawn by you", new Set(names.values()));
      names.set(id, name);
      return { id, name, title };
    });
  // The list must also open when the storage is full, so that entries can be deleted.
  await writeNames(fresh).catch(() => {});
  return entries.map((entry) => ({ ...entry, name: names.get(entry.id) ?? "" }));
}

/** @param {string} wanted @param {Set<string>} taken */
export function freeName(wanted, taken) {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} (${number})`;
  return name;
}
