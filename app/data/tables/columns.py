"""The table as named columns, and what each holds."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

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
    def numbers(self) -> list[float]:
        checkpoint(SMALLER_FILE)
        return [number for number in map(read_number, self.cells) if number is not None]

    @cached_property
    def words(self) -> list[str]:
        """The cells that are neither numbers nor missing."""
        if len(self.numbers) == len(self.cells):
            return []
        known = {c for c in set(self.cells) if is_missing_number(c) or read_number(c) is not None}
        return [cell for cell in self.cells if cell not in known]

    @cached_property
    def is_numeric(self) -> bool:
        """A few words among numbers cost only their rows; many make it a column of text."""
        numbers, words = len(self.numbers), len(self.words)
        return not self.heading.categorical and words < numbers and words <= max(2, numbers / 5)

    @cached_property
    def is_whole(self) -> bool:
        return bool(self.numbers) and all(number.is_integer() for number in self.numbers)

    @cached_property
    def texts(self) -> list[str]:
        """The cells as labels, empty where the label is missing."""
        return ["" if c in MISSING and not isinstance(c, Verbatim) else c for c in self.cells]

    @cached_property
    def class_sizes(self) -> Counter[str]:
        checkpoint(SMALLER_FILE)
        sizes: Counter[str] = Counter()
        for text, count in Counter(filter(None, self.texts)).items():
            sizes[fold(text)] += count
        return sizes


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
