// Mouse, pen and touch: presses become gestures, and the wheel or two fingers move the view.

import { along, minus } from "../lib/values.js";
import { offers, setUi, store, ui } from "../state.js";
import { hideCursor, showCursor } from "./cursor.js";
import { distance, grab, TOOLS } from "./tools.js";
import { lookAt, zoomBy } from "./viewing.js";

/** @import {Plot} from "../plot/plot.js" */
/** @import {Gesture, Press, Tool} from "./tools.js" */

const REACH = { fine: 9, finger: 20 };
// A press that has moved less than this is still a click.
const SLOP = { fine: 3, finger: 8 };
const HOLD_MS = 90;
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

/** One press, from down to up. */
class Stroke {
  #moved = false;

  /** @param {Tool} tool @param {Press} press @param {number} slop */
  constructor(tool, press, slop) {
    this.origin = press.pixel;
    this.slop = slop;
    // On something that can be dragged, only a move shows that the press was not a click.
    const grabbed = tool.radius ? null : grab(press, tool === TOOLS.add || tool === TOOLS.move);
    this.click = grabbed ? () => tool.start(press) : null;
    /** @type {Gesture} */
    this.gesture = grabbed ?? tool.start(press);
    this.holding = setInterval(() => this.gesture.hold?.(), HOLD_MS);
  }

  /** @param {number[]} pixel */
  move(pixel) {
    this.#moved ||= distance(pixel, this.origin) > this.slop;
    if (this.#moved) this.gesture.move(pixel);
  }

  finish() {
    clearInterval(this.holding);
    if (!this.#moved) this.click?.();
    store.commit();
  }

  cancel() {
    clearInterval(this.holding);
    store.cancel();
  }
}

/** @type {Stroke | null} */
let stroke = null;

/** Whether a gesture was under way. */
export function cancelStroke() {
  const cancelled = stroke;
  stroke = null;
  cancelled?.cancel();
  return Boolean(cancelled);
}

// A key that changed the scene in mid-gesture would pull the points from under it.
store.subscribe((change) => {
  if (change !== "edit" && change !== "load") return;
  clearInterval(stroke?.holding);
  stroke = null;
});

/** @param {Plot} plot */
export function listenToPointer(plot) {
  const { canvas } = plot;
  /** Where each pointer that is down is now. @type {Map<number, number[]>} */
  const down = new Map();
  /** @type {(() => void) | null} */
  let pinch = null;

  /** @param {MouseEvent} event @returns {Press} */
  const pressOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    const pixel = [event.clientX - left, event.clientY - top];
    return { pixel, frame: plot.frame, plot: plot.index, reach: REACH[precision(event)] };
  };

  canvas.onpointerdown = (event) => {
    const press = pressOf(event);
    if (!press.frame.holds(press.pixel)) return;
    // What was typed into a field takes effect now, and not in the middle of the gesture.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, press.pixel);
    cancelStroke();
    if (down.size > 1) {
      pinch = pinching(plot, down);
      return;
    }
    setUi({ hint: false, plot: plot.index });
    stroke = new Stroke(toolFor(event), press, SLOP[precision(event)]);
  };

  canvas.onpointermove = (event) => {
    const press = pressOf(event);
    if (down.has(event.pointerId)) {
      down.set(event.pointerId, press.pixel);
      pinch?.();
      stroke?.move(press.pixel);
    } else {
      const { radius } = TOOLS[ui.tool];
      canvas.classList.toggle("grabbable", !radius && Boolean(grab(press, ui.tool === "move")));
    }
    if (press.frame.holds(press.pixel)) showCursor(plot, press);
    else hideCursor(plot);
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!down.delete(event.pointerId)) return;
    pinch = null;
    if (event.type === "pointercancel") cancelStroke();
    const finished = stroke;
    stroke = null;
    finished?.finish();
  };

  canvas.onpointerleave = () => hideCursor(plot);
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener(
    "wheel",
    (event) => {
      // In somebody else's page, the wheel is for scrolling that page.
      if (stroke || (ui.embedded && !event.ctrlKey)) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      const zoom = Math.exp(-Math.max(-120, Math.min(120, pixels * (event.ctrlKey ? 5 : 1))) / 600);
      zoomBy(plot.frame, zoom, pressOf(event).pixel);
    },
    { passive: false },
  );
}

/** @param {MouseEvent} event */
const precision = (event) => (Reflect.get(event, "pointerType") === "touch" ? "finger" : "fine");

/** @param {PointerEvent} event */
function toolFor(event) {
  if (event.button === MIDDLE_BUTTON || !offers("tools")) return TOOLS.pan;
  return event.button === RIGHT_BUTTON || event.altKey ? TOOLS.erase : TOOLS[ui.tool];
}

/** Keeps what is under two fingers under them. @param {Plot} plot @param {Map<number, number[]>} down */
function pinching({ frame }, down) {
  const measure = () => {
    const [a, b] = down.values();
    return { middle: along(a, minus(b, a), 0.5), apart: Math.max(distance(a, b), 1) };
  };
  const first = measure();
  return () => {
    const now = measure();
    lookAt(frame.moved(first.middle, now.middle, now.apart / first.apart));
  };
}
