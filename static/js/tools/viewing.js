// Zooming, panning and fitting.

import { lookFrom, orbit } from "../plot/space.js";
import { fitted, isDrawable } from "../scene/view.js";
import { changed, store } from "../state.js";

export const ZOOM_STEP = 1.4;

/** A view that floating point cannot resolve is not taken. @param {number[][]} view */
export function lookAt(view) {
  if (view.every(isDrawable)) store.look(view);
}

/** @param {import("../plot/frame.js").Frame} frame @param {number} zoom above 1 to go closer */
export function zoomBy(frame, zoom, about = frame.centre) {
  if (frame.axes.length < 3) return lookAt(frame.moved(about, about, zoom));
  orbit(0, 0, zoom);
  changed();
}

export function fit() {
  lookFrom(undefined);
  lookAt(fitted(store.scene));
}
