// The answers about planes: how faithful each plot is, and which other planes there are.

import { range } from "../lib/values.js";
import { builtInFor } from "../scene/code.js";
import { MOST_PLOTS } from "../scene/format.js";
import { planeBody, showsAll } from "../scene/plane.js";
import { training } from "../scene/training.js";
import { Channel } from "./channel.js";
import { asLong, classifierRequest } from "./requests.js";

/** @import {Classifier, Scene} from "../scene/format.js" */
/** @typedef {import("../scene/tilted.js").Tilted | import("../scene/axes.js").Columns} Given */
/** `unfaithful` has positions among the training points and then the tested ones.
 * @typedef {{plane: Given, faithful: number, unfaithful?: number[],
 *   decided?: (string | null)[]}} Judged */
/** @typedef {{classes: string[], planes: Judged[], pairs: Judged[]}} PlanesAnswer */
/** What the page is doing about another plane: waiting for a table's first, listing them all, or
 * ready to offer one. @typedef {"opening" | "menu" | "offer" | null} Looking */

export const LISTED = { planes: ["fisher", "pca", "sheet"], pairs: 4 };
// A plane is offered if it is so much more faithful.
const CLEARLY_BETTER = 0.05;

/** @param {Scene} scene @param {Classifier} classifier @param {Record<string, unknown>} fields */
export function planesRequest(scene, classifier, fields) {
  const hasPoints = training(scene).indices.length > 0;
  return hasPoints ? asLong(classifierRequest("planes", scene, classifier, fields)) : null;
}

/** It has no view, so a pan asks for nothing. @param {Scene} scene @param {Classifier} classifier */
export function faithfulnessRequest(scene, classifier) {
  const [{ plane, ...columns }, { points }] = [planeBody(scene), training(scene).test];
  return planesRequest(scene, classifier, {
    planes: [plane ?? { kind: "columns", ...columns }],
    unfaithful: true,
    ...(points.length > 0 && { queries: points }),
  });
}

export class Planes {
  /** @param {() => void} onChange */
  constructor(onChange) {
    const channel = () => /** @type {Channel<PlanesAnswer>} */ (new Channel(onChange));
    /** Of the scene's own plane, for each plot. */
    this.judged = range(MOST_PLOTS).map(channel);
    this.best = channel();
    this.listed = channel();
  }

  /** @param {number} plot */
  faithful(plot) {
    return this.judged[plot].answer?.data.planes[0].faithful;
  }

  /** The best plane, if it is clearly better than the scene's. @param {number} plot */
  offer(plot) {
    const best = !this.best.pending && this.best.answer?.data.planes[0];
    return best && best.faithful >= (this.faithful(plot) ?? 1) + CLEARLY_BETTER ? best : null;
  }

  /** All of them would give the regions away.
   * @param {Scene} scene @param {number} plot the chosen one @param {Looking} looking */
  want(scene, plot, looking) {
    const isJudged = looking !== "opening" && !showsAll(scene) && !scene.hide.regions;
    this.judged.forEach((channel, at) => {
      const classifier = isJudged && scene.classifiers[at];
      channel.want(classifier ? faithfulnessRequest(scene, classifier) : null, scene);
    });
    const classifier = scene.classifiers[plot];
    const mayGain = looking && isJudged && (this.faithful(plot) ?? 1) + CLEARLY_BETTER <= 1;
    const seeksBest = scene.seeksPlane || mayGain;
    // A new table must open even if the code fails or has not been run.
    const seeker = scene.seeksPlane ? builtInFor(scene, classifier) : classifier;
    this.best.want(seeksBest ? planesRequest(scene, seeker, {}) : null, scene);
    this.listed.want(looking === "menu" ? planesRequest(scene, classifier, LISTED) : null, scene);
  }
}
