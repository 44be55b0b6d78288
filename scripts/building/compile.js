// Runs compile.py in Pyodide, since only Pyodide's own Python writes bytecode that it can load.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [folder, optimize] = process.argv.slice(2);
// With a fixed seed the bytes are the same in every build, and so browsers keep their copies.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/folder", folder);
pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
pyodide.globals.get("compile_folder")("/folder", Number(optimize));
