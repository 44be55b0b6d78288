// Asks for formulas as MathML, many in one request, and keeps the answers.

import { sleep } from "../lib/sleep.js";
import { call, Failed, Refused } from "./transport.js";

/** @import {MathNode} from "../lib/plain-math.js" */
/** @typedef {{pieces: MathNode[] | null, problem: string | null}} Typeset */

// The API's limits for one request.
const MOST_FORMULAS = 1000;
const MOST_CHARACTERS = 50_000;
const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 60_000;

export class Formulas {
  /** @type {Map<string, Typeset>} */
  #known = new Map();
  /** @type {Set<string>} */
  #wanted = new Set();
  /** @type {Promise<void> | null} */
  #asking = null;
  #onAnswer;

  /** @param {() => void} onAnswer */
  constructor(onAnswer) {
    this.#onAnswer = onAnswer;
  }

  /** Undefined until the answer has come. It is asked for with all others that are wanted by then.
   * @param {string} latex */
  get(latex) {
    const known = this.#known.get(latex);
    if (known) return known;
    this.#wanted.add(latex);
    this.#asking ??= Promise.resolve().then(() => this.#askForAll());
  }

  /** Resolves once they are all known. @param {string[]} formulas */
  async fetch(formulas) {
    if (formulas.filter((latex) => !this.get(latex)).length) await this.#asking;
  }

  async #askForAll() {
    let pause = FIRST_PAUSE_MS;
    while (this.#wanted.size) {
      const formulas = this.#nextBatch();
      const answers = await typeset(formulas);
      if (answers) {
        formulas.forEach((latex, at) => {
          this.#known.set(latex, answers[at]);
          this.#wanted.delete(latex);
        });
        this.#onAnswer();
      } else {
        await sleep(pause);
        pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
      }
    }
    this.#asking = null;
  }

  #nextBatch() {
    let characters = 0;
    return [...this.#wanted].slice(0, MOST_FORMULAS).filter((latex, at) => {
      characters += latex.length;
      return !at || characters <= MOST_CHARACTERS;
    });
  }
}

/** Null if another try may help. @param {string[]} formulas @returns {Promise<Typeset[] | null>} */
async function typeset(formulas) {
  // Half of a surrogate pair would make the whole request invalid.
  const body = { formulas: formulas.map((latex) => latex.replace(/\p{Cs}/gu, "\ufffd")) };
  try {
    // Most are fetched ahead of their step, so a slow answer is no cause for a warning.
    return (await call(() => ({ path: "formulas", body, isLong: true }))).formulas;
  } catch (error) {
    if (error instanceof Failed) return null;
    if (!(error instanceof Refused)) throw error;
    return formulas.map(() => ({ pieces: null, problem: error.message }));
  }
}
