// What Plotly draws for three features: the points, and the boundaries as surfaces.

import { clamp, pick, range } from "../lib/values.js";
import { cameraOf } from "./camera.js";
import { escapeText, escapeTextIn3d } from "./plotly.js";
import { lookOf, mixed, styleOf } from "./styles.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Sources} from "./figure.js" */
/** @import {Palette} from "./styles.js" */

// Across, up and depth: Plotly draws its z upwards.
const AXIS_LETTERS = "xzy";

// The pixels that labels need across and up, and the cube's size on screen in plot heights.
const LABEL_ROOM = { across: 145, up: 80 };
const CUBE_SIZE = 0.85;

/** @param {number[][]} rows @param {string} names of the three columns */
const columns = (rows, names = AXIS_LETTERS) =>
  Object.fromEntries([...names].map((name, at) => [name, rows.map((row) => row[at])]));

/** @param {Scene} scene @param {Sources} sources @param {Palette} colours */
export function spaceDrawing(scene, { names, frame, map }, colours) {
  const hover = names.map((name, at) => `${escapeText(name)}: %{${AXIS_LETTERS[at]}}`).join("<br>");
  /** @param {number[][]} rows @param {object} marker @param {string} name */
  const markers = (rows, marker, name, showlegend = true) => ({
    type: "scatter3d",
    mode: "markers",
    name: escapeText(name),
    hovertemplate: `${hover}<extra></extra>`,
    showlegend,
    marker,
    ...columns(rows.map((row) => pick(row, scene.axes))),
  });
  const points = scene.classes.flatMap(({ name }, label) =>
    [false, true].flatMap((held) => {
      const own = range(scene.points.length).filter(
        (index) => scene.labels[index] === label && scene.held[index] === held,
      );
      const { colour, symbol3d } = lookOf(scene.classes[label]);
      const symbol = held && symbol3d !== "cross" ? `${symbol3d}-open` : symbol3d;
      const marker = { color: colour, symbol, size: scene.points.length > 2000 ? 2 : 4 };
      return own.length ? [markers(pick(scene.points, own), marker, name, !held)] : [];
    }),
  );
  if (scene.query)
    points.push(markers([scene.query], { color: colours.ink, size: 7 }, "Test point"));

  const surfaces = (map?.data.surfaces ?? []).map(({ between, vertices, triangles }) => ({
    type: "mesh3d",
    meta: "boundary",
    ...columns(vertices),
    ...columns(triangles, "ijk"),
    ...surfaceLook(map?.asked.scene ?? scene, between, colours),
    opacity: 0.45,
    hoverinfo: "skip",
    lighting: { ambient: 0.85, diffuse: 0.35, specular: 0 },
  }));
  const axes = names.map((name, at) => [
    `${AXIS_LETTERS[at]}axis`,
    {
      title: { text: escapeTextIn3d(name), font: { color: colours.ink, size: 14 } },
      range: [...frame.view[at]],
      tickfont: { size: 12 },
      nticks: frame.height < 400 ? 4 : 7,
      gridcolor: colours.rule,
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

/** Labels do not shrink with the plot, so in a small one the cube must make room for them.
 * @param {import("./frame.js").Frame} frame */
function cubeScale({ width, height }) {
  const room = Math.min(width - LABEL_ROOM.across, height - LABEL_ROOM.up);
  return clamp(room / (CUBE_SIZE * height), 0.3, 1);
}

/** A surface's colour is halfway between those of the classes that it separates.
 * @param {Scene} scene @param {(string | null)[]} between @param {Palette} colours */
export function surfaceLook(scene, between, colours) {
  const [a, b] = between.map((name) => (name === null ? colours.soft : styleOf(scene, name).colour));
  return { color: mixed(a, b), name: between.map((name) => name ?? "Rejected").join(" | ") };
}
