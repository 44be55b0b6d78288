// Keeps one answer up to date. One request is in flight at a time and the newest goes next, so
// a late answer can never replace a newer one. A draft may stand in while the request keeps changing.

import { clamp, same } from "../lib/values.js";
import { classNames } from "../scene/format.js";
import { sameAxes } from "../scene/plane.js";
import { inSceneOrder } from "./class-order.js";
import { call, isLocal, Refused, sourcesIn } from "./transport.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {PostRequest} from "./requests.js" */
/** `replacedAt` is when the scene changed so as to need another request.
 * @typedef {{request: PostRequest, scene: Scene, replacedAt?: number}} Asked */
/** Gives a copy of an answer without what is hidden. @typedef {(data: any) => any} Mask */
/** @template Data @typedef {{data: Data, asked: Asked}} Answer */

// An answer is out of date for less than this in a drag with a quick server.
export const LATE_MS = 400;
const LEAST_PATIENCE_MS = 2500;
const SHORTEST_REST_MS = 150;
const LONGEST_REST_MS = 600;

/** @template Data */
export class Channel {
  /** The latest answer, which may be to an older scene. @type {Answer<Data> | null} */
  answer = null;
  /** The same with nothing hidden. @type {Answer<Data> | null} */
  #whole = null;
  /** @type {Mask | null} */
  #mask = null;
  /** Why the API would not answer. @type {Refused | null} */
  refusal = null;
  /** @type {Asked | null} */
  #wanted = null;
  /** @type {Asked | null} */
  #done = null;
  /** Whether the answer is only a draft, or a part. The exact one is then still pending. */
  isDraft = false;
  /** @type {{asked: Asked, since: number, controller: AbortController} | null} */
  #inFlight = null;
  /** How long a request that is out of date is worth waiting for. It grows to suit a slow server,
   * which would otherwise never get to answer someone who keeps editing. */
  #patienceMs = LEAST_PATIENCE_MS;

  /** The engine has no queue in which to lose a place, so it drops what is out of date once the
   * edits pause for this long. It grows where answers are slow, or a halting drag would get none. */
  #restMs = SHORTEST_REST_MS;
  /** @type {number | undefined} */
  #restTimer;

  #onChange;

  /** @param {() => void} onChange called when an answer or a refusal has come */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get pending() {
    return this.isBehind || this.isDraft;
  }

  /** Whether not even a draft has come for the newest request. */
  get isBehind() {
    return this.#wanted !== this.#done;
  }

  get isInFlight() {
    return this.#inFlight !== null;
  }

  /** The scene that `refusal` is about. */
  get refusedScene() {
    return this.refusal && this.#done?.scene;
  }

  /** Whether what the API last said has been out of date for long enough to notice. */
  get late() {
    return Date.now() - (this.#done?.replacedAt ?? Infinity) >= LATE_MS;
  }

  /** Whether it will turn `late` unless an answer comes. */
  get soonLate() {
    return this.#done !== null && this.isBehind && !this.late;
  }

  /** The answer unless it is late: for the canvas, where it would lie among the present points. */
  get recent() {
    return this.late ? null : this.answer;
  }

  /** @param {PostRequest | null} request null if there is nothing to ask @param {Scene} scene */
  want(request, scene) {
    const old = this.#wanted;
    // What was said of other features would be drawn in the wrong place.
    const comparable =
      old &&
      sameAxes(old.scene, scene) &&
      same([old.scene.features, old.scene.categories], [scene.features, scene.categories]);
    if (old && same([request, classNames(scene)], [old.request, classNames(old.scene)])) {
      old.scene = scene;
      return;
    }
    if (old) old.replacedAt = Date.now();
    if (!request || !comparable) {
      this.abandon();
      this.#deliver(null);
      this.refusal = this.#done = null;
      this.isDraft = false;
    } else if (this.#inFlight?.asked === this.#done) {
      // The next draft must not wait for the exact answer to the last one.
      this.abandon();
    } else if (this.#inFlight && Date.now() - this.#inFlight.since > this.#patienceMs) {
      this.abandon();
      this.#patienceMs *= 2;
    }
    this.#wanted = request && { request, scene };
    clearTimeout(this.#restTimer);
    if (this.#inFlight && (isLocal() || sourcesIn(this.#inFlight.asked.request).length))
      this.#restTimer = setTimeout(() => this.#catchUp(), this.#restMs);
  }

  /** It holds at once, for the answer that is there too. @param {Mask | null} mask */
  setMask(mask) {
    if (mask === this.#mask) return;
    this.#mask = mask;
    this.#deliver(this.#whole);
  }

  /** Have the same request sent again. */
  retry() {
    this.refusal = this.#done = null;
  }

  /** Drops what it has, if that is about a user's code. */
  forgetCode() {
    const asked = [this.#wanted, this.#done].find((one) => one && sourcesIn(one.request).length);
    if (asked) this.want(null, asked.scene);
  }

  /** @param {(request: PostRequest) => PostRequest | null} [draftOf] given while drafts will do */
  async send(draftOf) {
    if (!this.#wanted || !(draftOf ? this.isBehind : this.pending) || this.#inFlight) return;
    const flight = { asked: this.#wanted, since: Date.now(), controller: new AbortController() };
    this.#inFlight = flight;
    let isDraft = false;
    const newest = () => {
      flight.asked = this.#wanted ?? flight.asked;
      flight.since = Date.now();
      const draft = this.answer && draftOf?.(flight.asked.request);
      isDraft = Boolean(draft);
      return draft || flight.asked.request;
    };
    try {
      const data = inSceneOrder(
        await this.fetch(newest, flight.controller.signal),
        flight.asked.scene,
      );
      this.#deliver({ data, asked: flight.asked });
      this.refusal = null;
      const tookMs = Date.now() - flight.since;
      this.#patienceMs = Math.max(LEAST_PATIENCE_MS, 2 * tookMs);
      this.#restMs = clamp(tookMs, SHORTEST_REST_MS, LONGEST_REST_MS);
    } catch (error) {
      if (flight.controller.signal.aborted) return;
      if (!(error instanceof Refused)) throw error;
      this.#deliver(null);
      this.refusal = error;
    }
    this.#done = flight.asked;
    this.isDraft = isDraft && !this.refusal;
    this.#inFlight = null;
    this.#onChange();
  }

  /** @param {() => PostRequest} newest @param {AbortSignal} signal */
  fetch(newest, signal) {
    return call(newest, signal);
  }

  /** @param {Answer<Data> | null} whole */
  #deliver(whole) {
    this.#whole = whole;
    this.answer = whole && this.#mask ? { ...whole, data: this.#mask(whole.data) } : whole;
  }

  #catchUp() {
    if (!this.#inFlight || this.#inFlight.asked === this.#wanted) return;
    this.abandon();
    this.#restMs = Math.min(2 * this.#restMs, LONGEST_REST_MS);
    this.#onChange();
  }

  /** Gives up the request in flight. It stays wanted. */
  abandon() {
    this.#inFlight?.controller.abort();
    this.#inFlight = null;
  }
}
