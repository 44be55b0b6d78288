// Paints a flat figure's traces on a canvas, which stands in for Plotly's drawing until Plotly has
// loaded and while a gesture lasts. It is the same picture in a fraction of the time.

import { clamp } from "../lib/values.js";
import { blankContext, contextOf } from "./canvas.js";
import { channelsOf } from "./styles.js";

/** @import {Frame} from "./frame.js" */
/** @import {Figure, Trace} from "./plotly.js" */

// As Plotly has it.
const MITER_LIMIT = 2;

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
  for (const trace of data.toSorted((a, b) => (a.zorder ?? 0) - (b.zorder ?? 0))) {
    if (trace.type === "heatmap") {
      const { z, x0, dx, y0, dy } = trace;
      const [x, y] = [x0 - dx / 2 - left, y0 - dy / 2 - bottom];
      context.save();
      context.transform(across, 0, 0, -up, frame.left, frame.bottom);
      context.drawImage(veilOf(trace), x, y, dx * z[0].length, dy * z.length);
      context.restore();
      continue;
    }
    const { width, color, dash } = trace.line;
    if (trace.fill) {
      context.fillStyle = trace.fillcolor;
      follow(trace);
      context.fill("evenodd");
    }
    if (trace.fillpattern) hatch(context, trace.fillpattern, frame);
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

/** A pixel for each cell. Its one colour thins out as the values rise. @param {Trace} heatmap */
function veilOf({ z, zmin, zmax, colorscale }) {
  const [red, green, blue, thickest] = channelsOf(colorscale[0][1]);
  const image = new ImageData(z[0].length, z.length);
  z.flat().forEach((/** @type {number} */ value, /** @type {number} */ at) => {
    const opacity = thickest * clamp((zmax - value) / (zmax - zmin), 0, 1);
    image.data.set([red, green, blue, 255 * opacity], 4 * at);
  });
  const veil = document.createElement("canvas");
  [veil.width, veil.height] = [image.width, image.height];
  contextOf(veil).putImageData(image, 0, 0);
  return veil;
}

/** Within the present path: rows of dots, or rising lines.
 * @param {CanvasRenderingContext2D} context @param {Trace} pattern Plotly's @param {Frame} frame */
function hatch(context, { shape, size, solidity, fgcolor, fgopacity }, { left, top, lengths }) {
  const [isDotted, [width, height], lines] = [shape === ".", lengths, new Path2D()];
  const [pitch, end] = isDotted ? [size, height] : [size * Math.SQRT2, width + height];
  for (let down = isDotted ? size / 2 : 0; down < end; down += pitch) {
    lines.moveTo(left + (isDotted ? size / 2 : 0), top + down);
    lines.lineTo(left + width, top + down - (isDotted ? 0 : width));
  }
  context.save();
  context.clip("evenodd");
  Object.assign(context, { strokeStyle: fgcolor, globalAlpha: fgopacity, lineCap: "round" });
  context.lineWidth = size * (isDotted ? 2 * Math.sqrt(solidity / Math.PI) : solidity);
  context.setLineDash(isDotted ? [0, size] : []);
  context.stroke(lines);
  context.restore();
}
