// The parts of the page that a lesson needs when it is embedded.

import { same } from "../lib/values.js";
import { BLANK_QUESTION } from "../scene/slide.js";

/** @import {Scene} from "../scene/format.js" */

/** Words that ask for a control in each part. */
const MENTIONS = {
  stakes: /\b(priors?|loss(es)?|costs?|reject(ing)?)\b/i,
  switches: /\b(confidence|misclassified|disagreement|bayes boundary)\b|tick\W+model/i,
  data: /\b(axes|depth|slice|size|noise|seed|presets?|data set|points tab|file|fit on)\b/i,
};

/** From what its words mention, what it measures, and the settings that its question states.
 * @param {Scene} scene @returns {string[]} */
export function partsNeeded(scene) {
  const { slide } = scene;
  if (!slide) return [];
  const lesson = slide.question ?? BLANK_QUESTION;
  const words = [...slide.text, slide.task, lesson.text].join(" ");
  const mustChange = (
    /** @type {("priors" | "loss" | "reject" | "axes" | "slice")[]} */ ...settings
  ) => settings.some((name) => name in lesson.given && !same(lesson.given[name], scene[name]));
  const needed = {
    working: true,
    stakes: MENTIONS.stakes.test(words) || mustChange("priors", "loss", "reject"),
    switches: MENTIONS.switches.test(words) || lesson.measure === "disagreement",
    data: MENTIONS.data.test(words) || mustChange("axes", "slice"),
  };
  return Object.entries(needed).flatMap(([part, isNeeded]) => (isNeeded ? [part] : []));
}
