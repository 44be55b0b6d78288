// What an imported table can be used for.

import { canFit, classifierRequest } from "../client/requests.js";
import { predictionsCsv } from "../exporting/csv.js";
import { download } from "../exporting/files.js";
import { counted } from "../lib/numbers.js";
import { pick } from "../lib/values.js";
import { withNamedColours } from "../plot/class-colours.js";
import { labelOf } from "../scene/classes.js";
import { classNames } from "../scene/format.js";
import { sceneOfTable } from "../scene/loading.js";
import { modelFeatures } from "../scene/plane.js";
import { withTestFile } from "../scene/points.js";
import { requestInBackground } from "../state/awaiting.js";
import { lendTestTool, seekingPlane } from "../state/opening-plane.js";
import { setUi, showNotice, startOn, store, ui } from "../state/state.js";

/** @import {Imported} from "../client/answer-types.js" */
/** @import {Scene} from "../scene/format.js" */
/**
 * @typedef {object} Use
 * @property {string} title
 * @property {string} action
 * @property {boolean} labelled
 * @property {(scene: Scene) => number[]} [matches] for a second file: the features to find in it
 * @property {(scene: Scene, table: Imported) => string | undefined} [objection]
 * @property {(scene: Scene, table: Imported) => string | undefined} [remark]
 * @property {(table: Imported, name: string) => void} finish
 */

const FEW_NAMES = 6;

/** Without a model there is nothing to test or to classify with. @param {Scene} scene */
export const hasModel = (scene) => canFit(scene, scene.classifiers[ui.plot]);

/** The class with this name, or else the only one that is just spelt another way, or −1.
 * @param {Scene} scene @param {string} name */
function matchingLabel(scene, name) {
  const folded = (/** @type {string} */ text) =>
    text.toLowerCase().normalize("NFKC").replace(/\s+/g, " ").replace(/\.$/, "");
  const alike = scene.classes.filter((one) => folded(one.name) === folded(name));
  return labelOf(scene, alike.length === 1 ? alike[0].name : name);
}

/** @param {string[]} names */
const featuresInWords = (names) =>
  names.length > FEW_NAMES ? counted(names.length, "feature") : names.join(", ");

/** A second file may lack the features that the model does not use.
 * @param {Scene} scene @param {Imported} table */
const absentFeatures = (scene, { features }) =>
  featuresInWords(scene.features.filter((_, at) => !features[at]));

/** @type {Record<string, Use>} */
export const USES = {
  replace: {
    title: "New data",
    action: "Load",
    labelled: true,
    remark: (_, { held }) =>
      held?.includes(true)
        ? `Held out: ${counted(held.filter(Boolean).length, "row")}.`
        : undefined,
    finish(table, title) {
      const { held } = table;
      loadTable(table, { title, ...(held?.includes(true) && { held, testFile: title }) });
    },
  },
  test: {
    title: "Test set",
    action: "Use as the test set",
    labelled: true,
    matches: (scene) => [...scene.features.keys()],
    objection(scene, { classes }) {
      const unknown = classes.find((name) => matchingLabel(scene, name) < 0);
      return (
        unknown &&
        `The scene has no class “${unknown}”, so the file cannot test it. Untick it above or, if it goes by another name in the scene, rename it under More tools, Edit the classes.`
      );
    },
    remark(scene, table) {
      const absent = absentFeatures(scene, table);
      return (
        absent &&
        `The file lacks ${absent}, which the model does not use, so its rows have gaps there.`
      );
    },
    finish(table, name) {
      const { scene } = store;
      const labels = table.labels.map((label) => matchingLabel(scene, label));
      const absent = absentFeatures(scene, table);
      const title = absent ? `${name}, without ${absent}` : name;
      store.commit(withTestFile(scene, title, table.points, labels));
      setUi({ workingTab: "errors", isGalleryOpen: false });
    },
  },
  classify: {
    title: "Rows to classify",
    action: "Classify and download",
    labelled: false,
    matches: modelFeatures,
    objection: ({ hide }) =>
      hide.regions || hide.verdict
        ? `The labels would give away the ${hide.regions ? "regions, which are" : "verdict, which is"} hidden. Reveal ${hide.regions ? "them" : "it"} first.`
        : undefined,
    finish(table) {
      const { scene } = store;
      const features = modelFeatures(scene);
      const queries = table.points.map((row) => pick(row, features));
      const request = classifierRequest("predict", scene, scene.classifiers[ui.plot], { queries });
      if (!request) return;
      requestInBackground(request, (answer) => {
        download(predictionsCsv(table, answer, classNames(scene)), "predictions.csv");
        const used = featuresInWords(pick(table.features, features));
        showNotice(`Classified ${counted(queries.length, "row")} on ${used}.`);
      });
    },
  },
};

/** The scene has its own list of them. @param {import("../scene/format.js").Source} source */
function withoutCategories(source) {
  /** @param {import("../scene/format.js").SourceColumn} column */
  const bare = ({ name, position, unit, values, gap_code }) => ({
    name,
    position,
    unit,
    values,
    ...(gap_code && { gap_code }),
  });
  return {
    ...source,
    features: source.features.map(bare),
    label: source.label && bare(source.label),
  };
}

/** Put a table's rows in the scene, in their own units.
 * @param {import("../client/answer-types.js").Imported} table @param {Partial<Scene>} fields */
export function loadTable(table, fields) {
  const { features, source, sample } = table;
  const grouping = { groups: table.groups ?? [], groupedBy: table.group ?? "" };
  const named = { features, source: source && withoutCategories(source), sample, ...grouping };
  const scene = sceneOfTable(store.scene, table, { ...named, ...fields });
  const coloured = { ...scene, classes: withNamedColours(scene.classes) };
  startOn(features.length > 2 ? seekingPlane(coloured) : coloured, { hint: false });
  lendTestTool();
}
