// The worker of the engine, and of the sandbox. Its first message starts it, and each later one is
// a request.

import { install, openEngine, openSandbox, unpack } from "./python.js";
import { avoidWasmGc } from "./wasm-gc.js";

/** @import {EngineFiles} from "../download.js" */

const MOST_MEMORY_BYTES = 768 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;
const EMPTY_MODULE = new TextEncoder().encode("\0asm\x01\0\0\0");

/** @type {ReturnType<typeof openEngine> | undefined} */
let reply;
/** False under a policy that forbids blobs, where every address would seem to be revoked. */
let seesPermits = false;

/** The sandbox can fetch nothing, so it is given the scripts themselves.
 * @param {string | Blob} script */
const load = (script) => import(script instanceof Blob ? URL.createObjectURL(script) : script);

/** @param {EngineFiles} files */
async function start({ loader, module, python, packages, project, limits, isSandbox }) {
  // Where a policy forbids WebAssembly, this fails at once, and Pyodide would only hang.
  await WebAssembly.compile(EMPTY_MODULE);
  avoidWasmGc();
  // Pyodide refuses a worker that has this, but Chromium starts no module in the sandbox.
  Object.assign(self, { importScripts: undefined });
  const libraries = Promise.all([packages, project].map(unpack));
  const [{ loadPyodide }, { default: createPyodideModule }, runtime] = await Promise.all([
    load(loader),
    load(module),
    unpack(python),
  ]);
  // Pyodide would fetch its files itself, and needs a host that knows WebAssembly's media type.
  self.fetch = async (address) =>
    new Response(runtime.get(String(address).replace(/.*\//, "")), {
      headers: { "Content-Type": "application/wasm" },
    });
  limitMemory();
  const pyodide = await loadPyodide({ indexURL: "file:///", createPyodideModule });
  runtime.clear();
  for (const files of await libraries) install(pyodide, files);
  return isSandbox
    ? openSandbox(pyodide, limits, (told) => postMessage({ told: JSON.parse(told) }))
    : openEngine(pyodide, limits);
}

/** A small workbook can ask for gigabytes, and a phone would then close the whole tab. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const wanted = this.buffer.byteLength + pages * PAGE_BYTES;
    if (wanted > MOST_MEMORY_BYTES) throw new RangeError("the engine has used all its memory");
    return grow.call(this, pages);
  };
}

/** A worker that is computing gets no messages, and without cross-origin isolation it shares no
 * memory. But it can see whether the page has revoked a blob's address. @param {string} address */
function isRevoked(address) {
  const probe = new XMLHttpRequest();
  probe.open("GET", address, false);
  try {
    probe.send();
    return probe.status !== 200;
  } catch {
    return true;
  }
}

self.onmessage = async ({ data }) => {
  try {
    const { path, params, body, permit } = data;
    if (reply) {
      postMessage({ text: reply(path, params, body, () => seesPermits && isRevoked(permit)) });
    } else {
      seesPermits = !isRevoked(permit);
      reply = await start(data);
      postMessage({ text: "" });
    }
  } catch (error) {
    console.error(error);
    // Python survives its own exceptions, and nothing else.
    postMessage({ error: String(error), isFatal: Object(error).name !== "PythonError" });
  }
};
