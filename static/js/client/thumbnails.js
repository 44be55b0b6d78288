// The small maps of the gallery and of a deck's scenes. They are asked for one at a time.

import { memoize } from "../lib/values.js";
import { builtInFor } from "../scene/code.js";
import { families, galleryScene, withChoice } from "../scene/gallery.js";
import { Channel } from "./channel.js";
import { thumbnailRequest } from "./requests.js";
import { call, Refused } from "./transport.js";

/** @import {Classifier, Scene} from "../scene/format.js" */
/** @import {Choice} from "../scene/gallery.js" */
/** @import {Mapped} from "./answer-types.js" */
/** `scene` is flat and has few points. @typedef {{scene: Scene, map: Mapped | undefined}} Thumbnail */

/** It asks only while it is open. */
export class Gallery {
  /** What the maps are of. @type {Scene | null} */
  scene = null;
  /** By title. @type {Map<string, Channel<Mapped>>} */
  #maps = new Map();
  #onChange;
  #sceneOf = memoize(galleryScene);

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get channels() {
    return [...this.#maps.values()];
  }

  /** @param {Choice} choice */
  mapOf({ title }) {
    const channel = this.#maps.get(title) ?? new Channel(this.#onChange);
    this.#maps.set(title, channel);
    return channel;
  }

  /** @param {Scene} whole @param {Classifier | null} chosen null while the gallery is closed
   * @param {boolean} isDrawing the maps then stay as they are, until the gesture ends */
  want(whole, chosen, isDrawing) {
    if (!chosen && !this.scene) return;
    if (chosen && this.scene && isDrawing) return;
    const scene = this.#sceneOf(whole);
    this.scene = chosen && scene;
    for (const choice of families().flatMap(([, choices]) => choices)) {
      const classifier = chosen && !whole.hide.regions ? withChoice(chosen, choice) : null;
      this.mapOf(choice).want(classifier && thumbnailRequest(scene, classifier), scene);
    }
  }

  send() {
    this.channels.find((channel) => channel.pending)?.send();
  }
}

/** Those of a deck's scenes. */
export class Thumbnails {
  /** @type {WeakMap<Scene, Thumbnail>} */
  #known = new WeakMap();
  #isAsking = false;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Scene} scene */
  of(scene) {
    return this.#known.get(scene);
  }

  /** Asks for the first that is missing. One that is refused shows only its points.
   * @param {Scene[]} scenes */
  async askNext(scenes) {
    const whole = scenes.find((one) => !one.hide.regions && !this.#known.has(one));
    if (!whole || this.#isAsking) return;
    const scene = galleryScene(whole);
    const request = thumbnailRequest(scene, builtInFor(scene, scene.classifiers[0]));
    this.#isAsking = true;
    try {
      const map = request && (await call(() => ({ ...request, isLong: true })));
      this.#known.set(whole, { scene, map: map ?? undefined });
    } catch (error) {
      this.#known.set(whole, { scene, map: undefined });
      if (!(error instanceof Refused)) throw error;
    } finally {
      this.#isAsking = false;
    }
    this.#onChange();
  }
}
