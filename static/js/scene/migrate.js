// Brings the fields of an older format up to the present one. They have not been validated yet, so
// whatever is malformed passes through, for the reader to refuse.

import { hasMarkup } from "../lib/markup.js";
import { isRecord } from "../lib/validators.js";
import { LONGEST_PARAGRAPH } from "./slide.js";

/** @typedef {Record<string, any>} Fields */

// Format 1 had the options of all classifiers side by side.
const OPTIONS_IN_1 = {
  knn: ["k", "metric", "p", "weights", "standardize"],
  gaussian: ["covariance", "estimator"],
  logistic: ["penalty"],
};

/** @param {Fields} flat */
function nestedByType(flat) {
  if (!isRecord(flat)) return flat;
  const part = (/** @type {(name: string) => boolean} */ belongs) =>
    Object.fromEntries(Object.entries(flat).filter(([name]) => belongs(name)));
  const options = Object.entries(OPTIONS_IN_1)
    .filter(([, names]) => names.some((name) => name in flat))
    .map(([type, names]) => [type, part((name) => names.includes(name))]);
  const known = Object.values(OPTIONS_IN_1).flat();
  return { options: Object.fromEntries(options), ...part((name) => !known.includes(name)) };
}

/** @param {Fields} old */
function from1To2(old) {
  const fields = { ...old };
  if (Array.isArray(old.classifiers)) fields.classifiers = old.classifiers.map(nestedByType);
  if (isRecord(old.lesson)) {
    const { panel = "why", ...lesson } = old.lesson;
    const { given } = lesson;
    if (given?.classifier) {
      lesson.given = { ...given, classifier: nestedByType(given.classifier) };
    }
    Object.assign(fields, { lesson, layout: { tab: panel } });
  }
  return fields;
}

/** A lesson had no formulas, so its $ signs are only that. @param {unknown} text */
const withoutFormulas = (text) => (typeof text === "string" ? text.replaceAll("$", "\\$") : text);

/** A lesson becomes a deck of one scene. @param {Fields} old */
function from2To3({ lesson = null, ...fields }) {
  // A scene's words now always stay while presenting.
  if (Array.isArray(fields.present))
    fields.present = fields.present.filter((one) => one !== "lesson");
  if (lesson === null) return fields;
  if (!isRecord(lesson)) return { ...fields, slide: lesson };
  const { title, text, task = "", question = "", explanation = "", ...answer } = lesson;
  const asked = {
    ...answer,
    live: true,
    text: withoutFormulas(question),
    explanation: withoutFormulas(explanation),
  };
  const slide = {
    text: Array.isArray(text) ? text.map(withoutFormulas) : text,
    task: withoutFormulas(task),
    question: question === "" && explanation === "" ? null : asked,
  };
  const layout = { unfolded: ["steps"], ...fields.layout, tab: fields.layout?.tab ?? "why" };
  const scene = { ...fields, layout, slide };
  return { ...scene, deck: { title, scenes: [scene] } };
}

/** A slide whose words would now be read as markup keeps them as they are, since a student's
 * progress is kept under them. It takes a scene or a deck. @param {Fields} old @returns {Fields} */
function from3To4(old) {
  if (!isRecord(old)) return old;
  const { slide, deck, scenes } = old;
  return {
    ...old,
    ...(isRecord(slide) && hasMarkup(wordsOf(slide)) && { slide: { ...slide, verbatim: true } }),
    ...(isRecord(deck) && { deck: from3To4(deck) }),
    ...(Array.isArray(scenes) && { scenes: scenes.map(from3To4) }),
  };
}

/** Those of a length that the reader takes. @param {Fields} slide */
function wordsOf({ text, task, question }) {
  const { choices, mistakes } = question ?? {};
  const parts = [question, choices, mistakes].flat();
  return [text, task, ...parts.flatMap((part) => [part?.text, part?.hint, part?.explanation])]
    .flat()
    .filter((words) => typeof words === "string" && words.length <= 2 * LONGEST_PARAGRAPH);
}

/** The first takes format 1 to 2, and so on. */
const MIGRATIONS = [from1To2, from2To3, from3To4];

/** @param {Fields} fields @param {number} version */
export const migrated = (fields, version) =>
  MIGRATIONS.slice(version - 1).reduce((old, step) => step(old), fields);
