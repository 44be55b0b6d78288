// The preview of a table: its guesses can be changed before anything is replaced.

import { h } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { limits } from "../scene/catalogue.js";
import { changed, store, watch } from "../state/state.js";
import { collapsible } from "../widgets/collapsible.js";
import { closeDialog, isDialogOpen, openDialog } from "../widgets/dialog.js";
import { scrolling } from "../widgets/tables.js";
import {
  button,
  checkbox,
  hint,
  labelled,
  numberField,
  segments,
  select,
} from "../widgets/widgets.js";
import { columnList } from "./column-list.js";
import { ANY_COLUMNS, Reading } from "./reading.js";
import { hasModel, USES } from "./uses.js";

/** @import {Draft} from "../client/answer-types.js" */
/** @typedef {[string, string][]} Menu */

const MOST_SKIPPED_SHOWN = 1000;
const MOST_CLASSES_SHOWN = 40;
const MOST_MATCHES_SHOWN = 12;
const FEW_CLASSES = 6;
const FEW_NOTES = 4;
/** @type {Menu} */
const DECIMALS = [
  ["", "As the other numbers"],
  ["point", "A point: 1,234 is over a thousand"],
  ["comma", "A comma: 1,234 is just over one"],
];

/** @type {Reading | null} */
let open = null;

/** @param {File} file @param {string} [start] its first text, if it is too large to send whole */
export function previewImport(file, start) {
  open?.stop();
  open = null;
  const reading = new Reading(file, start);
  openDialog(file.name, () => view(reading));
  open = reading;
  reading.refresh();
}

// A reading depends on the choices and, for a second file, on the scene.
watch(() => {
  if (isDialogOpen()) return open?.refresh();
  open?.stop();
  open = null;
});

/** @param {Reading} reading */
function view(reading) {
  const draft = reading.latest?.draft;
  const { current, problem, use } = reading;
  const isAsking = Boolean(current?.label_choices.length) && use.labelled && !problem;
  const isReady = current && !problem && !isAsking;
  const finish = () => {
    // The second click of a double click can arrive before the dialog has gone.
    if (!isDialogOpen() || !isReady) return;
    closeDialog();
    use.finish(current, reading.file.name);
  };
  const retry = () => {
    reading.stop();
    changed();
  };
  const isSample = draft?.sample && !use.matches;
  const hasColumns = draft && draft.columns.length > 0;
  return [
    draft && hasModel(store.scene) && useButtons(reading),
    draft && h("div.stack", null, layoutControls(reading, draft)),
    hasColumns && h("div.stack", null, columnMenus(reading, draft)),
    use.labelled && classControls(reading),
    isSample && sampleControls(reading, draft),
    draft && remarks(reading, draft),
    hasColumns && columnList(reading, draft),
    h(
      "div.stack.import-actions",
      null,
      h(
        "div",
        { role: "status" },
        problem ? h("p.warning", null, problem) : !isAsking && summary(reading),
      ),
      current && isAsking && labelQuestion(reading, current),
      h(
        "div.row",
        null,
        button(isSample ? "Load the sample" : use.action, finish, {
          class: "primary",
          disabled: !isReady,
        }),
        button("Cancel", closeDialog),
        reading.failure && button("Try again", retry),
      ),
    ),
  ];
}

/** @param {Reading} reading */
function useButtons(reading) {
  /** @type {Menu} */
  const uses = Object.entries(USES).map(([name, { title }]) => [name, title]);
  return segments("Use", reading.choices.use, uses, (use) =>
    use === reading.choices.use ? undefined : reading.choose({ use, ...ANY_COLUMNS }),
  );
}

/** Where the table is in the file. @param {Reading} reading @param {Draft} draft */
function layoutControls(reading, { layout, encoding: taken }) {
  const { sheet, encoding, header, transpose, hidden, decimal } = reading.choices;

  /** @type {Menu} */
  const lines = layout.top.map(({ row, cells }) => [
    String(row),
    `${transpose ? "Column" : "Line"} ${row}: ${cells.join(", ").slice(0, 60)}`,
  ]);
  const headerLine = header ?? String(layout.header ?? 0);
  if (headerLine !== "0" && !lines.some(([line]) => line === headerLine)) {
    lines.push([headerLine, `Line ${headerLine}`]);
  }
  const afresh = { ...ANY_COLUMNS, header: null };
  const encodings = Object.entries(layout.encodings);
  return [
    encodings.length > 0 &&
      select("Encoding", encoding ?? taken ?? "", encodings, (encoding) =>
        reading.choose({ ...ANY_COLUMNS, encoding }),
      ),
    layout.sheets.length > 1 &&
      select(
        "Sheet",
        sheet ?? layout.sheet ?? "",
        layout.sheets.map((name) => [name, name]),
        (sheet) => reading.choose({ ...afresh, sheet, transpose: null }),
      ),
    lines.length > 0 &&
      select("Header row", headerLine, [["0", "None"], ...lines], (header) =>
        reading.choose({ ...ANY_COLUMNS, header }),
      ),
    (decimal !== null || layout.ambiguous_decimal) &&
      select("Decimal mark", decimal ?? "", DECIMALS, (mark) =>
        reading.choose({ decimal: mark || null }),
      ),
    h(
      "div.row.wrap",
      null,
      (lines.length > 0 || transpose) &&
        checkbox("Transpose: each row is a feature", Boolean(transpose), (transpose) =>
          reading.choose({ ...afresh, transpose }),
        ),
      layout.hidden_rows > 0 &&
        checkbox("Include hidden rows", Boolean(hidden), (hidden) => reading.choose({ hidden })),
    ),
  ];
}

/** The label, and in a second file the column for each of the scene's features.
 * @param {Reading} reading @param {Draft} draft */
function columnMenus(reading, draft) {
  const { use, choices } = reading;
  const { scene } = store;
  /** @type {Menu} */
  const columns = draft.columns.map(({ name }) => [name, name]);
  columns.unshift(["", "Choose…"]);
  const found = choices.features ?? (reading.latest?.use === choices.use ? draft.features : []);
  const matched = scene.features.map((_, at) => found[at] ?? "");
  // Taking another feature's column swaps the two.
  const match = (/** @type {number} */ feature, /** @type {string} */ name) => {
    const swapped = matched.map((old) => (name && old === name ? matched[feature] : old));
    reading.choose({ features: swapped.with(feature, name) });
  };
  // Of many features, only those that were not found need a menu.
  const wanted = use.matches?.(scene) ?? [];
  const isOpen = (/** @type {number} */ at) =>
    !matched[at] || (choices.features && matched[at] !== scene.features[at]);
  const shown = wanted.length > MOST_MATCHES_SHOWN ? wanted.filter(isOpen) : wanted;
  const label = choices.label ?? (draft.label_choices.length ? "" : (draft.label ?? ""));
  return [
    use.labelled && select("Label column", label, columns, (name) => reading.setLabel(name)),
    shown
      .slice(0, MOST_MATCHES_SHOWN)
      .map((at) => select(scene.features[at], matched[at], columns, (name) => match(at, name))),
    draft.layout.other_names &&
      checkbox("Match the columns by position", Boolean(choices.by_position), (by_position) =>
        reading.choose({ by_position }),
      ),
  ];
}

/** @param {Reading} reading @param {Draft} draft */
const labelQuestion = (reading, { label_choices }) =>
  h(
    "div.row.wrap",
    { role: "group", "aria-label": "The label" },
    h("strong", null, "Which column is to be predicted?"),
    h(
      "div.row.wrap",
      null,
      label_choices.map((name) => button(h("bdi", null, name), () => reading.setLabel(name))),
    ),
  );

/** @param {Reading} reading @param {Draft} draft */
function sampleControls(reading, { points }) {
  const { sample, seed } = reading.choices;
  const rows = Math.min(sample ?? Infinity, points.length || limits.points);
  /** @param {string} name @param {"sample" | "seed"} choice @param {number} value
   * @param {number} min @param {number} max */
  function field(name, choice, value, min, max) {
    const set = (/** @type {number} */ typed) => reading.choose({ [choice]: typed });
    const bounds = { whole: true, min, max };
    return labelled(name, numberField(`${name} of the sample`, value, set, bounds));
  }
  return h(
    "div.stack",
    null,
    hint(
      "The file is too large to use whole. In the sample, each class has its share of the rows.",
    ),
    h(
      "div.row.wrap.sample-fields",
      null,
      field("Rows", "sample", rows, 1, limits.points),
      field("Seed", "seed", seed, 0, 999_999),
    ),
  );
}

/** @param {Reading} reading */
function classControls(reading) {
  if (!reading.latest) return null;
  const { draft, omit: wasOmitted } = reading.latest;
  const { omit, choices, use } = reading;
  const names = [...new Set([...wasOmitted, ...draft.classes])]
    .slice(0, MOST_CLASSES_SHOWN)
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  const keep = (/** @type {string} */ name, /** @type {boolean} */ kept) =>
    reading.choose({ omit: kept ? omit.filter((other) => other !== name) : [...omit, name] });
  const { merged } = draft.layout;
  return (
    names.length > 0 &&
    h(
      "div.stack",
      null,
      h(
        "div.row.wrap",
        { role: "group", "aria-label": "Classes to keep" },
        h("span.soft", null, "Classes"),
        names.map((name) => checkbox(name, !omit.includes(name), (kept) => keep(name, kept))),
      ),
      merged !== null &&
        !use.matches &&
        checkbox(
          "Merge spellings that differ in case or spacing",
          choices.merge ?? merged,
          (merge) => reading.choose({ merge }),
        ),
    )
  );
}

/** @param {Reading} reading */
function summary({ current, use }) {
  if (!current) return hint("Reading…");
  const { points, features, classes, skipped, sample } = current;
  const found = (use.matches?.(store.scene) ?? [...features.keys()]).filter((at) => features[at]);
  const rows = sample
    ? `${points.length.toLocaleString("en")} of ${counted(sample.of, "row")}`
    : counted(points.length, "row");
  const sizes = [rows, counted(found.length, "feature")];
  const names = classes.length <= FEW_CLASSES ? ` (${classes.join(", ")})` : "";
  if (classes.length) sizes.push(`${counted(classes.length, "class", "classes")}${names}`);
  const lost = skipped.length ? ` ${counted(skipped.length, "row")} skipped.` : "";
  return h("p", null, `${sizes.join(", ")}.${lost}`);
}

/** @param {Reading} reading @param {Draft} draft */
function remarks({ use, current, problem }, draft) {
  const { skipped } = draft;
  // The list of columns and the label's menu show these already.
  const isShown = /^“.*?” is not a feature: |was taken as the label\.$|^The label could also be /s;
  const notes = draft.notes.filter((note) => !isShown.test(note)).map((note) => hint(note));
  const remark = current && !problem && use.remark?.(store.scene, current);
  const reasons = skipped
    .slice(0, MOST_SKIPPED_SHOWN)
    .map(({ row, reason }) => h("li", null, `Line ${row}: ${reason}`));
  const unlisted = skipped.length - reasons.length;
  const isLong = notes.length > FEW_NOTES + 1;
  if (!remark && !notes.length && !skipped.length) return null;
  return h("div.stack", null, [
    remark && hint(remark),
    isLong ? notes.slice(0, FEW_NOTES) : notes,
    isLong && collapsible("More notes", notes.slice(FEW_NOTES)),
    skipped.length > 0 &&
      collapsible(
        "Skipped rows",
        h("div.capped", null, scrolling("Skipped rows", h("ul", null, reasons))),
        unlisted > 0 &&
          hint(`The API's “import” endpoint lists the other ${counted(unlisted, "row")} too.`),
      ),
  ]);
}
