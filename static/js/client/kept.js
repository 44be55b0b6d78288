// A long list of rows or labels is sent once. Later requests name it by the hash that the API gave
// it, with the edits since. An API that lacks it says so, and gets it again.

import { editsBetween } from "../lib/edits.js";
import { sleep } from "../lib/sleep.js";

/** @import {Request, Send} from "./transport.js" */
/**
 * A list that the API has been asked to keep.
 * @typedef {object} Kept
 * @property {unknown[]} entries
 * @property {WeakMap<unknown[], ReturnType<typeof editsBetween>>} edits that give other lists
 * @property {string} [hash]
 * @property {Set<Promise<unknown>>} carriers the calls that are sending it now
 * @property {number} arrivals how many of those have ended
 * @property {number} owed how many more calls are to send it
 * @property {{count: number, at: number}} misses in quick succession, and the time of the last
 */

// Fewer take about as long to send and to read as to compare.
const FEWEST_VALUES = 1000;
// Edits go with every request, and take time to find. A list that needs more is a new one.
const MOST_REPLACED = 64;
const MOST_CHANGE_IN_LENGTH = 500;
// The points and labels of a few scenes and of their test sets, for undo.
const MOST_KEPT = 16;
// Less than the minute after which the API forgets a list.
const QUICK_SUCCESSION_MS = 30_000;
const RETRY_MS = 500;
// As the API names them. A curved sheet has a table of its own.
const PATHS = [
  ...["points", "labels", "groups", "queries", "test.points", "test.labels"],
  ...["plane", "planes[0]", "trial.plane"].map((plane) => `${plane}.pinned`),
];

/** The last used comes first. @type {Kept[]} */
let known = [];

/** Answers as `send` would, with the long lists of the request named by their hashes.
 * @param {Send} send @param {Parameters<Send>} call */
export async function sendShortened(send, ...[request, signal, report]) {
  /** Those that the API lacked for this call. @type {Set<Kept>} */
  const missed = new Set();
  for (;;) {
    const awaited = longLists(request()).flatMap(({ kept }) =>
      !kept.hash || (missed.has(kept) && !kept.owed) ? [...kept.carriers] : [],
    );
    if (awaited.length) {
      await waitForAny(awaited, signal);
      missed.clear();
      continue;
    }
    const attempt = new Attempt();
    try {
      attempt.shorten(request());
      const reply = await send(() => attempt.shorten(request()), signal, report);
      if (!reply?.hashes) return reply;
      const { hashes, ...answer } = reply;
      attempt.learn(hashes);
      return answer;
    } catch (error) {
      const { hashes, missing } = Object(error);
      attempt.learn(hashes);
      if (!missing) throw error;
      for (const path of missing) missed.add(attempt.noteMiss(path));
    } finally {
      attempt.end();
    }
  }
}

/** One sending of a request. A transport may ask for that more than once, and sends the last. */
class Attempt {
  #resolve = () => {};
  /** @type {Promise<void>} */
  #ended = new Promise((resolve) => {
    this.#resolve = resolve;
  });
  /** @type {Set<Kept>} */
  #carried = new Set();
  /** By path. @type {Map<string, {kept: Kept, arrivals: number}>} */
  #sent = new Map();

  /** @param {Request} request @returns {Request} */
  shorten(request) {
    let body = /** @type {Record<string, any>} */ (request.body);
    for (const { path, kept, edits } of longLists(request)) {
      if ((!kept.hash || kept.owed) && !this.#carried.has(kept)) {
        this.#carried.add(kept);
        kept.carriers.add(this.#ended);
        kept.owed = Math.max(kept.owed - 1, 0);
      }
      this.#sent.set(path, { kept, arrivals: kept.arrivals });
      // It is the first list that goes again, so that every replica has it under one hash.
      const source = this.#carried.has(kept) ? { keep: kept.entries } : { hash: kept.hash };
      body = withValue(body, keysOf(path), { ...source, ...edits });
    }
    return body === request.body ? request : { ...request, body };
  }

  /** @param {Record<string, string>} hashes by path */
  learn(hashes = {}) {
    for (const [path, { kept }] of this.#sent) kept.hash = hashes[path] ?? kept.hash;
  }

  /** @param {string} path */
  noteMiss(path) {
    const { kept, arrivals } = /** @type {{kept: Kept, arrivals: number}} */ (this.#sent.get(path));
    // Another call may have seen to it.
    if (kept.carriers.size || kept.owed || kept.arrivals !== arrivals) return kept;
    // Replicas that take turns would pass each resend to the same one, so each miss costs one more.
    const isRepeat = Date.now() - kept.misses.at < QUICK_SUCCESSION_MS;
    kept.misses = { count: isRepeat ? kept.misses.count + 1 : 1, at: Date.now() };
    kept.owed = kept.misses.count;
    return kept;
  }

  end() {
    for (const kept of this.#carried) {
      kept.carriers.delete(this.#ended);
      kept.arrivals++;
    }
    this.#resolve();
  }
}

/** @param {Request} request */
function longLists({ body }) {
  return PATHS.flatMap((path) => {
    const list = keysOf(path).reduce((/** @type {any} */ holder, key) => holder?.[key], body);
    const isLong = list?.length * (widthOf(list) || 1) >= FEWEST_VALUES;
    return isLong ? [{ path, ...asEdits(list) }] : [];
  });
}

/** @param {string} path */
const keysOf = (path) => path.split(/\W+/);

/** 0 for labels. @param {unknown[]} [list] */
const widthOf = (list) => (Array.isArray(list?.[0]) ? list[0].length : 0);

/** To a list that is known, or else to itself, which then is. @param {unknown[]} list */
function asEdits(list) {
  // Or a short list of wide rows would pass for an edit of any other.
  const most = Math.min(MOST_REPLACED, Math.floor(list.length / 4));
  /** @type {Kept} */
  const kept = known.find(({ entries, edits, hash, carriers }) => {
    const isNear = Math.abs(entries.length - list.length) <= MOST_CHANGE_IN_LENGTH;
    if (!isNear || widthOf(entries) !== widthOf(list)) return false;
    if (!edits.has(list)) edits.set(list, editsBetween(entries, list, most));
    const own = edits.get(list);
    // One that the API never took may have a fault that the edits have mended.
    return own && (hash || carriers.size || !(own.remove || own.insert));
  }) ?? {
    entries: [...list],
    edits: new WeakMap([[list, {}]]),
    carriers: new Set(),
    arrivals: 0,
    owed: 0,
    misses: { count: 0, at: 0 },
  };
  known = [kept, ...known.filter((one) => one !== kept)].slice(0, MOST_KEPT);
  return { kept, edits: kept.edits.get(list) };
}

/** @param {Record<string, any>} holder @param {string[]} keys @param {unknown} value
 * @returns {Record<string, any>} */
const withValue = (holder, [key, ...rest], value) =>
  Object.assign(Array.isArray(holder) ? [] : {}, holder, {
    [key]: rest.length ? withValue(holder[key], rest, value) : value,
  });

/** Or for a moment, since the API has a list long before it answers the call that carries it.
 * @param {Promise<unknown>[]} carriers @param {AbortSignal} signal */
async function waitForAny(carriers, signal) {
  await Promise.race([sleep(RETRY_MS, signal), ...carriers]);
  signal.throwIfAborted();
}
