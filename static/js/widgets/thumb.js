// Turns the events of a slider into one gesture. A browser moves the thumb as soon as a finger lands
// on the track, even if the finger goes on to scroll the page, so that move is held back.

import { control } from "../lib/dom.js";

const SIDEWAYS_PIXELS = 4;

/** Where the finger landed, until it is known to be meant for the slider.
 * @type {WeakMap<Element, PointerEvent>} */
const landings = new WeakMap();
/** Where each gesture that is under way has got to. A redraw may put back a thumb that is held back.
 * @type {WeakMap<Element, number>} */
const moving = new WeakMap();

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
