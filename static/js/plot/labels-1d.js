// What is written on a plot of one feature: its thresholds, its curves and the error areas.

import { formatIntegral, formatThreshold } from "../lib/numbers.js";
import { range, sum } from "../lib/values.js";
import { specOf } from "../scene/classifiers.js";
import { ruleInView } from "../scene/trial.js";
import { curvesOf } from "./curves.js";
import { hasManyClasses, lineLabel, shortName, textLabel } from "./labels.js";
import { keyLabel } from "./legend.js";
import { styleOf } from "./styles.js";

/** @import {Sources} from "./figure.js" */
/** @import {Row} from "./legend.js" */
/** @import {Lettering} from "./labels.js" */
/** @import {Palette} from "./styles.js" */

const MOST_LABELS = 6;
// The most of the room above the rug that the key may cover.
const KEY_SHARE = 0.2;

/** All of them, or none if they would be a clutter. @template Item @param {Item[]} items */
const few = (items) => (items.length > MOST_LABELS ? [] : items);

/** @param {Sources} sources @param {Palette} colours @returns {Lettering} */
export function lettering1d(sources, colours) {
  const { frame, map, refits, bayes, disagreement } = sources;
  const { profiles, intervals = [], classes = [] } = map?.data ?? {};
  if (!map || !profiles) return { labels: [], boundaries: () => [] };
  const { curves, weighted, crossings, top, floor } = curvesOf(sources);
  const across = (/** @type {number} */ x) => frame.pixel([x])[0];
  const pixel = (/** @type {number} */ x, /** @type {number} */ y) => [
    across(x),
    frame.top + ((top - y) / (top - floor)) * frame.lengths[1],
  ];
  const pathOf = (/** @type {number[]} */ ys) => profiles.x.map((x, at) => pixel(x, ys[at]));
  const upright = (/** @type {number} */ x) => [frame.top, frame.rugTop].map((y) => [across(x), y]);
  const rows = range(4).map((row) => frame.top + (1.2 + 1.6 * row) * frame.font);
  const downFromTop = (/** @type {number} */ x) => rows.map((y) => [across(x), y]);
  /** @param {string} text @param {number[][]} bands @param {string} [colour] */
  function bandLabel(text, bands, colour) {
    const widest = bands.toSorted((a, b) => b[1] - b[0] - (a[1] - a[0]));
    const spots = widest.flatMap(([low, high]) => downFromTop((low + high) / 2));
    return textLabel(text, spots, colour ? [0] : [0, 30], frame, { small: true, colour });
  }

  const { thresholds } = ruleInView(intervals);
  const labels = few(frame.plane.hasBands ? [] : thresholds).map((x) =>
    textLabel(formatThreshold(x, frame.view[0]), downFromTop(x), [4], frame),
  );
  const keyed = keyRows(sources, colours);
  const room = KEY_SHARE * frame.lengths[0] * (frame.rugTop - frame.top);
  // Failing that, the error areas alone.
  const key = [keyed, keyed.filter(({ swatch }) => swatch?.fill)]
    .flatMap((some) => (some.length ? [keyLabel(some, frame, colours)] : []))
    .find(({ sides }) => sides[0] * sides[1] <= room);
  if (key) labels.push(key);
  const rejected = intervals.flatMap(({ label, low, high }) =>
    label === null ? [[low, high]] : [],
  );
  labels.push(
    bandLabel("Rejected", rejected),
    bandLabel("They disagree", disagreement?.intervals ?? []),
  );
  for (const name of hasManyClasses(classes) ? classes : []) {
    const own = intervals.filter(({ label }) => label === name).map(({ low, high }) => [low, high]);
    labels.push(bandLabel(shortName(name), own, styleOf(map.asked.scene, name).colour));
  }
  const best = ruleInView(bayes?.intervals ?? []).thresholds.map(upright);
  labels.push(lineLabel("Bayes boundary", best, frame));
  if (refits) {
    const lines = refits.flatMap((one) => one.thresholds ?? []).map(upright);
    labels.push(lineLabel(`${refits.length} refits`, lines, frame, { colour: colours.soft }));
  }
  weighted?.slice(0, MOST_LABELS).forEach((ys, code) => {
    // Only near its peak is a curve clear of the others.
    const spots = pathOf(ys)
      .filter((spot) => frame.holds(spot))
      .sort((a, b) => a[1] - b[1])
      .slice(0, ys.length / 3);
    const look = { small: true, colour: styleOf(map.asked.scene, classes[code]).colour };
    labels.push(textLabel(`${shortName(classes[code])} × loss`, spots, [5], frame, look));
  });
  // The true curves say where a classifier that does not know them ought to decide.
  const isOwn = profiles.fitted || !profiles.truth || specOf(map.data.classifier).from_truth;
  const crossing = isOwn ? "equal risk" : "equal true risk";
  return {
    labels,
    marks: few(crossings).map(([x, y]) => ({ path: [pixel(x, y)], dot: 4, label: crossing })),
    boundaries: () => [...thresholds.map(upright), ...best],
    curves: () => [...curves, ...(weighted ?? []), ...(profiles.fitted ?? [])].map(pathOf),
  };
}

/** A row's `name` is its text without the number.
 * @param {Sources} sources @param {Palette} colours @returns {(Row & {name: string})[]} */
export function keyRows({ map, outcomes }, colours) {
  if (!map?.data.profiles) return [];
  const { truth, fitted } = map.data.profiles;
  /** @type {{name: string, area?: number, swatch: Row["swatch"]}[]} */
  const rows = [];
  if (outcomes && (truth || fitted)) {
    const { classes, confusion, rejected } = outcomes;
    const areas = confusion.map((row, own) => sum(row.toSpliced(own, 1)));
    const filled = (/** @type {string} */ colour) => ({ colour, fill: 0.5, width: 0 });
    few(classes).forEach((name, own) => {
      const other = classes.length === 2 ? shortName(classes[1 - own]) : "another";
      const swatch = filled(styleOf(map.asked.scene, name).colour);
      rows.push({ name: `${shortName(name)} taken for ${other}`, area: areas[own], swatch });
    });
    if (!rows.length) {
      rows.push({
        name: "Taken for another class",
        area: sum(areas),
        swatch: filled(colours.soft),
      });
    }
    const grey = { colour: colours.soft, fill: 0.2, width: 0 };
    if (rejected) rows.push({ name: "Rejected", area: rejected, swatch: grey });
  }
  if (truth && fitted) {
    rows.push({ name: "True", swatch: {} }, { name: "Fitted", swatch: { dashed: true } });
  }
  return rows.map(({ name, area, swatch }) => {
    return { name, swatch, text: area === undefined ? name : `${name}: ${formatIntegral(area)}` };
  });
}
