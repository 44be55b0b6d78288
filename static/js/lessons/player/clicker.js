// What a clicker does in a deck. Forward scrolls to the end of the words, reveals, steps a training
// that the scene was prepared to show, and then moves on. Back undoes each of those, and finds the
// scene before as it ended.

import { canFit } from "../../client/requests.js";
import { byId } from "../../lib/dom.js";
import { LAST_STEP } from "../../scene/classifiers.js";
import { keepsPlayer } from "../../scene/deck.js";
import { BLANK, hideableIn } from "../../scene/format.js";
import { clickerStops, stepOf, withStep } from "../../scene/steps.js";
import { goTo, lastStep, pause } from "../../stage/playing.js";
import { nextHidden, step } from "../../stage/presenting.js";
import { answers, setHidden, store, ui } from "../../state/state.js";
import { goToScene } from "./navigation.js";
import { askAgain, canReveal, reveal } from "./revealing.js";

/** @import {Deck} from "../../scene/deck.js" */
/** @import {Scene} from "../../scene/format.js" */
/** @typedef {(() => void) | null} Move */

/** A key. Whoever has only a clicker cannot scroll. @param {1 | -1} direction */
export function click(direction) {
  const { scene } = store;
  if (!scene.deck) return step(direction);
  // An answer that is out by mistake must go at the first press.
  const mayScroll = direction > 0 || !moveWithin(scene, scene.deck, direction);
  if (!(mayScroll && scrollWords(direction))) move(direction);
}

/** @param {1 | -1} direction */
export function move(direction) {
  if (store.isInGesture) return;
  pause();
  moveIn(store.scene, direction)?.();
}

/** Null at either end of the deck. @param {Scene} scene @param {1 | -1} direction @returns {Move} */
export function moveIn(scene, direction) {
  const { deck } = scene;
  if (!deck) return null;
  const [within, at] = [moveWithin(scene, deck, direction), deck.at + direction];
  if (within || !deck.scenes[at]) return within;
  return direction > 0 ? () => goToScene(at) : () => goToEndOf(at);
}

/** @param {Scene} scene @param {Deck} deck @param {1 | -1} direction @returns {Move} */
function moveWithin(scene, { scenes, at }, direction) {
  return direction > 0
    ? (revealing(scene) ?? training(scene, scenes[at], 1))
    : (training(scene, scenes[at], -1) ?? hiding(scene, scenes[at]));
}

/** @param {Scene} scene @returns {Move} */
function revealing(scene) {
  if (canReveal(scene)) return reveal;
  const next = nextHidden(scene);
  return next ? () => setHidden([next], false) : null;
}

/** @param {Scene} scene @param {Scene} prepared @returns {Move} */
function hiding(scene, prepared) {
  if (scene.slide?.isRevealed) return askAgain;
  const last = hideableIn(scene).findLast((thing) => prepared.hide[thing] && !scene.hide[thing]);
  return last ? () => setHidden([last], true) : null;
}

/** @param {Scene} scene @param {Scene} prepared @param {1 | -1} direction @returns {Move} */
function training(scene, prepared, direction) {
  const [classifier, original] = [scene.classifiers[ui.plot], prepared.classifiers[ui.plot]];
  const [first, now] = [
    original && keepsPlayer(prepared) ? stepOf(original) : null,
    stepOf(classifier),
  ];
  const { pending, refusal } = answers.history;
  if (first === null || now === null || !canFit(scene, classifier) || (refusal && !pending)) {
    return null;
  }
  const last = pending ? undefined : lastStep();
  const [stops, here] = [clickerStops(first, last), Math.min(now, last ?? LAST_STEP)];
  const stop =
    direction > 0 ? stops.find((one) => one > here) : stops.findLast((one) => one < here);
  return stop === undefined ? null : () => goTo(stop);
}

/** @param {number} at */
function goToEndOf(at) {
  goToScene(at);
  reveal();
  const { scene } = store;
  const classifier = scene.classifiers[ui.plot];
  const isStepped = stepOf(classifier) !== null && keepsPlayer(scene);
  const ended = isStepped ? withStep(classifier, LAST_STEP) : classifier;
  store.amend({ ...scene, hide: BLANK.hide, classifiers: scene.classifiers.with(ui.plot, ended) });
}

// All of the card but its controls.
const WORDS = ".card-body > :not(.try-it), .try-it > p";
// What stays in view of the page before.
const OVERLAP = 0.2;
// Less than this is only spacing.
const LEAST_PX = 8;

/** Pages through a scene's words and question, where they are longer than their column.
 * @param {1 | -1} direction @returns {boolean} whether there was more to bring into view */
function scrollWords(direction) {
  const card = byId("lesson");
  const boxes = [...card.querySelectorAll(WORDS)].map((part) => part.getBoundingClientRect());
  const column = card.parentElement;
  // In a narrow window the column has no box, and the page scrolls.
  const scroller = column?.clientHeight ? column : document.documentElement;
  const top = scroller === column ? scroller.getBoundingClientRect().top : 0;
  const { scrollTop, clientHeight } = scroller;
  const below = Math.max(...boxes.map(({ bottom }) => bottom)) - top - clientHeight;
  const left = direction > 0 ? below : scrollTop;
  if (!boxes.length || left < LEAST_PX) return false;
  // An upright screen has the plot over the top of the page.
  const covered = Number.parseFloat(getComputedStyle(scroller).scrollPaddingTop) || 0;
  const page = (1 - OVERLAP) * (clientHeight - covered);
  scroller.scrollBy(0, direction * Math.min(left + LEAST_PX, page));
  return scroller.scrollTop !== scrollTop;
}
