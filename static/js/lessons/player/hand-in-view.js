// How a student has done, the way to their answers as a file and back, and starting again.

import { control, h } from "../../lib/dom.js";
import { isInOtherSite } from "../../lib/framed.js";
import { counted } from "../../lib/numbers.js";
import { catalogue, limits } from "../../scene/catalogue.js";
import { changed, store } from "../../state/state.js";
import { menuItem } from "../../widgets/dropdown.js";
import { lengthLimit } from "../../widgets/typing.js";
import { button, hint } from "../../widgets/widgets.js";
import { forgetCode } from "../marker/kept-code.js";
import {
  deckProgress,
  forgetAnswers,
  keysIn,
  lessonOutline,
  outlineOf,
  reopenQuestions,
  setStudentName,
  studentName,
  tally,
} from "../marker/progress.js";
import { isPreview } from "../marker/question-keys.js";
import { startAfresh } from "./attempts.js";
import { goOnInOwnTab, MAY_FORGET, OWN_TAB } from "./own-tab.js";
import { chooseAnswersFile, forgetBrowserId, isSaving, saveAnswers } from "./save-and-restore.js";

/** @import {Deck} from "../../scene/deck.js" */
/** @import {Outline} from "../marker/progress.js" */

const RESTORE = "Restore answers from a file";

/** The keys of the questions that the student is asked about starting again. @type {string | null} */
let confirming = null;

store.subscribe((change) => {
  if (change === "load") confirming = null;
});

/** @param {string | null} keys */
function askToConfirm(keys) {
  confirming = keys;
  changed();
}

const restoreButton = () => button(RESTORE, chooseAnswersFile, { class: "link" });
const ownTabButton = () => button(OWN_TAB, goOnInOwnTab, { class: "link", "data-once": true });

/** @param {Deck | null} deck null for the whole course @param {Outline[]} outlines
 * @param {string} score */
function view(deck, outlines, score) {
  const nameField = h("input", {
    ...{ type: "text", "aria-label": "Your name", placeholder: "Your name (optional)" },
    ...{ autocomplete: "name", ...lengthLimit(limits.nameLength), value: studentName() },
    // At every key, since a tap on a button does not leave a field on every phone.
    oninput: (/** @type {Event} */ event) => setStudentName(control(event).value.toWellFormed()),
  });
  const saveButton = button("Download as CSV", () => saveAnswers(deck), {
    "aria-busy": isSaving,
    "data-once": true,
  });
  return h(
    "section.hand-in",
    { "aria-label": "Your answers" },
    h("p", null, h("strong", null, "Your answers. "), score),
    tally(outlines).isAgain && hint("The file also counts your earlier attempts."),
    deck && isPreview(deck) && hint("This is a preview, so they are not kept."),
    h("div.row.wrap", null, nameField, saveButton),
    isInOtherSite() && [hint(MAY_FORGET), deck && ownTabButton()],
    startAgain(outlines),
  );
}

/** @param {Outline[]} outlines */
function startAgain(outlines) {
  const [{ begun }, keys] = [tally(outlines), keysIn(outlines)];
  const confirmed = (/** @type {typeof forgetAnswers} */ change) => () => {
    confirming = null;
    change(keys);
    startAfresh();
  };
  const forgetStudent = () => {
    setStudentName("");
    forgetBrowserId();
    forgetCode(keys);
    forgetAnswers(keys);
  };
  const question = `Answer ${counted(begun, "question")} again? Your file will still count your attempts so far, and any answer that was shown.`;
  // The first button stays in its place, so that it keeps the focus.
  const parts =
    confirming === String(keys)
      ? [
          h("p", { role: "alert" }, question),
          button("Cancel", () => askToConfirm(null)),
          button("Ask me again", confirmed(reopenQuestions)),
          button("They are someone else's: erase them", confirmed(forgetStudent), {
            class: "link erase",
          }),
        ]
      : [
          null,
          begun > 0 && button("Start again", () => askToConfirm(String(keys)), { class: "link" }),
          restoreButton(),
        ];
  return h("div.row.wrap.again", null, parts);
}

/** Null if it asks nothing. @param {Deck} deck */
export function handInView(deck) {
  const outlines = [outlineOf(deck)];
  const { questions, right, done } = tally(outlines);
  if (!questions || deck.isEditing) return null;
  const rest = [
    done > right && `${done - right} shown`,
    done < questions && `${questions - done} to do`,
  ];
  return view(
    deck,
    outlines,
    `${[`${right} of ${questions} right`, ...rest.filter(Boolean)].join(", ")}.`,
  );
}

export function courseHandInView() {
  const outlines = catalogue.lessons.flatMap(({ file }) => lessonOutline(file) ?? []);
  const { begun, right } = tally(outlines);
  const finished = outlines.filter((one) => tally([one]).isDone).length;
  const score = `${finished} of ${counted(catalogue.lessons.length, "lesson")} done, and ${counted(right, "question")} right.`;
  return begun ? view(null, outlines, score) : h("div.hand-in", null, restoreButton());
}

/** For a lesson's menu. @param {Deck} deck */
export const answersMenu = (deck) =>
  deckProgress(deck).questions > 0 && [
    isInOtherSite() && menuItem(OWN_TAB, goOnInOwnTab, { icon: "link" }),
    menuItem(RESTORE, chooseAnswersFile, { icon: "open" }),
  ];

/** Where an embed opens with no answers, they may be in a tab of its own or in a file.
 * @param {Deck} deck */
export function wayBackToAnswers(deck) {
  if (deck.at || !isInOtherSite()) return null;
  const { questions, begun } = deckProgress(deck);
  return (
    questions > 0 &&
    !begun &&
    h(
      "div.hand-in.way-back",
      null,
      h("div.row.wrap.again", null, hint("Answered before?"), ownTabButton(), restoreButton()),
    )
  );
}
