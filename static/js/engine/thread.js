// One worker that runs the engine, a request at a time.

/** @import {EngineFiles} from "./download.js" */
/** `Engine.reply` in app/boundary_lab/engine.py gives one of these.
 * @typedef {{answer?: any, refusal?: {field: string, cause: string}, stopped?: true}} Reply */
/** @typedef {{path: string, params: string[][], body: Uint8Array}} Message */

// Where WebAssembly is forbidden, Pyodide waits for ever and gives no error.
const START_DEADLINE_MS = 60_000;

export class Thread {
  isAlive = true;
  #worker = new Worker(new URL("worker/main.js", import.meta.url), { type: "module" });
  /** @type {{resolve: (text: string) => void, reject: (error: Error) => void} | undefined} */
  #waiting;
  #startMs = 0;
  /** The worker goes on for as long as this address works. */
  #permit = "";

  constructor() {
    this.#worker.onmessage = ({ data }) => {
      if (data.isFatal) this.end();
      if (data.error) this.#waiting?.reject(new Error(data.error));
      else this.#waiting?.resolve(data.text);
    };
    this.#worker.onerror = (event) => {
      // Or the page would take it for a fault of its own.
      event.preventDefault();
      this.#fail(event.message ?? "its script could not be loaded");
    };
  }

  /** @param {EngineFiles} files */
  async start(files) {
    const began = Date.now();
    const deadline = setTimeout(() => this.#fail("it took too long"), START_DEADLINE_MS);
    try {
      await this.#exchange(files);
      this.#startMs = Date.now() - began;
    } catch (error) {
      this.end();
      throw error;
    } finally {
      clearTimeout(deadline);
    }
  }

  /** Once `stop` aborts, the work ends at its next checkpoint. If that takes longer than a new
   * thread would, this one is ended.
   * @param {Message} message @param {AbortSignal} stop @returns {Promise<Reply>} */
  async run(message, stop) {
    /** @type {number | undefined} */
    let deadline;
    const giveUp = () => {
      this.end();
      this.#waiting?.resolve('{"stopped": true}');
    };
    const revoke = () => {
      URL.revokeObjectURL(this.#permit);
      deadline = setTimeout(giveUp, this.#startMs);
    };
    stop.addEventListener("abort", revoke);
    try {
      return JSON.parse(await this.#exchange(message));
    } finally {
      stop.removeEventListener("abort", revoke);
      clearTimeout(deadline);
    }
  }

  end() {
    this.isAlive = false;
    this.#worker.terminate();
  }

  /** @param {string} cause */
  #fail(cause) {
    this.end();
    this.#waiting?.reject(new Error(cause));
  }

  /** @param {object} message @returns {Promise<string>} */
  #exchange(message) {
    URL.revokeObjectURL(this.#permit);
    this.#permit = URL.createObjectURL(new Blob(["go on"], { type: "text/plain" }));
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#worker.postMessage({ ...message, permit: this.#permit });
    });
  }
}
