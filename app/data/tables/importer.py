"""From a file's bytes to points and labels, one stage after another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from app.arrays import Floats
from app.classifiers.problem import class_order
from app.data.tables.cells import DecimalMark, fold, is_missing_number
from app.data.tables.checks import check_choice, check_classes, check_values
from app.data.tables.columns import Column, make_columns
from app.data.tables.decimals import read_features
from app.data.tables.feature_choice import guess_features
from app.data.tables.formats import read_sheet
from app.data.tables.header import with_header
from app.data.tables.label_choice import guess_label
from app.data.tables.labels import read_labels
from app.data.tables.limits import TableLimits, past_limit
from app.data.tables.orange import with_orange_header
from app.data.tables.own_export import with_export_header
from app.data.tables.sheet import Row, Sheet
from app.data.tables.wording import quote, quote_all
from app.refusal import Refusal

PREVIEW_ROWS = 6


@dataclass(frozen=True)
class ColumnSummary:
    name: str
    type: Literal["number", "text"]


@dataclass(frozen=True)
class SkippedRow:
    row: int
    reason: str


@dataclass(frozen=True)
class ImportedTable:
    points: list[list[float]]
    labels: list[str]
    classes: list[str]
    features: list[str]
    label: str | None
    columns: list[ColumnSummary]
    skipped: list[SkippedRow]
    # The file's own line number of each point.
    rows: list[int]
    preview: list[list[str]]
    notes: list[str]


def import_table(
    content: bytes,
    limits: TableLimits,
    *,
    label: str | None = None,
    features: Sequence[str] | None = None,
    labelled: bool = True,
    decimal: DecimalMark | None = None,
) -> ImportedTable:
    """Read a table, guessing the `label` and `features` that are not named.

    With `labelled` false the rows are to be classified, and no column is read as a label.
    Raises `Refusal` for whatever cannot be read.
    """
    sheet = _read_table(content, limits, labelled, decimal)
    rows, skipped = _set_aside_misshapen(sheet)
    columns = make_columns(sheet.headings or [], rows)
    notes = list(sheet.notes)

    chosen = [_find(name, columns, "feature") for name in features or []]
    label_column = None if label is None else _find(label, columns, "label")
    if labelled and label_column is None:
        label_column = guess_label(columns, chosen, limits.classes, notes)
    chosen = chosen or guess_features(columns, label_column, notes)
    check_choice(chosen, label_column, limits)
    if not labelled:
        label_column = None

    values = read_features(chosen, decimal, sheet.separator, notes)
    reasons = _reasons_to_skip(values, chosen, label_column)
    skipped += [SkippedRow(rows[index].line, reason) for index, reason in reasons.items()]
    skipped.sort(key=lambda skip: skip.row)
    kept = [index for index in range(len(rows)) if index not in reasons]
    if not kept:
        raise _nothing_left(skipped)

    points = values[kept]
    lines = [rows[index].line for index in kept]
    labels = []
    if label_column:
        labels = read_labels([label_column.texts[index] for index in kept], lines, notes)
        check_classes(set(labels), label_column, limits)
    check_values(points, lines, chosen, limits)
    return ImportedTable(
        points=points.tolist(),
        labels=labels,
        classes=list(class_order(labels)),
        features=[column.name for column in chosen],
        label=label_column.name if label_column else None,
        columns=[ColumnSummary(c.name, "number" if c.is_numeric else "text") for c in columns],
        skipped=skipped,
        rows=lines,
        preview=[[str(c.cells[i]) for c in columns] for i in range(min(PREVIEW_ROWS, len(rows)))],
        notes=notes,
    )


def _read_table(
    content: bytes, limits: TableLimits, labelled: bool, decimal: DecimalMark | None
) -> Sheet:
    sheet = read_sheet(content, limits, labelled, decimal)
    if not sheet.rows:
        raise Refusal("file", "it is empty")
    if sheet.headings is None:
        sheet = (
            with_export_header(sheet, content) or with_orange_header(sheet) or with_header(sheet)
        )
    if len(sheet.rows) > limits.rows:
        raise past_limit("the table", limits.rows, "rows")
    return sheet


def _set_aside_misshapen(sheet: Sheet) -> tuple[list[Row], list[SkippedRow]]:
    """Skip the rows in which there is no telling which cell belongs to which column."""
    width = len(sheet.headings or [])
    rows, skipped = [], []
    for row in sheet.rows:
        if any(row.cells[width:]) or (len(row.cells) < width and not sheet.shows_gaps):
            reason = f"the table has {width} columns, but this row has {len(row.cells)}"
            skipped.append(SkippedRow(row.line, reason))
        else:
            rows.append(row)
    if len(rows) < len(skipped) or not rows:
        raise _nothing_left(skipped)
    return rows, skipped


def _nothing_left(skipped: list[SkippedRow]) -> Refusal:
    if not skipped:
        return Refusal("file", "it has no rows below its header")
    return Refusal(
        "file", f"its rows cannot be read: on line {skipped[0].row}, {skipped[0].reason}"
    )


def _find(name: str, columns: list[Column], field: str) -> Column:
    matches = [column for column in columns if column.name == name]
    matches = matches or [column for column in columns if fold(column.name) == fold(name)]
    if len(matches) != 1:
        names = quote_all([column.name for column in columns])
        raise Refusal(field, f"there is no column {quote(name)}; choose from {names}")
    return matches[0]


def _reasons_to_skip(
    values: Floats, features: list[Column], label: Column | None
) -> dict[int, str]:
    """By row index, the first chosen column that is missing or unreadable."""
    reasons = {}
    gaps = np.isnan(values)
    for index in np.flatnonzero(gaps.any(axis=1)).tolist():
        column = features[gaps[index].argmax()]
        cell = column.cells[index]
        if is_missing_number(cell):
            reasons[index] = f"{quote(column.name)} is missing"
        else:
            reasons[index] = f"{quote(cell)} in {quote(column.name)} is not a number"
    if label:
        for index, text in enumerate(label.texts):
            if not text:
                reasons.setdefault(index, f"{quote(label.name)} is missing")
    return reasons
