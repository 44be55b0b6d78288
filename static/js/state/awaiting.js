// Data that the user has asked for and that has yet to come: a preset, a data set, a sample or a
// lesson. It ends in one of three ways: it is loaded, a later choice takes its place, or a notice
// says why it was not loaded.

import { call, Failed, Refused } from "../client/transport.js";
import { capitalised } from "../lib/words.js";
import { hasDataChanged, havePointsChanged } from "../scene/loading.js";
import { setUi, showError, showNotice, store, ui, watch } from "./state.js";

/** @import {Awaited} from "./state.js" */

const SLOW_MS = 800;

/** The latest wait. @type {{awaited: Awaited, request: AbortController} | null} */
let wait = null;
/** Counts the moves to another scene, which may have the same points. */
let moves = 0;
let last = { work: store.work, deck: store.scene.deck };

store.subscribe((change) => {
  const [{ work }, { deck }] = [store, store.scene];
  const isSameInDeck = deck?.scenes === last.deck?.scenes && deck?.at === last.deck?.at;
  const hasMoved = change === "load" || work !== last.work || !isSameInDeck;
  last = { work, deck };
  if (!hasMoved) return;
  moves++;
  if (!ui.awaited) return;
  const text = `${capitalised(ui.awaited.title)} was not loaded: you went on before it came.`;
  setUi({ awaited: null, notice: { text, isStale: untilMove() } });
});

watch(() => {
  if (wait?.awaited !== ui.awaited) wait?.request.abort();
});

function untilMove() {
  const at = moves;
  return () => moves !== at;
}

/**
 * It takes the place of whatever else is awaited. It is only offered if it would discard
 * something that was changed meanwhile.
 * @template Answer @param {Awaited} awaited
 * @param {(signal: AbortSignal) => Promise<Answer>} fetch may reject with `Refused`
 * @param {(answer: Answer) => void} use
 */
export async function awaitScene(awaited, fetch, use) {
  const request = new AbortController();
  // They differ while a slider previews other points.
  const before = [store.scene, store.settled];
  wait?.request.abort();
  wait = { awaited, request };
  setUi({ awaited });
  const slow = setTimeout(sayWaiting, SLOW_MS, awaited);
  let answer;
  try {
    answer = await fetch(request.signal);
  } catch (error) {
    if (request.signal.aborted) return;
    setUi({ awaited: null });
    if (!(error instanceof Refused)) throw error;
    const again = () => awaitScene(awaited, fetch, use);
    return showRefusal(error, again, `${capitalised(awaited.title)} was not loaded. `, untilMove());
  } finally {
    clearTimeout(slow);
  }
  if (request.signal.aborted) return;
  setUi({ awaited: null });
  const hasChanged = awaited.isResample ? havePointsChanged : hasDataChanged;
  if (before.some((scene) => !hasChanged(scene, store.scene))) return use(answer);
  const hasMoved = untilMove();
  showNotice(
    `${capitalised(awaited.title)} has come, but you changed this scene meanwhile.`,
    { label: `Load ${awaited.title}`, run: () => use(answer) },
    () => hasMoved() || ui.awaited !== null,
  );
}

/** The same, from the API. @param {Awaited} awaited
 * @param {import("../client/transport.js").Request} request @param {(answer: any) => void} use */
export const awaitData = (awaited, request, use) =>
  awaitScene(awaited, (signal) => call(() => request, signal), use);

/** @param {Awaited} awaited */
function sayWaiting(awaited) {
  if (ui.awaited !== awaited || ui.notice?.fault || ui.notice?.action) return;
  const cancel = { label: "Cancel", run: () => setUi({ awaited: null }) };
  showNotice(`Waiting for ${awaited.title}.`, cancel, () => ui.awaited?.title !== awaited.title);
}

/** A one-off request, for work that leaves the scene alone, and so is never cancelled.
 * @param {import("../client/transport.js").Request} request @param {(answer: any) => void} use */
export async function requestInBackground(request, use) {
  let answer;
  try {
    answer = await call(() => request);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return showRefusal(error, () => requestInBackground(request, use));
  }
  use(answer);
}

/** @param {Refused} error @param {() => void} again offered where another try may help
 * @param {() => boolean} [isStale] */
function showRefusal(error, again, opening = "", isStale = undefined) {
  const action = error instanceof Failed ? { label: "Try again", run: again } : undefined;
  showError(opening + error.message, action, isStale);
}
