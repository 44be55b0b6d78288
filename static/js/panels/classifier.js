// The chosen classifier with its controls, or else the gallery to choose from.

import { h } from "../lib/dom.js";
import { kindOf, withOptions } from "../scene/classifiers.js";
import { MOST_PLOTS } from "../scene/format.js";
import { choiceOf, families, withChoice } from "../scene/gallery.js";
import { setUi, store, ui } from "../state/state.js";
import { button, hint, icon, section } from "../widgets/widgets.js";
import { distributionControls } from "./distributions.js";
import { closeGallery, gallery } from "./gallery.js";
import { optionControls } from "./option-controls.js";

/** @import {Classifier, Scene} from "../scene/format.js" */

/** @param {Scene} scene */
export function classifierPanel(scene) {
  const classifier = scene.classifiers[ui.plot];
  const [{ title, description, kind }, count] = [choiceOf(classifier), scene.classifiers.length];
  const isOpen = ui.isGalleryOpen;
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => (event.key === "Escape" && isOpen ? closeGallery() : undefined);
  return h(
    "div.stack",
    { onkeydown },
    button(
      [
        h("span.soft", null, count > 1 ? `Plot ${ui.plot + 1} of ${count}` : "Classifier"),
        h("strong", null, title),
        h("span.change.end", null, isOpen ? "Close" : "Change", icon("down")),
      ],
      () => setUi({ isGalleryOpen: !isOpen }),
      { class: "classifier-button", "aria-label": `Classifier: ${title}`, "aria-expanded": isOpen },
    ),
    isOpen
      ? h("div.stack.loose", { key: "gallery" }, gallery(scene), compare(scene))
      : h(
          "div.stack",
          { key: kind.type },
          // The other tabs need the room, to show a control together with what it changes.
          ui.workingTab === "why" && hint(description),
          optionControls(scene),
          kind.from_truth && distributionControls(scene),
        ),
  );
}

/** The plots under each title. They keep the other options of the chosen plot.
 * @param {Classifier} chosen @returns {[string, Classifier[]][]} */
function comparisons(chosen) {
  /** @type {[string, Classifier[]][]} */
  const ofOptions = Object.entries(kindOf(chosen).comparisons).map(([title, each]) => [
    title,
    each.map((values) => withOptions(chosen, values)),
  ]);
  const others = families()
    .map(([, [first]]) => first)
    .filter(({ kind }) => kind.family !== kindOf(chosen).family)
    .map((choice) => withChoice(chosen, choice));
  return [...ofOptions, ["One of each family", [chosen, ...others].slice(0, MOST_PLOTS)]];
}

/** @param {Scene} scene */
function compare({ classifiers }) {
  const chosen = classifiers[ui.plot];
  const show = (/** @type {Scene["classifiers"]} */ wanted, plot = 0) => {
    store.set({ classifiers: wanted });
    setUi({ plot, ...(wanted.length > 1 && { workingTab: "errors" }) });
    // A plot that was added is waiting for its classifier.
    if (!plot) closeGallery();
  };
  return section(
    "Compare side by side",
    h(
      "div.row.wrap",
      null,
      comparisons(chosen).map(([title, each]) => button(title, () => show(each))),
      button("Add a plot", () => show([...classifiers, { ...chosen }], classifiers.length), {
        disabled: classifiers.length >= MOST_PLOTS,
      }),
      classifiers.length > 1 && button("Back to one plot", () => show([chosen])),
    ),
  );
}
