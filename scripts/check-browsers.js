// Fails if the page's scripts or style sheets use something that one of the oldest supported
// browsers lacks. MDN's data says since when each feature exists.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { relative, resolve } from "node:path";
import { isIdentifier, isPropertyAccessExpression } from "typescript/ast/is";
import { API } from "typescript/sync";

// static/js/startup-check.js names the same versions. Chrome's is the oldest that Pyodide supports.
const OLDEST = { safari: "16.4", safari_ios: "16.4", chrome: "112", firefox: "121" };
// The page works where these do nothing. `user-select` comes with its prefixed twin.
const OPTIONAL = new Set([
  ...["oncontextmenu", "cursor", "resize", "scrollbar-width", "accent-color"],
  ...["animation-timeline", "user-select", "-webkit-tap-highlight-color", "selection"],
]);

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const GLOBALS = { ...api, ...javascript.builtins };

/** @param {object | undefined} entries @param {string} key */
const entry = (entries, key) => (entries && Object.hasOwn(entries, key) ? entries[key] : undefined);

/** @param {any} support one of a browser's entries for a feature */
const isUsable = (support) => !(support.flags || support.prefix || support.alternative_name);

/** @param {string | false} added as MDN writes it @param {string} version */
const isAddedBy = (added, version) =>
  Boolean(added) && added.replace("≤", "").localeCompare(version, "en", { numeric: true }) <= 0;

/** @param {any} feature MDN's entry, if it has one @param {string} name
 * @param {string} path @param {string} before the file's text up to the name */
function check(feature, name, path, before) {
  if (!feature?.__compat || OPTIONAL.has(name)) return;
  const lacking = Object.entries(OLDEST).filter(
    ([browser, version]) =>
      ![feature.__compat.support[browser]]
        .flat()
        .some((one) => isUsable(one) && isAddedBy(one.version_added, version)),
  );
  if (!lacking.length) return;
  const browsers = lacking.map((one) => one.join(" ")).join(", ");
  console.error(`${path}:${before.split("\n").length}: ${name} is not in ${browsers}`);
  process.exitCode = 1;
}

/** TypeScript says which interface each name belongs to. */
function checkScripts() {
  const compiler = new API({ cwd: process.cwd() });
  const snapshot = compiler.createSnapshot({ openProjects: [resolve("tsconfig.json")] });
  const [{ program, checker }] = snapshot.getProjects();

  /** The names of a type and of all that it extends. @param {any} type @returns {string[]} */
  function lineage(type) {
    if (type.isUnionType() || type.isIntersectionType()) return type.getTypes().flatMap(lineage);
    const symbol = checker.getApparentType(type).getSymbol();
    if (!symbol) return [];
    const declared = checker.getDeclaredTypeOfSymbol(symbol);
    const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
    return [symbol.name, ...bases.flatMap(lineage)];
  }

  /** @param {any} node an identifier */
  function featureOf(node) {
    const { text: name, parent } = node;
    const declaration = checker.getSymbolAtLocation(node)?.declarations[0];
    if (!/\/lib\.[\w.]+\.d\.ts$/.test(declaration?.path)) return undefined;
    if (!isPropertyAccessExpression(parent) || parent.name !== node) {
      return entry(GLOBALS, name) ?? entry(api.Window, name);
    }
    const named = entry(GLOBALS, parent.expression.text);
    if (named) return entry(named, `${name}_static`) ?? entry(named, name);
    const event = `${name.replace(/^on/, "")}_event`;
    return lineage(checker.getTypeAtLocation(parent.expression))
      .map((owner) => entry(GLOBALS[owner], name) ?? entry(GLOBALS[owner], event))
      .find(Boolean);
  }

  for (const path of program.getRootFileNames()) {
    const file = program.getSourceFile(path);
    const visit = (/** @type {any} */ node) => {
      if (isIdentifier(node)) {
        check(featureOf(node), node.text, relative(".", path), file.text.slice(0, node.end));
      }
      node.forEachChild(visit);
    };
    visit(file);
  }
  compiler.close();
}

/** Patterns are enough to find the names, since Biome has laid the text out. @param {string} path */
function checkStyles(path) {
  const text = readFileSync(path, "utf8").replace(/\/\*.*?\*\//gs, (comment) =>
    comment.replace(/./g, " "),
  );
  const functions = { ...css.types, ...css.types.color, ...css.types.image };
  /** @type {[RegExp, (name: string, value: string) => unknown][]} */
  const kinds = [
    [/^ +([\w-]+):\s/gm, (name) => entry(css.properties, name)],
    [/^ +([\w-]+): ([\w-]+);/gm, (name, value) => entry(entry(css.properties, name), value)],
    [/\s([\w-]+)\(/g, (name) => entry(functions, name)],
    [/:([\w-]+)/g, (name) => entry(css.selectors, name)],
    [/@([\w-]+)/g, (name) => entry(css["at-rules"], name)],
    [/(&)/g, () => css.selectors.nesting],
  ];
  for (const [pattern, featureOf] of kinds) {
    for (const { 1: name, 2: value, index } of text.matchAll(pattern)) {
      check(featureOf(name, value), name, path, text.slice(0, index + 1));
    }
  }
}

checkScripts();
for (const name of readdirSync("static/css")) checkStyles(`static/css/${name}`);
