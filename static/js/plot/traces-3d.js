// What Plotly draws for three features: the points, and the boundaries as surfaces.

import { clamp, range } from "../lib/values.js";
import { styles } from "../scene/catalogue.js";
import { labelOf } from "../scene/classes.js";
import { cameraOf } from "./camera.js";
import { shortName } from "./labels.js";
import { keyLabel } from "./legend.js";
import { scatteredPlace } from "./piles.js";
import { bandTicks, escapeText, escapeTextIn3d } from "./plotly.js";
import { LIGHT, lookOf, mixed } from "./styles.js";

/** @import {Row, Scene} from "../scene/format.js" */
/** @import {Sources} from "./figure.js" */
/** @import {Palette} from "./styles.js" */

// Across, up and depth: Plotly draws its z upwards.
const AXIS_LETTERS = "xzy";

// The pixels that labels need across and up, and the cube's size on screen in plot heights.
const LABEL_ROOM = { across: 145, up: 80 };
const CUBE_SIZE = 0.9;
const SURFACE_OPACITY = 0.38;
// The colours that the first classes do not have, the most unlike first.
const SURFACE_STYLES = [13, 9, 6, 10, 8, 11, 15, 16, 12, 7, 17, 18, 14, 19, 5];
const MOST_IN_KEY = 10;

/** @param {number[][]} rows @param {string} names of the three columns */
const columns = (rows, names = AXIS_LETTERS) =>
  Object.fromEntries([...names].map((name, at) => [name, rows.map((row) => row[at])]));

/** @param {Scene} scene @param {Sources} sources @param {Palette} colours */
export function drawing3d(scene, { names, frame, map }, colours) {
  const { plane } = frame;
  /** @param {Row} row */
  const hover = (row) =>
    plane
      .wordsOf(row, 6)
      .map((word, at) => `<br>${escapeText(names[at])}: ${escapeText(word)}`)
      .join("");
  /** As text, since Plotly has only a few markers in 3-D.
   * @param {number[][]} places @param {string[]} titles @param {string} text
   * @param {string} color @param {number} size */
  const markers = (places, titles, text, color, size) => ({
    type: "scatter3d",
    mode: "text",
    text,
    textposition: "middle center",
    textfont: { color, size: size * frame.size },
    hovertext: titles,
    hovertemplate: "%{hovertext}<extra></extra>",
    hoverlabel: {
      bgcolor: colours.paper,
      bordercolor: color,
      font: { color: colours.ink, size: frame.font },
    },
    ...columns(places),
  });
  const size = scene.points.length > 2000 ? 7 : frame.height < 400 ? 11 : 14;
  const points = scene.classes.flatMap(({ name }, label) =>
    [false, true].flatMap((held) => {
      const own = range(scene.points.length).filter(
        (index) => scene.labels[index] === label && scene.held[index] === held,
      );
      const { colour, glyphs } = lookOf(scene.classes[label]);
      const titles = own.map(
        (index) => `<b>No. ${index + 1}, ${escapeText(name)}</b>${hover(scene.points[index])}`,
      );
      const places = own.map((index) => scatteredPlace(plane, scene.points[index], index));
      const glyph = glyphs[Number(held)];
      return own.length ? [markers(places, titles, glyph, colour, size)] : [];
    }),
  );
  const filled = scene.points.flatMap((row, index) =>
    plane.filledIn(row).includes(true) ? [scatteredPlace(plane, row, index)] : [],
  );
  if (filled.length) {
    const strokes = markers(filled, [], "|", colours.ink, 1.3 * size);
    points.push(Object.assign(strokes, { hovertemplate: "", hoverinfo: "skip" }));
  }
  if (scene.query) {
    const title = `<b>Test point</b>${hover(scene.query)}`;
    points.push(markers([plane.placeOf(scene.query)], [title], "●", colours.ink, 22));
  }

  const all = map?.data.surfaces ?? [];
  const surfaces = all.map(({ between, vertices, triangles }) => ({
    type: "mesh3d",
    meta: "boundary",
    ...columns(vertices),
    ...columns(triangles, "ijk"),
    color: surfaceLook(map?.asked.scene ?? scene, between, all).color,
    opacity: SURFACE_OPACITY,
    hoverinfo: "skip",
    lighting: { ambient: 0.85, diffuse: 0.35, specular: 0 },
  }));
  const axes = names.map((name, at) => [
    `${AXIS_LETTERS[at]}axis`,
    {
      title: {
        text: escapeTextIn3d(name),
        font: { color: colours.ink, size: (frame.font * 7) / 6 },
      },
      range: [...frame.view[at]],
      ...bandTicks(plane.along[at], frame.view[at], escapeTextIn3d),
      tickfont: { size: frame.font },
      nticks: frame.height < 400 || frame.size > 1 ? 4 : 7,
      showline: true,
      linecolor: colours.soft,
      linewidth: 3 * frame.size,
      ticks: "outside",
      tickcolor: colours.soft,
      gridcolor: mixed(colours.rule, colours.soft, 0.15),
      showbackground: true,
      backgroundcolor: mixed(colours.paper, colours.rule, 0.25),
      zeroline: false,
      showspikes: false,
    },
  ]);
  const spans = frame.view.map(([low, high]) => (scene.equalUnits ? high - low : 1));
  const [x, z, y] = spans.map((span) => (cubeScale(frame) * span) / Math.max(...spans));
  const layout = {
    ...Object.fromEntries(axes),
    aspectmode: "manual",
    aspectratio: { x, y, z },
    camera: cameraOf(scene),
    // The page's own gestures move the camera, which is part of the scene.
    dragmode: false,
  };
  // Plotly draws the cube only if there is something in it.
  const corner = columns([frame.view.map(([low]) => low)]);
  const unseen = { type: "scatter3d", ...corner, opacity: 0, hoverinfo: "skip", showlegend: false };
  return { data: [...(points.length ? points : [unseen]), ...surfaces], scene: layout };
}

/** A key to the surfaces. @param {Sources} sources @param {Palette} colours
 * @returns {import("./labels.js").Lettering} */
export function lettering3d({ frame, map }, colours) {
  if (!map?.data.surfaces?.length) return { labels: [], boundaries: () => [] };
  const { surfaces } = map.data;
  const most = Math.min(MOST_IN_KEY, Math.floor(frame.height / (5 * frame.font)));
  const rows = surfaces.slice(0, most).map(({ between }) => {
    const { color, name } = surfaceLook(map.asked.scene, between, surfaces);
    return { text: name, swatch: { colour: color, fill: SURFACE_OPACITY + 0.15, width: 0 } };
  });
  const more = surfaces.length > most ? [{ text: `and ${surfaces.length - most} more` }] : [];
  const key = keyLabel([{ text: "Boundaries" }, ...rows, ...more], frame, colours);
  return { labels: [key], boundaries: () => [] };
}

/** Labels do not shrink with the plot, so in a small one the cube must make room for them.
 * @param {import("./frame.js").Frame} frame */
function cubeScale({ width, height, size }) {
  const room = Math.min(width - LABEL_ROOM.across * size, height - LABEL_ROOM.up * size);
  return clamp(room / (CUBE_SIZE * height), 0.3, 1);
}

/** Each pair of classes has a colour of its own. Blends of theirs would all look alike. With more
 * pairs than colours, those that meet share them out, and any past the key are grey.
 * @param {Scene} scene @param {(string | null)[]} between
 * @param {{between: (string | null)[]}[]} all the surfaces that one key is for */
export function surfaceLook(scene, between, all) {
  const numberOf = (/** @type {(string | null)[]} */ names) => {
    const [low, high] = names
      .map((name) => (name === null ? scene.classes.length : Math.max(labelOf(scene, name), 0)))
      .sort((a, b) => a - b);
    return (high * (high - 1)) / 2 + low;
  };
  const pairs = [...new Set(all.map((one) => numberOf(one.between)))];
  const style = pairs.every((pair) => pair < SURFACE_STYLES.length)
    ? SURFACE_STYLES[numberOf(between)]
    : SURFACE_STYLES.slice(0, MOST_IN_KEY)[pairs.indexOf(numberOf(between))];
  return {
    color: styles[style]?.colour ?? LIGHT.soft,
    name: between.map((name) => shortName(name ?? "Rejected")).join(" | "),
  };
}
