// A plot's marks in SVG, as plot/canvas.js paints them.

import { h } from "../lib/dom.js";
import { along, clamp, range } from "../lib/values.js";
import { pathOf } from "./svg.js";
import { block, boxAround, centred, isClear } from "./text.js";

/** @import {Frame} from "../plot/frame.js" */
/** @import {Finished} from "../plot/shapes.js" */

const NUDGE = 4;
// The part of a line, in font sizes, that has no letters in it.
const LEADING = 0.08;
// Ever further up, down and to the sides.
const NUDGES = range(12).flatMap((ring) =>
  range(ring ? 8 : 1).map((way) =>
    [Math.sin, Math.cos].map((f) => ring * NUDGE * f((way * Math.PI) / 4)),
  ),
);

/** A line, an area or a dot. @param {Finished} mark */
export function shape({ path, colour, width, dash, fill, opacity, dot, rim }) {
  const [[cx, cy]] = path;
  if (!dot && path.length < 2) return null;
  if (dot) {
    return [
      h("circle", { cx, cy, r: dot, fill: "none", stroke: rim, "stroke-width": width, opacity }),
      h("circle", { cx, cy, r: dot, fill: colour, opacity: fill }),
    ];
  }
  return h("path", {
    d: pathOf(path),
    ...{ fill: fill ? colour : "none", "fill-opacity": fill },
    ...{ stroke: width ? colour : "none", "stroke-width": width, "stroke-opacity": opacity },
    "stroke-dasharray": dash.length ? dash : null,
  });
}

/** Each is moved, if it must be, to where it is whole and clear of those before it.
 * @param {Finished[]} marks with a text @param {Frame} frame @param {boolean} isPrint */
export function labels(marks, frame, isPrint) {
  /** @type {import("./text.js").Box[]} */
  const taken = [];
  return marks.map(
    ({ path: [pixel], text = "", font: size, weight, colour, rim, width, align }) => {
      if (!frame.holds(pixel)) return null;
      const words = block(text, { size, weight, colour }, frame.lengths[0] - NUDGE);
      const [x, y] = [words.width / 2 + 1, words.height / 2];
      const wanted = along(pixel, [1, 0], align === "left" ? words.width / 2 : 0);
      const boxAt = (/** @type {number[]} */ middle) =>
        boxAround({ width: words.width, height: words.height - LEADING * size }, middle);
      const middle = NUDGES.map((nudge) => along(wanted, nudge, 1))
        .map(([across, down]) => [
          clamp(across, frame.left + x, frame.right - x),
          clamp(down, frame.top + y, frame.bottom - y),
        ])
        .find((one) => isClear(boxAt(one), taken));
      if (!middle) return null;
      taken.push(boxAt(middle));
      // A text of its own, since slide programs would draw one text's stroke over its letters.
      const halo = {
        class: "halo",
        fill: rim,
        stroke: rim,
        "stroke-width": width + (isPrint ? 2 : 0),
      };
      return [
        width > 0 && centred(words, middle, { ...halo, "aria-hidden": true }),
        centred(words, middle),
      ];
    },
  );
}
