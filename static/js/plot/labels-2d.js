// What is written on a plot of two features, about its regions and their borders.

import { along } from "../lib/values.js";
import { spotsInside, stepsAlong } from "./label-placement.js";
import { hasManyClasses, lineLabel, shortName, textLabel } from "./labels.js";
import { scaleLabel } from "./legend.js";
import { styleOf } from "./styles.js";
import { borders, leastPosterior, shadeAt } from "./traces-2d.js";

/** @import {MultiPolygon} from "../client/answer-types.js" */
/** @import {Sources} from "./figure.js" */
/** @import {Frame} from "./frame.js" */
/** @import {Label, Lettering} from "./labels.js" */
/** @import {Palette} from "./styles.js" */

const MOST_STRIPS = 4;
const MOST_INTRODUCED = 5;
const TEST_POINT_GAPS = [17, 36, 48, 62, 78, 96, 120];

/** @param {number[][][]} paths @param {Frame} frame */
const inPixels = (paths, frame) => paths.map((path) => path.map((place) => frame.pixel(place)));

/** The deepest first. @param {MultiPolygon} region @param {Frame} frame */
const spotsIn = ({ coordinates }, frame) => spotsInside(inPixels(coordinates.flat(), frame), frame);

/** In the deeper half of a band or, if it is too narrow, beside it.
 * @param {string} text @param {MultiPolygon} region @param {Frame} frame */
function bandLabel(text, region, frame) {
  const spots = spotsIn(region, frame);
  const deepest = spots.slice(0, Math.ceil(spots.length / 2));
  if (deepest.length) return textLabel(text, deepest, [0, 30], frame, { small: true });
  const edges = inPixels(region.coordinates.flat(), frame).flatMap((ring) =>
    stepsAlong(ring, 10, frame),
  );
  return textLabel(text, edges, [20], frame, { small: true });
}

/** @param {Sources} sources @param {Palette} colours @returns {Lettering} */
export function lettering2d({ frame, map, refits, bayes, disagreement }, colours) {
  const labels = [];
  if (map?.data.confidence) {
    const { classes } = map.data;
    const own = classes.map((name) => styleOf(map.asked.scene, name).colour);
    const strips = own.length > MOST_STRIPS ? [colours.soft] : own;
    labels.push(scaleLabel(strips, leastPosterior(classes), shadeAt, frame, colours));
  }
  if (map?.data.rejected) {
    labels.push(bandLabel("Rejected", map.data.rejected, frame));
  }
  if (disagreement?.region) {
    labels.push(bandLabel("They disagree", disagreement.region, frame));
  }
  if (map && hasManyClasses(map.data.classes)) {
    for (const [name, region] of Object.entries(map.data.regions ?? {})) {
      const spots = spotsIn(region, frame);
      const deepest = spots.slice(0, Math.ceil(spots.length / 4));
      const { colour } = styleOf(map.asked.scene, name);
      labels.push(textLabel(shortName(name), deepest, [0], frame, { colour }));
    }
  }
  const best = inPixels(bayes ? borders(bayes) : [], frame);
  if (bayes) labels.push(lineLabel("Bayes boundary", best, frame));
  if (refits) {
    const some = inPixels(refits.slice(0, 3).flatMap(borders), frame);
    labels.push(lineLabel(`${refits.length} refits`, some, frame, { colour: colours.soft }));
  }
  return { labels, boundaries: () => [...inPixels(map ? borders(map.data) : [], frame), ...best] };
}

/** For a newcomer: what the black point, the line and the colours are.
 * @param {import("../scene/format.js").Scene} scene @param {Sources} sources @returns {Label[]} */
export function introduction({ query }, { frame, map }) {
  if (!map?.data.regions) return [];
  const point = query ? [frame.pixelOfRow(query)].filter((one) => frame.holds(one)) : [];
  const longest = inPixels(borders(map.data), frame)
    .map((path) => stepsAlong(path, 10, frame))
    .sort((a, b) => b.length - a.length);
  const regions = hasManyClasses(map.data.classes)
    ? []
    : Object.entries(map.data.regions).slice(0, MOST_INTRODUCED);
  const small = frame.isSlim;
  // With space round it, a region's label is not read as that of a point.
  const space = small ? 2 : Math.min(...frame.lengths) / 16;
  return [
    textLabel("Test point", point, TEST_POINT_GAPS, frame, { small, dashed: true }, 9),
    textLabel("Decision boundary", longest.slice(0, 3).flat(), [20], frame, { small }),
    ...regions.map(([name, region]) => {
      const look = { small, colour: styleOf(map.asked.scene, name).colour };
      const spots = spotsIn(region, frame);
      const label = textLabel(`Decided as ${shortName(name)}`, spots, [0], frame, look);
      return { ...label, sides: along(label.sides, [1, 1], space) };
    }),
  ];
}
