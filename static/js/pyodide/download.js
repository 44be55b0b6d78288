// Fetches the engine's archives, and keeps them.

import { fetchCatalogue } from "../client/site-files.js";
import { sleep } from "../lib/sleep.js";
import { catalogue } from "../scene/catalogue.js";

/** @typedef {{file: string, bytes: number}} Archive */
/** `describe_engine` in app/boundary_lab/server/engine_files.py.
 * @typedef {{loader: string, module: string, python: Archive, packages: Archive, project: Archive,
 *   sandbox: string, limits: object}} Description */
/** The sandbox can fetch nothing, so it gets the scripts in place of their addresses.
 * @typedef {{loader: string | Blob, module: string | Blob, python: Blob, packages: Blob,
 *   project: Blob, sandbox: string, limits: object, isSandbox?: boolean}} EngineFiles */

const STALLED_MS = 60_000;
// Each report redraws the page.
const BYTES_BETWEEN_REPORTS = 250_000;
const BUILD_POLL_MS = 1000;

export const NOT_FETCHED = "Python could not be downloaded.";

/** The archives and scripts, by name, which changes with the content. @type {Map<string, Blob>} */
const archives = new Map();
/** Once the site has been deployed again, it has other files. @type {Description | undefined} */
let newer;

/** @param {string} file */
const addressOf = (file) => new URL(`engine/${file}`, document.baseURI).href;

/** @param {(bytes: number, total: number) => void} onProgress @returns {Promise<EngineFiles>} */
export async function fetchEngine(onProgress) {
  try {
    // Any copy will do, even from a host that says nothing about caching.
    return await fetchFiles(newer ?? catalogue.engine, "force-cache", onProgress);
  } catch {
    newer = (await fetchCatalogue({ cache: "no-store" })).engine ?? newer;
    return fetchFiles(newer ?? catalogue.engine, "reload", onProgress);
  }
}

/** Rejects with words for the user.
 * @param {() => void} onBuilding @param {(bytes: number, total: number) => void} onProgress
 * @returns {Promise<EngineFiles>} */
export async function fetchForSandbox(onBuilding, onProgress) {
  const notFetched = () => Promise.reject(new Error(NOT_FETCHED));
  // `scripts/run` builds it while the server is already answering.
  while (!catalogue.engine) {
    const build = await fetch(addressOf("build.json"))
      .then((response) => response.json())
      .catch(() => (newer ? { engine: newer } : notFetched()));
    if (build.failure) throw new Error(build.failure);
    newer = build.engine;
    if (newer) break;
    onBuilding();
    await sleep(BUILD_POLL_MS);
  }
  const files = await fetchEngine(onProgress).catch(notFetched);
  const scripts = [files.loader, files.module].map((address) => fetchScript(String(address)));
  const [loader, module] = await Promise.all(scripts).catch(notFetched);
  return { ...files, loader, module, isSandbox: true };
}

/** @param {string} address */
async function fetchScript(address) {
  const kept = archives.get(address);
  if (kept) return kept;
  const response = await fetch(address, { cache: "force-cache" });
  if (!response.ok) throw new Error(`${address} is missing`);
  const script = new Blob([await response.blob()], { type: "text/javascript" });
  archives.set(address, script);
  return script;
}

/** One at a time, which leaves room for the page's requests.
 * @param {Description} description @param {RequestCache} cache
 * @param {(bytes: number, total: number) => void} onProgress */
async function fetchFiles(description, cache, onProgress) {
  const wanted = [description.python, description.packages, description.project];
  const total = wanted.reduce((sum, { bytes }) => sum + bytes, 0);
  const blobs = [];
  let done = 0;
  for (const archive of wanted) {
    onProgress(done, total);
    const blob =
      archives.get(archive.file) ??
      (await fetchArchive(archive, cache, (bytes) => onProgress(done + bytes, total)));
    archives.set(archive.file, blob);
    blobs.push(blob);
    done += archive.bytes;
  }
  const [python, packages, project] = blobs;
  const { limits } = description;
  const [loader, module, sandbox] = [
    description.loader,
    description.module,
    description.sandbox,
  ].map(addressOf);
  return { loader, module, python, packages, project, sandbox, limits };
}

/** @param {Archive} archive @param {RequestCache} cache @param {(bytes: number) => void} onProgress */
async function fetchArchive({ file, bytes }, cache, onProgress) {
  const stall = new AbortController();
  const watch = () => setTimeout(() => stall.abort(), STALLED_MS);
  let timer = watch();
  try {
    const response = await fetch(addressOf(file), { cache, signal: stall.signal });
    const reader = /** @type {ReadableStream} */ (response.body).getReader();
    const pieces = [];
    let [received, reported] = [0, 0];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      clearTimeout(timer);
      timer = watch();
      pieces.push(piece.value);
      received += piece.value.length;
      if (received - reported < BYTES_BETWEEN_REPORTS) continue;
      reported = received;
      onProgress(received);
    }
    // A host may answer with a page of its own.
    if (!response.ok || received !== bytes) throw new Error(`${file} is missing or incomplete`);
    return new Blob(pieces);
  } finally {
    clearTimeout(timer);
  }
}
