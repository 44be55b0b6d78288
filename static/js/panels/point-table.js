// The points as numbers that can be typed.

import { h } from "../lib/dom.js";
import { pick, range } from "../lib/values.js";
import { lookOf } from "../plot/styles.js";
import { hasCategories } from "../scene/cells.js";
import { modelFeatures } from "../scene/plane.js";
import { relabelled, withoutPoints, withPointValues } from "../scene/points.js";
import { middleOf } from "../scene/view.js";
import { setUi, store, ui } from "../state/state.js";
import { addPoints } from "../tools/tools.js";
import { collapsible } from "../widgets/collapsible.js";
import {
  categoryChoices,
  cellField,
  featureFields,
  featurePage,
  typedCell,
} from "../widgets/feature-fields.js";
import { pointRow } from "../widgets/highlight.js";
import { table } from "../widgets/tables.js";
import { showFieldError } from "../widgets/typing.js";
import {
  button,
  classChoices,
  hint,
  iconButton,
  menu,
  numberField,
  swatch,
} from "../widgets/widgets.js";

/** @import {Scene} from "../scene/format.js" */

const PAGE_ROWS = 20;
const FEW_FEATURES = 4;

/** @param {Scene} scene */
export function pointTable(scene) {
  const { shown, pager } = featurePage(scene, modelFeatures(scene));
  const names = pick(scene.features, shown);
  const pages = Math.max(1, Math.ceil(scene.points.length / PAGE_ROWS));
  const page = Math.min(ui.tablePage, pages - 1);
  const indices = range(PAGE_ROWS)
    .map((row) => page * PAGE_ROWS + row)
    .filter((index) => index < scene.points.length);
  const turn = (/** @type {string} */ label, /** @type {number} */ to) =>
    button(label, () => setUi({ tablePage: to }), { disabled: to < 0 || to >= pages });
  return [
    names.length > FEW_FEATURES ? collapsible("Add a point", newPoint(scene)) : newPoint(scene),
    pager,
    indices.length
      ? h(
          names.length > 2 ? "div.point-table.wide" : "div.point-table",
          null,
          table(
            "Points",
            ["No.", ...names, "Class", ""],
            indices.map((index) => row(scene, index, shown)),
          ),
        )
      : hint("Type a point's coordinates and press Enter."),
    pages > 1 &&
      h(
        "div.row.even",
        null,
        turn("Earlier", page - 1),
        numberField("Page", page + 1, (to) => setUi({ tablePage: to - 1 }), {
          min: 1,
          max: pages,
          whole: true,
        }),
        h("span.soft.nowrap", null, `of ${pages}`),
        turn("Later", page + 1),
      ),
  ];
}

/** @param {Scene} scene @param {number} index @param {number[]} features */
function row(scene, index, features) {
  const isThis = (/** @type {number} */ other) => other === index;
  return [
    h("span.row", pointRow(index), swatch(lookOf(scene.classes[scene.labels[index]])), index + 1),
    ...features.map((feature) =>
      cellField(
        `${scene.features[feature]} of point ${index + 1}`,
        scene,
        feature,
        scene.points[index][feature],
        (typed) => store.commit(withPointValues(store.scene, index, [feature], [typed])),
      ),
    ),
    menu(`Class of point ${index + 1}`, scene.labels[index], classChoices(scene), (label) =>
      store.commit(relabelled(store.scene, isThis, Number(label))),
    ),
    // The press may also turn the page, if that was typed. The key keeps it from another row's point.
    iconButton(
      "close",
      `Remove point ${index + 1}`,
      () => store.commit(withoutPoints(store.scene, isThis)),
      { key: index },
    ),
  ];
}

/** It takes a value for each of the model's features that are on the page. @param {Scene} scene */
function newPoint(scene) {
  const features = featurePage(scene, modelFeatures(scene)).shown;
  const inOneRow = modelFeatures(scene).length <= 2 && !hasCategories(scene);
  /** @param {Event} event */
  const add = ({ target }) => {
    const row = /** @type {Element} */ (/** @type {Element} */ (target).closest(".new-point"));
    const fields = /** @type {HTMLInputElement[]} */ ([...row.querySelectorAll("[data-cell]")]);
    const values = [];
    for (const field of fields) {
      try {
        values.push(typedCell(field.value));
      } catch (error) {
        field.focus();
        return showFieldError(field, /** @type {Error} */ (error).message);
      }
    }
    if (!addPoints([middleOf(scene)])) return;
    store.commit(withPointValues(store.scene, store.scene.points.length - 1, features, values));
    for (const field of row.querySelectorAll("input")) field.value = "";
    fields[0].focus();
    setUi({ tablePage: Math.floor(scene.points.length / PAGE_ROWS), hint: false, notice: null });
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && !event.isComposing && !event.repeat) add(event);
  };
  const field = (/** @type {number} */ feature) => {
    const categories = scene.categories[feature];
    const props = {
      "aria-label": `New point ${scene.features[feature]}`,
      "data-cell": true,
    };
    if (categories) {
      const options = categoryChoices(categories).map(([value, name]) =>
        h("option", { value: String(value) }, name),
      );
      return h("select", props, options);
    }
    const placeholder = inOneRow && scene.features[feature];
    return h("input.number", {
      ...props,
      type: "text",
      placeholder,
      autocomplete: "off",
      onkeydown,
    });
  };
  // Not a form, which a sandboxed frame may never submit.
  return h(
    "div.row.wrap.new-point",
    null,
    inOneRow ? features.map(field) : featureFields(scene, features, field),
    menu("Class of the new point", ui.label, classChoices(scene), (label) =>
      setUi({ label: Number(label) }),
    ),
    h("button", { "aria-label": "Add this point", onclick: add }, "Add"),
  );
}
