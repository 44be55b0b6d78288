// The scene that a question is about, and how the one on screen differs from it.

import { same } from "../lib/values.js";
import { withAxes } from "../scene/axes.js";
import { kindOf, usableOptions } from "../scene/classifiers.js";
import { classNames } from "../scene/format.js";
import { formOf, measureOf } from "./measures.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Given, Question} from "../scene/slide.js" */

/** What an answer can depend on, by its name on the page. @type {Record<string, (keyof Scene)[]>} */
const SETTINGS = {
  points: ["points", "labels", "held", "holdOut", "testFile", "preset"],
  classes: ["classes"],
  classifier: ["classifiers"],
  "test point": ["query"],
  priors: ["priors"],
  losses: ["loss", "reject"],
  distributions: ["truth"],
  axes: ["axes", "slice"],
  folds: ["folds"],
  boundary: ["boundary", "trial", "trialIndex"],
};

/** The scene on screen as its author left it. @param {Scene} scene */
export const preparedOf = (scene) =>
  scene.deck && !scene.deck.isEditing ? scene.deck.scenes[scene.deck.at] : scene;

/** Whether it is about the scene as the student has it. @param {Question} question */
export const isLive = (question) => question.live || formOf(question) === "goal";

/** A live one has followed the student's changes to the classes. @param {Scene} scene on screen */
export function questionOf(scene) {
  const prepared = preparedOf(scene).slide?.question ?? null;
  return prepared && isLive(prepared) ? (scene.slide?.question ?? prepared) : prepared;
}

/** Whether a goal states one way to reach it. @param {Question} question */
export const hasSolution = ({ given }) => Object.keys(given).some((name) => name !== "show");

/** With the settings that a question states. @param {Scene} scene @param {Given} given
 * @param {number} plot the one that it is about @returns {Scene} */
export function withSettings(scene, given, plot = 0) {
  const { classifier = scene.classifiers[plot], axes = scene.axes, show, ...stated } = given;
  const isOnPlot = scene.classifiers.some((one) => same(one, classifier));
  return {
    ...(same(axes, scene.axes) ? scene : withAxes(scene, axes)),
    // A question that states its losses, and none for rejecting, always decides.
    ...("loss" in stated && { reject: null }),
    ...stated,
    classifiers: isOnPlot ? scene.classifiers : scene.classifiers.with(plot, classifier),
    show: { ...scene.show, ...show },
  };
}

/** The names of the settings that the answer depends on and that the student has changed, other
 * than to what the question states. @param {Scene} scene on screen @param {Question} question */
export function changedSettings(scene, question) {
  const measure = measureOf(question);
  if (!measure || isLive(question)) return [];
  const prepared = preparedOf(scene);
  const isOwn = question.measure === "own_error";
  /** @type {Record<string, boolean>} */
  const matters = {
    "test point": Boolean(measure.atTestPoint),
    classifier: !isOwn,
    boundary: isOwn,
    folds: question.measure === "validated_error",
  };
  /** A classifier remembers the options of other types, and a control may set one to its default.
   * @param {Scene} one @param {keyof Scene} field */
  const inForce = (one, field) =>
    field === "classifiers"
      ? one.classifiers.map((classifier) => [
          kindOf(classifier).type,
          { ...usableOptions(classifier, 0), [measure.varies ?? ""]: null },
        ])
      : one[field];
  const asked = withSettings(prepared, question.given);
  const meant = scene.slide?.isRevealed ? [asked] : [prepared, asked];
  const isChanged = (/** @type {keyof Scene} */ field) =>
    meant.every((one) => !same(inForce(one, field), inForce(scene, field)));
  return Object.keys(SETTINGS).filter(
    (name) => (matters[name] ?? true) && SETTINGS[name].some(isChanged),
  );
}

/** With those settings as they were prepared or, once it is revealed, as the question states them.
 * @param {Scene} scene @param {Question} question
 * @returns {Scene} */
export function putBack(scene, question) {
  const names = changedSettings(scene, question);
  if (!names.length) return scene;
  const isRevealed = scene.slide?.isRevealed;
  const prepared = withSettings(preparedOf(scene), isRevealed ? question.given : {});
  /** With other data, the rest of the scene is about that too, so none of it can stay.
   * @param {Scene} one */
  const data = (one) => [one.title, classNames(one), one.features];
  if (!same(data(scene), data(prepared))) {
    const slide = prepared.slide && { ...prepared.slide, ...(isRevealed && { isRevealed }) };
    return { ...prepared, slide, hide: scene.hide, present: scene.present, deck: scene.deck };
  }
  const fields = names.flatMap((name) => SETTINGS[name]);
  if (names.includes("axes")) fields.push("view");
  return { ...scene, ...Object.fromEntries(fields.map((field) => [field, prepared[field]])) };
}
