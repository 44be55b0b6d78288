// The controls of a classifier's options, made from its entry in the registry.

import { viewOf } from "../classifiers/views.js";
import { h } from "../lib/dom.js";
import { subscript, typableNumber, typedNumber } from "../lib/numbers.js";
import {
  classesWithRows,
  inChipOrder,
  inRows,
  inSortedOrder,
  sortedNames,
} from "../scene/class-rows.js";
import {
  applicableOptions,
  formatOption,
  isInFeatureUnits,
  isSizedByData,
  optionsOf,
  REDUCE,
  STANDARDIZE,
  STEPS,
  specOf,
  withOptions,
} from "../scene/classifiers.js";
import {
  describeAllowed,
  isAllowed,
  listBounds,
  namedValues,
  numberBounds,
} from "../scene/options.js";
import { modelFeatures } from "../scene/plane.js";
import { dominantFeature } from "../scene/spread.js";
import { answers, changeClassifier, ui } from "../state/state.js";
import { isPicked, offers } from "../state/visible-controls.js";
import { collapsible } from "../widgets/collapsible.js";
import { slider, sliderDigits } from "../widgets/slider.js";
import { MOST_CLASS_COLUMNS, table } from "../widgets/tables.js";
import { described } from "../widgets/term.js";
import {
  boundedNumber,
  button,
  checkbox,
  classTag,
  hint,
  labelled,
  numericField,
  select,
} from "../widgets/widgets.js";

/** @import {Option} from "../scene/catalogue.js" */
/** @import {Scene} from "../scene/format.js" */
/** @import {ListBounds} from "../scene/options.js" */
/** With `done` false it is a preview, as while a slider moves.
 * @typedef {(value: unknown, done?: boolean) => void} SetValue */

// A longer list, or an empty one, is typed into one field.
const MOST_FIELDS = 12;
const MOST_IN_A_ROW = 5;
const MOST_NAMED_FIELDS = 150;

/** For the chosen plot. @param {Scene} scene */
export function optionControls(scene) {
  const classifier = scene.classifiers[ui.plot];
  const own = optionsOf(classifier);
  const values = { ...own, ...answers.chosenOptions(scene, ui.plot) };
  const ends = answers.sliderEnds(scene, ui.plot);
  const hasMany = classesWithRows(scene).length > 2;
  const features = modelFeatures(scene);
  // Two features are all on the plot.
  const canReduce = features.length > 2 || own[REDUCE] || isPicked("classifier");
  const matters = (/** @type {Option} */ option) =>
    // Text has an editor of its own.
    !option.schema.maxLength &&
    !(option.two_classes && hasMany) &&
    !(option.with_categories && !features.some((at) => scene.categories[at])) &&
    (option.name !== REDUCE || canReduce);
  const applicable = applicableOptions(classifier).filter(
    (option) => option.name !== STEPS && offers(`classifier:${option.name}`) && matters(option),
  );
  const { type, options } = specOf(classifier);
  // In real units, standardising matters too much to be folded away.
  const isFolded = (/** @type {Option} */ { advanced, name }) =>
    advanced && !isPicked("classifier") && (name !== STANDARDIZE || scene.equalUnits);
  // An option that does not apply keeps its place, so that the others keep their elements.
  const controls = (/** @type {boolean} */ folded) =>
    options.map((option) => {
      if (!applicable.includes(option) || isFolded(option) !== folded) return null;
      // Standardising changes the unit of an option such as a width.
      const outdated = option.name === STANDARDIZE ? options.filter(isInFeatureUnits) : [];
      const resets = Object.fromEntries(outdated.map(({ name }) => [name, null]));
      /** @type {SetValue} */
      const set = (value, done) =>
        changeClassifier(
          (old) => withOptions(old, { ...resets, [option.name]: value }, type),
          done,
        );
      const [value, isSet] = [values[option.name], own[option.name] !== null];
      const shown = typeof value === "number" && !isSet ? Number(value.toPrecision(3)) : value;
      // A menu lists its default, and a checkbox shows what that comes to.
      const isTyped = numberBounds(option) || listBounds(option);
      const canReset =
        isSet && isTyped && !isPicked("classifier") && takesNone(option) && !endsInNone(option);
      return h(
        "div.option",
        null,
        listBounds(option)
          ? (namedWeightsControl(scene, option, value, set) ??
              classRowsControl(scene, option, value, set) ??
              listControl(option, value, set))
          : optionControl(withEnds(option, ends[option.name]), shown, set),
        canReset &&
          button("Back to the default", () => set(null), {
            class: "link inline",
            "aria-label": `${option.label}: back to the default`,
          }),
      );
    });
  return [
    controls(false),
    typeof values[STANDARDIZE] === "boolean" &&
      applicable.some(({ name }) => name === STANDARDIZE) &&
      !viewOf({ type }).ignoresUnits?.(values) &&
      unitsHint(scene, values[STANDARDIZE]),
    applicable.some(isFolded) && collapsible("More options", controls(true).filter(Boolean)),
  ];
}

/** @param {Option} option @param {number[] | undefined} ends of its slider, on these points */
function withEnds(option, ends) {
  const { slider } = option;
  return slider && ends
    ? { ...option, slider: { ...slider, low: ends[0], high: ends[1] } }
    : option;
}

/** @param {Option} option @param {any} value @param {SetValue} set */
function optionControl(option, value, set) {
  const { label, description, choices } = option;
  const named = namedValues(option);
  if (named.includes(true)) return checkbox(described(label, description), Boolean(value), set);
  if (!numberBounds(option)) {
    /** @type {[string, string][]} */
    const titles = Object.entries(choices ?? {});
    const untitled = named.filter((one) => !choices?.[String(one)]);
    for (const one of untitled) {
      if (one === null) titles.unshift(["null", "None"]);
      else titles.push([String(one), formatOption(one)]);
    }
    const choose = (/** @type {string} */ text) => set(named.find((one) => String(one) === text));
    return select(label, String(value), titles, choose, description);
  }
  const field = valueField(option, value, set);
  if (!option.slider) return labelled(label, field, description);
  const { low: min, high, step, logarithmic } = option.slider;
  const round = numberBounds(option)?.whole ? Math.round : Number;
  const hasNotch = endsInNone(option);
  const max = hasNotch ? high + step : high;
  /** @type {(value: number, done?: boolean) => void} */
  const slide = (to, done) => set(hasNotch && to > high ? null : round(to), done);
  const position = typeof value === "number" ? Math.min(value, high) : hasNotch ? max : min;
  const spoken = formatOption(value);
  return slider(label, position, slide, {
    min,
    max,
    step,
    logarithmic,
    field,
    spoken,
    description,
  });
}

/** A field for each value and, unless the data fix its length, buttons for one more and one fewer.
 * @param {Option} option @param {number[] | null} list @param {SetValue} set */
function listControl(option, list, set) {
  const { label } = option;
  const { fewest, most, item } = /** @type {ListBounds} */ (listBounds(option));
  const values = list ?? [];
  const field = (/** @type {number} */ value, /** @type {number} */ at) =>
    numericField(`${label}: ${item} ${at + 1}`, typable(value), (text) =>
      set(typedItem(option, values, at, text.trim())),
    );
  const fields =
    list?.length && list.length <= MOST_FIELDS ? list.map(field) : [valueField(option, list, set)];
  /** @type {(sign: string, words: string, to: number[]) => import("../lib/dom.js").Child} */
  const resize = (sign, words, to) => {
    const fits = values.length > 0 && to.length >= fewest && to.length <= most;
    const props = { class: "link", "aria-label": words, "aria-disabled": !fits };
    return button(sign, () => fits && set(to), props);
  };
  return h(
    "div.field.list-control",
    { role: "group", "aria-label": label },
    h("span", null, described(label, option.description)),
    h(
      "div.row.wrap",
      null,
      h(
        "div.items-of-list",
        { style: `--columns: ${fields.length > MOST_IN_A_ROW ? 3 : fields.length}` },
        fields,
      ),
      !isSizedByData(option) &&
        h(
          "div.row.end",
          null,
          resize(`− ${item}`, `Remove the last ${item}`, values.slice(0, -1)),
          resize(`+ ${item}`, `Add a ${item}`, [...values, ...values.slice(-1)]),
        ),
    ),
  );
}

/** A row for each named weight, and a column for each class that has its own.
 * @param {Scene} scene @param {Option} option @param {number[] | null} stored @param {SetValue} set */
function namedWeightsControl(scene, option, stored, set) {
  const [{ answer }, { type }] = [answers.plots[ui.plot].model, scene.classifiers[ui.plot]];
  if (!isSizedByData(option) || !stored || answer?.data.classifier.type !== type) return null;
  const [names, classes] = [viewOf({ type }).weightNames?.(answer), classesWithRows(scene)];
  const fits = stored.length <= MOST_NAMED_FIELDS && classes.length <= MOST_CLASS_COLUMNS;
  if (!fits || stored.length !== (names?.length ?? 0) * (classes.length || 1)) return null;
  const columns = classes.length ? classes : [""];
  const rows = (names ?? []).map((name, row, { length }) => [
    name,
    ...columns.map((own) => {
      const at = sortedNames(columns).indexOf(own) * length + row;
      return numericField(
        `${option.label}: ${name}${own && ` of ${own}`}`,
        typable(stored[at]),
        (text) => set(typedItem(option, stored, at, text.trim())),
      );
    }),
  ]);
  const headings = columns.map((own) => own && classTag(scene, own));
  return h(
    "div.list-control.terms.capped.named-weights",
    { key: "named" },
    table(option.label, [described(option.label, option.description), ...headings], rows),
  );
}

/** A row of weights and a bias for each class, if that is what the list holds.
 * @param {Scene} scene @param {Option} option @param {number[] | null} stored @param {SetValue} set */
function classRowsControl(scene, option, stored, set) {
  const names = isSizedByData(option) ? classesWithRows(scene) : [];
  const list = inChipOrder(stored ?? [], names);
  const rows = list.length > 0 && inRows(list, names);
  if (!rows) return null;
  const [{ label }, width] = [option, rows[0].length];
  const hasCells = width <= MOST_IN_A_ROW;
  const symbols = rows[0].map((_, at) => (at < width - 1 ? `w${subscript(at + 1)}` : "b"));
  /** Several numbers take the place of the row if they are as many, and otherwise of the list.
   * @param {number} row @param {number} column */
  const use = (row, column) => (/** @type {string} */ text) => {
    const typed = hasCells
      ? typedItem(option, rows[row], column, text.trim())
      : typedValue(option, text.trim());
    if (!Array.isArray(typed)) return set(typed);
    if (typed.length !== width && typed.length % names.length) {
      throw new Error(`it needs ${width} numbers for one class, or ${list.length} for all.`);
    }
    set(inSortedOrder(typed.length === width ? rows.with(row, typed).flat() : typed, names));
  };
  const cells = names.map((name, row) => [
    classTag(scene, name),
    ...(hasCells
      ? rows[row].map((value, at) =>
          numericField(`${label}: ${symbols[at]} of ${name}`, typable(value), use(row, at)),
        )
      : [numericField(`${label}: ${name}`, rows[row].map(typable).join(" "), use(row, 0))]),
  ]);
  const headings = hasCells ? symbols : [`w₁ … ${symbols.at(-2)}, b`];
  return h(
    "div.list-control.class-rows",
    { key: "rows" },
    table(label, [described(label, option.description), ...headings], cells),
  );
}

/** Several numbers in one field take the place of the whole list.
 * @param {Option} option @param {number[]} list @param {number} at @param {string} typed */
function typedItem(option, list, at, typed) {
  if (/\s/.test(typed)) return typedValue(option, typed);
  return list.with(at, boundedNumber(typed, listBounds(option)?.each));
}

/** An option that starts from another value, as p does, has no use for "none" on the page.
 * @param {Option} option */
const takesNone = (option) => option.start === null && namedValues(option).includes(null);

/** A limit that can be lifted, such as a tree's depth, has "none" as its slider's last notch.
 * @param {Option} option */
const endsInNone = (option) =>
  takesNone(option) && numberBounds(option)?.whole && option.slider?.logarithmic === false;

/** A slider's field has room for six digits. @param {unknown} value */
function typable(value) {
  if (typeof value !== "number") return formatOption(value);
  const [full, short] = [
    typableNumber(value, sliderDigits(value)),
    value.toExponential().replace("+", ""),
  ];
  return full.length > 6 && short.length < full.length ? short : full;
}

/** It takes a number, a list of them, or a word such as "auto" or "none".
 * @param {Option} option @param {unknown} value @param {SetValue} set */
function valueField(option, value, set) {
  const text = [value].flat().map(typable).join(" ");
  const use = (/** @type {string} */ typed) => set(typedValue(option, typed.trim()));
  return numericField(option.label, text, use);
}

/** Throws an error that names the cause. @param {Option} option @param {string} typed */
function typedValue(option, typed) {
  const named = namedValues(option).find((one) => formatOption(one) === typed.toLowerCase());
  if (named !== undefined && named !== null) return named;
  if (takesNone(option) && ["", "none", "auto"].includes(typed.toLowerCase())) return null;
  const bounds = numberBounds(option);
  if (bounds) return boundedNumber(typed, bounds);
  const list = typed
    .replace(/^[[(]|[\])]$/g, "")
    .split(/,?\s+/)
    .filter(Boolean)
    .map(typedNumber);
  if (isAllowed(option, list)) return list;
  throw new Error(`it must be ${describeAllowed(option)}. Put spaces between the values.`);
}

/** @param {Scene} scene @param {boolean} standardized */
function unitsHint(scene, standardized) {
  const names = dominantFeature(scene);
  if (!names) return null;
  return hint(
    standardized
      ? `Without this, “${names[0]}” would drown “${names[1]}”.`
      : `In these units, “${names[0]}” drowns “${names[1]}”.`,
  );
}
