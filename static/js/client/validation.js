// The answers that take many fits. Each is asked for only while it is on screen, one at a time,
// and gives way to any other request.

import { range } from "../lib/values.js";
import { specOf, sweptOption, withOptionAtRest } from "../scene/classifiers.js";
import { MOST_PLOTS } from "../scene/format.js";
import { trainedToEnd } from "../scene/steps.js";
import { knowsTruth, training } from "../scene/training.js";
import { PiecedChannel } from "./pieces.js";
import { refitsRequest, validationRequest } from "./requests.js";

/** @import {Classifier, Scene} from "../scene/format.js" */
/** @import {Evaluated, Refitted} from "./answer-types.js" */
/** @import {Screen} from "./answers.js" */

export class Validation {
  /** Whether the plots are judged by k-fold cross-validation, and not by leave-one-out. */
  byFolds = false;

  /** @param {() => void} onChange */
  constructor(onChange) {
    const errors = (/** @type {string} */ part) =>
      /** @type {PiecedChannel<Evaluated>} */ (new PiecedChannel(part, onChange));
    /** For each plot. */
    this.folds = range(MOST_PLOTS).map(() => errors("cross_validation"));
    this.refits = range(MOST_PLOTS).map(
      () => /** @type {PiecedChannel<Refitted>} */ (new PiecedChannel("refits", onChange)),
    );
    this.sweep = errors("sweep");
    this.sections = {
      roc: errors("roc"),
      learning_curve: errors("learning_curve"),
      bias_variance: errors("bias_variance"),
    };
    /** Those that only the Errors tab shows. */
    this.curves = [this.sweep, ...Object.values(this.sections)];
    this.channels = [...this.folds, ...this.refits, ...this.curves];
  }

  /** @param {Scene} scene @param {Screen} screen
   * @param {(Evaluated | undefined)[]} errors each plot's latest quick ones
   * @param {boolean} dropsTruth whether the distributions have been refused */
  want(scene, screen, errors, dropsTruth) {
    const { classifiers } = scene;
    const usable = dropsTruth ? { ...scene, truth: null } : scene;
    const isOpen = (/** @type {string} */ thing) => screen.shows(`errors:${thing}`);
    // One plot without leave-one-out has them all judged by folds, so that they can be compared.
    this.byFolds =
      training(scene).indices.length > 1 &&
      classifiers.some((classifier, plot) => {
        const { refittable, from_truth: learnsNothing } = specOf(classifier);
        const needsMeasure = refittable && (!learnsNothing || classifiers.length > 1);
        return needsMeasure && errors[plot] && !errors[plot].leave_one_out;
      });
    for (const plot of range(MOST_PLOTS)) {
      const classifier = classifiers[plot];
      const isChosen = plot === screen.plot && learns(classifier);
      const showsFolds = classifier && (this.byFolds || (isChosen && isOpen("folds")));
      this.folds[plot].want(
        showsFolds ? validationRequest(scene, classifier, "cross_validation") : null,
        scene,
      );
      const showsRefits = classifier && scene.show.refits && learns(classifier);
      this.refits[plot].want(
        showsRefits ? refitsRequest(usable, classifier, screen.view) : null,
        scene,
      );
    }

    const chosen = classifiers[screen.plot];
    // These curves advise on an option and on more points, so a paused player must not cap them.
    const finished = trainedToEnd(chosen);
    const option = isOpen("curve") && sweptOption(chosen, screen.sweptOption);
    const swept = option && { knob: option.name, by_folds: this.byFolds };
    this.sweep.want(
      swept ? validationRequest(scene, withOptionAtRest(finished, option), "sweep", swept) : null,
      scene,
    );
    /** @param {keyof Validation["sections"]} part @param {Classifier | false} classifier */
    const wantSection = (part, classifier) =>
      this.sections[part].want(
        classifier && isOpen(part) ? validationRequest(scene, classifier, part) : null,
        scene,
      );
    wantSection("roc", chosen);
    wantSection("learning_curve", learns(chosen) && finished);
    wantSection("bias_variance", learns(chosen) && knowsTruth(usable) && chosen);
  }

  /** @param {boolean} isQuiet whether the scene is at rest, and all else has been answered */
  proceed(isQuiet) {
    const next = isQuiet ? this.channels.find((one) => one.pending) : undefined;
    for (const channel of this.channels) if (channel !== next) channel.abandon();
    next?.send();
  }
}

/** Whether other points would give another classifier. @param {Classifier} classifier */
export function learns(classifier) {
  const spec = specOf(classifier);
  return spec.refittable && !spec.from_truth;
}
