// A scene of a deck, beside the plot: its words, its question and the controls that it names, with
// the way to the other steps.

import { showLessons } from "../dialogs/lessons.js";
import { editDeck } from "../lessons/editor/editing.js";
import { formOf } from "../lessons/marker/measures.js";
import { deckProgress, stepProgress, stepsLeft } from "../lessons/marker/progress.js";
import { lessonAfter, openLesson } from "../lessons/player/course.js";
import { answersMenu, handInView, wayBackToAnswers } from "../lessons/player/hand-in-view.js";
import {
  closeDeck,
  focusIfArrived,
  furthestStep,
  goToScene,
  showEnding,
} from "../lessons/player/navigation.js";
import { questionView } from "../lessons/player/question-view.js";
import { byId, h } from "../lib/dom.js";
import { setUi, ui } from "../state/state.js";
import { isGuided, offers } from "../state/visible-controls.js";
import { dropdown, menuItem } from "../widgets/dropdown.js";
import { paragraphsView, prose } from "../widgets/prose.js";
import { button, icon, iconButton } from "../widgets/widgets.js";
import { codePanel, isCodeOnCard } from "./code.js";
import { namedPanels, repeatsTrial, room } from "./named-controls.js";
import { workingPanel } from "./working.js";

/** @import {Deck} from "../scene/deck.js" */
/** @import {Scene} from "../scene/format.js" */
/** @import {Slide} from "../scene/slide.js" */

/** @type {Record<string, string>} */
const PROGRESS = { right: "answered", shown: "answer shown", tried: "tried", read: "read" };

/** @param {Scene} scene */
export function lessonCard(scene) {
  const { slide, deck } = scene;
  if (!slide || !deck) return null;
  // The presenter's bar has the name and the way on, and an embed's link may leave out the words.
  if (ui.isPresenting || !offers("lesson")) {
    const parts = offers("lesson") ? step(scene, slide) : [editor(scene), tryIt(scene, "")];
    return parts.flat(2).some(Boolean) && h("div.card-body", { key: deck.at }, parts);
  }
  const isSingle = deck.scenes.length === 1;
  const name = slide.name || (isSingle ? deck.title : `Step ${deck.at + 1}`);
  return [
    h(
      "div.card-head",
      null,
      h("p.soft", null, h("bdi", null, name === deck.title ? "Lesson" : deck.title)),
      dropdown("Lesson menu", icon("more"), () => lessonMenu(slide, deck), { class: "icon" }),
      !ui.embedded && iconButton("close", "Leave the lesson, and keep this scene", leave),
    ),
    h(
      "div.card-body",
      {
        key: `${deck.title} ${ui.isAtEnding || deck.at}`,
        role: "group",
        "aria-label": "Step",
        tabindex: 0,
      },
      ui.isAtEnding
        ? ending(deck)
        : [
            heading(name, !isSingle && `Step ${deck.at + 1} of ${deck.scenes.length}: `),
            step(scene, slide),
            wayBackToAnswers(deck),
            isSingle && deckProgress(deck).isDone && h("div.ruled", null, handInView(deck)),
          ],
      isGuided() && [room("fit"), room("remarks")],
      // Or they would go back under the plot, and move it.
      isGuided() &&
        (ui.isAtEnding || repeatsTrial(scene)) &&
        h("div", { hidden: true }, ui.isAtEnding && room("player"), room("boundary")),
    ),
    !isSingle && stepBar(deck),
  ];
}

function leave() {
  closeDeck();
  byId("surface").focus({ preventScroll: true });
}

/** @param {string} title @param {string | false} position is only read aloud */
const heading = (title, position) =>
  h("h2", { tabindex: -1, after: focusIfArrived }, h("span.unseen", null, position), title);

/** @param {Scene} scene @param {Slide} slide */
function step(scene, { text, task, question, controls }) {
  const [words, trial] = [paragraphsView(text), tryIt(scene, task)];
  // A goal's controls belong with its meter.
  if (question?.text && formOf(question) === "goal") return [words, questionView(scene, trial)];
  if (question?.text && question.code) return [words, questionView(scene, editor(scene)), trial];
  // With the whole page to use, a question is about what the task has brought about.
  const parts = controls ? [questionView(scene), trial] : [trial, questionView(scene)];
  return [words, parts, editor(scene)];
}

/** @param {Scene} scene */
const editor = (scene) =>
  isCodeOnCard(scene) && [
    codePanel(scene),
    scene.setAside && h("div.stack.loose.example-working", null, workingPanel(scene)),
  ];

/** @param {Scene} scene @param {string} task */
function tryIt(scene, task) {
  const panels = namedPanels(scene);
  return (
    (task || panels.length > 0) &&
    h(
      "div.try-it",
      null,
      task && h("p", null, h("strong", null, "Try it. "), prose(task)),
      panels.length > 0 && h("div.stack.loose", { id: "lesson-controls" }, panels),
    )
  );
}

/** @param {Slide} slide @param {Deck} deck */
const lessonMenu = ({ controls }, deck) => [
  controls &&
    !ui.embedded &&
    menuItem(
      ui.hasAllControls ? "Show only this step's controls" : "Show all controls",
      () => setUi({ hasAllControls: !ui.hasAllControls, isGalleryOpen: false }),
      { icon: "sliders" },
    ),
  menuItem("Reset this step", () => goToScene(deck.at), { icon: "undo" }),
  answersMenu(deck),
  !ui.embedded && [
    h("hr"),
    menuItem("All lessons", showLessons, { icon: "book" }),
    menuItem("Edit this deck", editDeck, { icon: "pencil" }),
  ],
];

/** @param {Deck} deck */
function stepBar(deck) {
  const { at, scenes } = deck;
  const isLast = at === scenes.length - 1;
  const hasEnding = deckProgress(deck).questions > 0 || (!ui.embedded && lessonAfter(deck));
  const back = () => (ui.isAtEnding ? showEnding(false) : goToScene(at - 1));
  const next = () => (isLast ? showEnding(true) : goToScene(at + 1));
  const progress = stepProgress(deck);
  // It is the way on once the question is done with, and until then the question's button is.
  const isReady = !stepsLeft(deck).includes(at);
  return h(
    "div.card-foot",
    null,
    button([icon("left"), h("span", null, "Back")], back, {
      class: "back",
      "aria-label": "Back",
      "data-once": true,
      disabled: !at && !ui.isAtEnding,
    }),
    h(
      "div.dots",
      { role: "group", "aria-label": "Steps", after: centreCurrentDot },
      progress.map((state, index) =>
        dot(deck, index, state ?? (index < furthestStep() ? "read" : "open")),
      ),
    ),
    button(isLast && hasEnding ? "Finish" : ["Next", icon("right")], next, {
      class: isReady ? "next primary" : "next",
      "data-once": true,
      disabled: ui.isAtEnding || (isLast && !hasEnding),
    }),
  );
}

/** @param {Deck} deck @param {number} index @param {string} state */
function dot({ at, scenes }, index, state) {
  const isHere = index === at && !ui.isAtEnding;
  const title = [`Step ${index + 1}`, scenes[index].slide?.name].filter(Boolean).join(": ");
  const go = () => (index === at ? showEnding(false) : goToScene(index));
  return button(
    h("i", null, ["right", "shown", "read"].includes(state) ? icon("tick") : index + 1),
    go,
    {
      class: "dot",
      "data-state": state,
      title,
      "aria-label": [title, PROGRESS[state]].filter(Boolean).join(", "),
      "aria-current": isHere ? "step" : null,
    },
  );
}

/** Those of a long deck scroll. @param {HTMLElement} dots */
function centreCurrentDot(dots) {
  const current = /** @type {HTMLElement | null} */ (dots.querySelector("[aria-current]"));
  if (!current || dots.dataset.centred === current.title) return;
  dots.dataset.centred = current.title;
  dots.scrollLeft = current.offsetLeft - (dots.clientWidth - current.offsetWidth) / 2;
}

/** @param {Deck} deck */
function ending(deck) {
  const left = stepsLeft(deck);
  const next = !ui.embedded && lessonAfter(deck);
  return [
    h(
      "div.row.ending-title",
      null,
      h("span.ending-mark", { "data-done": !left.length }, icon(left.length ? "book" : "tick")),
      heading(left.length ? "The end of the lesson" : "Lesson done", false),
    ),
    left.length > 0 &&
      h(
        "div.row.wrap",
        null,
        "Still to answer:",
        left.map((at) => button(`Step ${at + 1}`, () => goToScene(at), { class: "link" })),
      ),
    !ui.embedded &&
      h(
        "div.row.wrap.way-on",
        null,
        next &&
          button(
            [h("span", null, `Next lesson: ${next.title}`), icon("right")],
            () => openLesson(next.file),
            { class: "primary", "data-once": true },
          ),
        button("All lessons", showLessons),
      ),
    h("div.ruled", null, handInView(deck)),
  ];
}
