// "Your code" in a scene: its plot, the reference beside it, and the example that a check opens.

import { isConstant } from "../lib/values.js";
import { catalogue } from "./catalogue.js";
import {
  isAutomatic,
  optionsOf,
  REDUCE,
  STANDARDIZE,
  usableOptions,
  withOptions,
} from "./classifiers.js";
import { withoutDeck } from "./deck.js";
import { BLANK } from "./format.js";

/** @import {Classifier, Scene} from "./format.js" */

/** The type of the classifier that a user writes. Its text is the option `source`. */
export const CODE = "code";
const PREPARING = [STANDARDIZE, REDUCE];

export const STARTER = `import numpy as np


class Mine:
    def fit(self, X, y):
        # X has a row for each point, and y its class.
        self.X, self.y = X, y

    def predict(self, queries):
        # From each query to each point
        gaps = queries[:, None] - self.X
        distances = np.linalg.norm(gaps, axis=2)
        # The nearest decides. Can you let three vote?
        return self.y[distances.argmin(axis=1)]
`;

/** @param {Classifier} classifier */
export const isCode = ({ type }) => type === CODE;

/** @param {Scene} scene */
export const hasCode = (scene) => scene.classifiers.some(isCode);

/** The plot whose code is in the editor, or −1. @param {Scene} scene @param {number} chosen */
const codePlot = ({ classifiers }, chosen = 0) =>
  isCode(classifiers[chosen] ?? classifiers[0]) ? chosen : classifiers.findIndex(isCode);

/** @param {Classifier | undefined} classifier @returns {string} */
export const codeText = (classifier) => classifier?.options[CODE]?.source ?? "";

/** @param {Scene} scene @param {number} [chosen] */
export const sourceIn = (scene, chosen) => codeText(scene.classifiers[codePlot(scene, chosen)]);

/** @param {Scene} scene which has code @param {string} source @param {number} [chosen] @returns {Scene} */
export function withSource(scene, source, chosen) {
  const [{ classifiers }, plot] = [scene, codePlot(scene, chosen)];
  const written = withOptions(classifiers[plot], { source });
  return { ...scene, classifiers: classifiers.with(plot, written) };
}

/** The classifiers that code can be checked against. */
export const references = () => catalogue.classifiers.filter((spec) => spec.as_reference);

/** How code is checked against this type, if it can be. @param {string} type */
const termsOf = (type) => references().find((spec) => spec.type === type)?.as_reference;

/** Whether a check against this type may be told that. @param {string} type @param {"priors" | "ties"} key */
export const checkTakes = (type, key) => Boolean(termsOf(type)?.takes.includes(key));

/** What the code is checked against: the first plot that can be. @param {Scene} scene */
export const referenceOf = ({ classifiers }) => classifiers.find(({ type }) => termsOf(type));

/** The classifier itself or, for work that must not wait for code, what stands in for that.
 * @param {Scene} scene @param {Classifier} classifier */
export const builtInFor = (scene, classifier) =>
  isCode(classifier) ? (referenceOf(scene) ?? BLANK.classifiers[0]) : classifier;

/** What `check` takes as `like`, if the scene has a reference. An option that was never set is a
 * convention that is left open. @param {Scene} scene @param {import("./slide.js").CodeTask} [task] */
export function likeOf(scene, task) {
  const [reference, { priors }] = [referenceOf(scene), scene];
  if (!reference) return null;
  const { type, options } = reference;
  const own = optionsOf(scene.classifiers.find(isCode) ?? reference);
  // What is done to the rows before the code gets them is no part of it.
  const given = PREPARING.filter((name) => own[name]);
  const set = Object.entries(usableOptions(reference, 0)).filter(
    ([name, value]) => name in (options[type] ?? {}) && value !== null && !given.includes(name),
  );
  const areEqual = task?.priors || (priors && isConstant(priors));
  return {
    type,
    ...Object.fromEntries(set),
    ...(task?.labels && { labels: task.labels }),
    ...(task?.ties && checkTakes(type, "ties") && { ties: task.ties }),
    ...(areEqual && checkTakes(type, "priors") && { priors: "equal" }),
  };
}

/** A student's code has one k or one width, so the reference's must not follow the points.
 * @param {Classifier} classifier @param {string} type */
function asReference(classifier, type) {
  const reference = { ...classifier, type };
  const values = optionsOf(reference);
  const fixed = Object.entries(termsOf(type)?.fixed ?? {}).filter(([name]) =>
    isAutomatic(values[name]),
  );
  return fixed.length ? withOptions(reference, Object.fromEntries(fixed)) : reference;
}

/** The code gets its rows as the reference does, so that right code draws the same regions.
 * @param {Scene} scene @returns {Scene} */
export function withRowsAlike(scene) {
  const reference = referenceOf(scene);
  if (!reference || !hasCode(scene)) return scene;
  const used = usableOptions(reference, 0);
  const alike = (/** @type {Classifier} */ one) => {
    const differing = PREPARING.filter((name) => optionsOf(one)[name] !== (used[name] ?? null));
    return withOptions(
      one,
      Object.fromEntries(differing.map((name) => [name, used[name] ?? null])),
    );
  };
  return {
    ...scene,
    classifiers: scene.classifiers.map((one) => (isCode(one) ? alike(one) : one)),
  };
}

/** With this type beside the code, and hatching where they differ.
 * @param {Scene} scene which has code @param {string} type @returns {Scene} */
export function withReference(scene, type) {
  const { classifiers, show } = scene;
  const old = referenceOf(scene) ?? classifiers.find((one) => !isCode(one));
  const { [CODE]: _, ...options } = (old ?? classifiers[0]).options;
  const plot = old ? classifiers.indexOf(old) : 1;
  return withRowsAlike({
    ...scene,
    classifiers: classifiers.toSpliced(plot, 1, asReference({ type, options }, type)),
    show: { ...show, disagreement: true },
  });
}

/** The plot shows the code that it or another last had, or else the starter. A plot that was alone
 * gets a reference. @param {Scene} scene @param {number} plot @returns {Scene} */
export function withYourCode(scene, plot) {
  const [{ classifiers }, old] = [scene, scene.classifiers[plot]];
  if (isCode(old)) return scene;
  const source = [old, ...classifiers].map(codeText).find(Boolean) ?? STARTER;
  const own = withOptions({ ...old, type: CODE }, { source });
  const set = { ...scene, classifiers: classifiers.with(plot, own) };
  if (classifiers.length > 1) return set;
  return withReference(set, termsOf(old.type) ? old.type : references()[0].type);
}

/** The example of a check, beside the code. The user's own scene is set aside in it, so that
 * neither a reload nor undo can lose that. The code moves out of it, and leaves its plot empty.
 * @param {Scene} scene @param {Scene} example with the reference alone @param {number} [chosen]
 * @returns {Scene} */
export function withExample(scene, example, chosen) {
  const { slide, deck, present } = scene;
  const own = { type: CODE, options: { [CODE]: { source: sourceIn(scene, chosen) } } };
  return {
    ...{ ...example, slide, deck, present, title: "Small example" },
    classifiers: [own, builtInFor(example, own)],
    show: { ...example.show, disagreement: true },
    setAside: scene.setAside ?? withoutDeck(withSource(scene, "", chosen)),
  };
}

/** That whose code an example has taken. @param {Scene} setAside */
export const emptyPlot = ({ classifiers }) =>
  Math.max(
    classifiers.findIndex((one) => isCode(one) && !codeText(one)),
    0,
  );

/** Back at the user's own scene, with the code as it is now. @param {Scene} scene @returns {Scene} */
export function withoutExample(scene) {
  const { setAside, slide, deck } = scene;
  if (!setAside) return scene;
  const own = { ...setAside, slide, deck };
  return hasCode(own) && hasCode(scene) ? withSource(own, sourceIn(scene), emptyPlot(own)) : own;
}
