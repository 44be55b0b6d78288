"""The table as named columns, and what each holds."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from app.arrays import Floats
from app.budget import checkpoint
from app.data.tables.cells import MISSING, Verbatim, fold, is_missing_number, read_number
from app.data.tables.limits import MAX_CELLS, SMALLER_FILE, past_limit
from app.data.tables.sheet import Heading, Row


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    heading: Heading
    position: int
    lines: list[int]
    cells: list[str]

    @cached_property
    def values(self) -> Floats:
        """A value for each cell, NaN where it holds no number."""
        checkpoint(SMALLER_FILE)
        return np.array([read_number(cell) for cell in self.cells], dtype=float)

    @cached_property
    def numbers(self) -> Floats:
        return self.values[~np.isnan(self.values)]

    @cached_property
    def words(self) -> list[str]:
        """The cells that are neither numbers nor missing."""
        others = compress(self.cells, np.isnan(self.values).tolist())
        return [cell for cell in others if not is_missing_number(cell)]

    @cached_property
    def is_numeric(self) -> bool:
        """A few words among numbers cost only their rows; many make it a column of text."""
        numbers, words = len(self.numbers), len(self.words)
        return not self.heading.categorical and words < numbers and words <= max(2, numbers / 5)

    @cached_property
    def is_whole(self) -> bool:
        return len(self.numbers) > 0 and not np.any(self.numbers % 1)

    @cached_property
    def texts(self) -> list[str]:
        """The cells as labels, empty where the label is missing."""
        return ["" if c in MISSING and not isinstance(c, Verbatim) else c for c in self.cells]

    @cached_property
    def label_count(self) -> int:
        return len(self.texts) - self.texts.count("")

    @cached_property
    def class_count(self) -> int:
        checkpoint(SMALLER_FILE)
        return len({fold(text) for text in set(self.texts) if text})


def make_columns(headings: list[Heading], rows: list[Row]) -> list[Column]:
    """A column for each heading, except those with neither a name nor a value."""
    if len(headings) * len(rows) > MAX_CELLS:
        raise past_limit("the table", MAX_CELLS, "cells, empty ones included")
    lines = [row.line for row in rows]
    columns = []
    for position, (heading, name) in enumerate(zip(headings, _names(headings), strict=True)):
        cells = [row.cells[position] if position < len(row.cells) else "" for row in rows]
        if heading.name or any(cells):
            columns.append(Column(name, heading, position, lines, cells))
    return columns


def _names(headings: list[Heading]) -> list[str]:
    """Distinct names, so that each column can be asked for: x, x (2), column 3."""
    wanted = [heading.name or f"column {number}" for number, heading in enumerate(headings, 1)]
    taken = set(wanted)
    names: list[str] = []
    for original in wanted:
        name, copy = original, 1
        if original in names:
            while name in taken:
                copy += 1
                name = f"{original} ({copy})"
            taken.add(name)
        names.append(name)
    return names
