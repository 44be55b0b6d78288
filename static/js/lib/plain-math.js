// A typeset formula as plain text on one line, for a place that cannot show MathML.

import { SUBSCRIPTS, SUPERSCRIPTS } from "./numbers.js";

/** @typedef {{tag: string, attributes: Record<string, string>, children: MathNode[], text: string}} MathNode */

/** The mark that joins a letter, for each accent. @type {Record<string, string>} */
const ACCENTS = {
  ...{ ˆ: "\u0302", widehat: "\u0302", ˉ: "\u0304", overline: "\u0304" },
  ...{ "˜": "\u0303", widetilde: "\u0303", "˙": "\u0307", "→": "\u20d7" },
};

/** In brackets, unless it is one letter or number. @param {string} text */
const grouped = (text) => (/^(\p{L}\p{M}*|[\d.]+|\([^()]*\))$/u.test(text) ? text : `(${text})`);

/** @param {string} text @param {string} sign @param {string} digits raised or lowered */
function script(text, sign, digits) {
  if (/^\d+$/.test(text)) return text.replace(/\d/g, (digit) => digits[Number(digit)]);
  return sign + grouped(text);
}

/** @param {MathNode} node @returns {string} */
function converted({ tag, attributes, children, text }) {
  // A fraction beside anything else needs brackets: 1/2x would say something else.
  const isCrowded = children.length > 1 && !["mtr", "mfrac"].includes(tag);
  const parts = children.map((child) => {
    const isFraction = child.tag === "mfrac" && child.attributes.linethickness !== "0";
    return isFraction && isCrowded ? `(${converted(child)})` : converted(child);
  });
  const [first, second, third] = parts.map((one) => one.trim());
  switch (tag) {
    case "mspace":
      return " ";
    case "mphantom":
      return "";
    case "msub":
    case "munder":
      return first + script(second, "_", SUBSCRIPTS);
    case "msup":
      return first + script(second, "^", SUPERSCRIPTS);
    case "mover":
      return first + (ACCENTS[second] ?? script(second, "^", SUPERSCRIPTS));
    case "msubsup":
    case "munderover":
      return first + script(second, "_", SUBSCRIPTS) + script(third, "^", SUPERSCRIPTS);
    case "mfrac":
      if (attributes.linethickness === "0") return `${first} choose ${second}`;
      return `${grouped(first)}/${grouped(second)}`;
    case "msqrt":
      return `√${grouped(parts.join("").trim())}`;
    case "mroot":
      return `${grouped(first)}^(1/${grouped(second)})`;
    case "mtable":
      return parts.join("; ");
    case "mtr":
      return parts.join(", ");
    default:
      return text + parts.join("") + (ACCENTS[attributes.class] ?? "");
  }
}

/** @param {MathNode[]} pieces */
export const plainMath = (pieces) => pieces.map(converted).join("").trim();
