// Paints a flat figure's areas and lines on a canvas, which stands in for Plotly's drawing while a
// gesture lasts. It is the same picture in a fraction of the time.

import { blankContext } from "./canvas.js";

/** @import {Frame} from "./frame.js" */
/** @import {Figure, Trace} from "./plotly.js" */

// As Plotly has it.
const MITER_LIMIT = 2;

/** Shading and hatching are left to Plotly. @param {Figure} figure */
export const canSketch = ({ data }) =>
  data.every(({ type, fillpattern }) => type === "scatter" && !fillpattern);

/** @param {HTMLCanvasElement} canvas @param {Figure} figure @param {Frame} frame
 * @param {number} density device pixels per pixel */
export function sketch(canvas, { data, layout }, frame, density) {
  const context = blankContext(canvas, frame, density);
  context.miterLimit = MITER_LIMIT;
  const [[left, right], [bottom, top]] = [layout.xaxis.range, layout.yaxis.range];
  const [across, up] = [frame.lengths[0] / (right - left), frame.lengths[1] / (top - bottom)];
  /** Calls `atGap` after each stretch of a trace. @param {Trace} trace @param {() => void} [atGap] */
  function follow({ x, y }, atGap) {
    context.beginPath();
    for (let at = 0; at < x.length; at++) {
      const toX = frame.left + (x[at] - left) * across;
      const toY = frame.bottom - (y[at] - bottom) * up;
      if (!Number.isFinite(y[at])) atGap?.();
      else if (Number.isFinite(y[at - 1])) context.lineTo(toX, toY);
      else context.moveTo(toX, toY);
    }
  }
  for (const trace of data) {
    const { width, color, dash } = trace.line;
    if (trace.fill) {
      context.fillStyle = trace.fillcolor;
      follow(trace);
      context.fill("evenodd");
    }
    if (!width) continue;
    Object.assign(context, { strokeStyle: color, lineWidth: width });
    context.setLineDash(dash?.split(",").map(Number.parseFloat) ?? []);
    // One by one, so that faint lines darken where they meet.
    follow(trace, () => {
      context.stroke();
      context.beginPath();
    });
  }
  context.restore();
}
