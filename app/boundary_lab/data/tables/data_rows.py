"""The rows below the header: which can be cut into columns, and which only sum up the others."""

from collections.abc import Iterator
from typing import Any, cast

import numpy as np
from pydantic_core import from_json, to_json

from boundary_lab.arrays import Bools, Floats
from boundary_lab.data.tables.cells import is_word
from boundary_lab.data.tables.columns import Column
from boundary_lab.data.tables.records import (
    MAX_ROWS_TO_SAMPLE,
    MAX_TEXT_BYTES,
    ImportedTable,
    Layout,
    Line,
    Options,
    Row,
    Sheet,
    SkippedRow,
    TableLimits,
    past_limit,
)
from boundary_lab.data.tables.roles import HELD_OUT
from boundary_lab.data.tables.samples import too_large

_MOST_SUMMARY_ROWS = 8
# Of fewer rows, one may be the sum or the mean of the others by chance.
_FEWEST_SUMMED, _FEWEST_AVERAGED = 6, 30


class _Echo:
    """The rows are kept as JSON, since as lists they take ten times the memory."""

    def __init__(self) -> None:
        self._lines: list[bytes] = []
        self._size = 0

    def add(self, line: Line) -> None:
        self._lines.append(to_json(line))
        self._size += len(self._lines[-1])
        if self._size > MAX_TEXT_BYTES:
            raise past_limit("the table", MAX_TEXT_BYTES, "bytes of text")

    def __iter__(self) -> Iterator[object]:
        return map(from_json, self._lines)


def data_rows(
    sheet: Sheet,
    limits: TableLimits,
    options: Options,
    table: ImportedTable,
    layout: Layout,
    short_rows: dict[int, int],
) -> Iterator[Row]:
    """Skips hidden rows, and those in which it is unclear which column a cell belongs to.

    `short_rows` gets the line and the number of cells of each row that ends early.
    """
    names = [heading.name for heading in sheet.headings or []]
    width, has_words = len(names), any(map(is_word, names))
    most_rows = max(limits.rows, MAX_ROWS_TO_SAMPLE) if options.sample else limits.rows
    # Held-out rows may be as many again, and half of the columns may be no features.
    parts = 2 if HELD_OUT in names else 1
    is_whole = not (options.sample or options.features or options.drop or options.like)
    echo = _Echo()
    echo.add(Line(0, names))
    for count, row in enumerate(sheet.rows, start=1):
        if count > parts * most_rows:
            raise too_large(most_rows, "rows", options)
        if is_whole and count * width > 2 * parts * limits.cells:
            raise too_large(limits.cells, "cells", options)
        if options.echo:
            echo.add(Line(row.line, row.cells))
        layout.hidden_rows += row.hidden
        own = len(row.cells)
        if row.hidden and not options.hidden:
            table.skipped.append(SkippedRow(row.line, "it is hidden in the workbook"))
        elif (own > width and any(row.cells[width:])) or (own < width and not sheet.shows_gaps):
            reason = f"the table has {width} columns, but this row has {own}"
            table.skipped.append(SkippedRow(row.line, reason))
        elif has_words and row.cells == names:
            table.skipped.append(SkippedRow(row.line, "it repeats the header"))
        else:
            if own < width and sheet.separator:
                short_rows[row.line] = own
            yield row
    table.echo = cast(Any, echo) if options.echo else None


def summary_rows(numeric: list[Column], labels: list[str], kept: Bools) -> list[tuple[int, str]]:
    """The last rows from a total or a mean on, with the reasons. A row that shares its class with
    another is a point."""
    last = range(max(len(labels) - _MOST_SUMMARY_ROWS, _FEWEST_SUMMED), len(labels))
    lone = [row for row in last if labels.count(labels[row]) == 1]
    for at, first in enumerate(lone):
        if name := _statistic_in(first, numeric):
            own, below = f"it is the {name} of the rows above", f"it follows a row of {name}s"
            return [(row, own if row == first else below) for row in lone[at:] if kept[row]]
    return []


def _statistic_in(row: int, numeric: list[Column]) -> str | None:
    given = [(one.values[row], one.values[:row]) for one in numeric if abs(one.values[row]) > 0]
    if not given:
        return None
    if all(np.isclose(own, np.nansum(above), 1e-4, 0) for own, above in given):
        return "total"
    is_mean = row >= _FEWEST_AVERAGED and all(_is_mean(own, above) for own, above in given)
    return "mean" if is_mean else None


def _is_mean(number: float, values: Floats) -> bool:
    """To as many decimals as it has."""
    known = values[~np.isnan(values)]
    mean = float(known.sum()) / max(len(known), 1)
    return bool(np.isclose(number, [round(mean, places) for places in range(7)], 1e-5, 0).any())
