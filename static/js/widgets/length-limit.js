// A browser cuts what is pasted past a field's `maxlength`, and says nothing.

import { control } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { showFieldError } from "./typing.js";

/** The props of a field that refuses, whole and with the cause, text that it has no room for.
 * @param {number} longest */
export function lengthLimit(longest) {
  /** @param {Event} event @param {DataTransfer | null} data @param {number} replaced */
  function check(event, data, replaced) {
    const field = control(event);
    const added = data?.getData("text/plain").replaceAll("\r\n", "\n") ?? "";
    const length = field.value.length - replaced + added.length;
    if (!added || length <= longest) return;
    event.preventDefault();
    showFieldError(
      field,
      `it can have ${counted(longest, "character")}, ` +
        `and that would make ${counted(length, "character")}. Nothing was changed.`,
    );
  }
  return {
    maxlength: longest,
    /** @param {ClipboardEvent} event */
    onpaste(event) {
      const { selectionStart, selectionEnd } = control(event);
      check(event, event.clipboardData, (selectionEnd ?? 0) - (selectionStart ?? 0));
    },
    /** @param {DragEvent} event */
    ondrop: (event) => check(event, event.dataTransfer, 0),
  };
}
