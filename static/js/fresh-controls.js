// A control's handler holds the values that it was drawn with, and the panels are drawn a frame or
// more after a change. Input can come sooner: one tap both leaves a field and presses a button. So
// before input reaches a control, what was typed takes effect and the panels catch up.

import { noteErrorSeen, submitDraft } from "./widgets/typing.js";

/** These act as soon as they are pressed, and the others on release. */
const DRAGGED = "input[type=range], [role=slider], canvas";
const CLICKED = "button, label, summary";
const NOT_CLICKED = `${DRAGGED}, input[type=text], textarea, select`;

/** What is being clicked. @type {Element | null} */
let pressed = null;

/** Whether the panels must wait, since a control that moves in mid-click misses the click. */
export const isClickUnderWay = () => Boolean(pressed?.matches(":active:hover"));

/** @param {() => void} catchUp draws the panels now, if they are behind */
export function keepControlsFresh(catchUp) {
  /** @param {string} type @param {(target: Element) => void} handle */
  const before = (type, handle) =>
    addEventListener(type, ({ target }) => target instanceof Element && handle(target), true);

  before("keydown", () => {
    noteErrorSeen();
    catchUp();
  });
  before("pointerdown", (target) => {
    noteErrorSeen();
    // A finger that lands anywhere else may only be about to scroll.
    if (!target.closest(DRAGGED)) return;
    submitDraft();
    catchUp();
  });
  // A tap sends these two as well. On some phones it leaves the focus in the field.
  before("mousedown", (target) => {
    if (target !== document.activeElement) submitDraft();
    pressed = target.closest(NOT_CLICKED) ? null : (target.closest(CLICKED) ?? target);
  });
  // Not at the click, when a box is already ticked and drawing it would take that back.
  before("mouseup", () => {
    pressed = null;
    catchUp();
  });
}
