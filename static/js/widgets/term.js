// Words that explain themselves in one sentence, on hover, focus or tap. The page has one tooltip,
// which lies over the panels so that none can cut it off.

import { h } from "../lib/dom.js";
import { clamp } from "../lib/values.js";
import { GLOSSARY } from "./glossary.js";

/** @import {Child} from "../lib/dom.js" */

const HOVER_MS = 250;
const GAP = 6;
const LABELLED = ".field, .slider, .check";
// These give their own text, where it ends in an ellipsis.
const SHORTENED = "bdi, .field > span, .slider > span";

/** Words with a sentence of their own. @param {Child} words @param {string} sentence */
export const explained = (words, sentence) =>
  h("dfn.term", { tabindex: 0, "data-tip": sentence }, words);

/** @param {keyof typeof GLOSSARY} name @param {Child} words as they stand in the text */
export const term = (name, words = name) => explained(words, GLOSSARY[name]);

/** A control's label. It is no tab stop: tabbing to the control shows the sentence.
 * @param {Child} label @param {string} [sentence] */
export const described = (label, sentence) =>
  sentence ? h("span.described", { "data-tip": sentence }, label) : label;

const tooltip = Object.assign(document.createElement("div"), { id: "tooltip" });
tooltip.setAttribute("role", "tooltip");

/** The words that the tooltip is about, and the element that has it as its description.
 * @type {{words: Element, owner: Element} | null} */
let shown = null;
/** @type {Element | null} */
let hovered = null;
let [timer, frame, isTabbing] = [0, 0, false];

/** @param {Element} words */
const sentenceOf = (words) => words.getAttribute("data-tip") ?? words.textContent;

/** @param {EventTarget | null} target */
function wordsAt(target) {
  if (!(target instanceof Element)) return null;
  const [words, shortened] = [target.closest("[data-tip]"), target.closest(SHORTENED)];
  return words ?? (shortened && shortened.scrollWidth > shortened.clientWidth ? shortened : null);
}

function hide() {
  clearTimeout(timer);
  cancelAnimationFrame(frame);
  shown?.owner.removeAttribute("aria-describedby");
  shown = null;
  tooltip.remove();
}

/** @param {Element} words @param {Element} owner */
function show(words, owner = words) {
  hide();
  shown = { words, owner };
  tooltip.textContent = sentenceOf(words);
  owner.setAttribute("aria-describedby", tooltip.id);
  // A dialog covers all that is outside it.
  (words.closest("dialog") ?? document.querySelector("main"))?.append(tooltip);
  follow(words);
}

/** Above the words if there is room. They may scroll, or be redrawn as others. @param {Element} words */
function follow(words) {
  const { left, top, bottom, width } = words.getBoundingClientRect();
  if (!width || sentenceOf(words) !== tooltip.textContent) return hide();
  const room = document.documentElement.clientWidth - tooltip.offsetWidth - GAP;
  const above = top - GAP - tooltip.offsetHeight;
  tooltip.style.translate = `${Math.round(clamp(left, GAP, room))}px ${Math.round(above < GAP ? bottom + GAP : above)}px`;
  frame = requestAnimationFrame(() => follow(words));
}

addEventListener("pointermove", ({ target, pointerType, buttons }) => {
  if (pointerType === "touch" || buttons) return;
  const words = target === tooltip ? (shown?.words ?? null) : wordsAt(target);
  if (words === hovered) return;
  hovered = words;
  clearTimeout(timer);
  // The wait also gives the pointer time to cross over to the tooltip.
  timer = setTimeout(() => (words ? show(words) : hide()), HOVER_MS);
});

addEventListener("pointerdown", ({ target }) => {
  isTabbing = false;
  if (target !== tooltip) hide();
});

addEventListener("click", (event) => {
  if (event.target === tooltip) return hide();
  const words = wordsAt(event.target);
  if (!words || words.closest("button")) return;
  // A label would open its menu, or a phone's keyboard, over the sentence.
  if (words.closest("label.field")) event.preventDefault();
  if (!words.closest(".check") || matchMedia("(hover: none)").matches) show(words);
});

addEventListener("focusin", (event) => {
  if (!isTabbing) return;
  const focused = /** @type {Element} */ (event.target);
  const words = wordsAt(focused) ?? focused.closest(LABELLED)?.querySelector("[data-tip]");
  if (words) show(words, focused);
});

addEventListener(
  "keydown",
  (event) => {
    isTabbing = event.key === "Tab";
    // This Esc closes nothing else.
    if (shown && event.key === "Escape") {
      event.preventDefault();
      event.stopPropagation();
    }
    hide();
  },
  true,
);
