// What a scene hides and which controls it keeps for its question, until its author chooses others.

import { same } from "../lib/values.js";
import { HIDEABLE } from "../scene/format.js";
import { stepOf } from "../scene/steps.js";
import { thingsToHide } from "./measures.js";

/** @import {Scene} from "../scene/format.js" */

/** What works out each thing, once it is revealed. */
const WORKING = {
  verdict: ["why:verdict", "why:table"],
  regions: ["model:equations", "model:parameters"],
  errors: ["errors:table"],
};

/** @param {Scene} scene */
const hiddenFor = ({ slide }) => (slide?.question ? thingsToHide(slide.question) : []);

/** @param {Scene} scene */
function controlsFor({ slide, classifiers, priors, loss, reject }) {
  if (!slide?.question) return null;
  const { goal, measure } = slide.question;
  return [
    ...(goal ? [measure === "own_error" ? "tools" : "classifier"] : []),
    ...(classifiers.some((one) => stepOf(one) !== null) ? ["player"] : []),
    ...WORKING[thingsToHide({ ...slide.question, goal: null })[0] ?? "verdict"],
    ...Object.entries({ priors, loss, reject }).flatMap(([name, set]) =>
      set === null ? [] : `risk:${name}`,
    ),
  ];
}

/** @param {Scene} scene @param {Scene} before the step that may have changed its question
 * @returns {Scene} */
export function withSetupForQuestion(scene, before) {
  const { slide } = scene;
  if (!slide || slide.question === before.slide?.question) return scene;
  const [was, is] = [hiddenFor(before), hiddenFor(scene)];
  const hide = { ...scene.hide };
  for (const thing of HIDEABLE) {
    if (was.includes(thing) !== is.includes(thing)) hide[thing] = is.includes(thing);
  }
  const isChosen = !same(slide.controls, controlsFor(before));
  return { ...scene, hide, slide: isChosen ? slide : { ...slide, controls: controlsFor(scene) } };
}
