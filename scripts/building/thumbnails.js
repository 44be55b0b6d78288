// Reads the catalogue, and writes each lesson's scene for a thumbnail with the request for its
// regions. The page's own modules make both.

import { readFileSync } from "node:fs";
import { boundaryRequest, classifierRequest } from "../../static/js/client/requests.js";
import { formOf } from "../../static/js/lessons/marker/measures.js";
import { same } from "../../static/js/lib/values.js";
import { catalogue, setCatalogue } from "../../static/js/scene/catalogue.js";
import { specOf, withOptions } from "../../static/js/scene/classifiers.js";
import { isCode } from "../../static/js/scene/code.js";
import { planeOf } from "../../static/js/scene/plane.js";
import { parseScene } from "../../static/js/scene/read.js";
import { stepOf, withStep } from "../../static/js/scene/steps.js";

const fitOf = (scene, classifier) => classifierRequest("model", scene, classifier);

/** The fits whose regions a step keeps back, before its answer and with it. */
function secretsOf(scene) {
  const { classifier, ...given } = scene.slide?.question?.given ?? {};
  const answered = { ...scene, ...given };
  return scene.classifiers.flatMap((one) => [
    fitOf(scene, one),
    fitOf(answered, classifier ?? one),
  ]);
}

/** A picture with no axes gives no measurement away. */
const asksOfRegions = ({ hide, slide }) =>
  hide.regions && !(slide?.question && ["number", "share"].includes(formOf(slide.question)));

/** With equal units the view is widened, so that circles stay round. */
function squared(scene) {
  if (!scene.equalUnits || scene.axes.length !== 2) return scene;
  const reach = Math.max(...scene.view.map(([low, high]) => high - low)) / 2;
  const middles = scene.view.map(([low, high]) => (low + high) / 2);
  return { ...scene, view: middles.map((middle) => [middle - reach, middle + reach]) };
}

/** @param {boolean} isVaried whether to take the settings that it can be compared under instead */
function classifiersOf({ classifiers }, isVaried) {
  const trained = classifiers
    .filter((one) => !isCode(one))
    .map((one) => (stepOf(one) === 0 ? withStep(one, null) : one));
  if (!isVaried) return trained;
  const [settings = []] = Object.values(specOf(trained[0]).comparisons);
  return settings.map((options) => withOptions(trained[0], options)).reverse();
}

/** The last regions that no step asks about, since a lesson ends on its best example. With none,
 * the first step's points alone. */
function thumbnailOf(scenes) {
  const secrets = scenes.filter(asksOfRegions).flatMap(secretsOf);
  const questions = scenes.map(({ slide }) => slide?.question);
  // A picture does not show the settings that reach a goal.
  const answers = questions.map((one) => one && !one.goal && one.given.classifier);
  const isKeptBack = (scene, classifier) =>
    secrets.some((secret) => same(secret, fitOf(scene, classifier))) ||
    answers.some((answer) => answer && same(fitOf(scene, answer), fitOf(scene, classifier)));
  // Every later boundary is likely to have the shape that is asked for.
  const shaped = questions.findIndex((one) => one?.measure === "shape");
  const early = shaped < 0 ? scenes : scenes.slice(0, shaped);
  const flat = early.filter(({ axes, labels }) => axes.length < 3 && new Set(labels).size !== 1);
  const lastAllowed = (isVaried) =>
    flat
      .flatMap((scene) => classifiersOf(scene, isVaried).map((one) => [squared(scene), one]))
      .findLast((pair) => !isKeptBack(...pair));
  const [scene, classifier] = lastAllowed(false) ?? lastAllowed(true) ?? [];
  if (!scene) return { scene: squared(scenes[0]), request: null };
  const fields = scene.axes.length === 2 ? { borders: true } : { profiles: true };
  return { scene, request: boundaryRequest(scene, classifier, scene.view, fields) };
}

setCatalogue(JSON.parse(readFileSync(0, "utf8")));
const entries = catalogue.lessons.map(({ file }) => {
  const path = new URL(`../../static/lessons/${encodeURIComponent(file)}`, import.meta.url);
  const first = parseScene(readFileSync(path, "utf8"));
  const { scene, request } = thumbnailOf(first.deck?.scenes ?? [first]);
  const places = scene.points.map((row) => planeOf(scene).placeOf(row));
  return [file, { scene: { ...scene, places, deck: null }, request }];
});
console.log(JSON.stringify(Object.fromEntries(entries)));
