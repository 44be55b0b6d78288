// For the lessons' tests: reads a line of JSON about a scene, and writes the request that the page
// makes.

import { createInterface } from "node:readline";
import * as requests from "../../static/js/engine/requests.js";
import { withOptions } from "../../static/js/scene/classifiers.js";
import { readScene } from "../../static/js/scene/read.js";
import "./support.js";

const REQUESTS = {
  regions: (scene, classifier) => requests.mapRequest(scene, classifier, scene.view),
  explain: (scene, classifier, { neighbour }) =>
    requests.explainRequest(scene, classifier, neighbour),
  evaluate: (scene, classifier, { parts }) => requests.evaluateRequest(scene, classifier, parts),
  model: (scene, classifier) => requests.classifierRequest("model", scene, classifier),
  predict: (scene, classifier, fields) =>
    requests.classifierRequest("predict", scene, classifier, fields),
  history: requests.historyRequest,
  validate: (scene, classifier, { part, ...fields }) =>
    requests.validationRequest(scene, classifier, part, fields),
  refits: (scene, classifier) => requests.refitsRequest(scene, classifier, scene.view),
  trial: (scene, classifier, { rule }) => requests.trialRequest(scene, classifier, rule),
  disagreement: (scene) => requests.disagreementRequest(scene, scene.view),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { kind, stored, plot, options, fields } = JSON.parse(line);
  const scene = readScene(stored);
  const classifier = withOptions(scene.classifiers[plot], options);
  console.log(JSON.stringify(REQUESTS[kind](scene, classifier, fields)));
}
