// In a notebook, the page's files and answers come from the kernel, by way of notebook/host.js.

import { kernelPort } from "../lib/framed.js";
import { Failed, refusedFor } from "./transport.js";

/** @type {Map<number, (reply: ArrayBuffer) => void>} */
const waiting = new Map();
let count = 0;

if (kernelPort) kernelPort.onmessage = ({ data }) => waiting.get(data.id)?.(data.reply);

/** @param {{kind: "api" | "file" | "screen" | "picture", path?: string, params?: string[][],
 *   body?: object}} call @param {AbortSignal} [signal] @returns {Promise<ArrayBuffer>} */
export async function askKernel({ body: given, ...call }, signal) {
  const body =
    given instanceof Blob
      ? await given.arrayBuffer()
      : new TextEncoder().encode(JSON.stringify(given)).buffer;
  signal?.throwIfAborted();
  const id = count++;
  kernelPort?.postMessage({ id, ...call, body }, [body]);
  return new Promise((resolve, reject) => {
    waiting.set(id, resolve);
    signal?.addEventListener("abort", () => {
      if (waiting.has(id)) kernelPort?.postMessage({ id, kind: "cancel" });
      reject(signal.reason);
    });
  }).finally(() => waiting.delete(id));
}

/** @type {import("./transport.js").Send} */
async function send(request, signal) {
  const { path, params, body } = request();
  const reply = await askKernel({ kind: "api", path, params, body }, signal);
  const { answer, refusal, failure } = JSON.parse(new TextDecoder().decode(reply));
  if (failure) throw new Failed(`The kernel failed on this request: ${failure}.`);
  if (refusal) throw refusedFor(refusal);
  return answer;
}

export const kernelTransport = Object.assign(send, { isLocal: true });
