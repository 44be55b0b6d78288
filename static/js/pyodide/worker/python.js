// Unpacks the engine's archives into Pyodide, and gives the function that answers requests.

const BLOCK_BYTES = 512;
const SIGINT = 2;
const SIGNAL_MS = 50;
// Looking at the clock at every read would slow a loop down.
const READS_PER_LOOK = 4;

/** The files in a gzipped tar. @param {Blob} archive */
export async function unpack(archive) {
  const stream = archive.stream().pipeThrough(new DecompressionStream("gzip"));
  const tar = new Uint8Array(await new Response(stream).arrayBuffer());
  const decoder = new TextDecoder();
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  const files = new Map();
  for (let at = 0; tar[at]; ) {
    /** @param {number} start @param {number} length */
    const field = (start, length) =>
      decoder.decode(tar.subarray(at + start, at + start + length)).split("\0")[0];
    const [name, size, folder] = [field(0, 100), parseInt(field(124, 12), 8), field(345, 155)];
    at += BLOCK_BYTES;
    files.set(folder ? `${folder}/${name}` : name, tar.subarray(at, at + size));
    at += Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
  }
  return files;
}

/** Puts files where Python imports from. @param {any} pyodide @param {Map<string, Uint8Array>} files */
export function install(pyodide, files) {
  const packages = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const [name, content] of files) {
    const path = `${packages}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content, { canOwn: true });
  }
}

/** Has pydantic build each schema when it is first used. Most only document the API, and building
 * them all is a quarter of the time that the imports take. @param {any} pyodide */
export function deferSchemas(pyodide) {
  pyodide.runPython(`
import os, pydantic
os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
pydantic.BaseModel.model_config["defer_build"] = True`);
}

/**
 * `Engine.reply` in app/boundary_lab/engine.py.
 * @param {any} pyodide @param {object} limits
 * @param {(limits: string) => any} [start] gives the Python object
 * @returns {(path: string, params: string[][], body: Uint8Array, shouldStop: () => boolean) => string}
 */
export function openEngine(
  pyodide,
  limits,
  start = (given) => pyodide.pyimport("boundary_lab.engine").Engine(given),
) {
  // Importing makes many objects and no garbage. `Engine` turns the collector on again.
  pyodide.runPython("import gc; gc.disable()");
  deferSchemas(pyodide);
  const engine = start(JSON.stringify(limits));
  return (path, params, body, shouldStop) =>
    engine.reply(JSON.stringify([path, params]), body, shouldStop);
}

/** The same, for app/boundary_lab/sandbox/engine.py.
 * @param {any} pyodide @param {object} limits @param {(message: string) => void} tell
 * @returns {ReturnType<typeof openEngine>} */
export function openSandbox(pyodide, limits, tell) {
  const reply = openEngine(pyodide, limits, (given) =>
    pyodide.pyimport("boundary_lab.sandbox.engine").start(given, tell),
  );
  // Python keeps reading this for a signal that another thread has written. Here the clock does.
  let [reads, dueAt] = [0, 0];
  const signal = {
    get 0() {
      if (++reads % READS_PER_LOOK || Date.now() < dueAt) return 0;
      dueAt = Date.now() + SIGNAL_MS;
      return SIGINT;
    },
    set 0(_) {},
  };
  return (...request) => {
    pyodide.setInterruptBuffer(signal);
    const text = reply(...request);
    pyodide.setInterruptBuffer();
    return text;
  };
}
