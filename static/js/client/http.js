// The transport to a server, which tries again for as long as that is busy or away. A call has no
// deadline: the server limits each request's work, and on a small host that can take a minute.

import { sleep } from "../lib/sleep.js";
import { Failed, refusedFor } from "./transport.js";

/** @import {Request, Transport} from "./transport.js" */

const MOST_FAILURES = 3;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 4000;

/** @param {string} base the page's address @param {Request} request */
export function addressOf(base, { path, params }) {
  const address = new URL(`api/v1/${path}`, base);
  address.search = String(new URLSearchParams(params));
  return address.href;
}

/** @typedef {(address: string, cpuMs: number) => void} OnAnswer */

/** @param {string} base the page's address @param {OnAnswer} [onAnswer] @returns {Transport} */
export function httpTransport(base, onAnswer) {
  // When the server asks one call to wait, all of them do, unless it has no room only for long work.
  let notBefore = 0;
  return async (request, signal, report) => {
    let failures = 0;
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      if (notBefore > Date.now()) {
        report("busy");
        await sleep(notBefore - Date.now(), signal);
      }
      const sent = request();
      const { status, answer, retrySeconds } = await attempt(base, sent, signal, onAnswer);
      if (status === 200 && answer) return answer;
      if (retrySeconds) {
        const waitMs = 1000 * retrySeconds * (1 + Math.random() / 4);
        if (sent.isLong) {
          report("busy");
          await sleep(waitMs, signal);
        } else notBefore = Date.now() + waitMs;
        continue;
      }
      if (status < 500 && answer?.cause) throw refusedFor(answer);
      const up = await isUp(base, signal);
      if (up && ++failures === MOST_FAILURES) throw new Failed(describeFailure(status));
      report(up ? "slow" : "away");
      await sleep(pause, signal);
    }
  };
}

/** @param {number} status */
function describeFailure(status) {
  if (status === 413) return "The request is too large for a proxy in front of the server.";
  if (status === 500) return "The server failed on this request.";
  return status > 200
    ? `A proxy in front of the server answered with error ${status}.`
    : "The connection broke before the server's answer arrived.";
}

/** @param {string} base @param {Request} request @param {AbortSignal} signal
 * @param {OnAnswer} [onAnswer] */
function attempt(base, request, signal, onAnswer) {
  const { body } = request;
  const isFile = body instanceof Blob;
  return exchange(
    addressOf(base, request),
    {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: isFile ? body : JSON.stringify(body),
      signal,
    },
    onAnswer,
  );
}

/** A host that is waking the server sends a page of its own.
 * @param {string} base @param {AbortSignal} signal */
async function isUp(base, signal) {
  const { answer } = await exchange(new URL("healthz", base).href, { cache: "no-store", signal });
  return answer?.status === "ok";
}

/** The status is 0 if there was no response, and the answer is missing if it was not JSON.
 * @param {string} address @param {RequestInit & {signal: AbortSignal}} options
 * @param {OnAnswer} [onAnswer]
 * @returns {Promise<{status: number, answer?: any, retrySeconds: number}>} */
async function exchange(address, options, onAnswer) {
  const response = await fetch(address, options).catch(() => undefined);
  const cpu = response?.headers.get("Server-Timing")?.match(/\bcpu;dur=([\d.]+)/);
  if (cpu) onAnswer?.(address, Number(cpu[1]));
  const answer = await response?.json().catch(() => undefined);
  options.signal.throwIfAborted();
  const retrySeconds = Number(response?.headers.get("Retry-After"));
  return { status: response?.status ?? 0, answer, retrySeconds };
}
