"""Reads the features that are numbers: their units, decimal marks, and the words among them."""

import re

import numpy as np

from boundary_lab.arrays import Bools, Floats
from boundary_lab.data.tables.cells import (
    DecimalMark,
    fold,
    is_missing_number,
    read_numbers,
    read_with_mark,
    without_bound,
)
from boundary_lab.data.tables.columns import Column, occurring
from boundary_lab.data.tables.identifiers import words_of
from boundary_lab.data.tables.records import ImportedTable, Layout, Options, SourceColumn
from boundary_lab.refusal import Refusal
from boundary_lab.wording import counted, quote, quote_all

_MARKS: list[DecimalMark] = ["point", "comma"]
_AMBIGUOUS = re.compile(r"[+−-]?[1-9]\d{0,2}[.,]\d{3}")
_ALL_ONES = str.maketrans("23456789", "1" * 8)
_NINES = re.compile(r"99+|-99+(?:\.9+)?")
# A code for a gap is this many times further from the other numbers than they are wide.
_FAR_OFF = 5
_FEWEST_BESIDE_CODE = 10
# Under these names, nines are ordinary values.
_PRICE = {"price", "cost", "fee", "fare"}
_OUT_OF_100 = {"score", "mark", "marks", "grade", "percent", "percentage", "percentile", "pct"}


def read_among_words(
    column: Column, first: SourceColumn | None, kept: Bools, notes: list[str]
) -> list[str]:
    """Read 4+ as 4, and any other word as a gap. Gives the marks that the `kept` gaps have."""
    is_other = np.isnan(column.values) & kept
    if not is_other.any():
        return []
    texts, codes = column.distinct()
    own = occurring(codes[is_other])
    words = [at for at in own if not is_missing_number(texts[at])]
    numbers = np.full(len(texts), np.nan)
    if first and first.values:
        zero, one = map(fold, first.values)
        numbers[own] = [{zero: 0, one: 1}.get(fold(texts[at]), np.nan) for at in own]
    else:
        numbers[words] = read_numbers(column.bare([without_bound(texts[at]) for at in words]))
    column.values[is_other] = numbers[codes[is_other]]
    if words and not len(column.numbers):
        cause = f"{quote(column.name)} holds no numbers, but text such as {quote(texts[words[0]])}"
        raise Refusal("feature", cause)

    sizes, where = np.bincount(codes[kept]), f"In {quote(column.name)},"
    for at in [at for at in words if not np.isnan(numbers[at])][:3]:
        number = f"{numbers[at]:g}" if first and first.values else without_bound(texts[at])
        notes.append(
            f"{where} {quote(texts[at])} was read as {number}, in {counted(sizes[at], 'row')}."
        )
    if unread := [at for at in words if np.isnan(numbers[at])]:
        line = column.lines[np.argmax(kept & (codes == unread[0]))]
        notes.append(
            f"{where} text that is no number{column.unit and f' in {column.unit}'} was read as a "
            f"gap, in {counted(sizes[unread].sum(), 'row')} from line {line}: "
            f"{quote_all([texts[at] for at in unread], 3)}."
        )
    return [texts[at] for at in own if is_missing_number(texts[at]) and np.isnan(numbers[at])]


def find_gap_code(column: Column, kept: Bools) -> float | None:
    """Nines that cannot be a measurement: -999 as the only negative number, or 99 beside 1 to 5."""
    if column.unit:  # a code is written without one
        return None
    values, words = column.values[kept & ~np.isnan(column.values)], words_of(column.name)
    for code in (float(values.min(initial=0)), float(values.max(initial=0))):
        if not _NINES.fullmatch(f"{code:.15g}"):
            continue
        others = values[values != code]
        # Where most rows have it, to have it or not is the information.
        if len(others) < max(_FEWEST_BESIDE_CODE, len(values) / 2):
            continue
        is_far = np.abs(others - code).min() > _FAR_OFF * np.ptp(others) > 0
        if code < 0 and (is_far or others.min() >= 0):
            return code
        is_a_score = code == 99 and others.max() > 10 and not _OUT_OF_100.isdisjoint(words)
        # A lone 999 may be a price under any name.
        if is_far and len(values) - len(others) > 1 and not is_a_score and _PRICE.isdisjoint(words):
            return code
    return None


def check_unit(column: Column, first: SourceColumn | None, notes: list[str]) -> None:
    if column.unit and first and first.unit not in ("", column.unit):
        raise Refusal(
            "feature",
            f"{quote(column.name)} is in {quote(column.unit)}, but in the first file it was in "
            f"{quote(first.unit)}; convert it",
        )
    if first and _may_be_fractions(column, first):
        raise Refusal(
            "feature",
            f"{quote(column.name)} has % in only one of the two files, where 5% may be 5 or 0.05; "
            "write it in the same way in both",
        )
    if column.unit:
        notes.append(f"{quote(column.name)} is in {quote(column.unit)}.")


def _may_be_fractions(column: Column, first: SourceColumn) -> bool:
    """A workbook stores 5% as 0.05, but its cells are pasted and saved to CSV as 5%."""
    if first.unit == "%" and not column.unit and column.typed.any() and len(column.numbers):
        return bool(np.median(np.abs(column.numbers)) <= 1)
    return column.unit == "%" and not first.unit


def settle_decimals(
    columns: list[Column], separator: str, options: Options, notes: list[str], layout: Layout
) -> DecimalMark | None:
    """Correct the columns' values where 1,234 is over a thousand. Gives the table's one mark."""
    shapes = [_shapes(column, separator) for column in columns]
    shown = [_marks_shown(own) for own in shapes]
    in_table: set[DecimalMark] = set().union(*shown)
    # With no comma in sight 1.234 has a point, unless semicolons hint at a land of commas.
    has_commas = separator == ";" or any("," in shape for own in shapes for shape in own)
    fallback: set[DecimalMark] = set() if has_commas else {"point"}
    if options.like and options.like.decimal and (has_commas or separator != ","):
        fallback = {options.like.decimal}

    for column, own, marks in zip(columns, shapes, shown, strict=True):
        in_doubt = separator not in ("", ",") and not options.like and _may_group_thousands(own)
        guess = set() if in_doubt else fallback
        marks = {options.decimal} if options.decimal else marks or in_table or guess
        thousands = {"point": ",", "comma": "."}[min(marks)] if len(marks) == 1 else ""
        if not any(_AMBIGUOUS.fullmatch(shape) and thousands in shape for shape in own):
            continue
        layout.ambiguous_decimal = True
        cells = _bare(column, list(column.cells()))
        written = np.flatnonzero(_is_written(column, separator)).tolist()
        rows = [at for at in written if thousands in cells[at] and _AMBIGUOUS.fullmatch(cells[at])]
        if not thousands:
            raise _ambiguous(cells[rows[0]], column, rows[0])
        column.values[rows] = [read_with_mark(cells[row], min(marks)) for row in rows]
        if not options.decimal:
            notes.append(
                f"{quote(cells[rows[0]])} in {quote(column.name)} was read as "
                f"{column.values[rows[0]]:g}, since other numbers show a decimal {min(marks)}."
            )
    return options.decimal or (min(in_table) if len(in_table) == 1 else None)


def _may_group_thousands(shapes: set[str]) -> bool:
    """As in 950 and 1.200: what keeps the zeros of 1.200 would have written 950.000."""
    has_hundreds = any(re.fullmatch(r"\d{3}", shape) for shape in shapes)
    return has_hundreds and any(re.fullmatch(r"\d+\.\d\d0", shape) for shape in shapes)


def _is_written(column: Column, separator: str) -> Bools:
    """Where it has numbers, but for those that a workbook or JSON stores: no mark changes those."""
    return ~np.isnan(column.values) & (~column.typed | bool(separator))


def _bare(column: Column, texts: list[str]) -> list[str]:
    return column.bare(list(map(without_bound, texts)) if column.word_count else texts)


def _shapes(column: Column, separator: str) -> set[str]:
    """Numbers that differ only in their digits prove the same, so one of each shape will do."""
    texts = _bare(column, column.texts_in(_is_written(column, separator)))
    joined = "\0".join(texts).translate(_ALL_ONES)
    shapes = set(joined.replace("0", "1").split("\0"))
    # Zeros make for many more shapes, and matter only in the likes of 0.125 and 1.200.
    if any(map(_AMBIGUOUS.fullmatch, shapes)):
        shapes = set(joined.split("\0"))
    return {re.sub(r"\d{5,}", "1111", shape) for shape in shapes}


def _marks_shown(shapes: set[str]) -> set[DecimalMark]:
    """The marks that cells prove: 1,5 and 1.234.567 prove a comma, and 1,234 nothing."""
    fits = ([m for m in _MARKS if read_with_mark(shape, m) is not None] for shape in shapes)
    return {marks[0] for marks in fits if len(marks) == 1}


def _ambiguous(cell: str, column: Column, row: int) -> Refusal:
    return Refusal(
        "decimal",
        f"{quote(cell)} in {quote(column.name)} on line {column.lines[row]} is "
        f"{read_with_mark(cell, 'point'):g} with a decimal point and "
        f"{read_with_mark(cell, 'comma'):g} with a decimal comma; "
        "set decimal to “point” or “comma”",
    )


def check_size(points: Floats, table: ImportedTable, limit: float) -> None:
    too_large = (points > limit) | (points < -limit)
    if too_large.any():
        row, feature = divmod(int(too_large.argmax()), points.shape[1])
        raise Refusal(
            "file",
            f"{points[row, feature]:g} in {quote(table.features[feature])} on line "
            f"{table.rows[row]} is past the limit of {limit:g} in size; use larger units",
        )
