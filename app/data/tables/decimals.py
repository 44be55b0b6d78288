"""Reads the feature columns, settling whether 1,234 is a little over one or over a thousand."""

from app.budget import checkpoint
from app.data.tables.cells import DecimalMark, is_ambiguous, mark_shown_by, read_number
from app.data.tables.columns import Column
from app.data.tables.limits import SMALLER_FILE
from app.data.tables.wording import quote
from app.refusal import Refusal

_ALL_ONES = str.maketrans("23456789", "1" * 8)


def read_features(
    columns: list[Column], decimal: DecimalMark | None, separator: str, notes: list[str]
) -> list[list[float | None]]:
    """The values of each column, None where a cell holds no number."""
    with_commas = any("," in "".join(column.cells) for column in columns)
    # With no comma in sight 1.234 has a point, unless semicolons hint at a land of commas.
    if decimal is None and not with_commas and separator != ";":
        decimal = "point"
    shown = {} if decimal else {column: _marks_shown(column) for column in columns}
    shown_anywhere = set().union(*shown.values())

    values = []
    for column in columns:
        checkpoint(SMALLER_FILE)
        mark = decimal or _settle(column, shown[column] or shown_anywhere, notes)
        values.append([read_number(cell, mark) for cell in column.cells])
    return values


def _marks_shown(column: Column) -> set[DecimalMark]:
    checkpoint(SMALLER_FILE)
    # Cells that differ only in their digits show the same mark, so one of each shape will do.
    shapes = {(type(cell), cell.translate(_ALL_ONES)): cell for cell in column.cells}
    return {mark for mark in map(mark_shown_by, shapes.values()) if mark}


def _settle(column: Column, marks: set[DecimalMark], notes: list[str]) -> DecimalMark:
    doubtful = [cell for cell in column.cells if is_ambiguous(cell)]
    if not doubtful:
        return "point"
    if len(marks) != 1:
        cell = doubtful[0]
        line = column.lines[column.cells.index(cell)]
        raise Refusal(
            "decimal",
            f"{quote(cell)} in {quote(column.name)} on line {line}"
            f" is {read_number(cell, 'point'):g} with a decimal point and"
            f" {read_number(cell, 'comma'):g} with a decimal comma;"
            " set decimal to “point” or “comma”",
        )
    (mark,) = marks
    thousands = "," if mark == "point" else "."
    if grouped := [cell for cell in doubtful if thousands in cell]:
        notes.append(
            f"{quote(grouped[0])} in {quote(column.name)} was read as "
            f"{read_number(grouped[0], mark):g}, since other numbers show a decimal {mark}."
        )
    return mark
