// What Plotly draws for one feature: the regions as bands, the densities, and the error areas.

import { formatNumber } from "../lib/numbers.js";
import { extent, range } from "../lib/values.js";
import { ruleOf } from "../scene/trial.js";
import { bayesLook, boundaryLook, hatched, refitsLook, rejectedLook } from "./plane.js";
import { escapeText, pathsTrace, plotAxis } from "./plotly.js";
import { faded, styleOf } from "./styles.js";

/** @import {Drawing, Sources} from "./figure.js" */
/** @import {Palette} from "./styles.js" */

const HEADROOM = 1.3;
const BELOW_SCORES = 0.08;
const MOST_LABELS = 6;

/** @param {Sources} sources @param {Palette} colours @returns {Drawing} */
export function lineDrawing(sources, colours) {
  const { names, frame, map, refits, bayes, disagreement, rule, outcomes } = sources;
  const profiles = map?.data.profiles;
  const densities = profiles?.truth ?? profiles?.fitted;
  const scores = densities ? null : profiles?.scores;
  const curves = densities ?? profiles?.posteriors ?? scores ?? [];
  const hasCurves = !profiles || curves.length > 0;
  const values = [...curves, ...(profiles?.fitted ?? [])].flat().filter((one) => one !== null);
  const [least, peak] = extent([0, ...values]);
  // Only scores go below 0, and the rug then lies below the least of them.
  const base = least && least - BELOW_SCORES * (peak - least);
  const height = (densities || scores) && peak > base ? peak - base : 1;
  const top = base + HEADROOM * height;
  const floor = base - ((top - base) * (frame.bottom - frame.rugTop)) / (frame.rugTop - frame.top);
  const title = densities ? "prior × density" : scores ? "score" : hasCurves ? "posterior" : "";
  const upright = (/** @type {number} */ x) => [floor, top].map((y) => [x, y]);
  const band = (/** @type {number[]} */ [low, high]) => [
    ...upright(low),
    ...upright(high).reverse(),
  ];

  /** @type {Drawing} */
  const drawing = {
    data: [],
    xaxis: plotAxis(names[0], frame.view[0], frame, colours),
    yaxis: {
      ...plotAxis(title, [floor, top], frame, colours),
      tickvals: hasCurves ? ticks(base, height) : [],
      zeroline: true,
      zerolinecolor: colours.rule,
    },
    annotations: [],
  };
  if (!map || !profiles) return drawing;

  const { classes, intervals = [] } = map.data;
  const { data, annotations } = drawing;
  const colour = (/** @type {string} */ name) => styleOf(map.asked.scene, name).colour;
  const { thresholds } = ruleOf(intervals);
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
        line: { color: colour(name), ...line },
      });
    if (hasCurves) data.push(curve(curves[code], { width: 2.4 }));
    if (profiles.truth && profiles.fitted) {
      data.push(curve(profiles.fitted[code], { width: 1.4, dash: "dot" }));
    }
  });
  const rejected = intervals.filter(({ label }) => label === null);
  if (rejected.length) {
    const bands = rejected.map(({ low, high }) => band([low, high]));
    data.unshift(pathsTrace(bands, rejectedLook(colours, map.data)));
  }
  if (disagreement?.intervals)
    data.push(pathsTrace(disagreement.intervals.map(band), hatched(colours)));
  if (refits) {
    const lines = refits.flatMap((one) => one.thresholds ?? []).map(upright);
    data.push(pathsTrace(lines, refitsLook(colours, refits)));
  }
  data.push(pathsTrace(thresholds.map(upright), boundaryLook(colours)));
  if (bayes?.intervals) {
    data.push(pathsTrace(ruleOf(bayes.intervals).thresholds.map(upright), bayesLook(colours)));
  }

  const label = { showarrow: false, font: { color: colours.ink }, yanchor: "top", y: top };
  if (thresholds.length <= MOST_LABELS) {
    thresholds.forEach((x, at) => {
      const where = { x, xanchor: "left", xshift: 3, yshift: -4 - 16 * (at % 3) };
      annotations.push({ ...label, ...where, text: formatNumber(x, 6) });
    });
  }
  const key = [
    ...(outcomes && densities ? areaValues(outcomes.classes, outcomes.confusion, colour) : []),
    ...(outcomes?.rejected && densities ? [`Rejected: ${formatNumber(outcomes.rejected, 5)}`] : []),
    ...(profiles.truth && profiles.fitted ? ["Solid: true. Dotted: fitted."] : []),
  ];
  const corner = { x: frame.view[0][0], xanchor: "left", xshift: 6, yshift: -24, align: "left" };
  const bgcolor = faded(colours.paper, 0.9);
  if (key.length) annotations.push({ ...label, ...corner, bgcolor, text: key.join("<br>") });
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

/** @param {string[]} classes @param {number[][]} confusion @param {(name: string) => string} colour */
function areaValues(classes, confusion, colour) {
  return classes.slice(0, MOST_LABELS).map((name, truth) => {
    const area = confusion[truth].reduce(
      (total, p, decided) => total + (decided === truth ? 0 : p),
      0,
    );
    const other = classes.length === 2 ? escapeText(classes[1 - truth]) : "another";
    const swatch = `<span style="color:${colour(name)}">■</span>`;
    return `${swatch} ${escapeText(name)} taken for ${other}: ${formatNumber(area, 5)}`;
  });
}

/** Round values from `base`: below it lies the rug. @param {number} base @param {number} height */
function ticks(base, height) {
  const decade = 10 ** Math.floor(Math.log10(height / 5));
  const step = decade * ([1, 2, 5].find((times) => 6 * times * decade > height) ?? 10);
  const [first, last] = [Math.ceil(base / step), Math.floor((base + 1.1 * height) / step)];
  return range(last - first + 1).map((at) => Number(((first + at) * step).toPrecision(3)));
}
