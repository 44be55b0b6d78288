// The key under which a question's progress is kept. It changes only with the question itself.

import { isRecord } from "../../lib/validators.js";
import { randomId } from "../../lib/values.js";
import { referenceOf } from "../../scene/code.js";
import { toleranceOf } from "./measures.js";
import { isLive, preparedOf } from "./question-scene.js";

/** @import {Deck} from "../../scene/deck.js" */
/** @import {Scene} from "../../scene/format.js" */

/** How the keys of an author's preview begin. */
export const PREVIEW = "preview ";

/** Under a deck's scenes, which stay the same list while it is played.
 * @type {WeakMap<Scene[], string>} */
const previews = new WeakMap();

/** Its questions get keys that no others have. @param {Deck} deck */
export function markAsPreview({ scenes }) {
  previews.set(scenes, PREVIEW + randomId());
}

/** @param {Deck} deck */
export const isPreview = ({ scenes, isEditing }) => !isEditing && previews.has(scenes);

/** Two FNV-1a hashes of its JSON, whatever the order of its fields. @param {unknown} value */
export function digest(value) {
  const json = JSON.stringify(value, (_, part) =>
    isRecord(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
  return [0x01000193, 0x2c1b3c6d]
    .map((prime) => {
      let bits = 0x811c9dc5;
      for (let at = 0; at < json.length; at++) bits = Math.imul(bits ^ json.charCodeAt(at), prime);
      return (bits >>> 0).toString(36);
    })
    .join("-");
}

/** @type {WeakMap<object, string>} */
const digests = new WeakMap();

/** For what is never changed in place. @param {object} owner @param {() => unknown} content */
function digestOf(owner, content) {
  if (!digests.has(owner)) digests.set(owner, digest(content()));
  return digests.get(owner);
}

/** Of what is asked and what the answer depends on. Hints, other words and the view may change.
 * @param {Scene} scene */
const fingerprint = (scene) =>
  digestOf(scene, () => {
    const question = scene.slide?.question;
    const { text, choices, value, measure, given, goal, code, class: label } = question ?? {};
    // A check has points of its own, and a mended starter must not cost students their code.
    if (code) return [text, { ...code, solution: "" }, referenceOf(scene)];
    const { points, labels, held, classifiers, priors, loss, reject, truth, query, axes } = scene;
    const { plane } = scene;
    return [
      [text, choices?.map((one) => [one.text, one.right]), value, measure, label, given, goal],
      [digestOf(points, () => points), labels, held, classifiers, priors, loss, reject, truth],
      [query, ...(plane ? [digestOf(plane, () => plane)] : [axes, scene.slice])],
    ];
  });

/** Of what else decides a mark. Answers outlast a change to it, and are marked again.
 * @param {Scene} prepared */
export function markingDigest({ slide, folds, groups, boundary, trial }) {
  if (!slide?.question) return "";
  const { live, mistakes } = slide.question;
  const slips = mistakes.map(({ value, given }) => [value, given]);
  const validation = groups.length ? [folds, groups] : folds;
  return digest([toleranceOf(slide.question), live, slips, validation, boundary, trial]);
}

/** Tells apart the scenes that a live question follows. It is empty for the prepared one.
 * @param {Scene} scene on screen */
export function liveFingerprint(scene) {
  const prepared = preparedOf(scene);
  const question = prepared.slide?.question;
  const own = question && isLive(question) && fingerprint({ ...scene, slide: prepared.slide });
  return (own !== fingerprint(prepared) && own) || "";
}

/** How the keys of a deck begin. @param {Deck} deck */
export const ownerOf = (deck) => previews.get(deck.scenes) ?? digest(deck.id ?? deck.title);

/** The key of each scene's entry, or null where it asks nothing. @param {Deck} deck */
export function keysOf(deck) {
  const owner = ownerOf(deck);
  const prints = deck.scenes.map((scene) =>
    scene.slide?.question?.text ? fingerprint(scene) : "",
  );
  return prints.map((print, at) => {
    const repeats = prints.slice(0, at).filter((earlier) => earlier === print).length;
    return print ? `${owner}:${print}:${repeats}` : null;
  });
}
