// Runs a user's code, and answers every request that names it. One piece runs at a time, in a
// Python of its own, and only once `runCode` has been given that very text.

import { Refused, setSandbox, sourcesIn } from "../client/transport.js";
import { catalogue } from "../scene/catalogue.js";
import { fetchForSandbox } from "./download.js";
import { LocalEngine } from "./local.js";
import { describeFault, Sandbox, vet } from "./sandbox.js";

/** @import {Progress, Request} from "../client/transport.js" */
/** @import {Fault} from "./sandbox.js" */
/**
 * @typedef {object} Run
 * @property {string | null} source the piece that was last run, even if it has been stopped
 * @property {"off" | "starting" | "busy" | "idle" | "stopped"} state
 * @property {Progress | null} download while Python is being fetched
 * @property {boolean} isBuilding whether it waits for `scripts/run` to build the engine
 * @property {string} printed since it was run, up to a bound
 * @property {Fault | null} error
 */

const NO_ENGINE = "To run code, start Boundary Lab with scripts/run where Node.js is installed.";
const NOT_STARTED = "Python could not start. This browser or this site may forbid its sandbox";
const NOT_RUN = "Press Run to run this code.";
const NOT_SHOWN = "Stopped, since the page could not show an answer";
// Shorter work does not count as busy, or a drag would make the state flicker.
const BUSY_MS = 300;
const PRINTING_MS = 100;

/** @type {Run} */
let now = {
  source: null,
  state: "off",
  download: null,
  isBuilding: false,
  printed: "",
  error: null,
};
/** @type {{engine: LocalEngine, sandbox?: Sandbox, calls: number} | null} */
let running = null;
/** One that has run no code. @type {Promise<Sandbox> | null} */
let spare = null;
let hasAnswered = false;
/** @type {Record<string, number | undefined>} */
const timers = {};
let onChange = () => {};
let forgetAnswers = () => {};

export const codeRun = () => now;

/** @param {() => void} listener @param {() => void} forget drops all that code has answered */
export function watchCode(listener, forget) {
  [onChange, forgetAnswers] = [listener, forget];
}

/** @param {Partial<Run>} fields */
function update(fields) {
  now = { ...now, ...fields };
  onChange();
}

/** One line on how to get the engine, or null if there is one. */
export const whyNoEngine = () => (catalogue.engine || catalogue.buildsEngine ? null : NO_ENGINE);

/** Starts Python ahead of Run, for a user who has begun to type. It runs no code. */
export function prepareCode() {
  if (spare || whyNoEngine()) return;
  spare = startSandbox();
  spare.catch(() => {});
}

/** Rejects with words for the user. */
async function startSandbox() {
  const files = await fetchForSandbox(
    () => update({ isBuilding: true }),
    (bytes, total) => update({ isBuilding: false, download: { bytes, total } }),
  ).finally(() => update({ isBuilding: false, download: null }));
  const sandbox = new Sandbox(files.sandbox);
  await sandbox.start(files).catch(() => {
    throw new Error(NOT_STARTED);
  });
  return sandbox;
}

/** Ends whatever ran before, even if that was the same text. @param {string} source */
export function runCode(source) {
  end(NOT_RUN);
  forgetAnswers();
  update({ source, state: "starting", printed: "", error: null });
  const noEngine = whyNoEngine();
  if (noEngine) return halt({ message: noEngine, line: null });
  /** @type {NonNullable<typeof running>} */
  const own = {
    engine: new LocalEngine(
      () => load(source, own),
      () => own === running && halt(own.sandbox?.causeOfDeath),
    ),
    calls: 0,
  };
  running = own;
  own.engine.start();
}

/** @param {string} source @param {NonNullable<typeof running>} own */
async function load(source, own) {
  try {
    const sandbox = await takeSandbox(own);
    own.sandbox = sandbox;
    sandbox.onPrint = print;
    sandbox.onFault = (error) => (error || now.error) && update({ error });
    update({ state: "busy" });
    const body = new TextEncoder().encode(JSON.stringify({ source }));
    const reply = await sandbox
      .run({ path: "run", params: [], body }, new AbortController().signal)
      .catch(() => null);
    if (own !== running) throw new Error(NOT_RUN);
    if (reply?.answer) update({ state: "idle" });
    else halt(now.error ?? sandbox.causeOfDeath);
    noteWork();
    return sandbox;
  } catch (error) {
    if (own === running) halt({ message: Object(error).message, line: null });
    throw error;
  }
}

/** It stays the spare until it has started, so that a second Run need not wait for another.
 * @param {typeof running} own */
async function takeSandbox(own) {
  // It may have failed, or died since.
  const ready = await spare?.catch(() => null);
  if (own === running && !ready?.isAlive) spare = startSandbox();
  const sandbox = await spare;
  if (own !== running || !sandbox) throw new Error(NOT_RUN);
  spare = null;
  return sandbox;
}

/** @param {string} text */
function print(text) {
  now = { ...now, printed: now.printed + text };
  timers.printing ??= setTimeout(() => {
    timers.printing = undefined;
    onChange();
  }, PRINTING_MS);
}

/** @param {string} cause for the calls that are waiting */
function end(cause) {
  const ended = running;
  running = null;
  ended?.engine.end(new Refused(cause));
  ended?.sandbox?.end();
}

/** @param {Fault | null} error */
function halt(error = now.error) {
  end(error ? `${describeFault(error)}.` : "The code was stopped.");
  update({ state: "stopped", error });
}

export function stopCode() {
  if (running) halt();
}

/** For when the page has failed, which an answer that the code forged may have caused. */
export function distrustCode() {
  if (!hasAnswered) return;
  hasAnswered = false;
  forgetAnswers();
  halt({ message: NOT_SHOWN, line: null });
}

/** Runs `source`, unless it is running, and gives the report of `check`. Rejects with `Refused`.
 * @param {string} source @param {object} like @returns {Promise<any>} */
export function checkCode(source, like) {
  if (!running || source !== now.source) runCode(source);
  return ask(() => ({ path: "check", body: { like } }), new AbortController().signal);
}

/** @param {() => Request} request @param {AbortSignal} signal */
async function ask(request, signal) {
  const own = running;
  let sent = request();
  const newest = () => {
    sent = request();
    return sent;
  };
  if (sourcesIn(sent).some((source) => source !== now.source)) throw new Refused(NOT_RUN);
  if (!own) throw new Refused(now.error ? `${describeFault(now.error)}.` : NOT_RUN);
  own.calls++;
  noteWork();
  try {
    const answer = await own.engine.transport(newest, signal, () => {});
    hasAnswered = true;
    vet(sent, answer);
    return answer;
  } catch (error) {
    if (error instanceof Refused || signal.aborted) throw error;
    distrustCode();
    throw new Refused(`${NOT_SHOWN}.`);
  } finally {
    own.calls--;
    clearTimeout(timers.busy);
    timers.busy = undefined;
    noteWork();
  }
}

function noteWork() {
  if (now.state === "busy" && running?.engine.isStarted && !running.calls)
    update({ state: "idle" });
  if (now.state !== "idle" || !running?.calls) return;
  timers.busy ??= setTimeout(() => now.state === "idle" && update({ state: "busy" }), BUSY_MS);
}

setSandbox(ask);
