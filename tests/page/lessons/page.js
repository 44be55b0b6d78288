// The page's own code, for the lessons' tests. It reads a job as a line of JSON, writes each request
// that the page would make and reads its answer, and then writes the result.

import { createInterface } from "node:readline";
import * as requests from "../../../static/js/client/requests.js";
import { refusedFor, setTransport } from "../../../static/js/client/transport.js";
import { faultsOf, judge, rightAnswers } from "../../../static/js/lessons/marker/marking.js";
import { formOf, measureOf } from "../../../static/js/lessons/marker/measures.js";
import { withOptions } from "../../../static/js/scene/classifiers.js";
import { likeOf } from "../../../static/js/scene/code.js";
import { sceneAt } from "../../../static/js/scene/deck.js";
import { readScene } from "../../../static/js/scene/read.js";
import "../support.js";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const read = async () => JSON.parse((await lines.next()).value ?? "null");
const write = (message) => console.log(JSON.stringify(message));

const { signal } = new AbortController();

async function send(request) {
  write({ request });
  const answer = await read();
  if (answer?.missing) throw refusedFor(answer);
  return answer;
}

setTransport((request) => send(request()));

/** As it is on screen when the step opens. */
const opened = (stored, slide) =>
  sceneAt({ title: "", scenes: [{ ...readScene(stored), slide }], at: 0, isEditing: false });

const REQUESTS = {
  regions: (scene, classifier) => requests.mapRequest(scene, classifier, scene.view),
  explain: (scene, classifier, { neighbour }) =>
    requests.explainRequest(scene, classifier, neighbour),
  evaluate: (scene, classifier, { parts }) => requests.evaluateRequest(scene, classifier, parts),
  model: (scene, classifier) => requests.classifierRequest("model", scene, classifier),
  predict: (scene, classifier, fields) =>
    requests.classifierRequest("predict", scene, classifier, fields),
  planes: (scene, classifier, fields) =>
    requests.classifierRequest("planes", scene, classifier, fields),
  history: requests.historyRequest,
  validate: (scene, classifier, { part, ...fields }) =>
    requests.validationRequest(scene, classifier, part, fields),
  refits: (scene, classifier) => requests.refitsRequest(scene, classifier, scene.view),
  trial: (scene, classifier, { rule }) => requests.trialRequest(scene, classifier, rule),
  disagreement: (scene) => requests.disagreementRequest(scene, scene.view),
};

const JOBS = {
  read: ({ stored }) => readScene(stored).deck.scenes,

  ask({ stored, kind, plot, options, fields }) {
    const scene = readScene(stored);
    return send(REQUESTS[kind](scene, withOptions(scene.classifiers[plot], options), fields));
  },

  async measure({ stored, question, options }) {
    const scene = readScene(stored);
    const classifiers = scene.classifiers.with(0, withOptions(scene.classifiers[0], options));
    return (await rightAnswers({ ...scene, classifiers }, { ...question, given: {} }, signal))
      .values;
  },

  like: ({ stored, question }) => likeOf(readScene(stored), question?.code),

  judge: ({ stored, slide, answer }) =>
    judge(answer, slide.question, opened(stored, slide), signal),

  describe: async ({ stored, slide, slide: { question } }) => ({
    form: formOf(question),
    shownBy: measureOf(question)?.shownBy ?? [],
    faults: await faultsOf(opened(stored, slide), question, signal),
  }),
};

for (let job = await read(); job; job = await read()) {
  try {
    write({ result: (await JOBS[job.name](job)) ?? null });
  } catch (error) {
    write({ error: error.stack });
  }
}
