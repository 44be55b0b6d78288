// What a scene hides and which controls it keeps for its question, until its author chooses others.

import { same } from "../../lib/values.js";
import { hasCode, referenceOf, withReference, withYourCode } from "../../scene/code.js";
import { HIDEABLE } from "../../scene/format.js";
import { withQuery } from "../../scene/points.js";
import { stepOf } from "../../scene/steps.js";
import { middleOf } from "../../scene/view.js";
import { mostLines } from "../marker/goal-rules.js";
import { formOf, isOwnBoundaryGoal, measureOf, thingsToHide } from "../marker/measures.js";

/** @import {Scene} from "../../scene/format.js" */
/** @import {Question} from "../../scene/slide.js" */

const WHY = ["why:verdict", "why:table"];
const ERRORS = ["errors:table"];
const PARAMETERS = ["model:parameters"];
const PLANE = ["model:plane"];

/** What works out each measure. The plot itself shows the others.
 * @type {Partial<Record<Question["measure"], string[]>>} */
const WORKING = {
  ...{ label: WHY, posterior: WHY, risk: WHY, score: WHY, density: WHY, voters: WHY },
  distance: ["why:steps"],
  ...{ mean: PARAMETERS, variance: PARAMETERS, margin: PARAMETERS, parameters: PARAMETERS },
  ...{ shape: ["model:equations"], threshold: ["model:equations"], place_of_mean: PARAMETERS },
  ...{ training_error: ERRORS, test_error: ERRORS, validated_error: ERRORS },
  ...{ leave_one_out_error: ERRORS, rejected_share: ERRORS },
  out_of_bag_error: ["model:out_of_bag"],
  probability_of_error: ["errors:theoretical"],
  average_risk: ["errors:theoretical"],
  best_k: ["classifier:k", "errors:table", "errors:curve"],
  disagreement: ["switches:disagreement"],
  support_vectors: ["model:support_vectors"],
  leaves: ["model:diagram"],
  ...{ eigenvalue: PLANE, variance_share: PLANE, fisher_criterion: PLANE },
  ...{ direction: PLANE, projection: PLANE },
};

/** @param {Scene} scene */
const hiddenFor = ({ slide }) => (slide?.question ? thingsToHide(slide.question) : []);

/** @param {Scene} scene */
function controlsFor({ slide, classifiers, priors, loss, reject }) {
  if (!slide?.question) return null;
  const { question } = slide;
  if (question.code) return ["tools:add"];
  if (isOwnBoundaryGoal(question)) {
    return mostLines(question) < Infinity ? ["tools:straight"] : ["tools:straight", "tools:curve"];
  }
  const isGoal = formOf(question) === "goal";
  const solution = isGoal ? question.given : {};
  const stakes = {
    priors: priors ?? solution.priors,
    loss: loss ?? solution.loss,
    reject: reject ?? solution.reject,
  };
  return [
    ...(isGoal ? [question.measure === "faithfulness" ? "data:plane" : "classifier"] : []),
    ...(classifiers.some((one) => stepOf(one) !== null) ? ["player"] : []),
    ...((measureOf(question) && WORKING[question.measure]) ?? []),
    ...Object.entries(stakes).flatMap(([name, set = null]) => (set === null ? [] : `risk:${name}`)),
  ];
}

/** With a starter and a reference. @param {Scene} scene */
function withCodePlots(scene) {
  const written = hasCode(scene) ? scene : withYourCode(scene, 0);
  return withReference(written, referenceOf(written)?.type ?? "knn");
}

/** @param {Scene} scene @param {Scene} before the step, which may have changed its question or
 * what that needs @returns {Scene} */
export function withSetupForQuestion(scene, before) {
  const { slide } = scene;
  if (!slide || !(slide.question || before.slide?.question)) return scene;
  const [was, is] = [hiddenFor(before), hiddenFor(scene)];
  const hide = { ...scene.hide };
  for (const thing of HIDEABLE) {
    if (was.includes(thing) !== is.includes(thing)) hide[thing] = is.includes(thing);
  }
  const isChosen = !same(slide.controls, controlsFor(before));
  const set = {
    ...scene,
    hide,
    slide: isChosen ? slide : { ...slide, controls: controlsFor(scene) },
  };
  if (slide.question?.code && !before.slide?.question?.code) return withCodePlots(set);
  const [measure, old] = [scene, before].map(
    (one) => one.slide?.question && measureOf(one.slide.question),
  );
  const lacksTestPoint = measure !== old && measure?.atTestPoint && !scene.query;
  return lacksTestPoint ? withQuery(set, middleOf(set)) : set;
}
