// A 3-D view in a picture. It is projected here, since WebGL would give only a bitmap.

import { h } from "../lib/dom.js";
import { along, clamp, mean, minus, pick, range } from "../lib/values.js";
import { opacitiesOf } from "../plot/dots.js";
import { sourcesOf } from "../plot/figure.js";
import { scatteredPlace } from "../plot/piles.js";
import { unit } from "../plot/shapes.js";
import { faded, LIGHT, mixed } from "../plot/styles.js";
import { surfaceLook } from "../plot/traces-3d.js";
import { planeOf } from "../scene/plane.js";
import { isInView } from "../scene/view.js";
import { answers } from "../state/state.js";
import { cubeIn } from "./axes-3d.js";
import { HATCHES, hatched } from "./hatching.js";
import { SYMBOL } from "./legend.js";
import { markerKey, stamps } from "./markers.js";
import { areaOf, line, moved } from "./svg.js";
import { legendKey } from "./traces.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Cube} from "./axes-3d.js" */
/** @import {Subject} from "./plots.js" */

const OPACITY = 0.45;
// Triangles that are equally far away and equally lit are one path, which keeps the file small.
const [LAYERS, SHADES] = [20, 8];
const DARKEST = 0.3;
const MOST_NAMED_SURFACES = 10;

/** The surfaces of each plot, and in black and white their hatching, if they are few enough to name.
 * @param {Subject[]} subjects */
function surfacesOf(subjects) {
  const found = subjects.map(
    ({ scene, plot, frame }) => sourcesOf(scene, answers, plot, frame).map?.data.surfaces ?? [],
  );
  const all = found.map((own) =>
    own.map((one) => ({ ...one, ...surfaceLook(subjects[0].scene, one.between, found.flat()) })),
  );
  const names = [...new Set(all.flat().map(({ name }) => name))];
  const areNamed = names.length <= MOST_NAMED_SURFACES;
  const inPrint = (/** @type {string} */ name) => ({
    color: "#c8c8c8",
    hatch: areNamed ? HATCHES[names.indexOf(name)] : null,
  });
  const plots = all.map((surfaces) =>
    surfaces.map((one) => ({ ...one, hatch: null, ...(subjects[0].isPrint && inPrint(one.name)) })),
  );
  return { plots, areNamed };
}

/** @param {number[]} pixel */
const testPoint = ([cx, cy]) =>
  h("circle", { cx, cy, r: 6.5, fill: LIGHT.ink, stroke: LIGHT.paper });

/** @param {Subject[]} subjects one for each plot */
export function spaceKeys(subjects) {
  const [{ scene, isPrint }] = subjects;
  const { plots, areNamed } = surfacesOf(subjects);
  const surfaces = plots.flat().map(({ name, color, hatch }) => ({
    ...legendKey({ fill: "toself", fillcolor: faded(color, OPACITY), hatch, line: { width: 0 } }),
    name,
  }));
  return {
    classes: scene.classes.map((one) => markerKey(one, { isPrint })),
    others: [
      ...(scene.query ? [{ name: "Test point", symbol: testPoint([SYMBOL.width / 2, 0]) }] : []),
      ...(areNamed ? surfaces : []),
    ],
  };
}

/** @param {Subject} subject @param {number} plot @param {Subject[]} subjects
 * @returns {import("./grid.js").Panel["at"]} */
export const spacePanel = (subject, plot, subjects) => (width, height) => {
  const cube = cubeIn(subject.scene, width, height);
  const draw = () =>
    moved(
      cube.origin,
      cube.walls(),
      inside(subject, surfacesOf(subjects).plots[plot], cube),
      cube.labels(),
    );
  return { left: 0, right: 0, bottom: 0, fits: cube.fits, draw };
};

/** From the back to the front. @param {Subject} subject
 * @param {ReturnType<typeof surfacesOf>["plots"][number]} surfaces @param {Cube} cube */
function inside({ scene, plot, isPrint, isDrawn }, surfaces, cube) {
  /** @type {Child[][]} */
  const layers = range(LAYERS).map(() => []);
  const layerOf = (/** @type {number} */ nearness) =>
    clamp(Math.floor((nearness + 0.5) * LAYERS), 0, LAYERS - 1);
  const hatchings = surfaces.map(({ vertices, triangles, color, hatch }) => {
    const seen = vertices.map(cube.seen);
    /** @type {number[][][][][]} */
    const groups = range(LAYERS).map(() => range(SHADES).map(() => []));
    for (const corners of triangles.map((triangle) => pick(seen, triangle))) {
      const normal = normalOf(corners.map(({ position }) => position));
      const shade = Math.floor(0.999 * SHADES * (1 - Math.abs(normal[2])));
      const pixels = corners.map(({ pixel }) => pixel);
      // All the same way round, so that none cuts a hole in another.
      if (normalOf(pixels.map((pixel) => [...pixel, 0]))[2] < 0) pixels.reverse();
      groups[layerOf(mean(corners.map(({ nearness }) => nearness)))][shade].push(pixels);
    }
    groups.forEach((shades, layer) => {
      const paths = shades.map((rings, shade) => {
        const fill = faded(mixed(color, "#000000", (DARKEST * shade) / SHADES), OPACITY);
        return rings.length > 0 && h("path.surface", { d: areaOf(rings), fill });
      });
      layers[layer].push(paths);
    });
    return hatch && hatched(groups.flat(2), hatch, "nonzero");
  });

  const radius = clamp(cube.side / Math.sqrt(scene.points.length + 1) / 5, 2, 4);
  const { definitions, stamp } = stamps(scene, radius, isPrint, plot);
  const opacities = opacitiesOf(scene);
  [...scene.points, ...(scene.query ? [scene.query] : [])].forEach((row, at) => {
    if (at < scene.points.length && !isDrawn(at)) return;
    const plane = planeOf(scene);
    const place = at < scene.points.length ? scatteredPlace(plane, row, at) : plane.placeOf(row);
    if (!isInView(scene.view, place)) return;
    const { pixel, nearness } = cube.seen(place);
    const stroke = [-1, 1].map((sign) => along(pixel, [0, sign], 2 * radius));
    layers[layerOf(nearness)].push(
      plane.filledIn(row).includes(true) && line(stroke, LIGHT.ink, 0.8),
      at < scene.points.length
        ? stamp(pixel, scene.labels[at], scene.held[at], opacities?.[at])
        : testPoint(pixel),
    );
  });
  return [definitions, hatchings, layers];
}

/** @param {number[][]} triangle */
function normalOf([first, ...others]) {
  const [a, b] = others.map((corner) => minus(corner, first));
  return unit([1, 2, 0].map((at) => a[at] * b[(at + 1) % 3] - a[(at + 1) % 3] * b[at]));
}
