// Keeps one answer up to date. One request is in flight at a time and the newest goes next, so
// a late answer can never replace a newer one.

import { same } from "../lib/values.js";
import { changed } from "../state.js";
import { call, Refused } from "./api.js";

/** @import {Scene} from "../scene/format.js" */
/** @typedef {{path: string, body: Record<string, any>}} Question */
/** @typedef {{request: Question, scene: Scene}} Asked */
/** @template Data @typedef {{data: Data, asked: Asked}} Answer */

// A request that is out of date and has taken this long is not worth waiting for.
const ABANDON_MS = 2500;

/** @template Data */
export class Channel {
  /** The latest answer, which may be to an older scene. @type {Answer<Data> | null} */
  answer = null;
  /** Why the server would not answer. @type {string | null} */
  refusal = null;
  /** @type {Asked | null} */
  #wanted = null;
  /** @type {Asked | null} */
  #done = null;
  /** @type {{asked: Asked, since: number, controller: AbortController} | null} */
  #flight = null;

  get pending() {
    return this.#wanted !== this.#done;
  }

  /** @param {Question | null} request null if there is nothing to ask @param {Scene} scene */
  want(request, scene) {
    if (this.#wanted && same(request, this.#wanted.request)) {
      this.#wanted.scene = scene;
      return;
    }
    const old = this.#wanted?.scene;
    // What was said of other features would be drawn in the wrong place.
    if (!request || !same([old?.features, old?.axes], [scene.features, scene.axes])) {
      this.#abandon();
      this.answer = this.refusal = this.#done = null;
    } else if (this.#flight && Date.now() - this.#flight.since > ABANDON_MS) this.#abandon();
    this.#wanted = request && { request, scene };
  }

  async send() {
    if (!this.#wanted || !this.pending || this.#flight) return;
    const flight = { asked: this.#wanted, since: Date.now(), controller: new AbortController() };
    this.#flight = flight;
    const newest = () => {
      flight.asked = this.#wanted ?? flight.asked;
      flight.since = Date.now();
      return flight.asked.request;
    };
    try {
      const data = await call(newest, flight.controller.signal);
      [this.answer, this.refusal] = [{ data, asked: flight.asked }, null];
    } catch (error) {
      if (flight.controller.signal.aborted) return;
      if (!(error instanceof Refused)) throw error;
      [this.answer, this.refusal] = [null, error.message];
    }
    this.#done = flight.asked;
    this.#flight = null;
    changed();
  }

  #abandon() {
    this.#flight?.controller.abort();
    this.#flight = null;
  }
}
