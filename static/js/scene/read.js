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
import { range, same } from "../lib/values.js";
import { catalogue, limits, styles } from "./catalogue.js";
import { hasCategories } from "./cells.js";
import { MOST_SCENES, sceneAt } from "./deck.js";
import {
  BLANK,
  classNames,
  DECK_FORMAT,
  FORMAT,
  HIDEABLE,
  LARGEST_SEED,
  LONGEST_TEXT,
  MOST_FOLDS,
  MOST_LINES,
  MOST_PLOTS,
  MOST_UNFOLDED,
  MOST_VERTICES,
  PRESENTABLE,
  TABS,
  VERSION,
} from "./format.js";
import { migrated } from "./migrate.js";
import { describeAllowed, isAllowed } from "./options.js";
import { planeValidator } from "./read-plane.js";
import { slideValidator } from "./read-slide.js";
import { largestVariance } from "./truth.js";
import { fittedView, isDrawable, withValidUnits } from "./view.js";

/** @import {Validator} from "../lib/validators.js" */
/** @import {Deck} from "./deck.js" */
/** @import {Scene} from "./format.js" */

const FIRST_WITH_DECKS = 3;
/** They can be large, and the scenes of a deck mostly share them. */
const SHARED = /** @type {const} */ (["points", "labels", "groups", "held", "truth", "plane"]);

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

/** @param {string} json @returns {Scene} */
export function parseScene(json) {
  try {
    return readScene(JSON.parse(json));
  } catch (error) {
    if (error instanceof SyntaxError) throw new Unreadable("it is damaged or cut short");
    throw error;
  }
}

/** A deck gives its first scene. Throws `Unreadable`. @param {any} given @returns {Scene} */
export function readScene(given) {
  if (![FORMAT, DECK_FORMAT].includes(given?.format)) {
    throw new Unreadable("it is not a Boundary Lab scene or deck");
  }
  const { format, version, ...fields } = given;
  if (Number.isInteger(version) && version > VERSION) {
    throw new Unreadable(
      `it is from a newer Boundary Lab (format ${version}; this one reads up to ${VERSION})`,
    );
  }
  integer(format === DECK_FORMAT ? FIRST_WITH_DECKS : 1, VERSION)(version, "version");
  if (format === DECK_FORMAT) return sceneAt(readDeck(migrated(fields, version), "deck"));
  const { deck = null, setAside, ...own } = migrated(fields, version);
  const scene = readFields(own, "scene");
  if (setAside !== undefined) {
    ensure(isRecord(setAside), "scene.setAside", "an object");
    const { deck: _, ...kept } = setAside;
    scene.setAside = readFields(kept, "scene.setAside");
  }
  ensure(deck !== null || !scene.slide, "scene.slide", "null in a scene with no deck");
  if (deck === null) return scene;
  const carried = readDeck(deck, "scene.deck", { at: integer(0, MOST_SCENES), isEditing: flag });
  return { ...scene, slide: scene.slide ?? carried.scenes[carried.at].slide, deck: carried };
}

/** A field that one of its scenes leaves out is as in the scene before.
 * @param {unknown} given @param {string} path
 * @param {Record<string, Validator>} position of a deck that a scene carries @returns {Deck} */
function readDeck(given, path, position = {}) {
  const entries = list(satisfying(isRecord, "an object"), 1, MOST_SCENES);
  const fields = { title: name, id: nullable(name), scenes: entries, ...position };
  const start = { at: 0, isEditing: false };
  const deck = { ...start, ...record(fields, { id: null, ...start })(given, path) };
  integer(0, deck.scenes.length - 1)(deck.at, `${path}.at`);
  /** @type {Scene[]} */
  const scenes = [];
  let inherited = {};
  for (const [at, entry] of deck.scenes.entries()) {
    const whole = { ...inherited, ...entry, slide: entry.slide ?? {} };
    scenes.push(readFields(whole, `${path}.scenes[${at}]`, scenes.at(-1)));
    const shared = SHARED.filter((key) => key in whole).map((key) => [key, scenes[at][key]]);
    inherited = { ...whole, ...Object.fromEntries(shared) };
  }
  return { ...deck, scenes };
}

/** @param {Record<string, any>} fields in the present format @param {string} path
 * @param {Scene} [before] the scene before it in a deck @returns {Scene} */
function readFields(fields, path, before) {
  const scene = {
    ...sceneValidator({ ...BLANK, categories: undefined, ...fields }, path, before)(fields, path),
    deck: null,
  };
  const names = classNames(scene);
  ensure(new Set(names).size === names.length, `${path}.classes`, "named differently");
  ensure(scene.priors?.some(Boolean) ?? true, `${path}.priors`, "above 0 for some class");
  ensure(scene.view?.every(isDrawable) ?? true, `${path}.view`, "ranges from low to high");
  return withValidUnits(scene.view ? scene : { ...scene, view: fittedView(scene) });
}

/** The lengths of most lists follow from those of a few.
 * @param {Record<string, any>} given @param {string} path @param {Scene} [before] */
function sceneValidator(given, path, before) {
  const sizeOf = (/** @type {string} */ key, /** @type {number} */ fewest, most = fewest) =>
    list((item) => item, fewest, most)(given[key], `${path}.${key}`).length;
  const features = sizeOf("features", 1, limits.features);
  const classes = sizeOf("classes", 1, limits.classes);
  // A test file may bring as many points again.
  const points = sizeOf("points", 0, 2 * limits.points);
  const axes = Math.min(sizeOf("axes", 1, 3), features);

  const value = number(-limits.value, limits.value);
  const covariance = number(-largestVariance(), largestVariance());
  const weight = number(0, limits.value);
  const style = integer(0, styles.length - 1);
  /** @type {Scene["categories"]} */
  const categories =
    given.categories === undefined
      ? Array(features).fill(null)
      : categoriesValidator(features)(given.categories, `${path}.categories`);
  const row = rowValidator(categories, value);
  const tilted = planeValidator(categories);
  const component = record(
    { mean: list(value, features), covariance: list(list(covariance, features), features), weight },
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
    sample: nullable(record({ of: integer(1, Number.MAX_SAFE_INTEGER), seed })),
    features: list(name, features),
    categories: () => categories,
    classes: list(record({ name, style, colour }, { colour: undefined }), classes),
    points: list(row, points),
    labels: list(integer(0, classes - 1), points),
    groups: list(nullable(integer(0, Number.MAX_SAFE_INTEGER)), 0, points),
    groupedBy: prose,
    held: list(flag, points),
    holdOut: record({ share: number(0, 0.9), seed }),
    folds: integer(2, MOST_FOLDS),
    testFile: nullable(prose),
    classifiers: list(classifierValidator(), 1, MOST_PLOTS),
    priors: nullable(list(weight, classes)),
    loss: nullable(list(list(value, classes), classes)),
    reject: nullable(value),
    positive: nullable(integer(0, classes - 1)),
    truth: hasCategories({ categories })
      ? satisfying((truth) => truth === null, "null in a scene with categories")
      : nullable(list(nullable(distribution), classes)),
    axes: axesValidator(features),
    slice: nullable(row),
    plane: nullable(tilted),
    seeksPlane: flag,
    view: list(list(value, 2), given.plane ? 2 : axes),
    camera: nullable(list(value, 3)),
    equalUnits: flag,
    query: nullable(row),
    queryPlace: nullable(list(value, 2)),
    trial: nullable(value),
    trialIndex: nullable(integer(0, Number.MAX_SAFE_INTEGER)),
    boundary: nullable(boundaryValidator(features, classes, value, tilted)),
    show: record(switches, BLANK.show),
    hide: record(Object.fromEntries(HIDEABLE.map((key) => [key, flag])), BLANK.hide),
    present: list(oneOf(Object.keys(PRESENTABLE)), 0, Object.keys(PRESENTABLE).length),
    layout: record(
      {
        tab: nullable(oneOf(Object.keys(TABS))),
        unfolded: nullable(list(prose, 0, MOST_UNFOLDED)),
      },
      BLANK.layout,
    ),
  };
  const { priors, loss, reject, truth, query, slice, plane, boundary } = fields;
  const settings = {
    classifier: classifierValidator(),
    priors,
    loss,
    reject,
    truth,
    query,
    slice,
    plane,
    boundary,
    axes: fields.axes,
    show: partialRecord(switches),
  };
  // What is shared with the scene before is checked once, while the sizes that it follows stay.
  const sameFeatures = same(categories, before?.categories);
  const [sameClasses, samePoints] = [
    classes === before?.classes.length,
    points === before?.points.length,
  ];
  const stillFits = {
    points: sameFeatures,
    labels: sameClasses && samePoints,
    groups: samePoints,
    held: samePoints,
    plane: sameFeatures,
    truth: sameFeatures && sameClasses,
  };
  const isChecked = (/** @type {(typeof SHARED)[number]} */ key) =>
    stillFits[key] && given[key] === before?.[key];
  const checked = SHARED.filter(isChecked).map((key) => [key, () => given[key]]);
  const { labels: _, ...defaults } = BLANK;
  return record(
    {
      ...fields,
      ...Object.fromEntries(checked),
      slide: nullable(slideValidator(classes, settings)),
    },
    {
      ...defaults,
      categories,
      ...(points ? {} : { labels: [] }),
      held: Array(points).fill(false),
      axes: range(axes),
      view: undefined,
    },
  );
}

/** Each feature's, or null for a number. @param {number} features */
function categoriesValidator(features) {
  /** @type {Validator} */
  const names = (given, path) => {
    const read = list(prose, 1, 2 * limits.points)(given, path);
    ensure(new Set(read).size === read.length, path, "named differently");
    return read;
  };
  return list(nullable(names), features);
}

/** @param {Scene["categories"]} categories @param {Validator} value @returns {Validator} */
function rowValidator(categories, value) {
  const cells = categories.map((names) => nullable(names ? integer(0, names.length - 1) : value));
  const row = list((cell) => cell, cells.length);
  return (given, path) =>
    row(given, path).map((/** @type {unknown} */ cell, /** @type {number} */ at) =>
      cells[at](cell, `${path}[${at}]`),
    );
}

/** @param {number} features @returns {Validator} */
const axesValidator = (features) => (value, path) => {
  const axes = list(integer(0, features - 1), 1, 3)(value, path);
  ensure(new Set(axes).size === axes.length, path, "different features");
  return axes;
};

/** @param {number} features @param {number} classes @param {Validator} value
 * @param {Validator} plane @returns {Validator} */
const boundaryValidator = (features, classes, value, plane) => (given, path) => {
  ensure(isRecord(given), path, "an object");
  const length = given.plane ? 2 : list((axis) => axis, 1, 2)(given.axes, `${path}.axes`).length;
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
  const fields = { axes: axesValidator(features), plane, lines, rest: label };
  return record(fields, { plane: undefined })(given, path);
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

// As in a sheet of Excel.
const MOST_COLUMNS = 16_384;

/** For the importer's `source`, which says how a table was read. @param {number} features */
function sourceValidator(features) {
  const values = nullable(list(name, 2));
  const position = integer(0, MOST_COLUMNS - 1);
  const column = record(
    { name, position, unit: text(20), values, gap_code: number(-1e16, 1e16) },
    { gap_code: undefined },
  );
  return record({
    width: integer(1, MOST_COLUMNS),
    label: nullable(column),
    features: list(column, features),
    decimal: nullable(oneOf(["point", "comma"])),
    omit: list(name, 0, 100),
  });
}
