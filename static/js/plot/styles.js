// How each class looks, and the colours of the plot in light and dark.

import { range } from "../lib/values.js";
import { styles } from "../scene/catalogue.js";

/** @import {Scene} from "../scene/format.js" */

/** A polygon's corners, clockwise from the top, at each of these radii in turn.
 * @param {number} corners @param {number[]} radii */
const polygon = (corners, radii, turn = 0) =>
  range(corners).map((corner) => {
    const angle = (2 * Math.PI * (corner + turn)) / corners;
    const radius = radii[corner % radii.length];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });

/** @param {number} turn in quarters of a circle */
const cross = (turn) =>
  range(4).flatMap((arm) => {
    const [sin, cos] = [Math.sin, Math.cos].map((f) => f((Math.PI / 2) * (arm + turn)));
    const corners = [-0.45, 0.45].map((x) => [x, -1.2]).concat([[0.45, -0.45]]);
    return corners.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
  });

// With each, the characters that draw it in 3-D, filled and hollow.
/** @type {[string, number[][]][]} */
const SHAPES = [
  ["●○", polygon(24, [1])],
  ["■□", polygon(4, [1.25], 0.5)],
  ["▲△", polygon(3, [1.42])],
  ["◆◇", polygon(4, [1.28])],
  ["▼▽", polygon(3, [1.42], 0.5)],
  ["✚+", cross(0)],
  ["★☆", polygon(10, [1.5, 0.72])],
  ["✘✕", cross(0.5)],
  ["⬟⬠", polygon(5, [1.15])],
  ["►▻", polygon(3, [1.42], 0.75)],
];

export const MARKERS = SHAPES.map(([glyphs, corners]) => ({
  glyphs,
  path: `M${corners.map((corner) => corner.map((value) => value.toFixed(3))).join("L")}Z`,
}));

/** @param {Scene["classes"][number]} one */
export function lookOf({ style, colour = styles[style].colour }) {
  const { glyphs, path } = MARKERS[styles[style].shape];
  return { colour, glyphs, path };
}

/** A user's own model can decide a class that the scene lacks.
 * @param {Scene} scene @param {string} name @returns {Scene["classes"][number]} */
export const classNamed = (scene, name) =>
  scene.classes.find((one) => one.name === name) ?? { name, style: styles.length - 1 };

/** @param {Scene} scene @param {string} name */
export const styleOf = (scene, name) => lookOf(classNamed(scene, name));

export const LIGHT = {
  paper: "#ffffff",
  ink: "#1b2230",
  soft: "#596273",
  rule: "#d9dde4",
  outline: "#ffffff",
  /** How much nearer to the ink a thin line's colour is brought, to be seen. */
  lift: 0,
};
const DARK = {
  paper: "#161a22",
  ink: "#e9ecf2",
  soft: "#a0a9b9",
  rule: "#343b49",
  outline: "#ffffff99",
  lift: 0.25,
};
/** @typedef {typeof LIGHT} Palette */

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");
export const palette = () => (darkScheme.matches ? DARK : LIGHT);

// No name has a space: Plotly mangles the quotes round one when Firefox writes an SVG file.
export const FONT = "system-ui, -apple-system, Inter, Roboto, Helvetica, Arial, sans-serif";

/** Red, green, blue and perhaps an opacity. @param {string} colour as #rrggbb, rgb() or rgba() */
export const channelsOf = (colour) =>
  colour.startsWith("#")
    ? (colour.match(/\w\w/g) ?? []).map((pair) => Number.parseInt(pair, 16))
    : (colour.match(/[\d.]+/g) ?? []).map(Number);

/** @param {number[]} channels red, green and blue */
export const hexOf = (channels) =>
  `#${channels.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;

/** @param {string} colour as #rrggbb @param {number} opacity */
export const faded = (colour, opacity) => `rgba(${channelsOf(colour)},${opacity})`;

/** Part of the way from one colour to another. @param {string} from @param {string} to */
export function mixed(from, to, share = 0.5) {
  const ends = channelsOf(to);
  return hexOf(channelsOf(from).map((start, at) => start + share * (ends[at] - start)));
}

/** A colour, brought a share of the way to the ink.
 * @param {string | undefined} colour @param {Palette} colours @param {number} share */
export function inkOf(colour, colours, share) {
  if (colour === colours.paper || colour === colours.soft) return colour;
  return colour ? mixed(colour, colours.ink, share) : colours.ink;
}
