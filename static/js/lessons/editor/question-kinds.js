// Changing a question's kind, or where its answer comes from. What the author had written for the
// one that they leave is put aside, and comes back if they return to it.

import { same } from "../../lib/values.js";
import { specOf } from "../../scene/classifiers.js";
import { BLANK_QUESTION } from "../../scene/slide.js";
import { formOf, isNumeric, MEASURES, measureOf } from "../marker/measures.js";
import { measuresFor } from "./offered-measures.js";

/** @import {Scene} from "../../scene/format.js" */
/** @import {Question} from "../../scene/slide.js" */
/** @typedef {"number" | "choice" | "place" | "goal" | "code"} Kind */
/** A measure, or an answer that the author writes down. @typedef {Question["measure"] | "stored"} Source */
/** @typedef {{question: Question, data: unknown}} Draft */

export const BLANK_CHOICE = { text: "", right: false, hint: "" };
const NO_ANSWER = { choices: [], value: null, goal: null, tolerance: null, mistakes: [] };
/** What each kind begins with, if the scene has it. @type {Record<Kind, Source>} */
const USUAL = {
  number: "training_error",
  choice: "stored",
  place: "place_on_boundary",
  goal: "validated_error",
  code: "stored",
};

/** Of each question, the latest first. @type {WeakMap<Question, Draft[]>} */
const drafts = new WeakMap();

/** A class and a shape are chosen too. @param {string} form @returns {Kind} */
function kindOfForm(form) {
  if (isNumeric(form)) return "number";
  return form === "place" || form === "goal" || form === "code" ? form : "choice";
}

/** @param {Question} question */
export const kindOf = (question) => kindOfForm(formOf(question));

/** @param {Question} question @returns {Source} */
export const sourceOf = (question) => (measureOf(question) ? question.measure : "stored");

/** Those that the scene can give. @param {Scene} scene @param {Kind} kind @returns {Source[]} */
export function sourcesFor(scene, kind) {
  const measures = measuresFor(scene, kind === "goal").filter(
    (name) => kindOfForm(MEASURES[name].form) === (kind === "goal" ? "number" : kind),
  );
  if (kind === "choice") return ["stored", ...measures];
  return kind === "number" ? [...measures, "stored"] : measures;
}

/** @param {Scene} scene @param {Kind} kind */
function firstSource(scene, kind) {
  const sources = sourcesFor(scene, kind);
  const wanted = /** @type {Source[]} */ ([USUAL[kind], "probability_of_error"]);
  return wanted.find((one) => sources.includes(one)) ?? sources[0] ?? USUAL[kind];
}

/** Of a perceptron's or an SVM's two classes, the other has a score of 0. @param {Scene} scene */
function scoredClass(scene) {
  const isOneScore = scene.classes.length === 2 && !specOf(scene.classifiers[0]).posteriors;
  return isOneScore ? (scene.positive ?? 1) : null;
}

/** What stated settings must agree with. @param {Scene} scene */
const dataOf = ({ classes, features }) => [classes.map(({ name }) => name), features];

/** @param {Question} old @param {Kind} kind @param {Source} source @returns {Question} */
function begun({ code: _, ...old }, kind, source) {
  // Settings that were stated are no solution, nor the reverse.
  const given = (kindOf(old) === "goal") === (kind === "goal") ? old.given : {};
  const blank = { ...old, ...NO_ANSWER, given, measure: BLANK_QUESTION.measure };
  if (kind === "code") return { ...blank, given: {}, code: { solution: "" } };
  if (source === "stored") {
    return {
      ...blank,
      ...(kind === "choice" ? { choices: [BLANK_CHOICE, BLANK_CHOICE] } : { value: 0 }),
    };
  }
  // A mistaken value was in the old measure's unit.
  const mistakes = kindOf(old) === kind ? old.mistakes.filter(({ value }) => value === null) : [];
  const goal = kind === "goal" ? (old.goal ?? { below: 0.1 }) : null;
  return { ...blank, measure: source, mistakes, goal };
}

/** @param {Scene} scene */
export const newQuestion = (scene) => begun(BLANK_QUESTION, "number", firstSource(scene, "number"));

/** @param {Scene} scene @param {Question} old its question @param {Kind} kind
 * @param {Source} [source] by default the one that this kind last had @returns {Question} */
export function changedTo(scene, old, kind, source) {
  const all = [{ question: old, data: dataOf(scene) }, ...(drafts.get(old) ?? [])];
  const draft = all.find(
    ({ question }) => kindOf(question) === kind && (!source || sourceOf(question) === source),
  );
  if (draft === all[0]) return old;
  let question = begun(old, kind, source ?? firstSource(scene, kind));
  if (source === "score") question = { ...question, class: scoredClass(scene) ?? question.class };
  if (draft) {
    const { code, choices, value, measure, tolerance, goal, mistakes, given } = draft.question;
    const settings = kind === "goal" || kindOf(old) === "goal" ? { mistakes, given } : { mistakes };
    const stillFit = same(draft.data, dataOf(scene));
    question = { ...question, choices, value, measure, tolerance, goal, ...(stillFit && settings) };
    if (code) question = { ...question, code };
  }
  drafts.set(
    question,
    all.filter((one) => one !== draft),
  );
  return question;
}

/** After any step that edits a scene. @param {Scene} scene @param {Scene} before */
export function passDraftsOn(scene, before) {
  const [now, old] = [scene, before].map(({ slide }) => slide?.question);
  if (now && old && !drafts.has(now)) drafts.set(now, drafts.get(old) ?? []);
}
