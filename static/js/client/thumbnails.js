// The regions in the thumbnails of a deck's scenes. One is asked for at a time.

import { builtInFor } from "../scene/code.js";
import { galleryScene } from "../scene/gallery.js";
import { thumbnailRequest } from "./requests.js";
import { call, Refused } from "./transport.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Mapped} from "./answer-types.js" */
/** `scene` is flat and has few points. @typedef {{scene: Scene, map: Mapped | undefined}} Thumbnail */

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
