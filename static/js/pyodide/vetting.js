// A user's code can forge any answer. One that is only drawn does no harm, since the page stops the
// code if it cannot draw it. This checks those that the page stores: planes, and a check's report.

import { flag, integer, list, nullable, number, oneOf, record, text } from "../lib/validators.js";
import { limits } from "../scene/catalogue.js";
import { planeValidator } from "../scene/read-plane.js";

/** @import {Request} from "../client/transport.js" */

const LONGEST_MESSAGE = 5000;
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
    message: text(LONGEST_MESSAGE),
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
