// How a flat plane was found, or the directions that are drawn over two features.

import { h } from "../lib/dom.js";
import { formula, fraction, inline, m, matrix, polynomial, power, tuple } from "../lib/math.js";
import { counted, percent, subscript } from "../lib/numbers.js";
import { along, dot, minus, pick, range, sum } from "../lib/values.js";
import { flatKinds, flatPlanes, projectionOf, unitDirections } from "../scene/directions.js";
import { symbolOf } from "../scene/format.js";
import { answers } from "../state/state.js";
import { isPicked, offers } from "../state/visible-controls.js";
import { answerElement, refusalOf } from "../widgets/answer.js";
import { collapsible } from "../widgets/collapsible.js";
import { scrolling } from "../widgets/tables.js";
import { term } from "../widgets/term.js";
import { classTag, hint, section } from "../widgets/widgets.js";
import { directionsTable, FEW_INPUTS, withoutNoise } from "./directions-table.js";

/** @import {Child, Description} from "../lib/dom.js" */
/** @import {Scene} from "../scene/format.js" */
/** @import {Flat} from "../scene/tilted.js" */

const KINDS = {
  pca: { title: "The principal components", working: components },
  fisher: { title: "Fisher's directions", working: fisher },
  through: { title: "The plane's directions", working: through },
};
const [S_W, S_B] = ["W", "B"].map((letter) => h("msub", null, m`S`, m`${letter}`));

/** @param {Scene} scene */
export function planeWorking(scene) {
  if (!offers("model:plane") || !flatKinds(scene).length) return null;
  const channel = answers.directions;
  const sections = flatPlanes(scene, channel.answer?.data.planes).map((plane) => {
    const { title, working } = KINDS[plane.kind];
    return (isPicked("model") ? section : collapsible)(
      title,
      units(plane, scene),
      working(plane, scene),
      testPoint(plane, scene),
    );
  });
  return answerElement("div.stack.loose", [channel], refusalOf(channel) ?? sections);
}

/** Counted from 1. @param {string} letter @param {number} at */
const indexed = (letter, at) => m`${letter}${subscript(at + 1)}`;

/** @param {Flat} plane */
const isStandardised = ({ scale }) => scale.some((one) => one !== 1);

/** @param {Flat} plane */
const letterOf = (plane) => (isStandardised(plane) ? "z" : "x");

/** A row of the plane's space in the user's own units, unless it is standardised.
 * @param {Flat} plane @param {number[]} z */
const inUnits = (plane, z) =>
  withoutNoise([isStandardised(plane) ? z : along(plane.mean, z, 1), [1e-3]])[0];

/** What the vectors hold. @param {Flat} plane @param {Scene} scene */
function units(plane, scene) {
  const names = plane.inputs.map(({ name }) => name);
  const isListed = names.length <= FEW_INPUTS && names.some((name, at) => name !== symbolOf(at));
  const words = [
    isListed && `The entries are for ${names.map((name) => `“${name}”`).join(", ")}. `,
    isStandardised(plane) && ["The numbers are ", term("standardised"), " first. "],
    scene.plane && "This is for the points as they were when the plane was chosen.",
  ];
  return words.some(Boolean) && hint(words);
}

/** @param {Flat} plane */
function components(plane) {
  const { covariance, eigenvalues = [], shares = [] } = plane.working ?? {};
  const x = letterOf(plane);
  const titles = range(Math.max(eigenvalues.length, 2)).map((at) => `PC${at + 1}`);
  const Σ = covariance && withoutNoise(covariance);
  return [
    scrolling(
      "The covariance, worked out",
      Σ && formula(m`μ = ${tuple(inUnits(plane, plane.origin))}`),
      formula(
        m`Σ = ${fraction(m`1`, m`n − 1`)} ∑ (${x} − μ)(${x} − μ)ᵀ`,
        ...(Σ ? [m`= ${matrix(Σ)}`] : []),
      ),
      formula(m`Σ w = λ w`),
      Σ?.length === 2 && characteristic(Σ),
    ),
    directionsTable(KINDS.pca.title, titles, plane.inputs, {
      ...{ eigenvalues, shares },
      directions: unitDirections(plane),
    }),
    hint(
      "An eigenvalue λ is the variance along its ",
      term("principal component", "component"),
      ". ",
      eigenvalues.length > 2 && `The first two have ${percent(shares[0] + shares[1])} of it all. `,
      eigenvalues.length < plane.inputs.length &&
        `These are the first of ${plane.inputs.length.toLocaleString("en")}.`,
    ),
  ];
}

/** @param {number[][]} covariance of two inputs */
function characteristic([[a, b], [, d]]) {
  const [[, determinant]] = withoutNoise([[a * d, a * d - b * b]]);
  const terms = polynomial([
    [1, "λ²"],
    [-a - d, "λ"],
    [determinant, ""],
  ]);
  return formula(m`|Σ − λ I| =`, ...terms, m`= 0`);
}

/** @param {Flat} plane @param {Scene} scene */
function fisher(plane, scene) {
  const { means, within, between, eigenvalues = [], shares, shrinkage } = plane.working ?? {};
  const x = letterOf(plane);
  const directions = unitDirections(plane);
  const titles = range(Math.max(eigenvalues.length, scene.plane ? 2 : 1)).map((at) =>
    at && eigenvalues.length === 1 ? "The rest" : inline(indexed("w", at)),
  );
  /** @param {number[][] | null} rows */
  const equals = (rows) => (rows ? [m`= ${matrix(withoutNoise(rows))}`] : []);
  return [
    hint("The classes here are the classifier's own labels for the training points."),
    means && classMeans(plane, scene),
    scrolling(
      "The scatters, worked out",
      formula(m`${S_W} = ∑ (${x} − μᵢ)(${x} − μᵢ)ᵀ`, ...equals(within)),
      formula(m`${S_B} = ∑ nᵢ (μᵢ − μ)(μᵢ − μ)ᵀ`, ...equals(between)),
      formula(m`J = ${fraction(m`wᵀ ${S_B} w`, m`wᵀ ${S_W} w`)},`, m`${S_B} w = λ ${S_W} w`),
      means?.length === 2 && within.length === 2 && !shrinkage && byHand(within, means),
    ),
    directionsTable(KINDS.fisher.title, titles, plane.inputs, { eigenvalues, shares, directions }),
    hint(
      "An eigenvalue λ is J along its direction: the scatter between the classes over that within. ",
      shrinkage > 0 && [
        inline(S_W),
        ` is first shrunk by ${percent(shrinkage)} towards a multiple of the identity. `,
      ],
      scene.plane && "The plot stretches each axis, to give a class a standard deviation near 1.",
    ),
  ];
}

/** With two classes, the direction needs no eigenvalue. @param {number[][]} within of two inputs
 * @param {number[][]} means */
function byHand([[a, b], [, d]], means) {
  const [gap, determinant] = [minus(means[0], means[1]), a * d - b * b];
  if (determinant <= 1e-9 * a * d) return null;
  const [w] = withoutNoise([[dot([d, -b], gap), dot([-b, a], gap)].map((v) => v / determinant)]);
  return formula(m`w ∝ ${power(S_W, m`${-1}`)} (μ₁ − μ₂)`, m`= ${tuple(w)}`);
}

/** @param {Flat} plane @param {Scene} scene */
function classMeans(plane, scene) {
  /** @type {Partial<{means: number[][], classes: (string | null)[], counts: number[]}>} */
  const { means = [], classes = [], counts } = plane.working ?? {};
  /** @param {Child} name @param {number | undefined} count @param {Description} symbol
   * @param {number[]} mean */
  const line = (name, count, symbol, mean) =>
    h(
      "div.row.wrap",
      null,
      name,
      count && h("span.soft", null, counted(count, "point")),
      inline(m`${symbol} = ${tuple(inUnits(plane, mean))}`),
    );
  const own = means.map((mean, at) => {
    const name = classes[at] === null ? "Rejected" : classes[at] && classTag(scene, classes[at]);
    return line(name, counts?.[at], indexed("μ", at), mean);
  });
  return scrolling("The means", own, line("All", counts && sum(counts), m`μ`, plane.origin));
}

/** @param {Flat} plane */
function through(plane) {
  const directions = unitDirections(plane);
  return [
    directionsTable(KINDS.through.title, ["Across", "Up"], plane.inputs, { directions }),
    hint("It goes through three rows, so it has no eigenvalues."),
  ];
}

/** Its place along the first direction. @param {Flat} plane @param {Scene} scene */
function testPoint(plane, scene) {
  const { query, hide } = scene;
  if (!query || hide.verdict || plane.kind === "through") return null;
  const cells = pick(
    query,
    plane.inputs.map(({ feature }) => feature),
  );
  const isByHand =
    cells.length <= FEW_INPUTS &&
    plane.inputs.every(({ kind }, at) => kind === "number" && cells[at] !== null);
  const offsets = minus(
    cells.map((cell, at) => (Number(cell) - plane.mean[at]) / plane.scale[at]),
    plane.origin,
  );
  const [[w], [offset, [place]]] = [
    withoutNoise(unitDirections(plane)),
    withoutNoise([offsets, [projectionOf(scene, plane, query)], [1e-3]]),
  ];
  return [
    hint("The test point's place along the first direction:"),
    scrolling(
      "The test point's place, worked out",
      formula(
        m`w · (${letterOf(plane)} − μ)`,
        ...(isByHand ? [m`= ${tuple(w)}`, m`· ${tuple(offset)}`] : []),
        m`= ${place}`,
      ),
    ),
  ];
}
