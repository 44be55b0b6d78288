"""Finds what separates the cells of a text table.

General CSV sniffers stumble on titles, decimal commas and aligned columns. We know more than
they do: the right separator leaves numbers standing alone.
"""

import re

from app.data.tables.cells import DecimalMark, is_number
from app.data.tables.sheet import SAMPLE_ROWS, commonest

SPACES = " "
WIDE_GAPS = "  "
# Here it is easier to say what a cell is than what lies between two.
ALIGNED_CELL = {
    SPACES: re.compile(r'"[^"]*"|[^ \t\r\n]+'),
    WIDE_GAPS: re.compile(r'"[^"]*"|[^ \t\r\n]+(?: [^ \t\r\n]+)*'),
}
QUOTED = re.compile(r'(?<![^\s,;|])"((?:[^"]|"")*+)"')
_SAMPLE_CHARACTERS = 50_000


def find_separator(text: str, labelled: bool, decimal: DecimalMark | None) -> str:
    # What is in quotes separates nothing; all that matters is whether it is a number.
    sample = QUOTED.sub(
        lambda quoted: "0" if is_number(quoted[1]) else "text", text[:_SAMPLE_CHARACTERS]
    )
    lines = [line.strip() for line in sample.splitlines() if line.strip()][:SAMPLE_ROWS]
    if not labelled and _is_one_column(lines, decimal):
        return "\t"
    scores = {
        separator: _rows_in_agreement(lines, separator)
        for separator in ["\t", ";", "|", SPACES, WIDE_GAPS, ","]
    }
    aligned = max(SPACES, WIDE_GAPS, key=scores.__getitem__)
    # The comma is the last resort, since it also occurs inside numbers.
    for separator in ["\t", ";", "|", aligned]:
        if 2 * scores[separator] > max(scores.values()):
            return separator
    return ","


def _is_one_column(lines: list[str], decimal: DecimalMark | None) -> bool:
    """Whether lines such as 1,5 are single numbers: so the user says, or a one-word header."""
    if not lines or not all(map(is_number, lines[1:])):
        return False
    return decimal == "comma" or "," not in lines[0]


def _rows_in_agreement(lines: list[str], separator: str) -> int:
    """How many lines split cleanly into as many cells as the lines with numbers do."""
    if separator in ALIGNED_CELL:
        rows = [ALIGNED_CELL[separator].findall(line) for line in lines]
    else:
        rows = [[cell.strip() for cell in line.split(separator)] for line in lines]
    rows = [
        cells
        for cells in rows
        if len(cells) > 1 and not any(_is_badly_cut(cell, separator) for cell in cells)
    ]
    width = commonest(len(cells) for cells in rows if any(map(is_number, cells)))
    return sum(len(cells) == width for cells in rows)


def _is_badly_cut(cell: str, separator: str) -> bool:
    """Whether `cell` seems to hold the table's real separator."""
    if cell.endswith((",", ";")):
        return True
    if is_number(cell):
        return False
    if separator in ALIGNED_CELL and "," in cell:
        return True
    parts = cell.split()
    return len(parts) > 1 and all(map(is_number, parts))
