// All the places that a class marked, on their question's scene.

import { h } from "../../lib/dom.js";
import { counted, formatNumber } from "../../lib/numbers.js";
import { distance, extent, hash, range, spaced } from "../../lib/values.js";
import { dotRadius, pixelsOf } from "../../plot/dots.js";
import { Frame } from "../../plot/frame.js";
import { miniature } from "../../plot/miniature.js";
import { lookOf, styleOf } from "../../plot/styles.js";
import { bandsIn, multiplesOf, roundStep } from "../../plot/ticks.js";
import { BLANK } from "../../scene/format.js";
import { classChip } from "../../widgets/widgets.js";

/** @import {Mapped} from "../../client/answer-types.js" */
/** @import {Scene} from "../../scene/format.js" */
/** @typedef {{place: number[], isRight: boolean}} Marked */

const [WIDTH, HEIGHT, STRIP_HEIGHT] = [400, 300, 220];
const MOST_POINTS = 1000;
const MOST_TICKS = 7;
// From so many marks at one place, their number is written beside them.
const FEWEST_COUNTED = 3;
const NUMBER_ROOM = 22;

/** @param {Scene} scene */
export const frameOf = (scene) =>
  new Frame(scene, WIDTH, scene.view.length > 1 ? HEIGHT : STRIP_HEIGHT);

/** For want of the question's own. @param {Marked[]} marks @returns {Scene} */
export function sceneAround(marks) {
  const view = marks[0].place.map((_, axis) => {
    const [low, high] = extent(marks.map(({ place }) => place[axis] ?? 0));
    const margin = 0.1 * (high - low) || Math.abs(low) || 1;
    return [low - margin, high + margin];
  });
  return { ...BLANK, axes: range(view.length), view, classes: [], equalUnits: false };
}

/** @param {Scene} scene @param {Mapped | undefined} map @param {Marked[]} all */
export function placesPlot(scene, map, all) {
  const frame = frameOf(scene);
  const marks = all.filter(({ place }) => place.length === frame.dimensions);
  const [[width, height], right] = [frame.lengths, marks.filter((one) => one.isRight).length];
  const box = { x: frame.left, y: frame.top, width, height };
  const regions = miniature({ ...scene, points: [], truth: null }, map);
  const outside = marks.filter(({ place }) => !frame.holds(frame.pixel(place))).length;
  const label = `${counted(right, "right mark")} and ${marks.length - right} wrong, on the question's plot`;
  /** @param {boolean} isRight @param {string} words */
  const key = (isRight, words) =>
    h(
      "span.class-tag",
      null,
      h("svg.swatch", { viewBox: "-6 -6 12 12", "aria-hidden": true }, sign(isRight, 4)),
      words,
    );
  return h(
    "figure.marked-places",
    null,
    h(
      "svg",
      { viewBox: `0 0 ${frame.width} ${frame.height}`, role: "img", "aria-label": label },
      { ...regions, props: { ...regions.props, ...box } },
      h("rect.edge", box),
      frame.view.map((_, axis) => axisView(frame, axis)),
      map && curvesView(scene, map, frame),
      pointsView(scene, frame),
      pilesView(pilesOf(marks, frame)),
    ),
    h(
      "figcaption.row.wrap.soft",
      null,
      key(true, counted(right, "right mark")),
      key(false, `${marks.length - right} wrong`),
      scene.points.length > 0 || map ? scene.classes.map(classChip) : null,
      outside > 0 && h("span", null, `${outside} beyond the plot, drawn at its edge`),
    ),
  );
}

/** @param {Frame} frame @param {number} axis */
function axisView(frame, axis) {
  const [{ title, bands, isBare }, [low, high]] = [frame.plane.along[axis], frame.view[axis]];
  const values = bands
    ? spaced(bandsIn(bands, [low, high]), MOST_TICKS)
    : multiplesOf(roundStep((high - low) / MOST_TICKS), low, high);
  const ticks = (isBare ? [] : values).map((value) => {
    const [x, y] = frame.pixel([value, value]);
    const where = axis
      ? { x: frame.left - 4, y: y + 4, "text-anchor": "end" }
      : { x, y: frame.bottom + 14 };
    return h("text", where, bands?.[value] ?? formatNumber(value, 8));
  });
  const [x, y] = frame.centre;
  const transform = axis ? `translate(11 ${y}) rotate(-90)` : `translate(${x} ${frame.height - 4})`;
  return h("g.axis", null, ticks, h("text", { transform }, title));
}

/** @param {Scene} scene @param {Frame} frame */
function pointsView(scene, frame) {
  const [pixels, radius] = [pixelsOf(scene, frame), 0.8 * dotRadius(scene, frame)];
  const shown = [...pixels.keys()].filter((at) => frame.holds(pixels[at]));
  const [cx, cy] = scene.query ? frame.pixelOfRow(scene.query) : [];
  return [
    spaced(shown, MOST_POINTS).map((at) => {
      const { path, colour } = lookOf(scene.classes[scene.labels[at]]);
      const transform = `translate(${pixels[at]}) scale(${radius})`;
      return h("path.point", { d: path, fill: colour, transform });
    }),
    scene.query &&
      frame.holds([cx, cy]) && [
        h("circle.query", { cx, cy, r: 3 }),
        h("text", { x: cx, y: cy + 15, "text-anchor": "middle" }, "Test point"),
      ],
  ];
}

/** Marks at one place are drawn once. On one axis, the others are spread upwards.
 * @param {Marked[]} marks @param {Frame} frame */
function pilesOf(marks, frame) {
  /** @type {Map<string, {pixel: number[], isRight: boolean, count: number}>} */
  const piles = new Map();
  for (const { place, isRight } of marks) {
    const [x, y] = frame.inside(frame.pixel(place));
    const key = String([isRight, place]);
    const share = (hash(piles.size, 1) >>> 0) / 2 ** 32;
    const height = place.length > 1 ? y : frame.top + 10 + share * (y - frame.top - 20);
    const pile = piles.get(key) ?? { pixel: [x, height], isRight, count: 0 };
    piles.set(key, { ...pile, count: pile.count + 1 });
  }
  return [...piles.values()].sort((a, b) => b.count - a.count);
}

/** A pile's number is written where no larger one's is. @param {ReturnType<typeof pilesOf>} piles */
function pilesView(piles) {
  const radiusOf = (/** @type {number} */ count) => Math.min(2.5 + Math.sqrt(count), 12);
  /** @type {typeof piles} */
  const numbered = [];
  for (const pile of piles.filter(({ count }) => count >= FEWEST_COUNTED)) {
    if (numbered.every(({ pixel }) => distance(pixel, pile.pixel) > NUMBER_ROOM))
      numbered.push(pile);
  }
  return [
    piles.map(({ pixel, isRight, count }) =>
      h(
        "g.pile",
        { transform: `translate(${pixel})`, "data-count": count },
        sign(isRight, radiusOf(count)),
      ),
    ),
    numbered.map(({ pixel: [x, y], count }) =>
      h("text.how-many", { x: x + radiusOf(count) + 2, y: y - 3 }, count),
    ),
  ];
}

/** With one axis, the classes' densities. @param {Scene} scene @param {Mapped} map @param {Frame} frame */
function curvesView(scene, { profiles, classes }, frame) {
  const curves = profiles?.truth ?? profiles?.fitted ?? [];
  const scale = (0.9 * (frame.rugTop - frame.top)) / extent(curves.flat())[1];
  return curves.map((heights, code) => {
    const points = profiles?.x.map((x, at) => [
      frame.pixel([x])[0],
      frame.rugTop - (scale * heights[at] || 0),
    ]);
    return h("polyline.curve", {
      points: points?.join(" "),
      stroke: styleOf(scene, classes[code]).colour,
    });
  });
}

/** A ring or a cross. @param {boolean} isRight @param {number} r */
const sign = (isRight, r) =>
  isRight
    ? h("circle.right", { r })
    : h("path.wrong", {
        d: `M${-r} ${-r}L${r} ${r}M${-r} ${r}L${r} ${-r}`,
        transform: "scale(0.85)",
      });
