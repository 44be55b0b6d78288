// The points as numbers that can be typed.

import { h } from "../lib/dom.js";
import { pick, range } from "../lib/values.js";
import { STYLES } from "../plot/styles.js";
import { relabelled, withoutPoints, withPointAt } from "../scene/points.js";
import { showing } from "../scene/view.js";
import { complain, setUi, store, ui } from "../state.js";
import { addPoints } from "../tools/tools.js";
import {
  boundedNumber,
  button,
  hint,
  iconButton,
  menu,
  numberField,
  swatch,
  table,
} from "./widgets.js";

/** @import {Scene} from "../scene/format.js" */

const PAGE_ROWS = 20;

/** @param {Scene} scene @returns {[number, string][]} */
const classChoices = (scene) => scene.classes.map(({ name }, label) => [label, name]);

/** @param {Scene} scene */
export function pointTable(scene) {
  const names = pick(scene.features, scene.axes);
  const pages = Math.max(1, Math.ceil(scene.points.length / PAGE_ROWS));
  const page = Math.min(ui.tablePage, pages - 1);
  const indices = range(PAGE_ROWS)
    .map((row) => page * PAGE_ROWS + row)
    .filter((index) => index < scene.points.length);
  const turn = (/** @type {string} */ label, /** @type {number} */ to) =>
    button(label, () => setUi({ tablePage: to }), { disabled: to < 0 || to >= pages });
  return [
    newPoint(scene, names),
    indices.length
      ? h(
          "div.point-table",
          null,
          table(
            "Points",
            ["No.", ...names, "Class", ""],
            indices.map((index) => row(scene, names, index)),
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

/** @param {Scene} scene @param {string[]} names @param {number} index */
function row(scene, names, index) {
  const place = pick(scene.points[index], scene.axes);
  const moveTo = (/** @type {number[]} */ to) =>
    store.commit(showing(withPointAt(store.scene, index, to), to));
  const isThis = (/** @type {number} */ other) => other === index;
  return [
    h("span.row", null, swatch(STYLES[scene.classes[scene.labels[index]].style]), index + 1),
    ...place.map((value, axis) =>
      numberField(`${names[axis]} of point ${index + 1}`, value, (typed) =>
        moveTo(place.with(axis, typed)),
      ),
    ),
    menu(`Class of point ${index + 1}`, scene.labels[index], classChoices(scene), (label) =>
      store.commit(relabelled(store.scene, isThis, Number(label))),
    ),
    iconButton("close", `Remove point ${index + 1}`, () =>
      store.commit(withoutPoints(store.scene, isThis)),
    ),
  ];
}

/** @param {Scene} scene @param {string[]} names */
function newPoint(scene, names) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const fields = [.../** @type {HTMLElement} */ (event.target).querySelectorAll("input")];
    const place = [];
    for (const field of fields) {
      try {
        place.push(boundedNumber(field.value));
      } catch (error) {
        field.focus();
        return complain(`${field.ariaLabel}: ${/** @type {Error} */ (error).message}`);
      }
    }
    if (!addPoints([place])) return;
    store.commit(showing(store.scene, place));
    for (const field of fields) field.value = "";
    fields[0].focus();
    setUi({ tablePage: Math.floor(scene.points.length / PAGE_ROWS), hint: false, notice: null });
  };
  return h(
    "form.row.new-point",
    { onsubmit },
    names.map((name) =>
      h("input.number", {
        type: "text",
        "aria-label": `New point ${name}`,
        placeholder: name,
        autocomplete: "off",
      }),
    ),
    menu("Class of the new point", ui.label, classChoices(scene), (label) =>
      setUi({ label: Number(label) }),
    ),
    h("button", { "aria-label": "Add this point" }, "Add"),
  );
}
