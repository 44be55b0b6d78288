// The preview of a table: its guesses can be changed before anything is replaced.

import { h } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { button, check, fold, hint, scrolling, segments, select } from "../panels/widgets.js";
import { errand } from "../server/errand.js";
import { changed, store } from "../state.js";
import { closeDialog, openDialog } from "./dialog.js";
import { USES } from "./import-uses.js";

/** @import {Imported} from "../server/answer-types.js" */

const MOST_SKIPPED_SHOWN = 1000;
/** @type {[string, string][]} */
const DECIMALS = [
  ["", "As the other numbers"],
  ["point", "A point: 1,234 is over a thousand"],
  ["comma", "A comma: 1,234 is just over one"],
];

class Preview {
  use = "replace";
  /** The user's choices; the server guesses what is left empty. */
  label = "";
  /** @type {string[] | null} */
  features = null;
  decimal = "";
  /** The latest reading that worked, for its columns and first rows. @type {Imported | null} */
  layout = null;
  /** The reading under the present choices. @type {Imported | null} */
  table = null;
  problem = "";

  /** @param {File} file */
  constructor(file) {
    this.file = file;
  }

  /** @param {Partial<Preview>} choices */
  choose(choices) {
    Object.assign(this, choices, { table: null, problem: "" });
    if (this.features?.includes(""))
      this.problem = "Choose a column for each of the scene's features above.";
    else if (this.features?.length === 0) this.problem = "Choose at least one feature.";
    else this.#read();
    changed();
  }

  /** @param {boolean} labelled @param {string[]} features */
  #request(labelled, features) {
    const query = new URLSearchParams(features.map((name) => ["feature", name]));
    if (!labelled) query.set("labelled", "false");
    if (labelled && this.label) query.set("label", this.label);
    if (this.decimal) query.set("decimal", this.decimal);
    return { path: `import?${query}`, body: this.file };
  }

  #read() {
    const keepLayout = (/** @type {Imported} */ table) => {
      this.layout = table;
      changed();
    };
    const accept = (/** @type {Imported} */ table) => {
      this.problem = USES[this.use].objection?.(store.scene, table) ?? "";
      this.table = table;
      keepLayout(table);
    };
    errand(this.#request(USES[this.use].labelled, this.features ?? []), accept, (cause) => {
      this.problem = cause;
      changed();
      // With no label to be found, the columns can still be shown to choose from.
      if (!this.layout) errand(this.#request(false, []), keepLayout, () => {});
    });
  }

  /** A second file's columns are matched to the scene's features by name, or else by position.
   * @param {string} use */
  chooseUse(use) {
    const { scene } = store;
    const { columns = [], features: guessed = [] } = this.layout ?? {};
    const named = (/** @type {string} */ name) =>
      columns.find((column) => column.name.toLowerCase() === name.toLowerCase())?.name;
    const byPosition = guessed.length === scene.features.length && !scene.features.some(named);
    const features = USES[use]
      .needs?.(scene)
      .map((at) => (byPosition ? guessed[at] : named(scene.features[at])) ?? "");
    this.choose({ use, features: features ?? null });
  }

  view() {
    const { layout, table, problem } = this;
    const use = USES[this.use];
    /** @type {[string, string][]} */
    const uses = Object.entries(USES).flatMap(([name, one]) =>
      one.possible(store.scene) ? [[name, one.title]] : [],
    );
    const finish = () => {
      closeDialog();
      if (table) use.finish(table, this.file.name);
    };
    return [
      layout && uses.length > 1 && segments("Use", this.use, uses, (name) => this.chooseUse(name)),
      layout && h("div.stack", null, this.#columnMenus(layout)),
      (this.decimal || problem.includes("decimal")) &&
        select("Decimal mark", this.decimal, DECIMALS, (decimal) => this.choose({ decimal })),
      layout && this.#firstRows(layout),
      h("div.stack", { role: "status" }, problem ? h("p.warning", null, problem) : report(table)),
      h(
        "div.row",
        null,
        button(use.action, finish, { class: "primary", disabled: !table || Boolean(problem) }),
        button("Cancel", closeDialog),
      ),
    ];
  }

  /** @param {Imported} layout */
  #columnMenus(layout) {
    const { scene } = store;
    const use = USES[this.use];
    /** @type {[string, string][]} */
    const columns = [
      ["", "Choose…"],
      ...layout.columns.map(({ name }) => /** @type {[string, string]} */ ([name, name])),
    ];
    const setLabel = (/** @type {string} */ label) =>
      this.choose({
        label,
        features: use.needs
          ? this.features
          : (this.features?.filter((name) => name !== label) ?? null),
      });
    return [
      use.labelled && select("Label column", this.label || (layout.label ?? ""), columns, setLabel),
      use
        .needs?.(scene)
        .map((feature, at) =>
          select(scene.features[feature], this.features?.[at] ?? "", columns, (name) =>
            this.choose({ features: this.features?.with(at, name) }),
          ),
        ),
    ];
  }

  /** @param {Imported} layout */
  #firstRows({ columns, preview, features: read, label: guessedLabel }) {
    const features = this.features ?? read;
    const label = USES[this.use].labelled && (this.label || guessedLabel);
    const toggle = (/** @type {string} */ toggled) => {
      const names = columns.map(({ name }) => name);
      const chosen = names.filter(
        (name) => name !== label && features.includes(name) !== (name === toggled),
      );
      this.choose({ features: chosen, label: label || "" });
    };
    const role = (/** @type {string} */ name) => ({
      "data-role": name === label ? "label" : features.includes(name) ? "feature" : "unused",
    });
    const headings = columns.map(({ name }) =>
      h(
        "th",
        role(name),
        name === label || USES[this.use].needs
          ? name
          : check(name, features.includes(name), () => toggle(name)),
      ),
    );
    const rows = preview.map((cells) =>
      h(
        "tr",
        null,
        cells.map((cell, at) => h("td", role(columns[at].name), cell)),
      ),
    );
    return scrolling(
      "The first rows",
      h("table.preview", null, h("thead", null, h("tr", null, headings)), h("tbody", null, rows)),
    );
  }
}

/** @param {Imported | null} table */
function report(table) {
  if (!table) return hint("Reading…");
  const { points, features, classes, skipped, notes } = table;
  const sizes = [counted(points.length, "row"), counted(features.length, "feature")];
  if (classes.length)
    sizes.push(`${counted(classes.length, "class", "classes")} (${classes.join(", ")})`);
  const reasons = skipped
    .slice(0, MOST_SKIPPED_SHOWN)
    .map(({ row, reason }) => h("li", null, `Line ${row}: ${reason}`));
  const unlisted = skipped.length - reasons.length;
  return [
    h("p", null, `${sizes.join(", ")}.`),
    notes.map((note) => hint(note)),
    skipped.length > 0 &&
      fold(
        `${counted(skipped.length, "row")} skipped`,
        h("div.capped", null, scrolling("Skipped rows", h("ul", null, reasons))),
        unlisted > 0 &&
          hint(`The API's “import” endpoint lists the other ${counted(unlisted, "row")} too.`),
      ),
  ];
}

/** @param {File} file */
export function previewImport(file) {
  const preview = new Preview(file);
  openDialog(file.name, () => preview.view());
  preview.choose({});
}
