// The scenes that this browser keeps, in IndexedDB: a large table would not fit in localStorage.

/** @typedef {{id: string, savedAt: number, title: string, points: number, edited: boolean}} Entry */

export const MOST_KEPT = 50;

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Shelf {
  /** @param {IDBDatabase} database */
  constructor(database) {
    this.database = database;
  }

  static async open() {
    const opening = indexedDB.open("boundary-lab", 1);
    // Entries stand apart from their scenes, so that listing them reads no points.
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("entries", { keyPath: "id" });
      opening.result.createObjectStore("scenes");
    };
    return new Shelf(await result(opening));
  }

  /** Newest first. @returns {Promise<Entry[]>} */
  async entries() {
    const all = await result(this.database.transaction("entries").objectStore("entries").getAll());
    return all.sort((a, b) => b.savedAt - a.savedAt);
  }

  /** @param {string} id @returns {Promise<unknown>} */
  scene(id) {
    return result(this.database.transaction("scenes").objectStore("scenes").get(id));
  }

  /** @param {Entry} entry @param {unknown} scene */
  put(entry, scene) {
    return this.#write((entries, scenes) => [entries.put(entry), scenes.put(scene, entry.id)]);
  }

  /** Make room, first at the cost of scenes that were loaded and never edited. */
  async prune() {
    const [, ...older] = await this.entries();
    const surplus = older.sort((a, b) => Number(b.edited) - Number(a.edited)).slice(MOST_KEPT - 1);
    for (const { id } of surplus) await this.remove(id);
  }

  /** @param {string} id */
  remove(id) {
    return this.#write((entries, scenes) => [entries.delete(id), scenes.delete(id)]);
  }

  /** @param {(entries: IDBObjectStore, scenes: IDBObjectStore) => unknown} change */
  #write(change) {
    const transaction = this.database.transaction(["entries", "scenes"], "readwrite");
    change(transaction.objectStore("entries"), transaction.objectStore("scenes"));
    // Committed at once, it is written even if the tab is closing.
    transaction.commit();
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
