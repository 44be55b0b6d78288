// Renaming and removing classes.

import { h } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { lookOf } from "../plot/styles.js";
import { limits } from "../scene/catalogue.js";
import { withClassName, withNewClass, withoutClass } from "../scene/classes.js";
import { setUi, store } from "../state/state.js";
import { openDialog } from "../widgets/dialog.js";
import { button, hint, iconButton, swatch, textField } from "../widgets/widgets.js";

/** Names that an import would take for one class are refused too. @param {number} label
 * @param {string} typed */
function rename(label, typed) {
  const name = typed.trim().toWellFormed();
  const folded = (/** @type {string} */ text) => text.toLowerCase().replace(/\s+/g, " ");
  const twin = store.scene.classes.find(
    (one, at) => at !== label && folded(one.name) === folded(name),
  );
  if (!name) throw new Error("a class needs a name.");
  if (twin) throw new Error(`there is a class called “${twin.name}” already.`);
  if ([...name].length > limits.nameLength)
    throw new Error(`a name has at most ${limits.nameLength} characters.`);
  store.commit(withClassName(store.scene, label, name));
}

function view() {
  const { classes, labels } = store.scene;
  const rows = classes.map(({ name }, label) =>
    h(
      "div.row",
      null,
      swatch(lookOf(classes[label])),
      textField(`Name of class ${label + 1}`, name, (typed) => rename(label, typed)),
      h("span.soft.count", null, counted(labels.filter((one) => one === label).length, "point")),
      iconButton(
        "clear",
        `Remove class ${name}`,
        () => store.commit(withoutClass(store.scene, label)),
        {
          disabled: classes.length === 1,
        },
      ),
    ),
  );
  return [
    h("div.stack", null, rows),
    h(
      "div.row",
      null,
      button("Add a class", addClass, { disabled: classes.length >= limits.classes }),
      hint("A class is removed with its points. Undo brings both back."),
    ),
  ];
}

export const editClasses = () => openDialog("Classes", view);

export function addClass() {
  store.commit(withNewClass(store.scene));
  setUi({ label: store.scene.classes.length - 1 });
}
