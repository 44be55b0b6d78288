"""Rows of cell text: what each file format is read into."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from app.budget import checkpoint
from app.data.tables.limits import MAX_CELLS, MAX_COLUMNS, SMALLER_FILE, past_limit

# The layout of a table is judged from this many rows at its top.
SAMPLE_ROWS = 200


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


@dataclass(frozen=True)
class Heading:
    """A column's name, empty if it has none, and whatever the file declares about it."""

    name: str = ""
    categorical: bool = False
    role: Literal["label", "feature", "identifier", "ignored"] | None = None


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    # None until the header is known; from then on `rows` holds only the data.
    headings: list[Heading] | None = None
    separator: str = ""
    # Spaces cannot show an empty cell, so in a short row any cell may have slid left.
    shows_gaps: bool = True
    notes: list[str] = field(default_factory=list)


def collect(rows: Iterable[Row], most_rows: int) -> list[Row]:
    """The rows that are not empty, refused as soon as they are too many or too wide."""
    kept = []
    cells = 0
    for count, row in enumerate(rows):
        if count % 1024 == 0:
            checkpoint(SMALLER_FILE)
        # An empty line takes about as long to read as a few cells do.
        cells += max(4, len(row.cells))
        if len(row.cells) > MAX_COLUMNS:
            raise past_limit(f"line {row.line}", MAX_COLUMNS, "columns")
        if cells > MAX_CELLS:
            raise past_limit("the file", MAX_CELLS, "cells, empty ones included")
        if any(row.cells):
            kept.append(row)
        # Titles and headers are still among the rows, so the exact count is checked later.
        if len(kept) > most_rows + SAMPLE_ROWS:
            raise past_limit("the table", most_rows, "rows")
    return kept


def commonest(counts: Iterable[int]) -> int:
    """The most frequent count, the largest of a tie, and 0 if there is none."""
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=0)
