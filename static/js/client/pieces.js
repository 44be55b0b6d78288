// An answer that may take several requests. Each says in `resume` how far the work has got, and the
// next sends that back. It goes on unasked only while there is nothing to show.

import { same } from "../lib/values.js";
import { Channel } from "./channel.js";
import { call, sourcesIn } from "./transport.js";

/** @import {PostRequest} from "./requests.js" */
/** @typedef {{request: PostRequest, data: any, goal: "something" | "all" | "stop"}} Work */

/** @template {{resume: import("./answer-types.js").Resume | null}} Data @extends {Channel<Data>} */
export class PiecedChannel extends Channel {
  /** It outlasts a turn given to other requests, and a look at another tab. @type {Work | null} */
  #work = null;
  #isWanted = false;
  #part;
  #onChange;

  /** @param {string} part the answer's field that is wanted @param {() => void} onChange */
  constructor(part, onChange) {
    super(onChange);
    this.#part = part;
    this.#onChange = onChange;
  }

  /** How far it has got, if a piece has come and there are more.
   * @returns {import("./answer-types.js").Resume | null} */
  get progress() {
    return (this.#isWanted && this.#work?.data?.resume) || null;
  }

  /** Whether those are being asked for. */
  get isGoingOn() {
    return Boolean(this.#work && this.progress && this.pending && this.#goesOn(this.#work));
  }

  get isStopped() {
    return this.#work?.goal === "stop";
  }

  /** @type {Channel<Data>["want"]} @override */
  want(request, scene) {
    if (request && !same(request, this.#work?.request))
      this.#work = { request, data: null, goal: "something" };
    this.#isWanted = Boolean(request);
    super.want(request, scene);
  }

  /** @override */
  forgetCode() {
    super.forgetCode();
    if (this.#work && sourcesIn(this.#work.request).length) this.#work = null;
  }

  /** @param {Work["goal"]} goal */
  aimFor(goal) {
    if (!this.#work || !this.progress) return;
    this.#work.goal = goal;
    if (goal === "stop") this.abandon();
    else if (this.refusal) this.retry();
    else this.isDraft = true;
    this.#onChange();
  }

  /** @param {() => PostRequest} newest @param {AbortSignal} signal @override */
  async fetch(newest, signal) {
    const present = () => /** @type {Work} */ (newest() && this.#work);
    let work = present();
    const next = () => {
      work = present();
      const { request, data } = work;
      return data ? { ...request, body: { ...request.body, resume: data.resume } } : request;
    };
    while (this.#goesOn(work)) {
      const data = await call(next, signal);
      work.data = work.data ? this.#joined(work.data, data) : data;
      if (this.#goesOn(work)) this.#onChange();
    }
    return work.data;
  }

  /** Refits add up, and a short curve stays until the whole one has come.
   * @param {any} earlier @param {any} piece */
  #joined(earlier, piece) {
    if (earlier.refits) return { ...piece, refits: [...earlier.refits, ...piece.refits] };
    const isUnderWay = piece.resume && !piece[this.#part];
    return isUnderWay && earlier[this.#part] ? { ...earlier, resume: piece.resume } : piece;
  }

  /** @param {Work} work */
  #goesOn({ data, goal }) {
    if (!data) return true;
    return Boolean(data.resume) && goal !== "stop" && (goal === "all" || !data[this.#part]);
  }
}
