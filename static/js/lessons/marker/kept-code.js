// The code that a user has typed, kept in the browser: for each step of a deck, and in a list of
// earlier code, from which whatever has left the screen can be had again.

import { integer, list, record, text } from "../../lib/validators.js";
import { range } from "../../lib/values.js";
import { hasCode, sourceIn } from "../../scene/code.js";
import { MOST_SCENES } from "../../scene/deck.js";
import { LONGEST_CODE } from "../../scene/slide.js";
import { entryOf, keep, read, write } from "./progress.js";
import { keysOf, ownerOf } from "./question-keys.js";

/** @import {Deck} from "../../scene/deck.js" */

const EARLIER = "earlier code";
const MOST_EARLIER = 12;
// In characters. To delete more at a stroke is to start again, so the old code stays in the list.
const LARGEST_CUT = 80;

const code = text(LONGEST_CODE);
const versions = list(
  record({ source: code, time: integer(0, Number.MAX_SAFE_INTEGER) }),
  0,
  MOST_EARLIER,
);

/** The latest first. @returns {{source: string, time: number}[]} */
export const earlierCode = () => read(EARLIER, versions) ?? [];

/** @param {string} source @param {string} before the key that made it */
export function rememberTyped(source, before) {
  const replaced = before.length - source.length <= LARGEST_CUT ? [source, before] : [source];
  const others = earlierCode().filter((one) => !replaced.includes(one.source));
  const own = source.trim() ? [{ source, time: Date.now() }] : [];
  write(EARLIER, [...own, ...others].slice(0, MOST_EARLIER));
}

/** It begins as the deck's other keys do, so a preview's is not kept.
 * @param {Deck} deck @param {number} at */
const codeKey = (deck, at) => `${keysOf(deck)[at] ?? `${ownerOf(deck)}:${at}`}:code`;

/** @param {Deck} deck @param {string} source of its present step */
export const keepStepCode = (deck, source) => keep(codeKey(deck, deck.at), source);

/** The student's, at a step or carried on to it. Null if they have none.
 * @param {Deck} deck @param {number} at @returns {string | null} */
function ownCode(deck, at) {
  const [scene, key] = [deck.scenes[at], keysOf(deck)[at]];
  // An entry from a file or from another tab has the code that was last checked.
  const own = read(codeKey(deck, at), code) ?? ((key && entryOf(key).code) || null);
  if (own !== null || !scene.slide?.carriesCode) return own;
  const before = deck.scenes.findLastIndex((one, index) => index < at && hasCode(one));
  const asked = keysOf(deck)[before];
  // Whoever gave up on that step goes on from this one's starter.
  const isGivenUp = asked && entryOf(asked).isShown && !entryOf(asked).isRight;
  return before < 0 || isGivenUp ? null : ownCode(deck, before);
}

/** What the present step has in its editor. @param {Deck} deck */
export const stepCode = (deck) => ownCode(deck, deck.at) ?? sourceIn(deck.scenes[deck.at]);

/** All that of their decks, for the next student at this computer. @param {string[]} keys of questions */
export function forgetCode(keys) {
  const owners = new Set(keys.map((key) => key.split(":")[0]));
  const steps = [...owners].flatMap((owner) => range(MOST_SCENES).map((at) => `${owner}:${at}`));
  for (const key of [...keys, ...steps]) write(`${key}:code`, null);
  write(EARLIER, null);
}
