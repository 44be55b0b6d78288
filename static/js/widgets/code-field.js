// An editor for Python: a textarea with clear text, over a coloured copy with numbered lines.

import { control, h, isNewTo, render } from "../lib/dom.js";
import { backspace, colouredLines, dedent, indent, newLine, paste } from "../lib/python-text.js";
import { LONGEST_CODE } from "../scene/slide.js";
import { lengthLimit } from "./typing.js";

/** @import {Edit, Selected} from "../lib/python-text.js" */

export const CODE_KEYS = "Ctrl+Enter runs. Esc and then Tab leaves.";
/** By the type of input, since a phone's keyboard does not name its keys.
 * @type {Record<string, (selected: Selected, data: string) => Edit | null>} */
const INPUTS = {
  insertLineBreak: newLine,
  deleteContentBackward: backspace,
  insertFromPaste: paste,
};
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

/** Whether Tab indents. For someone who is only tabbing through the page, it goes on. */
let takesTab = false;
/** Whether the browser is making one of the editor's own edits. */
let isEditing = false;

/** @param {string} source @param {number | null} faulty the number of a line */
const lines = (source, faulty) =>
  colouredLines(source).map((pieces, at) =>
    h(
      at + 1 === faulty ? "span.line.faulty" : "span.line",
      null,
      pieces.map(({ text, kind }) => (kind ? h(`span.${kind}`, null, text) : text)),
      "\n",
    ),
  );

/** At once, so that the copy has made room before the browser scrolls to the caret.
 * @param {HTMLInputElement} field @param {number | null} faulty */
function paint(field, faulty) {
  const copy = field.previousElementSibling;
  if (copy && isNewTo(copy, [field.value, faulty])) render(copy, lines(field.value, faulty));
}

/** @param {Event} event @param {(selected: Selected) => Edit | null} editOf */
function apply(event, editOf) {
  const field = control(event);
  const [text, start, end] = [field.value, field.selectionStart ?? 0, field.selectionEnd ?? 0];
  const edit = editOf({ text, start, end });
  if (!edit) return;
  event.preventDefault();
  const { from, to, insert, select } = edit;
  // Past the limit the browser would cut the new text short.
  if (text.slice(from, to) === insert || text.length + insert.length - to + from > LONGEST_CODE) {
    return;
  }
  field.setSelectionRange(from, to);
  isEditing = true;
  // The only way to change a field that its own undo can take back.
  document.execCommand(insert ? "insertText" : "delete", false, insert);
  isEditing = false;
  if (select) field.setSelectionRange(select[0], select[1]);
}

/** Puts the caret at the end of a line. @param {HTMLTextAreaElement} field @param {number} line */
export function goToLine(field, line) {
  const end = field.value.split("\n").slice(0, line).join("\n").length;
  field.setSelectionRange(end, end);
  field.focus({ preventScroll: true });
  field.previousElementSibling?.children[line - 1]?.scrollIntoView({ block: "nearest" });
}

/** @param {string} label @param {string} source @param {(source: string) => void} use at every key
 * @param {{faulty?: number | null, run?: () => void} & Record<string, unknown>} [options] */
export function codeField(label, source, use, { faulty = null, run, ...props } = {}) {
  const field = h("textarea", {
    ...{ "aria-label": label, "aria-description": CODE_KEYS, wrap: "off", rows: 1, cols: 1 },
    ...{ spellcheck: "false", autocapitalize: "off", autocorrect: "off", autocomplete: "off" },
    ...lengthLimit(LONGEST_CODE),
    ...props,
    onpointerdown: () => (takesTab = true),
    onblur: () => (takesTab = false),
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
      if (key === "Enter" && (ctrlKey || metaKey)) {
        event.preventDefault();
        run?.();
      } else if (key === "Tab") {
        if (takesTab && !(ctrlKey || metaKey || altKey)) apply(event, shiftKey ? dedent : indent);
      } else if (!MODIFIERS.includes(key)) takesTab = key !== "Escape";
    },
    /** @param {InputEvent} event */
    onbeforeinput(event) {
      const editOf = INPUTS[event.inputType];
      if (!editOf || !event.cancelable || isEditing) return;
      apply(event, (selected) => editOf(selected, event.data ?? ""));
    },
    /** @param {Event} event */
    oninput(event) {
      paint(control(event), null);
      use(control(event).value.toWellFormed());
    },
    /** @param {HTMLInputElement} element */
    after(element) {
      // Setting a value, even the same one, would cost the field its undo.
      if (element.value.toWellFormed() !== source.replace(/\r\n?/g, "\n")) element.value = source;
      paint(element, faulty);
    },
  });
  return h("div.code-field", null, h("div", null, h("pre", { "aria-hidden": true }), field));
}
