// Runs a user's code, one piece at a time, and answers every request that names it.

import { Refused, setSandbox } from "../client/transport.js";

/** @typedef {{message: string, line: number | null}} Fault */
/**
 * @typedef {object} Run
 * @property {string | null} source the piece that was last run, even if it has been stopped
 * @property {"off" | "starting" | "busy" | "idle" | "stopped"} state
 * @property {{bytes: number, total: number} | null} download while Python is being fetched
 * @property {string} printed since it was run, up to a bound
 * @property {Fault | null} error
 */

const NO_ENGINE =
  "To run code here, start Boundary Lab with scripts/run where Node.js is installed.";

/** @type {Run} */
let now = { source: null, state: "off", download: null, printed: "", error: null };
let onChange = () => {};

export const codeRun = () => now;

/** @param {() => void} listener */
export function watchCode(listener) {
  onChange = listener;
}

/** @param {Partial<Run>} fields */
function update(fields) {
  now = { ...now, ...fields };
  onChange();
}

/** One line on how to get the engine, or null if there is one. @returns {string | null} */
export const whyNoEngine = () => NO_ENGINE;

/** Starts Python ahead of Run, for a user who has begun to type. It runs no code. */
export function prepareCode() {}

/** @param {string} source */
export function runCode(source) {
  update({ source, state: "stopped", printed: "", error: { message: NO_ENGINE, line: null } });
}

export function stopCode() {
  update({ state: "stopped" });
}

/** Runs `source`, unless it is running, and gives the report of `check`. Rejects with `Refused`.
 * @param {string} source @param {object} _like @returns {Promise<any>} */
export async function checkCode(source, _like) {
  runCode(source);
  throw new Refused(NO_ENGINE);
}

setSandbox(() => Promise.reject(new Refused("Press Run to run this code.")));
