// Holds the scene and its history. A gesture is any number of previews and then one commit.

import { same } from "../lib/values.js";

/** @import {Scene} from "./format.js" */
/** @typedef {"preview" | "edit" | "load" | "look"} Change */
/** `moves` names those of the view and the camera that the step itself changed.
 * @typedef {{scene: Scene, work: object, moves: {view: boolean, camera: boolean}}} Step */
/** It may alter a step before that is taken, or refuse it with null.
 * @typedef {(scene: Scene, before: Scene) => Scene | null} Rule */

const MOST_STEPS = 200;

export class Store {
  /** @type {Step[]} */
  #past = [];
  /** @type {Step[]} */
  #future = [];
  /** @type {((change: Change) => void)[]} */
  #listeners = [];
  /** @type {Rule[]} */
  #rules = [];
  /** The changes that are being announced. @type {Change[]} */
  #due = [];
  /** Undo and redo stop short of such a scene. @type {(scene: Scene) => boolean} */
  isOutOfReach = () => false;
  /** Identifies the piece of work on screen. A load begins another, and undo returns to it. */
  work = {};

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    /** The scene without the gesture that is under way. */
    this.settled = scene;
  }

  get isInGesture() {
    return this.scene !== this.settled;
  }

  /** Whether a gesture is changing the points. */
  get isDrawing() {
    return this.scene.points !== this.settled.points;
  }

  get canUndo() {
    return this.#canTravel(this.#past);
  }

  get canRedo() {
    return this.#canTravel(this.#future);
  }

  /** @param {(change: Change) => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Rule} rule */
  addRule(rule) {
    this.#rules.push(rule);
  }

  /** Begin with this scene, and nothing to undo. @param {Scene} scene */
  start(scene) {
    this.#settle(scene, "look");
  }

  /** @param {Scene} scene */
  preview(scene) {
    this.scene = scene;
    this.#announce("preview");
  }

  /** @param {Scene} scene */
  commit(scene = this.scene) {
    if (same(scene, this.settled)) return this.cancel();
    this.#step(scene, "edit", this.work);
  }

  /** @param {Partial<Scene>} fields */
  set(fields) {
    this.commit({ ...this.scene, ...fields });
  }

  /** Replace the work with other work. A deck stays the same work, whatever data its scene gets.
   * @param {Scene} scene @param {object} [work] */
  load(scene, work) {
    if (!work && same(scene, this.settled)) return this.cancel();
    const isInDeck = scene.deck && scene.deck === this.settled.deck;
    this.#step(scene, "load", work ?? (isInDeck ? this.work : {}));
  }

  cancel() {
    this.preview(this.settled);
  }

  /** Zooming, panning and turning are no steps of their own. @param {number[][]} view */
  look(view, camera = this.settled.camera) {
    const { isInGesture } = this;
    this.settled = { ...this.settled, view, camera };
    this.scene = isInGesture ? { ...this.scene, view, camera } : this.settled;
    this.#announce("look");
  }

  /** Go on with the last step, as each frame of a training does. @param {Scene} scene */
  amend(scene) {
    this.#settle(scene, "look");
  }

  /** Changes every step of a piece of work, so that undo does not take the change back.
   * @param {(work: object) => boolean} isChosen @param {(scene: Scene) => Scene} change */
  rewrite(isChosen, change) {
    for (const step of [...this.#past, ...this.#future]) {
      if (isChosen(step.work)) step.scene = change(step.scene);
    }
    if (isChosen(this.work)) this.amend(change(this.settled));
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @param {Scene} wanted @param {Change} change @param {object} work */
  #step(wanted, change, work) {
    const scene = this.#rules.reduce(
      (/** @type {Scene | null} */ ruled, rule) => ruled && rule(ruled, this.settled),
      wanted,
    );
    if (!scene) return this.cancel();
    const { view, camera, deck } = this.settled;
    // Two scenes of a deck may start with the same view, but each keeps its own.
    const isOther = change === "load" && scene.deck !== deck;
    const moves = {
      view: isOther || scene.view !== view,
      camera: isOther || scene.camera !== camera,
    };
    this.#past.push({ scene: this.settled, work: this.work, moves });
    this.#past = this.#past.slice(-MOST_STEPS);
    this.#future = [];
    this.work = work;
    this.#settle(scene, change);
  }

  /** @param {Step[]} steps */
  #canTravel(steps) {
    return steps.length > 0 && !this.isOutOfReach(steps[steps.length - 1].scene);
  }

  /** @param {Step[]} from @param {Step[]} to */
  #travel(from, to) {
    const step = this.#canTravel(from) && from.pop();
    if (!step) return;
    const { scene, work, moves } = step;
    to.push({ scene: this.settled, work: this.work, moves });
    this.work = work;
    const { view } = moves.view ? scene : this.settled;
    const { camera } = moves.camera ? scene : this.settled;
    this.#settle({ ...scene, view, camera }, "edit");
  }

  /** @param {Scene} scene @param {Change} change */
  #settle(scene, change) {
    this.scene = this.settled = scene;
    this.#announce(change);
  }

  /** A change that a listener makes waits until all have heard of this one. @param {Change} change */
  #announce(change) {
    if (this.#due.push(change) > 1) return;
    try {
      for (const due of this.#due) for (const listener of this.#listeners) listener(due);
    } finally {
      this.#due = [];
    }
  }
}
