"""What the readers of all the formats share."""

from collections.abc import Iterator
from typing import Any

from boundary_lab.budget import checkpoint
from boundary_lab.data.tables.records import (
    MAX_CELLS,
    MAX_COLUMNS,
    SMALLER_FILE,
    Row,
    past_limit,
)
from boundary_lab.refusal import Refusal


def bounded(rows: Iterator[Row]) -> Iterator[Row]:
    cells = checked = 0
    for row in rows:
        if cells >= checked:
            checkpoint(SMALLER_FILE)
            checked = cells + 8192
        # An empty line takes about as long to read as a few cells do.
        cells += max(4, len(row.cells))
        if len(row.cells) > MAX_COLUMNS:
            raise past_limit(f"line {row.line}", MAX_COLUMNS, "columns")
        if cells > MAX_CELLS:
            raise past_limit("the file", MAX_CELLS, "cells, empty ones included")
        if any(row.cells):
            yield row


def typed_row(line: int, values: list[Any], hidden: bool = False) -> Row:
    # NaN, which alone differs from itself, is a gap and no number.
    typed = [type(value) in (float, int) and value == value for value in values]
    cells = [
        repr(value).removesuffix(".0") if is_number else "" if value is None else str(value).strip()
        for value, is_number in zip(values, typed, strict=True)
    ]
    return Row(line, cells, typed, hidden)


def other_format(name: str) -> Refusal:
    return Refusal("file", f"it is {name}, which cannot be read; save the table as CSV instead")
