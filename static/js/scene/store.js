// Holds the scene and its history. A gesture is any number of previews and then one commit.

import { same } from "../lib/values.js";

/** @import {Scene} from "./format.js" */
/** @typedef {"preview" | "edit" | "load" | "look"} Change */
/** `moves` names those of the view and the camera that the step itself changed.
 * @typedef {{scene: Scene, work: object, moves: {view: boolean, camera: boolean}}} Step */

const MOST_STEPS = 200;

export class Store {
  /** @type {Step[]} */
  #past = [];
  /** @type {Step[]} */
  #future = [];
  /** @type {((change: Change) => void)[]} */
  #listeners = [];
  /** Identifies the piece of work on screen. A load begins another, and undo returns to it. */
  work = {};

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    /** The scene without the gesture that is under way. */
    this.settled = scene;
  }

  /** Whether a gesture is changing the points. */
  get isDrawing() {
    return this.scene.points !== this.settled.points;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @param {(change: Change) => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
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

  /** Replace the work with other work. @param {Scene} scene @param {object} [work] */
  load(scene, work) {
    if (!work && same(scene, this.settled)) return this.cancel();
    this.#step(scene, "load", work ?? {});
  }

  cancel() {
    this.preview(this.settled);
  }

  /** Zooming, panning and turning are no steps of their own. @param {number[][]} view */
  look(view, camera = this.settled.camera) {
    const inGesture = this.scene !== this.settled;
    this.settled = { ...this.settled, view, camera };
    this.scene = inGesture ? { ...this.scene, view, camera } : this.settled;
    this.#announce("look");
  }

  /** Go on with the last step, as each frame of a training does. @param {Scene} scene */
  amend(scene) {
    this.#settle(scene, "look");
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @param {Scene} scene @param {Change} change @param {object} work */
  #step(scene, change, work) {
    const { view, camera } = this.settled;
    const moves = { view: scene.view !== view, camera: scene.camera !== camera };
    this.#past.push({ scene: this.settled, work: this.work, moves });
    this.#past = this.#past.slice(-MOST_STEPS);
    this.#future = [];
    this.work = work;
    this.#settle(scene, change);
  }

  /** @param {Step[]} from @param {Step[]} to */
  #travel(from, to) {
    const step = from.pop();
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

  /** @param {Change} change */
  #announce(change) {
    for (const listener of this.#listeners) listener(change);
  }
}
