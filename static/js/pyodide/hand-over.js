// Chooses who answers: the server for as long as it is quick, and then the engine. A static site
// has only the engine, and a server that shows a user's own model has none.

import { httpTransport } from "../client/http.js";
import { keepLessons } from "../client/site-files.js";
import { setProgress, setTransport } from "../client/transport.js";
import { catalogue } from "../scene/catalogue.js";
import { fetchEngine, NOT_FETCHED } from "./download.js";
import { LocalEngine } from "./local.js";
import { Thread } from "./thread.js";

/** @import {Transport} from "../client/transport.js" */

const WAITS_BEFORE_DOWNLOAD = 3;
// No request takes this long on a server that has a core to itself.
const OVERDUE_MS = 6000;
// After a failure. It doubles with each, so that an engine that cannot work costs little.
const FIRST_RETRY_MS = 5000;
const LONGEST_RETRY_MS = 80_000;
// The browser optimises WebAssembly as it runs, so the first few maps are slow.
const WARM_UP_MAPS = 4;
const CACHED_KEY = "boundary-lab-engine";

const NOT_STARTED = "Python could not start in this browser.";

/** @param {string} base the page's address */
export function connect(base) {
  if (catalogue.isStatic) useEngineAlone();
  else if (catalogue.engine) useServerFirst(base);
  else setTransport(httpTransport(base));
}

/** @param {typeof setProgress} show */
async function startThread(show) {
  try {
    show({ bytes: 0, total: 0 });
    const files = await fetchEngine((bytes, total) => show({ bytes, total })).catch(() => {
      throw new Error(NOT_FETCHED);
    });
    keepLessons();
    show({ bytes: 0, total: 0 });
    const thread = new Thread();
    await thread.start(files).catch(() => {
      throw new Error(NOT_STARTED);
    });
    return thread;
  } finally {
    show(null);
  }
}

function useEngineAlone() {
  const engine = new LocalEngine(() => startThread(setProgress));
  setTransport(engine.transport);
  engine.start();
}

/** @param {string} base */
function useServerFirst(base) {
  const server = withAlarm(httpTransport(base, watchWaits(addWaits)), handOver);
  const engine = new LocalEngine(() => startThread(() => {}), fallBack);
  let [waits, failures, retryAt] = [0, 0, 0];
  let isWanted = false;

  /** @param {number} more */
  function addWaits(more) {
    waits += more;
    if (waits >= WAITS_BEFORE_DOWNLOAD || isCached()) handOver();
  }

  async function handOver() {
    if (isWanted || Date.now() < retryAt) return;
    isWanted = true;
    try {
      await warmUp(engine.transport);
    } catch {
      return fallBack();
    }
    setTransport(engine.transport);
    noteCached();
  }

  function fallBack() {
    if (!isWanted) return;
    isWanted = false;
    retryAt = Date.now() + Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
    engine.close();
    setTransport(server);
  }

  setTransport(server);
}

/** Calls `alarm` whenever the server is busy, away or far too slow.
 * @param {Transport} transport @param {() => void} alarm @returns {Transport} */
const withAlarm = (transport, alarm) => async (request, signal, report) => {
  const overdue = setInterval(alarm, OVERDUE_MS);
  try {
    return await transport(request, signal, (delay) => {
      if (delay !== "slow") alarm();
      report(delay);
    });
  } finally {
    clearInterval(overdue);
  }
};

/** It also shows that the engine works. @param {Transport} transport */
async function warmUp(transport) {
  const { points, labels } = catalogue.opening;
  const request = () => ({ path: "regions", body: { points, labels, borders: true } });
  for (let map = 0; map < WARM_UP_MAPS; map++) {
    await transport(request, new AbortController().signal, () => {});
  }
}

/** Whether this browser has run this runtime before, and so probably need not download it. */
function isCached() {
  try {
    return localStorage.getItem(CACHED_KEY) === catalogue.engine.python.file;
  } catch {
    return false;
  }
}

function noteCached() {
  try {
    localStorage.setItem(CACHED_KEY, catalogue.engine.python.file);
  } catch {
    // Without storage, the next visit waits as long as this one did.
  }
}

// The engine takes about so many times the server's CPU time, so a large scene is no reason for it.
const ENGINE_SLOWDOWN = 2.5;
const NOTICEABLE_MS = 150;
// The requests of one edit are one wait.
const ONE_WAIT_MS = 1000;
const ANSWERS_KEPT = 30;

/** Measures how long the server keeps this visitor waiting, beyond what the engine would take.
 * A long wait counts once more for each of its seconds. The browser's own timings are used, since
 * they leave out the time for which the page itself was busy.
 * @param {(waits: number) => void} add
 * @returns {(address: string, cpuMs: number) => void} to be called at each of the API's answers */
function watchWaits(add) {
  /** @type {{address: string, cpuMs: number, at: number}[]} */
  let answers = [];
  let countedUntil = -Infinity;
  const observer = new PerformanceObserver((list) => {
    for (const { name, startTime, duration } of list.getEntries()) {
      const meanwhile = answers.filter(({ at }) => at > startTime);
      if (startTime < countedUntil || !meanwhile.some(({ address }) => address === name)) continue;
      const lostMs = meanwhile.reduce((ms, { cpuMs }) => ms - ENGINE_SLOWDOWN * cpuMs, duration);
      if (lostMs < NOTICEABLE_MS) continue;
      countedUntil = startTime + Math.max(duration, ONE_WAIT_MS);
      add(1 + Math.floor(lostMs / 1000));
    }
  });
  observer.observe({ type: "resource" });
  return (address, cpuMs) => {
    answers = [...answers.slice(-ANSWERS_KEPT), { address, cpuMs, at: performance.now() }];
  };
}
