"""The table as named columns, and what each holds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np
from pydantic_core import from_json, to_json

from boundary_lab.arrays import Floats
from boundary_lab.budget import checkpoint
from boundary_lab.data.tables.cells import (
    MISSING,
    fold,
    is_missing_number,
    read_number,
    unit_of,
    with_minus,
    without_unit,
)
from boundary_lab.data.tables.records import (
    MAX_CELLS,
    MAX_TEXT_BYTES,
    SAMPLE_ROWS,
    SMALLER_FILE,
    Heading,
    Row,
    past_limit,
)

_BATCH_CELLS = 2**16
_BATCH_ROWS = 4096
# Past this many different texts a column is no label.
MOST_TEXTS = 1000


class Column:
    """The cells are kept as JSON, a batch of rows to a chunk: as `str` they take 60 bytes each."""

    def __init__(
        self,
        name: str,
        heading: Heading,
        position: int,
        lines: list[int],
        chunks: list[bytes],
        typed: bytes,
    ) -> None:
        self.name, self.heading, self.position, self.lines = name, heading, position, lines
        self.typed, self._chunks = typed, chunks
        # Brackets around every cell are no minus: they may hold pairs, or standard errors.
        self._has_negatives = any(b"(" in chunk for chunk in chunks) and not all(
            cell.endswith(")") or is_missing_number(cell) for cell in self.cells()
        )
        self.unit = unit_of(islice(filter(None, self._signed_cells()), SAMPLE_ROWS))
        # NaN where a cell holds no number.
        self.values: Floats = np.array(list(map(read_number, self.bare_cells())), dtype=float)
        numbers = self.numbers

        # The cells that are neither numbers nor missing.
        self.word_rows = np.array([], dtype=np.intp)
        if len(numbers) < len(lines):
            is_gap = np.fromiter(map(is_missing_number, self.cells()), bool)
            self.word_rows = np.flatnonzero(np.isnan(self.values) & ~is_gap)
        words = len(self.word_rows)
        # A few words among numbers cost only their rows; many make it a column of text.
        self.is_numeric = (
            not heading.categorical and words < len(numbers) and words <= max(2, len(numbers) / 5)
        )
        self.is_whole = len(numbers) > 0 and not np.any(numbers % 1)

        # Counting texts is slow, and needless among measurements.
        distinct = len(np.unique(numbers))
        texts = Counter(self.texts() if distinct <= MOST_TEXTS else [])
        self.label_count = len(lines) - texts.pop("", 0) if texts else len(numbers) + words
        classes: dict[str, str] = {}
        for text, _ in texts.most_common() if len(texts) <= MOST_TEXTS else []:
            classes.setdefault(fold(text), text)
        self.class_count = len(classes or texts) or distinct
        # The texts that would be read as 0 and 1.
        self.two_values: tuple[str, str] | None = None
        if len(classes) == 2 and words and not self.is_numeric:
            self.two_values = classes[min(classes)], classes[max(classes)]

    @property
    def numbers(self) -> Floats:
        return self.values[~np.isnan(self.values)]

    def cells(self) -> Iterator[str]:
        return chain.from_iterable(self._batches())

    def _batches(self) -> Iterator[list[str]]:
        rows = 0
        for chunk in self._chunks:
            cells = from_json(chunk, cache_strings=False)
            if rows <= 0:
                checkpoint(SMALLER_FILE)
                rows = _BATCH_ROWS
            rows -= len(cells)
            yield cells

    def cell(self, row: int) -> str:
        return next(islice(self.cells(), row, None))

    def _signed_cells(self) -> Iterator[str]:
        return map(with_minus, self.cells()) if self._has_negatives else self.cells()

    def bare_cells(self) -> Iterable[str]:
        """The cells without their unit, and with a minus in place of brackets."""
        cells = self._signed_cells()
        return (without_unit(cell, self.unit) for cell in cells) if self.unit else cells

    def texts(self) -> Iterator[str]:
        """The cells as labels, empty where the label is missing. In quotes, NA is a name."""
        cells = zip(self.cells(), self.typed, strict=True)
        return ("" if cell in MISSING and not typed else cell for cell, typed in cells)


def make_columns(headings: list[Heading], rows: Iterator[Row]) -> list[Column]:
    """A column for each heading, except those with neither a name nor a value."""
    width = len(headings)
    lines: list[int] = []
    chunks: list[list[bytes]] = [[] for _ in headings]
    typed = bytearray()
    filled, size = set(), 0
    while batch := list(islice(rows, min(_BATCH_ROWS, _BATCH_CELLS // width))):
        lines += [row.line for row in batch]
        typed += b"".join(bytes(row.typed[:width]).ljust(width, b"\0") for row in batch)
        padded = (row.cells[:width] + [""] * (width - len(row.cells)) for row in batch)
        for position, cells in enumerate(zip(*padded, strict=True)):
            chunks[position].append(to_json(cells))
            size += len(chunks[position][-1])
            if any(cells):
                filled.add(position)
        if width * len(lines) > MAX_CELLS:
            raise past_limit("the table", MAX_CELLS, "cells, empty ones included")
        if size > MAX_TEXT_BYTES:
            raise past_limit("the table", MAX_TEXT_BYTES, "bytes of text")
    return [
        Column(name, heading, at, lines, chunks[at], bytes(typed[at::width]))
        for at, (heading, name) in enumerate(zip(headings, _names(headings), strict=True))
        if lines and (heading.name or at in filled)
    ]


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
