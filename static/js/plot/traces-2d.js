// What Plotly draws for two features: pale regions, their shading, and a crisp boundary.

import { escapeText, pathsTrace, planeAxis } from "./plotly.js";
import { faded, styleOf } from "./styles.js";

/** @import {Mapped} from "../client/answer-types.js" */
/** @import {Drawing, Sources} from "./figure.js" */
/** @import {Palette} from "./styles.js" */

const PALE = 0.17;
const SURE = 0.42;
const MOST_PALED = 0.95;

/** @param {Sources} sources @param {Palette} colours @returns {Drawing} */
export function drawing2d({ frame, map, refits, bayes, disagreement }, colours) {
  const data = [];
  if (map) {
    const opacity = map.data.confidence ? SURE : PALE;
    for (const [name, { coordinates }] of Object.entries(map.data.regions ?? {})) {
      const fillcolor = faded(styleOf(map.asked.scene, name).colour, opacity);
      const look = { name: escapeText(name), meta: "region", fill: "toself", fillcolor };
      if (coordinates.length) data.push(pathsTrace(coordinates.flat(), look));
    }
    const rejected = map.data.rejected?.coordinates.flat() ?? [];
    if (rejected.length) data.push(pathsTrace(rejected, rejectedLook(colours, map.data)));
    if (map.data.confidence) data.push(confidenceLayer(map.data, colours));
  }
  // Plotly puts a heatmap under all lines and fills, unless they are ordered.
  const above = map?.data.confidence ? { zorder: 2 } : {};
  if (disagreement?.region) {
    data.push(
      pathsTrace(disagreement.region.coordinates.flat(), {
        ...disagreementLook(colours),
        ...above,
      }),
    );
  }
  if (refits)
    data.push(pathsTrace(refits.flatMap(borders), { ...refitsLook(colours, refits), ...above }));
  if (map) data.push(pathsTrace(borders(map.data), { ...boundaryLook(colours), ...above }));
  if (bayes) data.push(pathsTrace(borders(bayes), { ...bayesLook(colours), ...above }));
  return {
    data,
    xaxis: planeAxis(0, frame, colours),
    yaxis: planeAxis(1, frame, colours),
  };
}

/** The strongest line on a plot. @param {Palette} colours */
export const boundaryLook = (colours) => ({
  meta: "boundary",
  line: { color: colours.ink, width: 2.4 },
});

/** Faint, so that they darken where they agree. @param {Palette} colours @param {unknown[]} refits */
export const refitsLook = (colours, refits) => ({
  meta: "refits",
  name: `${refits.length} refits`,
  showlegend: true,
  line: { color: faded(colours.ink, 0.17), width: 1 },
});

/** @param {Palette} colours */
export const bayesLook = (colours) => ({
  meta: "bayes",
  name: "Bayes boundary",
  showlegend: true,
  line: { color: colours.ink, width: 1.5, dash: "7px,5px" },
});

/** Above the shading, which would pale it away. @param {Palette} colours @param {Mapped} answer */
export const rejectedLook = (colours, { confidence }) => ({
  meta: "rejected",
  name: "Rejected",
  showlegend: true,
  fill: "toself",
  fillcolor: faded(colours.soft, 0.13),
  fillpattern: {
    shape: ".",
    size: 7,
    solidity: 0.07,
    fgcolor: colours.soft,
    fillmode: "overlay",
    bgcolor: faded(colours.soft, 0.13),
    fgopacity: 0.8,
  },
  ...(confidence && { zorder: 2 }),
});

/** @param {Palette} colours */
export const disagreementLook = (colours) => ({
  meta: "disagreement",
  name: "Disagreement",
  showlegend: true,
  fill: "toself",
  fillcolor: "rgba(0,0,0,0)",
  fillpattern: { shape: "/", size: 6, solidity: 0.16, fgcolor: colours.soft, fgopacity: 0.9 },
});

/** The least with which a class can be the likeliest. @param {string[]} classes */
export const leastPosterior = (classes) => 1 / Math.max(classes.length, 2);

/** How strong a shaded region's colour is, from the least posterior at 0 to certainty at 1.
 * @param {number} share */
export const shadeAt = (share) => SURE * (1 - MOST_PALED * (1 - share));

/** A heatmap in the background colour, which pales the regions where the posterior is low.
 * @param {Mapped} answer @param {Palette} colours */
function confidenceLayer({ confidence = [], view, classes }, colours) {
  const [dx, dy] = [view.x, view.y].map(([low, high]) => (high - low) / confidence.length);
  return {
    type: "heatmap",
    meta: "confidence",
    z: confidence,
    ...{ x0: view.x[0] + dx / 2, dx, y0: view.y[0] + dy / 2, dy },
    zmin: leastPosterior(classes),
    zmax: 1,
    zsmooth: "fast",
    colorscale: [0, 1].map((end) => [end, faded(colours.paper, MOST_PALED * (1 - end))]),
    showscale: false,
    zorder: 1,
  };
}

/** @param {Pick<Mapped, "borders">} answer */
export const borders = (answer) => answer.borders?.map(({ path }) => path) ?? [];
