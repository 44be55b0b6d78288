"""From a file's bytes to points and labels, one stage after another."""

from codecs import BOM_UTF8
from itertools import compress, islice
from typing import Any, cast

import numpy as np
from pydantic_core import to_json

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.data.tables import roles
from boundary_lab.data.tables.categories import Spellings, note_lone_classes, read_labels
from boundary_lab.data.tables.columns import MOST_TEXTS, Column, make_columns
from boundary_lab.data.tables.data_rows import data_rows, summary_rows
from boundary_lab.data.tables.formats import read_sheet
from boundary_lab.data.tables.groups import read_groups
from boundary_lab.data.tables.header import with_header
from boundary_lab.data.tables.leaks import Leaks
from boundary_lab.data.tables.numbers import check_size, settle_decimals
from boundary_lab.data.tables.points import Feature, points_of, read_features, values_of
from boundary_lab.data.tables.records import (
    ColumnSummary,
    ImportedTable,
    Layout,
    Options,
    RowSample,
    Sheet,
    SkippedRow,
    Source,
    SourceColumn,
    TableLimits,
    past_limit,
)
from boundary_lab.data.tables.samples import rows_that_fit, stratified_sample
from boundary_lab.data.tables.spreadsheets import WorkbookReader, read_here
from boundary_lab.names import name_order
from boundary_lab.refusal import Refusal
from boundary_lab.wording import counted, quote

PREVIEW_ROWS = 6
# The size of a row in a request is judged from about this many cells.
_MEASURED_CELLS = 5_000


def import_table(
    content: bytes, limits: TableLimits, options: Options, reader: WorkbookReader = read_here
) -> ImportedTable:
    """Read a table, guessing what the options leave open. The answer is meant for `encode`.

    Raises `Refusal` for whatever cannot be read, unless a draft was asked for.
    """
    reading = _Import(limits, options)
    try:
        reading.run(content, reader)
    except Refusal as refusal:
        warning = reading.layout.warning
        cause = f"{refusal.cause}. {warning}" if warning else refusal.cause
        if not options.draft:
            raise Refusal("file", cause) if warning else refusal from None
        reading.table.problem, reading.table.echo = cause, None
    return reading.table


class _Import:
    def __init__(self, limits: TableLimits, options: Options) -> None:
        self.limits, self.options = limits, options
        self.layout = Layout()
        self.table = ImportedTable(layout=self.layout if options.draft else None)
        self.notes = self.table.notes
        self.spellings = Spellings(options.merge, self.layout, self.notes)
        # For each row of the columns, its line and whether it is still in.
        self.lines: list[int] = []
        self.kept: Bools = np.ones(0, dtype=bool)
        self.short_rows: dict[int, int] = {}

    def run(self, content: bytes, reader: WorkbookReader) -> None:
        options, table = self.options, self.table
        sheet = read_sheet(content, self.limits, options, self.layout, table, reader)
        if sheet.headings is None:
            has_bom = content.startswith(BOM_UTF8)
            sheet = with_header(sheet, has_bom, options, self.layout, self.notes)
        width = len(sheet.headings or [])
        columns, extras = _split_off_extras(self.read_columns(sheet))
        features, label = self.choose_columns(columns, width)

        # An empty name leaves out no class, whatever the first file did.
        omit = list(filter(None, options.omit or (options.like.omit if options.like else [])))
        labels = self.read_labels(label, omit) if label else [""] * len(self.lines)
        read_features(features, self.kept, self.spellings, self.notes)
        numeric = [feature.column for feature in features if not feature.is_text]
        decimal = settle_decimals(numeric, sheet.separator, options, self.notes, self.layout)
        if label and not label.heading.verbatim:
            for row, reason in summary_rows(numeric, labels, self.kept):
                self.skip(row, reason)
        with_nines = roles.with_true_nines(columns, options)
        for feature in features:
            feature.read_gap_code(self.kept, feature.column in with_nines, self.notes)
        self.skip_strays(features, labels)

        rows = self.choose_rows(features, labels, extras.get(roles.HELD_OUT))
        if label:
            order = extras.get(roles.CLASS_ORDER)
            ranks = order.values[rows] if order else None
            self.set_classes([labels[row] for row in rows.tolist()], label, ranks)
        if label and not options.like:
            is_text = {feature.column: feature.is_text for feature in features}
            self.notes += Leaks(label, len(features)).notes(is_text)
            self.set_groups(columns, rows, extras)
        described = self.set_points(features, rows, extras)
        own_label = SourceColumn(label.name, label.position) if label else None
        table.source = Source(described, own_label, width, decimal, omit)

    def read_columns(self, sheet: Sheet) -> list[Column]:
        if not sheet.headings:
            raise self.nothing_left()
        rows = data_rows(sheet, self.limits, self.options, self.table, self.layout, self.short_rows)
        columns = make_columns(sheet.headings, rows)
        if hidden := 0 if self.options.hidden else self.layout.hidden_rows:
            self.notes.append(f"The workbook hides {hidden:,} of its rows, which were left out.")
        if not columns or len(columns[0].lines) < len(self.table.skipped) - hidden:
            raise self.nothing_left()
        self.lines, self.kept = columns[0].lines, np.ones(len(columns[0].lines), dtype=bool)
        return columns

    def nothing_left(self) -> Refusal:
        if not self.table.skipped:
            return Refusal("file", "it has no rows below its header")
        first = self.table.skipped[0]
        return Refusal("file", f"its rows cannot be read: on line {first.row}, {first.reason}")

    def choose_columns(
        self, columns: list[Column], width: int
    ) -> tuple[list[Feature], Column | None]:
        options, table = self.options, self.table
        table.columns = [
            ColumnSummary(one.name, "number" if one.is_numeric else "text", gaps=one.gaps)
            for one in columns
        ]
        first_cells = [list(islice(column.cells(), PREVIEW_ROWS)) for column in columns]
        table.preview = [list(cells) for cells in zip(*first_cells, strict=True)]
        summaries = dict(zip(columns, table.columns, strict=True))

        as_text = roles.chosen_types(columns, options)
        chosen, label = roles.choose(
            summaries, as_text, width, options, self.limits, table, self.layout
        )
        features = [
            Feature(one, at, as_text.get(one), options.like, summaries[one])
            for at, one in enumerate(chosen)
            if one
        ]
        for column, summary in summaries.items():
            other = "the groups" if column.name == table.group else "left out"
            summary.fate = "the label" if column is label else summary.fate or other
        return features, label

    def skip(self, row: int, reason: str) -> None:
        self.kept[row] = False
        self.table.skipped.append(SkippedRow(self.lines[row], reason))

    def read_labels(self, column: Column, omit: list[str]) -> list[str]:
        self.limits.check_names(omit, "omit")
        if column.class_count > max(MOST_TEXTS, self.limits.classes):
            raise past_limit(quote(column.name), self.limits.classes, "classes", "label")
        labels = read_labels(column, omit, self.spellings, self.notes)
        reasons = {label: f"the class {quote(label)} is left out" for label in omit}
        reasons[""] = f"{quote(column.name)} is missing"
        for row, label in enumerate(labels):
            if label in reasons:
                self.skip(row, reasons[label])
        return labels

    def skip_strays(self, features: list[Feature], labels: list[str]) -> None:
        """A line with no values is a remark or a footer, unless other rows have its class."""
        is_empty = np.logical_and.reduce([np.isnan(one.column.values) for one in features])
        if is_empty.any():
            classes = set(compress(labels, (self.kept & ~is_empty).tolist())) - {""}
            for row in np.flatnonzero(is_empty & self.kept).tolist():
                if labels[row] not in classes:
                    self.skip(row, "it has no value for any feature")
        self.table.skipped.sort(key=lambda skip: skip.row)
        if not self.kept.any():
            raise self.nothing_left()

        needed = 1 + max(feature.column.position for feature in features)
        lines = compress(self.lines, self.kept.tolist()) if self.short_rows else []
        if short := [line for line in lines if self.short_rows.get(line, needed) < needed]:
            where = f"{counted(len(short), 'row')}, from line {short[0]}"
            self.notes.append(f"The last cells are absent in {where}, and were read as gaps.")

    def choose_rows(self, features: list[Feature], labels: list[str], held: Column | None) -> Ints:
        """The rows that were kept, or a sample of them."""
        table, options = self.table, self.options
        rows, width = np.flatnonzero(self.kept), len(table.features)
        is_held = np.zeros(len(self.lines), dtype=bool)
        if held:
            is_held[:] = [cell.lower() == "yes" for cell in held.cells()]

        few = rows[:: 1 + len(rows) * width // _MEASURED_CELLS]
        points = points_of(features, values_of(features, width, few)).tolist()
        row_bytes = len(to_json([points, [labels[row] for row in few]])) / len(few)
        size = rows_that_fit(is_held[rows], width, row_bytes, self.limits, options)
        if size < len(rows):
            table.sample = RowSample(len(rows), options.seed)
            position = {label: at for at, label in enumerate(dict.fromkeys(labels))}
            strata = 2 * np.array([position[label] for label in labels]) + is_held
            rows = rows[stratified_sample(strata[rows], size, options.seed)]
        table.rows = [self.lines[row] for row in rows.tolist()]
        table.held = is_held[rows].tolist() if held else None
        return rows

    def set_classes(self, labels: list[str], column: Column, order: Floats | None) -> None:
        table = self.table
        table.labels, table.classes = labels, list(name_order(labels))
        if order is not None:
            table.classes.sort(key=dict(zip(labels, order, strict=True)).__getitem__)
        if len(table.classes) > self.limits.classes:
            raise past_limit(quote(column.name), self.limits.classes, "classes", "label")
        self.limits.check_names(table.classes, "label")
        if not table.sample:
            note_lone_classes(labels, table.rows, self.notes)

    def set_groups(self, columns: list[Column], rows: Ints, extras: dict[str, Column]) -> None:
        table = self.table
        named = {one.name: one for one in columns}
        for name, column in extras.items():
            if name.startswith(roles.GROUP_BY) and table.group is None:
                table.group = name.removeprefix(roles.GROUP_BY)
                named[table.group] = column
        if table.group is None:
            return
        self.limits.check_names([table.group], "group")
        table.groups = read_groups(named[table.group], rows)
        count = len(set(table.groups) - {None})
        if count < 2 and self.options.group:
            raise Refusal("group", f"{quote(table.group)} needs at least two different values")
        self.notes.append(
            f"{quote(table.group)} puts the rows into {counted(count, 'group')}. Validation keeps "
            "each together, so its error is that on a group which the model has not seen."
        )

    def set_points(
        self, features: list[Feature], rows: Ints, extras: dict[str, Column]
    ) -> list[SourceColumn]:
        described = []
        for feature in features:
            self.limits.check_names(feature.categories, "category")
            order = extras.get(roles.ORDER_OF + feature.column.name)
            described.append(feature.describe(rows, order))
        values = values_of(features, len(self.table.features), rows)
        check_size(values, self.table, self.limits.value)
        self.table.points = cast(Any, points_of(features, values))
        return described


def _split_off_extras(columns: list[Column]) -> tuple[list[Column], dict[str, Column]]:
    """The table's own columns, and those that the page's export may have put after `class`."""
    extras = {}
    own = list(columns)
    while roles.is_extra(own[-1].heading.name) and len(own) > 2:
        column = own.pop()
        extras[column.heading.name] = column
    return (own, extras) if own[-1].heading.name == "class" else (columns, {})
