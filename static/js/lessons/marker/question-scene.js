// The scene that a question is about, and how the one on screen differs from it.

import { same } from "../../lib/values.js";
import { onAxesOf } from "../../scene/axes.js";
import { specOf, usableOptions } from "../../scene/classifiers.js";
import { classNames } from "../../scene/format.js";
import { formOf, MEASURES, measureOf } from "./measures.js";

/** @import {Scene} from "../../scene/format.js" */
/** @import {Given, Question} from "../../scene/slide.js" */

/** What an answer can depend on, by its name on the page. @type {Record<string, (keyof Scene)[]>} */
export const SETTINGS = {
  points: ["points", "labels", "groups", "groupedBy", "held", "holdOut", "testFile", "preset"],
  classes: ["classes"],
  classifier: ["classifiers"],
  "test point": ["query"],
  priors: ["priors"],
  losses: ["loss", "reject"],
  distributions: ["truth"],
  axes: ["axes", "slice", "plane"],
  folds: ["folds"],
  boundary: ["boundary", "trial", "trialIndex"],
};

/** The scene on screen as its author left it. @param {Scene} scene */
export const preparedOf = (scene) =>
  scene.deck && !scene.deck.isEditing ? scene.deck.scenes[scene.deck.at] : scene;

/** Whether it is about the scene as the student has it. @param {Question} question */
export const isLive = (question) => question.live || formOf(question) === "goal";

/** The one that it is about, before the settings that it states.
 * @param {Scene} scene on screen @param {Question} question */
export const askedScene = (scene, question) => (isLive(question) ? scene : preparedOf(scene));

/** A live one has followed the student's changes to the classes. @param {Scene} scene on screen */
export function questionOf(scene) {
  const prepared = preparedOf(scene).slide?.question ?? null;
  return prepared && isLive(prepared) ? (scene.slide?.question ?? prepared) : prepared;
}

/** With the settings that a question states. @param {Scene} scene @param {Given} given
 * @param {number} plot the one that it is about @returns {Scene} */
export function withSettings(scene, given, plot = 0) {
  const { classifier = scene.classifiers[plot], show, ...stated } = given;
  const isOnPlot = scene.classifiers.some((one) => same(one, classifier));
  return {
    ...onAxesOf(scene, given),
    // A question that states its losses, and none for rejecting, always decides.
    ...("loss" in stated && { reject: null }),
    ...stated,
    classifiers: isOnPlot ? scene.classifiers : scene.classifiers.with(plot, classifier),
    show: { ...scene.show, ...show },
  };
}

/** A classifier remembers the options of other types, and a control may set one to its default.
 * @param {Scene} scene @param {keyof Scene} field @param {string[]} ignored options */
function inForce(scene, field, ignored) {
  if (field !== "classifiers") return scene[field];
  return scene.classifiers.map((classifier) => [
    specOf(classifier).type,
    Object.entries(usableOptions(classifier, 0)).filter(([name]) => !ignored.includes(name)),
  ]);
}

/** The names of the settings that a question's measure depends on, and in which a scene differs from
 * each of `others`. @param {Scene} scene @param {Scene[]} others @param {Question} question
 * @param {string[]} ignored fields of a scene, and options of its classifiers */
export function differingSettings(scene, others, question, ignored = []) {
  const isOwn = question.measure === "own_error";
  /** @type {Record<string, boolean>} */
  const matters = {
    "test point": Boolean(MEASURES[question.measure].atTestPoint),
    classifier: !isOwn,
    boundary: isOwn,
    folds: question.measure === "validated_error",
  };
  const differs = (/** @type {keyof Scene} */ field) =>
    !ignored.includes(field) &&
    others.every((one) => !same(inForce(one, field, ignored), inForce(scene, field, ignored)));
  return Object.keys(SETTINGS).filter(
    (name) => (matters[name] ?? true) && SETTINGS[name].some(differs),
  );
}

/** The names of the settings that the answer depends on and that the student has changed, other
 * than to what the question states. @param {Scene} scene on screen @param {Question} question */
export function changedSettings(scene, question) {
  const measure = measureOf(question);
  if (!measure || isLive(question)) return [];
  const prepared = preparedOf(scene);
  const asked = withSettings(prepared, question.given);
  const meant = scene.slide?.isRevealed ? [asked] : [prepared, asked];
  return differingSettings(scene, meant, question, measure.varies ? [measure.varies] : []);
}

/** With those settings as they were prepared or, once it is revealed, as the question states them.
 * @param {Scene} scene @param {Question} question
 * @returns {Scene} */
export function putBack(scene, question, names = changedSettings(scene, question)) {
  if (!names.length) return scene;
  const isRevealed = scene.slide?.isRevealed;
  const prepared = withSettings(preparedOf(scene), isRevealed ? question.given : {});
  /** With other data, the rest of the scene is about that too, so none of it can stay.
   * @param {Scene} one */
  const data = (one) => [one.title, classNames(one), one.features, one.categories];
  if (!same(data(scene), data(prepared))) {
    const slide = prepared.slide && { ...prepared.slide, ...(isRevealed && { isRevealed }) };
    return { ...prepared, slide, hide: scene.hide, present: scene.present, deck: scene.deck };
  }
  const fields = names.flatMap((name) => SETTINGS[name]);
  if (names.includes("axes")) fields.push("view");
  if (names.includes("test point")) fields.push("queryPlace");
  return { ...scene, ...Object.fromEntries(fields.map((field) => [field, prepared[field]])) };
}
