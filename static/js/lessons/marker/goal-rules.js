// The means by which a goal may be reached: the controls that its scene keeps, and whatever its
// solution changes. So erasing the hard points does not answer "Choose k".

import { same } from "../../lib/values.js";
import { boundaryOf } from "../../scene/boundary.js";
import { optionsOf, STEPS } from "../../scene/classifiers.js";
import { partOf } from "../../scene/controls.js";
import { formOf } from "./measures.js";
import { differingSettings, preparedOf, SETTINGS, withSettings } from "./question-scene.js";

/** @import {Boundary, Scene} from "../../scene/format.js" */
/** @import {Question} from "../../scene/slide.js" */

const { points: POINTS, boundary: BOUNDARY } = SETTINGS;
const EVERYTHING = Object.values(SETTINGS).flat();
/** What can be dragged in any scene. */
const HANDLES = ["query", "truth", ...BOUNDARY];

/** The fields of a scene that each control changes. A part changes what its things do.
 * @type {Record<string, string[]>} */
const CHANGED_BY = {
  ...{ "tools:add": POINTS, "tools:brush": POINTS, "tools:move": POINTS },
  ...{ "tools:relabel": POINTS, "tools:erase": POINTS, "tools:test": ["query", "slice"] },
  ...{ "tools:curve": BOUNDARY, "tools:straight": BOUNDARY },
  // Adding a class changes all that is given for each.
  tools: ["classes", "priors", "loss", "truth"],
  ...{ "classifier:gallery": ["classifiers"], "classifier:distributions": ["truth"] },
  ...{ player: [STEPS], "model:updates": [STEPS], "model:splits": [STEPS] },
  ...{
    "data:sample": EVERYTHING,
    "data:axes": ["axes", "slice", "plane", "query"],
    "data:plane": ["axes", "slice", "plane", "query"],
    "data:points": POINTS,
  },
  "why:steps": ["query", "slice"],
  ...{ "errors:curve": ["classifiers"], "errors:holdout": POINTS, "errors:folds": ["folds"] },
  "errors:threshold": BOUNDARY,
  ...{ "risk:priors": ["priors"], "risk:loss": ["loss"], "risk:reject": ["reject"] },
};

/** Fields, and options of the classifier. @param {string} control */
function changedBy(control) {
  const own = Object.keys(CHANGED_BY).filter((name) => [name, partOf(name)].includes(control));
  return own.length
    ? own.flatMap((name) => CHANGED_BY[name])
    : [control.split("classifier:")[1] ?? ""];
}

/** The same for a goal's solution. @param {Scene} prepared @param {Question} question */
function changedBySolution(prepared, { given: { show: _, classifier, ...settings } }) {
  const fields = Object.entries(settings).flatMap(([name, value]) =>
    same(value, Reflect.get(prepared, name)) ? [] : name,
  );
  const [opening] = prepared.classifiers;
  if (!classifier) return fields;
  if (classifier.type !== opening.type) return [...fields, "classifiers"];
  const [before, after] = [opening, classifier].map(optionsOf);
  return [...fields, ...Object.keys(after).filter((name) => !same(before[name], after[name]))];
}

/** Whether its goal states one way to reach it. @param {Scene} scene */
export function hasSolution(scene) {
  const prepared = preparedOf(scene);
  const question = prepared.slide?.question;
  if (!question || formOf(question) !== "goal") return false;
  return differingSettings(withSettings(prepared, question.given), [prepared], question).length > 0;
}

/** Whether Show the answer has anything to show. @param {Scene} scene */
export function hasAnswerToShow(scene) {
  const question = preparedOf(scene).slide?.question;
  if (question?.code) return Boolean(question.code.solution || question.explanation);
  if (!question || formOf(question) !== "goal") return Boolean(question);
  return hasSolution(scene) || question.explanation !== "";
}

/** @param {Boundary} boundary */
const isStraight = ({ lines }) => lines.every(({ path }) => path.length <= 2);

/** A solution of straight lines says how many a student may draw. @param {Question} question */
export const mostLines = ({ given: { boundary } }) =>
  boundary && isStraight(boundary) ? boundary.lines.length : Infinity;

/** Whether the student's boundary is not of the sort that is asked for.
 * @param {Scene} scene @param {Question} question */
export function isOtherBoundary(scene, question) {
  const [boundary, prepared] = [boundaryOf(scene), preparedOf(scene)];
  if (!boundary || question.measure !== "own_error") return false;
  // A boundary that the scene opens with is there to be moved as it is.
  const [controls, given] = [prepared.slide?.controls ?? [], prepared.boundary];
  const isRuled = controls.includes("tools:straight") && !controls.includes("tools:curve");
  const isCurved = isRuled && !isStraight(boundary) && (!given || isStraight(given));
  return (
    isCurved || boundary.lines.length > Math.max(mostLines(question), given?.lines.length ?? 0)
  );
}

/** The names of the settings that the student has changed by other means.
 * @param {Scene} scene on screen @param {Question} question its goal
 * @param {string[]} parts of the page that an embed has beside the scene's controls */
export function strayChanges(scene, question, parts = []) {
  const prepared = preparedOf(scene);
  const { controls, question: asked } = prepared.slide ?? {};
  const free = [
    ...(controls ? [...controls, ...parts].flatMap(changedBy) : EVERYTHING),
    ...(hasSolution(scene) ? changedBySolution(prepared, asked ?? question) : HANDLES),
  ];
  // The tools that draw a boundary come with those that change the points.
  const isToDraw = question.measure === "own_error" && !prepared.boundary;
  const fixed = /** @type {string[]} */ (isToDraw ? POINTS : []);
  const ignored = free.filter((name) => !fixed.includes(name));
  return differingSettings(scene, [prepared], question, ignored);
}
