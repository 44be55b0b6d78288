// What stands in for something that is hidden.

import { h } from "../lib/dom.js";
import { hideableIn } from "../scene/format.js";
import { isUnrevealed } from "../scene/slide.js";
import { setHidden, store } from "../state/state.js";
import { button, icon } from "./widgets.js";

/** @import {Hideable, Scene} from "../scene/format.js" */

const SENTENCES = {
  verdict: "The verdict is hidden.",
  regions: "This would give the regions away.",
  errors: "The errors are hidden.",
};

/** @param {Hideable} thing @param {string} words */
const revealButton = (thing, words) =>
  button(words, () => setHidden([thing], false), {
    class: "link",
    key: thing,
    "aria-label": `Reveal the ${thing}`,
    // The next button takes its place, and a double click must not reveal that one too.
    "data-once": true,
  });

/** In a panel. Nothing stands in for the answer to a question. @param {Hideable} thing */
export const placeholder = (thing) =>
  !isUnrevealed(store.scene) &&
  h(
    "p.placeholder",
    { key: "hidden" },
    icon("hidden"),
    h("span", null, SENTENCES[thing]),
    revealButton(thing, "Reveal"),
  );

/** Under the plot, for all that is hidden. @param {Scene} scene */
export function revealButtons(scene) {
  const hidden = hideableIn(scene).filter((thing) => scene.hide[thing]);
  return (
    hidden.length > 0 &&
    !isUnrevealed(scene) &&
    h(
      "span.reveal",
      null,
      icon("hidden"),
      "Reveal",
      hidden.map((thing) => revealButton(thing, thing)),
    )
  );
}
