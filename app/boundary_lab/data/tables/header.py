"""Tells titles, the header and the data apart."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, dropwhile, islice, pairwise, takewhile, zip_longest

from boundary_lab.budget import checkpoint
from boundary_lab.data.tables.cells import (
    PLAIN_NUMBER,
    commonest,
    fold,
    is_missing_number,
    is_number,
    is_word,
    read_name,
    read_number,
    unit_of,
    without_unit,
)
from boundary_lab.data.tables.label_guess import means_label
from boundary_lab.data.tables.records import (
    SAMPLE_ROWS,
    SMALLER_FILE,
    Heading,
    Layout,
    Line,
    Options,
    Row,
    Sheet,
    Source,
)
from boundary_lab.data.tables.roles import ORDER_OF, is_extra
from boundary_lab.refusal import Refusal

_TOP_ROWS = 30
# Enough cells to judge a layout by, however wide the table.
_SAMPLE_CELLS = 40_000
_ORANGE_NUMERIC = {"c", "continuous", "n", "numeric"}
_ORANGE_TYPES = _ORANGE_NUMERIC | {"d", "discrete", "categorical", "s", "string", "text"}
_ORANGE_TYPES |= {"t", "time"}
_ORANGE_LABEL = {"class", "c"}
_ORANGE_IGNORED = {"meta", "m", "ignore", "i", "weight", "w"}


def with_header(
    sheet: Sheet, has_bom: bool, options: Options, layout: Layout, notes: list[str]
) -> Sheet:
    """`sheet` with its headings, and with only the rows below them."""
    top = list(islice(sheet.rows, _TOP_ROWS))
    if not top:
        raise Refusal("file", "it is empty")
    layout.top = [Line(row.line, [cell[:40] for cell in row.cells[:8]]) for row in top]
    layout.header = chosen = options.header
    rows = dropwhile(lambda row: row.line < (chosen or 0), chain(top, sheet.rows))
    size = min(SAMPLE_ROWS, _SAMPLE_CELLS // max(len(row.cells) for row in top))
    sample = list(islice(rows, size))
    if chosen and (not sample or sample[0].line != chosen):
        raise Refusal("header", f"no row starts on line {chosen}")

    exported = _export_header(sample) if has_bom and chosen != 0 else None
    declared = exported or (_orange_header(sample) if chosen != 0 else None)
    first, below, headings = declared or _find_header(sample, sheet, options)
    layout.header = sample[first].line if below > first else 0
    if chosen is None and not layout.header:
        notes.append("No header was found, so the columns are numbered.")
    if first > 0:
        notes.append(f"The table starts on line {sample[first].line}; the text above was left out.")
    data = _under_one_header(chain(sample[below:], rows), [one.name for one in headings])
    return replace(sheet, rows=data, headings=headings)


def _under_one_header(rows: Iterator[Row], names: list[str]) -> Iterator[Row]:
    """Two files that were joined may have their columns in different orders."""
    words = set(filter(is_word, names))
    for row in rows:
        if (
            words.intersection(row.cells[:1])
            and row.cells != names
            and set(row.cells) == set(names)
        ):
            cause = f"line {row.line} repeats the header in another order"
            raise Refusal("file", f"{cause}; give all the rows one order of columns")
        yield row


# In a sample: where the table starts, where its data starts, and the headings.
_Header = tuple[int, int, list[Heading]]


def _export_header(sample: list[Row]) -> _Header | None:
    """The page's own CSV: bare numbers and quoted categories, and then a quoted `class`."""
    names = sample[0].cells
    count = len(names) - 1
    while count and is_extra(names[count]):
        count -= 1
    if names[count] != "class":
        return None
    extras = list(map(read_name, names[count + 1 :]))
    features = [
        Heading(name, ORDER_OF + name in extras, role="feature", verbatim=True)
        for name in map(read_name, names[:count])
    ]

    def is_exported(row: Row) -> bool:
        if len(row.typed) != len(names):
            return False
        is_bare = [not cell or bool(PLAIN_NUMBER.fullmatch(cell)) for cell in row.cells[:count]]
        if row.typed[count]:
            return all(bare or quoted for bare, quoted in zip(is_bare, row.typed, strict=False))
        # Other programs quote every cell, numbers too.
        cells = zip(row.cells, is_bare, features, strict=False)
        return not any(row.typed) and not any(
            c and bare and not f.categorical for c, bare, f in cells
        )

    if not all(map(is_exported, sample[1:])):
        return None
    return 0, 1, [*features, Heading("class", role="label", verbatim=True), *map(Heading, extras)]


def _orange_header(sample: list[Row]) -> _Header | None:
    """The three lines of Orange's .tab: names, types and flags."""
    words = takewhile(lambda row: not any(map(is_number, row.cells)), sample[1:-1][:_TOP_ROWS])
    top = next((at for at, row in enumerate(words) if _are_types(row, sample[at + 2 :])), None)
    # Under a title, a second one or a header may look like types or flags, but the header is wider.
    if top is None or sample[top].filled < max(row.filled for row in sample[top + 1 : top + 3]):
        return None
    names, types, flags = (row.cells for row in sample[top : top + 3])
    # The line of flags may be empty, and then is not among the rows.
    known = _ORANGE_LABEL | _ORANGE_IGNORED
    if not all("=" in flag or flag in known for flag in " ".join(flags).split()):
        flags = []
    headings = []
    for name, kind, given in zip_longest(names, types, flags, fillvalue=""):
        heading = Heading(name, categorical=bool(kind) and kind not in _ORANGE_NUMERIC)
        if _ORANGE_LABEL & set(given.split()):
            heading = replace(heading, role="label")
        elif _ORANGE_IGNORED & set(given.split()):
            heading = replace(heading, role="ignored")
        headings.append(heading)
    return top, top + (3 if flags else 2), headings


def _are_types(row: Row, below: list[Row]) -> bool:
    # A discrete column may list its values, with spaces between, in place of a type.
    if not all(" " in cell for cell in set(row.cells) - _ORANGE_TYPES - {""}):
        return False
    # Letters such as c and n may be categories, but a column of that type has numbers.
    numeric = [at for at, cell in enumerate(row.cells) if cell in _ORANGE_NUMERIC]
    cells = (one.cells[at] for one in below for at in numeric if at < len(one.cells))
    return any(map(is_number, cells)) if numeric else "class" in below[0].cells


@dataclass(frozen=True)
class _Body:
    """The look of a data row, learnt from rows that lie well below any title."""

    rows: list[Row]
    width: int
    filled: int
    columns: list[tuple[str, ...]]
    # The unit of each column of numbers, by position.
    numeric: dict[int, str]
    # Texts that occur more than once are values, not names.
    repeated: set[str]
    # By position, the values of each column of categories.
    categories: dict[int, set[str]]

    @classmethod
    def of(cls, sample: list[Row], like: Source | None) -> "_Body":
        rows = [row for row in sample if any(map(is_number, row.cells))]
        # In a table of categories, only a title or a few rows may have a number.
        widths = [row.filled for row in sample]
        if widths.count(commonest(widths)) > 3 * len(rows) and (commonest(widths) > 1 or not rows):
            rows = sample
        rows = rows[len(rows) // 3 :]
        width = commonest(len(row.cells) for row in rows)
        columns = list(zip(*(row.cells for row in rows if len(row.cells) == width), strict=True))
        numeric = {}
        for position, cells in enumerate(columns):
            checkpoint(SMALLER_FILE)
            unit = unit_of(cells)
            if unit or sum(map(is_number, cells)) > sum(map(is_word, cells)):
                numeric[position] = unit
        seen = Counter(cell for row in sample for cell in row.cells)
        repeated = {text for text, count in seen.items() if count > 1}
        known = {name for one in (like.features if like else []) for name in one.categories or []}
        # Joined files have their header twice.
        twice = [row for row in sample if row.cells == sample[0].cells]
        once = [row for row in sample if len(twice) != 2 or row is not twice[1]]
        categories = {}
        for at in set(range(width)) - numeric.keys():
            own = [row.cells[at] for row in once if at < len(row.cells)]
            sizes = Counter(cell for cell in own if not is_missing_number(cell))
            values = {cell for cell, size in sizes.items() if size > 1 or cell in known}
            if 2 * sum(sizes[cell] for cell in values) >= sizes.total() > 0:
                categories[at] = values
        filled = commonest(row.filled for row in rows)
        return cls(rows, width, filled, columns, numeric, repeated, categories)

    def where_numbers_belong(self, row: Row) -> list[str]:
        return [
            (unit and without_unit(row.cells[at], unit)) or row.cells[at]
            for at, unit in self.numeric.items()
            if at < len(row.cells)
        ]

    def is_named_by(self, row: Row) -> bool:
        """Whether `row` has new words where numbers or categories belong, or says "class"."""
        checkpoint(SMALLER_FILE)
        # pandas numbers the columns that it has no names for.
        numbered = [str(number) for number in range(row.filled)]
        if list(filter(None, row.cells)) == numbered and (
            len(row.cells) > 3 or (len(row.cells) == 3 and self._has_only_decimals())
        ):
            return True
        cells = self.where_numbers_belong(row)
        words, numbers = sum(map(is_word, cells)), sum(map(is_number, cells))
        recur = [
            row.cells[at] in values
            for at, values in self.categories.items()
            if at < len(row.cells) and not is_missing_number(row.cells[at])
        ]
        is_detail = row.filled < self.filled and any(map(is_number, row.cells))
        has_names = words > numbers if self.numeric else not is_detail
        if has_names and 2 * sum(recur) <= words + len(recur):
            return True
        return any(
            cell.isalpha() and cell not in self.repeated and means_label(cell) for cell in row.cells
        )

    def _has_only_decimals(self) -> bool:
        """Then 0, 1, 2 is no row of data."""
        return all("." in cell for column in self.columns[:2] for cell in column)

    def is_numbered_by(self, row: Row) -> bool:
        """Whether `row` has a new word above classes, and numbers unlike those below: years."""
        names_classes = False
        for cell, column in zip(row.cells, self.columns, strict=False):
            number = read_number(cell)
            below = [value for value in map(read_number, column) if value is not None]
            if number is None or not below:
                is_new = is_word(cell) and cell not in self.repeated
                names_classes |= is_new and self.repeated.issuperset(column)
            elif abs(number - below[0]) <= 20 * (max(below) - min(below)):
                return False
        return names_classes and len(self.rows) > 2 and row not in self.rows

    def is_whole_row(self, row: Row) -> bool:
        cells = self.where_numbers_belong(row)
        return row.filled >= self.filled and (any(map(is_number, cells)) or not self.numeric)

    def has_row_names(self) -> bool:
        first = [row.cells[0].removesuffix(".0") for row in self.rows]
        return len(set(first)) == len(first) and all(c.isdigit() or is_word(c) for c in first)


def _find_header(sample: list[Row], sheet: Sheet, options: Options) -> _Header:
    body = _Body.of(sample, options.like)
    first_data = _first_whole_row(sample, body)
    candidates = {
        index: names
        for index, row in enumerate(sample[:first_data])
        if body.is_named_by(row) and (names := _names_in(row, body, sheet))
    }
    # A second file's header is known by the first file's names, even if they are numbers.
    known = {fold(one.name) for one in options.like.features} if options.like else None
    first = sample[first_data]
    if options.header == 0:
        candidates = {}
    elif options.header or not (body.numeric or body.categories):
        candidates = {0: _names_in(sample[0], body, sheet) or sample[0].cells}
    elif not candidates and (
        body.is_numbered_by(first) or (known and known <= set(map(fold, first.cells)))
    ):
        candidates = {first_data: first.cells}
    if not candidates:
        top = next((i for i in range(first_data) if _may_be_data(sample[i], body)), first_data)
        return top, top, [Heading()] * body.width

    def merit(index: int) -> tuple[int, bool, bool]:
        """Rows of units or of group names repeat themselves; titles stand apart."""
        names = set(candidates[index]) - {""}
        touches_next = any(row.line == sample[index].line + 1 for row in sample)
        return min(len(names), body.width), any(map(means_label, names)), touches_next

    top = max(candidates, key=merit)
    headings = [Heading(read_name(name)) for name in candidates[top]]
    # pandas and R leave the column of row names unnamed.
    if not headings[0].name and body.has_row_names():
        headings[0] = Heading(role="identifier")
    return top, top + 1, headings


def _first_whole_row(sample: list[Row], body: _Body) -> int:
    for index, (row, below) in enumerate(pairwise(sample)):
        # A detail such as "Rows,150" can look like data, but a gap and the header follow it.
        is_detail = below.line > row.line + 1 and body.is_named_by(below)
        if body.is_whole_row(row) and not body.is_named_by(row) and not is_detail:
            return index
    return len(sample) - 1


def _names_in(row: Row, body: _Body, sheet: Sheet) -> list[str] | None:
    """The column names in `row`, or None if it has the shape of a title."""
    # NumPy writes its header as a comment.
    names = [re.sub(r"^# +(?!of )", "", row.cells[0]), *row.cells[1:]]
    if names[0] == "#" and len(names) > body.width:
        names = names[1:]
    # R writes nothing at all above its row names, which it quotes or aligns.
    like_r = not sheet.shows_gaps or (sheet.separator and any(body.rows[0].typed[:1]))
    if like_r and len(names) == body.width - 1 > 1 and body.has_row_names():
        names = ["", *names]
    if not sheet.shows_gaps and len(names) != body.width:
        return None
    return names if 2 * row.filled > body.filled or not names[0] else None


def _may_be_data(row: Row, body: _Body) -> bool:
    cells = body.where_numbers_belong(row)
    return any(map(is_number, cells)) or (len(row.cells) == body.width and row.filled > 1)
