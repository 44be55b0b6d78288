"""Reads the feature columns, settling whether 1,234 is a little over one or over a thousand."""

import re

import numpy as np

from app.arrays import Floats
from app.budget import checkpoint
from app.data.tables.cells import DecimalMark, StoredNumber, read_with_mark
from app.data.tables.columns import Column
from app.data.tables.limits import SMALLER_FILE
from app.data.tables.wording import quote
from app.refusal import Refusal

_MARKS: list[DecimalMark] = ["point", "comma"]
_AMBIGUOUS = re.compile(r"[+−-]?[1-9]\d{0,2}[.,]\d{3}")
_ALL_ONES = str.maketrans("23456789", "1" * 8)


def read_features(
    columns: list[Column], decimal: DecimalMark | None, separator: str, notes: list[str]
) -> Floats:
    """Values of shape (rows, features), NaN where a cell holds no number."""
    values = np.column_stack([column.values for column in columns])
    # With no comma in sight 1.234 has a point, unless semicolons hint at a land of commas.
    if not decimal and separator != ";" and not any("," in "".join(c.cells) for c in columns):
        return values

    shown = [_marks_shown(column) for column in columns]
    for feature, column in enumerate(columns):
        checkpoint(SMALLER_FILE)
        doubtful = [row for row, cell in enumerate(column.cells) if _is_ambiguous(cell)]
        if not doubtful:
            continue
        mark = decimal or _only(shown[feature] or set().union(*shown), column, doubtful[0])
        thousands = "," if mark == "point" else "."
        grouped = [row for row in doubtful if thousands in column.cells[row]]
        values[grouped, feature] = [read_with_mark(column.cells[row], mark) for row in grouped]
        if grouped and not decimal:
            notes.append(
                f"{quote(column.cells[grouped[0]])} in {quote(column.name)} was read as "
                f"{values[grouped[0], feature]:g}, since other numbers show a decimal {mark}."
            )
    return values


def _is_ambiguous(cell: str) -> bool:
    return _AMBIGUOUS.fullmatch(cell) is not None and not isinstance(cell, StoredNumber)


def _marks_shown(column: Column) -> set[DecimalMark]:
    """The marks that cells prove: 1,5 and 1.234.567 prove a comma, and 1,234 nothing."""
    checkpoint(SMALLER_FILE)
    typed = "\0".join(cell for cell in column.cells if not isinstance(cell, StoredNumber))
    # Cells that differ only in their digits prove the same, so one of each shape will do.
    shapes = set(typed.translate(_ALL_ONES).split("\0"))
    fits = ([m for m in _MARKS if read_with_mark(shape, m) is not None] for shape in shapes)
    return {marks[0] for marks in fits if len(marks) == 1}


def _only(marks: set[DecimalMark], column: Column, row: int) -> DecimalMark:
    if len(marks) == 1:
        return next(iter(marks))
    cell = column.cells[row]
    raise Refusal(
        "decimal",
        f"{quote(cell)} in {quote(column.name)} on line {column.lines[row]} is "
        f"{read_with_mark(cell, 'point'):g} with a decimal point and "
        f"{read_with_mark(cell, 'comma'):g} with a decimal comma; "
        "set decimal to “point” or “comma”",
    )
