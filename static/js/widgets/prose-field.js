// A field for a deck's text, with its formulas and formatting shown under it as they are typed.

import { control, h } from "../lib/dom.js";
import { hasMarkup } from "../lib/markup.js";
import { LONGEST_PARAGRAPH } from "../scene/slide.js";
import { changed } from "../state/state.js";
import { paragraphsView } from "./prose.js";
import { lengthLimit, typing } from "./typing.js";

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
  return h(
    "div.stack.prose-field",
    null,
    h(
      "label.stack",
      null,
      h("span.soft", null, label),
      h("span.growing", { "data-text": text }, field),
    ),
    (text.includes("$") || hasMarkup(text)) &&
      h(
        "div.stack.typeset",
        { role: "group", "aria-label": `${label}, as it will look` },
        paragraphsView([text]),
      ),
  );
}
