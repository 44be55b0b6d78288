// What a scene needs to have a value for each measure, so that an author is offered only those.

import { viewOf } from "../../classifiers/views.js";
import { canFit } from "../../client/requests.js";
import { boundaryOf } from "../../scene/boundary.js";
import { optionsOf, REDUCE, specOf } from "../../scene/classifiers.js";
import { flatKinds } from "../../scene/directions.js";
import { isGrouped } from "../../scene/format.js";
import { dimensionsOf, modelFeatures, showsAll } from "../../scene/plane.js";
import { stepOf } from "../../scene/steps.js";
import { knowsTruth, training } from "../../scene/training.js";
import { MEASURES } from "../marker/measures.js";

/** @import {Scene} from "../../scene/format.js" */
/** @import {Question} from "../../scene/slide.js" */

/** A missing test point does not count, since the form places one.
 * @param {Scene} scene @param {boolean} isGoal whether a student goes on to change the scene */
export function measuresFor(scene, isGoal) {
  const [classifier] = scene.classifiers;
  const [spec, options] = [specOf(classifier), optionsOf(classifier)];
  const { atTestPoint, ofModel, needs: ownNeeds } = viewOf(spec).measures ?? {};
  const own = { ...atTestPoint, ...ofModel };
  const { indices, test } = training(scene);
  const [hasPoints, isFlat] = [indices.length > 0, dimensionsOf(scene) < 3];
  const hasDensities = spec.gaussians || knowsTruth(scene);
  const rejects = scene.reject !== null && spec.posteriors;
  const hasOwnRule = boundaryOf(scene) || (scene.trial !== null && !scene.hide.regions);
  const isJudged = hasPoints && isFlat && !showsAll(scene);
  const kinds = hasPoints ? flatKinds(scene) : [];
  const isWatched = stepOf(classifier) !== null;
  /** @type {Partial<Record<Question["measure"], unknown>>} */
  const needs = {
    posterior: spec.posteriors,
    risk: spec.posteriors,
    score: own.score || !spec.posteriors,
    mean: spec.gaussians,
    variance: spec.gaussians,
    shape: spec.equations,
    threshold: dimensionsOf(scene) === 1,
    training_error: hasPoints,
    test_error: test.points.length,
    validated_error: hasPoints && spec.refittable && !spec.from_truth,
    leave_one_out_error: spec.leave_one_out && !isWatched && !options[REDUCE] && !isGrouped(scene),
    out_of_bag_error: !isGrouped(scene),
    own_error: isFlat && (isGoal || hasOwnRule),
    rejected_share: rejects,
    probability_of_error: hasDensities && modelFeatures(scene).length < 3,
    average_risk: hasDensities && modelFeatures(scene).length < 3,
    best_k: spec.errors_by_k && !isGoal && !isGrouped(scene),
    disagreement: isFlat && scene.classifiers.length > 1,
    training_loss: isWatched,
    faithfulness: isJudged,
    place_unfaithful: isJudged,
    place_rejected: rejects,
    place_misclassified: hasPoints,
    ...ownNeeds?.(options, scene),
  };
  const names = /** @type {Question["measure"][]} */ (Object.keys(MEASURES));
  return names.filter(
    (name) =>
      canFit(scene, classifier) &&
      (isFlat || MEASURES[name].form !== "place") &&
      (name in own || !MEASURES[name].isOwn) &&
      (MEASURES[name].ofPlanes?.some((kind) => kinds.includes(kind)) ?? true) &&
      (name in needs ? needs[name] : true),
  );
}
