// The latest answers about a scene, and what is asked for next. The regions always go first.

import { range, same } from "../lib/values.js";
import { capitalised } from "../lib/words.js";
import { boundaryOf, linesRule } from "../scene/boundary.js";
import { describeClassifier, isAutomatic, optionsOf, specOf } from "../scene/classifiers.js";
import { isHidden } from "../scene/controls.js";
import { isGrouped, MOST_PLOTS } from "../scene/format.js";
import { dimensionsOf, modelFeatures } from "../scene/plane.js";
import { training } from "../scene/training.js";
import { hasTrial, trialRule } from "../scene/trial.js";
import { Channel, LATE_MS } from "./channel.js";
import { Planes } from "./planes.js";
import {
  bayesRequest,
  changeRequest,
  directionsRequest,
  disagreementRequest,
  draftOf,
  evaluateRequest,
  explainRequest,
  historyRequest,
  mapRequest,
  modelRequest,
  trialRequest,
} from "./requests.js";
import { Gallery } from "./thumbnails.js";
import { Validation } from "./validation.js";

/** @import {Classifier, Scene} from "../scene/format.js" */
/** @import {Changed, Counting, Disagreement, Evaluated, Explained, Mapped, Modelled} from "./answer-types.js" */
/** @import {Refused} from "./transport.js" */
/** For each kind of answer that is still needed, though a part of it is hidden.
 * @typedef {Record<"map" | "explain" | "model" | "evaluate" | "validation" | "history" | "trial",
 *   import("./channel.js").Mask | null>} Masks */
/**
 * What is on screen, beside the scene.
 * @typedef {object} Screen
 * @property {number[][]} view
 * @property {number} plot the one that the panels describe
 * @property {number} neighbour the voter whose distance is worked out
 * @property {(name: string) => boolean} shows whether a section, such as "errors:roc", is in sight
 * @property {string} sweptOption the option that the error is plotted against
 * @property {boolean} hasErrorLine whether the line under the plot gives the validated error
 * @property {Masks} masks
 * @property {boolean} isGalleryOpen
 * @property {import("./planes.js").Looking} looking for another plane
 * @property {boolean} isDrawing whether a gesture is changing the points
 * @property {boolean} isMoving whether any gesture is under way, or a training is playing
 * @property {boolean} isPlaying each step then waits for its exact map
 */

const WITH_INTEGRALS = [
  "errors:table",
  "errors:theoretical",
  "errors:confusion",
  "errors:roc",
  "risk:average",
];

// Errors and exact maps take long enough to hold up the next regions, so they wait for a pause.
const PAUSE_MS = 150;
// In a drag the next move is soon due, and a map of it is fresher than one of the last move.
const NEXT_MOVE_MS = 50;
// The working waits for the regions, but in a steady drag they never catch up.
const WORKING_OVERDUE_MS = 250;

/** How quickly the scene is changing, which decides what is worth asking for now. */
class Pace {
  isPaused = true;
  /** Whether one change is following another, with no pause. */
  isHurried = false;
  /** Whether another is expected at any moment. */
  awaitsMove = false;
  /** When the working last had its turn. */
  workedAt = 0;
  /** @type {number[]} */
  #timers = [];
  #onChange;

  /** @param {() => void} onChange called when a wait has ended */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isWorkingOverdue() {
    return this.isHurried && Date.now() - this.workedAt >= WORKING_OVERDUE_MS;
  }

  /** @param {boolean} isDragged whether more changes are sure to follow */
  noteChange(isDragged) {
    if (this.isPaused) this.workedAt = Date.now();
    this.isHurried = this.awaitsMove = isDragged || !this.isPaused;
    this.isPaused = false;
    for (const timer of this.#timers) clearTimeout(timer);
    this.#timers = [this.#after(PAUSE_MS, { isPaused: true, isHurried: false })];
    if (this.awaitsMove) this.#timers.push(this.#after(NEXT_MOVE_MS, { awaitsMove: false }));
  }

  /** @param {number} ms @param {Partial<Pace>} fields */
  #after(ms, fields) {
    return setTimeout(() => {
      Object.assign(this, fields);
      this.#onChange();
    }, ms);
  }
}

export class Answers {
  /** The plot that the panels describe, which `trial` is about. */
  chosenPlot = 0;
  #onChange;
  #maps;
  #workings;
  #errors;
  #quick;
  /** @type {Scene | null} */
  #scene = null;
  #pace;
  /** @type {number | undefined} */
  #lateTimer;
  /** The last distributions that were refused. @type {{key: unknown, refusal: Refused} | null} */
  #refusedTruth = null;

  /** @param {() => void} onChange called when there is something new to show, or to ask for */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#pace = new Pace(onChange);
    this.plots = range(MOST_PLOTS).map(() => ({
      map: /** @type {Channel<Mapped>} */ (new Channel(onChange)),
      explain: /** @type {Channel<Explained>} */ (new Channel(onChange)),
      model: /** @type {Channel<Modelled>} */ (new Channel(onChange)),
      evaluate: /** @type {Channel<Evaluated>} */ (new Channel(onChange)),
    }));
    /** @type {Channel<Mapped>} */
    this.bayesMap = new Channel(onChange);
    /** @type {Channel<Disagreement>} */
    this.disagreement = new Channel(onChange);
    /** @type {Channel<Evaluated>} */
    this.trial = new Channel(onChange);
    /** The chosen plot's training, while it is watched. @type {Channel<Modelled>} */
    this.history = new Channel(onChange);
    /** What would change the chosen plot's verdict. @type {Channel<Changed>} */
    this.change = new Channel(onChange);
    /** Drawn over two features. @type {Channel<import("./planes.js").PlanesAnswer>} */
    this.directions = new Channel(onChange);
    this.validation = new Validation(onChange);
    this.gallery = new Gallery(onChange);
    this.planes = new Planes(onChange);

    const { plots, bayesMap, trial, disagreement, history, change, validation } = this;
    this.#maps = plots.map((plot) => plot.map);
    this.#workings = [
      ...plots.flatMap((plot) => [plot.explain, plot.model]),
      bayesMap,
      this.directions,
    ];
    this.#errors = [
      ...this.planes.judged,
      ...plots.map((plot) => plot.evaluate),
      disagreement,
      history,
      trial,
      change,
    ];
    this.#quick = [...this.#maps, ...this.#workings, ...this.#errors];
    this.channels = [...this.#quick, ...validation.channels, this.planes.best, this.planes.listed];
  }

  /** @param {boolean} isDrawing @param {Channel<any>[]} ignored */
  isWaiting(isDrawing, ignored = []) {
    const awaited = isDrawing
      ? [...this.#maps, ...this.#workings]
      : [...this.channels, ...this.gallery.channels];
    return awaited.some((one) => one.pending && !ignored.includes(one));
  }

  /** The one measure that every plot is judged by. @param {Scene} scene
   * @returns {{part: "leave_one_out" | "cross_validation", title: string}} */
  headline(scene) {
    if (!this.validation.byFolds) return { part: "leave_one_out", title: "Leave-one-out" };
    // Few points allow fewer folds than were asked for.
    const newestFirst = this.validation.folds.toSorted((a, b) => +a.pending - +b.pending);
    const used = newestFirst.map(({ answer }) => answer?.data.cross_validation).find(Boolean);
    const folds = used?.folds ?? Math.min(scene.folds, training(scene).indices.length);
    const isPartial = this.validation.folds.some(({ answer }) => answer?.data.resume);
    const words = [isPartial && "partial", isGrouped(scene) && "grouped", `${folds}-fold`];
    return { part: "cross_validation", title: capitalised(words.filter(Boolean).join(" ")) };
  }

  /** The channel that brings a part of a plot's errors. @param {Counting} part @param {number} plot */
  channelOf(part, plot) {
    return part === "cross_validation" ? this.validation.folds[plot] : this.plots[plot].evaluate;
  }

  /** With one feature and densities: a plot's rule, in view and out of it. @param {number} plot */
  wholeRule(plot) {
    return this.plots[plot].evaluate.answer?.data.theoretical?.rule ?? null;
  }

  /** A plot's caption, with what its classifier chose. @param {Scene} scene @param {number} plot */
  caption(scene, plot) {
    const points = training(scene).indices.length;
    return describeClassifier(scene.classifiers[plot], points, this.chosenOptions(scene, plot));
  }

  /** What a plot's classifier last chose for the options that are left to it.
   * @param {Scene} scene @param {number} plot */
  chosenOptions(scene, plot) {
    const [classifier, { answer }] = [scene.classifiers[plot], this.plots[plot].map];
    if (answer?.data.classifier.type !== specOf(classifier).type) return {};
    const asked = answer.asked.request.body.classifier;
    const chosen = Object.entries(optionsOf(classifier))
      .filter(([name, value]) => isAutomatic(value) && asked[name] === value)
      .map(([name]) => [name, answer.data.classifier[name]]);
    return Object.fromEntries(chosen);
  }

  /** The ends of the sliders that depend on the points. @param {Scene} scene @param {number} plot */
  sliderEnds(scene, plot) {
    const data = this.plots[plot].map.answer?.data;
    return data?.classifier.type === specOf(scene.classifiers[plot]).type ? data.ranges : {};
  }

  /** Why the scene's distributions cannot be used, if the API has said so. @param {Scene} scene */
  truthRefusal(scene) {
    const refused = this.#refusedTruth;
    return refused && same(refused.key, truthKey(scene)) ? refused.refusal : null;
  }

  /** Ask for whatever is out of date. @param {Scene} scene @param {Screen} screen */
  ask(scene, screen) {
    const [isNew, pace] = [scene !== this.#scene, this.#pace];
    // A click that adds a point is one change, but more will follow a point's first move.
    const isDragged = screen.isDrawing && scene.labels === this.#scene?.labels;
    if (isNew) pace.noteChange(isDragged);
    this.#scene = scene;
    this.chosenPlot = screen.plot;
    this.#noteRefusedTruth(scene);
    for (const plot of this.plots.keys()) this.#wantForPlot(scene, plot, screen);
    const [{ view }, { hide }] = [screen, scene];
    const isOpening = screen.looking === "opening";
    const show =
      hide.regions || isOpening
        ? { ...scene.show, bayes: false, disagreement: false, refits: false }
        : scene.show;
    this.bayesMap.want(show.bayes ? bayesRequest(scene, view) : null, scene);
    this.disagreement.want(show.disagreement ? disagreementRequest(scene, view) : null, scene);
    this.gallery.want(
      scene,
      screen.isGalleryOpen ? scene.classifiers[screen.plot] : null,
      screen.isDrawing,
    );
    this.history.want(historyRequest(scene, scene.classifiers[screen.plot]), scene);
    const showsChange = screen.shows("why:change") && !isHidden("why:change", hide);
    this.change.want(
      showsChange ? changeRequest(scene, scene.classifiers[screen.plot]) : null,
      scene,
    );
    this.planes.want(scene, screen.plot, screen.looking);
    this.directions.want(directionsRequest(scene, scene.classifiers[screen.plot]), scene);
    this.#mask(screen.masks);
    this.#wantTrial(scene, screen.plot);
    this.validation.want(
      { ...scene, show },
      hide.errors ? { ...screen, shows: () => false } : screen,
      showsErrors(scene, screen) ? this.plots.map(({ evaluate }) => evaluate.answer?.data) : [],
      Boolean(this.truthRefusal(scene)),
    );

    this.#watchForLateAnswers();
    if (isOpening) return void this.planes.best.send();
    this.planes.listed.send();
    const isAtRest = !screen.isMoving && pace.isPaused;
    const isIdle = isAtRest && !this.#quick.some((channel) => channel.pending);
    this.validation.proceed(isIdle);
    if (isIdle) this.planes.best.send();
    const draft = pace.isHurried && !screen.isPlaying ? draftOf : undefined;
    const mayLeave = isNew || !draft || !pace.awaitsMove;
    // Beside a map of the same scene, the working needs no fit of its own.
    const isBeside = draft && mayLeave && !this.#maps.some((channel) => channel.isInFlight);
    if (mayLeave) for (const channel of this.#maps) channel.send(draft);
    const isBehind = this.#maps.some((channel) => channel.isBehind);
    if (isBehind && !(isBeside && pace.isWorkingOverdue)) return;
    pace.workedAt = Date.now();
    for (const channel of this.#workings) channel.send();
    if (screen.isDrawing || isBehind) return;
    // It does not change as the training plays, and the player waits for it.
    this.history.send();
    // It follows a drag of the user's boundary.
    this.trial.send();
    if (!pace.isPaused || this.#maps.some((channel) => channel.pending)) return;
    this.gallery.send();
    for (const channel of this.#errors) channel.send();
  }

  /** @param {Scene} scene @param {number} plot @param {Screen} screen */
  #wantForPlot(scene, plot, screen) {
    const { map, explain, model, evaluate } = this.plots[plot];
    const classifier = scene.classifiers[plot];
    if (!classifier) {
      for (const channel of [map, explain, model, evaluate]) channel.want(null, scene);
      return;
    }
    const [spec, isChosen, { shows }] = [specOf(classifier), plot === screen.plot, screen];
    const usable = this.#withoutRefusedTruth(scene, classifier);
    const showsIntegrals =
      WITH_INTEGRALS.some(shows) || dimensionsOf(scene) === 1 || boundaryOf(scene);
    const parts = [
      ...["training", "leave_one_out", "test"],
      ...(usable === scene && showsIntegrals ? ["theoretical"] : []),
    ];
    const { hide } = scene;
    const showsModel = !hide.regions && (spec.equations || (isChosen && shows("model")));
    const neighbour = isChosen ? screen.neighbour : 0;
    map.want(
      screen.looking === "opening" ? null : mapRequest(usable, classifier, screen.view),
      scene,
    );
    explain.want(hide.verdict ? null : explainRequest(scene, classifier, neighbour), scene);
    model.want(showsModel ? modelRequest(scene, classifier) : null, scene);
    const isCounted =
      !hide.errors && (showsErrors(scene, screen) || showsIntegrals || scene.held.includes(true));
    evaluate.want(isCounted ? evaluateRequest(scene, classifier, parts) : null, scene);
  }

  /** @param {Masks} masks */
  #mask(masks) {
    for (const { map, explain, model, evaluate } of this.plots) {
      map.setMask(masks.map);
      explain.setMask(masks.explain);
      model.setMask(masks.model);
      evaluate.setMask(masks.evaluate);
    }
    for (const channel of this.validation.channels) channel.setMask(masks.validation);
    this.history.setMask(masks.history);
    this.trial.setMask(masks.trial);
  }

  /** @param {Scene} scene @param {number} plot */
  #wantTrial(scene, plot) {
    // An older rule may name classes that the scene no longer has.
    if (this.plots[plot].evaluate.pending && hasTrial(scene)) return;
    const rule = linesRule(scene) ?? trialRule(scene, this.wholeRule(plot));
    const classifier = scene.classifiers[plot];
    const usable = this.#withoutRefusedTruth(scene, classifier);
    this.trial.want(rule && trialRequest(usable, classifier, rule), scene);
  }

  /** A fitted classifier goes on without the true curves and the integrals.
   * @param {Scene} scene @param {Classifier} classifier */
  #withoutRefusedTruth(scene, classifier) {
    const isDropped = !specOf(classifier).from_truth && this.truthRefusal(scene);
    return isDropped ? { ...scene, truth: null } : scene;
  }

  /** @param {Scene} scene */
  #noteRefusedTruth(scene) {
    const key = truthKey(scene);
    for (const { refusal, refusedScene } of this.channels) {
      if (refusal?.field.startsWith("truth") && refusedScene && same(truthKey(refusedScene), key)) {
        this.#refusedTruth = { key, refusal };
      }
    }
  }

  /** Nothing else would redraw the page at the moment that an answer turns late. */
  #watchForLateAnswers() {
    if (this.#lateTimer || !this.channels.some((one) => one.soonLate)) return;
    this.#lateTimer = setTimeout(() => {
      this.#lateTimer = undefined;
      this.#onChange();
    }, LATE_MS / 2);
  }
}

/** Compared plots have theirs in their captions. The example of a check is too small to have any,
 * and even right code may fail on a fold of it. @param {Scene} scene @param {Screen} screen */
const showsErrors = (scene, { hasErrorLine, shows }) =>
  !scene.setAside && (hasErrorLine || scene.classifiers.length > 1 || shows("risk:average"));

/** All that a refusal of the distributions depends on. @param {Scene} scene */
const truthKey = (scene) => [scene.truth, scene.classes, modelFeatures(scene)];
