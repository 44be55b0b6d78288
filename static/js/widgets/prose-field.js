// A field for a deck's text, with its formulas typeset under it as they are typed.

import { control, h } from "../lib/dom.js";
import { LONGEST_PARAGRAPH } from "../scene/slide.js";
import { changed } from "../state/state.js";
import { lengthLimit } from "./length-limit.js";
import { linesOf, prose } from "./prose.js";
import { typing } from "./typing.js";

/** The field that is being typed in. @type {{label: string, field: HTMLInputElement} | null} */
let typed = null;

/** @param {string} label @param {string} value @param {(text: string) => void} use
 * @param {{rows?: number, placeholder?: string}} [props] */
export function proseField(label, value, use, props = {}) {
  const draft = typing(label, value, (text) => use(text.trim().toWellFormed()));
  const isTyped = typed?.label === label && typed.field === document.activeElement;
  const text = typed && isTyped ? typed.field.value : value;
  const field = h("textarea", {
    ...{ rows: 2, "aria-label": label },
    ...lengthLimit(LONGEST_PARAGRAPH),
    ...draft,
    ...props,
    /** @param {Event} event */
    oninput(event) {
      draft.oninput(event);
      typed = { label, field: control(event) };
      changed();
    },
  });
  const lines = text.includes("$") ? linesOf(text) : [];
  return h(
    "div.stack.prose-field",
    null,
    h(
      "label.stack",
      null,
      h("span.soft", null, label),
      h("span.growing", { "data-text": text }, field),
    ),
    lines.length > 0 &&
      h(
        "div.stack.typeset",
        { role: "group", "aria-label": `${label}, as it will look` },
        lines.map((line) => h("p", null, prose(line))),
      ),
  );
}
