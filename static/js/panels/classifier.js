// The chosen classifier with its controls, or else the gallery to choose from.

import { h } from "../lib/dom.js";
import { specOf, withOptions } from "../scene/classifiers.js";
import { hasCode } from "../scene/code.js";
import { MOST_PLOTS } from "../scene/format.js";
import { choiceOf, families, withChoice } from "../scene/gallery.js";
import { trainedToEnd } from "../scene/steps.js";
import { setUi, store, ui } from "../state/state.js";
import { isPicked, offers } from "../state/visible-controls.js";
import { button, hint, icon, section } from "../widgets/widgets.js";
import { distributionControls } from "./distributions.js";
import { closeGallery, gallery, openGallery } from "./gallery.js";
import { optionControls } from "./option-controls.js";

/** @import {Classifier, Scene} from "../scene/format.js" */

/** @param {Scene} scene */
export function classifierPanel(scene) {
  const classifier = scene.classifiers[ui.plot];
  const [{ title, spec }, count] = [choiceOf(classifier), scene.classifiers.length];
  const hasGallery = offers("classifier:gallery");
  const isOpen = hasGallery && ui.isGalleryOpen;
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Escape" || !isOpen) return;
    event.preventDefault();
    closeGallery();
  };
  return h(
    "div.stack",
    { onkeydown },
    !hasGallery &&
      count > 1 &&
      hint(`For plot ${ui.plot + 1}. Press another plot's name to change that one.`),
    hasGallery &&
      button(
        [
          h("span.soft", null, count > 1 ? `Plot ${ui.plot + 1}` : "Classifier"),
          h("strong", null, title),
          h("span.change.end", null, h("span", null, isOpen ? "Close" : "Change"), icon("down")),
        ],
        isOpen ? closeGallery : openGallery,
        {
          class: "classifier-button",
          "aria-label": `Classifier: ${title}`,
          "aria-expanded": isOpen,
        },
      ),
    count > 1 &&
      (isOpen || !hasCode(scene)) &&
      !isPicked("classifier") &&
      h(
        "div.row.comparing",
        null,
        h("span.soft", null, `Comparing ${count} plots`),
        button("Back to one plot", () => show([classifier]), { class: "link end" }),
      ),
    isOpen
      ? h(
          "div.stack.loose",
          { key: "gallery" },
          gallery(scene),
          !isPicked("classifier") && compare(scene),
        )
      : h(
          "div.stack",
          { key: spec.type },
          optionControls(scene),
          spec.from_truth && offers("classifier:distributions") && distributionControls(scene),
        ),
  );
}

/** The plots under each title. They keep the other options of the chosen plot.
 * @param {Classifier} chosen @returns {[string, Classifier[]][]} */
function comparisons(chosen) {
  /** @type {[string, Classifier[]][]} */
  const ofOptions = Object.entries(specOf(chosen).comparisons).map(([title, each]) => [
    title,
    each.map((values) => withOptions(chosen, values)),
  ]);
  const others = families()
    .map(([, [first]]) => first)
    .filter(({ spec }) => spec.family !== specOf(chosen).family)
    .map((choice) => withChoice(chosen, choice));
  return [...ofOptions, ["One of each family", [chosen, ...others].slice(0, MOST_PLOTS)]];
}

/** @param {Classifier[]} classifiers */
function show(classifiers) {
  store.set({ classifiers });
  setUi({ plot: 0, ...(classifiers.length > 1 && { workingTab: "errors" }) });
  closeGallery();
}

/** The gallery stays open, for the new plot's classifier to be chosen. */
function addPlot() {
  const { classifiers } = store.scene;
  if (classifiers.length >= MOST_PLOTS) return;
  store.set({ classifiers: [...classifiers, { ...trainedToEnd(classifiers[ui.plot]) }] });
  setUi({ plot: classifiers.length, workingTab: "errors" });
  /** @type {HTMLElement} */ (document.querySelector(".gallery [aria-pressed=true]")).focus();
}

/** @param {Scene} scene */
const compare = ({ classifiers }) =>
  section(
    "Compare side by side",
    h(
      "div.row.wrap.even.comparisons",
      null,
      comparisons(trainedToEnd(classifiers[ui.plot])).map(([title, each]) =>
        button(title, () => show(each)),
      ),
      button("Add a plot", addPlot, {
        disabled: classifiers.length >= MOST_PLOTS,
        "data-once": true,
      }),
    ),
  );
