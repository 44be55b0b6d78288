// Mouse, pen and touch: presses become strokes, and the wheel or two fingers move the view.

import { isInNotebook } from "../lib/framed.js";
import { along, clamp, distance, minus, same } from "../lib/values.js";
import { pixelsOf } from "../plot/dots.js";
import { answers, setUi, store, ui } from "../state/state.js";
import { offers } from "../state/visible-controls.js";
import { markingTool } from "../tools/place.js";
import { grab, nearest, pickRow, TOOLS } from "../tools/tools.js";
import { lookAt, orbit, zoomBy } from "../tools/viewing.js";
import { isRepeat, precision } from "../widgets/double-click-guard.js";
import { lightPoint, litPoint } from "../widgets/highlight.js";
import { hideCursor, showCursor } from "./cursor.js";

/** @import {Frame} from "../plot/frame.js" */
/** @import {Gesture, Press, Tool} from "../tools/tools.js" */
/** @import {Plot} from "./plot.js" */

const REACH = { fine: 9, finger: 20 };
// A press that has moved less than this is still a click. A pen slides as a finger does.
const SLOP = { mouse: 3, other: 8 };
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

/**
 * @typedef {object} Manner
 * @property {number} time of the press, in milliseconds
 * @property {number} slop how far it may move and still be a click
 * @property {boolean} repeats whether it is the second half of a double click
 * @property {boolean} asks whether a click is only to show the point under it, and not to add one
 * @property {boolean} mayScroll whether it is a finger that the tool shares with the page
 */

const HOLD_MS = 90;
// A finger that scrolls moves off at once, and steeply. One that drags rests first, or is well aimed.
const REST_MS = 250;
const STEEP = 1.5;
const WELL_AIMED = 6;

/** An embedded plot cannot tell whether the page around it scrolls. */
const pageScrolls = () => parent !== window || document.documentElement.scrollHeight > innerHeight;

/** One press of a pointer, from down to up. It may turn out to be a click, a drag or, for a finger,
 * a swipe that scrolls the page. While that is in doubt, the scene is left alone. */
class Stroke {
  /** @type {Gesture | null} */
  #gesture = null;
  #moved = false;
  /** @type {number | undefined} */
  #holding;

  /** @param {Tool} tool @param {Press} press @param {Manner} manner */
  constructor(tool, press, manner) {
    this.tool = tool;
    this.press = press;
    this.manner = manner;
    this.grabbed = this.#grab(press.reach);
    if (!this.grabbed && !manner.repeats && !manner.mayScroll) this.#begin(tool.start(press));
  }

  /** Whether the page must keep still under it. */
  get isDragging() {
    return this.#gesture !== null;
  }

  /** @param {number[]} pixel @param {Frame} frame @param {number} time */
  move(pixel, frame, time) {
    if (!this.#moved) {
      if (distance(pixel, this.press.pixel) <= this.manner.slop) return;
      this.#moved = true;
      if (!this.#gesture) this.#begin(this.#dragTo(pixel, time));
    }
    this.#gesture?.move(pixel, frame);
  }

  finish() {
    const { tool, press, manner } = this;
    const isIdle = manner.repeats || (manner.asks && tool === TOOLS.add);
    if (!this.#gesture && !this.#moved) {
      const mayPick = (tool === TOOLS.add || tool === TOOLS.move) && offers("tools:test");
      if (!(mayPick && !manner.repeats && pickRow(press)) && !isIdle)
        this.#begin(tool.start(press));
    }
    this.stop();
    store.commit();
  }

  stop() {
    clearInterval(this.#holding);
  }

  /** @param {number} reach */
  #grab(reach) {
    const { tool, press } = this;
    return tool.radius
      ? null
      : grab({ ...press, reach }, tool === TOOLS.add || tool === TOOLS.move);
  }

  /** The drag that a first move begins, if any. @param {number[]} pixel @param {number} time */
  #dragTo(pixel, time) {
    const { tool, press, manner, grabbed } = this;
    if (!manner.mayScroll) return grabbed ?? tool.start(press);
    const [across, down] = minus(pixel, press.pixel).map(Math.abs);
    const rested = time - manner.time > REST_MS;
    const steep = down > STEEP * across && pageScrolls();
    if (grabbed) return steep && !rested ? this.#grab(WELL_AIMED) : grabbed;
    // Only a tap adds a point or places the test point.
    return tool === TOOLS.pan && !steep ? tool.start(press) : null;
  }

  /** @param {Gesture | null} gesture */
  #begin(gesture) {
    if (!gesture) return;
    this.#gesture = gesture;
    setUi({ hint: false, plot: this.press.plot });
    if (gesture.hold) this.#holding = setInterval(gesture.hold, HOLD_MS);
  }
}

/** @type {Stroke | null} */
let stroke = null;

/** Whether a stroke was under way. */
function endStroke() {
  const ended = stroke;
  stroke = null;
  ended?.stop();
  return Boolean(ended);
}

/** Whether a stroke was under way. */
export function cancelStroke() {
  const cancelled = endStroke();
  if (cancelled) store.cancel();
  return cancelled;
}

// An edit by key in mid-gesture ends the gesture, since the points may have been renumbered.
store.subscribe((change) => {
  if (change === "edit" || change === "load") endStroke();
});

/** @param {Frame} frame */
const hasTool = (frame, name = ui.tool) => offers(`tools:${name}`) && !frame.inSpace;

/** The one that a plain press uses. @param {Frame} frame */
const toolOn = (frame) => markingTool(frame) ?? (hasTool(frame) ? TOOLS[ui.tool] : TOOLS.pan);

/** Whether the chosen tool works by strokes, so that a finger on the plot never scrolls the page.
 * @param {Frame} frame */
export function takesFingers(frame) {
  const { radius, carries } = TOOLS[ui.tool];
  return hasTool(frame) && !markingTool(frame) && Boolean(radius || carries);
}

/** @param {Plot} plot */
export function listenToPointer(plot) {
  const { area, canvas } = plot;
  /** Where each pointer that is down is now. @type {Map<number, number[]>} */
  const down = new Map();
  /** @type {(() => void) | null} */
  let pinch = null;

  /** The canvas covers what is within flat axes. @param {Event} event */
  const isOnPlot = (event) => plot.frame.inSpace || event.target === canvas;

  /** @param {MouseEvent} event @returns {Press} */
  const pressOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    const pixel = [event.clientX - left, event.clientY - top];
    return { pixel, frame: plot.frame, plot: plot.index, reach: REACH[precision(event)] };
  };

  area.onpointerdown = (event) => {
    if (!isOnPlot(event)) return;
    // What was typed into a field takes effect now, and not in the middle of the gesture.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const press = pressOf(event);
    (plot.frame.inSpace ? plot.figure : canvas).setPointerCapture(event.pointerId);
    // A release can go unseen, as when another window takes the pointer.
    if (event.isPrimary) down.clear();
    down.set(event.pointerId, press.pixel);
    cancelStroke();
    if (down.size > 1) {
      pinch = pinching(plot, down);
      return;
    }
    const isMouse = event.pointerType === "mouse";
    // A finger cannot hover, so its first tap on a point asks what that is.
    const touched = event.pointerType === "touch" && !press.frame.inSpace;
    const index = touched
      ? nearest(pixelsOf(store.scene, press.frame), { ...press, reach: REACH.fine })
      : -1;
    const asks = index >= 0 && index !== litPoint();
    if (touched) lightPoint(index);
    stroke = new Stroke(toolFor(event, plot.frame), press, {
      time: event.timeStamp,
      slop: isMouse ? SLOP.mouse : SLOP.other,
      repeats: isRepeat(),
      asks,
      mayScroll: !isMouse && !takesFingers(plot.frame),
    });
  };

  /** The pixel of the move that was taken ahead of the coming frame. @type {number[] | null} */
  let early = null;
  // A `pointermove` waits for the next frame, by when the regions could be on their way back.
  area.addEventListener("pointerrawupdate", (raw) => {
    if (early || !stroke?.isDragging || answers.plots[0].map.isInFlight) return;
    const event = /** @type {PointerEvent} */ (raw);
    early = [event.x, event.y];
    move(event);
  });
  area.onpointermove = (event) => {
    if (!same(early, [event.x, event.y])) move(event);
    early = null;
  };

  /** @param {PointerEvent} event */
  const move = (event) => {
    const press = pressOf(event);
    if (down.has(event.pointerId)) {
      down.set(event.pointerId, press.pixel);
      pinch?.();
      stroke?.move(press.pixel, press.frame, event.timeStamp);
    } else {
      const tool = toolOn(press.frame);
      const isGrabbable = !tool.radius && Boolean(grab(press, tool === TOOLS.move));
      canvas.classList.toggle("grabbable", isGrabbable);
      canvas.classList.toggle("marking", Boolean(markingTool(press.frame)));
    }
    if (!press.frame.inSpace && press.frame.holds(press.pixel)) showCursor(plot, press);
    else hideCursor(plot);
  };

  area.onpointerup = area.onpointercancel = (event) => {
    if (!down.delete(event.pointerId)) return;
    pinch = null;
    if (event.type === "pointercancel") cancelStroke();
    stroke?.finish();
    stroke = null;
  };

  /** Each of these follows its pointer event, and decides whether the page scrolls.
   * @param {Event} event */
  const keepPageStill = (event) => {
    // Plotly would stop every swipe on a 3-D view.
    event.stopPropagation();
    // A touch cannot be cancelled while the page is moving. It is then meant to stop the page.
    if (!event.cancelable && !stroke?.isDragging) cancelStroke();
    else if (event.cancelable && (pinch || stroke?.isDragging)) event.preventDefault();
  };
  for (const type of /** @type {const} */ (["touchstart", "touchmove"])) {
    area.addEventListener(type, keepPageStill, { capture: true, passive: false });
  }

  /** @param {WheelEvent} event */
  const zoom = (event) => {
    // Plotly would keep the wheel from the page, too.
    event.stopPropagation();
    // In somebody else's page, the wheel is for scrolling that page.
    if (!isOnPlot(event) || stroke || ((ui.embedded || isInNotebook) && !event.ctrlKey)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    const factor = Math.exp(-clamp(pixels * (event.ctrlKey ? 5 : 1), -120, 120) / 600);
    zoomBy(plot.frame, factor, pressOf(event).pixel);
  };
  area.addEventListener("wheel", zoom, { capture: true, passive: false });
  // A finger leaves as it lifts, and the point that it tapped is still to be read.
  area.onpointerleave = (event) => hideCursor(plot, event.pointerType === "touch");
  canvas.oncontextmenu = (event) => event.preventDefault();
}

/** @param {PointerEvent} event @param {Frame} frame */
function toolFor(event, frame) {
  if (event.button === MIDDLE_BUTTON) return TOOLS.pan;
  const erases = event.button === RIGHT_BUTTON || event.altKey;
  if (erases && hasTool(frame, "erase")) return TOOLS.erase;
  return toolOn(frame);
}

/** Keeps what is under two fingers under them. @param {Plot} plot @param {Map<number, number[]>} down */
function pinching(plot, down) {
  const measure = () => {
    const [a, b] = down.values();
    return { middle: along(a, minus(b, a), 0.5), apart: Math.max(distance(a, b), 1) };
  };
  let last = measure();
  return () => {
    const now = measure();
    const zoom = now.apart / last.apart;
    if (plot.frame.inSpace) orbit(0, 0, zoom);
    else lookAt(plot.frame.moved(last.middle, now.middle, zoom));
    last = now;
  };
}
