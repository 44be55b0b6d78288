// The course: which of the server's lessons belong to which unit.

import { catalogue } from "../../scene/catalogue.js";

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

/** Whether it is one of the course's own lessons. @param {import("../../scene/deck.js").Deck | null} deck */
export const isOfCourse = (deck) =>
  deck?.id === null &&
  catalogue.lessons.some(({ file, title }) => title === deck.title && unitOf(file) !== OTHERS);

/** The one that follows a deck, if that is in the list. @param {import("../../scene/deck.js").Deck} deck */
export function lessonAfter({ title }) {
  const lessons = lessonsInOrder();
  const at = lessons.findIndex((lesson) => lesson.title === title);
  return at < 0 ? undefined : lessons[at + 1];
}
