// A scene's code changes at every key, and may be a stranger's. So requests carry the code that was
// last run, and none are made for code that was neither run nor typed over that.

/** @type {{source: string, typed: string, isStopped: boolean} | null} */
let last = null;

/** @param {string} source @param {string} typed the scene's own code, for which it stands */
export function noteRun(source, typed) {
  last = { source, typed, isStopped: false };
}

/** @param {string} before @param {string} typed */
export function noteTyped(before, typed) {
  if (last && lastRunFor(before) !== null) last.typed = typed;
}

export function noteStopped() {
  if (last) last.isStopped = true;
}

export function forgetRun() {
  last = null;
}

/** Null unless the last run stands for this code of a scene. @param {string} source */
export const lastRunFor = (source) =>
  last && [last.source, last.typed].includes(source) ? last.source : null;

/** Null while a scene's code waits for Run. @param {string} source */
export const runningFor = (source) => (last?.isStopped ? null : lastRunFor(source));
