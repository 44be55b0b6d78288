// Check: compares the code with its reference, marks a question by that, and opens the example.

import { Refused } from "../../client/transport.js";
import { Unreadable } from "../../lib/validators.js";
import { same } from "../../lib/values.js";
import { checkCode, codeRun } from "../../pyodide/your-code.js";
import { emptyPlot, likeOf, withExample, withoutExample } from "../../scene/code.js";
import { readScene } from "../../scene/read.js";
import { isUnrevealed } from "../../scene/slide.js";
import { isRunning, runShownCode, shownCode, showsSolution } from "../../state/code.js";
import { changed, setUi, store, ui } from "../../state/state.js";
import { recordAttempt } from "../marker/progress.js";
import { digest } from "../marker/question-keys.js";
import { preparedOf } from "../marker/question-scene.js";
import { attemptAt } from "./attempts.js";
import { progressKey, revealed } from "./revealing.js";

/** @import {Scene} from "../../scene/format.js" */
/** As much of the JSON form of `boundary_lab.check`'s report as the page uses.
 * @typedef {{agrees: boolean, message: string, mistake: string | null, fault: string | null,
 *   line: number | null, scene: unknown}} Report */
/** It has no `report` while it is under way, or if there is a `refusal`.
 * @typedef {{source: string, about: unknown[], report?: Report, refusal?: string}} Check */

/** @type {Check | null} */
let latest = null;

/** The scene that holds the reference. A student cannot choose a question's. @param {Scene} scene */
export const checkedScene = (scene) =>
  scene.slide?.question?.code ? preparedOf(scene) : withoutExample(scene);

/** @param {Scene} scene */
const likeIn = (scene) => likeOf(checkedScene(scene), scene.slide?.question?.code);

/** All that a check is about, but for the code. @param {Scene} scene */
const aboutOf = (scene) => [likeIn(scene), scene.deck?.title, scene.deck?.at, showsSolution(scene)];

/** It stays while the code is being mended. @param {Scene} scene */
export const checkOf = (scene) => (latest && same(latest.about, aboutOf(scene)) ? latest : null);

store.subscribe((change) => {
  if (change === "load") latest = null;
});

export async function checkShownCode() {
  const scene = store.settled;
  const [source, like] = [shownCode(scene), likeIn(scene)];
  const last = checkOf(scene);
  if (!like || (last?.source === source && !last.report && !last.refusal)) return;
  // It is marked even if the student has moved on by then.
  const key = scene.slide?.question?.code && !showsSolution(scene) && progressKey(scene);
  /** @type {Check} */
  const own = { source, about: aboutOf(scene) };
  latest = own;
  if (!isRunning(scene)) runShownCode();
  changed();
  try {
    const report = /** @type {Report} */ (await checkCode(source, like));
    const example = report.scene ? readScene(report.scene) : null;
    own.report = report;
    if (key) mark(key, report, source);
    const now = store.settled;
    if (checkOf(now) === own && shownCode(now) === source) follow(report, example);
  } catch (error) {
    if (!(error instanceof Refused || error instanceof Unreadable)) throw error;
    own.refusal = error.message;
    // Another Run has ended it.
    if (latest === own && codeRun().state === "starting") latest = null;
  }
  changed();
}

/** The same code counts once. @param {string} key @param {Report} report @param {string} code */
function mark(key, { agrees, mistake }, code) {
  const text = agrees ? "agrees" : mistake ? `differs: ${mistake}` : "differs";
  recordAttempt(key, { text, isRight: agrees, about: digest(code), mistake, code });
}

/** @param {Report} report @param {Scene | null} example */
function follow({ agrees }, example) {
  const scene = store.settled;
  // In the editor, the scene on screen is the deck's own.
  if (scene.deck?.isEditing || store.isInGesture) return;
  if (example) {
    store.commit(withExample(scene, example, ui.plot));
    return setUi({ plot: 1, workingTab: "why", isGalleryOpen: false, isDataOpen: false });
  }
  if (!agrees) return;
  leaveExample();
  if (!scene.slide?.question?.code || !isUnrevealed(scene)) return;
  store.commit(revealed(store.settled, true));
  attemptAt(scene).outcome = { state: "right", hint: "" };
}

export function leaveExample() {
  const { setAside } = store.settled;
  if (!setAside) return;
  store.commit(withoutExample(store.settled));
  setUi({ plot: emptyPlot(setAside) });
}
