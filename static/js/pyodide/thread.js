// One worker that runs the engine, a request at a time.

/** @import {EngineFiles} from "./download.js" */
/** `Engine.reply` in app/boundary_lab/engine.py gives one of these.
 * @typedef {{answer?: any, refusal?: {field: string, cause: string}, stopped?: true}} Reply */
/** @typedef {{path: string, params: string[][], body: Uint8Array}} Message */
/** Starts a worker. `revoke` asks it to stop what it was last sent.
 * @typedef {(receive: (data: any) => void) =>
 *   {send: (message: object) => void, revoke: () => void, close: () => void}} Connect */

// If its WebAssembly fails to load, Pyodide waits for ever and gives no error. Nor is there one when
// a browser ends a worker. Work that is merely slow is refused in half of this time.
const DEADLINE_SECONDS = 60;

/** @type {Connect} */
function ownWorker(receive) {
  const worker = new Worker(new URL("worker/main.js", import.meta.url), { type: "module" });
  /** The worker goes on for as long as this address works. */
  let permit = "";
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = (event) => {
    // Or the page would take it for a fault of its own.
    event.preventDefault();
    receive({ error: event.message ?? "its script could not be loaded", isFatal: true });
  };
  return {
    send(message) {
      URL.revokeObjectURL(permit);
      permit = URL.createObjectURL(new Blob(["go on"], { type: "text/plain" }));
      worker.postMessage({ ...message, permit });
    },
    revoke: () => URL.revokeObjectURL(permit),
    close: () => worker.terminate(),
  };
}

export class Thread {
  isAlive = true;
  /** Called if it dies, at work or not. */
  onDeath = () => {};
  #link;
  #isReplaceable;
  /** @type {{resolve: (text: string) => void, reject: (error: Error) => void} | undefined} */
  #waiting;
  #startMs = 0;

  /** @param {Connect} connect */
  constructor(connect = ownWorker, { isReplaceable = true } = {}) {
    this.#link = connect((data) => this.receive(data));
    this.#isReplaceable = isReplaceable;
  }

  /** Whether a reply is due. */
  get isAwaited() {
    return Boolean(this.#waiting);
  }

  /** @param {any} data a message of the worker's */
  receive(data) {
    if (data.isFatal) this.fail(data.error);
    else if (data.error) this.#waiting?.reject(new Error(data.error));
    else this.#waiting?.resolve(data.text);
  }

  /** @param {EngineFiles} files */
  async start(files) {
    const began = Date.now();
    try {
      await this.#exchange(files);
      this.#startMs = Date.now() - began;
    } catch (error) {
      this.end();
      throw error;
    }
  }

  /** Once `stop` aborts, the work ends at its next checkpoint. If that takes longer than a new
   * thread would, this one is ended.
   * @param {Message} message @param {AbortSignal} stop @returns {Promise<Reply>} */
  async run(message, stop) {
    /** @type {number | undefined} */
    let deadline;
    const revoke = () => {
      this.#link.revoke();
      if (this.#isReplaceable) deadline = setTimeout(() => this.end(), this.#startMs);
    };
    stop.addEventListener("abort", revoke);
    try {
      return JSON.parse(await this.#exchange(message));
    } finally {
      stop.removeEventListener("abort", revoke);
      clearTimeout(deadline);
    }
  }

  /** Work that is under way counts as stopped. */
  end() {
    this.isAlive = false;
    this.#link.close();
    this.#waiting?.resolve('{"stopped": true}');
  }

  /** @param {string} cause */
  fail(cause) {
    this.#waiting?.reject(new Error(cause));
    this.end();
    this.onDeath();
  }

  /** @param {object} message @returns {Promise<string>} */
  #exchange(message) {
    // Counted in ticks, which leaves out the time for which a phone has frozen the tab.
    let seconds = DEADLINE_SECONDS;
    const ticks = setInterval(() => --seconds || this.fail("it does not answer"), 1000);
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#link.send(message);
    }).finally(() => {
      clearInterval(ticks);
      this.#waiting = undefined;
    });
  }
}
