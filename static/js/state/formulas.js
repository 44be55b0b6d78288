// The typeset formulas of the decks that have been on screen.

import { Formulas } from "../client/formulas.js";
import { formulasIn, plainText } from "../lib/markup.js";
import { plainMath } from "../lib/plain-math.js";
import { changed, store } from "./state.js";

/** @import {Deck} from "../scene/deck.js" */

export const formulas = new Formulas(changed);

/** @type {unknown} */
let askedFor;

// The whole deck's formulas are asked for at once, so that no later scene waits for its own.
store.subscribe(() => {
  const scenes = store.scene.deck?.scenes;
  if (scenes === askedFor) return;
  askedFor = scenes;
  for (const latex of formulasIn(scenes?.map(({ slide }) => slide))) formulas.get(latex);
});

/** Those in all the texts that a value holds. @param {unknown} value */
export const fetchFormulas = (value) => formulas.fetch(formulasIn(value));

/** Until they have come, a file's row may not be matched to its question. @param {Deck[]} decks */
export const fetchQuestionFormulas = (decks) =>
  fetchFormulas(
    decks.map(({ scenes }) =>
      scenes.map(({ slide }) => [slide?.question?.text, slide?.question?.choices]),
    ),
  );

/** With no markup. A formula that is not typeset stays as it was written. @param {string} text */
export const plainProse = (text, isVerbatim = false) =>
  plainText(text, isVerbatim, (latex) => {
    const pieces = formulas.get(latex)?.pieces;
    return pieces ? plainMath(pieces) : latex;
  });
