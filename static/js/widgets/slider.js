// A slider, whose events make one gesture. A browser moves the thumb as soon as a finger lands on the
// track, even if the finger goes on to scroll the page, so that move is held back.

import { control, h } from "../lib/dom.js";
import { formatNumber } from "../lib/numbers.js";
import { described } from "./term.js";
import { clearError } from "./typing.js";
import { numberField } from "./widgets.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Bounds} from "../lib/numbers.js" */

const SIDEWAYS_PIXELS = 4;

/** Where the finger landed, until it is known to be meant for the slider.
 * @type {WeakMap<Element, PointerEvent>} */
const landings = new WeakMap();
/** Where each gesture that is under way has got to. A redraw may put back a thumb that is held back.
 * @type {WeakMap<Element, number>} */
const moving = new WeakMap();

/** Beside a slider: every digit of a whole number, and five of any other. @param {number} value */
export const sliderDigits = (value) => (Number.isInteger(value) ? 16 : 5);

/**
 * A slider with a number that can be typed, and that `typed` may let go further. A `field` takes
 * the place of that number.
 * @param {string} label @param {number} value @param {(value: number, done?: boolean) => void} use
 * @param {{min: number, max: number, step: number, typed?: Partial<Bounds> & {digits?: number},
 *   caption?: Child, logarithmic?: boolean, enter?: (typed: number) => void, field?: Child,
 *   spoken?: string, description?: string}} options
 */
export function slider(
  label,
  value,
  use,
  { min, max, step, typed, caption, logarithmic, enter, field, spoken, description },
) {
  const position = logarithmic ? Math.log10 : Number;
  /** @param {number} to @param {boolean} done */
  const moved = (to, done) => {
    clearError(label);
    use(logarithmic ? Number((10 ** to).toPrecision(2)) : to, done);
  };
  return h(
    "div.slider",
    null,
    h("span", null, described(caption ?? label, description)),
    h("input", {
      type: "range",
      "aria-label": `${label} slider`,
      "aria-valuetext": spoken ?? formatNumber(value),
      ...{ min: position(min), max: position(max), step },
      ...thumb(position(value), moved),
    }),
    field ??
      numberField(label, value, enter ?? use, {
        min,
        max,
        digits: sliderDigits(value),
        ...typed,
      }),
  );
}

/** The props of a range input. @param {number} position of the thumb
 * @param {(position: number, done: boolean) => void} use */
export function thumb(position, use) {
  /** @param {HTMLInputElement} range */
  const finish = (range) => {
    const reached = moving.get(range);
    moving.delete(range);
    if (reached !== undefined) use(reached, true);
  };
  return {
    value: position,
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      if (event.pointerType !== "mouse") landings.set(control(event), event);
    },
    /** @param {PointerEvent} event */
    onpointermove(event) {
      const { clientX, clientY } = landings.get(control(event)) ?? event;
      const [across, down] = [event.clientX - clientX, event.clientY - clientY].map(Math.abs);
      if (across > SIDEWAYS_PIXELS + down) landings.delete(control(event));
    },
    /** @param {Event} event */
    oninput(event) {
      const range = control(event);
      moving.set(range, range.valueAsNumber);
      if (!landings.has(range)) use(range.valueAsNumber, false);
    },
    onchange: (/** @type {Event} */ event) => finish(control(event)),
    /** A thumb that comes back to where it began fires no change, yet the gesture is over.
     * @param {Event} event */
    onpointerup(event) {
      landings.delete(control(event));
      setTimeout(finish, 0, control(event));
    },
    /** @param {Event} event */
    onpointercancel(event) {
      const range = control(event);
      if (landings.delete(range)) {
        moving.delete(range);
        range.value = String(position);
      }
      finish(range);
    },
  };
}
