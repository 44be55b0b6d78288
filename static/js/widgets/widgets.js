// The controls and small pieces that the panels are made of.

import { control, h } from "../lib/dom.js";
import { describeBounds, isWithin, typableNumber, typedNumber } from "../lib/numbers.js";
import { classNamed, lookOf } from "../plot/styles.js";
import { limits } from "../scene/catalogue.js";
import { described } from "./term.js";
import { typing } from "./typing.js";

/** @import {Child, Children} from "../lib/dom.js" */
/** @import {Bounds} from "../lib/numbers.js" */

const SHORT_NAME = 6;
export const FINGERS = matchMedia("(pointer: coarse)");

/** One of the symbols in templates/icons.html. @param {string} name */
export const icon = (name) =>
  h("svg.glyph", { "aria-hidden": true }, h("use", { href: `#icon-${name}` }));

/** Those that remove something act once on a double click: see double-click-guard.js.
 * @param {string} name @param {string} label @param {() => void} onclick */
export function iconButton(name, label, onclick, props = {}) {
  const once = { "data-once": name === "close" || name === "clear" };
  return h(
    "button.icon",
    { "aria-label": label, title: label, onclick, ...once, ...props },
    icon(name),
  );
}

/** @param {Child} label @param {() => void} onclick */
export const button = (label, onclick, props = {}) => h("button", { onclick, ...props }, label);

/** @param {{colour: string, path: string}} style */
export const swatch = ({ colour, path }) =>
  h(
    "svg.swatch",
    { viewBox: "-1.5 -1.5 3 3", "aria-hidden": true },
    h("path", { d: path, fill: colour }),
  );

/** @param {import("../scene/format.js").Scene["classes"][number]} one */
export const classChip = (one) =>
  h(
    one.name.length > SHORT_NAME ? "span.class-tag.long" : "span.class-tag",
    null,
    swatch(lookOf(one)),
    h("bdi", null, one.name),
  );

/** @param {import("../scene/format.js").Scene} scene @param {string} name */
export const classTag = (scene, name) => classChip(classNamed(scene, name));

/** The verb for a press on this device. */
export const tapOrClick = () => (FINGERS.matches ? "Tap" : "Click");

/** @param {Children} words */
export const hint = (...words) => h("p.soft", null, words);

/** @param {Child} title @param {Children} content */
export const section = (title, ...content) =>
  h("section.stack", { key: typeof title === "string" && title }, h("h3", null, title), content);

/** @param {string} label @param {string} value
 * @param {(text: string) => void} use may throw an error that says what is wrong */
export const textField = (label, value, use, props = {}) =>
  h("input", {
    type: "text",
    "aria-label": label,
    autocomplete: "off",
    ...typing(label, value, use),
    ...props,
  });

/** @param {string} text @param {Partial<Bounds>} bounds */
export function boundedNumber(text, { min = -limits.value, max = limits.value, ...rest } = {}) {
  const [value, bounds] = [typedNumber(text), { min, max, ...rest }];
  if (isWithin(value, bounds)) return value;
  throw new Error(`it must be ${describeBounds(bounds)}.`);
}

/** @param {string} label @param {number} value @param {(value: number) => void} use
 * @param {Partial<Bounds> & {digits?: number}} [options] */
export const numberField = (label, value, use, { digits = 12, ...bounds } = {}) =>
  numericField(label, typableNumber(value, digits), (text) => use(boundedNumber(text, bounds)));

/** It widens to show its text. @type {(...field: Parameters<typeof textField>) => Child} */
export const numericField = (label, text, use) =>
  textField(label, text, use, { class: "number", style: `--characters: ${text.length}` });

/** @param {string} label @param {string | number} value @param {[string | number, string][]} choices
 * @param {(value: string) => void} use */
export const menu = (label, value, choices, use) =>
  h(
    "select",
    {
      "aria-label": label,
      value: String(value),
      onchange: (/** @type {Event} */ event) => use(control(event).value),
    },
    choices.map(([choice, title]) => h("option", { value: String(choice) }, title)),
  );

/** For a menu. @param {import("../scene/format.js").Scene} scene @returns {[number, string][]} */
export const classChoices = ({ classes }) => classes.map(({ name }, label) => [label, name]);

/** A control with its label beside it.
 * @param {string} label @param {Child} input @param {string} [description] */
export const labelled = (label, input, description) =>
  h("label.field", null, h("span", null, described(label, description)), input);

/** A menu with its label beside it.
 * @param {string} label @param {string | number} value @param {[string | number, string][]} choices
 * @param {(value: string) => void} use @param {string} [description] */
export const select = (label, value, choices, use, description) =>
  labelled(label, menu(label, value, choices, use), description);

/** @param {Child} label @param {boolean} checked @param {(checked: boolean) => void} use */
export const checkbox = (label, checked, use) =>
  h(
    "label.check",
    null,
    h("input", {
      type: "checkbox",
      checked,
      onchange: (/** @type {Event} */ event) => use(control(event).checked),
    }),
    label,
  );

/** Buttons of which one is pressed. @param {string} label @param {string} value
 * @param {[string, Child][]} choices @param {(value: string) => void} use */
export const segments = (label, value, choices, use, look = "segments") =>
  h(
    `div.${look}`,
    { role: "group", "aria-label": label },
    choices.map(([choice, title]) =>
      button(title, () => use(choice), { "aria-pressed": choice === value }),
    ),
  );
