// What Plotly draws for one feature: the regions as bands, the densities, and the error areas.

import { ruleInView } from "../scene/trial.js";
import { curvesOf } from "./curves.js";
import { escapeText, pathsTrace, planeAxis, plotAxis } from "./plotly.js";
import { faded, inkOf, styleOf } from "./styles.js";
import { heightTicks } from "./ticks.js";
import {
  bayesLook,
  boundaryLook,
  disagreementLook,
  refitsLook,
  rejectedLook,
} from "./traces-2d.js";

/** @import {Drawing, Sources} from "./figure.js" */
/** @import {Palette} from "./styles.js" */

/** @param {Sources} sources @param {Palette} colours @returns {Drawing} */
export function drawing1d(sources, colours) {
  const { frame, map, refits, bayes, disagreement, rule } = sources;
  const profiles = map?.data.profiles;
  const { curves, densities, weighted, title, base, height, top, floor } = curvesOf(sources);
  const upright = (/** @type {number} */ x) => [floor, top].map((y) => [x, y]);
  const band = (/** @type {number[]} */ [low, high]) => [
    ...upright(low),
    ...upright(high).reverse(),
  ];

  // Below `base` lies the rug.
  const { title: scaled, ...ticks } = heightTicks(title, base, base + 1.1 * height);
  // A tiny plot has no titles, and so could not give a power of ten.
  const hasTicks = title && !(frame.isTiny && scaled !== title);

  /** @type {Drawing} */
  const drawing = {
    data: [],
    xaxis: planeAxis(0, frame, colours),
    yaxis: {
      ...plotAxis(scaled, [floor, top], frame, colours),
      ...(hasTicks ? ticks : { tickvals: [] }),
      zeroline: true,
      zerolinecolor: colours.rule,
    },
  };
  if (!map || !profiles) return drawing;

  const { classes, intervals = [] } = map.data;
  const { data } = drawing;
  const colour = (/** @type {string} */ name) => styleOf(map.asked.scene, name).colour;
  const { thresholds } = ruleInView(intervals);
  classes.forEach((name, code) => {
    const bands = intervals
      .filter((one) => one.label === name)
      .map((one) => band([one.low, one.high]));
    const filled = { fill: "toself", name: escapeText(name) };
    data.push(
      pathsTrace(bands, { ...filled, meta: "region", fillcolor: faded(colour(name), 0.09) }),
    );
    if (densities && rule) {
      const areas = errorAreas(profiles.x, densities[code], rule, name);
      data.push(
        pathsTrace(areas, { ...filled, meta: "error", fillcolor: faded(colour(name), 0.5) }),
      );
    }
    const curve = (/** @type {number[]} */ ys, /** @type {object} */ line) =>
      pathsTrace([profiles.x.map((x, at) => [x, ys[at]])], {
        meta: "curve",
        name: escapeText(name),
        line: { color: inkOf(colour(name), colours, colours.lift), ...line },
      });
    if (title) data.push(curve(curves[code], { width: weighted ? 1.4 : 2 }));
    if (weighted) {
      data.push({ ...curve(weighted[code], { width: 2, dash: "9px,4px" }), meta: "weighted" });
    }
    if (profiles.truth && profiles.fitted) {
      data.push(curve(profiles.fitted[code], { width: 1.4, dash: "3px,3px" }));
    }
  });
  const rejected = intervals.filter(({ label }) => label === null);
  if (rejected.length) {
    const bands = rejected.map(({ low, high }) => band([low, high]));
    data.unshift(pathsTrace(bands, rejectedLook(colours, map.data)));
  }
  if (disagreement?.intervals)
    data.push(pathsTrace(disagreement.intervals.map(band), disagreementLook(colours)));
  if (refits) {
    const lines = refits.flatMap((one) => one.thresholds ?? []).map(upright);
    data.push(pathsTrace(lines, refitsLook(colours, refits)));
  }
  data.push(pathsTrace(thresholds.map(upright), boundaryLook(colours)));
  if (bayes?.intervals) {
    data.push(pathsTrace(ruleInView(bayes.intervals).thresholds.map(upright), bayesLook(colours)));
  }
  return drawing;
}

/** What lies under a class's curve where the rule decides another class.
 * @param {number[]} xs @param {number[]} ys
 * @param {import("../scene/trial.js").Rule} rule @param {string} name */
function errorAreas(xs, ys, { thresholds, labels }, name) {
  const ends = [-Infinity, ...thresholds, Infinity].map((x) =>
    Math.min(Math.max(x, xs[0]), xs[xs.length - 1]),
  );
  const vertexAt = (/** @type {number} */ x) => {
    const after = Math.max(
      1,
      xs.findIndex((other) => other >= x),
    );
    const share = (x - xs[after - 1]) / (xs[after] - xs[after - 1]) || 0;
    return [x, ys[after - 1] + share * (ys[after] - ys[after - 1])];
  };
  return labels.flatMap((decided, at) => {
    if (decided === name || decided === null) return [];
    const [low, high] = ends.slice(at, at + 2);
    const between = xs.flatMap((x, sample) => (x > low && x < high ? [[x, ys[sample]]] : []));
    return [[[low, 0], vertexAt(low), ...between, vertexAt(high), [high, 0]]];
  });
}
