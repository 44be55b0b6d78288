// A thread for a user's code, in a frame that has no origin and may reach no network. The code has
// the run of that worker, so whatever comes from it may be forged.

import { flag, integer, list, nullable, number, oneOf, record, text } from "../lib/validators.js";
import { limits } from "../scene/catalogue.js";
import { CODE } from "../scene/code.js";
import { planeValidator } from "../scene/read-plane.js";
import { Thread } from "./thread.js";

/** @import {Request} from "../client/transport.js" */
/** @import {Connect, Message, Reply} from "./thread.js" */
/** @typedef {{message: string, line: number | null}} Fault */

// app/boundary_lab/sandbox/ keeps within these.
const MOST_PRINTED = 10_100;
const LONGEST_MESSAGE = 600;
const LONGEST_REPLY = 32_000_000;
const GREETING_MS = 10_000;
const BROKEN = "Python ended, perhaps for lack of memory";

export class Sandbox extends Thread {
  onPrint = (/** @type {string} */ _text) => {};
  /** For an exception, or a wrong return value. Null once a map has been drawn again. */
  onFault = (/** @type {Fault | null} */ _fault) => {};
  /** Why it died, if it has. @type {Fault} */
  causeOfDeath = { message: BROKEN, line: null };
  #room = MOST_PRINTED;

  /** @param {string} address of the frame's page */
  constructor(address) {
    // To replace it would be to run the code again.
    super(inFrame(address), { isReplaceable: false });
  }

  /** @param {any} data @override */
  receive(data) {
    if (typeof data?.text === "string" && data.text.length < LONGEST_REPLY && this.isAwaited)
      return super.receive({ text: data.text });
    const told = data?.told;
    if (typeof told?.printed === "string" && told.printed && told.printed.length <= this.#room) {
      this.#room -= told.printed.length;
      return this.onPrint(told.printed);
    }
    if (told?.endless) this.causeOfDeath = faultOf(told.endless, told.line);
    this.fail(BROKEN);
  }

  /** @param {Message} message @param {AbortSignal} stop @returns {Promise<Reply>} @override */
  async run(message, stop) {
    const { answer, refusal, stopped } = await super.run(message, stop);
    if (stopped && (stop.aborted || !this.isAlive)) return { stopped };
    if (refusal) return { refusal: { field: "classifier", cause: this.#causeOf(refusal) } };
    if (!answer || typeof answer !== "object") throw new Error(BROKEN);
    if (answer.view && answer.ranges) this.onFault(null);
    // The type chooses the view that reads the answer.
    if (answer.classifier) answer.classifier = { ...answer.classifier, type: CODE };
    return { answer };
  }

  /** @param {{field: unknown, cause: unknown, line?: unknown}} refusal */
  #causeOf({ field, cause, line }) {
    const fault = faultOf(cause, line);
    if (field === "classifier.source") this.onFault(fault);
    return describeFault(fault);
  }
}

/** @param {unknown} message @param {unknown} line @returns {Fault} */
const faultOf = (message, line) => ({
  message: typeof message === "string" ? message.slice(0, LONGEST_MESSAGE) : BROKEN,
  line: Number.isInteger(line) && Number(line) > 0 ? Number(line) : null,
});

/** With no full stop. @param {Fault} fault */
export const describeFault = ({ message, line }) =>
  (line ? `Line ${line}: ${message}` : message).replace(/\.$/, "");

/** worker/frame.js is the other end. @param {string} address @returns {Connect} */
const inFrame = (address) => (receive) => {
  const { port1: port, port2: theirs } = new MessageChannel();
  const frame = Object.assign(document.createElement("iframe"), { src: address, hidden: true });
  frame.sandbox.add("allow-scripts");
  /** @type {number | undefined} */
  let deadline;
  frame.onload = () => {
    frame.onload = null;
    frame.contentWindow?.postMessage(null, "*", [theirs]);
    // A frame that a host's policy has blocked loads like any other.
    deadline = setTimeout(() => receive({ error: "it is blocked", isFatal: true }), GREETING_MS);
  };
  port.onmessage = () => {
    clearTimeout(deadline);
    port.onmessage = ({ data }) => receive(data);
  };
  document.body.append(frame);
  return {
    send: (message) => port.postMessage(message),
    revoke: () => port.postMessage(null),
    close() {
      clearTimeout(deadline);
      port.onmessage = null;
      port.close();
      frame.remove();
    },
  };
};

// A user's code can forge any answer. One that is only drawn does no harm, since the page stops the
// code if it cannot draw it. This checks those that the page stores: planes, and a check's report.

const LONGEST_REPORT = 5000;
const LONGEST_MISTAKE = 1000;

/** Throws `Unreadable`. @param {Request} request @param {any} answer */
export function vet({ path, body }, answer) {
  if (path === "check") vetReport(answer);
  if (path !== "planes") return;
  const { columns, points } = Object(body);
  /** @type {(string[] | null)[]} */
  const categories = points[0].map(
    (/** @type {unknown} */ _, /** @type {number} */ at) => columns?.[at].categories ?? null,
  );
  for (const { plane } of [...answer.planes, ...answer.pairs]) {
    if (plane.kind === "columns") vetSlice(plane, categories);
    else planeValidator(categories)(plane, "plane");
  }
}

/** Its scene is read like any from a file. @param {any} report */
function vetReport({ agrees, message, mistake, fault, line }) {
  const words = nullable(text(LONGEST_MISTAKE));
  record({
    agrees: flag,
    message: text(LONGEST_REPORT),
    mistake: words,
    fault: words,
    line: nullable(integer(0, Infinity)),
  })({ agrees, message, mistake, fault, line }, "report");
}

/** @param {any} plane @param {(string[] | null)[]} categories */
function vetSlice({ axes, at }, categories) {
  list(integer(0, categories.length - 1), new Set(axes).size)(axes, "axes");
  integer(1, 3)(axes.length, "axes");
  categories.forEach((names, feature) => {
    nullable(names ? oneOf(names) : number(-limits.value, limits.value))(at[feature], "at");
  });
}
