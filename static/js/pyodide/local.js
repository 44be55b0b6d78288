// The transport to the engine, which decides whose turn it is. The engine does one job at a time.
// A job that is in the way of another is stopped, and starts afresh later.

import { Failed, refusedFor } from "../client/transport.js";

/** @import {Message, Thread} from "./thread.js" */
/** @import {Request, Transport} from "../client/transport.js" */
/**
 * @typedef {object} Job
 * @property {() => Request} request
 * @property {string} path
 * @property {number} batch the same for jobs that were asked for together
 * @property {number} spentMs its longest run, if it has been stopped
 * @property {(answer: any) => void} resolve
 * @property {(error: unknown) => void} reject
 */

// Jobs that were asked for together, or are of one kind, such as the maps of four plots, let each
// other run for this long. Or else a drag would finish none but the quickest.
const TURN_MS = 1000;
// A stopped job gives the next one so many times as long, which bounds the work that is lost.
const TURN_GROWTH = 4;
// A stopped job waits for a pause, since in a drag it would only be stopped again.
const PAUSE_MS = 150;

const FAILURE = "Python failed on this request, perhaps for lack of memory.";

export class LocalEngine {
  /** All that are unanswered, oldest first. @type {Set<Job>} */
  #jobs = new Set();
  /** @type {{job: Job, since: number, stop: AbortController} | null} */
  #running = null;
  /** @type {Thread | undefined} */
  #thread;
  #isWorking = false;
  #batch = 0;
  #pauseAt = 0;
  /** @type {number | undefined} */
  #timer;
  #startThread;
  #onFailure;

  /** @param {() => Promise<Thread>} startThread rejects with words for the user
   * @param {() => void} [onFailure] called before the jobs that a failure concerns are rejected */
  constructor(startThread, onFailure = () => {}) {
    this.#startThread = startThread;
    this.#onFailure = onFailure;
  }

  /** @type {Transport} */
  transport = Object.assign(this.#ask.bind(this), { isLocal: true });

  /** @param {() => Request} request @param {AbortSignal} signal */
  async #ask(request, signal) {
    const { path } = request();
    let abort = () => {};
    try {
      return await new Promise((resolve, reject) => {
        const job = { request, path, batch: this.#batch, spentMs: 0, resolve, reject };
        abort = () => {
          this.#jobs.delete(job);
          if (this.#running?.job === job) this.#running.stop.abort();
          reject(signal.reason);
          this.#workSoon();
        };
        signal.addEventListener("abort", abort);
        this.#jobs.add(job);
        if (this.#running?.job.path !== path) this.#running?.stop.abort();
        this.#workSoon();
      });
    } finally {
      signal.removeEventListener("abort", abort);
    }
  }

  /** Without this, the thread starts for the first job. */
  start() {
    this.#work(true);
  }

  /** Ends the thread, which frees its memory. */
  close() {
    this.#thread?.end();
  }

  /** The same, and rejects all that is unanswered. @param {Error} error */
  end(error) {
    for (const job of this.#jobs) this.#settle(job, error);
    this.close();
  }

  get isStarted() {
    return Boolean(this.#thread);
  }

  /** New jobs go first: the kind that was last asked for, and of that kind the oldest. */
  #next() {
    const waiting = [...this.#jobs].filter((job) => job !== this.#running?.job);
    const [first] = waiting.toSorted((a, b) => a.spentMs - b.spentMs || b.batch - a.batch);
    return waiting.find(({ path, spentMs }) => path === first.path && spentMs === first.spentMs);
  }

  /** Once all that is asked for together has come. */
  #workSoon() {
    queueMicrotask(() => {
      this.#batch++;
      this.#work();
    });
  }

  async #work(isFirst = false) {
    if (this.#isWorking) return this.#endTurnInTime();
    this.#isWorking = true;
    if (isFirst) await this.#start();
    for (let job = this.#next(); job; job = this.#next()) {
      if (!this.#thread?.isAlive) await this.#start();
      else if (job.spentMs && Date.now() < this.#pauseAt) break;
      else await this.#run(job, this.#thread);
    }
    this.#isWorking = false;
    clearTimeout(this.#timer);
    if (this.#jobs.size) this.#timer = setTimeout(() => this.#work(), this.#pauseAt - Date.now());
  }

  async #start() {
    try {
      this.#thread = await this.#startThread();
      this.#thread.onDeath = this.#onFailure;
    } catch (error) {
      this.#fail([...this.#jobs], Object(error).message);
    }
  }

  /** @param {Job} job @param {Thread} thread */
  async #run(job, thread) {
    const running = { job, since: Date.now(), stop: new AbortController() };
    const message = await messageOf(job.request());
    if (!message) return this.#settle(job, new Failed("The file could not be read."));
    if (!this.#jobs.has(job)) return;
    this.#running = running;
    this.#endTurnInTime();
    const reply = await thread.run(message, running.stop.signal).catch(() => null);
    this.#running = null;
    clearTimeout(this.#timer);
    if (!job.spentMs) this.#pauseAt = Date.now() + PAUSE_MS;
    if (!reply) this.#fail([job], FAILURE);
    else if (reply.stopped) job.spentMs = Math.max(job.spentMs, Date.now() - running.since, 1);
    else this.#settle(job, reply.refusal && refusedFor(reply.refusal), reply.answer);
  }

  #endTurnInTime() {
    const [running, next] = [this.#running, this.#next()];
    clearTimeout(this.#timer);
    if (!running || !next) return;
    const turnMs = Math.max(TURN_MS, TURN_GROWTH * next.spentMs);
    this.#timer = setTimeout(() => running.stop.abort(), running.since + turnMs - Date.now());
  }

  /** @param {Job[]} jobs @param {string} message */
  #fail(jobs, message) {
    this.#onFailure();
    for (const job of jobs) this.#settle(job, new Failed(message));
  }

  /** @param {Job} job @param {Error | undefined} error @param {unknown} [answer] */
  #settle(job, error, answer) {
    this.#jobs.delete(job);
    if (error) job.reject(error);
    else job.resolve(answer);
  }
}

/** Null for a file that has been moved or changed since it was chosen.
 * @param {Request} request @returns {Promise<Message | null>} */
async function messageOf({ path, params = [], body }) {
  const content =
    body instanceof Blob
      ? await body.arrayBuffer().catch(() => null)
      : new TextEncoder().encode(JSON.stringify(body));
  return content && { path: decodeURIComponent(path), params, body: new Uint8Array(content) };
}
