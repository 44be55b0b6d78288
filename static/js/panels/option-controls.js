// The controls of a classifier's options, made from its entry in the registry.

import { h } from "../lib/dom.js";
import { typableNumber, typedNumber } from "../lib/numbers.js";
import {
  applicableOptions,
  formatOption,
  isSizedByData,
  kindOf,
  optionsOf,
  STANDARDIZE,
  STEPS,
  withOptions,
} from "../scene/classifiers.js";
import { dominantFeature, spreadOf } from "../scene/loading.js";
import {
  describeAllowed,
  isAllowed,
  listBounds,
  namedValues,
  numberBounds,
} from "../scene/options.js";
import { answers, changeClassifier, ui } from "../state/state.js";
import {
  boundedNumber,
  check,
  fold,
  hint,
  iconButton,
  numericField,
  select,
  slider,
  sliderDigits,
} from "../widgets/widgets.js";

/** @import {Option} from "../scene/catalogue.js" */
/** @import {ListBounds} from "../scene/options.js" */
/** @import {Scene} from "../scene/format.js" */
/** With `done` false it is a preview, as while a slider moves.
 * @typedef {(value: unknown, done?: boolean) => void} SetValue */

// A longer list is typed into one field.
const MOST_FIELDS = 12;

/** For the chosen plot. @param {Scene} scene */
export function optionControls(scene) {
  const classifier = scene.classifiers[ui.plot];
  const values = { ...optionsOf(classifier), ...answers.chosenOptions(scene, ui.plot) };
  const applicable = applicableOptions(classifier).filter(({ name }) => name !== STEPS);
  const { type, options } = kindOf(classifier);
  // In real units, standardising matters too much to be folded away.
  const isFolded = (/** @type {Option} */ { advanced, name }) =>
    advanced && (name !== STANDARDIZE || scene.equalUnits);
  // An option that does not apply keeps its place, so that the others keep their elements.
  const controls = (/** @type {boolean} */ folded) =>
    options.map((option) => {
      if (!applicable.includes(option) || isFolded(option) !== folded) return null;
      /** @type {SetValue} */
      const set = (value, done) =>
        changeClassifier((old) => withOptions(old, { [option.name]: value }, type), done);
      return h(
        "div",
        { title: option.description },
        listBounds(option)
          ? listControl(
              option,
              values[option.name],
              set,
              optionsOf(classifier)[option.name] !== null,
            )
          : optionControl(inUnitsOf(option, scene, values), values[option.name], set),
      );
    });
  return [
    controls(false),
    STANDARDIZE in values && unitsHint(scene, values[STANDARDIZE]),
    applicable.some(isFolded) && fold("More options", controls(true).filter(Boolean)),
  ];
}

/** With its slider's ends in the points' unit, if it has one.
 * @param {Option} option @param {Scene} scene @param {Record<string, unknown>} values */
function inUnitsOf(option, scene, values) {
  const { slider } = option;
  if (!slider?.unit_power || values[STANDARDIZE]) return option;
  // A whole power of ten, so that the ends stay still while points are added.
  const unit = 10 ** Math.round(slider.unit_power * Math.log10(spreadOf(scene) || 1));
  return { ...option, slider: { ...slider, low: slider.low * unit, high: slider.high * unit } };
}

/** @param {Option} option @param {any} value @param {SetValue} set */
function optionControl(option, value, set) {
  const { label, choices, schema } = option;
  if (schema.type === "boolean") return check(label, value, set);
  if (!numberBounds(option)) {
    const named = namedValues(option);
    /** @type {[string, string][]} */
    const titles = Object.entries(choices ?? {});
    const untitled = named.filter((one) => !choices?.[String(one)]);
    for (const one of untitled) titles.push([String(one), formatOption(one)]);
    const choose = (/** @type {string} */ text) => set(named.find((one) => String(one) === text));
    return select(label, String(value), titles, choose);
  }
  const field = valueField(option, value, set);
  if (!option.slider) return h("label.field", null, h("span", null, label), field);
  const { low: min, high, step, logarithmic } = option.slider;
  const whole = numberBounds(option)?.whole;
  // A limit that can be lifted, such as a tree's depth, has "none" as one more notch.
  const endsInNone = whole && !logarithmic && takesNone(option);
  const max = endsInNone ? high + step : high;
  /** @type {(value: number, done?: boolean) => void} */
  const slide = (to, done) =>
    set(endsInNone && to > high ? null : whole ? Math.round(to) : to, done);
  const position = typeof value === "number" ? Math.min(value, high) : endsInNone ? max : min;
  const spoken = formatOption(value);
  return slider(label, position, slide, { min, max, step, logarithmic, field, spoken });
}

/** A field for each value, and buttons for one more and one fewer. Where the data fix its length,
 * a button goes back to the default instead.
 * @param {Option} option @param {number[] | null} list @param {SetValue} set @param {boolean} isSet */
function listControl(option, list, set, isSet) {
  const { label } = option;
  const { fewest, most, item } = /** @type {ListBounds} */ (listBounds(option));
  const values = list ?? [];
  const field = (/** @type {number} */ value, /** @type {number} */ at) =>
    numericField(`${label}: ${item} ${at + 1}`, typable(value), (text) =>
      set(typedItem(option, values, at, text.trim())),
    );
  /** @type {(icon: string, words: string, to: number[]) => import("../lib/dom.js").Child} */
  const resize = (icon, words, to) => {
    const fits = to.length >= fewest && to.length <= most;
    return iconButton(icon, words, () => fits && set(to), { "aria-disabled": !fits });
  };
  const buttons = isSizedByData(option)
    ? iconButton("undo", `${label}: back to the default`, () => isSet && set(null), {
        "aria-disabled": !isSet,
      })
    : [
        resize("minus", `Remove the last ${item}`, values.slice(0, -1)),
        resize("plus", `Add a ${item}`, [...values, ...values.slice(-1)]),
      ];
  const fields =
    list && list.length <= MOST_FIELDS ? list.map(field) : valueField(option, list, set);
  return h(
    "div.field.list-control",
    { role: "group", "aria-label": label },
    h("span", null, label),
    h("div.row", null, h("div.row.wrap", null, fields), buttons),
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

/** @param {unknown} value */
const typable = (value) =>
  typeof value === "number" ? typableNumber(value, sliderDigits(value)) : formatOption(value);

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
