// Every call to the API goes through `call`, to whichever transport is in use.

import { same } from "../lib/values.js";
import { capitalised } from "../lib/words.js";
import { CODE } from "../scene/code.js";
import { sendShortened } from "./kept.js";

/** It has a body if it sends a scene or a file. One that `isLong` may take its time, since it
 * is slow wherever it runs or nothing on screen waits for it.
 * @typedef {{path: string, params?: string[][], body?: Record<string, any> | Blob,
 *   isLong?: boolean}} Request */
/** @typedef {"slow" | "busy" | "away" | "computing"} Delay */
/** The total is 0 unless it is being downloaded. @typedef {{bytes: number, total: number}} Progress */
/**
 * Resolves to the API's answer. Rejects with `Refused`, or in any way once `signal` has aborted.
 * @callback Send
 * @param {() => Request} request gives the newest one, so call it at the moment of sending
 * @param {AbortSignal} signal
 * @param {(delay: Delay) => void} report says why the answer is late
 * @returns {Promise<any>}
 */
/** `isLocal` marks the engine in this browser. @typedef {Send & {isLocal?: boolean}} Transport */

const SLOW_MS = 800;
// After this long with no call, a slow server is judged afresh.
const FORGET_MS = 2000;

/** The API will not answer this request. The message names the cause. */
export class Refused extends Error {
  /** Where in the request the fault is, if that is known. */
  field = "";
}

/** The request keeps failing, through no fault of its own. It may work later. */
export class Failed extends Refused {}

/** From the API's refusal. `hashes` and `missing` are for kept.js.
 * @param {{field: string, cause: string, hashes?: object, missing?: string[]}} refusal */
export function refusedFor({ field, cause, hashes, missing }) {
  // A field's path means nothing on the page, but for the name of the class in it.
  const name = /^truth\.(.+?)(?:\.components\[\d+\])?$/s.exec(field)?.[1];
  const words = name ? `for the true distribution of “${name}”, ${cause}` : cause;
  return Object.assign(new Refused(`${capitalised(words)}.`), { field, hashes, missing });
}

/** @type {Transport} */
let transport;
/** For every request that has a user's code in it. @type {Transport} */
let sandbox;
/** One for each call that is under way. @type {Set<AbortController>} */
const attempts = new Set();
/** Why each waiting call is late. @type {Map<AbortController, Delay>} */
const delays = new Map();
/** Whether the server was slow over the last call that should have been quick. */
let wasSlow = false;
let lastEndedAt = 0;
let onDelayChange = () => {};
/** How far the engine has got, while the page waits for it to start. @type {Progress | null} */
export let progress = null;

/** @param {Progress | null} next */
export function setProgress(next) {
  progress = next;
  onDelayChange();
}

export const isLocal = () => Boolean(transport.isLocal);

/** Calls that are under way begin again on the new transport. @param {Transport} next */
export function setTransport(next) {
  if (next === transport) return;
  transport = next;
  wasSlow = false;
  for (const attempt of attempts) attempt.abort();
}

/** @param {Transport} given */
export function setSandbox(given) {
  sandbox = given;
}

/** The pieces of a user's code in a request. @param {Request} request @returns {string[]} */
export function sourcesIn({ body }) {
  const { classifier, classifiers = [classifier] } = Object(body);
  return classifiers.flatMap((/** @type {any} */ one) => (one?.type === CODE ? [one.source] : []));
}

const isStillSlow = () => wasSlow && (attempts.size > 0 || Date.now() - lastEndedAt < FORGET_MS);

/** Why answers are late, if they are.
 * @param {boolean} [areMoreDue] a slow server then stays so between one call and the next */
export function delay(areMoreDue) {
  const reasons = progress ? [] : [...delays.values(), areMoreDue && isStillSlow() && "slow"];
  return /** @type {const} */ (["away", "busy", "slow", "computing"]).find((one) =>
    reasons.includes(one),
  );
}

/** @param {() => void} listener */
export function watchDelay(listener) {
  onDelayChange = listener;
}

/** Rejects with `Refused`, or when `signal` aborts.
 * @param {() => Request} request @param {AbortSignal} signal @returns {Promise<any>} */
export async function call(request, signal = new AbortController().signal) {
  signal.throwIfAborted();
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const report = (/** @type {Delay} */ reason) => {
    delays.set(attempt, reason);
    onDelayChange();
  };
  const first = request();
  const sources = sourcesIn(first);
  // A call that waits may come to be about other code, or none, and must then be routed afresh.
  const newest = () => {
    const next = request();
    if (same(sourcesIn(next), sources)) return next;
    attempt.abort();
    return first;
  };
  const slow = setTimeout(() => {
    if (first.isLong || delays.has(attempt)) return;
    report(sources.length || isLocal() ? "computing" : "slow");
  }, SLOW_MS);
  wasSlow = isStillSlow();
  attempts.add(attempt);
  signal.addEventListener("abort", abort);
  try {
    // The sandbox could give a false hash, which would then go to the API in place of the rows.
    const answer = await (sources.length
      ? sandbox(newest, attempt.signal, report)
      : sendShortened(transport, newest, attempt.signal, report));
    attempt.signal.throwIfAborted();
    if (!first.isLong) wasSlow = delays.get(attempt) === "slow";
    return answer;
  } catch (error) {
    if (signal.aborted || !attempt.signal.aborted) throw error;
    return call(request, signal);
  } finally {
    clearTimeout(slow);
    attempts.delete(attempt);
    lastEndedAt = Date.now();
    signal.removeEventListener("abort", abort);
    if (delays.delete(attempt)) onDelayChange();
  }
}
