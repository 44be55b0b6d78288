// The editor's thumbnails, and the buttons that add, order and remove scenes.

import { Thumbnails } from "../client/thumbnails.js";
import { addScene, duplicateScene, moveScene, removeScene } from "../lessons/editor/editing.js";
import { goToScene } from "../lessons/player/navigation.js";
import { control, h } from "../lib/dom.js";
import { miniature } from "../plot/miniature.js";
import { nameOf } from "../scene/deck.js";
import { dimensionsOf, sameAxes } from "../scene/plane.js";
import { isPlaying } from "../stage/playing.js";
import { answers, changed, store } from "../state/state.js";
import { scrollWithin } from "../widgets/scrolling.js";
import { icon, iconButton } from "../widgets/widgets.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Deck} from "../scene/deck.js" */
/** @import {Scene} from "../scene/format.js" */

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

const thumbnails = new Thumbnails(changed);
/** Drawn once each, since the panels are drawn during a drag too. @type {WeakMap<object, Child>} */
const pictures = new WeakMap();
/** The scene that the mouse holds, and where it would go. @type {{from: number, to: number} | null} */
let drag = null;
/** It stands still during a gesture. @type {Child} */
let presentDrawn = null;
/** The position that the strip last scrolled to. */
let shownAt = -1;

/** @param {Scene} scene */
function picture(scene) {
  const thumbnail = thumbnails.of(scene);
  const drawn =
    pictures.get(thumbnail ?? scene) ?? miniature(thumbnail?.scene ?? scene, thumbnail?.map);
  pictures.set(thumbnail ?? scene, drawn);
  return drawn;
}

/** It has the plot's own regions, and so needs no request. @param {Scene} scene */
function presentPicture(scene) {
  if (store.isInGesture) return presentDrawn;
  const { answer } = answers.plots[0].map;
  const isFlat = dimensionsOf(scene) < 3 && sameAxes(answer?.asked.scene, scene);
  presentDrawn = miniature(scene, isFlat && !scene.hide.regions ? answer?.data : undefined);
  return presentDrawn;
}

/** The position of the moment, since clicks can come faster than the strip is drawn. */
const presentAt = () => store.settled.deck?.at ?? 0;

/** @param {Element | null} strip */
const presentTile = (strip) =>
  /** @type {HTMLElement | undefined} */ (strip?.children[presentAt()]);

/** @param {number} by */
const moveBy = (by) => moveScene(presentAt(), presentAt() + by);

/** @param {number} by */
const goBy = (by) => goToScene(presentAt() + by);

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const { key, shiftKey, altKey, ctrlKey, metaKey, repeat } = event;
  if (altKey || ctrlKey || metaKey || !(key in ARROWS || key === "Delete")) return;
  event.preventDefault();
  if (key in ARROWS) (shiftKey ? moveBy : goBy)(ARROWS[key]);
  else if (!repeat) removeScene();
  const strip = control(event).parentElement;
  // Once the thumbnails are drawn anew.
  requestAnimationFrame(() => presentTile(strip)?.focus({ preventScroll: true }));
}

/** @param {number} at */
const dragging = (at) => ({
  /** A finger scrolls the page, and has the buttons. @param {PointerEvent} event */
  onpointerdown({ pointerType, button }) {
    drag = pointerType === "mouse" && button === 0 ? { from: at, to: at } : null;
  },
  onpointerenter() {
    if (!drag) return;
    drag.to = at;
    changed();
  },
});

/** It is dropped only on the strip. @param {Event} event */
function endDrag({ type, target }) {
  if (!drag) return;
  const { from, to } = drag;
  drag = null;
  if (type === "pointerup" && target instanceof Element && target.closest(".strip")) {
    moveScene(from, to);
  }
  changed();
}

for (const type of ["pointerup", "pointercancel"]) addEventListener(type, endDrag);

/** The strip scrolls to the present scene. @param {HTMLElement} strip */
function followScene(strip) {
  const [at, tile] = [presentAt(), presentTile(strip)];
  if (at === shownAt || !tile) return;
  shownAt = at;
  scrollWithin(strip, tile);
}

/** @param {Scene} scene @param {number} at @param {boolean} isPresent */
function tile(scene, at, isPresent) {
  const name = nameOf(scene, at);
  const isTarget = drag?.to === at && drag.from !== at;
  return h(
    "button.tile.scene",
    {
      onclick: () => goToScene(at),
      onkeydown,
      ...dragging(at),
      title: name,
      tabindex: isPresent ? 0 : -1,
      "aria-label": `${at + 1}: ${name}`,
      "aria-pressed": isPresent,
      "data-drop": drag && isTarget && (drag.from < at ? "after" : "before"),
    },
    isPresent ? presentPicture(scene) : picture(scene),
    h("span.number", null, at + 1, scene.slide?.question && " ?"),
    h("span", null, name),
  );
}

/** @param {Deck} deck with the edits that are on screen */
export function deckStrip({ scenes, at }) {
  const isAtRest = !store.isInGesture && !isPlaying() && !answers.isWaiting(false);
  if (isAtRest) thumbnails.askNext(scenes.toSpliced(at, 1));
  return h(
    "div.strip",
    { role: "group", "aria-label": "Scenes", after: followScene },
    scenes.map((scene, position) => tile(scene, position, position === at)),
    h(
      "button.tile.new",
      {
        key: "add",
        onclick: addScene,
        "aria-label": "Add a scene",
        title: "After this one, and set up like it",
      },
      icon("plus"),
      h("span", null, "Add"),
    ),
  );
}

/** They keep the focus where they can do nothing. @param {Deck} deck */
export const sceneButtons = ({ scenes, at }) => [
  iconButton("left", "Move the scene earlier", () => moveBy(-1), { "aria-disabled": at === 0 }),
  iconButton("right", "Move the scene later", () => moveBy(1), {
    "aria-disabled": at === scenes.length - 1,
  }),
  iconButton("copy", "Duplicate the scene", duplicateScene),
  iconButton("clear", "Remove the scene", removeScene, { "aria-disabled": scenes.length === 1 }),
];
