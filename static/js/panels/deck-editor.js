// The editor of a deck. It stands beside the plot, since setting up each scene is most of the work.

import { setSlide, setTitle } from "../lessons/editor/editing.js";
import { previewDeck } from "../lessons/editor/preview.js";
import { questionForm } from "../lessons/editor/question-form.js";
import { closeDeck } from "../lessons/player/navigation.js";
import { h } from "../lib/dom.js";
import { linesOf } from "../lib/markup.js";
import { limits } from "../scene/catalogue.js";
import { hasCode } from "../scene/code.js";
import { deckOf, keepsPlayer } from "../scene/deck.js";
import { PRESENTABLE } from "../scene/format.js";
import { LONGEST_PARAGRAPH, MOST_PARAGRAPHS } from "../scene/slide.js";
import { stepOf } from "../scene/steps.js";
import { store } from "../state/state.js";
import { editorSection } from "../widgets/collapsible.js";
import { proseField } from "../widgets/prose-field.js";
import { lengthLimit } from "../widgets/typing.js";
import { button, checkbox, hint, icon, iconButton, textField } from "../widgets/widgets.js";
import { controlsChoice, hiddenChoice } from "./deck-controls.js";
import { deckStrip, sceneButtons } from "./deck-strip.js";
import { presentedPanels } from "./presenting.js";

/** @import {Scene} from "../scene/format.js" */

const SYNTAX =
  "$x^2$, **bold**, *italics*, `code`, lines between ``` and ```, - list, [link](https://…)";

const verbatimHint = () =>
  hint(
    "This scene is from before decks had formatting, so only $x^2$ is read. ",
    button("Turn formatting on", () => setSlide({ verbatim: false }), { class: "link inline" }),
  );

/** Lines past the limit join the last paragraph. @param {string} text */
function paragraphs(text) {
  const lines = linesOf(text, store.scene.slide?.verbatim);
  const rest = lines.splice(MOST_PARAGRAPHS - 1).join("\n");
  const all = rest ? [...lines, rest] : lines;
  if (all.every((paragraph) => paragraph.length <= LONGEST_PARAGRAPH)) return all;
  throw new Error(`a paragraph can have at most ${LONGEST_PARAGRAPH} characters.`);
}

/** @param {string} label @param {string} value @param {(name: string) => void} use */
const nameField = (label, value, use, props = {}) =>
  textField(label, value, (typed) => use(typed.trim().toWellFormed()), {
    ...lengthLimit(limits.nameLength),
    ...props,
  });

/** @param {Scene} scene */
export function deckEditor(scene) {
  // Not the scene of a drag, whose every frame would be drawn again in its thumbnail.
  const [deck, { slide }] = [deckOf(store.settled), scene];
  if (!deck?.isEditing || !slide) return null;
  const kept = slide.controls?.length;
  const panels = Object.entries(PRESENTABLE).flatMap(([part, title]) =>
    scene.present.includes(part) ? title : [],
  );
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
      placeholder: "A paragraph to a line",
    }),
    slide.verbatim ? verbatimHint() : hint(SYNTAX),
    proseField("One thing to try", slide.task, (task) => setSlide({ task }), { rows: 1 }),
    questionForm(scene),
    hasCode(scene) &&
      deck.scenes.slice(0, deck.at).some(hasCode) &&
      checkbox(
        "Go on with the student's code from before",
        slide.carriesCode ?? false,
        (carriesCode) => setSlide({ carriesCode }),
      ),
    hiddenChoice(scene),
    keepsPlayer(scene) &&
      scene.classifiers.some((one) => stepOf(one) !== null) &&
      hint("While you present, the clicker steps the training from where you leave its player."),
    editorSection(
      "controls",
      `Controls: ${kept === undefined ? "all" : kept ? `${kept} kept` : "none"}`,
      () => controlsChoice(scene),
    ),
    editorSection("presented", `Panels while presenting: ${panels.join(", ") || "none"}`, () =>
      presentedPanels(scene),
    ),
  ];
}
