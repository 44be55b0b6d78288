// From a stored value to a scene. Nothing from a file, a link or the autosave is trusted.

import { hasRepeats } from "../lib/paths.js";
import {
  ensure,
  flag,
  integer,
  isRecord,
  list,
  nullable,
  number,
  oneOf,
  partialRecord,
  record,
  satisfying,
  text,
  Unreadable,
} from "../lib/validators.js";
import { range } from "../lib/values.js";
import { catalogue, limits } from "./catalogue.js";
import {
  BLANK,
  FORMAT,
  HIDEABLE,
  LARGEST_SEED,
  LONGEST_TEXT,
  MEASURE_NAMES,
  MOST_FOLDS,
  MOST_LINES,
  MOST_PARAGRAPHS,
  MOST_PLOTS,
  MOST_VERTICES,
  PRESENTABLE,
  STYLE_COUNT,
  TABS,
  VERSION,
} from "./format.js";
import { migrated } from "./migrate.js";
import { describeAllowed, isAllowed } from "./options.js";
import { largestVariance } from "./truth.js";
import { fittedView, isDrawable } from "./view.js";

/** @import {Validator} from "../lib/validators.js" */
/** @import {Scene} from "./format.js" */

/** A scene at the limits, saved with every digit, is smaller than this. */
export const largestSceneBytes = () => 4 * limits.bodyBytes;

/** @type {Validator} */
const name = (given, path) => text(limits.nameLength, 1)(given, path);
const prose = text(LONGEST_TEXT);
const seed = integer(0, LARGEST_SEED);

const colour = satisfying(
  (value) => /^#[0-9a-f]{6}$/.test(typeof value === "string" ? value : ""),
  "a colour such as #1a2b3c",
);
/** @type {Validator} */
const classValidator = (given, path) => {
  const fields = { name, style: integer(0, STYLE_COUNT - 1) };
  return record(isRecord(given) && "colour" in given ? { ...fields, colour } : fields)(given, path);
};

/** @param {string} json @returns {Scene} */
export function parseScene(json) {
  try {
    return readScene(JSON.parse(json));
  } catch (error) {
    if (error instanceof SyntaxError) throw new Unreadable("it is damaged or cut short");
    throw error;
  }
}

/** Throws `Unreadable`. @param {any} given @returns {Scene} */
export function readScene(given) {
  if (given?.format !== FORMAT) throw new Unreadable("it is not a Boundary Lab scene");
  const { format: _, version, ...fields } = given;
  if (Number.isInteger(version) && version > VERSION) {
    throw new Unreadable(
      `it is from a newer Boundary Lab (format ${version}; this one reads up to ${VERSION})`,
    );
  }
  integer(1, VERSION)(version, "version");
  return readFields(migrated(fields, version));
}

/** @param {Record<string, any>} fields in the present format @returns {Scene} */
function readFields(fields) {
  const scene = sceneValidator({ ...BLANK, ...fields })(fields, "scene");
  const names = scene.classes.map((/** @type {{name: string}} */ one) => one.name);
  ensure(new Set(names).size === names.length, "scene.classes", "named differently");
  ensure(scene.priors?.some(Boolean) ?? true, "scene.priors", "above 0 for some class");
  ensure(scene.view?.every(isDrawable) ?? true, "scene.view", "ranges from low to high");
  return scene.view ? scene : { ...scene, view: fittedView(scene) };
}

/** The lengths of most lists follow from those of a few. @param {Record<string, any>} given */
function sceneValidator(given) {
  const sizeOf = (/** @type {string} */ key, /** @type {number} */ fewest, most = fewest) =>
    list((item) => item, fewest, most)(given[key], `scene.${key}`).length;
  const features = sizeOf("features", 1, limits.features);
  const classes = sizeOf("classes", 1, limits.classes);
  // A test file may bring as many points again.
  const points = sizeOf("points", 0, 2 * limits.points);
  const axes = Math.min(sizeOf("axes", 1, 3), features);

  const value = number(-limits.value, limits.value);
  const covariance = number(-largestVariance(), largestVariance());
  const weight = number(0, limits.value);
  const row = list(value, features);
  const component = record(
    { mean: row, covariance: list(list(covariance, features), features), weight },
    { weight: 1 }, // as in the API
  );
  const distribution = record({ prior: weight, components: list(component, 1, limits.components) });
  const switches = Object.fromEntries(Object.keys(BLANK.show).map((key) => [key, flag]));
  const fields = {
    title: prose,
    credit: prose,
    preset: nullable(
      record({ name, size: integer(1, limits.points), noise: number(0.1, 3), seed }),
    ),
    source: nullable(sourceValidator(features)),
    features: list(name, features),
    classes: list(classValidator, classes),
    points: list(row, points),
    labels: list(integer(0, classes - 1), points),
    held: list(flag, points),
    holdOut: record({ share: number(0, 0.9), seed }),
    folds: integer(2, MOST_FOLDS),
    testFile: nullable(prose),
    classifiers: list(classifierValidator(), 1, MOST_PLOTS),
    priors: nullable(list(weight, classes)),
    loss: nullable(list(list(value, classes), classes)),
    reject: nullable(value),
    positive: nullable(integer(0, classes - 1)),
    truth: nullable(list(nullable(distribution), classes)),
    axes: axesValidator(features),
    slice: nullable(row),
    view: list(list(value, 2), axes),
    camera: nullable(list(value, 3)),
    equalUnits: flag,
    query: nullable(row),
    trial: nullable(value),
    trialIndex: nullable(integer(0, Number.MAX_SAFE_INTEGER)),
    boundary: nullable(boundaryValidator(features, classes, value)),
    show: record(switches, BLANK.show),
    hide: record(Object.fromEntries(HIDEABLE.map((key) => [key, flag])), BLANK.hide),
    present: list(oneOf(Object.keys(PRESENTABLE)), 0, Object.keys(PRESENTABLE).length),
    layout: record({ tab: nullable(oneOf(Object.keys(TABS))) }, BLANK.layout),
  };
  const { priors, loss, reject, truth, query, slice } = fields;
  const settings = {
    classifier: classifierValidator(),
    priors,
    loss,
    reject,
    truth,
    query,
    slice,
    axes: axesValidator(features),
  };
  const { labels: _, ...defaults } = BLANK;
  return record(
    { ...fields, lesson: nullable(lessonValidator(classes, settings)) },
    {
      ...defaults,
      ...(points ? {} : { labels: [] }),
      held: Array(points).fill(false),
      axes: range(axes),
      view: undefined,
    },
  );
}

/** @param {number} features */
function sourceValidator(features) {
  const values = nullable(list(name, 2));
  const column = record({ name, position: integer(0, 999), unit: text(20), values });
  return record({
    width: integer(1, 1000),
    label: nullable(column),
    features: list(column, features),
    decimal: nullable(oneOf(["point", "comma"])),
    omit: list(name, 0, 100),
  });
}

/** @param {number} features @returns {Validator} */
const axesValidator = (features) => (value, path) => {
  const axes = list(integer(0, features - 1), 1, 3)(value, path);
  ensure(new Set(axes).size === axes.length, path, "different features");
  return axes;
};

/** @param {number} features @param {number} classes @param {Validator} value @returns {Validator} */
const boundaryValidator = (features, classes, value) => (given, path) => {
  ensure(isRecord(given), path, "an object");
  const { length } = list((axis) => axis, 1, 2)(given.axes, `${path}.axes`);
  const label = integer(0, classes - 1);
  /** @type {Validator} */
  const places = (vertices, where) => {
    const read = list(list(value, length), length, length > 1 ? MOST_VERTICES : 1)(vertices, where);
    ensure(!hasRepeats(read), where, "places that each differ from the one before");
    return read;
  };
  const sides = length > 1 ? ["left", "right"] : ["right"];
  const line = record({ path: places, label, side: oneOf(sides) }, { side: sides[0] });
  const lines = list(line, 1, MOST_LINES);
  return record({ axes: axesValidator(features), lines, rest: label })(given, path);
};

function classifierValidator() {
  const byType = catalogue.classifiers.map(({ type, options }) => {
    const fields = options.map((option) => [
      option.name,
      satisfying((value) => isAllowed(option, value), describeAllowed(option)),
    ]);
    return [type, partialRecord(Object.fromEntries(fields))];
  });
  // Any type is read, so that the points of a scene with a user's own model open on other servers.
  return record(
    { type: name, options: partialRecord(Object.fromEntries(byType)) },
    { options: {} },
  );
}

/** @param {number} classes @param {Record<string, Validator>} settings that a question can state */
function lessonValidator(classes, settings) {
  const fields = {
    title: name,
    text: list(prose, 0, MOST_PARAGRAPHS),
    task: prose,
    question: prose,
    measure: oneOf(MEASURE_NAMES),
    class: nullable(integer(0, classes - 1)),
    given: partialRecord(settings),
    explanation: prose,
  };
  const defaults = { task: "", question: "", measure: "label", class: 0, explanation: "" };
  return record(fields, { ...defaults, given: {} });
}
