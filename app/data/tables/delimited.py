"""Reads CSV, TSV and space-aligned text."""

import csv
from collections.abc import Iterator

from app.data.tables.cells import Verbatim
from app.data.tables.limits import MAX_ROW_CHARACTERS, TableLimits
from app.data.tables.lines import numbered_lines
from app.data.tables.separators import ALIGNED_CELL, QUOTED
from app.data.tables.sheet import Row, Sheet, collect, commonest
from app.refusal import Refusal


def read_delimited(text: str, separator: str, limits: TableLimits) -> Sheet:
    if separator in ALIGNED_CELL:
        return Sheet(collect(_aligned_rows(text, separator), limits.rows), shows_gaps=False)
    rows = collect(_separated_rows(text, separator), limits.rows)
    return Sheet(_without_padding_tabs(rows) if separator == "\t" else rows, separator=separator)


def _aligned_rows(text: str, separator: str) -> Iterator[Row]:
    for number, line in numbered_lines(text):
        cells = [cell.strip('"').strip() for cell in ALIGNED_CELL[separator].findall(line)]
        yield Row(number, _mark_quoted(cells, line))


def _separated_rows(text: str, separator: str) -> Iterator[Row]:
    # The lines of the row being read: more than one only while a quote is open.
    source: list[str] = []
    first_line = 1

    def lines() -> Iterator[str]:
        length = 0
        for _, line in numbered_lines(text):
            length = len(line) + (length if source else 0)
            if length > MAX_ROW_CHARACTERS:
                raise csv.Error
            source.append(line)
            yield line

    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(source) > 1:
                # Only the strict reader objects when a stray quote swallows the rows below it.
                next(csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True))
            yield Row(first_line, _mark_quoted([cell.strip() for cell in cells], "".join(source)))
            first_line += len(source)
            source.clear()
    except csv.Error:
        raise Refusal("file", f'a quotation mark (") on line {first_line} is not closed') from None


def _mark_quoted(cells: list[str], source: str) -> list[str]:
    """Quotes mark a cell as text, unless the row quotes every cell."""
    if '"' not in source:
        return cells
    quoted = [text.replace('""', '"').strip() for text in QUOTED.findall(source)]
    if len(quoted) >= len(cells) - cells.count(""):
        return cells
    return [Verbatim(cell) if cell in quoted else cell for cell in cells]


def _without_padding_tabs(rows: list[Row]) -> list[Row]:
    """Complete rows that differ in length have tabs that align them, not missing values."""
    width = commonest(row.filled for row in rows)
    lengths = {len(row.cells) for row in rows if row.filled == width}
    if len(lengths) <= 1 or any(row.filled > width for row in rows):
        return rows
    return [
        Row(row.line, [cell for cell in row.cells if cell]) if row.filled == width else row
        for row in rows
    ]
