// The choice of classifier, from small maps of the present points.

import { canFit } from "../client/requests.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { sum } from "../lib/values.js";
import { miniature } from "../plot/miniature.js";
import { whyNoEngine } from "../pyodide/your-code.js";
import { placeOfCut } from "../scene/axes.js";
import { specOf } from "../scene/classifiers.js";
import { CODE, isCode, STARTER, sourceIn, withYourCode } from "../scene/code.js";
import { choiceOf, families, withChoice } from "../scene/gallery.js";
import { dimensionsOf, planeOf } from "../scene/plane.js";
import { runShownCode } from "../state/code.js";
import { answers, changeClassifier, setUi, store, ui } from "../state/state.js";
import { hasPanel } from "../state/visible-controls.js";
import { answerElement } from "../widgets/answer.js";
import { scrollTo } from "../widgets/scrolling.js";
import { hint, icon } from "../widgets/widgets.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Choice} from "../scene/gallery.js" */

const COLUMNS = 4;

export function openGallery() {
  setUi({ isGalleryOpen: true });
  scrollTo(hasPanel("classifier") ? "classifier" : "lesson-controls");
}

export function closeGallery() {
  /** @type {HTMLElement | null} */ (document.querySelector(".classifier-button"))?.focus();
  setUi({ isGalleryOpen: false });
}

/** Small families share a row. A family of one has its row to itself, with its description. */
function familiesByRow() {
  const width = (/** @type {[string, Choice[]]} */ [, { length }]) =>
    length === 1 ? COLUMNS : length;
  /** @type {[string, Choice[]][][]} */
  const rows = [];
  for (const family of families()) {
    const row = rows.find((one) => sum([...one, family].map(width)) <= COLUMNS);
    if (row) row.push(family);
    else rows.push([family]);
  }
  return rows.flat();
}

/** @param {Scene} scene */
export function gallery(scene) {
  const sections = familiesByRow().map(([family, choices]) =>
    choices.length === 1
      ? tile(scene, choices[0], true)
      : h(
          "section",
          { style: `--columns: ${Math.min(choices.length, COLUMNS)}` },
          h("h3", null, family),
          h(
            "div.tiles",
            null,
            choices.map((choice) => tile(scene, choice)),
          ),
        ),
  );
  const notes = notesOn(scene).filter(Boolean).join(" ");
  return [notes && hint(notes), h("div.gallery", null, sections, codeTile(scene))];
}

/** Only the page's own starter runs unasked. */
function chooseCode() {
  store.commit(withYourCode(store.scene, ui.plot));
  closeGallery();
  if (sourceIn(store.scene, ui.plot) === STARTER && !whyNoEngine()) runShownCode();
}

/** It ends the last row. @param {Scene} scene */
function codeTile(scene) {
  const { title, description } = specOf({ type: CODE });
  return h(
    "button.tile",
    {
      onclick: chooseCode,
      title: description,
      "aria-label": title,
      "aria-pressed": isCode(scene.classifiers[ui.plot]),
    },
    h("span.map.named", null, icon("code"), title),
  );
}

/** Where the maps are not simply those of the plot. @param {Scene} scene */
function notesOn(scene) {
  const fitted = scene.held.filter((isHeld) => !isHeld).length;
  const shown = answers.gallery.scene?.points.length ?? fitted;
  const plane = planeOf(scene);
  return [
    !fitted && "Add some points to see what each classifier makes of them.",
    shown < fitted && `These maps are fitted on a sample of ${counted(shown, "point")}.`,
    dimensionsOf(scene) === 3 &&
      `Each map is a flat slice, at ${plane.titles[2]} = ${plane.wordsAt(placeOfCut(scene))[2]}.`,
  ];
}

/** @param {Scene} scene @param {Choice} choice */
function tile(scene, choice, isAlone = false) {
  const classifier = scene.classifiers[ui.plot];
  const channel = answers.gallery.mapOf(choice);
  const { answer, refusal } = channel;
  const onclick = () => {
    changeClassifier((old) => withChoice(old, choice));
    closeGallery();
  };
  const small = answers.gallery.scene;
  const isFit = small && canFit(small, withChoice(classifier, choice));
  const problem = (refusal && "No map") || (choice.spec.from_truth && !isFit && "Not known here");
  return h(
    isAlone ? "button.tile.alone" : "button.tile",
    {
      onclick,
      "aria-label": choice.title,
      "aria-pressed": choice.title === choiceOf(classifier).title,
      title: refusal?.message ?? (!isAlone && choice.description),
    },
    answerElement(
      "span.map",
      [channel],
      problem
        ? h("small", null, problem)
        : isFit && miniature(answer?.asked.scene ?? small, answer?.data),
    ),
    isAlone
      ? h("span", null, h("strong", null, choice.title), h("span.soft", null, choice.description))
      : h("span", null, choice.title),
  );
}
