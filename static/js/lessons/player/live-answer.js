// The model's answer to the question on screen, for as long as the page shows it: a goal's present
// value, an answer that is revealed, and what an author is told.

import { Failed, Refused } from "../../client/transport.js";
import { same } from "../../lib/values.js";
import { sameAxes } from "../../scene/plane.js";
import { plots } from "../../stage/plots.js";
import { changed, store, ui, watch } from "../../state/state.js";
import { faultsOf, rightAnswers } from "../marker/marking.js";
import { formOf } from "../marker/measures.js";
import { askedScene, isLive, preparedOf, questionOf } from "../marker/question-scene.js";

/** @import {Scene} from "../../scene/format.js" */
/** @import {Question} from "../../scene/slide.js" */
/** @import {Rights, Screen} from "../marker/marking.js" */
/** @typedef {{scene: Scene, question: Question, screen: Screen, isEditing: boolean}} Wanted */
/** There are no `rights` if the model refused, and `faults` then has its reason. If it `hasFailed`,
 * another try may help.
 * @typedef {{wanted: Wanted, rights: Rights | null, faults: string[], hasFailed: boolean}} Found */

// The rest between two requests, so that a drag has the model mostly to itself.
const PAUSE_MS = 250;

/** @type {Wanted | null} */
let wanted = null;
/** @type {Found | null} */
let found = null;
/** It is there from a request until the end of the pause after it. @type {AbortController | null} */
let finding = null;

/** The plot and the view that a question is judged with. @param {Question} question @returns {Screen} */
export function screenOf(question) {
  const [{ scene }, prepared] = [store, preparedOf(store.scene)];
  // Not as the student has zoomed it, perhaps to a part where the plots agree.
  const isMoved = sameAxes(scene, prepared) && !same(scene.view, prepared.view);
  const opened = isMoved ? prepared.view : plots[0]?.frame.view;
  const view = question.measure === "disagreement" ? opened : undefined;
  return { plot: isLive(question) && !scene.deck?.isEditing ? ui.plot : 0, view };
}

/** Without what no answer depends on. @param {Scene} scene */
export const essentialsOf = ({ view, camera, layout, hide, show, slide, deck, ...rest }) => rest;

/** @param {Question} question */
const withoutWords = (question) => ({ ...question, text: "", hint: "", explanation: "" });

/** All that the answer depends on. @param {Wanted} one */
const inputsOf = ({ scene, question, screen, isEditing }) => [
  essentialsOf(scene),
  withoutWords(question),
  screen,
  isEditing,
];

/** @returns {Wanted | null} */
function whatIsWanted() {
  // Like the errors, it waits for the end of a gesture that changes the points.
  const scene = store.isDrawing ? store.settled : store.scene;
  const question = questionOf(scene);
  const isEditing = Boolean(scene.deck?.isEditing);
  if (!question || !(isEditing || scene.slide?.isRevealed || formOf(question) === "goal"))
    return null;
  const base = askedScene(scene, question);
  return { scene: base, question, screen: screenOf(question), isEditing };
}

/** @param {Wanted | null | undefined} a @param {Wanted | null} b */
const isSameQuestion = (a, b) =>
  Boolean(
    a &&
      b &&
      same(withoutWords(a.question), withoutWords(b.question)) &&
      a.scene.deck?.at === b.scene.deck?.at &&
      (isLive(a.question) || a.isEditing || a.scene === b.scene),
  );

watch(() => {
  const before = wanted;
  wanted = whatIsWanted();
  if (!isSameQuestion(before, wanted)) {
    finding?.abort();
    [finding, found] = [null, null];
  }
  if (wanted && !finding && !isCurrent()) find(wanted);
});

/** @param {Wanted} asked */
async function find(asked) {
  const own = new AbortController();
  finding = own;
  const { scene, question, screen, isEditing } = asked;
  /** @type {Found} */
  const result = { wanted: asked, rights: null, faults: [], hasFailed: false };
  try {
    // The plots get their turn first.
    await new Promise((resume) => setTimeout(resume));
    result.rights = await rightAnswers(scene, question, own.signal, screen);
    if (isEditing)
      result.faults = await faultsOf(scene, question, own.signal, screen, result.rights);
  } catch (error) {
    if (own.signal.aborted) return;
    if (!(error instanceof Refused)) throw error;
    result.faults = [error.message];
    result.hasFailed = error instanceof Failed;
  }
  if (own.signal.aborted) return;
  found = result;
  changed();
  setTimeout(() => {
    if (finding !== own) return;
    finding = null;
    if (wanted && !isCurrent()) find(wanted);
  }, PAUSE_MS);
}

const isCurrent = () => Boolean(found && wanted && same(inputsOf(found.wanted), inputsOf(wanted)));

export function findAgain() {
  found = null;
  changed();
}

/** Null until there is one. It may be that of the scene a moment ago. */
export const liveAnswer = () => found && { ...found, isCurrent: isCurrent() };
