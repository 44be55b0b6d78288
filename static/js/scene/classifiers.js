// Each plot's classifier: its entry in the registry, its options, and its caption.

import { formatNumber } from "../lib/numbers.js";
import { same } from "../lib/values.js";
import { catalogue } from "./catalogue.js";
import { listBounds } from "./options.js";

/** @import {Option} from "./catalogue.js" */
/** @import {Classifier, Scene} from "./format.js" */
/** @typedef {Record<string, any>} OptionValues */

/** Every classifier that can standardise its features has an option of this name. */
export const STANDARDIZE = "standardize";
/** Every one that can reduce them, of this. */
export const REDUCE = "reduce";
/** And every one that trains in steps, of this. */
export const STEPS = "steps";
/** As `steps`: the last step, however many there are. */
export const LAST_STEP = 10 ** 9;

/** A type that this server lacks is shown as its default classifier.
 * @param {{type: string}} classifier */
export const specOf = ({ type }) =>
  catalogue.classifiers.find((spec) => spec.type === type) ?? catalogue.classifiers[0];

/** A scene holds only the options that were set. This has them all.
 * @param {Classifier} classifier @returns {OptionValues} */
export function optionsOf(classifier) {
  const { type, options } = specOf(classifier);
  const starts = options.map(({ name, start, schema }) => [name, start ?? schema.default]);
  return { ...Object.fromEntries(starts), ...classifier.options[type] };
}

/** Such as LDA, if its kind has variants with names of their own. @param {Classifier} classifier */
export function variantOf(classifier) {
  const values = optionsOf(classifier);
  return specOf(classifier).variants.find(({ options }) =>
    Object.entries(options).every(([name, value]) => same(values[name], value)),
  );
}

/** @param {Classifier} classifier @param {OptionValues} values
 * @param {string} type whose options they are @returns {Classifier} */
export function withOptions(classifier, values, type = specOf(classifier).type) {
  const { options } = classifier;
  return { ...classifier, options: { ...options, [type]: { ...options[type], ...values } } };
}

/** Also for the types that it does not show, so that they hold after a change of classifier.
 * @param {Classifier} classifier @param {Classifier["options"]} options */
export const withOptionsByType = (classifier, options) =>
  Object.entries(options).reduce((old, [type, own]) => withOptions(old, own, type), classifier);

/** A list that is left to the data, such as the first weights, has a length that suits only them.
 * @param {Option} option */
export const isSizedByData = (option) =>
  option.schema.default === null && Boolean(listBounds(option));

/** As a width is. @param {Option} option */
export const isInFeatureUnits = (option) => Boolean(option.slider?.unit_power);

/** Trained to the end, without standardising, reducing or values that suited only the old data, and with
 * another type if it takes the known distributions.
 * @param {Classifier} classifier @param {string | null} inPlaceOfBayes a type
 * @returns {Classifier} */
export function forNewData(classifier, inPlaceOfBayes) {
  const kept = Object.entries(classifier.options).flatMap(([type, values]) => {
    const tied = specOf({ type }).options.filter(
      (one) => isSizedByData(one) || isInFeatureUnits(one) || one.at_most_features,
    );
    const dropped = [STANDARDIZE, REDUCE, STEPS, ...tied.map(({ name }) => name)];
    const rest = Object.entries(values).filter(([name]) => !dropped.includes(name));
    return rest.length ? [[type, Object.fromEntries(rest)]] : [];
  });
  const type = (specOf(classifier).from_truth && inPlaceOfBayes) || classifier.type;
  return { type, options: Object.fromEntries(kept) };
}

/** The classifier that takes the known distributions. @returns {Classifier} */
export const bayesClassifier = () => firstWith((spec) => spec.from_truth);

/** The one that estimates such distributions from points. @returns {Classifier} */
export const fittedBayesClassifier = () => firstWith((spec) => spec.gaussians && !spec.from_truth);

/** @param {(spec: import("./catalogue.js").ClassifierSpec) => boolean} test */
function firstWith(test) {
  const { type } = catalogue.classifiers.find(test) ?? catalogue.classifiers[0];
  return { type, options: {} };
}

/** Whether any plot shows a classifier that takes the known distributions. @param {Scene} scene */
export const usesTruth = (scene) => scene.classifiers.some((one) => specOf(one).from_truth);

/** The options whose `only_if` and `with_steps` are met.
 * @param {Classifier} classifier @param {string} [swept] an option that takes all its values */
export function applicableOptions(classifier, swept) {
  const values = optionsOf(classifier);
  return specOf(classifier).options.filter(
    ({ name: own, only_if: needed, with_steps: withSteps }) =>
      // Principal components depend on the units, whatever the classifier does.
      (own === STANDARDIZE && values[REDUCE] === "pca") ||
      (!(withSteps && values[STEPS] === null) &&
        Object.entries(needed ?? {}).every(
          ([name, allowed]) => name === swept || allowed.includes(values[name]),
        )),
  );
}

/** The values that are sent to the API. @param {Classifier} classifier
 * @param {number} points how many are trained on @param {string} [swept] @returns {OptionValues} */
export function usableOptions(classifier, points, swept) {
  const values = optionsOf(classifier);
  const entries = applicableOptions(classifier, swept).map(
    ({ name, at_most_points: atMostPoints }) => {
      const isTooLarge = atMostPoints && points > 0 && values[name] > points;
      return [name, isTooLarge ? points : values[name]];
    },
  );
  return Object.fromEntries(entries);
}

/** Those that its error can be plotted against: its main one, and then any with a slider.
 * @param {Classifier} classifier */
export function sweepableOptions(classifier) {
  const [options, { swept_option: main }] = [applicableOptions(classifier), specOf(classifier)];
  return [
    ...options.filter(({ name }) => name === main),
    ...options.filter(({ name, slider }) => slider && name !== main),
  ];
}

/** The one of this name, or else the first. @param {Classifier} classifier @param {string} name
 * @returns {Option | undefined} */
export function sweptOption(classifier, name) {
  const options = sweepableOptions(classifier);
  return options.find((one) => one.name === name) ?? options[0];
}

/** With the option where it starts, so that turning it needs no new curve. A value beyond the
 * slider's ends stays, for the curve to reach it. @param {Classifier} classifier
 * @param {Option} option */
export function withOptionAtRest(classifier, { name, slider, start, schema }) {
  const value = optionsOf(classifier)[name];
  const hasEnds = slider && !slider.unit_power && typeof value === "number";
  const isBeyond = hasEnds && (value < slider.low || value > slider.high);
  return isBeyond ? classifier : withOptions(classifier, { [name]: start ?? schema.default });
}

/** Whether the classifier is left to choose the value. @param {unknown} value */
export const isAutomatic = (value) => value === null || value === "auto";

/** @param {unknown} value @returns {string} */
export function formatOption(value) {
  if (Array.isArray(value)) return value.map(formatOption).join(" + ");
  return typeof value === "number" ? formatNumber(value) : String(value ?? "none");
}

/** An option's words in a caption, or none if it is left out.
 * @param {Option} option @param {any} value */
function captionOf(option, value) {
  const { name, label, choices, advanced, caption, start, schema } = option;
  const needed = option.only_if && !option.with_categories;
  if (value === false || value === null || (name === STEPS && value === LAST_STEP)) return "";
  if (advanced && !needed && same(value, start ?? schema.default)) return "";
  if (typeof caption === "string") return caption.replace("{}", formatOption(value));
  if (caption) return caption[value] ?? "";
  if (value === true) return label;
  return choices?.[value] ?? `${label} = ${formatOption(value)}`;
}

/** As in "k-NN, k = 5, Euclidean". @param {Classifier} classifier @param {number} points
 * @param {OptionValues} chosen by the classifier, for the options that were left to it */
export function describeClassifier(classifier, points, chosen = {}) {
  const [spec, values] = [specOf(classifier), usableOptions(classifier, points)];
  const { title, options: inTitle } = variantOf(classifier) ?? { title: spec.title, options: {} };
  const captions = applicableOptions(classifier)
    .filter(({ name }) => !(name in inTitle))
    .map((option) => {
      const isWorthNaming = !option.advanced || option.name === STANDARDIZE;
      return captionOf(option, (isWorthNaming ? chosen[option.name] : null) ?? values[option.name]);
    });
  return [title, spec.from_truth && "known distributions", ...captions].filter(Boolean).join(", ");
}
