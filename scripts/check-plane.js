// Fails if one of the page's modules reads a scene's `axes` or `slice` for itself. They ask
// scene/plane.js, so that another kind of plane needs no change to them.

import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";

const READERS = [
  // The plane, and changes to it.
  ...["scene/plane.js", "scene/axes.js", "state/opening-plane.js"],
  // What is stored: the format, and the keys of students' answers.
  ...["scene/read.js", "lessons/marker/question-keys.js"],
  // A plane from the sandbox, before it is stored.
  "pyodide/sandbox.js",
  // The controls that choose the axes.
  ...["panels/features.js", "panels/pairs.js", "panels/plane-menu.js"],
];
const COMMENT_OR_STRING = /\/\*[\s\S]*?\*\/|\/\/.*|"(?:[^"\\\n]|\\.)*"/g;
// As in `scene.axes` and `{ view, slice } = scene`. A call of `slice` is a list's or a string's.
const READ = /(?<!\.\.)\.(?:axes|slice)\b(?!\()|[{,]\s*(?:axes|slice)\s*(?:[,}=]|:\s*\w+\s*\}\s*=)/;

const root = process.argv[2] ?? "static/js";
const readsFields = (/** @type {string} */ module) =>
  READ.test(readFileSync(join(root, module), "utf8").replace(COMMENT_OR_STRING, ""));

const faults = readdirSync(root, { recursive: true })
  .map((path) => path.replaceAll(sep, "/"))
  .filter((module) => module.endsWith(".js") && !READERS.includes(module) && readsFields(module));
for (const module of faults) console.error(`${module} reads axes or slice: ask scene/plane.js`);
process.exitCode = faults.length ? 1 : 0;
