// Holds the scene and its history. A gesture is any number of previews and then one commit.

import { same } from "../lib/values.js";

/** @import {Scene} from "./format.js" */
/** @typedef {"preview" | "edit" | "load" | "look"} Change */
/** @typedef {{scene: Scene, movesView: boolean}} Step */

const MOST_STEPS = 200;

export class Store {
  /** @type {Step[]} */
  #past = [];
  /** @type {Step[]} */
  #future = [];
  /** @type {((change: Change) => void)[]} */
  #listeners = [];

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

  /** @param {Scene} scene @param {Change} change */
  commit(scene = this.scene, change = "edit") {
    if (same(scene, this.settled)) return this.cancel();
    this.#past.push({ scene: this.settled, movesView: scene.view !== this.settled.view });
    this.#past = this.#past.slice(-MOST_STEPS);
    this.#future = [];
    this.#settle(scene, change);
  }

  /** @param {Partial<Scene>} fields */
  set(fields) {
    this.commit({ ...this.scene, ...fields });
  }

  /** Replace the work with other work. @param {Scene} scene */
  load(scene) {
    this.commit(scene, "load");
  }

  cancel() {
    this.preview(this.settled);
  }

  /** Zooming and panning are no steps of their own. @param {number[][]} view */
  look(view) {
    const inGesture = this.scene !== this.settled;
    this.settled = { ...this.settled, view };
    this.scene = inGesture ? { ...this.scene, view } : this.settled;
    this.#announce("look");
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @param {Step[]} from @param {Step[]} to */
  #travel(from, to) {
    const step = from.pop();
    if (!step) return;
    to.push({ scene: this.settled, movesView: step.movesView });
    this.#settle(step.movesView ? step.scene : { ...step.scene, view: this.settled.view }, "edit");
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
