// What an imported table can be used for.

import { predictionsCsv } from "../exporting/csv.js";
import { download } from "../exporting/download.js";
import { counted } from "../lib/numbers.js";
import { loadTable } from "../panels/data.js";
import { labelOf } from "../scene/classes.js";
import { withTestFile } from "../scene/points.js";
import { modelFeatures } from "../scene/view.js";
import { lastingErrand } from "../server/errand.js";
import { canFit, question } from "../server/requests.js";
import { setUi, store, tell, ui } from "../state.js";

/** @import {Scene} from "../scene/format.js" */
/** @import {Imported} from "../server/answer-types.js" */
/**
 * @typedef {object} Use
 * @property {string} title
 * @property {string} action
 * @property {boolean} labelled
 * @property {(scene: Scene) => boolean} possible
 * @property {(scene: Scene) => number[]} [needs] the scene's features that the table must have
 * @property {(scene: Scene, table: Imported) => string | undefined} [objection]
 * @property {(table: Imported, name: string) => void} finish
 */

/** @param {Scene} scene */
const hasModel = (scene) => canFit(scene, scene.classifiers[ui.plot]);

/** As within one file, letter case does not make another class. @param {Scene} scene
 * @param {string} name */
function matchingLabel(scene, name) {
  const exact = labelOf(scene, name);
  return exact < 0
    ? scene.classes.findIndex((one) => one.name.toLowerCase() === name.toLowerCase())
    : exact;
}

/** @type {Record<string, Use>} */
export const USES = {
  replace: {
    title: "New data",
    action: "Load",
    labelled: true,
    possible: () => true,
    finish: (table, title) => loadTable(table, { title }),
  },
  test: {
    title: "Test set",
    action: "Use as the test set",
    labelled: true,
    possible: hasModel,
    needs: (scene) => [...scene.features.keys()],
    objection(scene, { classes }) {
      const stranger = classes.find((name) => matchingLabel(scene, name) < 0);
      return (
        stranger &&
        `The scene has no class “${stranger}”, so the file cannot test it. If the class goes by another name there, rename it with the pencil first.`
      );
    },
    finish({ points, labels }, name) {
      const { scene } = store;
      const known = labels.map((label) => matchingLabel(scene, label));
      store.commit(withTestFile(scene, name, points, known));
      setUi({ workingTab: "errors" });
    },
  },
  classify: {
    title: "Rows to classify",
    action: "Classify and download",
    labelled: false,
    possible: hasModel,
    needs: modelFeatures,
    finish(table) {
      const { scene } = store;
      const request = question("predict", scene, scene.classifiers[ui.plot], {
        queries: table.points,
      });
      if (!request) return;
      lastingErrand(request, (answer) => {
        download(predictionsCsv(table, answer), "predictions.csv");
        tell(`Classified ${counted(table.points.length, "row")} on ${table.features.join(", ")}.`);
      });
    },
  },
};
