// Finds the formulas in a text, by Pandoc's rule: there is no space just inside either dollar sign,
// and no digit just after the second. So "$5 or $10" is no formula.

/** @typedef {{latex: string, isDisplayed: boolean}} Formula */

export const DOLLARS = /\\\$|\$\$((?:\\.|[^\\$])+)\$\$|\$(?!\s)((?:\\.|[^\\$])+)(?<!\s)\$(?!\d)/gs;

/** Words and formulas by turns, with words, which may be empty, first and last.
 * @param {string} text @returns {(string | Formula)[]} */
export function splitProse(text) {
  /** @type {(string | Formula)[]} */
  const parts = [];
  let [words, end] = ["", 0];
  for (const found of text.matchAll(DOLLARS)) {
    const [whole, displayed, inline] = found;
    const latex = displayed ?? inline;
    words += text.slice(end, found.index);
    end = found.index + whole.length;
    if (latex) {
      parts.push(words, { latex: latex.trim(), isDisplayed: Boolean(displayed) });
      words = "";
    } else words += "$";
  }
  return [...parts, words + text.slice(end)];
}
