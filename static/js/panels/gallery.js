// The choice of classifier, from small maps of the present points.

import { canFit } from "../engine/requests.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { miniature } from "../plot/miniature.js";
import { choiceOf, families, withChoice } from "../scene/gallery.js";
import { training } from "../scene/training.js";
import { answers, changeClassifier, setUi, ui } from "../state/state.js";
import { answerElement } from "../widgets/stale.js";
import { hint } from "../widgets/widgets.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Choice} from "../scene/gallery.js" */

export function closeGallery() {
  /** @type {HTMLElement | null} */ (document.querySelector(".classifier-button"))?.focus();
  setUi({ isGalleryOpen: false });
}

/** @param {Scene} scene */
export function gallery(scene) {
  const shown = training(answers.gallery.scene ?? scene).indices.length;
  return [
    h(
      "div.gallery",
      null,
      families().map(([family, choices]) =>
        h(
          "section",
          { "aria-label": family, style: `--tiles: ${choices.length}` },
          h("h3", null, family),
          h(
            "div.tiles",
            null,
            choices.map((choice) => tile(scene, choice)),
          ),
        ),
      ),
    ),
    shown < training(scene).indices.length &&
      hint(`These maps are fitted on a sample of ${counted(shown, "point")}.`),
  ];
}

/** @param {Scene} scene @param {Choice} choice */
function tile(scene, choice) {
  const classifier = scene.classifiers[ui.plot];
  const channel = answers.gallery.mapOf(choice);
  const { answer, refusal } = channel;
  const onclick = () => {
    changeClassifier((old) => withChoice(old, choice));
    closeGallery();
  };
  const lacksTruth = choice.kind.from_truth && !canFit(scene, withChoice(classifier, choice));
  const problem = (refusal && "No map") || (lacksTruth && "Needs the distributions");
  return h(
    "button.tile",
    {
      onclick,
      "aria-label": choice.title,
      "aria-pressed": choice.title === choiceOf(classifier).title,
      title: refusal?.message ?? choice.description,
    },
    answerElement(
      "span.map",
      [channel],
      problem
        ? h("small", null, problem)
        : miniature(answer?.asked.scene ?? answers.gallery.scene, answer?.data),
    ),
    h("span", null, choice.title),
  );
}
