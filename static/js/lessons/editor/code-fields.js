// The part of the question form for a code question. Its starter and solution are in the editor.

import { h } from "../../lib/dom.js";
import { describeClassifier } from "../../scene/classifiers.js";
import { hasCode, referenceOf, WITH_PRIORS } from "../../scene/code.js";
import { withQuestion } from "../../scene/slide.js";
import { store } from "../../state/state.js";
import { checkbox, hint, select } from "../../widgets/widgets.js";

/** @import {CodeTask} from "../../scene/slide.js" */

/** @type {[string, string][]} */
const LABELS = [
  ["", "Any"],
  ["0,1", "Only 0 and 1"],
  ["-1,1", "Only −1 and +1"],
];

/** @param {import("../../scene/format.js").Scene} scene @param {CodeTask} task */
export function codeFields(scene, task) {
  const reference = referenceOf(scene);
  if (!reference || !hasCode(scene)) {
    return h(
      "p.warning",
      null,
      "The scene needs a plot of Your code, and one to check it against.",
    );
  }
  /** @param {keyof CodeTask} name @param {unknown} value false takes it out */
  const set = (name, value) => {
    const { [name]: _, ...rest } = task;
    const code = /** @type {CodeTask} */ (value ? { ...rest, [name]: value } : rest);
    store.commit(withQuestion(store.scene, () => ({ code })));
  };
  const labels = task.labels?.join() ?? "";
  /** @type {[string, string][]} */
  const choices = LABELS.some(([one]) => one === labels) ? LABELS : [...LABELS, [labels, labels]];
  return [
    hint(
      `Code is right if it agrees with ${describeClassifier(reference, 0)}. `,
      "Write its starter in the editor, and a solution if you like.",
    ),
    select("Labels", labels, choices, (to) =>
      set("labels", to !== "" && to.split(",").map(Number)),
    ),
    reference.type === "knn" &&
      checkbox("Tied votes may go either way", Boolean(task.ties), (isOn) =>
        set("ties", isOn && "any"),
      ),
    WITH_PRIORS.includes(reference.type) &&
      checkbox("The priors are equal", Boolean(task.priors), (isOn) =>
        set("priors", isOn && "equal"),
      ),
  ];
}
