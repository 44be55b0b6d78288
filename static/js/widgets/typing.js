// What is typed into a field is a draft, which no redraw touches. It takes effect on Enter, on
// leaving the field or pressing anything else, and on leaving the page.

import { control } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { changed, setUi, showError, store, ui } from "../state/state.js";

/** The fields that hold a draft.
 * @type {WeakMap<Element, {label: string, value: string, use: (text: string) => void}>} */
const drafts = new WeakMap();
/** Whether a key or a press has come since the latest error about a field. */
let isErrorSeen = false;

export function noteErrorSeen() {
  isErrorSeen = true;
}

/** It lasts while the field is on the page and shows `value`. The press that caused it may also
 * take the field away, so it always lasts until the next one.
 * @param {HTMLInputElement} field @param {string} cause */
export function showFieldError(field, cause, value = field.value) {
  const [label, { title }] = [field.getAttribute("aria-label"), store.settled];
  // Elements are reused, so the same one under another name, or for other data, is another field.
  const isGone = () =>
    !field.isConnected ||
    store.settled.title !== title ||
    field.getAttribute("aria-label") !== label ||
    field.closest("details:not([open])") !== null;
  const isChanged = () => !drafts.has(field) && field.value !== value;
  isErrorSeen = false;
  showError(`${label}: ${cause}`, undefined, () => isErrorSeen && (isGone() || isChanged()));
}

/** Dismisses the error about this field, if it still shows. @param {string} label */
export function clearError(label) {
  if (ui.notice?.fault && ui.notice.text.startsWith(`${label}: `)) setUi({ notice: null });
}

/** Gives whether the field held a draft. */
export function submitDraft(field = /** @type {HTMLInputElement} */ (document.activeElement)) {
  const draft = drafts.get(field);
  if (!draft) return false;
  drafts.delete(field);
  clearError(draft.label);
  try {
    draft.use(field.value);
  } catch (error) {
    showFieldError(field, /** @type {Error} */ (error).message, draft.value);
  }
  changed();
  return true;
}

/** The user may come back and type on, so the draft stays as it is. */
function submitIfValid() {
  const field = /** @type {HTMLInputElement} */ (document.activeElement);
  try {
    drafts.get(field)?.use(field.value);
  } catch {
    // The error is shown when the field is left.
  }
}

for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, submitIfValid, true);

/** Tab selects a field's text, so that typing replaces it. That must outlast a new value.
 * @param {HTMLInputElement} field @param {string} value */
function show(field, value) {
  if (field.value === value) return;
  const allSelected = field.selectionStart === 0 && field.selectionEnd === field.value.length;
  field.value = value;
  if (allSelected && field === document.activeElement) field.select();
}

/** The props of an input or a textarea that edits `value`.
 * @param {string} label @param {string} value
 * @param {(text: string) => void} use may throw an error that says what is wrong */
export const typing = (label, value, use) => ({
  /** The browser's undo would go on into what has already taken effect, even in another field.
   * @param {InputEvent} event */
  onbeforeinput(event) {
    if (event.inputType === "historyUndo" && !drafts.has(control(event))) event.preventDefault();
  },
  /** @param {Event} event */
  oninput(event) {
    drafts.set(control(event), { label, value, use });
  },
  /** @param {KeyboardEvent} event */
  onkeydown(event) {
    const field = control(event);
    // In a textarea Enter begins a line, and Esc must not cost whole paragraphs.
    if (event.isComposing || field.matches("textarea")) return;
    if (event.key === "Enter") submitDraft(field);
    if (event.key !== "Escape") return;
    drafts.delete(field);
    show(field, value);
    clearError(label);
  },
  /** @param {Event} event */
  onblur(event) {
    // A field keeps the focus of its page while another window is in use.
    if (control(event) === document.activeElement) submitIfValid();
    else submitDraft(control(event));
  },
  /** @param {HTMLInputElement} field */
  after(field) {
    // Elements are reused, so this one may now stand for something else.
    if (drafts.get(field)?.label === label) drafts.set(field, { label, value, use });
    else {
      drafts.delete(field);
      show(field, value);
    }
  },
});

/** The props of a field that refuses, whole and with the cause, text that it has no room for. A
 * browser would cut it short, and say nothing. @param {number} longest */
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
