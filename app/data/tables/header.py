"""Tells titles, the header and the data apart."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from app.budget import checkpoint
from app.data.tables.cells import Verbatim, is_number, is_word, read_name
from app.data.tables.limits import SMALLER_FILE
from app.data.tables.names import means_label
from app.data.tables.sheet import SAMPLE_ROWS, Heading, Row, Sheet, commonest
from app.refusal import Refusal


@dataclass(frozen=True)
class _Body:
    """The look of a data row, learnt from rows that lie well below any title."""

    rows: list[Row]
    width: int
    filled: int
    numeric: list[int]
    # Texts that occur more than once are values, not names.
    repeated: set[str]

    @classmethod
    def of(cls, sample: list[Row]) -> "_Body":
        rows = [row for row in sample if any(map(is_number, row.cells))]
        if not rows:
            raise Refusal("file", "it has no rows with numbers, so there is nothing to plot")
        rows = rows[len(rows) // 3 :]
        width = commonest(len(row.cells) for row in rows)
        columns = zip(*(row.cells for row in rows if len(row.cells) == width), strict=True)
        numeric = [
            position
            for position, cells in enumerate(columns)
            if sum(map(is_number, cells)) > sum(map(is_word, cells))
        ]
        seen = Counter(cell for row in sample for cell in row.cells)
        repeated = {text for text, count in seen.items() if count > 1}
        return cls(rows, width, commonest(row.filled for row in rows), numeric, repeated)

    def where_numbers_belong(self, row: Row) -> list[str]:
        return [row.cells[position] for position in self.numeric if position < len(row.cells)]

    def is_named_by(self, row: Row) -> bool:
        """Whether `row` has words where numbers belong, or says "class" and is not data."""
        checkpoint(SMALLER_FILE)
        # pandas numbers the columns that it has no names for.
        numbered = [str(number) for number in range(row.filled)]
        if len(row.cells) > 3 and list(filter(None, row.cells)) == numbered:
            return True
        cells = self.where_numbers_belong(row)
        if sum(map(is_word, cells)) > sum(map(is_number, cells)):
            return True
        return any(
            cell.isalpha() and cell not in self.repeated and means_label(cell) for cell in row.cells
        )

    def is_whole_row(self, row: Row) -> bool:
        cells = self.where_numbers_belong(row)
        return row.filled >= self.filled and any(map(is_number, cells))

    def has_row_names(self) -> bool:
        first = [row.cells[0] for row in self.rows]
        return len(set(first)) == len(first) and all(c.isdigit() or is_word(c) for c in first)


def with_header(sheet: Sheet) -> Sheet:
    """`sheet` with its headings, and with only the rows below them."""
    sample = sheet.rows[:SAMPLE_ROWS]
    body = _Body.of(sample)
    first_data = _first_whole_row(sample, body)
    candidates = {
        index: names
        for index, row in enumerate(sample[:first_data])
        if body.is_named_by(row) and (names := _names_in(row, body, sheet))
    }

    def merit(index: int) -> tuple[int, bool, bool]:
        """Rows of units or of group names repeat themselves; titles stand apart."""
        names = set(candidates[index]) - {""}
        touches_next = sample[index + 1].line == sample[index].line + 1
        return min(len(names), body.width), any(map(means_label, names)), touches_next

    notes = list(sheet.notes)
    if candidates:
        top = max(candidates, key=merit)
        headings = [Heading(read_name(name)) for name in candidates[top]]
        rows = sheet.rows[top + 1 :]
        # pandas and R leave the column of row names unnamed.
        if not headings[0].name and body.has_row_names():
            headings[0] = Heading(role="identifier")
    else:
        top = next((i for i in range(first_data) if _may_be_data(sample[i], body)), first_data)
        headings = [Heading()] * body.width
        rows = sheet.rows[top:]
        notes.append("No header was found, so the columns are numbered.")
    if top > 0:
        notes.append(f"The table starts on line {sample[top].line}; the text above was left out.")
    return replace(sheet, rows=rows, headings=headings, notes=notes)


def _first_whole_row(sample: list[Row], body: _Body) -> int:
    for index, (row, below) in enumerate(pairwise(sample)):
        # A detail such as "Rows,150" can look like data, but a gap and the header follow it.
        is_detail = below.line > row.line + 1 and body.is_named_by(below)
        if body.is_whole_row(row) and not body.is_named_by(row) and not is_detail:
            return index
    return len(sample) - 1


def _names_in(row: Row, body: _Body, sheet: Sheet) -> list[str] | None:
    """The column names in `row`, or None if it has the shape of a title."""
    names = row.cells
    # NumPy writes its header as a comment.
    if names[0] == "#" and len(names) > body.width:
        names = names[1:]
    # R writes nothing at all above its row names, which it quotes or aligns.
    like_r = not sheet.shows_gaps or isinstance(body.rows[0].cells[0], Verbatim)
    if like_r and len(names) == body.width - 1 > 1 and body.has_row_names():
        names = ["", *names]
    if not sheet.shows_gaps and len(names) != body.width:
        return None
    return names if 2 * row.filled > body.filled or not names[0] else None


def _may_be_data(row: Row, body: _Body) -> bool:
    cells = body.where_numbers_belong(row)
    return any(map(is_number, cells)) or (len(row.cells) == body.width and row.filled > 1)
