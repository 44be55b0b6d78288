// Text in a picture. It is measured before it is placed, so that none is cut off or overprinted.

import { h } from "../lib/dom.js";
import { SUPERSCRIPTS } from "../lib/numbers.js";
import { contextOf } from "../plot/canvas.js";
import { LIGHT } from "../plot/styles.js";

/** @typedef {{size: number, weight?: number, colour?: string}} Font */
/** Lines, and the room that they take.
 * @typedef {{lines: string[], font: Font, width: number, height: number}} Block */
/** Left, top, right and bottom. @typedef {number[]} Box */

// These have the same widths, so a picture made on one system fits on another.
export const FAMILY = "Helvetica, Arial, Liberation Sans, sans-serif";
export const PLAIN = { size: 13 };
export const SOFT = { size: 12, colour: LIGHT.soft };
const LINE_HEIGHT = 1.25;
// From the middle of a line down to its baseline, in font sizes.
const TO_BASELINE = 0.35;
const MOST_REMEMBERED = 20_000;

const ruler = contextOf(document.createElement("canvas"));

/** Each layout that is tried measures the same texts again. @type {Map<string, number>} */
const widths = new Map();

/** @param {string} text @param {Font} font */
function widthOf(text, { size, weight = 400 }) {
  const key = `${weight} ${size} ${text}`;
  if (!widths.has(key)) {
    if (widths.size > MOST_REMEMBERED) widths.clear();
    ruler.font = `${weight} ${size}px ${FAMILY}`;
    widths.set(key, ruler.measureText(text).width);
  }
  return Number(widths.get(key));
}

/** Broken between words, and within a word that is longer than a line.
 * @param {string} text @param {(line: string) => boolean} fits */
function wrapped(text, fits) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(/[\s\p{Cc}]+/u).filter(Boolean)) {
    const pieces = fits(word) ? [word] : (word.match(/\P{M}\p{M}*|\p{M}+/gu) ?? []);
    pieces.forEach((piece, at) => {
      const longer = `${lines.at(-1)}${at ? "" : " "}${piece}`;
      if (lines.length && fits(longer)) lines[lines.length - 1] = longer;
      else lines.push(piece);
    });
  }
  return lines;
}

/** @param {string | string[]} text or paragraphs @param {Font} font @returns {Block} */
export function block(text, font, widest = Infinity) {
  const fits = (/** @type {string} */ line) => widthOf(line, font) <= widest;
  const lines = [text].flat().flatMap((paragraph) => wrapped(paragraph, fits));
  const width = Math.max(0, ...lines.map((line) => widthOf(line, font)));
  return { lines, font, width, height: lines.length * LINE_HEIGHT * font.size };
}

/** @param {Block} block @param {number[]} pixel on its top edge
 * @param {"start" | "middle" | "end"} anchor where on that edge */
export const written = ({ lines, font }, [x, top], anchor = "start", props = {}) =>
  lines.map((line, at) =>
    h(
      "text",
      {
        x,
        y: top + ((at + 0.5) * LINE_HEIGHT + TO_BASELINE) * font.size,
        "font-size": font.size,
        "font-weight": font.weight,
        "text-anchor": anchor,
        fill: font.colour ?? LIGHT.ink,
        ...props,
      },
      line,
    ),
  );

/** @param {Block} block @param {number[]} middle */
export const centred = (block, [x, y], props = {}) =>
  written(block, [x, y - block.height / 2], "middle", props);

/** Read from the bottom up. @param {Block} block @param {number[]} pixel on its left edge
 * @param {"start" | "middle"} anchor */
export const upright = (block, pixel, anchor = "middle") =>
  h("g", { transform: `translate(${pixel}) rotate(-90)` }, written(block, [0, 0], anchor));

/** @param {{width: number, height: number}} size @param {number[]} middle @returns {Box} */
export const boxAround = ({ width, height }, [x, y]) => [
  ...[x - width / 2, y - height / 2],
  ...[x + width / 2, y + height / 2],
];

/** @param {Box} box @param {Box[]} others */
export const isClear = ([left, top, right, bottom], others, gap = 0) =>
  others.every(
    (other) =>
      left >= other[2] + gap || right + gap <= other[0] || top >= other[3] || bottom <= other[1],
  );

/** @param {string} sign a digit or a minus */
const raised = (sign) => SUPERSCRIPTS[Number(sign)] ?? "⁻";

/** What a text that was written for Plotly says. @param {string} text */
export const fromPlotly = (text = "") =>
  text
    .replace(/<sup>(.*?)<\/sup>/g, (_, power) => power.replace(/./g, raised))
    .replaceAll("&#37;", "%")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
