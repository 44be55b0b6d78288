// The words of a deck's scene, beside the plot.

import { h } from "../lib/dom.js";
import { BLANK } from "../scene/format.js";
import { showNotice, store, ui } from "../state/state.js";
import { current } from "../storage/autosave.js";
import { openWork } from "../storage/opening.js";
import { prose } from "../widgets/prose.js";
import { button, iconButton } from "../widgets/widgets.js";
import { goToScene } from "./moving.js";
import { questionView } from "./question.js";

/** @import {Scene} from "../scene/format.js" */

/** The scene is loaded as new work, so that the deck keeps its entry in Recent. */
function closeLesson() {
  const work = current;
  store.load({ ...store.scene, slide: null, deck: null, layout: BLANK.layout });
  if (work.state !== "edited") return;
  showNotice("The lesson is kept under Recent.", {
    label: "Open it again",
    run: () => openWork(work),
  });
}

/** @param {Scene} scene */
export function lessonCard(scene) {
  const { slide, deck } = scene;
  if (!slide || !deck) return null;
  const { title, at, scenes } = deck;
  return [
    h(
      "div.row",
      null,
      h("span.soft", null, `${at + 1} of ${scenes.length}`),
      !ui.embedded && iconButton("close", "Close the lesson", closeLesson, { class: "icon end" }),
    ),
    h("h2", null, slide.name || title),
    slide.text.map((paragraph) => h("p", null, prose(paragraph))),
    slide.task && h("p", null, h("strong", null, "Try it. "), prose(slide.task)),
    questionView(scene),
    h(
      "div.row",
      null,
      button("Back", () => goToScene(at - 1), { disabled: !at }),
      button("Next", () => goToScene(at + 1), { disabled: at === scenes.length - 1 }),
    ),
  ];
}
