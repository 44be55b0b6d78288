// Fails if one of the page's modules imports from a floor above its own, be it only a type.
// Biome finds the import circles within a floor.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

// From the bottom. "." is the modules that are in no folder.
const FLOORS = [
  ...["lib", "scene", "client", "pyodide", "plot", "state", "widgets", "classifiers", "tools"],
  ...["stage", "exporting", "storage", "lessons/marker", "lessons/player", "lessons/editor"],
  ...["lessons/results", "importing", "dialogs", "panels", "notebook", "."],
];
const IMPORT = /(?:\bfrom|\bimport)\s*\(?\s*["'](\.[^"']*)["']/g;

const root = process.argv[2] ?? "static/js";

/** @param {string} module relative to the root */
const floorOf = (module) =>
  FLOORS.findIndex((floor) => (dirname(module) + sep).startsWith(join(floor) + sep));

/** @param {string} module */
function faultsOf(module) {
  if (floorOf(module) < 0) return [`${module} is in a folder that is not one of the floors`];
  return [...readFileSync(join(root, module), "utf8").matchAll(IMPORT)]
    .map(([, path]) => relative(root, join(root, dirname(module), path)))
    .filter((imported) => floorOf(imported) > floorOf(module))
    .map((imported) => `${module} imports ${imported}, which is on a higher floor`);
}

const faults = readdirSync(root, { recursive: true })
  .filter((path) => path.endsWith(".js"))
  .flatMap(faultsOf);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
