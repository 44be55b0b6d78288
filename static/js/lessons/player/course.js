// The course: which of the ready lessons belong to which unit, and opening one.

import { fetchLesson } from "../../client/site-files.js";
import { Failed } from "../../client/transport.js";
import { Unreadable } from "../../lib/validators.js";
import { catalogue } from "../../scene/catalogue.js";
import { sceneAt } from "../../scene/deck.js";
import { parseScene } from "../../scene/read.js";
import { awaitScene } from "../../state/awaiting.js";
import { setUi } from "../../state/state.js";
import { openScene, readOrReport } from "../../storage/opening.js";
import { closeDialog } from "../../widgets/dialog.js";
import { rememberLesson, stepProgress, stepsLeft } from "../marker/progress.js";

/** @import {Deck} from "../../scene/deck.js" */

const UNITS = {
  "Nearest neighbours": [
    "01-voting",
    "02-choosing-k",
    "03-lp-distances",
    "04-cosine",
    "05-mahalanobis",
  ],
  Densities: ["06-fitting-gaussians", "07-shared-covariance", "08-parzen-windows"],
  Decisions: ["09-priors", "10-probability-of-error", "11-loss", "12-rejecting"],
  "Lines and margins": [
    "13-perceptron",
    "14-gradient-descent",
    "15-polynomial-features",
    "16-widest-margin",
    "17-kernels",
  ],
  "Trees and networks": ["18-trees", "19-forests", "20-hidden-units"],
  Generalising: ["21-validation", "22-bias-and-variance", "23-same-data"],
  "Many features": [
    "24-dimensions",
    "25-principal-components",
    "26-fishers-direction",
    "27-slices",
  ],
  "Write it yourself": [
    "28-write-knn",
    "29-write-gaussian",
    "30-write-perceptron",
    "31-write-logistic",
  ],
};
const OTHERS = "More lessons";

/** @param {string} file */
const unitOf = (file) =>
  Object.entries(UNITS).find(([, names]) => names.some((name) => `${name}.json` === file))?.[0] ??
  OTHERS;

/** A teacher's own files come last. */
export const units = () =>
  [...Object.keys(UNITS), OTHERS]
    .map((title) => ({
      title,
      lessons: catalogue.lessons.filter(({ file }) => unitOf(file) === title),
    }))
    .filter(({ lessons }) => lessons.length > 0);

export const lessonsInOrder = () => units().flatMap(({ lessons }) => lessons);

/** Whether it is one of the course's own lessons. @param {Deck | null} deck */
export const isOfCourse = (deck) =>
  deck?.id === null &&
  catalogue.lessons.some(({ file, title }) => title === deck.title && unitOf(file) !== OTHERS);

/** The one that follows a deck, if that is in the list. @param {Deck} deck */
export function lessonAfter({ title }) {
  const lessons = lessonsInOrder();
  const at = lessons.findIndex((lesson) => lesson.title === title);
  return at < 0 ? undefined : lessons[at + 1];
}

/** Null if it cannot be fetched or read. @param {string} file */
export async function fetchDeck(file) {
  try {
    return parseScene((await fetchLesson(file)) ?? "").deck;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return null;
  }
}

/** @param {string} file */
export function openLesson(file) {
  const fetch = async () => {
    const text = await fetchLesson(file);
    if (!text) throw new Failed("The server cannot be reached.");
    return readOrReport("The lesson", async () => parseScene(text));
  };
  return awaitScene({ title: "the lesson" }, fetch, (scene) => {
    if (!scene) return;
    closeDialog();
    // These would stand between the lesson and the controls that it is about.
    setUi({ isDataOpen: false, isGalleryOpen: false });
    if (scene.deck) rememberLesson(file, scene.deck);
    openScene(scene.deck ? sceneAt(scene.deck, stepToGoOnAt(scene.deck)) : scene, "loaded");
  });
}

/** In a lesson that was left part of the way through, the step after the answered ones.
 * @param {Deck} deck */
function stepToGoOnAt(deck) {
  const [firstLeft = 0] = stepsLeft(deck);
  return stepProgress(deck).slice(0, firstLeft).findLastIndex(Boolean) + 1;
}
