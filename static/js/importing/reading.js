// A file, the user's choices about it, and the server's reading of it under those choices.

import { call, Refused } from "../client/transport.js";
import { capitalised } from "../lib/words.js";
import { limits } from "../scene/catalogue.js";
import { modelFeatures } from "../scene/plane.js";
import { changed, store } from "../state/state.js";
import { ofWholeFile, probeOf, stratifiedPart } from "./large-files.js";
import { USES } from "./uses.js";

/** @import {Draft} from "../client/answer-types.js" */
/** @import {Scene} from "../scene/format.js" */
/** @import {Part} from "./large-files.js" */
/** These are names of options. @typedef {"number" | "category" | "label" | "group" | "drop"} Role */
/**
 * The server guesses what is null. docs/importing.md describes its options.
 * @typedef {object} Choices
 * @property {string} use
 * @property {string | null} sheet
 * @property {string | null} encoding
 * @property {boolean | null} transpose
 * @property {boolean | null} hidden
 * @property {string | null} header
 * @property {string | null} decimal
 * @property {string | null} label
 * @property {Map<string, Role>} roles of the other columns that the user has changed
 * @property {string[]} nines the columns whose 999 is a value, and no code for a gap
 * @property {string[] | null} features of a second file
 * @property {boolean | null} by_position
 * @property {boolean | null} merge
 * @property {string[] | null} omit
 * @property {number | null} sample
 * @property {number} seed
 */

const ANY_CLASSES = { merge: null, omit: null };
export const ANY_COLUMNS = {
  ...ANY_CLASSES,
  label: null,
  roles: new Map(),
  nines: [],
  features: null,
  by_position: null,
};

export class Reading {
  /** @type {Choices} */
  choices = {
    use: "replace",
    sheet: null,
    encoding: null,
    transpose: null,
    hidden: null,
    header: null,
    decimal: null,
    sample: null,
    seed: 0,
    ...ANY_COLUMNS,
  };
  /** The latest answer, which the controls are drawn from even while it is out of date.
   * @type {{query: string, draft: Draft, use: string, omit: string[]} | null} */
  latest = null;
  /** Why the present request got no answer. */
  failure = "";
  showsEveryColumn = false;
  #asked = "";
  #request = new AbortController();

  /** @type {Part | undefined} */
  #probe;

  /** @param {File} file @param {string} [start] its first text, if it is too large to send whole */
  constructor(file, start) {
    this.file = file;
    this.start = start;
  }

  get use() {
    return USES[this.choices.use];
  }

  /** A second file leaves out the classes that the first did. */
  get omit() {
    return this.choices.omit ?? (this.use.matches && store.scene.source?.omit) ?? [];
  }

  /** The answer to the present choices and scene, once it has come. */
  get current() {
    return this.latest?.query === this.#query() && !this.failure ? this.latest.draft : null;
  }

  /** Why the file cannot be used as it is, if that is known. */
  get problem() {
    if (this.choices.features?.every((name) => !name)) return "Choose at least one feature.";
    const draft = this.current;
    if (!draft) return this.failure;
    const { problem } = draft;
    if (problem) return `${capitalised(problem)}.`;
    return this.use.objection?.(store.scene, draft) ?? "";
  }

  /** @param {Partial<Choices>} choices */
  choose(choices) {
    Object.assign(this.choices, choices);
    changed();
  }

  /** @param {string[]} names @param {Role} role */
  assign(names, role) {
    if (role === "label") return this.setLabel(names[0]);
    // Only one column holds the groups.
    const others = [...this.choices.roles].filter(([, old]) => old !== "group" || role !== old);
    const roles = new Map(others);
    for (const name of names) roles.set(name, role);
    const { label } = this.choices;
    const wasLabel = names.includes(label ?? this.latest?.draft.label ?? "");
    this.choose({ roles, ...(wasLabel && { ...ANY_CLASSES, label: null }) });
  }

  /** @param {string} label */
  setLabel(label) {
    const roles = new Map(this.choices.roles);
    roles.delete(label);
    this.choose({ ...ANY_CLASSES, label: label || null, roles });
  }

  /** Ask the server, unless it has been asked this already. */
  async refresh() {
    const [query, use, omit] = [this.#query(), this.choices.use, this.omit];
    if (query === this.#asked) return;
    this.stop();
    this.#asked = query;
    this.#request = new AbortController();
    const { signal } = this.#request;
    try {
      this.latest = { query, draft: await this.#read(query, signal), use, omit };
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Refused) this.failure = error.message;
      else if (error instanceof DOMException)
        this.failure = "The file has changed or gone. Open it again.";
      else throw error;
    }
    changed();
  }

  /** @param {string} query @param {AbortSignal} signal @returns {Promise<Draft>} */
  async #read(query, signal) {
    const { file, start } = this;
    const { sample, seed } = this.choices;
    if (!start || this.use.matches) return ask(query, file, signal);
    this.#probe ??= await probeOf(file, start, signal);
    const first = await ask(query, this.#probe.content, signal, [["sample", `${limits.points}`]]);
    if (first.problem) return ofWholeFile(first, this.#probe, seed);
    const part = await stratifiedPart(
      file,
      this.#probe,
      first,
      sample ?? limits.points,
      seed,
      signal,
    );
    const draft = ofWholeFile(await ask(query, part.content, signal), part, seed);
    // Only the probe has the file's first lines, among which the header is chosen.
    return { ...draft, layout: { ...draft.layout, top: first.layout.top } };
  }

  stop() {
    this.#request.abort();
    this.#asked = this.failure = "";
  }

  #query() {
    const { use: _, features, roles, sample, ...choices } = this.choices;
    const { labelled, matches } = this.use;
    const named = (/** @type {Role} */ role) =>
      [...roles.keys()].filter((name) => roles.get(name) === role);
    const options = {
      ...choices,
      draft: true,
      labelled,
      echo: !labelled,
      feature: features,
      number: named("number"),
      category: named("category"),
      group: named("group")[0],
      drop: named("drop"),
      omit: this.omit,
      ...(matches ? following(store.scene) : { sample: sample ?? limits.points }),
    };
    return JSON.stringify(options, (_, value) => value ?? undefined);
  }
}

/** The options go before the file, since those of a wide table are too long for an address.
 * @param {string} options @param {Blob} content @param {AbortSignal} signal
 * @param {string[][]} overrides @returns {Promise<Draft>} */
async function ask(options, content, signal, overrides = []) {
  const body = new Blob([options, content]);
  if (body.size > limits.bodyBytes) {
    throw new Refused(`The file is larger than the limit of ${limits.bodyBytes / 1e6} MB.`);
  }
  const params = [["preamble", `${body.size - content.size}`], ...overrides];
  return call(() => ({ path: "import", params, body }), signal);
}

/** The options that make a second file follow the scene's own. @param {Scene} scene */
function following(scene) {
  const { features, categories, source } = scene;
  const first = source ?? { features: features.map((name) => ({ name })) };
  const isRenamed = features.some((name, at) => name !== first.features[at].name);
  const used = modelFeatures(scene);
  const columns = first.features.map((one, at) => ({ ...one, categories: categories[at] }));
  return {
    like: JSON.stringify({ ...first, features: columns, omit: [] }),
    alias: isRenamed ? features : null,
    optional: [...features.keys()].filter((at) => !used.includes(at)),
    // The scene's classes decide which spellings are one.
    merge: false,
  };
}
