// The editor of a deck. It stands beside the plot, since setting up each scene is most of the work.

import { previewDeck, setSlide, setTitle } from "../lessons/editing.js";
import { closeDeck } from "../lessons/moving.js";
import { questionForm } from "../lessons/question-form.js";
import { h } from "../lib/dom.js";
import { limits } from "../scene/catalogue.js";
import { deckOf, keepsPlayer } from "../scene/deck.js";
import { LONGEST_PARAGRAPH, MOST_PARAGRAPHS } from "../scene/slide.js";
import { stepOf } from "../scene/steps.js";
import { changed, store } from "../state/state.js";
import { proseField } from "../widgets/prose-field.js";
import { button, details, hint, icon, iconButton, textField } from "../widgets/widgets.js";
import { controlsChoice, hiddenChoice } from "./deck-controls.js";
import { deckStrip, sceneButtons } from "./deck-strip.js";

/** @import {Scene} from "../scene/format.js" */

/** The editor's own folds are no part of a scene. */
let areControlsOpen = false;

/** Lines past the limit join the last paragraph. @param {string} text */
function paragraphs(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  const rest = lines.splice(MOST_PARAGRAPHS - 1).join(" ");
  const all = rest ? [...lines, rest] : lines;
  if (all.every((paragraph) => paragraph.length <= LONGEST_PARAGRAPH)) return all;
  throw new Error(`a paragraph can have at most ${LONGEST_PARAGRAPH} characters.`);
}

/** @param {string} label @param {string} value @param {(name: string) => void} use */
const nameField = (label, value, use, props = {}) =>
  textField(label, value, (typed) => use(typed.trim().toWellFormed()), {
    maxlength: limits.nameLength,
    ...props,
  });

/** @param {boolean} isOpen */
function showControls(isOpen) {
  areControlsOpen = isOpen;
  changed();
}

/** @param {Scene} scene */
export function deckEditor(scene) {
  // Not the scene of a drag, whose every frame would be drawn again in its thumbnail.
  const [deck, { slide }] = [deckOf(store.settled), scene];
  if (!deck?.isEditing || !slide) return null;
  const kept = slide.controls?.length;
  return [
    h(
      "div.row",
      null,
      nameField("Title of the deck", deck.title, setTitle, { class: "deck-title" }),
      iconButton("close", "Close the deck", closeDeck),
    ),
    deckStrip(deck),
    h(
      "div.row.scene-buttons",
      null,
      sceneButtons(deck),
      button([icon("eye"), "Preview"], previewDeck, {
        class: "end",
        title: "As a student sees it",
        "data-once": true,
      }),
    ),
    nameField("Name of the scene", slide.name, (name) => setSlide({ name }), {
      class: "scene-name",
      placeholder: `Name of scene ${deck.at + 1}`,
    }),
    proseField("Text", slide.text.join("\n"), (text) => setSlide({ text: paragraphs(text) }), {
      rows: 3,
      placeholder: "A paragraph to a line. Formulas go between dollars: $x^2$",
    }),
    proseField("One thing to try", slide.task, (task) => setSlide({ task }), { rows: 1 }),
    questionForm(scene),
    hiddenChoice(scene),
    keepsPlayer(scene) &&
      scene.classifiers.some((one) => stepOf(one) !== null) &&
      hint("While you present, the clicker steps the training from where you leave its player."),
    details(
      "controls",
      `Controls: ${kept === undefined ? "all" : kept ? `${kept} kept` : "none"}`,
      areControlsOpen,
      showControls,
      areControlsOpen && controlsChoice(scene),
    ),
  ];
}
