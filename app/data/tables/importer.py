"""From a file's bytes to points and labels, one stage after another."""

from codecs import BOM_UTF8
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from app.classifiers.problem import class_order
from app.data.tables.cells import DecimalMark, fold, is_missing_number
from app.data.tables.columns import Column, make_columns
from app.data.tables.decimals import read_features
from app.data.tables.feature_choice import guess_features
from app.data.tables.formats import read_sheet
from app.data.tables.header import with_export_roles, with_header
from app.data.tables.label_choice import guess_label
from app.data.tables.labels import read_labels
from app.data.tables.limits import TableLimits, past_limit
from app.data.tables.orange import with_orange_header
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
    _check_choice(chosen, label_column, limits)
    if not labelled:
        label_column = None

    values = list(zip(*read_features(chosen, decimal, sheet.separator, notes), strict=True))
    kept, points = [], []
    for index, point in enumerate(values):
        if None in point:
            reason = _why_unreadable(chosen[point.index(None)], index)
            skipped.append(SkippedRow(rows[index].line, reason))
        elif label_column and not label_column.texts[index]:
            skipped.append(SkippedRow(rows[index].line, f"{quote(label_column.name)} is missing"))
        else:
            kept.append(index)
            points.append([value for value in point if value is not None])
    skipped.sort(key=lambda skip: skip.row)
    if not kept:
        raise _nothing_left(skipped)

    lines = [rows[index].line for index in kept]
    labels = []
    if label_column:
        labels = read_labels([label_column.texts[index] for index in kept], lines, notes)
        _check_classes(set(labels), label_column, limits)
    _check_values(points, lines, chosen, limits)
    return ImportedTable(
        points=points,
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
        sheet = with_orange_header(sheet) or with_header(sheet)
    if len(sheet.rows) > limits.rows:
        raise past_limit("the table", limits.rows, "rows")
    return with_export_roles(sheet) if content.startswith(BOM_UTF8) else sheet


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


def _why_unreadable(column: Column, index: int) -> str:
    cell = column.cells[index]
    if is_missing_number(cell):
        return f"{quote(column.name)} is missing"
    return f"{quote(cell)} in {quote(column.name)} is not a number"


def _check_choice(features: list[Column], label: Column | None, limits: TableLimits) -> None:
    if len(features) > limits.features:
        names = quote_all([column.name for column in features])
        raise Refusal(
            "feature",
            f"{len(features):,} features are too many; choose at most {limits.features} of {names}",
        )
    for column in features:
        if column is label:
            raise Refusal("feature", f"{quote(column.name)} cannot be both label and feature")
        if features.count(column) > 1:
            raise Refusal("feature", f"{quote(column.name)} is chosen twice")
        if not column.numbers:
            raise Refusal("feature", f"{quote(column.name)} holds no numbers")
        _check_name(column.name, "feature", limits)
    if label:
        _check_name(label.name, "label", limits)


def _check_classes(classes: set[str], column: Column, limits: TableLimits) -> None:
    if len(classes) > limits.classes:
        raise past_limit(quote(column.name), limits.classes, "classes", "label")
    _check_name(max(classes, key=len), "label", limits)


def _check_name(name: str, field: str, limits: TableLimits) -> None:
    if len(name) > limits.name_length:
        raise past_limit(f"the name {quote(name)}", limits.name_length, "characters", field)


def _check_values(
    points: list[list[float]], lines: list[int], features: list[Column], limits: TableLimits
) -> None:
    for point, line in zip(points, lines, strict=True):
        largest = max(point, key=abs)
        if abs(largest) > limits.value:
            raise Refusal(
                "file",
                f"{largest:g} in {quote(features[point.index(largest)].name)} on line {line} "
                f"is past the limit of {limits.value:g} in size; use larger units",
            )
