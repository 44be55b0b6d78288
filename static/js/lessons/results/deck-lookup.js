// Finds the scene of a question that students have answered, its regions and its likely mistakes.
// No request here holds anything from a student's file.

import { boundaryRequest } from "../../client/requests.js";
import { call } from "../../client/transport.js";
import { Unreadable } from "../../lib/validators.js";
import { catalogue } from "../../scene/catalogue.js";
import { deckOf } from "../../scene/deck.js";
import { readScene } from "../../scene/read.js";
import { plainProse } from "../../state/formulas.js";
import { store } from "../../state/state.js";
import { readEntries, readStored } from "../../storage/database.js";
import { mistakeFinder } from "../marker/marking.js";
import { formOf, isNumeric } from "../marker/measures.js";
import { withSettings } from "../marker/question-scene.js";
import { placeIn } from "../marker/read-answers.js";
import { says } from "../marker/write-answers.js";
import { fetchDeck } from "../player/course.js";
import { resembles } from "./match-questions.js";
import { frameOf } from "./places-plot.js";

/** @import {Deck} from "../../scene/deck.js" */
/** @import {Scene} from "../../scene/format.js" */
/** @import {Question} from "../../scene/slide.js" */
/** @import {Asked} from "./match-questions.js" */

/** Null if it is damaged. @param {string} id of an entry under Recent */
async function savedDeck(id) {
  try {
    return deckOf(readScene(await readStored(id)));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return null;
  }
}

/** Those with a title: that were given, on screen, under Recent, and in the course.
 * @param {string} title @param {Deck[]} given @returns {Promise<Deck[]>} */
export async function decksTitled(title, given) {
  const isIt = (/** @type {{title: string} | null} */ one) => says(title, one?.title ?? "", String);
  const saved = (await readEntries().catch(() => [])).filter((one) => one.scenes && isIt(one));
  const fetched = await Promise.all([
    ...saved.map(({ id }) => savedDeck(id)),
    ...catalogue.lessons.filter(isIt).map(({ file }) => fetchDeck(file)),
  ]);
  const decks = [...given.toReversed(), deckOf(store.settled), ...fetched];
  return decks.flatMap((deck) => (deck && isIt(deck) ? deck : []));
}

/** @param {Asked} asked @param {Deck[]} decks @returns {Scene | undefined} */
export function questionScene({ step, text, turn, isExact }, decks) {
  const textOf = (/** @type {Scene} */ { slide }) => slide?.question?.text ?? "";
  const exact = decks.map(({ scenes }) =>
    scenes.filter((scene) => textOf(scene) && says(text, textOf(scene), plainProse)).at(turn),
  );
  const alike = (isExact ? [] : decks)
    .flatMap(({ scenes }) => scenes[step - 1] ?? [])
    .filter((scene) => textOf(scene) && resembles(text, textOf(scene)));
  return [...exact, ...alike].find(Boolean);
}

/** For an answer as a file has it. Rejects with `Refused`.
 * @param {Scene} scene @param {Question} question @returns {Promise<(answer: string) => string>} */
export async function mistakesOf(scene, question) {
  const form = formOf(question);
  if (form === "goal" || form === "code" || form === "choice") return () => "";
  const find = await mistakeFinder(scene, question);
  return (answer) => {
    const isReadable = !isNumeric(form) || /^[<>]?-?\d+(\.\d+)?(e[+-]?\d\d?)?%?$/.test(answer);
    return isReadable ? find(placeIn(answer) ?? answer) : "";
  };
}

/** The scene as the question states it, in the view of its plot. @param {Scene} scene
 * @param {Question} question @returns {Scene} */
export function plottedScene(scene, question) {
  const stated = withSettings(scene, question.given);
  const own = { ...stated, classifiers: [question.given.classifier ?? scene.classifiers[0]] };
  return { ...own, view: frameOf(own).view };
}

/** Rejects with `Refused`. @param {Scene} scene from `plottedScene`
 * @returns {Promise<import("../../client/answer-types.js").Mapped | undefined>} */
export async function regionsOf(scene) {
  const drawn = scene.view.length > 1 ? { borders: true } : { profiles: true };
  const request = boundaryRequest(scene, scene.classifiers[0], scene.view, drawn);
  return request ? call(() => ({ ...request, isLong: true })) : undefined;
}
