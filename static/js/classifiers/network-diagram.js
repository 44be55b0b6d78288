// A network as a picture: a small map for each unit, and a line for each weight.

import { perClass } from "../client/class-order.js";
import { h } from "../lib/dom.js";
import { counted, formatNumber } from "../lib/numbers.js";
import { clamp, extent, pick, range } from "../lib/values.js";
import { shortName } from "../plot/labels.js";
import { styleOf } from "../plot/styles.js";
import { inputNames } from "./inputs.js";
import { isNamed, largest } from "./named-terms.js";
import { featureSymbols } from "./weighted-sums.js";

/** @import {Answer} from "../client/channel.js" */
/** @import {Layer, Model} from "./network.js" */
/** @typedef {{name: string, tag?: string, map?: number[][], colour?: string,
 *   isDot?: boolean}} Unit */

const WIDTH = 310;
const MARGINS = [20, 42];
const MARGIN_FOR_NAMES = 116;
const HEADING = 18;
const GAP = 4;
const SHADES = 6;
const THICKNESSES = 8;
// A line is thickest at this weight, or at the layer's largest if that is more.
const LARGE_WEIGHT = 4;
const MOST_LINES = 400;
const MOST_LETTERS = 6;
const MOST_LETTERS_OF_INPUT = 20;

/** @param {Answer<Model>} answer of `model`, with its pictures */
export function networkDiagram(answer) {
  const { layers, columns } = unitsOf(answer);
  const tallest = Math.max(...columns.map((units) => units.length));
  const side = Math.round(clamp(Math.min(256 / tallest, 150 / columns.length), 22, 48));
  const height = HEADING + tallest * (side + GAP);
  const left = isNamed(answer) ? MARGIN_FOR_NAMES - side : MARGINS[0];
  const pitch = (WIDTH - left - MARGINS[1] - side) / (columns.length - 1);
  /** The top left corner of each unit. */
  const corners = columns.map((units, column) =>
    units.map((_, unit) => [
      left + column * pitch,
      HEADING + (side + GAP) * (unit + (tallest - units.length) / 2),
    ]),
  );
  const sizes = columns.slice(1, -1).map((units) => counted(units.length, "unit"));
  const heading = (/** @type {number} */ column) =>
    column === layers.length ? "Classes" : column ? `Layer ${column}` : "Inputs";
  return h(
    "svg.network",
    {
      viewBox: `0 0 ${WIDTH} ${height}`,
      role: "img",
      "aria-label": `The network: ${counted(answer.data.layers[0].w[0].length, "input")}, then ${sizes.join(", then ")}, then a posterior for each class.`,
    },
    layers.map(({ w }, at) => lines(w, corners[at], corners[at + 1], side)),
    columns.map((units, column) =>
      h(
        "g",
        null,
        h("text.heading", { x: corners[column][0][0] + side / 2, y: 10 }, heading(column)),
        units.map((unit, at) => tile(unit, corners[column][at], side)),
      ),
    ),
  );
}

/** With the classes in the scene's order. @param {Answer<Model>} answer
 * @returns {{layers: Layer[], columns: Unit[][]}} */
function unitsOf(answer) {
  const [{ data }, { scene }] = [answer, answer.asked];
  const hidden = data.layers.slice(0, -1);
  const { w, b } = data.layers[hidden.length];
  const posteriors = data.pictures && perClass(data, data.pictures[data.layers.length]);
  const [inputs, first] = inputUnits(answer);
  const units = hidden.map((layer, column) =>
    layer.b.map((bias, at) => ({
      name: `Layer ${column + 1}, unit ${at + 1}: b = ${formatNumber(bias)}`,
      map: data.pictures?.[column + 1][at],
    })),
  );
  const outputs = data.classes.map((name, code) => ({
    name: `The posterior of “${name}”`,
    tag: name,
    map: posteriors?.[code],
    colour: styleOf(scene, name).colour,
  }));
  const last = { w: perClass(data, w), b: perClass(data, b) };
  return { layers: [first, ...hidden.slice(1), last], columns: [inputs, ...units, outputs] };
}

/** With the first layer's weights on them. Most named inputs are the same all over the plot, so they
 * get no maps. @param {Answer<Model>} answer @returns {[Unit[], Layer]} */
function inputUnits(answer) {
  const { layers, pictures } = answer.data;
  if (!isNamed(answer)) {
    const units = featureSymbols("z", answer.asked.scene).map((tag, at) => ({
      name: `${tag}, a standardised feature`,
      tag,
      map: pictures?.[0][at],
    }));
    return [units, layers[0]];
  }
  const [names, { w, b }] = [inputNames(answer), layers[0]];
  const [strongest] = largest([...names.keys()], (at) => Math.hypot(...w.map((row) => row[at])));
  // In the columns' order, so that they do not change places while it trains.
  const shown = strongest.toSorted((one, other) => one - other);
  const units = shown.map((at) => ({ name: names[at], isDot: true }));
  return [units, { w: w.map((row) => pick(row, shown)), b }];
}

/** One path for each sign and thickness, so that a frame of the training changes few elements.
 * @param {number[][]} w @param {number[][]} from @param {number[][]} to @param {number} side */
function lines(w, from, to, side) {
  const all = w.flatMap((row, unit) => row.map((weight, input) => ({ weight, unit, input })));
  const strongest = all
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, MOST_LINES);
  const thickest = Math.max(Math.abs(strongest[0].weight), LARGE_WEIGHT);
  const paths = range(2 * THICKNESSES).map(() => "");
  for (const { weight, unit, input } of strongest) {
    if (!weight) continue;
    const thickness = Math.ceil((Math.abs(weight) / thickest) * THICKNESSES) - 1;
    const [x1, y1] = [from[input][0] + side, from[input][1] + side / 2];
    const [x2, y2] = [to[unit][0], to[unit][1] + side / 2];
    const middle = (x1 + x2) / 2;
    paths[2 * thickness + Number(weight > 0)] +=
      `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`;
  }
  const path = (/** @type {string} */ d, /** @type {number} */ at) => {
    const share = (Math.floor(at / 2) + 1) / THICKNESSES;
    const look = { "stroke-width": side * share * 0.11, opacity: 0.3 + 0.6 * share };
    return h(`path.${at % 2 ? "above" : "below"}`, { d, ...look });
  };
  return h("g.weights", null, paths.map(path));
}

/** @param {Unit} unit @param {number[]} corner @param {number} side */
function tile({ name, tag, map, colour, isDot }, [x, y], side) {
  return h(
    "g.unit",
    { transform: `translate(${x} ${y})` },
    h("title", null, name),
    isDot
      ? namedDot(name, side)
      : [
          h("rect.paper", { width: side, height: side }),
          map && shading(map, side, colour),
          h("rect.frame", { width: side, height: side }),
        ],
    tag &&
      h(
        colour ? "text" : "text.before",
        { x: colour ? side + 4 : -4, y: side / 2 + 4 },
        shortName(tag, MOST_LETTERS, 2),
      ),
  );
}

/** A long name has its category on a second line. @param {string} name @param {number} side */
function namedDot(name, side) {
  const cut = name.length > MOST_LETTERS_OF_INPUT ? name.lastIndexOf(" is ") : -1;
  const rows = cut > 0 ? [name.slice(0, cut), name.slice(cut + 1)] : [name];
  const top = side / 2 + 8.5 - 5 * rows.length;
  return [
    h("circle.frame", { cx: side - 3, cy: side / 2, r: 3 }),
    rows.map((row, at) =>
      h(
        "text.before.input-name",
        { x: side - 10, y: top + 10 * at },
        shortName(row, MOST_LETTERS_OF_INPUT, MOST_LETTERS_OF_INPUT / 2 - 1),
      ),
    ),
  ];
}

/** Pale layers, of which a larger value has more. A posterior has its class's `colour`.
 * @param {number[][]} map bottom row first @param {number} side @param {string} [colour] */
function shading(map, side, colour) {
  const highest = Math.max(1, ...extent(map.flat()).map(Math.abs));
  const shades = (/** @type {number} */ sign) =>
    range(SHADES).map((shade) => {
      const level = (highest * (shade + 0.5)) / SHADES;
      const rows = map.map((row, at) =>
        stretches(
          row.map((value) => sign * value - level),
          at,
        ),
      );
      return h("path", { d: rows.join("") });
    });
  const scale = `scale(${side / map[0].length} ${-side / map.length})`;
  return h(
    "g.shades",
    { transform: `translate(0 ${side}) ${scale}` },
    colour
      ? h("g", { fill: colour }, shades(1))
      : [h("g.above", null, shades(1)), h("g.below", null, shades(-1))],
  );
}

/** A rectangle over each part of a row of cells that is above 0.
 * @param {number[]} values at the cells' centres @param {number} row */
function stretches(values, row) {
  const ends = values[0] > 0 ? [0] : [];
  for (let cell = 1; cell < values.length; cell++) {
    const [before, after] = [values[cell - 1], values[cell]];
    if (before > 0 !== after > 0) ends.push(cell - 0.5 + before / (before - after));
  }
  if (ends.length % 2) ends.push(values.length);
  return ends
    .map((end, at) => (at % 2 ? `H${end.toFixed(1)}v-1z` : `M${end.toFixed(1)} ${row}v1`))
    .join("");
}
