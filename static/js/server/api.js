// Calls to the server, tried again for as long as it is busy or away.

import { changed } from "../state.js";

/** A POST if it has a body. @typedef {{path: string, body?: Record<string, any> | Blob}} Request */

export const API = "/api/v1/";
const SLOW_MS = 800;
const PATIENCE_MS = 45_000;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 4000;

/** The server will not answer this request. The message names the cause. */
export class Refused extends Error {}

/** Why each waiting call is late. @type {Map<symbol, "slow" | "busy" | "away">} */
const delays = new Map();
// When the server asks one call to wait, all of them do.
let notBefore = 0;

/** Why answers are late, if they are. */
export function delay() {
  const reasons = [...delays.values()];
  return /** @type {const} */ (["away", "busy", "slow"]).find((one) => reasons.includes(one));
}

/**
 * Rejects with `Refused`, or when `signal` aborts.
 * @param {() => Request} request asked anew for each try, so that a retry sends the newest scene
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export async function call(request, signal) {
  const id = Symbol();
  const report = (/** @type {"slow" | "busy" | "away"} */ reason) => {
    delays.set(id, reason);
    changed();
  };
  const slow = setTimeout(() => delays.has(id) || report("slow"), SLOW_MS);
  try {
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      if (notBefore > Date.now()) {
        report("busy");
        await sleep(notBefore - Date.now(), signal);
      }
      const outcome = await attempt(request(), signal);
      signal.throwIfAborted();
      if (outcome?.ok) return outcome.answer;
      if (outcome?.retrySeconds) {
        notBefore = Date.now() + 1000 * outcome.retrySeconds * (1 + Math.random() / 4);
      } else if (outcome) {
        throw new Refused(asSentence(String(outcome.answer.detail)));
      } else {
        report("away");
        await sleep(pause, signal);
      }
    }
  } finally {
    clearTimeout(slow);
    if (delays.delete(id)) changed();
  }
}

/** A refusal begins with the API's name for the field, which means nothing on the page.
 * @param {string} detail */
function asSentence(detail) {
  const cause = detail
    .replace(/(^|; )truth\.(.+?)(?:\.components\[\d+\])?: /g, "$1for “$2”, ")
    .replace(/^[a-z_.]+: /, "");
  return `${cause[0].toUpperCase()}${cause.slice(1)}.`;
}

/** Null if the app itself did not answer: a host that is waking it sends a page of its own.
 * @param {Request} request @param {AbortSignal} signal */
async function attempt({ path, body }, signal) {
  const isFile = body instanceof Blob;
  try {
    const response = await fetch(API + path, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: isFile ? body : JSON.stringify(body),
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    });
    const retrySeconds = Number(response.headers.get("Retry-After"));
    if (retrySeconds) return { retrySeconds };
    if (response.status === 500) return { answer: { detail: "the server failed on this scene" } };
    return { ok: response.ok, answer: await response.json() };
  } catch {
    return null;
  }
}

/** @param {number} ms @param {AbortSignal} signal */
function sleep(ms, signal) {
  const either = AbortSignal.any([signal, AbortSignal.timeout(Math.ceil(ms))]);
  return new Promise((resolve) => either.addEventListener("abort", resolve));
}
